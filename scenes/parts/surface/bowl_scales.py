"""The floor grid, and the labelled w, b and J scales around the surface."""

from functools import lru_cache
from math import cos, sin
from typing import NamedTuple

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen
from costbowl.scenes.engine.typeset import width_of
from costbowl.scenes.parts.charts.axes import spaced_ticks, widest_label
from costbowl.scenes.parts.surface.projection import CORNERS, Projection, azimuth, side_of

_TICK_SIZE, _NAME_SIZE, _FACTOR_SIZE = 26, 38, 23
# Ticks this near a corner would crowd the next scale's.
_CORNER = 0.07


class _Edge(NamedTuple):
    """A scale along a front edge of the floor. Its labels lean left (−1) or right (1)."""

    name: str
    scale: Scale
    ticked: Scale
    start: Array
    end: Array
    lean: int

    def point(self, share: float) -> Array:
        return self.start + (self.end - self.start) * share


def margins(window: Window, side: int) -> tuple[float, float, float, float]:
    """The room that the scales need to the left of the surface, above, to its right and below."""
    by_b = max(widest_label(window.b, _TICK_SIZE) - 8, 16)
    by_post = max(
        widest_label(window.height, _TICK_SIZE) + 18,
        widest_label(window.w, _TICK_SIZE),
        width_of(window.height.factor, _FACTOR_SIZE),
    )
    left, right = (by_b, by_post + 14)[::side]
    return left, 62, right, 30


def _edges(view: Projection, ticked: Window) -> list[_Edge]:
    window, side = view.terrain.window, side_of(view.terrain)
    by_b = (CORNERS[0], CORNERS[3]) if side > 0 else (CORNERS[1], CORNERS[2])
    return [
        _Edge("@w", window.w, ticked.w, CORNERS[0], CORNERS[1], side),
        _Edge("@b", window.b, ticked.b, *by_b, -side),
    ]


@lru_cache(maxsize=64)
def _shares(scale: Scale, ticked: Scale, length: float, extent: float) -> list[tuple[float, str]]:
    ticks = [(scale.share(tick), label) for tick, label in spaced_ticks(ticked, length, extent)]
    return [(share, label) for share, label in ticks if 0 <= share <= 1]


def draw_floor(
    pen: Pen, view: Projection, ticked: Window, ticks_shown: float, floor: Figure
) -> None:
    """`ticked` is the window whose ticks to use; it differs from the view's only in a morph."""
    outline = view.floor(CORNERS)
    pen.polygon(outline, stroke="axis", width=1.5)
    for axis, edge in enumerate(_edges(view, ticked)):
        # Labels step down a sloping edge, so it is their height that must fit.
        slope = cos(azimuth(view.terrain, 1)) if axis else sin(azimuth(view.terrain, 0))
        ticks = _shares(edge.scale, edge.ticked, 2 * view.fit.deep * slope, _TICK_SIZE + 2)
        rules = [[(2 * share - 1, -1), (2 * share - 1, 1)] for share, _ in ticks]
        kind = f"tick:{edge.name}{floor.serial}"
        with pen.faded(ticks_shown):
            if rules:
                pen.lines(view.floor(np.array(rules)[..., :: 1 - 2 * axis]), "grid", 1.5)
            for share, label in ticks:
                if _CORNER < share < 1 - _CORNER:
                    x, y = view.floor(edge.point(share)).tolist()
                    at, align = (x + edge.lean * 8, y + 19), LEFT if edge.lean > 0 else RIGHT
                    pen.text(label, at, _TICK_SIZE, "muted", align, kind=kind)
        _draw_name(pen, view, edge, floor.panel)


def _draw_name(pen: Pen, view: Projection, edge: _Edge, panel: Box) -> None:
    x, y = view.floor(edge.point(0.5)).tolist()
    clear = _name_clearance(edge.ticked)
    drop = 62 + clear * view.fit.deep / view.fit.across * 0.55
    name = f"{edge.name} {edge.ticked.factor}".strip()
    size = _NAME_SIZE if name == edge.name else _TICK_SIZE + 2
    half = width_of(name, size) / 2
    wanted = x + edge.lean * (34 + clear * 0.45 + half)
    x = min(max(wanted, panel.left + half + 2), panel.right - half - 2)
    # A name that the panel pushes inward steps down, to stay clear of the ticks.
    pen.text(name, (x, y + drop + abs(x - wanted) * view.fit.deep / view.fit.across), size)


@lru_cache(maxsize=16)
def _name_clearance(scale: Scale) -> float:
    return widest_label(scale, _TICK_SIZE)


def draw_post(pen: Pen, view: Projection, ticked: Window, ticks_shown: float, key: int) -> None:
    """The J scale, standing on the corner nearest the end of the valley."""
    side = side_of(view.terrain)
    corner = CORNERS[1] if side > 0 else CORNERS[0]

    def at(height: float) -> XY:
        x, y = view.raised(corner, height).tolist()
        return x, y

    pen.line(np.array([view.floor(corner), at(0)]), "axis", 1.5, dash=(3, 6))
    x, top = at(1)
    pen.line([at(0), (x, top - 12)], "axis", 2)
    scale = view.terrain.window.height
    with pen.faded(ticks_shown):
        ticks = _shares(scale, ticked.height, round(view.fit.tall), _TICK_SIZE + 4)
        pen.lines([[at(share), (x + side * 8, at(share)[1])] for share, _ in ticks], "axis", 2)
        for share, label in ticks:
            place, align = (x + side * 14, at(share)[1]), LEFT if side > 0 else RIGHT
            pen.text(label, place, _TICK_SIZE, "muted", align, kind=f"tick:J{key}")
        if factor := ticked.height.factor:
            place, align = (x + side * 8, at(0)[1] + 36), LEFT if side > 0 else RIGHT
            pen.text(factor, place, _FACTOR_SIZE, "muted", align)
    pen.text("@J", (x + side * 12, top - 40), _NAME_SIZE)
