"""The written side of the slope's formula: the means, the table, and the working."""

from fractions import Fraction

from costbowl.core.facts.slope_formula import SlopeFormulaFacts
from costbowl.core.text.numbers import Format
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.charts.distances import sign_role
from costbowl.scenes.parts.charts.number_line import SPREAD, mean_formula
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.row_table import RowTable

_PRODUCT = "(@x - @xbar)(@y - @ybar)"
_TOP, _BOTTOM = f"[[top|Σ {_PRODUCT}]]", "[[bottom:spread|Σ (@x - @xbar)^2]]"


def _cell(value: Fraction, write: Format, signed: bool) -> str:
    return f"[[area:{sign_role(write.round(value)) if signed else 'text'}|{write.fixed(value)}]]"


class SlopeSheet:
    """Nothing shows until it is played. `below` is the part of the panel under the means."""

    def __init__(self, facts: SlopeFormulaFacts, panel: Box) -> None:
        cost, digits = facts.view.cost, facts.view.digits
        self.below = panel.inset(top=215)

        def at(down: float, markup: str, size: float = 46, colour: str = "text") -> Formula:
            place = panel.middle[0], panel.top + down
            return Formula(markup, place, size, colour=colour, room=panel.width)

        def said(total: Fraction, tag: str) -> tuple[str, str]:
            write = facts.write_sum(total)
            return write.relation(total), f"[[{tag}|{write(total)}]]"

        write_x, write_y = facts.write_mean_x, digits.y
        mean_x = mean_formula("x", cost.sum_x, cost.count, write_x)
        mean_y = mean_formula("y", cost.sum_y, cost.count, write_y)
        self.large_means = at(340, mean_x, 62), at(600, mean_y, 62)
        self.means = at(50, mean_x, 36), at(150, mean_y, 36)
        top_is, top = said(cost.co_spread, f"area:{sign_role(cost.co_spread)}")
        bottom_is, bottom = said(cost.spread, "squares:spread")
        heads = "$@x - @xbar$", "$@y - @ybar$", f"$[[top|{_PRODUCT}]]$"
        columns = [
            [
                head,
                *(_cell(cell, write, signed) for cell in cells),
                total,
            ]
            for head, (cells, write), total, signed in zip(
                heads, facts.columns, ("0", "0", top), (False, False, True), strict=True
            )
        ]
        self.table = RowTable(columns, cost.count, self.below, 38, facts.is_rounded)
        self.area = at(370, f"${_TOP} {top_is} {top}$")
        self.spread = at(720, f"{SPREAD} $= {_BOTTOM} {bottom_is} {bottom}$")
        self.headings = (
            at(300, "the dots' rectangles add up to", 34, "muted"),
            at(500, "the line's rectangles add up to", 34, "muted"),
        )
        self.live_at = panel.left + 170, panel.top + 570

        best = cost.bottom
        relation = "=" if top_is == bottom_is == "=" else "≈"
        exact = relation == "=" and digits.w.is_exact(best.w)
        self.slope = at(310, f"$@w = {_TOP}/{_BOTTOM}$", 50)
        self.quotient = at(
            465, f"${relation} {top}/{bottom} {'=' if exact else '≈'} [[slope|{digits.w(best.w)}]]$"
        )
        self.no_quotient = at(465, "$= [[area|0]]/[[squares:spread|0]]$")
        self.verdict = at(640, "no spread, so no single best slope", 42)
        self.intercept = at(600, "$@b = @ybar - @w @xbar$", 50)
        exact = exact and write_x.is_exact(cost.mean_x) and write_y.is_exact(cost.mean_y)
        exact = exact and digits.b.is_exact(best.b)
        relation = "=" if exact else "≈"
        self.difference = at(
            680,
            f"{relation} [[ybar:mean|{write_y(cost.mean_y)}]] − [[slope|{digits.w.factor(best.w)}]]"
            f" × [[xbar:mean|{write_x.factor(cost.mean_x)}]]"
            f" {relation} [[intercept|{digits.b(best.b)}]]",
            42,
        )
        self.equation = at(785, digits.equation(best), 56)
        self.footnote = at(855, "" if exact else "Results use unrounded values.", 24, "muted")
