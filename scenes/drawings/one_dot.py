"""A table of where the moving line has paused, and the fan that it leaves."""

from collections.abc import Sequence
from fractions import Fraction

from manim import Animation, AnimationGroup

from costbowl.core.framing.view import DataView
from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.text.readout import Readout, score_cells
from costbowl.scenes.parts.text.table import Table

say = messages("OneDot")


class LineLog:
    """A numbered row for each of the lines. The read-outs are those of w, b and J."""

    def __init__(
        self, view: DataView, readouts: Sequence[Readout], lines: Sequence[Line], panel: Box
    ) -> None:
        (w, b, cost), in_order = readouts, view.digits.in_order
        self.readouts = *in_order(w, b), cost
        self.numbers = [str(row + 1) for row in range(len(lines))]
        rows = [
            [number, *score_cells(view, line)]
            for number, line in zip(self.numbers, lines, strict=True)
        ]
        self.table = Table([say("line", "line"), *in_order("@w", "@b"), "@J"], rows, panel)

    def record(self, row: int) -> Animation:
        """The read-outs' values fly into the row."""
        number, *cells = self.table.cells[row]
        flights = (
            cell.grow_from(value=readout.box.at(0.4, 0.75), run_time=0.9)
            for cell, readout in zip(cells, self.readouts, strict=True)
        )
        return AnimationGroup(number.appear(), *flights)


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
