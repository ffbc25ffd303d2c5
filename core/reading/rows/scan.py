"""One pass down a table, which finds where it ends and keeps the cells of x and y."""

import re
from array import array
from collections import Counter
from itertools import dropwhile, islice, pairwise
from typing import NamedTuple

from costbowl.core.errors import InputError
from costbowl.core.reading.cells.column import Cells
from costbowl.core.reading.cells.kinds import MEASURE, NUMBER, TEXT, Kind, is_value, is_words
from costbowl.core.reading.cells.numerals import (
    canonical,
    folded,
    is_censored,
    is_missing,
    is_number,
)
from costbowl.core.reading.cells.outcomes import OutcomeKind
from costbowl.core.reading.layout.detection import Layout
from costbowl.core.reading.limits import MOST_ROWS, TOO_MANY_ROWS
from costbowl.core.reading.refusals import RowError, SecondTable
from costbowl.core.reading.rows.labels import Label, mentions_summary, says_summary, summary_label
from costbowl.core.reading.sheet import COMMENT_STARTS, Record, Row, Sheet, is_comment

# A full table may still have a few summaries.
_MOST_TAKEN = MOST_ROWS + 10
_DIGITS = frozenset("0123456789")
# Few enough rows that holding them does not start the garbage collector.
_BATCH = 100
_MOST_LABEL_COLUMNS = 4
_NOTE = "a note or a total, not a row of data"


class Skipped(NamedTuple):
    """A row that is not fitted, and why."""

    line: int
    reason: str


