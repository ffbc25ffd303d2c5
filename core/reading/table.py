"""The one reader that every command shares."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from costbowl.core.errors import InputError, reading_from
from costbowl.core.maths.dataset import Dataset
from costbowl.core.reading.cells.column import Cells, MarkFinder, Quantity
from costbowl.core.reading.cells.kinds import kind_of, read_cells
from costbowl.core.reading.cells.marks import decimal_mark
from costbowl.core.reading.layout.choice import choose_columns
from costbowl.core.reading.layout.closing import count_totals
from costbowl.core.reading.layout.outline import Layout, find_layout
from costbowl.core.reading.layout.sideways import Series, read_sideways, sideways_hint
from costbowl.core.reading.layout.where import pick_rows
from costbowl.core.reading.limits import MOST_BYTES, MOST_ROWS, TOO_LARGE, TOO_MANY_ROWS
from costbowl.core.reading.options import ReadOptions
from costbowl.core.reading.rows import Rows, Skipped
from costbowl.core.reading.sheet import Sheet

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class DataTable:
    """The names are the header's, and the units the cells'. `notices` say what was assumed."""

    data: Dataset
    x_name: str
    y_name: str
    skipped: tuple[Skipped, ...]
    x_unit: str = ""
    y_unit: str = ""
    notices: tuple[str, ...] = ()
    # The units that the reader chose, where the file has dates or times.
    chosen_units: tuple[str, ...] = ()
    row_noun: str = "line"


def content_of(path: Path) -> bytes:
    """Of a file that is too large, just enough to tell."""
    with reading_from(path), path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def read_table(path: Path, options: ReadOptions, content: bytes | None = None) -> DataTable:
    """Reads x and y from a file. `content` is its bytes, if they have been taken already."""
    content = content_of(path) if content is None else content
    notices: list[str] = []
    try:
        source = _open(content, options.sheet, options.encoding)
        notices += source.notices
        layout = find_layout(source)
        notices += layout.header.notices
        table = table_in(source, layout, options.x, options.y, options.decimal, options.where)
    except InputError as error:
        # What was assumed may be the cause.
        raise InputError(" ".join([f"{path}: {error}", *notices])) from None
    return replace(table, notices=(*notices, *table.notices))


def _open(content: bytes, sheet: str | None, encoding: str | None) -> Sheet:
    if len(content) > MOST_BYTES:
        raise InputError(TOO_LARGE)
    # Each reader's library is slow to import, and a file needs only one of them.
    if content.startswith(_WORKBOOKS):
        if encoding is not None:
            raise InputError("it is a workbook, which knows its encoding. Leave out --encoding.")
        from costbowl.core.reading.formats.workbook import workbook_sheet

        return workbook_sheet(content, sheet)
    if sheet is not None:
        raise InputError("it is text, which has no sheets. Leave out --sheet.")
    from costbowl.core.reading.formats.text_file import text_sheet

    return text_sheet(content, encoding)


def table_in(
    whole: Sheet,
    layout: Layout,
    x: str | None,
    y: str | None,
    decimal: str | None,
    where: Mapping[str, str],
) -> DataTable:
    sheet, picked, fixed = pick_rows(whole, layout, where)

    def mark_of(cells: Cells) -> str:
        return decimal or decimal_mark(cells, whole, layout)

    if sideways := read_sideways(sheet, picked, x, y):
        return _from_rows(*sideways, mark_of)
    try:
        chosen, notices = choose_columns(picked, x, y, fixed)
    except InputError as error:
        raise InputError(f"{error} {sideways_hint(picked)}".strip()) from None
    table = _from_columns(sheet, picked, chosen, mark_of)
    return replace(table, notices=(*notices, *table.notices))


def _from_rows(series: list[Series], skipped: list[Skipped], mark_of: MarkFinder) -> DataTable:
    if not series[0][1].texts:
        raise InputError("that row has no values. Choose another.")
    quantities = [read_cells(cells, kind_of(cells.texts), mark_of) for _, cells in series]
    return _joined([name for name, _ in series], quantities, len(quantities[0].values), skipped)


def _from_columns(
    sheet: Sheet, layout: Layout, chosen: tuple[int, int], mark_of: MarkFinder
) -> DataTable:
    rows = Rows(sheet, layout, chosen)
    if not (length := len(rows.lines)):
        raise InputError("no row has both an x and a y. Fill in the gaps, or choose other columns.")
    # Values on skipped rows are of the column too: they help to settle how it is written.
    quantities = [
        read_cells(kept.followed_by(orphans), layout.kinds[column], mark_of)
        for column, kept, orphans in zip(chosen, rows.kept, rows.orphans, strict=True)
    ]
    columns = [values.between(0, length) for values, _, _ in quantities]
    extras = [values.between(length, len(values)).total for values, _, _ in quantities]
    count = length - count_totals(rows.last_labels, columns, extras)
    if count > MOST_ROWS:
        raise InputError(TOO_MANY_ROWS)
    totals = [Skipped(line, "it sums up the rows above") for line in rows.lines[count:]]
    names = [layout.names[column] for column in chosen]
    return _joined(names, quantities, count, sorted(rows.skipped + totals))


def _joined(
    names: list[str], quantities: list[Quantity], count: int, skipped: list[Skipped]
) -> DataTable:
    (x_name, y_name), (x, y) = names, quantities
    data = Dataset(x.values.between(0, count), y.values.between(0, count))
    notes = tuple(filter(None, (x.note, y.note)))
    chosen = tuple(each.unit for each in quantities if each.note)
    return DataTable(data, x_name, y_name, tuple(skipped), x.unit, y.unit, notes, chosen)
