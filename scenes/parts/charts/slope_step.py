"""A step along a line, which shows its slope: across, then up or down."""

from fractions import Fraction

from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import XY, between
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.labels import ABOVE, BELOW
from costbowl.scenes.parts.charts.plot import DataPlot


def draw_elbow(pen: Pen, corners: tuple[XY, XY, XY], drawn: float, then: str = "slope") -> None:
    """Draws two arrows, one after the other, through three corners. `then` colours the second."""
    for leg, colour in enumerate(("text", then)):
        if (share := min(1, 2 * drawn - leg)) > 0:
            start, end = corners[leg : leg + 2]
            pen.arrow(start, between(start, end, share), colour, 4)


class SlopeStep(Figure):
    """Arrows for a line's run and rise between two xs.

    The run's label goes on the side `outside`, and all labels keep off the `strokes`.
    """

    def __init__(self, plot: DataPlot, line: Line, first: Fraction, last: Fraction) -> None:
        super().__init__(plot.panel, Layer.MEASURES)
        self.start, end = plot.at(first, line(first)), plot.at(last, line(last))
        corner = end[0], self.start[1]
        self.corners = self.start, corner, end
        self.run_middle = between(self.start, corner, 0.5)
        self.rise_middle = between(corner, end, 0.5)
        self.outside = BELOW if end[1] < corner[1] else ABOVE
        self.strokes = [plot.ends_of(line), (self.start, corner), (corner, end)]

    def draw(self, pen: Pen) -> None:
        """Draws the run's arrow, and then the rise's."""
        draw_elbow(pen, self.corners, self.drawn.value)
