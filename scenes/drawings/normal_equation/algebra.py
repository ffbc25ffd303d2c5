"""The normal equations, from the sums of errors down to their solution."""

from dataclasses import astuple
from fractions import Fraction

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.core.maths.normal import Equation
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, bracketed, equals_sign
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.drawings.normal_equation.paths import STROKES
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.text.formula import Formula, footnote
from costbowl.scenes.parts.text.row_table import UNROUNDED_RESULTS

say = messages("NormalEquation")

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

    def expansion(self, name: str) -> list[Formula]:
        """The sum for "b" or "w" set to 0, then as three sums, then as a normal equation."""
        wording, order = self._facts.view.wording, self._digits.in_order
        model = (" + " if wording.convention.sign > 0 else " − ").join(order("@w @x", "@b"))
        x, power = ("thin @x", "^2") if name == "w" else ("", "")
        whole = f"$Σ ([[error|{wording.error(model, '@y')}]]) {x} = 0$"
        split = f"${' + '.join(order(f'Σ @w @x{power}', f'Σ @b {x}'))} = Σ {x} @y$"
        rows = zip((whole, split, self._normal(name)), self._rows(name, 3), strict=True)
        return [Formula(markup, slot, Size.CAPTION) for markup, slot in rows]

    def error_label(self, formula: Formula) -> Figure:
        """A bracket under the error in the first row of an expansion, and its name."""
        left, _, right, _ = formula.part("error")
        y, name = formula.box.bottom + 16, say("one_error", "one dot's error")

        def draw(pen: Pen, drawn: float) -> None:
            with pen.faded(drawn):
                pen.line([(left, y - 8), (left, y), (right, y), (right, y - 8)], "gap", 3)
                pen.text(name, ((left + right) / 2, y + 32), Size.TEXT, "gap")

        return Sketch(self._cards["b"], draw, Layer.TEXT)

    def in_symbols(self, name: str) -> Formula:
        """The normal equation of "b" or "w", with the data's sums as symbols."""
        return Formula(self._normal(name), self._rows(name, 2)[0])

    def _number(self, value: Fraction) -> str:
        return self._facts.write(value)(value)

    def _relation(self, *values: Fraction) -> str:
        return equals_sign(all(self._facts.write(each).is_exact(each) for each in values))

    def _term(self, value: Fraction) -> str:
        return f"{MINUS if value < 0 else '+'} {bracketed(self._number(abs(value)))}"

    def in_numbers(self) -> list[Formula]:
        """The normal equations, with the data's sums as numbers."""

        def written(equation: Equation) -> str:
            terms = self._digits.in_order(("w", equation.of_w), ("b", equation.of_b))
            (first, lead), (second, other) = terms
            return (
                f"[[of_{first}|{bracketed(self._number(lead))}@{first}]] "
                f"[[of_{second}|{self._term(other)}@{second}]] "
                f"[[is|{self._relation(*astuple(equation))}]] "
                f"[[total|{self._number(equation.total)}]]"
            )

        equations = {"b": self._facts.system.second, "w": self._facts.system.first}
        return [Formula(written(each), self._rows(name, 2)[1]) for name, each in equations.items()]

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
