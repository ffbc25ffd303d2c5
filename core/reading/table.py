"""Reads x and y from a data file, for every command."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from costbowl.core.errors import InputError, reading_from
from costbowl.core.maths.column import Column
from costbowl.core.maths.dataset import Dataset
from costbowl.core.reading.cells.column import Cells, MarkFinder, Quantity
from costbowl.core.reading.cells.kinds import MEASURE, NUMBER, Kind, kind_of, read_cells
from costbowl.core.reading.cells.marks import decimal_mark
from costbowl.core.reading.cells.outcomes import OutcomeKind, OutcomeWords
from costbowl.core.reading.layout.choice import choose_beside_x2, choose_columns
from costbowl.core.reading.layout.detection import Layout
from costbowl.core.reading.layout.outcome import with_outcome
from costbowl.core.reading.layout.selection import layout_within, select_lines
from costbowl.core.reading.layout.where import pick_rows
from costbowl.core.reading.layout.wide import Series, read_wide_table, wide_table_hint
from costbowl.core.reading.limits import MOST_BYTES, MOST_ROWS, TOO_LARGE, TOO_MANY_ROWS
from costbowl.core.reading.options import ReadOptions
from costbowl.core.reading.refusals import explain
from costbowl.core.reading.rows.codes import blanking
from costbowl.core.reading.rows.observations import Observations
from costbowl.core.reading.rows.scan import Skipped, TableScan
from costbowl.core.reading.rows.values import Values
from costbowl.core.reading.second_input import SecondInput, cells_on, read_second_input
from costbowl.core.reading.sheet import Sheet

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NO_ROWS = "no row has both an x and a y. Fill in the gaps, or choose other columns."


@dataclass(frozen=True)
class DataTable:
    """The two columns that were read, with their names and the rows that were skipped.

    The names are the header's, and the units the cells'. `notices` say what was assumed.
    """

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
    second: SecondInput | None = None
    # What 0 and 1 stand for, if y is an outcome in words.
    y_words: OutcomeWords | None = None


def content_of(path: Path) -> bytes:
    """The file's bytes. Of a file that is too large, just enough to tell."""
    with reading_from(path), path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def read_table(path: Path, options: ReadOptions, content: bytes | None = None) -> DataTable:
    """Reads x and y from a file. `content` is its bytes, if they have been taken already."""
    content = content_of(path) if content is None else content
    options = replace(options, lines=options.lines.between(1))
    notices: list[str] = []
    hidden = 0
    try:
        whole = _open(content, options)
        whole = replace(whole, trim=blanking(options.missing, whole.trim))
        notices += whole.notices
        hidden = len(whole.hidden_rows)
        sheet = select_lines(whole, options.lines, first=1)
        layout = layout_within(whole, sheet, options.lines)
        notices += layout.header.notices
        table = table_in(sheet, layout, options)
    except InputError as error:
        if hidden:
            notices.append(f"Hidden or filtered rows were left out: {hidden:,}.")
        raise InputError(f"{path}: {explain(error, options, notices)}") from None
    return replace(table, notices=(*notices, *table.notices))


def _open(content: bytes, options: ReadOptions) -> Sheet:
    """Opens a file's content as a sheet, with the reader for a workbook or for text."""
    sheet, encoding = options.sheet, options.encoding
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

    return text_sheet(content, encoding, options.lines)


def table_in(whole: Sheet, layout: Layout, options: ReadOptions) -> DataTable:
    """Reads x and y from a sheet whose layout is known."""
    sheet, picked, fixed = pick_rows(whole, layout, options.where)

    def mark_of(cells: Cells) -> str:
        return options.decimal or decimal_mark(cells, whole, layout)

    if wide := read_wide_table(sheet, picked, options.x, options.y, options.x2):
        return _from_wide_table(*wide, mark_of, options)
    x, y, second = options.x, options.y, None
    try:
        picked = with_outcome(sheet, picked, options, fixed)
        if options.x2 is None:
            chosen, notices = choose_columns(picked, x, y, fixed)
        else:
            chosen, second, notices = choose_beside_x2(picked, x, y, options.x2, fixed)
    except InputError as error:
        raise InputError(f"{error} {wide_table_hint(picked)}".strip()) from None
    table, lines = _from_columns(sheet, picked, chosen, mark_of, options)
    if second is not None:
        cells = cells_on(sheet, second, picked.label(second), lines)
        table = _with_x2(table, picked.names[second], cells, picked.kinds[second], mark_of, options)
    words = kind.words if isinstance(kind := picked.kinds[chosen[1]], OutcomeKind) else None
    return replace(table, notices=(*notices, *table.notices), y_words=words)


