"""The normal equations, in numbers and in symbols, and their solution."""

from dataclasses import astuple
from fractions import Fraction

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.core.text.numbers import MINUS, bracketed, equals_sign
from costbowl.scenes.base.stage import Size
from costbowl.scenes.drawings.normal_equation.paths import STROKES
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.text.formula import Formula, footnote
from costbowl.scenes.parts.text.row_table import UNROUNDED_RESULTS

# The shares of the panel's height for the card of each equation, and for the solution.
_HEIGHTS, _GAP = (39, 39, 22), 18


class Algebra:
    """Makes the formulas for one panel. Of two equations, that of the plain errors is first."""

    def __init__(self, facts: NormalEquationFacts, panel: Box) -> None:
        self._facts, self._digits = facts, facts.view.digits
        first, second, self._foot = panel.rows(_HEIGHTS, _GAP)
        self._cards = {"b": first, "w": second}

    def _rows(self, name: str, count: int) -> list[Box]:
        return self._cards[name].inset(12, 12, 12, 12).rows(count)

    def card(self, name: str) -> Figure:
        """A frame for the equation of "b" or "w", in the colour and dashes of its path."""
        (colour, dash), card = STROKES[name], self._cards[name].grown(-3)
        corners = [card.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
        return Sketch(self._cards[name], lambda pen, _: pen.line(corners, colour, 4, dash))

    def _normal(self, name: str) -> str:
        of_w, of_b, total = (
            ("(Σ @x^2)", "(Σ @x)", "Σ @x @y") if name == "w" else ("(Σ @x)", "@m", "Σ @y")
        )
        terms = self._digits.in_order(f"{of_w} thin @w", f"{of_b} thin @b")
        return f"${' + '.join(terms)} = {total}$"

    def in_symbols(self, name: str) -> Formula:
        """The normal equation of "b" or "w", with the data's sums as symbols."""
        return Formula(self._normal(name), self._rows(name, 2)[1], Size.HEADING)

    def _number(self, value: Fraction) -> str:
        return self._facts.write(value)(value)

    def _relation(self, *values: Fraction) -> str:
        return equals_sign(all(self._facts.write(each).is_exact(each) for each in values))

    def _term(self, value: Fraction) -> str:
        return f"{MINUS if value < 0 else '+'} {bracketed(self._number(abs(value)))}"

    def in_numbers(self, name: str, slot: Box | None = None) -> Formula:
        """The normal equation of "b" or "w" with the data's sums, on its card or in a slot."""
        equation = self._facts.system.first if name == "w" else self._facts.system.second
        terms = self._digits.in_order(("w", equation.of_w), ("b", equation.of_b))
        (first, lead), (second, other) = terms
        markup = (
            f"[[of_{first}|{bracketed(self._number(lead))}@{first}]] "
            f"[[of_{second}|{self._term(other)}@{second}]] "
            f"[[is|{self._relation(*astuple(equation))}]] "
            f"[[total|{self._number(equation.total)}]]"
        )
        return Formula(markup, slot or self._rows(name, 2)[0])

    def note(self) -> Formula:
        """A footnote, if the sums as written are too rough to give the solution."""
        return footnote("" if self._facts.is_redoable else UNROUNDED_RESULTS, self._foot.band(0.85))

    def solution(self) -> list[Formula]:
        """The slope and the intercept, side by side."""
        goal = self._facts.goal
        slope = f"@wfit {self._facts.write_w.eq(goal.w, 'total:slope')}"
        intercept = f"@bfit {self._digits.b.eq(goal.b, 'top:intercept')}"
        pairs = zip(
            self._digits.in_order(slope, intercept),
            self._foot.band(0.33).columns(2, 10),
            strict=True,
        )
        return [Formula(markup, slot, Size.LARGE) for markup, slot in pairs]
