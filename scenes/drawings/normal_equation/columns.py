"""A few dots' errors written one under another, and added up column by column."""

from collections.abc import Iterable
from dataclasses import astuple
from fractions import Fraction

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.core.maths.normal import Equation
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, bracketed, equals_sign, written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.drawings.normal_equation.paths import STROKES
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT, RIGHT, SMALLEST_TEXT, Pen
from costbowl.scenes.parts.text.formula import OVERHANG, Formula

say = messages("NormalEquation", count="how many more dots there are")

# The room round a column's text, in ems.
_PADDING = 0.45


class ColumnSums:
    """The sums for "b" and "w", in one table: `rows` of three terms, and their `totals`.

    The totals are of all the dots, and end in "= 0". The `factors` multiply each row by its x.
    """

    def __init__(self, facts: NormalEquationFacts, panel: Box) -> None:
        self._facts, self._panel = facts, panel
        dots, one = facts.listed, Fraction(1)
        rows = {
            "b": [self._terms(Equation(x, one, y)) for x, y in dots],
            "w": [self._terms(Equation(x * x, x, x * y)) for x, y in dots],
        }
        totals = {"b": facts.system.second, "w": facts.system.first}
        sums = {name: self._terms(total) for name, total in totals.items()}
        factors = [f") × {facts.write(x).factor(x)}" for x, _ in dots]
        columns = zip(*rows["b"], *rows["w"], *sums.values(), strict=True)
        ems = list(map(_ems, columns))
        if SMALLEST_TEXT * (sum(ems) + _ems(factors) + 1) > panel.width:
            factors = [") × @x"] * len(dots)
        ems.append(_ems(factors))
        self._size = max(SMALLEST_TEXT, min(Size.FORMULA, panel.width / (sum(ems) + 1)))
        spare = max(self._size / 2, (panel.width - self._size * sum(ems)) / 2)
        *self._columns, self._last = panel.inset(left=spare, right=spare).columns(ems, 0)
        self._head, *slots, self._more, self._foot = panel.rows(len(dots) + 3)
        self.rows = {name: list(map(self._row, rows[name], slots)) for name in rows}
        self.totals = {
            name: [*self._row(sums[name], self._foot), self._zero(total)]
            for name, total in totals.items()
        }
        self.factors = [
            [
                self._cell("(", row[0].box.left - 6, slot, RIGHT),
                self._cell(factor, self._last.left, slot, LEFT),
            ]
            for factor, row, slot in zip(factors, self.rows["b"], slots, strict=True)
        ]

    def _cell(self, markup: str, x: float, slot: Box, align: float) -> Formula:
        # Placed by a point, so that it keeps the table's one size.
        cell = Formula(markup, (x, slot.middle[1]), self._size, align)
        cell.panel = self._panel.grown(OVERHANG)
        return cell

    def _row(self, terms: list[str], slot: Box) -> list[Formula]:
        return [
            self._cell(term, column.right - self._size * _PADDING / 2, slot, RIGHT)
            for term, column in zip(terms, self._columns, strict=True)
        ]

    def _zero(self, total: Equation) -> Formula:
        is_exact = all(self._facts.write(each).is_exact(each) for each in astuple(total))
        return self._cell(
            f"[[is|{equals_sign(is_exact)}]] 0", self._last.left + 8, self._foot, LEFT
        )

    def _terms(self, row: Equation) -> list[str]:
        view = self._facts.view
        sign = view.wording.convention.sign
        model = view.digits.in_order(("of_w", row.of_w, "@w"), ("of_b", row.of_b, "@b"))
        observed = "total", -row.total, ""
        terms: list[str] = []
        for tag, value, symbol in (*model, observed) if sign > 0 else (observed, *model):
            size = abs(value)
            number = "" if symbol and size == 1 else bracketed(self._facts.write(size)(size))
            lead = MINUS if value * sign < 0 else "+"
            lead = f"{lead} " if terms else lead.strip("+")
            terms.append(f"[[{tag}|{lead}{number}{symbol}]]")
        return terms

    def heading(self, name: str) -> Formula:
        """What each row is, in symbols."""
        view = self._facts.view
        plus = " + " if view.wording.convention.sign > 0 else f" {MINUS} "
        error = view.wording.error(plus.join(view.digits.in_order("@w @x", "@b")), "@y")
        markup = (
            f"[[slope|{say('product', 'error × @x')}]]"
            if name == "w"
            else f"[[intercept|{say('error', 'error')}]] $= {error}$"
        )
        return Formula(markup, self._head, Size.HEADING)

    def others(self) -> Formula:
        """A row that stands for the dots that are not listed, if there are any."""
        count = self._facts.view.stats.count - len(self.rows["b"])
        words = say("more_dots", "… and {count} more dots", count=written(count))
        return Formula(words if count else "", self._more, Size.TEXT, colour="muted")

    def rule(self) -> Figure:
        """The line above the totals."""
        ends = [(x, self._foot.top) for x in (self._columns[0].left, self._columns[-1].right)]
        return Sketch(self._panel.grown(4), lambda pen, _: pen.line(ends, "text", 3))

    def bands(self, name: str) -> list[Figure]:
        """A tint for each column, which runs down it to its total."""

        def band(column: Box) -> Figure:
            def draw(pen: Pen, drawn: float) -> None:
                top = self._head.bottom
                box = column._replace(top=top, bottom=top + (column.bottom - top) * drawn)
                pen.box(box.inset(left=4, right=4), STROKES[name][0], fill_opacity=0.13)

            return Sketch(self._panel, draw, Layer.BACKDROP)

        return [band(column) for column in self._columns]


def _ems(column: Iterable[str]) -> float:
    return max(width_of(cell, 1) for cell in column) + _PADDING
