"""A marble that leaps straight from step to step.

One that overshoots never visits the low ground in between, so it is not shown rolling through it.
"""

from functools import lru_cache
from math import dist

import numpy as np

from costbowl.core.maths.descending.run import Run
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, clip_segment
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.camera import View
from costbowl.scenes.parts.surface.marble import (
    PlacedMarble,
    draw_contact_shadow,
    draw_marble,
    resting_centres,
    spin_along,
)
from costbowl.scenes.parts.surface.trails import uncrowded

_MARKERS, _FIRST_MARKERS = 12, 4
_FADING = 30


def path_so_far(steps: Array, position: float) -> Array:
    """The steps taken, and then the point that the hop under way has reached."""
    done = min(int(position), len(steps) - 1)
    if position == done or done == len(steps) - 1:
        return steps[: done + 1]
    now = steps[done] + (steps[done + 1] - steps[done]) * (position - done)
    return np.vstack([steps[: done + 1], now])


def clipped_last_hop(steps: Array, room: Box) -> Array:
    """The steps, with the last hop cut short where it leaves the box."""
    (x, y), (next_x, next_y) = steps[-2:].tolist()
    inside = clip_segment((x, y), (next_x, next_y), room)
    return np.vstack([steps[:-1], inside[1] if inside else (x, y)])


def draw_trail(pen: Pen, path: Array, colour: Colour, width: float, arrow: bool = False) -> None:
    """Draws a path on a dark outline, which shows against any part of the surface."""
    with pen.faded(0.55):
        pen.line(path, "background", width + 3.5)
    pen.line(path[:-1] if arrow else path, colour, width, kind="trail")
    if arrow:
        pen.arrow(_xy(path[-2]), _xy(path[-1]), colour, width, kind="escape")


def draw_hop_trail(
    pen: Pen, steps: Array, position: float, colour: Colour, marker: float, escapes: bool
) -> float:
    """Draws the hops so far, with a marker on each step, and returns the marble's opacity.

    A marble that escapes fades, and leaves an arrow.
    """
    path = path_so_far(steps, position)
    leaving = escapes and position > len(steps) - 2
    draw_trail(pen, path, colour, 3.5, arrow=leaving)
    markers = path[: min(int(position) + 1, len(steps) - escapes, _MARKERS)]
    pen.discs(markers[:_FIRST_MARKERS], marker, colour)
    pen.discs(uncrowded(markers), marker + 2, colour)
    pen.discs(uncrowded(markers), marker - 1, "background")
    return float(np.hypot(*(steps[-1] - path[-1]))) / _FADING if leaving else 1


def leaping_marble(bowl: Bowl, guess: Guess, run: Run, colour: Colour, escapes: bool) -> Figure:
    """Makes a hopping marble on the 3D surface, best seen from `bowl.head_on(run)`."""

    @lru_cache(maxsize=1)
    def centres(view: View, radius: float) -> Array:
        room = bowl.panel.grown(-radius - 4)
        steps = resting_centres(view, view.terrain.steps(run), radius)
        kept = len(steps) - escapes
        steps[:kept] = steps[:kept].clip(room[:2], room[2:])
        return clipped_last_hop(steps, room) if escapes else steps

    def ball() -> PlacedMarble:
        radius = bowl.marble_radius
        return PlacedMarble(
            _xy(path_so_far(centres(bowl.view, radius), run.index_at(guess.position))[-1]), radius
        )

    def draw(pen: Pen, drawn: float) -> None:
        view, index, marble = bowl.view, run.index_at(guess.position), ball()
        steps = centres(view, marble.radius)
        shown = draw_hop_trail(pen, steps, index, colour, marble.radius**0.5, escapes)
        # Its shadow is on the wall only while it is near one of its steps.
        landing = view.terrain.steps(run)[min(round(index), len(steps) - 1)]
        away = dist(marble.centre, steps[min(round(index), len(steps) - 1)]) / marble.radius
        with pen.faded(min(1 - away, float(view.cutaway.margin_at(landing)) / 0.05)):
            draw_contact_shadow(pen, view, landing, marble.radius)
        with pen.faded(shown):
            draw_marble(pen, view, marble, spin_along(view.terrain, run, guess.position), colour)

    return bowl.add_marble(Sketch(bowl.panel, draw, Layer.MARBLE, "marble"), ball)


def _xy(point: Array) -> XY:
    return float(point[0]), float(point[1])
