"""The normal equations, from the partial derivatives down to their solution."""

from collections.abc import Sequence
from dataclasses import astuple
from fractions import Fraction

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.core.framing.slope_sums import slope_sum_format
from costbowl.core.maths.normal import Equation
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, bracketed, equals_sign
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.drawings.normal_equation.paths import path_sample
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.text.equations import aligned_equations
from costbowl.scenes.parts.text.formula import Formula, footnote
from costbowl.scenes.parts.text.row_table import UNROUNDED_RESULTS
from costbowl.scenes.parts.text.rule import partial

say = messages("NormalEquation")

# How far down the panel a pair of equations stands.
TALL, MIDDLE, TOP = (0.14, 0.38), (0.62, 0.76), (0.06, 0.17)
_SAMPLE = 90
_PUT_IN = "(Σ @x^2) thin @w + (Σ @x) × (Σ @y - (Σ @x) thin @w)/@m = Σ @x @y"


class Algebra:
    """Makes the formulas for one panel. A list holds the two equations, in the notation's order."""

    def __init__(self, facts: NormalEquationFacts, panel: Box) -> None:
        self._facts, self._panel, self._digits = facts, panel, facts.view.digits
        self._equations = self._digits.in_order(facts.system.first, facts.system.second)

    def samples(self, downs: Sequence[float]) -> list[Figure]:
        """A piece of each equation's path, to stand beside it."""
        pairs = zip(self._digits.in_order("w", "b"), downs, strict=True)
        return [path_sample(name, self._panel.band(down)) for name, down in pairs]

    def _pair(self, markups: Sequence[str], downs: Sequence[float]) -> list[Formula]:
        slots = [self._panel.inset(left=_SAMPLE).band(down) for down in downs]
        return aligned_equations(markups, slots, Size.FORMULA, 0.2)

    def partials(self) -> list[Formula]:
        """Each partial derivative, set to 0."""
        wording, terms = (
            self._facts.view.wording,
            self._digits.in_order("[[of_w|@w @x]]", "[[of_b|@b]]"),
        )
        model = " + ".join(terms) if wording.convention.sign > 0 else " − ".join(terms)
        total = f"{wording.signed_gradient_factor} Σ ({wording.error(model, '[[total|@y]]')})"
        by = self._digits.in_order(("w", "thin @x"), ("b", ""))
        return self._pair([f"${partial(name)} [[is|=]] {total} {x} = 0$" for name, x in by], TALL)

    def in_symbols(self) -> list[Formula]:
        """The normal equations, with the data's sums as symbols."""

        def equation(of_w: str, of_b: str, total: str) -> str:
            terms = self._digits.in_order(f"[[of_w|{of_w} thin @w]]", f"[[of_b|{of_b} thin @b]]")
            return f"${' + '.join(terms)} [[is|=]] [[total|{total}]]$"

        by_w, by_b = equation("(Σ @x^2)", "(Σ @x)", "Σ @x @y"), equation("(Σ @x)", "@m", "Σ @y")
        return self._pair(self._digits.in_order(by_w, by_b), MIDDLE)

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

        return self._pair(list(map(written, self._equations)), TOP)

    def matrix(self) -> Figure:
        """The two equations as one, of a matrix and two vectors. It is revealed left to right."""
        order, panel = self._digits.in_order, self._panel
        left, right = zip(*(order(each.of_w, each.of_b) for each in self._equations), strict=True)
        totals = [each.total for each in self._equations]
        first, second, last = (list(map(self._number, column)) for column in (left, right, totals))
        relation = [self._relation(*left, *right, *totals)]
        blocks = [[first, second], [list(order("@w", "@b"))], [relation], [last]]
        ems = [[max(width_of(cell, 1) for cell in column) + 0.7 for column in b] for b in blocks]
        width = sum(sum(block) + 0.3 for block in ems)
        size, middle = min(Size.FORMULA, (panel.width - 8) / width), panel.at(0.5, 0.45)

        def draw(pen: Pen, drawn: float) -> None:
            x, (top, bottom) = (
                middle[0] - width * size / 2,
                (middle[1] + k * 1.4 * size for k in (-1, 1)),
            )
            for index, (block, widths) in enumerate(zip(blocks, ems, strict=True)):
                start = x
                with pen.faded(drawn * len(blocks) - index):
                    for column, em in zip(block, widths, strict=True):
                        for row, cell in enumerate(column):
                            y = middle[1] + (row - (len(column) - 1) / 2) * 1.4 * size
                            pen.text(cell, (x + em * size / 2, y), size, kind="matrix")
                        x += em * size
                    if block != [relation]:
                        edges = (start, start + 10), (x, x - 10)
                        shape = [[(b, top), (a, top), (a, bottom), (b, bottom)] for a, b in edges]
                        pen.lines(shape, "text", 3)
                x += 0.3 * size

        return Sketch(panel, draw, Layer.TEXT)

    def determinant(self) -> list[Formula]:
        """The determinant's name, and its working."""
        facts, stats = self._facts, self._facts.view.stats
        value, write = facts.system.determinant, facts.write_determinant
        relation = self._relation(stats.sum_xx, stats.sum_x) if write.is_exact(value) else "≈"
        working = (
            f"{bracketed(self._number(stats.sum_xx))} × {self._number(Fraction(stats.count))} − "
            f"{facts.write(stats.sum_x).factor(stats.sum_x)}² {relation} {write(value)}"
        )
        name = say("determinant_label", "determinant")
        return [
            Formula(name, self._panel.band(0.69), Size.HEADING, colour="muted"),
            Formula(working, self._panel.band(0.79)),
        ]

    def substitution(self) -> tuple[Formula, Formula]:
        """b from its own equation, and then in the other: in symbols if the numbers do not fit."""
        first, second = self._facts.system.first, self._facts.system.second
        top = f"[[top:intercept|{self._number(second.total)} {self._term(-second.of_w)}@w]]"
        b = f"{top}/[[under:intercept|{self._number(second.of_b)}]]"
        relation = self._relation(*astuple(first), *astuple(second))
        put_in = (
            f"[[of_w|{bracketed(self._number(first.of_w))}@w]] [[of_b|{self._term(first.of_b)}]] "
            f"× {b} [[is|{relation}]] [[total|{self._number(first.total)}]]"
        )
        if width_of(f"${put_in}$", Size.NOTE) > self._panel.width:
            put_in = _PUT_IN
        return (
            Formula(
                f"$@b {self._relation(*astuple(second))} {b}$", self._panel.band(0.35), Size.HEADING
            ),
            Formula(f"${put_in}$", self._panel.band(0.56), Size.HEADING),
        )

    def note(self) -> Formula:
        """A footnote, if the sums as written are too rough to give the solution."""
        return footnote(
            "" if self._facts.is_redoable else UNROUNDED_RESULTS, self._panel.band(0.972)
        )

    def solution(self) -> tuple[Formula, Formula, Formula]:
        """The equation in w alone, then w, and then b."""
        facts, stats, goal = self._facts, self._facts.view.stats, self._facts.goal
        factor, total = (
            slope_sum_format(facts.view, facts.write_w, s) for s in (stats.sxx, stats.sxy)
        )
        relation = equals_sign(factor.is_exact(stats.sxx) and total.is_exact(stats.sxy))
        term = f"[[of_w|{bracketed(factor(stats.sxx))}@w]]"
        reduced = f"{term} [[is|{relation}]] [[total|{total(stats.sxy)}]]"
        left, right = self._panel.band(0.9).columns(2, 10)
        return (
            Formula(reduced, self._panel.band(0.75)),
            Formula(f"@wfit {facts.write_w.eq(goal.w, 'total:slope')}", left, Size.LARGE),
            Formula(f"@bfit {self._digits.b.eq(goal.b, 'top:intercept')}", right, Size.LARGE),
        )
