"""One pass over a sheet's rows, which keeps only the cells of x and y."""

from array import array
from collections import deque
from itertools import starmap
from typing import NamedTuple

from costbowl.core.errors import InputError
from costbowl.core.reading.cells.column import Cells
from costbowl.core.reading.cells.kinds import MEASURE, TEXT, holds, is_words
from costbowl.core.reading.cells.numerals import is_missing, is_number
from costbowl.core.reading.layout.closing import is_footnote
from costbowl.core.reading.layout.outline import Layout
from costbowl.core.reading.limits import MOST_ROWS, TOO_MANY_ROWS
from costbowl.core.reading.sheet import COMMENT_STARTS, Record, Row, Sheet, is_comment

_MOST_TOTAL_ROWS = 3
_MOST_TAKEN = MOST_ROWS + _MOST_TOTAL_ROWS
_DIGITS = frozenset("0123456789")


class Skipped(NamedTuple):
    line: int
    reason: str


class Rows:
    def __init__(self, sheet: Sheet, layout: Layout, chosen: tuple[int, int]) -> None:
        self._sheet, self._layout, self._chosen = sheet, layout, chosen
        self._kinds = {column: layout.kinds[column] for column in chosen}
        self.lines = array("L")
        self.kept = [Cells(layout.label(column), [], self.lines) for column in chosen]
        # The value that a row skipped for a gap still has, since a total counts it.
        self.orphans = [Cells(layout.label(column), [], []) for column in chosen]
        self.skipped: list[Skipped] = []
        self._last_rows: deque[Record] = deque(maxlen=_MOST_TOTAL_ROWS)
        self._notes: list[Row] = []
        self._collect()

    @property
    def last_labels(self) -> list[list[str]]:
        """The words in each closing row, apart from those that the first row has too."""
        first = self._layout.sample[0]
        return [
            [
                cell
                for column, cell in enumerate(row.cells)
                if column not in self._chosen and is_words(cell) and cell != first.cell(column)
            ]
            for row in starmap(self._sheet.row, self._last_rows)
        ]

    def _collect(self) -> None:
        (across, up), (xs, ys) = self._chosen, (cells.texts for cells in self.kept)
        width, first_line = len(self._layout.names), self._layout.first_line
        # Where an ordinary cell of each column has a digit.
        in_x, in_y = (0 if kind is MEASURE else -1 for kind in self._kinds.values())
        lines, notes, last_rows = self.lines, self._notes, self._last_rows
        trim = self._sheet.trim
        for record in self._sheet.records():
            line, cells = record
            if line < first_line:
                continue
            if len(cells) == width and not notes and trim(cells[0])[:1] not in COMMENT_STARTS:
                x, y = trim(cells[across]), trim(cells[up])
                if "" < x < ":" and "" < y < ":" and x[in_x] in _DIGITS and y[in_y] in _DIGITS:
                    xs.append(x)
                    ys.append(y)
                    lines.append(line)
                    last_rows.append(record)
                    if len(xs) > _MOST_TAKEN:
                        raise InputError(TOO_MANY_ROWS)
                    continue
            if any((row := self._sheet.row(*record)).cells):
                self._take_odd(row)
        self.skipped += [
            Skipped(row.line, "a note or a total, not a row of data")
            for row in self._notes
            if any(holds(row.cell(column)) is kind for column, kind in self._kinds.items())
        ]

    def _take_odd(self, row: Row) -> None:
        layout = self._layout
        cells = [row.cell(column) for column in self._chosen]
        struck_out = row.cells[0].startswith("#") and layout.kinds[0].has_values
        if is_comment(row) or (struck_out and not is_missing(row.cells[0])):
            return
        if row.cells in layout.header.rows:
            return
        if len(self.skipped) + len(self._notes) + len(self.lines) > _MOST_TAKEN:
            raise InputError(TOO_MANY_ROWS)
        set_apart = bool(self._notes) or bool(self.lines and row.line > self.lines[-1] + 1)
        gaps = list(map(is_missing, cells))
        in_full = row.width > 1 and len(row.cells) == len(layout.names)
        if not (all(gaps) and in_full) and is_footnote(row, self._kinds, set_apart):
            self._notes.append(row)
            return
        self._check_width(row)
        if any(gaps):
            for orphans, cell in zip(self.orphans, cells, strict=True):
                if not is_missing(cell):
                    orphans.texts.append(cell)
                    orphans.lines.append(row.line)
            missing = "x and y are" if all(gaps) else "x is" if gaps[0] else "y is"
            self.skipped.append(Skipped(row.line, f"{missing} missing"))
            return
        # Data goes on, so what looked like footnotes were rows: they are judged as rows.
        for each in (*self._notes, row):
            self._keep(each)
        self._notes.clear()

    def _keep(self, row: Row) -> None:
        cells = [row.cell(column) for column in self._chosen]
        if all(map(is_missing, cells)):
            self.skipped.append(Skipped(row.line, "x and y are missing"))
            return
        for kept, cell in zip(self.kept, cells, strict=True):
            kept.texts.append(cell)
        self.lines.append(row.line)
        self._last_rows.append(row)

    def _check_width(self, row: Row) -> None:
        """A cell too many, or between spaces too few, shifts the others into the wrong columns."""
        width, separator = len(self._layout.names), self._sheet.separator
        extra = [cell for cell in row.cells[width:] if cell]
        if separator in (",", " ") and extra and (is_number(extra[0]) or self._text_comes_first):
            cure = "Put quotes around any value that holds a " + (
                "comma." if separator == "," else "space."
            )
        elif separator == " " and 2 < width > row.width:
            cure = "Write NA for a missing value."
        else:
            return
        raise InputError(
            f"line {row.line} has {row.width} cells, but the table has {width} columns. {cure}"
        )

    @property
    def _text_comes_first(self) -> bool:
        return TEXT in self._layout.kinds[: max(self._chosen)]
