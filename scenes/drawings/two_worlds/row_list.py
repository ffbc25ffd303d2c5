"""The data as a table of numbered rows."""

from collections.abc import Sequence

from costbowl.core.maths.dataset import Point
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import ROW
from costbowl.scenes.drawings.two_worlds.working import in_full
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.shapes import card
from costbowl.scenes.parts.text.row_table import RowTable

say = messages("TwoWorlds")


def data_table(rows: Sequence[tuple[int, Point]], panel: Box) -> RowTable:
    """In the middle of the panel."""
    numbers, dots = zip(*rows, strict=True)
    heads = say("input", "input @xi"), say("observed", "observed @yi")
    columns = [
        [head, *map(in_full(*values).fixed, values)]
        for head, values in zip(heads, zip(*dots, strict=True), strict=True)
    ]
    spare = max(0, panel.height - ROW * (len(rows) + 2))
    return RowTable(columns, numbers, panel.inset(top=spare / 2), say("dot", "dot @i"))


def highlight(table: RowTable, row: int) -> Figure:
    ink = Box.joining([cell.box for cell in (table.labels[row], *table.listed[row])])
    return card(Box(table.box.left + 2, ink.top - 13, table.box.right - 2, ink.bottom + 13), "data")
