"""RGBA to the YUV that x264 takes, for only the pixels that have changed."""

from functools import lru_cache
from math import gcd

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter

from costbowl.scenes.engine.canvas import Patch, Pixels

_WIDEST_TILE = 16
# Tiles are converted side by side on a sheet, this many to a row, and in few sizes of sheet.
_ACROSS, _DOWN = 64, 4


def planes_of(frame: av.VideoFrame) -> list[Pixels]:
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[:, : plane.width]
        for plane in frame.planes
    ]


class Planes:
    """One yuv420p frame in BT.709.

    A line that swings changes few of the pixels in its patch, and to compare is far quicker than
    to convert. So the work is done in tiles two pixels high, as one row of colour is.
    """

    def __init__(self, width: int, height: int) -> None:
        self.frame = av.VideoFrame(width, height, "yuv420p")
        self._tile = gcd(width, _WIDEST_TILE)
        self._planes = self._tiled(self.frame)
        # Black, both of them.
        self._pixels = np.zeros((height, width, 4), np.uint8)
        for plane, black in zip(planes_of(self.frame), (16, 128, 128), strict=True):
            plane[:] = black
        # A converter is built for one size, which costs more than a small patch does.
        self._converter = lru_cache(maxsize=160)(lambda rows: VideoReformatter())

    def update(self, patch: Patch, pixels: Pixels) -> bool:
        """Returns whether any pixel differs."""
        new, old = pixels.reshape(len(pixels), -1), patch.of(self._pixels).reshape(len(pixels), -1)
        differs = (new.view(np.uint64) != old.view(np.uint64)).view(f"u{self._tile // 2}")
        rows, columns = np.nonzero((differs[::2] | differs[1::2]) != 0)
        if not (count := len(rows)):
            return False
        old[:] = new
        down = -(-count // (_ACROSS * _DOWN)) * _DOWN
        sheet = np.zeros((2 * down, _ACROSS * self._tile, 4), np.uint8)
        places = np.divmod(np.arange(count), _ACROSS)
        for source, target in zip(self._halves(new, 4), self._halves(sheet, 4), strict=True):
            target[places] = source[rows, columns]
        converted = self._converter(down).reformat(
            av.VideoFrame.from_numpy_buffer(sheet, format="rgba"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA | Interpolation.ACCURATE_RND,
            threads=1,
        )
        homes = rows + patch.top // 2, columns + patch.left // self._tile
        for source, target in zip(self._tiled(converted), self._planes, strict=True):
            target[homes] = source[places]
        return True

    def _halves(self, picture: Pixels, bytes_a_pixel: int) -> list[Pixels]:
        """The upper and the lower row of each tile, as one item each."""
        runs = picture.reshape(len(picture), -1).view(f"V{self._tile * bytes_a_pixel}")
        return [runs[::2], runs[1::2]]

    def _tiled(self, frame: av.VideoFrame) -> list[Pixels]:
        luma, *colour = planes_of(frame)
        return [*self._halves(luma, 1), *(plane.view(f"V{self._tile // 2}") for plane in colour)]
