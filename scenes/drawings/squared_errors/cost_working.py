"""The formula for J as it is put together, over the same sum in numbers."""

from collections.abc import Callable
from fractions import Fraction

from manim import Animation

from costbowl.core.framing.view import DataView
from costbowl.core.maths.cost import Line
from costbowl.core.text.numbers import written
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula

_SYMBOLS_SIZE, _NUMBERS_SIZE = 60, 44


class CostWorking:
    """Two rows. `symbols` and `numbers` are what stands in them, or is about to be taken over."""

    def __init__(
        self, view: DataView, total_area: Callable[[Line], Fraction], panel: Box, symbols: Formula
    ) -> None:
        self._total_area = total_area
        self._cost, self._write, self._panel = view.cost, view.digits.cost, panel
        self.symbols, self.numbers = symbols, list[Formula]()

    def rewrite(self, maths: str) -> Animation:
        old, at = self.symbols, self._panel.at(0.5, 0.35)
        self.symbols = Formula(f"${maths}$", at, _SYMBOLS_SIZE, room=self._panel.width)
        return self.symbols.take_over_from(old)

    def total(self, line: Line) -> Animation:
        return self._work_out(f"total {self._area(self._total_area(line))}")

    def mean(self, line: Line, copies: int = 1) -> Animation:
        total, count = self._total_area(line) * copies, self._cost.count * copies
        return self._work_out("mean " + self._quotient(total, written(count), total / count, "gap"))

    def cost(self, line: Line) -> Animation:
        return self._work_out(self._halved(line))

    def following(self, guess: Guess) -> Figure:
        """The row that `cost` wrote, kept up to date. It is to replace that row."""
        (row,) = self.numbers
        at = row.box.left, self._panel.at(0.5, 0.9)[1]

        def draw(pen: Pen, drawn: float) -> None:
            room = self._panel.right - at[0]
            pen.text(self._halved(guess.line), at, row.size, align=LEFT, room=room, kind="readout")

        return Sketch(self._panel.grown(8), draw)

    def _work_out(self, markup: str) -> Animation:
        old, at = self.numbers, self._panel.at(0.5, 0.9)
        self.numbers = [Formula(markup, at, _NUMBERS_SIZE, room=self._panel.width)]
        return self.numbers[0].take_over_from(*old)

    def _area(self, total: Fraction) -> str:
        return f"{self._write.relation(total)} [[total:gap|{self._write.fixed(total)}]]"

    def _quotient(self, total: Fraction, divisor: str, value: Fraction, role: str) -> str:
        relation, result = self._write.relation(total, value), self._write.fixed(value)
        return f"{self._area(total)} / {divisor} {relation} [[{role}|{result}]]"

    def _halved(self, line: Line) -> str:
        divisor = f"(2 × {written(self._cost.count)})"
        total = self._total_area(line)
        return "@J " + self._quotient(total, divisor, self._cost(line), "cost")
