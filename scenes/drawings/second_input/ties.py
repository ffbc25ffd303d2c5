"""A table of the pairs of slopes that tie, each with its R²."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.facts.second_input import SecondInputFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.numbers import DIGITS, about
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import Pen


def tie_table(
    facts: SecondInputFacts, heading: str, names: Sequence[str], pairs: Sequence[Line], slot: Box
) -> list[Figure]:
    """Makes the table's head, and then a figure for each pair, so that they can come in turn."""
    top, head, *rows = slot.rows(2 + len(pairs))
    fit, names, roles = facts.fit_at(Fraction(1)), (*names, "@Rsquared"), (*facts.box.roles, "text")

    def texts_of(pair: Line) -> tuple[str, ...]:
        plane = fit.through_mean(pair.w, pair.b)
        digits, r2 = facts.digits_for(plane), fit.r_squared(plane)
        return (
            digits.w.about(pair.w),
            digits.w2.about(pair.b),
            "–" if r2 is None else about(r2, DIGITS),
        )

    cells = [texts_of(pair) for pair in pairs]
    columns = zip(names, *cells, strict=True)
    widths = [max(width_of(text, Size.TEXT) for text in column) for column in columns]

    def draw_cells(pen: Pen, texts: Sequence[str], row: Box, kind: str = "") -> None:
        for text, cell, role in zip(texts, row.columns(widths), roles, strict=True):
            pen.text(text, cell.middle, Size.TEXT, role, room=cell.width, kind=kind)

    def draw_head(pen: Pen, drawn: float) -> None:
        pen.text(heading, top.middle, Size.TEXT, room=top.width)
        draw_cells(pen, names, head)
        pen.line([head.at(0.02, 1), head.at(0.98, 1)], "axis", 2)

    def row_of(texts: Sequence[str], row: Box) -> Figure:
        return Sketch(slot, lambda pen, _: draw_cells(pen, texts, row, "tie"), Layer.TEXT)

    return [Sketch(slot, draw_head, Layer.TEXT), *map(row_of, cells, rows)]
