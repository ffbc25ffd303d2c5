"""Draws the surface: solid where it is seen from inside, translucent where in the way."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import FigureLayer, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.marks import Palette
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.surface.camera import View
from costbowl.scenes.parts.surface.cutaway import Polylines
from costbowl.scenes.parts.surface.light import (
    WallLight,
    frozen,
    is_light_theme,
    stops,
    wall_contrast,
)
from costbowl.scenes.parts.surface.trails import visible_runs

# Light is cast once a cell. The glass is faint, so its cells may be larger.
_CELL, _GLASS_CELL = 6, 10
GLASS = Layer.MARBLE + 0.1
_GLASS_OPACITY = 0.3


class _Projected(NamedTuple):
    """Strands on the frame."""

    points: Array
    is_inside: NDArray[np.bool_]
    real: NDArray[np.bool_]

    def from_inside(self) -> list[Array]:
        return visible_runs(self.points, self.is_inside & self.real)

    def from_outside(self) -> list[Array]:
        return visible_runs(self.points, ~self.is_inside & self.real)


class Walls:
    """The surface in one view, grown this share of the way from its bottom to its top."""

    def __init__(self, view: View, grown: float) -> None:
        self._view, self._cutaway = view, view.cutaway.grown(grown)
        self._empty = grown == 0 or len(self._cutaway.footprint) < 3
        if not self._empty:
            self._edge = view.project(self._cutaway.rim)
            self._near = view.surface(view.near_wall(self._cutaway))
            self._rings = self._seen(self._cutaway.rings)

    def _seen(self, polylines: Polylines) -> _Projected:
        inside = self._view.silhouette_ratio(polylines.points[:, :2]) > 1
        return _Projected(self._view.project(polylines.points), inside, polylines.real)

    def draw_inside(self, pen: Pen) -> None:
        """Draws what lies behind a marble: the shaded walls, their grid and their contours."""
        if self._empty:
            return
        # The edge alone encloses what just one wall covers, so the near wall is counted again.
        outlines = [self._edge, self._near] if len(self._near) > 2 else [self._edge]
        pen.shaded(outlines, self._light(pen, near=False), _CELL, kind="surface")
        grid = self._seen(self._cutaway.grid).from_inside()
        with pen.faded(0.22 if is_light_theme(pen) else 0.42):
            pen.curves(
                grid, "contour" if is_light_theme(pen) else "background", 1.4, "grid", faint=True
            )
        with pen.faded(0.7):
            pen.curves(self._rings.from_inside(), "contour", 2.2, "contour")
        if len(self._near) > 2:
            pen.shaded([self._near], self._light(pen, near=True), _GLASS_CELL, kind="glass")

    def draw_glass(self, pen: Pen) -> None:
        """Draws what passes in front of a marble: the near wall's contours, and the rim."""
        if self._empty:
            return
        with pen.faded(0.3):
            pen.curves(self._rings.from_outside(), "contour", 1.6, "contour", faint=True)
        pen.curves([np.concatenate([self._edge, self._edge[:2]])], "contour", 3.2, "edge")

    def _light(self, pen: Pen, near: bool) -> WallLight:
        """The shader of the far wall, or of the translucent near one."""
        view, terrain = self._view, self._view.terrain
        return WallLight(
            tuple((view.eye - (*terrain.centre, terrain.lowest)).tolist()),
            frozen(view.rays),
            frozen(view.basis @ view.from_world.T),
            frozen(terrain.curvature),
            max(1 - terrain.lowest, 1e-6),
            near,
            stops(pen),
            _GLASS_OPACITY if near else 1.0,
            wall_contrast(pen),
        )


_walls = lru_cache(maxsize=4)(Walls)


class RaisedSurface(Sketch):
    """The figure of the surface. `reveal()` grows it from its bottom."""

    def __init__(self, panel: Box, view: Callable[[], View]) -> None:
        super().__init__(
            panel, lambda pen, grown: _walls(view(), grown).draw_inside(pen), Layer.SURFACE
        )
        self._added = Knob(False)
        # The near wall's lines pass before the marble, which puts the marble inside the bowl.
        # Its tint stays behind, so that the marble is bright.
        glass = Sketch(panel, lambda pen, grown: _walls(view(), grown).draw_glass(pen), GLASS)
        glass.visibility, glass.drawn = self.visibility, self.drawn
        self.add(glass)

    def layer(self, palette: Palette) -> FigureLayer | None:
        """Draws the surface, and notes that it is now on the frame."""
        self._added.value = True
        return super().layer(palette)

    @property
    def shown_share(self) -> float:
        """How fully the surface shows, from 0 to 1, so that no label is written on thin air."""
        return self._added.value * self.visibility.value * max(0, 5 * self.drawn.value - 4)
