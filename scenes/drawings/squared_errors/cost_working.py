"""The formula for J as it is put together, over the same sum in numbers."""

from fractions import Fraction

from manim import Animation

from costbowl.core.framing.view import DataView
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import ROW, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import live_text

say = messages("SquaredErrors")

TOTAL, _MEAN = say("total", "total"), say("mean", "mean")


class CostWorking:
    """A row of `symbols` over a row of `numbers`. Each new formula takes over from the last."""

    def __init__(self, view: DataView, panel: Box, symbols: Formula) -> None:
        self._cost, self._write = view.cost, view.digits.cost
        self._upper, self._lower = panel.split_bottom(ROW)
        self.symbols, self.numbers = symbols, list[Formula]()

    def rewrite(self, maths: str) -> Animation:
        """Turns the symbols into this Typst mathematics."""
        old, self.symbols = self.symbols, Formula(f"${maths}$", self._upper, Size.LARGE)
        return self.symbols.take_over_from(old)

    def total(self, line: Line) -> Animation:
        """Writes the line's sum of squares."""
        return self._work_out(f"{TOTAL} {self._area(self._cost.sum_of_squares(line))}")

    def mean(self, line: Line, copies: int = 1) -> Animation:
        """Works out the mean square, with so many copies of every row."""
        total, count = self._cost.sum_of_squares(line) * copies, self._cost.stats.count * copies
        return self._work_out(
            f"{_MEAN} " + self._quotient(total, written(count), total / count, "gap")
        )

    def cost(self, line: Line) -> Animation:
        """Works out the line's J."""
        return self._work_out(self._worked_cost(line))

    def following(self, guess: Guess) -> Figure:
        """The row that `cost` wrote, kept up to date. It is to replace that row."""
        (row,) = self.numbers
        slot = self._lower._replace(left=row.box.left)
        return live_text(lambda: self._worked_cost(guess.line), slot, row.size, LEFT)

    def _work_out(self, markup: str) -> Animation:
        old, self.numbers = self.numbers, [Formula(markup, self._lower, Size.HEADING)]
        return self.numbers[0].take_over_from(*old)

    def _area(self, total: Fraction) -> str:
        return self._write.eq(total, "total:gap")

    def _quotient(self, total: Fraction, divisor: str, value: Fraction, role: str) -> str:
        relation, result = self._write.relation(total, value), self._write(value)
        return f"{self._area(total)} / {divisor} {relation} [[{role}|{result}]]"

    def _worked_cost(self, line: Line) -> str:
        total, count = self._cost.sum_of_squares(line), written(self._cost.stats.count)
        if self._cost.convention.cost == "sse":
            return f"@J {self._area(total)}"
        divisor = count if self._cost.convention.cost == "mse" else f"(2 × {count})"
        return "@J " + self._quotient(total, divisor, self._cost(line), "cost")
