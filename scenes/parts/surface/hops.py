"""A marble that leaps straight from step to step.

One that overshoots never visits the low ground in between, so it is not shown rolling through it.
"""

import numpy as np

from costbowl.core.maths.descent import Run
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, clip_segment
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.ground import spaced

_BEADS, _FIRST_BEADS = 12, 4
_FADING = 30


def so_far(steps: Array, position: float) -> Array:
    """The steps taken, and then the point that the hop under way has reached."""
    done = min(int(position), len(steps) - 1)
    if position == done or done == len(steps) - 1:
        return steps[: done + 1]
    now = steps[done] + (steps[done + 1] - steps[done]) * (position - done)
    return np.vstack([steps[: done + 1], now])


def ended_at_edge(steps: Array, room: Box) -> Array:
    """With the last hop cut short where it leaves the room."""
    (x, y), (next_x, next_y) = steps[-2:].tolist()
    inside = clip_segment((x, y), (next_x, next_y), room)
    return np.vstack([steps[:-1], inside[1] if inside else (x, y)])


def draw_trail(pen: Pen, path: Array, colour: Colour, width: float, arrow: bool = False) -> None:
    """On a dark casing, which shows against any part of the surface."""
    with pen.faded(0.55):
        pen.line(path, "background", width + 3.5)
    pen.line(path[:-1] if arrow else path, colour, width, kind="trail")
    if arrow:
        pen.arrow(_xy(path[-2]), _xy(path[-1]), colour, width, kind="escape")


def draw_hops(
    pen: Pen, steps: Array, position: float, colour: Colour, radius: float, escapes: bool
) -> None:
    """`steps` are the marble's centres. One that escapes fades at the last and leaves an arrow."""
    path = so_far(steps, position)
    leaving = escapes and position > len(steps) - 2
    draw_trail(pen, path, colour, 3.5, arrow=leaving)
    beads = path[: min(int(position) + 1, len(steps) - escapes, _BEADS)]
    pen.discs(beads[:_FIRST_BEADS], radius / 3, colour)
    pen.discs(spaced(beads), radius / 3 + 2, colour)
    pen.discs(spaced(beads), radius / 3 - 1, "background")
    with pen.faded(float(np.hypot(*(steps[-1] - path[-1]))) / _FADING if leaving else 1):
        pen.disc(_xy(path[-1]), radius + 1.5, "background")
        pen.ball(_xy(path[-1]), radius, colour)


def leaping_marble(bowl: Bowl, guess: Guess, run: Run, colour: Colour, escapes: bool) -> Figure:
    """With its shadow on the floor. The bowl's camera must stay still."""
    view, radius = bowl.view, bowl.marble_radius
    floor = view.terrain.steps(run)
    steps = view.resting(floor, radius)
    if escapes:
        room = bowl.panel.grown(-radius - 4).inset(top=12)
        steps[:-1] = steps[:-1].clip(room[:2], room[2:])
        steps = ended_at_edge(steps, room)

    def draw(pen: Pen, drawn: float) -> None:
        index = run.index_at(guess.position)
        shadow = view.floor(so_far(floor[: len(floor) - escapes], index).clip(-1, 1))
        with pen.faded(0.75):
            pen.line(shadow, colour, 2.5)
            pen.discs(shadow[-1:], 5, colour)
        draw_hops(pen, steps, index, colour, radius, escapes)

    return Sketch(bowl.panel, draw, z_index=Layer.MARBLE)


def _xy(point: Array) -> XY:
    return float(point[0]), float(point[1])
