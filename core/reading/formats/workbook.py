"""Reads a sheet of an xlsx, xls or ods workbook as rows."""

from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile
from zlib import error as ZlibError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from costbowl.core.errors import InputError, did_you_mean, listed
from costbowl.core.reading.cells.kinds import is_value
from costbowl.core.reading.cells.numerals import UNSAVED, Native, as_text, quote
from costbowl.core.reading.formats.formulas import unsaved_formulas
from costbowl.core.reading.formats.hidden import find_hidden
from costbowl.core.reading.formats.workbook_size import check_size
from costbowl.core.reading.limits import MOST_CELLS, TOO_MANY_CELLS
from costbowl.core.reading.sheet import Record, Sheet, sampled

_DAMAGE = (CalamineError, BadZipFile, ZlibError, ParseError, EOFError, RuntimeError, ValueError)
_CANNOT_TELL = (
    "In this format, hidden and filtered rows are read like any other. "
    "If the sheet has any, save it as xlsx."
)


def workbook_sheet(content: bytes, wanted: str | None) -> Sheet:
    """The sheet named `wanted`, or else the one visible sheet with numbers."""
    try:
        if content.startswith(b"PK"):
            check_size(content)
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        sheets = [meta for meta in book.sheets_metadata if meta.typ == SheetTypeEnum.WorkSheet]
        if wanted is not None:
            return _sheet(book, _named([meta.name for meta in sheets], wanted), content)
        visible = [meta.name for meta in sheets if meta.visible == SheetVisibleEnum.Visible]
        loaded = {name: _sheet(book, name, content) for name in visible}
    except _DAMAGE as error:
        raise InputError(
            f"the workbook is damaged or locked ({error}). Open it and save it again, or as CSV."
        ) from None
    tables = [name for name, sheet in loaded.items() if _has_numbers(sheet)]
    # Beside an outcome in words there is only one column of numbers.
    tables = tables or [name for name, sheet in loaded.items() if _has_a_column(sheet)]
    if len(tables) > 1:
        raise InputError(f"several sheets hold numbers: {listed(tables)}. Choose one with --sheet.")
    return loaded[(tables or visible)[0]] if visible else Sheet(lambda: iter(()))


def _named(names: list[str], wanted: str) -> str:
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    if wanted in map(str, range(1, len(names) + 1)):
        return names[int(wanted) - 1]
    raise InputError(f'there is no sheet "{wanted}". {did_you_mean(wanted, names)}')


def _has_numbers(sheet: Sheet) -> bool:
    return any(sum(map(is_value, row.cells)) > 1 for row in sampled(sheet.rows()))


def _has_a_column(sheet: Sheet) -> bool:
    return sum(row.width > 1 and any(map(is_value, row.cells)) for row in sampled(sheet.rows())) > 2


def _sheet(book: CalamineWorkbook, name: str, content: bytes) -> Sheet:
    """The named sheet, with its hidden rows left out and its unsaved formulas marked."""
    source = book.get_sheet_by_name(name, load_merged_cells=False)
    # check_size only scans the XML, and misses some sheets, such as an xlsx that ends at column Z.
    if source.height * source.width > MOST_CELLS:
        raise InputError(TOO_MANY_CELLS)
    unsaved = unsaved_formulas(content, name)

    hidden = find_hidden(content, name)
    rows, columns = hidden or ([], [])
    end = max([source.end[0] + 1 if source.end else 0, *unsaved])
    hidden_lines = {line for each in rows for line in range(each.start, min(each.stop, end + 1))}

    def all_records() -> Iterator[Record]:
        line = 0
        for line, cells in enumerate(_cells(source), start=1):
            yield line, _marked(cells, unsaved[line]) if line in unsaved else cells
        for later in sorted(each for each in unsaved if each > line):
            yield later, _marked([], unsaved[later])

    def records() -> Iterator[Record]:
        return (record for record in all_records() if record[0] not in hidden_lines)

    return Sheet(
        records if hidden_lines else all_records,
        notices=() if hidden else (_CANNOT_TELL,),
        hidden_rows=[
            line
            for line, cells in (all_records() if hidden_lines else ())
            if line in hidden_lines and any(cells)
        ],
        hidden_columns=columns,
    )


def _cells(source: CalamineSheet) -> Iterator[list[str]]:
    """Each row's cells as text, from column A. An empty row has none."""
    if source.start is None:
        return
    # Rows come from the sheet's first, but columns from the first that is used.
    margin, line = [""] * source.start[1], 1
    try:
        for values in source.iter_rows():
            yield margin + list(map(_cell, values)) if values.count("") < len(values) else []
            line += 1
    except BaseException as error:
        # Far below zero the library panics, with a class that cannot be imported.
        if not isinstance(error, OverflowError) and type(error).__name__ != "PanicException":
            raise
        raise InputError(
            f"line {line} of sheet {quote(source.name)} has a number too large for its format as "
            "a duration or a date. Format that cell as a number."
        ) from None


def _marked(cells: list[str], unsaved: list[int]) -> list[str]:
    cells = cells + [""] * (max(unsaved) + 1 - len(cells))
    for column in unsaved:
        cells[column] = UNSAVED
    return cells


def _cell(value: object) -> str:
    if type(value) in (float, int):
        # A spreadsheet shows 15 digits. The rest is binary noise, as in 0.1 + 0.2.
        text = f"{value:.15g}"
        return text if text[-1].isalpha() else Native(text)
    return as_text(value)
