"""Converts RGBA to the YUV that x264 takes, for only the pixels that have changed."""

from functools import lru_cache
from math import gcd

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from costbowl.scenes.engine.canvas import PaintedPatches, Patch, Pixels, paste

# The numbers of some tiles, counting along the frame's rows of them.
Tiles = NDArray[np.intp]

_WIDEST_TILE = 16
# Tiles are converted side by side on a sheet, this many to a row, and in few sizes of sheet.
_ACROSS, _DOWN = 64, 4
_SMALLEST_BUFFER = 16


def planes_of(frame: av.VideoFrame) -> list[Pixels]:
    """A frame's Y, U and V planes, as arrays that share its memory."""
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[:, : plane.width]
        for plane in frame.planes
    ]


def _runs(pixels: Pixels, length: int) -> NDArray[np.void]:
    """A flat view of the pixels' bytes, with `length` of them to an item."""
    return pixels.reshape(-1).view(f"V{length}")


class Planes:
    """One yuv420p frame in BT.709, which is kept up to date from patches of RGBA.

    A line that swings changes few of the pixels in its patch, and to compare is far quicker than to
    convert. So the work is done in tiles two pixels high, as one row of colour is.
    """

    def __init__(self, width: int, height: int) -> None:
        self._tile = gcd(width, _WIDEST_TILE)
        self._across = width // self._tile
        self._numbers = np.arange(height // 2 * self._across).reshape(-1, self._across)
        # Black, both of them.
        self.pixels = np.zeros((height, width, 4), np.uint8)
        planes = np.full((height * 3 // 2, width), 128, np.uint8)
        planes[:height] = 16
        self.frame = av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")
        self._luma = _runs(planes[:height], self._tile)
        self._colours = np.split(_runs(planes[height:], self._tile // 2), 2)
        # A converter is built for one size, which costs more than a small patch does.
        self._converter = lru_cache(maxsize=160)(lambda rows: VideoReformatter())

    def update(self, painted: PaintedPatches) -> Tiles:
        """Updates `pixels`, and returns the tiles of `frame` that are still to `convert`."""
        found = [self._changed_tiles(patch, pixels) for patch, pixels in painted.items()]
        paste(painted, self.pixels)
        return np.concatenate(found) if found else np.empty(0, np.intp)

    def _changed_tiles(self, patch: Patch, pixels: Pixels) -> Tiles:
        """The numbers of the tiles in which a patch's new pixels differ from the frame's."""
        before = self.pixels[patch.top : patch.bottom, patch.left : patch.right]
        new, old = (each.reshape(len(each), -1).view(np.uint64) for each in (pixels, before))
        with np.errstate():
            # With room in its buffer, numpy would copy the rows of a patch before comparing them.
            np.setbufsize(_SMALLEST_BUFFER)
            halves = (new != old).view(f"u{self._tile // 2}")
        left, right = patch.left // self._tile, patch.right // self._tile
        numbers: Tiles = self._numbers[patch.top // 2 : patch.bottom // 2, left:right]
        changed: NDArray[np.bool_] = (halves[::2] | halves[1::2]) != 0
        return numbers[changed]

    def convert(self, tiles: Tiles) -> None:
        """Converts these tiles of `pixels` to YUV, in `frame`."""
        down = -(-len(tiles) // (_ACROSS * _DOWN)) * _DOWN
        tiles = np.resize(tiles, (down, 1, _ACROSS))
        # A tile's upper and lower halves, counting along the rows of pixels.
        halves = tiles + tiles // self._across * self._across + np.array([[0], [self._across]])
        sheet = _runs(self.pixels, self._tile * 4).take(halves).view(np.uint8)
        converted = self._converter(down).reformat(
            av.VideoFrame.from_numpy_buffer(sheet.reshape(2 * down, -1, 4), format="rgba"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA | Interpolation.ACCURATE_RND,
            threads=1,
        )
        luma, *colours = planes_of(converted)
        self._luma.put(halves, _runs(luma, self._tile))
        for source, target in zip(colours, self._colours, strict=True):
            target.put(tiles, _runs(source, self._tile // 2))
