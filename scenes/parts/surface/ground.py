"""What the 3D surface and its flat map have in common: contours and trails."""

import numpy as np
from numpy.typing import NDArray

from costbowl.core.maths.descending.descent import Run
from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.engine.pen import Colour, Pen, blend
from costbowl.scenes.parts.surface.light import on_paper, tone
from costbowl.scenes.parts.surface.terrain import Terrain, runs_of

_MARKED_STEPS = 8
_BEAD_PITCH = 13


def contour_colour(pen: Pen, terrain: Terrain, level: float) -> Colour:
    """The surface's colour at this level, moved toward the text's so that a thin line shows."""
    share = terrain.share_of_rise(level)
    return blend(tone(pen, share), pen.rgb("text"), 0.35 if on_paper(pen) else 0.12)


def marked_steps(terrain: Terrain, run: Run, step: int) -> Array:
    """The floor points of the first few steps taken, which are slow enough to count."""
    return terrain.steps(run)[: min(step, _MARKED_STEPS) + 1]


def spaced(beads: Array) -> Array:
    """The beads up to the first that would touch the one before."""
    crowded = (np.hypot(*(beads[1:] - beads[:-1]).T) < _BEAD_PITCH).nonzero()[0]
    return beads[: crowded[0] + 1] if len(crowded) else beads


def stretches(points: Array, visible: NDArray[np.bool_]) -> list[Array]:
    """The unbroken runs of visible points."""
    return [points[start:end] for start, end in runs_of(visible) if end - start > 1]
