"""Refuses an oversized workbook before it is loaded."""

import re
from io import BytesIO
from zipfile import ZipFile

from costbowl.core.errors import InputError
from costbowl.core.reading.formats.xlsx_parts import column_number
from costbowl.core.reading.limits import MOST_BYTES, MOST_CELLS, TOO_LARGE, TOO_MANY_CELLS

_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d')
_FAR_ROW = re.compile(rb'row r="(\d{4,9})"')
_ODS_SHEET = re.compile(rb"<table:table[\s>]")
_ODS_ROW = re.compile(rb"<table:table-row(?=[\s>/])")
_ROWS_REPEATED = re.compile(rb'rows-repeated="(\d+)"')
_COLUMNS_REPEATED = re.compile(rb'columns-repeated="(\d+)"')


def check_size(content: bytes) -> None:
    """Raises if the archive unpacks to too many bytes, or a sheet spans too many cells."""
    with ZipFile(BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise InputError(f"unpacked, {TOO_LARGE}")
        # A sheet is loaded as a full rectangle, so one far stray cell could take all memory.
        spans: list[int] = []
        for name in archive.namelist():
            if "worksheets/" in name:
                spans.append(_xlsx_span(archive.read(name)))
            elif name == "content.xml":
                spans += map(_ods_span, _ODS_SHEET.split(archive.read(name))[1:])
        if max(spans, default=0) > MOST_CELLS:
            raise InputError(TOO_MANY_CELLS)


def _xlsx_span(xml: bytes) -> int:
    columns = max(map(column_number, set(_FAR_COLUMN.findall(xml))), default=0)
    return columns and columns * max(map(int, _FAR_ROW.findall(xml)), default=0)


def _ods_span(xml: bytes) -> int:
    """The cells in the rectangle up to the last value. Programs pad a sheet with empty ones."""
    rows = height = width = 0
    for row in _ODS_ROW.split(xml)[1:]:
        repeated = _ROWS_REPEATED.search(row)
        rows += int(repeated[1]) if repeated else 1
        if (last_value := row.rfind(b"office:value-type")) >= 0:
            used = row[: row.find(b">", last_value)]
            cells = used.count(b"<table:table-cell") + used.count(b"<table:covered-table-cell")
            copies = sum(int(count) - 1 for count in _COLUMNS_REPEATED.findall(used))
            height, width = rows, max(width, cells + copies)
    return height * width
