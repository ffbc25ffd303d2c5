"""Reads x2 for the rows that x and y have settled on, so that it changes nothing about those."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from costbowl.core.errors import InputError, listed
from costbowl.core.maths.column import Column
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.two_inputs import TwoInputData
from costbowl.core.reading.cells.column import Cells, MarkFinder, Quantity
from costbowl.core.reading.cells.kinds import MEASURE, NUMBER, Kind, read_cells
from costbowl.core.reading.cells.numerals import is_missing
from costbowl.core.reading.options import ReadOptions
from costbowl.core.reading.rows.observations import Observations
from costbowl.core.reading.rows.values import Values
from costbowl.core.reading.sheet import Sheet

_MOST_LINES_NAMED = 5


class SecondInput(NamedTuple):
    """The rows that have an x2, with its header and its unit."""

    data: TwoInputData
    name: str
    unit: str
    is_converted: bool


def cells_on(sheet: Sheet, column: int, label: str, lines: Sequence[int]) -> Cells:
    """A column's cells on these lines, which are in order. Empty ones are included."""
    wanted, trim = set(lines), sheet.trim
    texts = [
        trim(cells[column]) if column < len(cells) else ""
        for line, cells in sheet.records()
        if line in wanted
    ]
    return Cells(label, texts, list(lines))


def read_second_input(
    name: str, cells: Cells, kind: Kind, data: Dataset, mark_of: MarkFinder, options: ReadOptions
) -> tuple[SecondInput, list[str]]:
    """Reads one cell for each row of `data`, and gives notices of what was assumed or left out.

    A row whose cell is missing or a code is left out.
    """
    gaps = {row for row in cells.unusual(".") if is_missing(cells.texts[row])}
    has_value = [row not in gaps for row in range(len(data))]
    filled = Cells(
        cells.label,
        list(compress(cells.texts, has_value)),
        list(compress(cells.lines, has_value)),
        cells.is_row,
    )
    quantity = read_cells(filled, kind, mark_of) if filled.texts else Quantity(Column((), 1))
    coded = {0: cells.label} if kind in (NUMBER, MEASURE) else {}
    rows = Observations(Values([quantity.values], filled.lines, [[]]), [], options, coded)
    rows.skip_codes()
    if not len(rows.values):
        raise InputError(
            f"no row with an x and a y has a value in {cells.label}. Choose another x2."
        )
    rows.refuse_suspected_codes([quantity.unit])
    kept = rows.kept(list(compress(range(len(data)), has_value)))
    (x2,) = rows.values.columns
    both = TwoInputData(
        data.x.taking(kept), data.y.taking(kept), Column.reduced([*x2.numerators], x2.denominator)
    )
    notices = list(filter(None, (quantity.note, _lacking(cells, kept))))
    return SecondInput(both, name, quantity.unit, quantity.is_converted), notices


def _lacking(cells: Cells, kept: list[int]) -> str:
    """A notice of the rows that have no x2, or nothing."""
    if not (count := len(cells.texts) - len(kept)):
        return ""
    first = sorted(set(range(len(cells.texts))).difference(kept))[:_MOST_LINES_NAMED]
    lines = listed(str(cells.lines[row]) for row in first) + ", …" * (count > len(first))
    where = "" if cells.is_row else f" (line{'s' * (count > 1)} {lines})"
    return (
        f"x2 is missing in {count:,} of the {len(cells.texts):,} rows{where}. "
        "Only SecondInput and the fit on both inputs leave those out."
    )
