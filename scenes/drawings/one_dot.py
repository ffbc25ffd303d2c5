"""The fan that the pivoting line leaves."""

from fractions import Fraction

from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot

_FAN_LINES = 17


def fan(plot: DataPlot, pivot: Point, first: Fraction, last: Fraction) -> Figure:
    """Many lines through the pivot, from one slope to another. `reveal()` opens it."""
    slopes = [first + (last - first) * index / (_FAN_LINES - 1) for index in range(_FAN_LINES)]
    ends = [plot.ends_of(Line.through(pivot, w)) for w in slopes]

    def draw(pen: Pen, drawn: float) -> None:
        for index, segment in enumerate(ends):
            with pen.faded(0.3 * stagger(drawn, index, len(ends), overlap=0.15)):
                pen.line(segment or [], "line", 2)

    return Sketch(plot.panel, draw, z_index=Layer.BACKDROP)
