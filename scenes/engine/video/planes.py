"""RGBA to the YUV that x264 takes, for only the pixels that have changed."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd
from typing import NamedTuple

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from costbowl.scenes.engine.canvas import Patch, Pixels, merged

_WIDEST_TILE = 16
# Tiles are converted side by side on a sheet, this many to a row, and in few sizes of sheet.
_ACROSS, _DOWN = 64, 4


def planes_of(frame: av.VideoFrame) -> list[Pixels]:
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[:, : plane.width]
        for plane in frame.planes
    ]


class Changes(NamedTuple):
    """A copy of some tiles, and the number of each, counting along the frame's rows of them."""

    sheet: Pixels
    numbers: NDArray[np.intp]


class Planes:
    """One yuv420p frame in BT.709.

    A line that swings changes few of the pixels in its patch, and to compare is far quicker than
    to convert. So the work is done in tiles two pixels high, as one row of colour is. One thread
    may find `changes` while another takes in earlier ones.
    """

    def __init__(self, width: int, height: int) -> None:
        self.frame = av.VideoFrame(width, height, "yuv420p")
        self._tile = gcd(width, _WIDEST_TILE)
        self._across = width // self._tile
        self._planes = self._tiled(self.frame)
        # Black, both of them.
        self._pixels = np.zeros((height, width, 4), np.uint8)
        for plane, black in zip(planes_of(self.frame), (16, 128, 128), strict=True):
            plane[:] = black
        # A converter is built for one size, which costs more than a small patch does.
        self._converter = lru_cache(maxsize=160)(lambda rows: VideoReformatter())

    def changes(self, pixels: Pixels, patches: Sequence[Patch]) -> Changes | None:
        """What differs from the pixels last given, which it may do only in these patches."""
        # numpy compares whole rows in place, but first copies any part of them.
        bands = merged([patch._replace(left=0, right=pixels.shape[1]) for patch in patches])
        found = [self._differing(pixels, band) for band in bands]
        if not (count := sum(map(len, found))):
            return None
        numbers = np.concatenate(found)
        down = -(-count // (_ACROSS * _DOWN)) * _DOWN
        upper = np.resize(numbers + numbers // self._across * self._across, (down, 1, _ACROSS))
        places = upper + np.array([[0], [self._across]])
        new, old = (each.reshape(-1).view(f"V{self._tile * 4}") for each in (pixels, self._pixels))
        old.put(places, sheet := new.take(places))
        return Changes(sheet.view(np.uint8).reshape(2 * down, -1, 4), numbers)

    def _differing(self, pixels: Pixels, band: Patch) -> NDArray[np.intp]:
        new, old = (each[band.top : band.bottom].ravel() for each in (pixels, self._pixels))
        differs = (new.view(np.uint64) != old.view(np.uint64)).view(f"u{self._tile // 2}")
        upper, lower = differs.reshape(-1, 2, self._across).swapaxes(0, 1)
        return np.flatnonzero((upper | lower) != 0) + band.top // 2 * self._across

    def take_in(self, changes: Changes) -> None:
        converted = self._converter(len(changes.sheet)).reformat(
            av.VideoFrame.from_numpy_buffer(changes.sheet, format="rgba"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA | Interpolation.ACCURATE_RND,
            threads=1,
        )
        homes = np.divmod(changes.numbers, self._across)
        for source, target in zip(self._tiled(converted), self._planes, strict=True):
            target[homes] = source.ravel()[: len(changes.numbers)]

    def _tiled(self, frame: av.VideoFrame) -> list[Pixels]:
        """The upper and lower rows of luma, and both colours, with one item for each tile."""
        luma, *colours = planes_of(frame)
        runs = luma.view(f"V{self._tile}")
        return [runs[::2], runs[1::2], *(plane.view(f"V{self._tile // 2}") for plane in colours)]
