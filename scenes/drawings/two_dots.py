"""The arrival of the second dot."""

from costbowl.core.maths.dataset import Point
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot


def popping(plot: DataPlot, dot: Point) -> Figure:
    """A dot that arrives with a ripple when it is `reveal`ed."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.disc(plot.at(*dot), plot.dot_radius * min(1, 2 * drawn), "data")
        with pen.faded(1 - drawn):
            pen.ring(plot.at(*dot), plot.dot_radius + 36 * drawn, "data")

    return Sketch(plot.panel, draw, z_index=Layer.DOTS)
