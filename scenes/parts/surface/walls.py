"""Light on the surface.

Light varies slowly, so it is ray cast on a coarse grid (one quadratic a cell) and enlarged, while
the outline that it fills is exact and anti-aliased.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.marks import RGB
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.surface.projection import Projection

_CELL = 5
_TONES, _SHADES = 256, 256
_BRIGHTEST = 1.3
_NEAR_OPACITY = 0.5
_LIGHT = (0.50, -0.36, 0.79)


def tone(pen: Pen, share: float) -> RGB:
    """The surface's colour, from 0 at its bottom to 1 at its rim."""
    red, green, blue = _tones(_stops(pen))[round(min(1, max(0, share)) * (_TONES - 1))].tolist()
    return red, green, blue


def on_paper(pen: Pen) -> bool:
    return sum(pen.rgb("background")) > 1.5


def _stops(pen: Pen) -> tuple[RGB, RGB, RGB]:
    return pen.rgb("low"), pen.rgb("middle"), pen.rgb("high")


@lru_cache(maxsize=2)
def _tones(stops: tuple[RGB, RGB, RGB]) -> Array:
    shares = np.linspace(0, 1, _TONES)
    return np.column_stack([np.interp(shares, (0, 0.42, 1), part) for part in np.array(stops).T])


@lru_cache(maxsize=8)
def _colour_table(stops: tuple[RGB, RGB, RGB], opacity: float) -> NDArray[np.uint32]:
    """Premultiplied RGBA for every tone and shade."""
    shades = np.linspace(0, _BRIGHTEST, _SHADES)[:, np.newaxis]
    base = _tones(stops)[:, np.newaxis]
    lit = base * np.minimum(shades, 1) + (1 - base) * np.maximum(shades - 1, 0)
    rgba = np.concatenate([lit, np.ones((_TONES, _SHADES, 1))], axis=2) * opacity
    return np.round(rgba * 255).astype(np.uint8).view(np.uint32).ravel()


def draw_wall(pen: Pen, view: Projection, region: Array, near: bool) -> None:
    """The far wall from inside, or the see-through near wall from outside."""
    if len(region) < 3:
        return
    outline = view.surface(region)
    left, top, right, bottom = (int(edge // _CELL) for edge in Box.around(outline))
    columns, rows = np.arange(left - 1, right + 2), np.arange(top - 1, bottom + 2)
    area = Box(*(edge * _CELL for edge in (left - 1, top - 1, right + 2, bottom + 2)))
    tones, shades = _cast(view, (columns + 0.5) * _CELL, (rows + 0.5) * _CELL, near)
    if on_paper(pen):
        # On paper, deep shadow looks like dirt.
        shades = 0.5 + shades * 0.5
    table = _colour_table(_stops(pen), _NEAR_OPACITY if near else 1.0)
    index = (tones * (_TONES - 1)).clip(0, _TONES - 1).astype(np.int32) * _SHADES
    index += (shades * ((_SHADES - 1) / _BRIGHTEST)).clip(0, _SHADES - 1).astype(np.int32)
    pen.shaded(outline, area, table.take(index))


def _cast(
    view: Projection, xs: Array, ys: Array, near: bool
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    terrain, fit = view.terrain, view.fit
    (bend_across, twist), (_, bend_deep) = (
        view.heading.T @ terrain.curvature @ view.heading
    ).tolist()
    centre_x, centre_y = view.raised(terrain.centre, terrain.lowest).tolist()
    across = ((xs - centre_x) / fit.across).astype(np.float32)
    up = ((centre_y - ys) / fit.tall).astype(np.float32)[:, np.newaxis]
    # A point `deep` into the view is seen at: up = tilt · deep + rise(across, deep).
    tilt, bend_deep = fit.deep / fit.tall, max(bend_deep, 1e-6)
    linear = tilt + twist * across
    root = np.sqrt(np.maximum(linear**2 + bend_deep * (2 * up - bend_across * across**2), 0))
    deep = ((-root if near else root) - linear) / bend_deep
    rise = up - tilt * deep

    # Slopes are measured against the rim's, so that a canyon and a round bowl are lit alike.
    slope_across = (bend_across * across + twist * deep) * (0.75 / max(bend_across, 0.5) ** 0.5)
    slope_deep = (twist * across + bend_deep * deep) * (0.6 / max(bend_deep, 0.5) ** 0.5)
    length = np.sqrt(1 + slope_across**2 + slope_deep**2)
    facing = (_LIGHT[2] - _LIGHT[0] * slope_across - _LIGHT[1] * slope_deep) / length
    if near:
        shades = 0.62 + 0.42 * (_LIGHT[0] * slope_across - 0.5 * slope_deep) / length
    else:
        gloss = np.maximum(facing, 0) ** 2
        gloss *= gloss
        gloss *= gloss
        shades = 0.52 + 0.42 * facing + 0.24 * gloss * gloss
    return rise / max(1 - terrain.lowest, 1e-6), shades
