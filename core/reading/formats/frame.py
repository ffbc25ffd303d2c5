"""A table in memory: pandas', polars' or a dict of columns. It is read as its CSV would be."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from itertools import islice
from typing import Any

from costbowl.core.errors import InputError, listed
from costbowl.core.reading.cells.kinds import MEASURE, NUMBER, kind_of
from costbowl.core.reading.cells.numerals import Native, is_missing, quote
from costbowl.core.reading.formats.values import MISSING, cells_of, values_of
from costbowl.core.reading.layout.choice import columns_named
from costbowl.core.reading.layout.header import Header
from costbowl.core.reading.layout.outline import Layout
from costbowl.core.reading.limits import MOST_COLUMNS, MOST_ROWS, TOO_MANY_ROWS
from costbowl.core.reading.options import ReadOptions
from costbowl.core.reading.sheet import COMMENT_STARTS, SAMPLE, Record, Row, Sheet
from costbowl.core.reading.table import DataTable, table_in

_CELLS_AT_ONCE = 5_000


def read_frame(frame: object, options: ReadOptions) -> DataTable:
    """Reads x and y from a table in memory. Rows are known by their position, from 0."""
    x, y, decimal, where = options.x, options.y, options.decimal, options.where
    named = _columns_of(frame)
    try:
        names, columns = _checked(named, picked=bool(where))
        layout = _layout(names, columns)
        wanted = [columns_named(layout, name) if name else [] for name in (x, y, *where)]
        needed = {column for matches in wanted for column in matches}
        # Other numbers cannot bear on the fit. Text can, as the label of a total.
        idle = [
            all(wanted) and column not in needed and kind is NUMBER
            for column, kind in enumerate(layout.kinds)
        ]
        number = Native if decimal or _has_numbers_as_text(layout, columns) else str
        sheet = Sheet(lambda: _records(columns, idle, number), ",")
        table = table_in(sheet, layout, x, y, "." if number is str else decimal, where)
    except InputError as error:
        message = re.sub(r"\b(line)(?=s? \d)| Separate the columns with .*", _as_row, str(error))
        raise InputError(f"The table: {message}") from None
    return replace(table, row_noun="row")


def _as_row(found: re.Match[str]) -> str:
    return "row" if found[1] else ""


def _columns_of(frame: Any) -> list[tuple[object, Any]]:
    if isinstance(frame, Mapping):
        return list(frame.items())
    if hasattr(type(frame), "get_columns"):
        return [(column.name, column) for column in frame.get_columns()]
    if hasattr(type(frame), "iloc"):
        columns = [(frame.name, frame)] if frame.ndim == 1 else list(frame.items())
        index, names = frame.index, [name for name, _ in columns]
        levels = (index.get_level_values(level) for level in range(index.nlevels))
        # An index of unnamed integers only counts the rows.
        return [
            (level.name, level)
            for level in levels
            if (level.dtype.kind not in "iu" if level.name is None else level.name not in names)
        ] + columns
    if fields := getattr(getattr(frame, "dtype", None), "names", None):
        return [(name, frame[name]) for name in fields]
    cure = "Call its collect() first." if hasattr(frame, "collect") else ""
    raise InputError(
        f"The data cannot be a {type(frame).__name__}. "
        + (cure or 'Give a pandas or polars table, a path, or columns as {"x": xs, "y": ys}.')
    )


def _checked(named: list[tuple[object, Any]], picked: bool) -> tuple[list[str], list[Any]]:
    if len(named) > MOST_COLUMNS:
        raise InputError(f"it has over {MOST_COLUMNS:,} columns. Keep the two that you need.")
    names = [_name(name) for name, _ in named]
    for name, (_, column) in zip(names, named, strict=True):
        if (
            isinstance(column, str | bytes | Mapping | Set)
            or not hasattr(column, "__len__")
            or getattr(column, "ndim", 1) != 1
        ):
            raise InputError(f"{quote(name)} is not a column. Give a list, with one value a row.")
    lengths = [len(column) for _, column in named]
    if len(set(lengths)) > 1:
        each = (f"{quote(name)} has {count:,}" for name, count in zip(names, lengths, strict=True))
        raise InputError(f"its columns differ in length: {listed(each)}. Give each row all values.")
    if not any(lengths):
        raise InputError("it is empty. It needs two columns of numbers, x and y.")
    if lengths[0] > MOST_ROWS and not picked:
        raise InputError(TOO_MANY_ROWS)
    return names, [values_of(column) for _, column in named]


def _name(name: object) -> str:
    parts = name if isinstance(name, tuple) else (name,)
    return " ".join(str(part) for part in parts if part is not None).strip()


def _layout(names: list[str], columns: list[Any]) -> Layout:
    kinds = [
        kind_of(islice(_filled(column), SAMPLE), name)
        for name, column in zip(names, columns, strict=True)
    ]
    head = _records([column[:SAMPLE] for column in columns], [False] * len(columns))
    return Layout(
        Header(names, [[name] for name in names], [names]), kinds, list(map(Row._make, head))
    )


def _has_numbers_as_text(layout: Layout, columns: list[Any]) -> bool:
    return any(
        type(cell) is not Native
        for kind, column in zip(layout.kinds, columns, strict=True)
        if kind in (NUMBER, MEASURE)
        for cell in islice(_filled(column), SAMPLE)
    )


def _filled(column: Any) -> Iterator[str]:
    for start in range(0, len(column), SAMPLE):
        cells = cells_of(column[start : start + SAMPLE])
        yield from (cell for cell in cells if cell is not MISSING and not is_missing(cell))


def _records(columns: list[Any], idle: list[bool], number: type[str] = Native) -> Iterator[Record]:
    step = 1 + _CELLS_AT_ONCE // len(columns)
    for start in range(0, len(columns[0]), step):
        parts = [column[start : start + step] for column in columns]
        cells = [
            [MISSING] * len(part) if unused else cells_of(part, number)
            for part, unused in zip(parts, idle, strict=True)
        ]
        # A file's line that starts so is a comment, but a table has none.
        cells[0] = [
            f" {cell}" if cell[0] in COMMENT_STARTS and not is_missing(cell) else cell
            for cell in cells[0]
        ]
        yield from enumerate(map(list, zip(*cells, strict=True)), start)
