"""Which part of a height field each pixel shows, found by the floating horizon method.

The camera is level, so each column of pixels is one straight line across the floor. Going along it
from near to far, the surface is seen only where it rises above all that came before.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.engine.marks import Floats
from costbowl.scenes.parts.landscape.texture import Texture
from costbowl.scenes.parts.surface.projection import Projection
from costbowl.scenes.parts.surface.sampled_field import GRID, SampledField
from costbowl.scenes.parts.surface.terrain import CORNERS, SIDES, clip_lines

_DEPTHS = 128
_SHARES = np.linspace(0, 1, _DEPTHS, dtype=np.float32)
# In pixels: a point this little below the horizon is still seen, as the samples are coarse.
_SLACK = 3


class Horizon:
    """The horizon at each of many depths, for one column of pixels in every `cell`."""

    def __init__(self, view: Projection, field: SampledField, cell: int) -> None:
        # It does not keep the view, which keeps it: a cycle would hold each frame's field too long.
        self.cell = cell
        corners = view.floor(CORNERS)[:, 0]
        self.first = int(np.ceil(corners.min() / cell - 0.5))
        self.xs = (np.arange(self.first, int(corners.max() / cell - 0.5) + 1) + 0.5) * cell
        # A level camera's rays move across the floor alike, whatever their height on the frame.
        self._directions = np.outer(self.xs, view.rays[:2, 0]) + view.rays[:2, 2]
        starts = np.broadcast_to(view.eye[:2], self._directions.shape)
        self._near, far = clip_lines(starts, self._directions, SIDES, np.ones(4))
        self._length = np.maximum(far - self._near, 1e-6)
        self._starts = (starts + self._directions * self._near[:, np.newaxis]).astype(np.float32)
        self._spans = (self._directions * self._length[:, np.newaxis]).astype(np.float32)
        heights = field.interpolated(*self._floor_points(slice(None), _SHARES))
        depths = (self._near[:, np.newaxis] + np.outer(self._length, _SHARES)).astype(np.float32)
        eye_level, drop = -view.rays[2, 2] / view.rays[2, 1], -1 / view.rays[2, 1]
        ys = float(eye_level) + float(drop) * (float(view.eye[2]) - heights) / depths
        self.ys: Floats = np.minimum.accumulate(ys, axis=1)

    def _floor_points(self, columns: slice | NDArray[np.intp], shares: Floats) -> list[Array]:
        """The p and q that lie these shares of the way across the floor, for each column."""
        starts, spans = self._starts[columns], self._spans[columns]
        return [starts[:, [axis]] + spans[:, [axis]] * shares for axis in (0, 1)]

    @property
    def outline(self) -> Array:
        """The polygon, on the frame, between the near edges and the last horizon."""
        near, far = (np.column_stack([self.xs, self.ys[:, depth]]) for depth in (0, -1))
        return np.concatenate([near, far[::-1]])

    def sees(self, view: Projection, points: Array) -> NDArray[np.bool_]:
        """Whether the surface over each of these floor points is in sight."""
        xs, ys = view.surface(points).T
        column = (xs // self.cell - self.first).clip(0, len(self.xs) - 1).astype(np.intp)
        depth = (points - view.eye[:2]) @ view.matrix[2, :2]
        before = (depth - self._near[column]) / self._length[column] * (_DEPTHS - 1) - 3
        horizon = self.ys[column, before.clip(0, _DEPTHS - 1).astype(np.intp)]
        on_floor = np.abs(points).max(axis=1) <= 1 + 1e-9
        seen: NDArray[np.bool_] = on_floor & ((before < 0) | (ys <= horizon + _SLACK))
        return seen

    def samples_at(self, xs: Floats, ys: Floats) -> NDArray[np.intp]:
        """For each column and row of pixels, the index of the field's sample that is seen there."""
        columns = (xs // self.cell - self.first).clip(0, len(self.xs) - 1).astype(np.intp)
        horizons = self.ys[columns]
        # Laid end to end, with each column's ys turned into rising keys, one call serves them all.
        offsets = np.arange(len(columns))[:, np.newaxis] * 8192.0
        wanted = np.clip(ys.ravel()[::-1], horizons[:, -1:], horizons[:, :1])
        keys, shares = (offsets - horizons).ravel(), np.tile(_SHARES, len(columns))
        found = np.interp(offsets - wanted, keys, shares).astype(np.float32)
        half = (len(GRID) - 1) / 2
        p, q = (
            (each * half + (half + 0.5)).astype(np.intp)
            for each in self._floor_points(columns, found)
        )
        samples: NDArray[np.intp] = (q * len(GRID) + p).T[::-1]
        return samples


class TextureShader(NamedTuple):
    """Shades each pixel with the colour of the field's sample that is seen there."""

    horizon: Horizon
    texture: Texture

    def shade(self, xs: Floats, ys: Floats) -> NDArray[np.uint32]:
        """The packed RGBA colour of the surface at these pixels."""
        return self.texture.pixels.take(self.horizon.samples_at(xs, ys), mode="clip")
