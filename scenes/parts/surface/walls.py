"""The surface itself. What is seen from inside is solid; a wall in the way is glass."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Imprint, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob, mix
from costbowl.scenes.engine.marks import Palette
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.surface.camera import View
from costbowl.scenes.parts.surface.ground import stretches
from costbowl.scenes.parts.surface.light import WallLight, frozen, on_paper, stops
from costbowl.scenes.parts.surface.terrain import chords, cut_paths

_CELL = 6
_THICKNESS = 11
GLASS = Layer.MARBLE + 0.1
# The near wall is painted twice, behind the marble and over it, so that the marble stays bright.
_GLASS_OPACITY = 0.16
_RULES = np.linspace(-1, 1, 17)[1:-1]
_GRID_STARTS = np.array([(rule, 0) for rule in _RULES] + [(0, rule) for rule in _RULES])
_GRID_WAYS = np.repeat([[0.0, 1], [1, 0]], len(_RULES), axis=0)
_ALONG_A_RULE = np.linspace(0, 1, 13)[:, np.newaxis]


class Walls:
    """The surface of one view, grown this far from its bottom."""

    def __init__(self, view: View, grown: float) -> None:
        self._view, lowest = view, view.terrain.lowest
        self._top = view.top if grown == 1 else lowest + (view.top - lowest) * grown
        self._region = view.footprint if grown == 1 else view.region(self._top)
        self._empty = grown == 0 or len(self._region) < 3
        if not self._empty:
            self._edge = view.surface(self._region)
            self._near = view.surface(view.near_wall(self._region))
            normals, limits = view.fences
            self._rings = [
                (path, view.horizon(path) > 1, view.raised(path, level))
                for level in view.terrain.levels
                if level < self._top
                for path in cut_paths(view.terrain.contours[level], normals[-1], limits[-1])
            ]

    def draw_inside(self, pen: Pen) -> None:
        if self._empty:
            return
        # The edge alone encloses what just one wall covers, so the near wall is counted again.
        outlines = [self._edge, self._near] if len(self._near) > 2 else [self._edge]
        pen.shaded(outlines, self._light(pen, near=False), _CELL, kind="surface")
        with pen.faded(0.22 if on_paper(pen) else 0.42):
            pen.threads(self._grid(), "contour" if on_paper(pen) else "background", 1.4, "grid")
        with pen.faded(0.7):
            pen.threads(self._ring_parts(inside=True), "contour", 2.2, "contour")
        self._draw_near_wall(pen)
        self._draw_cut_face(pen)

    def draw_glass(self, pen: Pen) -> None:
        if self._empty:
            return
        self._draw_near_wall(pen)
        with pen.faded(0.3):
            pen.threads(self._ring_parts(inside=False), "contour", 1.6, "contour")
        pen.threads([np.vstack([self._edge, self._edge[:2]])], "contour", 3.2, "edge")

    def _draw_cut_face(self, pen: Pen) -> None:
        """The wall's thickness, where it is cut, which tells the near edge from the far one."""
        view = self._view
        normals, limits = view.fences
        on_cut = np.flatnonzero(self._region @ normals[-1] > limits[-1] - 1e-6)
        if view.shot.cut == 0 or len(on_cut) < 3:
            return
        lip = self._edge[on_cut[np.argsort(self._region[on_cut] @ view.axes[1])]]
        ways = np.gradient(lip, axis=0)
        outward = ways[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*ways.T), 1e-6)[:, np.newaxis]
        outward *= np.sign(lip[-1, 0] - lip[0, 0]) * _THICKNESS * view.shot.cut
        face = mix(pen.rgb("middle"), pen.rgb("contour"), 0.25)
        pen.polygon(np.vstack([lip, (lip + outward)[::-1]]), face, kind="surface")

    def _draw_near_wall(self, pen: Pen) -> None:
        if len(self._near) > 2:
            pen.shaded([self._near], self._light(pen, near=True), _CELL, kind="glass")

    def _ring_parts(self, inside: bool) -> list[Array]:
        return [part for _, seen, ring in self._rings for part in stretches(ring, seen == inside)]

    def _grid(self) -> list[Array]:
        """Lines of equal w and of equal b, draped over the inside."""
        view = self._view
        first, last = chords(_GRID_STARTS, _GRID_WAYS, *view.fences)
        low, high = view.terrain.below(_GRID_STARTS, _GRID_WAYS, self._top)
        first, last = np.maximum(first, low), np.minimum(last, high)
        kept = first < last
        steps = (first + (last - first) * _ALONG_A_RULE).T[kept, :, np.newaxis]
        points = _GRID_STARTS[kept, np.newaxis] + _GRID_WAYS[kept, np.newaxis] * steps
        rules = zip(view.surface(points), view.horizon(points) > 1, strict=True)
        return [part for rule, seen in rules for part in stretches(rule, seen)]

    def _light(self, pen: Pen, near: bool) -> WallLight:
        view, terrain = self._view, self._view.terrain
        return WallLight(
            tuple((view.eye - (*terrain.centre, terrain.lowest)).tolist()),
            frozen(np.linalg.inv(view.matrix)),
            frozen(view.basis @ np.linalg.inv(view.to_world)),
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
        # The near wall is painted over the marble, which puts the marble inside the bowl.
        glass = Sketch(panel, lambda pen, grown: _walls(view(), grown).draw_glass(pen), GLASS)
        glass.visibility, glass.drawn = self.visibility, self.drawn
        self.add(glass)

    def layer(self, palette: Palette) -> Imprint | None:
        self._staged.value = True
        return super().layer(palette)

    @property
    def standing(self) -> float:
        return self._staged.value * self.visibility.value * max(0, 5 * self.drawn.value - 4)
