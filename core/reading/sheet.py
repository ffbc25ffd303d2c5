"""The rows and cells of a source, in one form for text and workbooks."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import NamedTuple

# How many rows are looked at to find the separator, the header and the kinds of the columns.
SAMPLE = 300
_CELLS_A_SAMPLED_ROW = 200
COMMENT_STARTS = frozenset("#/%")
_COMMENT = re.compile(r"#(?:$|[\s#])|//|%(?:$|[\s%])")


# A line's number and its cells as they come: maybe padded, maybe all empty.
Record = tuple[int, list[str]]


class Row(NamedTuple):
    """One line's number and its cells, which have no outer spaces."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """The cell in this column, or an empty one if the row is shorter."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """The number of cells, up to the last filled one."""
        return next((end for end in range(len(self.cells), 0, -1) if self.cells[end - 1]), 0)

    @property
    def filled(self) -> tuple[str, ...]:
        """The cells up to the last filled one, for comparing rows."""
        return tuple(self.cells[: self.width])


@dataclass(frozen=True)
class Sheet:
    """A source of rows that can be read more than once.

    `records` starts afresh on each call, so a large file is never held as cells.

    `first_lines` are a text file's as typed, since a header may be spaced unlike its rows.
    """

    records: Callable[[], Iterator[Record]]
    separator: str | None = None
    first_lines: Sequence[str] = ()
    notices: tuple[str, ...] = ()
    # Left to those who look at a cell, since most cells of a large file are never looked at.
    trim: Callable[[str], str] = lambda cell: cell
    # The lines that a workbook hides, which `records` leaves out, and the columns, which it keeps.
    hidden_rows: Sequence[int] = ()
    hidden_columns: Sequence[range] = ()

    def row(self, line: int, cells: list[str]) -> Row:
        """A record as a row, with its cells trimmed."""
        return Row(line, list(map(self.trim, cells)))

    def rows(self) -> Iterator[Row]:
        """The rows that have a filled cell."""
        return (row for row in starmap(self.row, self.records()) if any(row.cells))


def is_comment(row: Row) -> bool:
    """Whether the row starts with `#`, `//` or `%` as a comment does."""
    return _COMMENT.match(row.cells[0]) is not None


def sampled(rows: Iterable[Row], most: int = SAMPLE) -> Iterator[Row]:
    """The first rows, and fewer of them if they are very wide."""
    for row in rows:
        yield row
        most -= 1 + len(row.cells) // _CELLS_A_SAMPLED_ROW
        if most <= 0:
            return
