"""The data as a table of numbered rows, and one row's prediction and error worked out."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.core.text.numbers import Format, exact_format, written
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.text.table import Table

_MOST_DIGITS = 9
_ROW_HEIGHT = 76


def _in_full(*values: Fraction) -> Format:
    return exact_format(*values, most=_MOST_DIGITS)


class RowList(Table):
    """Rows that are left out become an ellipsis."""

    def __init__(self, rows: Sequence[tuple[int, Point]], panel: Box) -> None:
        x, y = _in_full(*(dot.x for _, dot in rows)), _in_full(*(dot.y for _, dot in rows))
        texts: list[list[str]] = []
        self._places: dict[int, int] = {}
        for number, dot in rows:
            if number > 1 and number - 1 not in self._places:
                texts.append(["…"] * 3)
            self._places[number] = len(texts)
            texts.append([f"[[muted|{written(number)}]]", x.fixed(dot.x), y.fixed(dot.y)])
        spare = max(0, panel.height - _ROW_HEIGHT * (len(texts) + 1))
        heads = ["dot @i", "input @xi", "output @yi"]
        super().__init__(heads, texts, panel.inset(top=spare / 2), size=46)

    def highlight(self, number: int) -> Figure:
        ink = Box.joining([cell.box for cell in self.cells[self._places[number]]])
        frame = Box(self.box.left + 2, ink.top - 13, self.box.right - 2, ink.bottom + 13)
        return Sketch(frame.grown(2), lambda pen, _: pen.box(frame, "panel", "data"))


def prediction_sum(line: Line, dot: Point) -> str:
    """Markup such as '= 1 + 0.5 × 2.3 = 2.15', tagged to grow out of the symbols."""
    b, w, x, total = (_in_full(value) for value in (line.b, line.w, dot.x, line(dot.x)))
    predicted = line(dot.x)
    return (
        f"{x.relation(dot.x)} [[b:intercept|{b(line.b)}]] + [[w:slope|{w.factor(line.w)}]]"
        f" × [[xi|{x.factor(dot.x)}]] {total.relation(predicted)} [[sum:line|{total(predicted)}]]"
    )


def error_sum(line: Line, dot: Point) -> str:
    """Markup such as '= 2.15 − 5.5 = −3.35'."""
    predicted, error = line(dot.x), line.error(dot)
    write = _in_full(predicted, dot.y, error)
    return (
        f"{write.relation(predicted, dot.y)} [[yhati:line|{write(predicted)}]]"
        f" − [[yi|{write.factor(dot.y)}]] {write.relation(error)} [[sum:error|{write(error)}]]"
    )
