"""The surface itself. What is seen from inside is solid; a wall in the way is glass."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Imprint, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.marks import Palette
from costbowl.scenes.engine.pen import Pen, blend
from costbowl.scenes.parts.surface.camera import View
from costbowl.scenes.parts.surface.cutaway import Strands
from costbowl.scenes.parts.surface.ground import stretches
from costbowl.scenes.parts.surface.light import WallLight, frozen, on_paper, stops

# Light is cast once a cell. The glass is faint, so its cells may be larger.
_CELL, _GLASS_CELL = 6, 10
_THICKNESS = 11
GLASS = Layer.MARBLE + 0.1
_GLASS_OPACITY = 0.3


class _Seen(NamedTuple):
    """Strands on the frame."""

    points: Array
    is_inside: NDArray[np.bool_]
    real: NDArray[np.bool_]

    def from_inside(self) -> list[Array]:
        return stretches(self.points, self.is_inside & self.real)

    def from_outside(self) -> list[Array]:
        return stretches(self.points, ~self.is_inside & self.real)


class Walls:
    """The surface of one view, grown this far from its bottom."""

    def __init__(self, view: View, grown: float) -> None:
        self._view, self._cutaway = view, view.cutaway.grown(grown)
        self._empty = grown == 0 or len(self._cutaway.footprint) < 3
        if not self._empty:
            self._edge = view.project(self._cutaway.rim)
            self._near = view.surface(view.near_wall(self._cutaway))
            self._rings = self._seen(self._cutaway.rings)

    def _seen(self, strands: Strands) -> _Seen:
        inside = self._view.horizon(strands.points[:, :2]) > 1
        return _Seen(self._view.project(strands.points), inside, strands.real)

    def draw_inside(self, pen: Pen) -> None:
        if self._empty:
            return
        # The edge alone encloses what just one wall covers, so the near wall is counted again.
        outlines = [self._edge, self._near] if len(self._near) > 2 else [self._edge]
        pen.shaded(outlines, self._light(pen, near=False), _CELL, kind="surface")
        grid = self._seen(self._cutaway.grid).from_inside()
        with pen.faded(0.22 if on_paper(pen) else 0.42):
            pen.threads(grid, "contour" if on_paper(pen) else "background", 1.4, "grid", faint=True)
        with pen.faded(0.7):
            pen.threads(self._rings.from_inside(), "contour", 2.2, "contour")
        if len(self._near) > 2:
            pen.shaded([self._near], self._light(pen, near=True), _GLASS_CELL, kind="glass")
        self._draw_cut_face(pen)

    def draw_glass(self, pen: Pen) -> None:
        if self._empty:
            return
        with pen.faded(0.3):
            pen.threads(self._rings.from_outside(), "contour", 1.6, "contour", faint=True)
        pen.threads([np.concatenate([self._edge, self._edge[:2]])], "contour", 3.2, "edge")

    def _draw_cut_face(self, pen: Pen) -> None:
        """The wall's thickness, where it is cut, which tells the near edge from the far one."""
        view, region, (normals, limits) = self._view, self._cutaway.footprint, self._cutaway.fences
        on_cut = np.flatnonzero(region @ normals[-1] > limits[-1] - 1e-6)
        if view.shot.cut == 0 or len(on_cut) < 3:
            return
        lip = self._edge[on_cut[np.argsort(region[on_cut] @ view.axes[1])]]
        ways = np.gradient(lip, axis=0)
        outward = ways[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*ways.T), 1e-6)[:, np.newaxis]
        outward *= np.sign(lip[-1, 0] - lip[0, 0]) * _THICKNESS * view.shot.cut
        face = blend(pen.rgb("middle"), pen.rgb("contour"), 0.25)
        pen.polygon(np.vstack([lip, (lip + outward)[::-1]]), face, kind="surface")

    def _light(self, pen: Pen, near: bool) -> WallLight:
        view, terrain = self._view, self._view.terrain
        return WallLight(
            tuple((view.eye - (*terrain.centre, terrain.lowest)).tolist()),
            frozen(view.rays),
            frozen(view.basis @ view.from_world),
            frozen(terrain.curvature),
            max(1 - terrain.lowest, 1e-6),
            near,
            stops(pen),
            _GLASS_OPACITY if near else 1.0,
            # On paper, deep shadow looks like dirt.
            contrast=0.55 if on_paper(pen) else 1.0,
        )


_walls = lru_cache(maxsize=4)(Walls)


class RaisedSurface(Sketch):
    """It knows how much of it is on the frame, so that nothing is written on thin air."""

    def __init__(self, panel: Box, view: Callable[[], View]) -> None:
        super().__init__(
            panel, lambda pen, grown: _walls(view(), grown).draw_inside(pen), Layer.SURFACE
        )
        self._staged = Knob(False)
        # The near wall's lines pass before the marble, which puts the marble inside the bowl.
        # Its tint stays behind, so that the marble is bright.
        glass = Sketch(panel, lambda pen, grown: _walls(view(), grown).draw_glass(pen), GLASS)
        glass.visibility, glass.drawn = self.visibility, self.drawn
        self.add(glass)

    def layer(self, palette: Palette) -> Imprint | None:
        self._staged.value = True
        return super().layer(palette)

    @property
    def standing(self) -> float:
        return self._staged.value * self.visibility.value * max(0, 5 * self.drawn.value - 4)
