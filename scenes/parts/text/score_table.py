"""A table of the lines that have been tried."""

from collections.abc import Sequence

from manim import Animation, AnimationGroup

from costbowl.core.framing.view import DataView
from costbowl.core.maths.line import Line
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.text.readout import Readout
from costbowl.scenes.parts.text.table import Table


class ScoreTable(Table):
    """A table of each line's name, w, b and J.

    `heads` are given in that order, and placed in the notation's.
    """

    def __init__(
        self,
        view: DataView,
        heads: Sequence[str],
        lines: dict[str, Line],
        panel: Box,
        size: float,
        total: bool = False,
    ) -> None:
        digits, rows = view.digits, [list(heads)]
        for name, line in lines.items():
            w = f"[[value:slope|{digits.w.about(line.w)}]]"
            b = f"[[value:intercept|{digits.b.about(line.b)}]]"
            rows.append([name, w, b, f"[[value:cost|{digits.cost.about(view.cost(line))}]]"])
        self._in_order = digits.in_order
        heads, *rows = ([name, *digits.in_order(w, b), cost] for name, w, b, cost in rows)
        super().__init__(heads, rows, panel, size, total)

    def record(self, row: int, readouts: Sequence[Readout], run_time: float) -> Animation:
        """Fills a row with values that fly in from the read-outs of w, b and J."""
        (name, *cells), (w, b, cost) = self.cells[row], readouts
        flights = (
            cell.grow_from(value=readout.box.at(0.4, 0.75), run_time=run_time)
            for cell, readout in zip(cells, (*self._in_order(w, b), cost), strict=True)
        )
        return AnimationGroup(name.appear(), *flights)
