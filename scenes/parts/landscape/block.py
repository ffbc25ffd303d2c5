"""Draws a sampled surface: its lit top, its rings, and the upright sides that it stands on."""

from functools import lru_cache

import numpy as np

from costbowl.core.framing.window import Window
from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.engine.pen import Pen, blend
from costbowl.scenes.parts.landscape.horizon import TextureShader
from costbowl.scenes.parts.landscape.texture import texture_of
from costbowl.scenes.parts.landscape.view import LandscapeView
from costbowl.scenes.parts.surface.floor import ranked_ticks
from costbowl.scenes.parts.surface.light import is_light_theme, stops, wall_contrast
from costbowl.scenes.parts.surface.sampled_field import SampledField
from costbowl.scenes.parts.surface.terrain import SIDES
from costbowl.scenes.parts.surface.trails import visible_runs

_ALONG = np.linspace(-1, 1, 91)
# In floor units: a ring needs a point about this often to look smooth.
_RING_SPACING = 0.02


def _edge(side: Array, along: Array = _ALONG) -> Array:
    """Floor points along one edge."""
    points: Array = side + np.outer(along, np.abs(side[::-1]))
    return points


def draw_sides(pen: Pen, view: LandscapeView, ticked: Window, ticks_shown: float) -> None:
    """Draws the sides that face the camera, with a line up each from every tick."""
    window = view.terrain.window
    scales = (window.w, ticked.w), (window.b, ticked.b)
    for index, side in enumerate(SIDES):
        if side @ view.eye[:2] <= 1:
            continue
        edge, axis = _edge(side), 1 - index // 2
        top, base = view.surface(edge), view.floor(edge[[-1, 0]])
        fill = blend(pen.rgb("panel"), pen.rgb("grid"), 0.25 + 0.6 * axis)
        pen.polygon(np.concatenate([top, base]), fill, kind="surface")
        shares = np.array([share for share, _ in ranked_ticks(*scales[axis])])
        ticks = _edge(side, 2 * shares[(shares >= 0) & (shares <= 1)] - 1)
        uprights = np.stack([view.floor(ticks), view.surface(ticks)], axis=1)
        with pen.faded(ticks_shown):
            pen.curves(
                list(uprights), pen.dimmed(view.window.roles[axis], 0.42), 1.6, "grid", faint=True
            )
        pen.curves([np.array([top[-1], *base, top[0]])], pen.dimmed("axis", 0.8), 2, "grid")


def draw_top(pen: Pen, view: LandscapeView, light_azimuth: float) -> None:
    """Draws the lit surface and its edge."""
    texture = texture_of(view.terrain, light_azimuth, stops(pen), wall_contrast(pen))
    pen.shaded([view.horizon.outline], TextureShader(view.horizon, texture), view.cell, "surface")
    edges = [_edge(side) for side in SIDES]
    seen = [run for edge in edges for run in visible_runs(view.surface(edge), view.sees(edge))]
    pen.curves(seen, "contour", 2.6, "edge")


def draw_rings(pen: Pen, view: LandscapeView, field: SampledField) -> None:
    """Draws what is in sight of a field's contours."""
    if not pen.shows:
        return
    points, real = _ring_points(field)
    if len(points):
        with pen.faded(0.6 if is_light_theme(pen) else 0.5):
            seen = visible_runs(view.surface(points), view.sees(points) & real)
            pen.curves(seen, "contour", 1.8, "contour", faint=True)


@lru_cache(maxsize=4)
def _ring_points(field: SampledField) -> tuple[Array, np.ndarray]:
    """Every ring's floor points in one array, and which are real rather than a gap between two."""
    paths = [_thinned(path) for level in field.levels for path in field.contours[level]]
    points = np.concatenate([np.zeros((0, 2)), *(np.vstack([path, path[-1]]) for path in paths)])
    real = np.ones(len(points), bool)
    real[np.cumsum([len(path) + 1 for path in paths], dtype=int) - 1] = False
    return points, real


def _thinned(path: Array) -> Array:
    """A polyline with only about one point in every `_RING_SPACING`, and both its ends."""
    along = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
    spacing = min(_RING_SPACING, max(float(along[-1]) / 24, 1e-9))
    kept = np.unique(along // spacing, return_index=True)[1]
    thinned: Array = path[np.append(kept, len(path) - 1)]
    return thinned
