"""The spread worked out in a table, and then under its textbook names."""

from fractions import Fraction

from costbowl.core.facts.spread_table import SpreadTableFacts
from costbowl.core.framing.inputs import Inputs, number_format
from costbowl.core.lessons.theme import sign_role
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.number_line import SPREAD, NumberLine
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.row_table import TotalsTable, number_cells

say = messages("SpreadTable")

INPUT, DISTANCE, SQUARE = range(3)
_HEADS = "$@x$", "$@x - @xbar$", "$[[square:spread|(@x - @xbar)^2]]$"
# The colours of the columns' pictures. A distance has that of its sign.
_ROLES = "data", None, "spread"
_KINDS = (
    (say("variance_name", "variance"), "@m"),
    (say("sample_variance_name", "sample variance"), "(@m - 1)"),
)


def spread_table(facts: SpreadTableFacts, panel: Box) -> TotalsTable:
    """The table of x, its distance from the mean and the square. Every number is tagged `value`."""
    inputs, columns = facts.inputs, []
    for head, role, column in zip(_HEADS, _ROLES, inputs.columns, strict=True):
        cells, total, write, write_total = column
        summed = f"[[value:{role or sign_role(total)}|{write_total(total)}]]"
        columns.append([head, *number_cells(cells, write, "value", role), summed])
    return TotalsTable(columns, inputs.count, inputs.rows, panel, facts.is_rounded)


def mean_formula(inputs: Inputs) -> str:
    """The markup that works out the mean, such as 'x̄ = Σx/m = 12.8/7 ≈ 1.83'."""
    summed, result = inputs.write_total.eq(inputs.total, "total"), inputs.write_mean.eq(inputs.mean)
    return f"$@xbar = (Σ @x)/@m {summed}/[[count|{written(inputs.count)}]] {result}$"


def variance_lines(facts: SpreadTableFacts, panel: Box) -> list[tuple[Formula, Formula]]:
    """The name and the formula of each variance that the inputs have."""
    return [
        (
            Formula(name, slot.band(0.15), Size.HEADING, colour="muted"),
            Formula(
                f"${SPREAD}/{divisor} {number_format(value, facts.inputs.digits).eq(value)}$",
                slot.band(0.53),
            ),
        )
        for (name, divisor), value, slot in zip(
            _KINDS, facts.variances, panel.rows(2), strict=False
        )
    ]


def mean_square(line: NumberLine, side: Fraction) -> Figure:
    """A square of the average area, picked out among the others."""

    def draw(pen: Pen, drawn: float) -> None:
        if length := line.length_of(side) * drawn:
            square = Box(line.mean_at, line.level - length, line.mean_at + length, line.level)
            pen.box(square, "spread", "text", 5, 0.55, "variance")

    return Sketch(line.panel, draw, z_index=Layer.GUIDES)
