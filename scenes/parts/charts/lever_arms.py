"""How far each prediction moves when a line's slope or intercept changes."""

from collections.abc import Sequence

from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import between
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess

_MOST_ARROWS = 9


def prediction_shifts(plot: DataPlot, before: Line, guess: Guess, colour: str) -> Figure:
    """A figure of the line as it was, with an arrow at each dot's x to where it is now."""
    ghost, xs = plot.ghost(before), sorted({dot.x for dot in _some_dots(plot)})

    def draw(pen: Pen, drawn: float) -> None:
        ghost.draw(pen)
        for x in xs:
            start, end = (plot.area.nearest(plot.at(x, line(x))) for line in (before, guess.line))
            pen.arrow(start, end, colour, 5, kind="shift")

    return Sketch(plot.panel, draw, z_index=Layer.MARBLE)


def prediction_marks(plot: DataPlot, guess: Guess) -> Figure:
    """A figure of each dot's prediction. `reveal()` slides them from the dots to the line."""

    def draw(pen: Pen, drawn: float) -> None:
        points = plot.centres + (plot.on_line(guess.line) - plot.centres) * drawn
        pen.discs(points, min(9, plot.dot_radius), "line")

    return Sketch(plot.panel, draw, Layer.MEASURES)


def lever_arms(plot: DataPlot, line: Line, only: Sequence[Point] = ()) -> Figure:
    """A figure of a bar from x = 0 to each dot, and of the pivot where the line crosses x = 0."""
    pivot, dots = plot.at(0, line.b), [plot.at(*dot) for dot in only or _some_dots(plot)]

    def draw(pen: Pen, drawn: float) -> None:
        feet = (plot.area.nearest((pivot[0], y)) for _, y in dots)
        arms = [(foot, between(foot, dot, drawn)) for foot, dot in zip(feet, dots, strict=True)]
        pen.lines(arms if drawn else [], "slope", 3, kind="lever arm")
        if plot.area.nearest(pivot) == pivot:
            pen.line(plot.vertical_at(0), "slope", 2)
            pen.ring(pivot, 9, "slope", 4)

    return Sketch(plot.panel, draw, z_index=Layer.GUIDES)


def _some_dots(plot: DataPlot) -> list[Point]:
    return list(evenly_ranked(sorted(plot.view.points), _MOST_ARROWS))
