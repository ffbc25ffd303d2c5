"""Helpers for trails and contours, shared by the 3D surface and the contour map."""

import numpy as np
from numpy.typing import NDArray

from costbowl.core.maths.descending.run import Run
from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.engine.pen import Colour, Pen, blend
from costbowl.scenes.parts.surface.height_field import HeightField
from costbowl.scenes.parts.surface.light import height_colour, is_light_theme
from costbowl.scenes.parts.surface.terrain import true_runs

_MARKED_STEPS = 8
_MARKER_SPACING = 13


def contour_colour(pen: Pen, terrain: HeightField, level: float) -> Colour:
    """The surface's colour at this level, moved toward the text's so that a thin line shows."""
    share = terrain.share_of_rise(level)
    return blend(height_colour(pen, share), pen.rgb("text"), 0.35 if is_light_theme(pen) else 0.12)


def marked_steps(terrain: HeightField, run: Run, step: int) -> Array:
    """The floor points of the first few steps taken, which are slow enough to count."""
    return terrain.steps(run)[: min(step, _MARKED_STEPS) + 1]


def uncrowded(markers: Array) -> Array:
    """The step markers up to the first that would touch the one before."""
    crowded = (np.hypot(*(markers[1:] - markers[:-1]).T) < _MARKER_SPACING).nonzero()[0]
    return markers[: crowded[0] + 1] if len(crowded) else markers


def visible_runs(points: Array, visible: NDArray[np.bool_]) -> list[Array]:
    """Splits a polyline into its unbroken runs of visible points."""
    return [points[start:end] for start, end in true_runs(visible) if end - start > 1]
