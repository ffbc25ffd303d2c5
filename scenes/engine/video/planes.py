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

    def update(self, patch: Patch, pixels: Pixels) -> None:
        new, old = pixels.reshape(len(pixels), -1), patch.of(self._pixels).reshape(len(pixels), -1)
        differs = (new.view(np.uint64) != old.view(np.uint64)).view(f"u{self._tile // 2}")
        rows, columns = np.nonzero((differs[::2] | differs[1::2]) != 0)
        if not (count := len(rows)):
            return
        old[:] = new
        down = -(-count // (_ACROSS * _DOWN)) * _DOWN
        tiles, pitch = new.view(f"V{self._tile * 4}"), differs.shape[1]
        upper = np.resize(2 * rows * pitch + columns, (down, 1, _ACROSS))
        sheet = tiles.take(upper + np.array([[0], [pitch]])).view(np.uint8).reshape(2 * down, -1, 4)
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
            target[homes] = source.ravel()[:count]

    def _tiled(self, frame: av.VideoFrame) -> list[Pixels]:
        """The upper and lower rows of luma, and both colours, with one item for each tile."""
        luma, *colours = planes_of(frame)
        runs = luma.view(f"V{self._tile}")
        return [runs[::2], runs[1::2], *(plane.view(f"V{self._tile // 2}") for plane in colours)]
