"""The contours of any objective, traced on a grid of its values."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import expm1, log1p
from typing import cast

import numpy as np
from contourpy import ContourGenerator, contour_generator

from costbowl.core.maths.rounding import roundest_between
from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.engine.marks import Floats
from costbowl.scenes.parts.surface.height_field import HeightField

# Along each side of the floor: a sample every two or three pixels.
GRID = np.linspace(-1, 1, 361)
# Slopes are taken over this distance, so that a marble does not jolt at a crease.
_MARBLE_FOOT = 0.04
# On a log scale, the lowest point stands this high above the floor.
_BASE = 0.08
_LOG_RINGS = 9


@dataclass(frozen=True, eq=False)
class SampledField(HeightField):
    """The height field of any objective, sampled once. It has gaps where J is not finite."""

    # Small enough to sit in a narrow dip.
    marble_size = 0.066

    @cached_property
    def heights(self) -> Array:
        """The height at each point of the grid, in rows of equal q; nan where J is not finite."""
        window, shares = self.window, (GRID + 1) / 2
        across = (float(axis.low) + float(axis.span) * shares for axis in (window.w, window.b))
        w, at_anchor = np.meshgrid(*across)
        values = self.cost.values(w, at_anchor - w * float(window.anchor))
        heights = (values - float(window.height.low)) / float(window.height.span)
        if gain := window.log_gain:
            logs = np.log1p(gain * np.maximum(heights, 0)) / np.log1p(gain)
            heights = _BASE + (1 - _BASE) * logs
        if not np.isfinite(heights).any():
            raise ValueError("the objective has no finite value in the window")
        return np.where(np.isfinite(heights), heights, np.nan)

    @cached_property
    def lowest(self) -> float:
        """The height of the lowest sample."""
        return float(np.nanmin(self.heights))

    @cached_property
    def rings(self) -> dict[float, Fraction]:
        """The round value of J at each contour, by its height."""
        axis, gain = self.window.height, self.window.log_gain
        if not gain:
            return {axis.share(tick): tick for tick in axis.ticks}

        def value(ring: float) -> Fraction:
            return axis.at(expm1(ring / _LOG_RINGS * log1p(gain)) / gain)

        ticks = (roundest_between(value(n - 0.3), value(n + 0.3)) for n in range(1, _LOG_RINGS))
        return {_BASE + (1 - _BASE) * log1p(gain * axis.share(j)) / log1p(gain): j for j in ticks}

    @cached_property
    def levels(self) -> list[float]:
        return [level for level in self.rings if self.lowest + 0.004 < level < 0.97]

    @cached_property
    def centre(self) -> Array:
        row, column = np.unravel_index(np.nanargmin(self.heights), self.heights.shape)
        return GRID[[column, row]]

    def height(self, points: Array) -> Array:
        return self.interpolated(points[..., 0], points[..., 1])

    def interpolated(self, p: Array, q: Array) -> Array:
        """The heights between the samples, bilinearly. Off the floor they are those of its edge."""
        count, samples = len(GRID), self._samples
        across, up = (np.clip((each + 1) * ((count - 1) / 2), 0, count - 1.001) for each in (p, q))
        column, row = np.floor(across), np.floor(up)
        across, up, at = across - column, up - row, (row * count + column).astype(np.intp)
        near, far = samples.take(at), samples.take(at + count)
        near += (samples.take(at + 1) - near) * across
        far += (samples.take(at + (count + 1)) - far) * across
        heights: Array = near + (far - near) * up
        return heights

    def slopes(self, points: Array) -> Array:
        offsets = np.eye(2) * _MARBLE_FOOT
        around = points[..., np.newaxis, :]
        return (self.height(around + offsets) - self.height(around - offsets)) / (2 * _MARBLE_FOOT)

    def overshoot(self, points: Array) -> Array:
        past: Array = 2 * (np.abs(points).max(axis=-1) - 1)
        return past

    @cached_property
    def _samples(self) -> Floats:
        return self.heights.astype(np.float32, copy=False).ravel()

    def contour(self, level: float) -> list[Array]:
        """The polylines on the floor along which the surface is at this level."""
        return cast(list[Array], self._tracer.lines(level))

    def regions(self, level: float) -> list[Array]:
        """The polygons of floor over which the surface is below this level."""
        filled = cast(tuple[list[Array], list[Array]], self._tracer.filled(-np.inf, level))
        # A hole's ring follows the outline. Going back to the start after each joins them by a
        # cut of no width.
        return [
            np.insert(points, offsets[2:].astype(int), points[0], axis=0)
            for points, offsets in zip(*filled, strict=True)
        ]

    @cached_property
    def _tracer(self) -> ContourGenerator:
        return contour_generator(
            GRID, GRID, self.heights, line_type="Separate", fill_type="OuterOffset"
        )
