"""OneDot's marks on the plot: a line's slide onto the dot, and predictions at another x."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.framing.few_dots import coordinate_format
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import between
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.labels import EAST
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import arrows, strokes


def slide_marks(plot: DataPlot, line: Line, dot: Point) -> tuple[Figure, Figure]:
    """A dashed copy of a line that misses the dot, and an arrow from it up or down to the dot."""
    ends, way = plot.ends_of(line), (plot.at(dot.x, line(dot.x)), plot.at(*dot))
    return (
        strokes(plot.panel, [ends] if ends else [], "line", 2.5, DASHED),
        arrows(plot.panel, [(way[0], between(*way, 0.85))], "intercept", 5, Layer.MEASURES),
    )


def prediction_guide(plot: DataPlot, guess: Guess, x: Fraction) -> Figure:
    """A dashed upright line at this x, with a ring where the guess crosses it."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.line(plot.vertical_at(x), "muted", 2, DASHED)
        pen.ring(plot.at(x, guess.line(x)), 13, "line")

    return Sketch(plot.panel, draw, Layer.MEASURES)


def predictions(plot: DataPlot, lines: Sequence[Line], x: Fraction) -> list[tuple[Figure, Figure]]:
    """For each line, a mark where it crosses this x, and a label of its height there."""
    labels = plot.labels(*map(plot.ends_of, lines), size=Size.LABEL)

    def marked(y: Fraction) -> tuple[Figure, Figure]:
        at = plot.at(x, y)
        mark = Sketch(plot.panel, lambda pen, _: pen.disc(at, 7, "line"), Layer.DOTS)
        return mark, labels.place(coordinate_format(y).about(y), at, EAST, "line")

    return [marked(line(x)) for line in lines]
