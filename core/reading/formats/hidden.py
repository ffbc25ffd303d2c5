"""Finds a workbook's hidden and filtered rows and columns, which calamine does not report."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from costbowl.core.reading.formats.xlsx_parts import sheet_xml
from costbowl.core.reading.limits import MOST_COLUMNS

_XLSX_TAG = re.compile(rb"<(?:\w+:)?(row|col)(?=[\s/>])([^>]*)>")
_ATTRIBUTE = re.compile(rb"""(\w+)\s*=\s*["']([^"']*)""")
_XLSX_HIDES = re.compile(rb"""\s(?:hidden\s*=\s*["'](?:1|true)|(?:ht|width)=["']0(?:\.0*)?)["']""")
_XLSX_SIGNS = (b"hidden", b'ht="0', b' width="0')
_ODS_SIGNS = (b"collapse", b"filter", b":display=")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class Hidden(NamedTuple):
    """Ranges of rows, numbered from 1, and of columns, from 0. Each list is in order."""

    rows: list[range]
    columns: list[range]


def find_hidden(content: bytes, sheet: str) -> Hidden | None:
    """What the sheet hides, or None for a format in which we cannot tell: xls and xlsb."""
    if not content.startswith(b"PK"):
        return None
    with ZipFile(BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            return _in_ods(archive.read("content.xml"), sheet)
        return _in_xlsx(xml) if (xml := sheet_xml(archive, sheet)) else None


def _in_xlsx(xml: bytes) -> Hidden:
    """The hidden rows and columns in the XML of one xlsx sheet."""
    hidden, line = Hidden([], []), 0
    for tag in _XLSX_TAG.finditer(xml if any(sign in xml for sign in _XLSX_SIGNS) else b""):
        attributes = dict(_ATTRIBUTE.findall(tag[2]))
        if tag[1] == b"row":
            line = int(attributes.get(b"r", line + 1))
            if _XLSX_HIDES.search(tag[2]):
                hidden.rows.append(range(line, line + 1))
        elif _XLSX_HIDES.search(tag[2]):
            first, last = (int(attributes.get(end, 0)) for end in (b"min", b"max"))
            hidden.columns.append(range(first - 1, min(last, MOST_COLUMNS)))
    return hidden


def _in_ods(xml: bytes, sheet: str) -> Hidden:
    """The hidden rows and columns of the named sheet, in the XML of an ods file."""
    hidden = Hidden([], [])
    if not any(sign in xml for sign in _ODS_SIGNS):
        return hidden
    spans, next_of = {"row": hidden.rows, "column": hidden.columns}, {"row": 1, "column": 0}
    for kind, element, folded_away in _rows_and_columns(xml, sheet):
        first = next_of[kind]
        next_of[kind] += int(element.get(f"{_TABLE}number-{kind}s-repeated", 1))
        if folded_away or element.get(f"{_TABLE}visibility", "visible") != "visible":
            spans[kind].append(range(first, next_of[kind]))
    return hidden


def _rows_and_columns(xml: bytes, sheet: str) -> Iterator[tuple[str, Element, bool]]:
    """Each row and column of an ods sheet, and whether it is in a group that is closed."""
    tables: list[str | None] = []
    closed = 0
    for event, element in iterparse(BytesIO(xml), ("start", "end")):
        tag, starts = element.tag.removeprefix(f"{_TABLE}table"), event == "start"
        if not tag:
            tables = [*tables, element.get(f"{_TABLE}name")] if starts else tables[:-1]
        elif tag.endswith("-group") and element.get(f"{_TABLE}display") == "false":
            closed += 1 if starts else -1
        elif tag in ("-row", "-column") and not starts:
            if tables == [sheet]:
                yield tag[1:], element, closed > 0
            element.clear()