class TableScan:
    """The rows of a table that have both an x and a y, as text.

    Rows of words are held back until it is known what follows them:
    - nothing: they are footnotes;
    - more rows, and they repeat the header: a new page if the rows run on, else a second table;
    - more rows, and they are a heading below an empty row: the table has ended, and what follows
      is working, or a second table if it has two rows of numbers together;
    - more rows, otherwise: they are rows of the table, with errors in them.
    """

    def __init__(self, sheet: Sheet, layout: Layout, chosen: tuple[int, int]) -> None:
        self._sheet, self._layout, self._chosen = sheet, layout, chosen
        self._kinds = {column: layout.kinds[column] for column in chosen}
        self.lines = array("L")
        self.complete = [Cells(layout.label(column), [], self.lines) for column in chosen]
        # The one value of a row that lacks the other.
        self.incomplete = [Cells(layout.label(column), [], []) for column in chosen]
        self.skipped: list[Skipped] = []
        self.labels: dict[int, Label] = {}
        # The line of each kept row that follows an empty one.
        self._after_empty: list[int] = []
        self._held: list[Row] = []
        self._saw_empty = self._ended = False
        self._heading_line = self._working_line = 0
        self._last: Record = (0, [])
        self._header = {Row(0, cells).filled for cells in layout.header.rows}
        self._categories = self._category_columns()
        self._scan()

    @property
    def first_line_apart(self) -> int | None:
        """The line below the last empty row, unless the table has one below most rows."""
        lines = self._after_empty
        return lines[-1] if 0 < 2 * len(lines) < len(self.lines) - 1 else None

    def _category_columns(self) -> set[int]:
        """Where one summary's word is in most rows, as Sex=All is. It marks no row."""
        sample, found = self._layout.sample, set(self._chosen)
        for column in self._layout.columns_of(TEXT):
            cell, uses = Counter(row.cell(column) for row in sample).most_common(1)[0]
            if 2 * uses > len(sample) and summary_label(cell):
                found.add(column)
        return found

    def _label_columns(self) -> list[int]:
        """Where a row's label may stand: among text, or in place of the first number."""
        layout = self._layout
        texts = [column for column, kind in enumerate(layout.kinds) if not kind.has_values]
        named = [each for each in texts if any(row.cell(each) for row in layout.sample)]
        likely = [*layout.numeric[:1], *texts[:1], *named[:_MOST_LABEL_COLUMNS], *texts[-1:]]
        return sorted(set(likely) - self._categories)

    def _outcome_spellings(self) -> set[str]:
        """The usual ways in which y's two words are written, if it is an outcome in words."""
        up = self._chosen[1]
        if not isinstance(kind := self._kinds[up], OutcomeKind):
            return set()
        return {*kind.words, *filter(kind.fits, (row.cell(up) for row in self._layout.sample))}

    def _scan(self) -> None:
        """Reads every row: ordinary ones in a fast loop, and the others through `_take`."""
        (across, up), (xs, ys) = self._chosen, (cells.texts for cells in self.complete)
        width, first_line = len(self._layout.names), self._layout.first_line
        # Where an ordinary cell of each column has a digit.
        in_x, in_y = (0 if kind is MEASURE else -1 for kind in self._kinds.values())
        lines, trim, x_name = self.lines, self._sheet.trim, self._layout.names[across]
        records = dropwhile(lambda record: record[0] < first_line, self._sheet.records())
        label_columns, y_words = self._label_columns(), self._outcome_spellings()
        usual_width, last = width, self._last
        while batch := list(islice(records, _BATCH)):
            for record in batch:
                line, cells = record
                if len(cells) == usual_width:
                    x, y = trim(cells[across]), trim(cells[up])
                    if (
                        "" < x < ":"
                        and x[in_x] in _DIGITS
                        and (("" < y < ":" and y[in_y] in _DIGITS) or y in y_words)
                        and x != x_name
                        and (trim(cells[0])[:1] if across else x[0]) not in COMMENT_STARTS
                    ):
                        xs.append(x)
                        ys.append(y)
                        lines.append(line)
                        last = record
                        continue
                self._last = last
                self._take(self._sheet.row(*record))
                # Until the table runs on, no row is usual.
                usual_width = -1 if self._held or self._saw_empty or self._ended else width
                last = self._last
            for column in label_columns:
                self._find_labels(batch, column)
            if len(lines) + len(self.skipped) + len(self._held) > _MOST_TAKEN:
                raise InputError(TOO_MANY_ROWS)
        self._skip_notes()

    def _find_labels(self, batch: list[Record], column: int) -> None:
        if mentions_summary(" ".join([row[column] for _, row in batch if len(row) > column])):
            for line, cells in batch:
                self._note_label(line, cells[column : column + 1])

    def _note_label(self, line: int, cells: list[str]) -> None:
        for label in filter(None, map(summary_label, cells)):
            self.labels[line] = max(label, self.labels.get(line, label))

    def _take(self, row: Row) -> None:
        """Any row but the usual one: two plain numbers directly below another such row."""
        if not any(row.cells):
            self._saw_empty = True
            return
        struck_out = row.cells[0].startswith("#") and self._layout.kinds[0].has_values
        if is_comment(row) or (struck_out and not is_missing(row.cells[0])):
            return
        if self._is_words(row):
            self._held.append(row)
            return
        words = [cell for each, cell in enumerate(row.cells) if each not in self._categories]
        self._note_label(row.line, words[:_MOST_LABEL_COLUMNS] + words[-1:])
        complete = not any(is_missing(row.cell(column)) for column in self._chosen)
        if self._held and complete and not self._ended:
            self._judge_held(row)
        if self._ended:
            self._take_working(row, complete)
            return
        self._check_width(row)
        if complete:
            self._keep(row)
        else:
            self._skip_incomplete(row)

    def _is_words(self, row: Row) -> bool:
        """Whether the row is a heading or a note, and not an observation with a slip in it."""
        if self._is_header(row) or row.filled in self._layout.preamble:
            return True
        in_full = row.width > 1 and len(row.cells) == len(self._layout.names)
        if in_full and all(is_missing(row.cell(column)) for column in self._chosen):
            return False
        return _is_note(row, self._kinds, set_apart=self._saw_empty or bool(self._held))

    def _is_header(self, row: Row) -> bool:
        """Over years, a second table's header shows only by the name of its first column."""
        name = self._layout.names[0]
        same_start = self._saw_empty and bool(name) and row.cells[0] == name
        return same_start or row.filled in self._header

    def _judge_held(self, below: Row) -> None:
        """Decides what the held rows were, now that a row of numbers follows them."""
        held = self._held
        headings = [row for row in held if self._is_heading(row)]
        if self.lines and any(map(self._is_header, held)):
            new = [
                row
                for row in held
                if row.filled not in self._layout.preamble and not any(map(says_summary, row.cells))
            ]
            if new or not self._runs_on(below):
                heading = next(row for row in held if row in headings or self._is_header(row))
                raise SecondTable(self.lines[-1], heading.line, below.line)
            held[:] = [row for row in held if row.filled not in self._layout.preamble]
            self._skip_notes()
        elif (
            self.lines
            and headings
            and (self._saw_empty or any(map(says_summary, headings[-1].cells)))
            and any(is_words(row.cell(each)) for row in headings for each in self._chosen)
        ):
            headers = [row for row in headings if all(map(row.cell, self._chosen))]
            self._heading_line, self._ended = [*headers, below][0].line, True
        else:
            for row in held:
                self._take_as_row(row)
            held.clear()

    def _is_heading(self, row: Row) -> bool:
        return not any(is_value(row.cell(column)) for column in self._chosen)

    def _take_as_row(self, row: Row) -> None:
        cells = [row.cell(column) for column in self._chosen]
        if row.filled in self._layout.preamble:
            return
        if any(map(says_summary, cells)):
            self.skipped.append(Skipped(row.line, _NOTE))
        elif all(map(is_missing, cells)):
            self._skip_incomplete(row)
        else:
            self._keep(row)

    def _runs_on(self, below: Row) -> bool:
        """Whether the rows below a repeated header keep the order of those above it.

        With no order to go by, an empty row parts two tables.
        """
        sample = [row for row in self._layout.sample if row.line <= self.lines[-1]]
        sample = [row for row in sample if row.filled not in self._layout.preamble]
        last, verdicts = self._sheet.row(*self._last), []
        for column in (0, self._chosen[0]):
            keys = [_sort_key(row.cell(column)) for row in sample]
            if len(steps := {(a < b) for a, b in pairwise(keys) if a != b}) == 1:
                before, after = (_sort_key(row.cell(column)) for row in (last, below))
                verdicts.append(before == after or {before < after} == steps)
        return any(verdicts) if verdicts else not self._saw_empty

    def _take_working(self, row: Row, complete: bool) -> None:
        if complete and row.line not in self.labels:
            if self._working_line and not self._held:
                raise SecondTable(self.lines[-1], self._heading_line, self._working_line)
            self._working_line = self._working_line or row.line
        self._held.append(row)
        self._skip_notes()

    def _skip_notes(self) -> None:
        """Drops the held rows, and reports those that have a number where x or y would be."""
        self.skipped += [
            Skipped(row.line, _NOTE)
            for row in self._held
            if any(kind.fits(row.cell(column)) for column, kind in self._kinds.items())
        ]
        self._held.clear()

    def _skip_incomplete(self, row: Row) -> None:
        cells = [row.cell(column) for column in self._chosen]
        for values, cell in zip(self.incomplete, cells, strict=True):
            if not is_missing(cell) and row.line not in self.labels:
                values.texts.append(cell)
                values.lines.append(row.line)
        lacking = [axis for axis, cell in zip("xy", cells, strict=True) if is_missing(cell)]
        self.skipped.append(Skipped(row.line, why_missing(lacking, any(map(is_censored, cells)))))

    def _keep(self, row: Row) -> None:
        if self._saw_empty:
            self._after_empty.append(row.line)
        for kept, column in zip(self.complete, self._chosen, strict=True):
            kept.texts.append(row.cell(column))
        self.lines.append(row.line)
        self._last, self._saw_empty = row, False

    def _check_width(self, row: Row) -> None:
        """A cell too many, or between spaces too few, shifts the others into the wrong columns."""
        width, separator = len(self._layout.names), self._sheet.separator
        extra = [cell for cell in row.cells[width:] if cell]
        text_first = TEXT in self._layout.kinds[: max(self._chosen)]
        if separator in (",", " ") and extra and (is_number(extra[0]) or text_first):
            cure = "Put quotes around any value that holds a " + (
                "comma." if separator == "," else "space."
            )
        elif separator == " " and 2 < width > row.width:
            cure = "Write NA for a missing value."
        else:
            return
        raise RowError(
            f"line {row.line} has {row.width} cells, but the table has {width} columns. {cure}",
            row.line,
        )


