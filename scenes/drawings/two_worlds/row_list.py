"""The data as a table of numbered rows, and one row's prediction and error worked out."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.framing.view import DataView
from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.core.text.numbers import Format, exact_format
from costbowl.scenes.base.stage import ROW, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.text.row_table import RowTable

_MOST_DIGITS = 9


def _in_full(*values: Fraction) -> Format:
    return exact_format(*values, most=_MOST_DIGITS)


def data_table(rows: Sequence[tuple[int, Point]], panel: Box) -> RowTable:
    """In the middle of the panel."""
    numbers, dots = zip(*rows, strict=True)
    heads = "input @xi", "output @yi"
    columns = [
        [head, *map(_in_full(*values).fixed, values)]
        for head, values in zip(heads, zip(*dots, strict=True), strict=True)
    ]
    spare = max(0, panel.height - ROW * (len(rows) + 2))
    return RowTable(columns, numbers, panel.inset(top=spare / 2), Size.HEADING, "dot @i")


def highlight(table: RowTable, row: int) -> Figure:
    ink = Box.joining([cell.box for cell in (table.labels[row], *table.listed[row])])
    frame = Box(table.box.left + 2, ink.top - 13, table.box.right - 2, ink.bottom + 13)
    return Sketch(frame.grown(2), lambda pen, _: pen.box(frame, "panel", "data"))


def prediction_sum(line: Line, dot: Point) -> str:
    """Markup such as '= 1 + 0.5 × 2.3 = 2.15', tagged to grow out of the symbols."""
    b, w, x, total = (_in_full(value) for value in (line.b, line.w, dot.x, line(dot.x)))
    predicted = line(dot.x)
    return (
        f"{x.relation(dot.x)} [[b:intercept|{b(line.b)}]] + [[w:slope|{w.factor(line.w)}]]"
        f" × [[xi|{x.factor(dot.x)}]] {total.relation(predicted)} [[sum:line|{total(predicted)}]]"
    )


def error_sum(view: DataView, line: Line, dot: Point) -> str:
    """Markup such as '= 2.15 − 5.5 = −3.35'."""
    predicted, error = line(dot.x), view.cost.error(line, dot)
    write = _in_full(predicted, dot.y, error)
    first, second = (write, write.factor)[:: view.cost.convention.sign]
    difference = view.wording.error(f"[[yhati:line|{first(predicted)}]]", f"[[yi|{second(dot.y)}]]")
    result = f"{write.relation(error)} [[sum:gap|{write(error)}]]"
    return f"{write.relation(predicted, dot.y)} {difference} {result}"
