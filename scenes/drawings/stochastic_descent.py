"""A descent that takes one dot at a time: the dot in use, and a marble that jitters."""

from collections.abc import Callable

import numpy as np

from costbowl.core.framing.window import Window
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descending.run import Run
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.race import MARBLE_RADIUS, MapLane
from costbowl.scenes.parts.surface.contour_map import ContourMap

say = messages("StochasticDescent")

# A larger one would hide the jitter.
SMALL_STAR = 24
_TAIL = 120
_MOST_FOOTPRINTS = 250


def lit_dot(plot: DataPlot, guess: Guess, dot: Callable[[], Point]) -> Figure:
    """A ring round the dot, and its error. It need not be in the sample that the plot draws."""

    def draw(pen: Pen, drawn: float) -> None:
        x, y = plot.at(*dot())
        plot.draw_residual(pen, dot(), guess.line)
        pen.disc((x, y), plot.dot_radius + 1, "warning", kind="lit")
        # At the left edge it keeps off the ticks.
        pen.ring((x, y), min(18, x - plot.area.left + 12), "warning")

    return Sketch(plot.panel, draw, z_index=Layer.POINTERS)


def comet(lane: MapLane) -> Figure:
    """The marble with its latest steps as a tail. Older ones would hide it, so are specks."""
    places = lane.map.steps_of(lane.run)
    # Most come from the early steps, which cover the way down.
    kept = np.unique(np.geomspace(1, len(places), _MOST_FOOTPRINTS).astype(int) - 1)

    def draw(pen: Pen, drawn: float) -> None:
        step, now = lane.guess.step, lane.map.point_of(lane.guess.line)
        oldest = max(0, step - _TAIL)
        with pen.faded(0.6):
            pen.discs(places[kept[kept < oldest]], 2.5, lane.colour)
        pen.line(np.vstack([places[oldest : step + 1], now]), lane.colour, 2.5, kind="trail")
        # Again, since the tail would bury it.
        lane.map.star.draw(pen)
        pen.ball(now, MARBLE_RADIUS * drawn, lane.colour)

    return Sketch(lane.panel, draw, z_index=Layer.MARBLE)


def late_steps(lane: MapLane, window: Window, late: Run) -> list[Figure]:
    """In the lane's place, a closer map with a speck for each of these steps."""
    close = ContourMap(lane.map.terrain.cost, window, lane.map.panel)
    places = close.steps_of(late)
    specks = Sketch(close.panel, lambda pen, _: pen.discs(places, 2.5, lane.colour), Layer.LINES)
    return [close, close.rings, specks, close.star]


def dots_read(lane: MapLane, each_step: int) -> Figure:
    def words(guess: Guess) -> str:
        return say(
            "tally",
            "step {step}:  {count} dot read",
            "step {step}:  {count} dots read",
            step=guess.step,
            count=guess.step * each_step,
        )

    return lane.status(words)