def why_missing(names: list[str], censored: bool = False) -> str:
    """The reason to give for a row that lacks these values."""
    state = "known only to be below or above a limit" if censored else "missing"
    return f"{' and '.join(names)} {'are' if len(names) > 1 else 'is'} {state}"


def _sort_key(cell: str) -> tuple[float, str]:
    number = canonical(cell, ".") or canonical(cell, ",")
    return (float(number), "") if number else (0, folded(cell))


def _is_note(row: Row, chosen: dict[int, Kind], set_apart: bool) -> bool:
    """'five,5' is a slip, not a note; 'Source: NOAA, 2020' is one."""
    cells = [row.cell(column) for column in chosen]
    misfits = [
        cell for cell, kind in zip(cells, chosen.values(), strict=True) if not kind.fits(cell)
    ]
    if not misfits:
        return False
    words = [
        cell for column, cell in enumerate(row.cells) if is_words(cell, chosen.get(column, NUMBER))
    ]
    if len(misfits) == len(cells):
        digits = (cell for cell in cells if any(map(str.isdigit, cell)) and not is_missing(cell))
        return bool(words) and all(map(is_words, digits))
    if not any(map(is_words, misfits)):
        return False
    prose = len(" ".join(words).split()) > 1 + len(words) - sum(map(is_words, misfits))
    labelled = any(word.endswith(":") or says_summary(word) for word in words)
    labelled = labelled or any(map(summary_label, misfits))
    return set_apart or labelled or (prose and not re.match(r"[-−]?\d[\d.,]* ?\S+$", words[0]))
