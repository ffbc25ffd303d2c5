"""Rows of cells, from text and from workbooks alike."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

# How many rows are looked at to find the separator, the header and the kinds of the columns.
SAMPLE = 300
_CELLS_A_SAMPLED_ROW = 200
_COMMENT = re.compile(r"#(?:$|[\s#])|//|%(?:$|[\s%])")


class Row(NamedTuple):
    """Cells have no outer spaces. Rows with no filled cell are never yielded."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """Up to the last filled cell."""
        return next((end for end in range(len(self.cells), 0, -1) if self.cells[end - 1]), 0)


@dataclass(frozen=True)
class Sheet:
    """`rows` starts afresh on each call, so a large file is never held as cells.

    `first_lines` are a text file's as typed, since a header may be spaced unlike its rows.
    """

    rows: Callable[[], Iterator[Row]]
    separator: str | None = None
    first_lines: Sequence[str] = ()
    notices: tuple[str, ...] = ()


def is_comment(row: Row) -> bool:
    return _COMMENT.match(row.cells[0]) is not None


def sampled(rows: Iterable[Row], most: int = SAMPLE) -> Iterator[Row]:
    """The first rows, and fewer of them if they are very wide."""
    for row in rows:
        yield row
        most -= 1 + len(row.cells) // _CELLS_A_SAMPLED_ROW
        if most <= 0:
            return
