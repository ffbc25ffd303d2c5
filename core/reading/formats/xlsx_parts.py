"""Finds the parts of an xlsx archive, for what calamine does not report."""

from xml.etree import ElementTree
from zipfile import ZipFile

BOOK, _LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"


def sheet_xml(archive: ZipFile, sheet: str) -> bytes:
    """The XML of the sheet with this name, or nothing if the archive is no xlsx."""
    parts = archive.namelist()
    if BOOK not in parts or _LINKS not in parts:
        return b""
    book, links = (ElementTree.fromstring(archive.read(part)) for part in (BOOK, _LINKS))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for entry in book.iterfind("{*}sheets/{*}sheet"):
        if entry.get("name") == sheet:
            link = next((value for key, value in entry.items() if key.endswith("}id")), None)
            part = "xl/" + targets.get(link, "").removeprefix("/").removeprefix("xl/")
            return archive.read(part) if part in parts else b""
    return b""


def column_number(letters: bytes) -> int:
    """The number of a column from its letters: A is 1, and AA is 27."""
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))
