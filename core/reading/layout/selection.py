"""Finds the table within the lines that `--lines` chooses."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, takewhile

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
        for record in sheet.records():
            while record[0] >= current.stop:
                if not (current := next(ranges, range(0))):
                    return
            if record[0] >= current.start:
                yield record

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
        heading = _heading_above(whole, layout, lines.ranges[0].start)
        headed = find_layout(replace(selected, records=lambda: chain(heading, selected.records())))
        if headed.header.rows and headed.first_line <= layout.first_line:
            return headed
    return layout


def _heading_above(whole: Sheet, layout: Layout, start: int) -> list[Row]:
    """The last run of rows that name the columns, or else all that is above the first table."""
    heading: list[Row] = []
    running = False
    for row in takewhile(lambda row: row.line < start, whole.rows()):
        cells = [row.cell(column) for column in layout.numeric]
        names = sum(map(is_words, cells)) > 1 and not any(map(is_value, cells))
        if names := names and not is_comment(row):
            heading = [*heading, row] if running else [row]
        running = names
    if heading:
        return heading
    end = min(start, find_layout(whole).first_line)
    return list(takewhile(lambda row: row.line < end, whole.rows()))
