"""Picks the rows of a long table that `--where` asks for."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from costbowl.core.errors import InputError, did_you_mean
from costbowl.core.reading.cells.kinds import NOTHING, kind_of
from costbowl.core.reading.cells.numerals import folded, quote
from costbowl.core.reading.layout.choice import find_column
from costbowl.core.reading.layout.detection import Layout
from costbowl.core.reading.sheet import Record, Row, Sheet, is_comment, sampled

_MOST_SUGGESTIONS = 5000


def pick_rows(
    sheet: Sheet, layout: Layout, where: Mapping[str, str]
) -> tuple[Sheet, Layout, list[int]]:
    """The table with only the rows that meet every condition, and the columns that they name."""
    columns = [find_column(layout, name) for name in where]
    for count, (column, value) in enumerate(zip(columns, where.values(), strict=True)):
        picked = _picked(sheet, layout, column, value)
        if next(picked.rows(), None) is None:
            rows = "none of the rows picked so far" if count else "no row"
            hint = did_you_mean(value, values_in(sheet, layout, [column]))
            raise InputError(f"{rows} has {quote(value)} in {layout.label(column)}. {hint}")
        sheet = picked
    if not columns:
        return sheet, layout, []
    # A column may hold one kind of thing for these rows, and another for the rest.
    sample = list(sampled(sheet.rows()))
    seen = [
        kind_of((row.cell(column) for row in sample), name)
        for column, name in enumerate(layout.names)
    ]
    kinds = [old if new is NOTHING else new for old, new in zip(layout.kinds, seen, strict=True)]
    return sheet, replace(layout, kinds=kinds, sample=sample), columns


def data_rows(sheet: Sheet, layout: Layout) -> Iterator[Row]:
    """The rows from the first row of data on, without comments."""
    first_line = layout.first_line
    return (row for row in sheet.rows() if row.line >= first_line and not is_comment(row))


def values_in(sheet: Sheet, layout: Layout, columns: list[int]) -> list[str]:
    """The distinct cells of these columns, to suggest in a message."""
    values: dict[str, None] = {}
    for row in data_rows(sheet, layout):
        values.update(dict.fromkeys(filter(None, map(row.cell, columns))))
        if len(values) > _MOST_SUGGESTIONS:
            break
    return list(values)


def _picked(sheet: Sheet, layout: Layout, column: int, value: str) -> Sheet:
    key, fold = folded(value), lru_cache(maxsize=4096)(folded)

    def matching() -> Iterator[Record]:
        for line, cells in sheet.records():
            if fold(cells[column] if column < len(cells) else "") == key:
                yield line, cells

    return replace(sheet, records=lambda: data_rows(replace(sheet, records=matching), layout))
