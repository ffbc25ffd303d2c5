"""Finds a workbook's formulas that have no saved value, which calamine shows as empty."""

import re
from io import BytesIO
from zipfile import ZipFile

from costbowl.core.errors import InputError
from costbowl.core.reading.cells.kinds import SAVE_FORMULAS
from costbowl.core.reading.formats.xlsx_parts import BOOK, column_number, sheet_xml

_ANY_FORMULA = re.compile(rb"f[ >]")
_FORMULA = re.compile(
    rb'<(?:\w+:)?c (?=[^>]*?\br="(?P<column>[A-Z]{1,3})(?P<line>\d{1,7})")(?P<attributes>[^>]*)>\s*'
    rb"<(?:\w+:)?f\b[^>]*?(?:/>|>[^<]*</(?:\w+:)?f>)\s*(?:<(?:\w+:)?v\b[^>/]*>(?P<value>[^<]*))?"
)
_TEXT_RESULT = re.compile(rb't="(?:str|inlineStr)"')
_ODS_FORMULA = re.compile(rb"<table:table-cell(?![^>]*office:value)[^>]*table:formula=[^>]*/>")


def unsaved_formulas(content: bytes, sheet: str) -> dict[int, list[int]]:
    """For each line with such a formula, the columns that have one. In an ods, any is an error."""
    if not content.startswith(b"PK"):
        return {}
    with ZipFile(BytesIO(content)) as archive:
        if "content.xml" in archive.namelist() and _ODS_FORMULA.search(archive.read("content.xml")):
            raise InputError(f"it has a formula with no saved value. {SAVE_FORMULAS}")
        xml = sheet_xml(archive, sheet)
        if not _ANY_FORMULA.search(xml):
            return {}
        # XlsxWriter saves 0 for every formula, and asks the spreadsheet to work them out.
        placeholders = re.search(rb'fullCalcOnLoad="(?:1|true)"', archive.read(BOOK)) and all(
            formula["value"] == b"0" for formula in _FORMULA.finditer(xml)
        )
    unsaved: dict[int, list[int]] = {}
    for formula in _FORMULA.finditer(xml):
        if placeholders or not (formula["value"] or _TEXT_RESULT.search(formula["attributes"])):
            columns = unsaved.setdefault(int(formula["line"]), [])
            columns.append(column_number(formula["column"]) - 1)
    return unsaved