def _from_wide_table(
    series: list[Series], skipped: list[Skipped], mark_of: MarkFinder, options: ReadOptions
) -> DataTable:
    """The data of a wide table, in which x, y and any x2 each run along a row."""
    names, cells = zip(*series[:2], strict=True)
    if not cells[0].texts:
        raise InputError("that row has no values. Choose another.")
    kinds = [kind_of(each.texts) for each in cells]
    quantities = [read_cells(*each, mark_of) for each in zip(cells, kinds, strict=True)]
    values = Values([each.values for each in quantities], cells[1].lines, [[], []])
    rows = Observations(values, skipped, options, _coded(cells, kinds))
    rows.skip_codes()
    table = _table(names, quantities, rows)
    for name, every in series[2:]:
        x2 = replace(every, texts=rows.kept(every.texts), lines=list(rows.values.lines))
        table = _with_x2(table, name, x2, kind_of(x2.texts), mark_of, options)
    return table


def _with_x2(
    table: DataTable, name: str, cells: Cells, kind: Kind, mark_of: MarkFinder, options: ReadOptions
) -> DataTable:
    second, notices = read_second_input(name, cells, kind, table.data, mark_of, options)
    return replace(table, second=second, notices=(*table.notices, *notices))


def _from_columns(
    sheet: Sheet, layout: Layout, chosen: tuple[int, int], mark_of: MarkFinder, options: ReadOptions
) -> tuple[DataTable, Sequence[int]]:
    """The table, and the line of each of its rows."""
    scan = TableScan(sheet, layout, chosen)
    if not (length := len(scan.lines)):
        raise InputError(_NO_ROWS)
    kinds = [layout.kinds[column] for column in chosen]
    # Values on skipped rows are of the column too: they help to settle how it is written.
    quantities = [
        read_cells(complete.followed_by(incomplete), kind, mark_of)
        for kind, complete, incomplete in zip(kinds, scan.complete, scan.incomplete, strict=True)
    ]
    columns = [each.values for each in quantities]
    values = Values(
        [Column(each.numerators[:length], each.denominator) for each in columns],
        scan.lines,
        [
            list(zip(cells.lines, column.numerators[length:], strict=True))
            for cells, column in zip(scan.incomplete, columns, strict=True)
        ],
    )
    hidden = [Skipped(line, "it is hidden or filtered out") for line in sheet.hidden_rows]
    rows = Observations(values, scan.skipped + hidden, options, _coded(scan.complete, kinds))
    rows.skip_codes()
    rows.skip_summaries(scan.labels, scan.first_line_apart)
    return _table([layout.names[column] for column in chosen], quantities, rows), rows.values.lines


def _coded(cells: Sequence[Cells], kinds: list[Kind]) -> dict[int, str]:
    return {axis: cells[axis].label for axis in (0, 1) if kinds[axis] in (NUMBER, MEASURE)}


def _table(names: Sequence[str], quantities: list[Quantity], rows: Observations) -> DataTable:
    """Makes the `DataTable` of the rows that are kept. Refuses none, too many or suspect codes."""
    (x_name, y_name), (x, y) = names, quantities
    if not 0 < len(rows.values) <= MOST_ROWS:
        raise InputError(TOO_MANY_ROWS if len(rows.values) else _NO_ROWS)
    rows.refuse_suspected_codes([x.unit, y.unit])
    columns = (
        kept if len(kept) == len(read) else Column.reduced(list(kept.numerators), kept.denominator)
        for kept, read in zip(rows.values.columns, (x.values, y.values), strict=True)
    )
    notes = tuple(filter(None, (x.note, y.note)))
    chosen = tuple(each.unit for each in quantities if each.is_converted)
    skipped = tuple(sorted(rows.skipped, key=lambda row: row.line))
    return DataTable(Dataset(*columns), x_name, y_name, skipped, x.unit, y.unit, notes, chosen)
