"""The written side of the slope's formula: the means, the table, and the working."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.facts.slope_formula import SlopeFormulaFacts
from costbowl.core.framing.scale import Scale
from costbowl.core.lessons.theme import sign_role
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import equals_sign
from costbowl.scenes.base.stage import ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, between
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.number_line import SPREAD, mean_formula
from costbowl.scenes.parts.charts.parabola import HeightChart
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula, footnote
from costbowl.scenes.parts.text.names import y_name
from costbowl.scenes.parts.text.row_table import UNROUNDED_RESULTS, TotalsTable, number_cells

say = messages("SlopeFormula")

_PRODUCT = "(@x - @xbar)(@y - @ybar)"
_TOP, _BOTTOM = f"[[top|Σ {_PRODUCT}]]", "[[bottom:spread|Σ (@x - @xbar)^2]]"


class SlopeSheet:
    """Nothing shows until it is played."""

    def __init__(self, facts: SlopeFormulaFacts, panel: Box) -> None:
        cost, digits = facts.view.cost, facts.view.digits

        self.below = panel.inset(top=ROW)

        def at(down: float, markup: str, size: float = Size.FORMULA) -> Formula:
            return Formula(markup, panel.band(down), size)

        def heading(down: float, markup: str) -> Formula:
            return Formula(markup, panel.band(down), Size.TEXT, colour="muted")

        def said(total: Fraction, tag: str) -> tuple[str, str]:
            write = facts.write_sum(total)
            return write.relation(total), f"[[{tag}|{write(total)}]]"

        write_x, write_y = facts.write_mean_x, digits.y
        mean_x = mean_formula("x", cost.stats.sum_x, cost.stats.count, write_x)
        mean_y = mean_formula("y", cost.stats.sum_y, cost.stats.count, write_y)
        self.means = at(0.35, mean_x, Size.LARGE), at(0.65, mean_y, Size.LARGE)
        top_is, top = said(cost.stats.sxy, f"area:{sign_role(cost.stats.sxy)}")
        bottom_is, bottom = said(cost.stats.sxx, "squares:spread")
        heads = "$@x - @xbar$", "$@y - @ybar$", f"$[[top|{_PRODUCT}]]$"
        columns = [
            [head, *number_cells(cells, write, "area", role), total]
            for head, (cells, write), total, role in zip(
                heads, facts.columns, ("0", "0", top), ("text", "text", None), strict=True
            )
        ]
        self.table = TotalsTable(
            columns, cost.stats.count, facts.rows, self.below, facts.is_rounded
        )
        self.area = at(0.27, f"${_TOP} {top_is} {top}$")
        self.spread = at(0.84, f"{SPREAD} $= {_BOTTOM} {bottom_is} {bottom}$", Size.HEADING)
        self.headings = (
            heading(0.17, say("dots_total", "the dots' rectangles add up to")),
            heading(0.48, say("line_total", "the line's rectangles add up to")),
        )
        self.live = panel.band(0.58).columns((1, 6), gap=0)[1]

        best = cost.bottom
        relation = equals_sign(top_is == bottom_is == "=")
        exact = relation == "=" and digits.w.is_exact(best.w)
        self.slope = at(0.2, f"$@w = {_TOP}/{_BOTTOM}$", Size.LARGE)
        slope = f"{equals_sign(exact)} [[slope|{digits.w(best.w)}]]"
        self.quotient = at(0.43, f"${relation} {top}/{bottom} {slope}$")
        self.no_quotient = at(0.43, "$= [[area|0]]/[[squares:spread|0]]$")
        self.intercept = at(0.65, "$@b = @ybar - @w @xbar$", Size.LARGE)
        exact = (
            exact and write_x.is_exact(cost.stats.mean_x) and write_y.is_exact(cost.stats.mean_y)
        )
        exact = exact and digits.b.is_exact(best.b)
        relation = equals_sign(exact)
        self.difference = at(
            0.76,
            f"{relation} [[ybar:mean|{write_y(cost.stats.mean_y)}]]"
            f" − [[slope|{digits.w.factor(best.w)}]]"
            f" × [[xbar:mean|{write_x.factor(cost.stats.mean_x)}]]",
        )
        self.remainder = at(0.86, f"{relation} [[intercept|{digits.b(best.b)}]]")
        self.footnote = footnote("" if exact else UNROUNDED_RESULTS, panel.band(0.96))


def cross_hairs(plot: DataPlot) -> Figure:
    """The two means, named at their far ends, and a ring where they meet."""
    area, cost, ring = plot.area, plot.view.cost, plot.mean_ring()
    x, y = middle = plot.at(cost.stats.mean_x, cost.stats.mean_y)
    ends = (x, area.top), (x, area.bottom), (area.left, y), (area.right, y)
    name = max(width_of(row, Size.LABEL) for row in y_name(plot.view, plot.panel.width))
    is_clear = x > area.left + name + width_of(plot.y_scale.factor, Size.LABEL) + 20
    label = (x, area.top - 22) if is_clear else (x + 28, area.top + 14)

    def draw(pen: Pen, drawn: float) -> None:
        pen.lines([[middle, between(middle, end, drawn)] for end in ends], "mean", 2.5, DASHED)
        with pen.faded(drawn):
            ring.draw(pen)
            pen.text("@xbar", label, Size.TEXT)
            pen.text("@ybar", (area.right + 10, y), Size.TEXT, align=LEFT)

    return Sketch(plot.panel.inset(right=-Size.TEXT), draw, z_index=Layer.MARBLE)


def slide_chart(
    cost: QuadraticCost, guess: Guess, lines: Sequence[Line], panel: Box
) -> HeightChart:
    """With room for the parabola at the slope of each of these lines."""
    reach = max(abs(line(cost.stats.mean_x) - cost.stats.mean_y) for line in lines) * Fraction(5, 4)
    floor = max(
        cost(Line.through((cost.stats.mean_x, cost.stats.mean_y), line.w)) for line in lines
    )
    heights = Scale.between(cost.stats.mean_y - reach, cost.stats.mean_y + reach)
    costs = Scale.between(Fraction(0), (floor + cost.weight * reach**2 / 2) * Fraction(11, 10))
    return HeightChart(
        panel, (heights, costs), say("height", "the line's height at @xbar"), cost, guess
    )
