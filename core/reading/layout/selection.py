"""Finds the table within the lines that `--lines` chooses."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby, takewhile

from costbowl.core.errors import InputError
from costbowl.core.reading.cells.kinds import is_value, is_words
from costbowl.core.reading.layout.detection import Layout, find_layout
from costbowl.core.reading.options import Lines
from costbowl.core.reading.sheet import Record, Row, Sheet, is_comment


def select_lines(sheet: Sheet, lines: Lines, first: int) -> Sheet:
    """The sheet with only these lines. `first` is the number of its first line."""
    if lines == Lines().between(first):
        return sheet

    def records() -> Iterator[Record]:
        ranges = iter(lines.ranges)
        current = next(ranges)
        for line, cells in sheet.records():
            while line >= current.stop:
                current = next(ranges, range(0))
                if not current:
                    return
            if line >= current.start:
                yield line, cells

    if not lines.ranges or next(replace(sheet, records=records).rows(), None) is None:
        raise InputError("--lines chooses no row of it. Count its lines again.")
    return replace(
        sheet, records=records, hidden_rows=[*filter(lines.__contains__, sheet.hidden_rows)]
    )


def layout_within(whole: Sheet, selected: Sheet, lines: Lines) -> Layout:
    """The layout of the selected lines. If they have no header, the nearest above them is used."""
    layout = find_layout(selected)
    if layout.header.rows or selected is whole:
        return layout
    with suppress(InputError):
        above = _header_rows_above(whole, layout, lines.ranges[0].start)
        extended = replace(selected, records=lambda: chain(above, selected.records()))
        with_header = find_layout(extended)
        if with_header.header.rows and with_header.first_line <= layout.first_line:
            return with_header
    return layout


def _header_rows_above(whole: Sheet, layout: Layout, start: int) -> list[Row]:
    """The last run of header rows before line `start`, or else all above the first table."""
    rows = takewhile(lambda row: row.line < start, whole.rows())
    header_rows: list[Row] = []
    for is_header, run in groupby(rows, lambda row: _could_be_header(row, layout)):
        if is_header:
            header_rows = list(run)
    if header_rows:
        return header_rows
    end = min(start, find_layout(whole).first_line)
    return list(takewhile(lambda row: row.line < end, whole.rows()))


def _could_be_header(row: Row, layout: Layout) -> bool:
    """Whether a row is no comment, and its numeric columns hold several names and no value."""
    cells = [row.cell(column) for column in layout.numeric]
    return sum(map(is_words, cells)) > 1 and not any(map(is_value, cells)) and not is_comment(row)
