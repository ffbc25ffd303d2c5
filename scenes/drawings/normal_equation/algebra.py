"""The normal equations, from the sums of errors down to their solution."""

from dataclasses import astuple
from fractions import Fraction

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.core.maths.normal import Equation
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, bracketed, equals_sign
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.text.formula import Formula, footnote
from costbowl.scenes.parts.text.row_table import UNROUNDED_RESULTS

say = messages("NormalEquation")

# How far down the panel the rows of each expansion stand.
_ROWS = {"b": (0.07, 0.32, 0.45), "w": (0.65, 0.78, 0.91)}


class Algebra:
    """Makes the formulas for one panel. Of two equations, that of the plain errors is first."""

    def __init__(self, facts: NormalEquationFacts, panel: Box) -> None:
        self._facts, self._panel, self._digits = facts, panel, facts.view.digits

    def _row(self, markup: str, down: float) -> Formula:
        return Formula(markup, self._panel.band(down))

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
        return list(map(self._row, (whole, split, self._normal(name)), _ROWS[name]))

    def error_label(self, formula: Formula) -> Figure:
        """A bracket under the error in the first row of an expansion, and its name."""
        left, _, right, _ = formula.part("error")
        y, name = formula.box.bottom + 16, say("one_error", "one dot's error")

        def draw(pen: Pen, drawn: float) -> None:
            with pen.faded(drawn):
                pen.line([(left, y - 8), (left, y), (right, y), (right, y - 8)], "gap", 3)
                pen.text(name, ((left + right) / 2, y + 32), Size.TEXT, "gap")

        return Sketch(self._panel, draw, Layer.TEXT)

    def in_symbols(self) -> list[Formula]:
        """The normal equations, with the data's sums as symbols."""
        return [self._row(self._normal("b"), 0.1), self._row(self._normal("w"), 0.44)]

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

        system = self._facts.system
        return [self._row(written(system.second), 0.23), self._row(written(system.first), 0.57)]

    def note(self) -> Formula:
        """A footnote, if the sums as written are too rough to give the solution."""
        return footnote(
            "" if self._facts.is_redoable else UNROUNDED_RESULTS, self._panel.band(0.972)
        )

    def solution(self) -> list[Formula]:
        """The slope and the intercept, side by side."""
        goal = self._facts.goal
        slope = f"@wfit {self._facts.write_w.eq(goal.w, 'total:slope')}"
        intercept = f"@bfit {self._digits.b.eq(goal.b, 'top:intercept')}"
        pairs = zip(
            self._digits.in_order(slope, intercept),
            self._panel.band(0.82).columns(2, 10),
            strict=True,
        )
        return [Formula(markup, slot, Size.LARGE) for markup, slot in pairs]
