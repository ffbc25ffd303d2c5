"""Reads a pandas or polars table, or a dict of columns, as its CSV would be read."""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from costbowl.core.errors import InputError, listed
from costbowl.core.reading.cells.kinds import MEASURE, NUMBER, kind_of
from costbowl.core.reading.cells.numerals import MISSING, Native, is_missing, quote
from costbowl.core.reading.formats.values import cells_of, values_of
from costbowl.core.reading.layout.choice import columns_named
from costbowl.core.reading.layout.detection import Layout
from costbowl.core.reading.layout.header import Header
from costbowl.core.reading.layout.selection import select_lines
from costbowl.core.reading.limits import MOST_COLUMNS, MOST_ROWS, TOO_MANY_ROWS
from costbowl.core.reading.options import Lines, ReadOptions
from costbowl.core.reading.refusals import explain
from costbowl.core.reading.rows.codes import blanking
from costbowl.core.reading.sheet import COMMENT_STARTS, SAMPLE, Record, Row, Sheet
from costbowl.core.reading.table import DataTable, table_in

_CELLS_AT_ONCE = 5_000
_ABOUT_FILES = r"(?<!-)\b(line)(?=s? \d)| Separate the columns with .*"


def read_frame(frame: object, options: ReadOptions) -> DataTable:
    """Reads x and y from a table in memory. Rows are known by their position, from 0."""
    x, y, decimal, where = options.x, options.y, options.decimal, options.where
    named = _columns_of(frame)
    try:
        names, columns = _checked_columns(named, picked=bool(where) or options.lines != Lines())
        trim = blanking(options.missing, lambda cell: cell)
        layout = _layout(names, columns, trim)
        given = x, y, *where, *filter(None, [options.x2])
        wanted = [columns_named(layout, name) if name else [] for name in given]
        needed = {column for matches in wanted for column in matches}
        # Other numbers cannot bear on the fit. Text can, as the label of a total.
        ignored = [
            all(wanted)
            and column not in needed
            and kind is NUMBER
            and (column > 0 or getattr(columns[0], "dtype", "O") != "O")
            for column, kind in enumerate(layout.kinds)
        ]
        number = Native if decimal or _has_numbers_as_text(layout, columns, trim) else str
        sheet = Sheet(lambda: _records(columns, ignored, number), ",", trim=trim)
        sheet = select_lines(sheet, options.lines, first=0)
        table = table_in(sheet, layout, replace(options, decimal="." if number is str else decimal))
    except InputError as error:
        message = re.sub(_ABOUT_FILES, _as_row, explain(error, options))
        raise InputError(f"The table: {message}") from None
    notices = tuple(re.sub(_ABOUT_FILES, _as_row, notice) for notice in table.notices)
    return replace(table, notices=notices, row_noun="row")


def _as_row(found: re.Match[str]) -> str:
    return "row" if found[1] else ""


def _columns_of(frame: Any) -> list[tuple[object, Any]]:
    """The name and values of each column of a dict, or of a pandas, polars or numpy table."""
    if isinstance(frame, Mapping):
        return [(name, _flattened(column)) for name, column in frame.items()]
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


def _flattened(column: Any) -> Any:
    """A column from an array or a table of shape (n, 1), as scikit-learn takes its x."""
    if getattr(column, "shape", ())[1:] != (1,):
        return column
    if hasattr(type(column), "iloc"):
        return column.iloc[:, 0]
    return column.to_series() if hasattr(column, "get_columns") else np.asanyarray(column).ravel()


def _aligned(given: list[Any], columns: list[Any]) -> list[Any]:
    """The columns with their rows paired as pandas pairs Series: by label.

    The first Series sets the order. A column with no labels pairs with it by position.
    """
    indexes = {at: each.index for at, each in enumerate(given) if hasattr(type(each), "iloc")}
    first = next(iter(indexes.values()), None)
    if first is None or all(index.equals(first) for index in indexes.values()):
        return columns
    if not all(index.is_unique for index in indexes.values()):
        raise InputError(
            "its Series have different labels, and some repeat, so rows cannot be paired. "
            "To pair them by position, give each as series.to_numpy()."
        )
    if not all(first.isin(index).any() for index in indexes.values()):
        raise InputError(
            "its Series have no label in common, and rows are paired by label. "
            "To pair them by position, give each as series.to_numpy()."
        )
    labels = first
    for index in indexes.values():
        labels = labels.append(index[~index.isin(labels)])
    orders = [
        indexes.get(at, first).get_indexer(labels).tolist()
        if at in indexes or len(column) == len(first)
        else range(len(column))
        for at, column in enumerate(columns)
    ]
    return [
        [None if row < 0 else column[row] for row in order]
        for column, order in zip(columns, orders, strict=True)
    ]


def _checked_columns(named: list[tuple[object, Any]], picked: bool) -> tuple[list[str], list[Any]]:
    """The names and the aligned columns, or `InputError` if they do not make a table."""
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
    if not picked and any(len(column) > MOST_ROWS for _, column in named):
        raise InputError(TOO_MANY_ROWS)
    given = [column for _, column in named]
    columns = _aligned(given, list(map(values_of, given)))
    lengths = list(map(len, columns))
    if len(set(lengths)) > 1:
        each = (f"{quote(name)} has {count:,}" for name, count in zip(names, lengths, strict=True))
        raise InputError(f"its columns differ in length: {listed(each)}. Give each row all values.")
    if not any(lengths):
        raise InputError("it is empty. It needs two columns of numbers, x and y.")
    return names, columns


def _name(name: object) -> str:
    parts = name if isinstance(name, tuple) else (name,)
    return " ".join(str(part) for part in parts if part is not None).strip()


def _layout(names: list[str], columns: list[Any], trim: Callable[[str], str]) -> Layout:
    kinds = [
        kind_of(islice(_filled(column, trim), SAMPLE), name)
        for name, column in zip(names, columns, strict=True)
    ]
    head = _records([column[:SAMPLE] for column in columns], [False] * len(columns))
    return Layout(
        Header(names, [[name] for name in names], [names]), kinds, list(map(Row._make, head))
    )


def _has_numbers_as_text(layout: Layout, columns: list[Any], trim: Callable[[str], str]) -> bool:
    return any(
        type(cell) is not Native
        for kind, column in zip(layout.kinds, columns, strict=True)
        if kind in (NUMBER, MEASURE)
        for cell in islice(_filled(column, trim), SAMPLE)
    )


def _filled(column: Any, trim: Callable[[str], str]) -> Iterator[str]:
    for start in range(0, len(column), SAMPLE):
        cells = map(trim, cells_of(column[start : start + SAMPLE]))
        yield from (cell for cell in cells if cell is not MISSING and not is_missing(cell))


def _records(
    columns: list[Any], ignored: list[bool], number: type[str] = Native
) -> Iterator[Record]:
    """The rows as numbered lists of text cells. An ignored column's cells are all missing."""
    step = 1 + _CELLS_AT_ONCE // len(columns)
    for start in range(0, len(columns[0]), step):
        parts = [column[start : start + step] for column in columns]
        cells = [
            [MISSING] * len(part) if unused else cells_of(part, number)
            for part, unused in zip(parts, ignored, strict=True)
        ]
        # A file's line that starts so is a comment, but a table has none.
        cells[0] = [
            f" {cell}" if cell[0] in COMMENT_STARTS and not is_missing(cell) else cell
            for cell in cells[0]
        ]
        yield from enumerate(map(list, zip(*cells, strict=True)), start)
