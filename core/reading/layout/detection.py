"""Finds where a sheet's table starts: its header, its first row, and its columns' kinds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from costbowl.core.errors import InputError
from costbowl.core.reading.cells.kinds import DATE, NOTHING, NUMBER, Kind, holds, is_value, kind_of
from costbowl.core.reading.cells.numerals import quote
from costbowl.core.reading.layout.header import Header, HeaderSearch
from costbowl.core.reading.sheet import SAMPLE, Row, Sheet, is_comment, sampled

_RULE = re.compile(r"[-=_:+]*[-=_]{2}[-=_:+]*|:-:?|-:|")
_LATER_CELLS = 30


@dataclass(frozen=True)
class Layout:
    """A table's header and the kind of each column. `sample` is its first rows of data."""

    header: Header
    kinds: list[Kind]
    sample: list[Row]
    # The filled cells of each row above the data, to know them again at the top of a new page.
    preamble: frozenset[tuple[str, ...]] = frozenset()
    hidden_columns: Sequence[range] = ()

    @property
    def names(self) -> list[str]:
        """Each column's name, which is empty if it has none."""
        return self.header.names

    @property
    def first_line(self) -> int:
        """The line of the first row of data."""
        return self.sample[0].line

    @cached_property
    def numeric(self) -> list[int]:
        """The columns that could be x or y."""
        return [column for column, kind in enumerate(self.kinds) if kind.has_values]

    def columns_of(self, kind: Kind) -> list[int]:
        """The columns of this kind."""
        return [column for column, each in enumerate(self.kinds) if each is kind]

    def label(self, column: int) -> str:
        """How a message names the column: by its number, and its name if it has one."""
        name = self.names[column] if column < len(self.names) else ""
        return f"column {column + 1}" + (f" ({quote(name)})" if name else "")


def find_layout(sheet: Sheet) -> Layout:
    """Finds the header and the columns' kinds from the sheet's first rows."""
    rows = _head(sheet)
    body = _likely_data(rows)
    columns = range(max(row.width for row in body))
    kinds = [kind_of(row.cell(column) for row in body) for column in columns]
    header, start = HeaderSearch(sheet, rows, body, kinds).find()
    sample = [row for row in rows[start:] if not is_comment(row)]
    if not header.rows:
        _refuse_one_column_of_decimals(rows[:start], sample, sheet.separator)
    kinds = (kinds + [NOTHING] * len(header.names))[: len(header.names)]
    # A name may show that a column's numbers are dates.
    for column, name in enumerate(header.names):
        if kinds[column] is NUMBER and kind_of((row.cell(column) for row in body), name) is DATE:
            kinds[column] = DATE
    unseen = [
        column for column, name in enumerate(header.names) if name and kinds[column] is NOTHING
    ]
    for column, cells in _later_cells(sheet, unseen, sample[-1].line).items():
        kinds[column] = kind_of(cells)
    preamble = frozenset(row.filled for row in rows[:start])
    return Layout(header, kinds, sample, preamble, sheet.hidden_columns)


def _head(sheet: Sheet) -> list[Row]:
    """The first rows, however long the preamble before the numbers is, less any ruled lines."""
    rows, source = [], sheet.rows()
    for row in sampled(source, 20 * SAMPLE):
        if not all(map(_RULE.fullmatch, row.cells)):
            rows.append(row)
        if not is_comment(row) and sum(map(is_value, row.cells)) > 1:
            break
    if not rows:
        raise InputError("it is empty. It needs two columns of numbers, x and y.")
    return rows + list(sampled(source))


def _likely_data(rows: list[Row]) -> list[Row]:
    counts = [(row, sum(map(is_value, row.cells))) for row in rows if not is_comment(row)]
    for least in (2, 1):
        if body := [row for row, count in counts if count >= least]:
            # Above a table of plain numbers, rows of dates or measures are its preamble.
            plain = [row for row in body if list(map(holds, row.cells)).count(NUMBER) > 1]
            return plain if plain[-2:] == body[-2:] else body
    raise InputError("it has no rows of numbers. It needs two columns of them, x and y.")


def _later_cells(sheet: Sheet, columns: list[int], after: int) -> dict[int, list[str]]:
    """The first filled cells of columns that are empty in the sample."""
    found: dict[int, list[str]] = {column: [] for column in columns}
    for row in sheet.rows() if columns else ():
        if row.line <= after:
            continue
        for column in columns:
            if (cell := row.cell(column)) and holds(cell) is not NOTHING:
                found[column].append(cell)
        if not (columns := [column for column in columns if len(found[column]) < _LATER_CELLS]):
            break
    return found


def _refuse_one_column_of_decimals(
    above: list[Row], body: list[Row], separator: str | None
) -> None:
    """Raises `InputError` if what was split at commas looks like one column of 1,5 and 2,25."""
    if separator != "," or not above or above[-1].line + 1 < body[0].line:
        return
    name, *others = above[-1].cells
    pairs = all(re.fullmatch(r"-?\d+(,\d+)?", ",".join(row.cells)) for row in body)
    if pairs and not others and len(name.split()) <= 2 and not is_comment(above[-1]):
        raise InputError(
            f"{quote(name)} seems to head a single column with decimal commas. It needs two "
            "columns; if these are two, give them a header such as x,y."
        )
