"""A table of the pairs of slopes that tie. They are of made-up data, so it has bars, not values."""

from collections.abc import Sequence

from costbowl.core.facts.second_input import SecondInputFacts
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen

_MARGIN, _THICKNESS = 30, 34


def tie_table(
    facts: SecondInputFacts, heading: str, names: Sequence[str], pairs: Sequence[Line], slot: Box
) -> list[Figure]:
    """Makes the table's head, and then a figure for each pair, so that they can come in turn."""
    top, head, *rows = slot.rows(2 + len(pairs))
    roles = facts.box.roles
    # The slopes differ in their units, so each column has its own scale, with 0 in the middle.
    reaches = max(abs(pair.w) for pair in pairs) or 1, max(abs(pair.b) for pair in pairs) or 1

    def draw_head(pen: Pen, drawn: float) -> None:
        pen.text(heading, top.middle, Size.TEXT, room=top.width)
        for name, cell, role in zip(names, head.columns([1, 1]), roles, strict=True):
            pen.text(name, cell.middle, Size.TEXT, role, room=cell.width)
        pen.line([head.at(0.02, 1), head.at(0.98, 1)], "axis", 2)

    def row_of(pair: Line, row: Box) -> Figure:
        cells = list(zip((pair.w, pair.b), reaches, row.columns([1, 1]), roles, strict=True))

        def draw(pen: Pen, drawn: float) -> None:
            for slope, reach, cell, role in cells:
                zero, y = cell.middle
                end = zero + float(slope / reach) * (cell.width / 2 - _MARGIN)
                pen.line([(zero, cell.top), (zero, cell.bottom)], "axis", 2)
                up, down = y - _THICKNESS / 2, y + _THICKNESS / 2
                pen.polygon([(zero, up), (end, up), (end, down), (zero, down)], role, kind="tie")

        return Sketch(slot.grown(6), draw, Layer.TEXT)

    return [Sketch(slot, draw_head, Layer.TEXT), *map(row_of, pairs, rows)]
