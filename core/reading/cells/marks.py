"""Decides whether a column has a decimal point or a decimal comma."""

from costbowl.core.reading.cells.column import Cells
from costbowl.core.reading.cells.kinds import NUMBER
from costbowl.core.reading.cells.numerals import MARKS, Native, canonical
from costbowl.core.reading.layout.detection import Layout
from costbowl.core.reading.layout.where import data_rows
from costbowl.core.reading.sheet import Sheet


def decimal_mark(cells: Cells, sheet: Sheet, layout: Layout) -> str:
    """The column's decimal mark, from its cells, else the other columns, else the separator."""
    if all(type(cell) is Native for cell in cells.texts):
        return "."
    possible = cells.possible_marks()
    if len(possible) < 2:
        return possible[0] if possible else cells.likeliest_mark()
    if (doubtful := cells.first_with_a_mark()) is None:
        return "."
    if len(settled := _settled_marks(sheet, layout)) == 1:
        return settled.pop()
    if sheet.separator == ",":
        return "."
    raise cells.ambiguity(
        doubtful,
        "could have a decimal mark or a thousands mark. Name the file's decimal mark with "
        '--decimal . or --decimal , (or with `decimal = "."` in a lesson file).',
    )


def _settled_marks(sheet: Sheet, layout: Layout) -> set[str]:
    """The marks of the numeric columns that can be read in only one way."""
    possible = {column: set(MARKS) for column in layout.columns_of(NUMBER)}
    for row in data_rows(sheet, layout):
        for column, marks in possible.items():
            if "." in (cell := row.cell(column)) or "," in cell:
                marks &= {mark for mark in MARKS if canonical(cell, mark)} or marks
    return {mark for marks in possible.values() if len(marks) == 1 for mark in marks}
