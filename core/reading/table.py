"""The one reader that every command shares."""

from dataclasses import dataclass
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.maths.dataset import Dataset
from costbowl.core.reading.choice import choose_columns
from costbowl.core.reading.closing import count_totals
from costbowl.core.reading.layout import Layout, find_layout
from costbowl.core.reading.limits import MOST_BYTES, MOST_ROWS, TOO_LARGE, TOO_MANY_ROWS
from costbowl.core.reading.marks import decimal_mark
from costbowl.core.reading.rows import Rows, Skipped
from costbowl.core.reading.sheet import Sheet

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Table:
    data: Dataset
    x_name: str
    y_name: str
    skipped: tuple[Skipped, ...]


def read_table(
    path: Path,
    x: str | None = None,
    y: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Table:
    try:
        with path.open("rb") as file:
            source = _open(file.read(MOST_BYTES + 1), sheet)
        layout = find_layout(source)
        return _table(source, layout, choose_columns(layout, x, y), decimal)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _open(content: bytes, sheet: str | None) -> Sheet:
    if len(content) > MOST_BYTES:
        raise InputError(TOO_LARGE)
    # Each reader's library is slow to import, and a file needs only one of them.
    if content.startswith(_WORKBOOKS):
        from costbowl.core.reading.workbook import workbook_sheet

        return workbook_sheet(content, sheet)
    if sheet is not None:
        raise InputError("it is text, which has no sheets. Leave out --sheet.")
    from costbowl.core.reading.text_file import text_sheet

    return text_sheet(content)


def _table(sheet: Sheet, layout: Layout, chosen: tuple[int, int], decimal: str | None) -> Table:
    rows = Rows(sheet, layout, chosen)
    if not rows.lines:
        raise InputError("no row has both an x and a y. Fill in the gaps, or choose other columns.")
    columns, extras = [], []
    for kept, orphans in zip(rows.kept, rows.orphans, strict=True):
        # Values on skipped rows are of the column too: they help to settle its mark.
        cells = kept.followed_by(orphans)
        numbers = cells.numbers(decimal or decimal_mark(cells, sheet, layout))
        columns.append(numbers.between(0, len(kept.texts)))
        extras.append(numbers.between(len(kept.texts), len(numbers)).total)
    totals = count_totals(list(rows.last_rows), columns, extras)
    count = len(rows.lines) - totals
    if count > MOST_ROWS:
        raise InputError(TOO_MANY_ROWS)
    skipped = rows.skipped + [
        Skipped(line, "it sums up the rows above") for line in rows.lines[count:]
    ]
    x_name, y_name = (layout.names[column] for column in chosen)
    data = Dataset(*(column.between(0, count) for column in columns))
    return Table(data, x_name, y_name, tuple(sorted(skipped)))
