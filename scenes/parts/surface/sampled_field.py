"""The contours of any objective, traced on a grid of its values."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np
from contourpy import ContourGenerator, contour_generator

from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.parts.surface.height_field import HeightField

# Along each side of the floor: a sample every few pixels of a map.
_GRID = np.linspace(-1, 1, 241)


@dataclass(frozen=True, eq=False)
class SampledField(HeightField):
    """The height field of any objective, sampled once. It has gaps where J is not finite."""

    @cached_property
    def heights(self) -> Array:
        """The height at each point of the grid, in rows of equal q; nan where J is not finite."""
        window, shares = self.window, (_GRID + 1) / 2
        across = (float(axis.low) + float(axis.span) * shares for axis in (window.w, window.b))
        w, at_anchor = np.meshgrid(*across)
        values = self.cost.values(w, at_anchor - w * float(window.anchor))
        heights = (values - float(window.height.low)) / float(window.height.span)
        if not np.isfinite(heights).any():
            raise ValueError("the objective has no finite value in the window")
        return np.where(np.isfinite(heights), heights, np.nan)

    @cached_property
    def lowest(self) -> float:
        """The height of the lowest sample."""
        return float(np.nanmin(self.heights))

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
            _GRID, _GRID, self.heights, line_type="Separate", fill_type="OuterOffset"
        )
