"""Separated text."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from costbowl.core.errors import InputError
from costbowl.core.reading.cells.kinds import NOTHING, TEXT, holds
from costbowl.core.reading.formats.decoding import decode
from costbowl.core.reading.limits import MOST_CHARACTERS_IN_A_LINE, MOST_COLUMNS, TOO_WIDE
from costbowl.core.reading.sheet import Row, Sheet, sampled

_SEPARATORS = ("\t", ";", "|", ",", " ")
_SAMPLE_CHARACTERS = 300_000


def text_sheet(content: bytes, encoding: str | None) -> Sheet:
    text, notices = decode(content, encoding)
    head = text[:_SAMPLE_CHARACTERS]
    separator = max(_SEPARATORS, key=lambda separator: _merit(head, separator))
    first_lines = list(StringIO(head, newline=None))
    return Sheet(lambda: _rows(text, separator), separator, first_lines, notices)


def _merit(head: str, separator: str) -> tuple[int, int, int]:
    """The right separator frees the numbers, and leaves the fewest stuck in other text."""
    if separator not in head and separator != " ":
        return 0, 0, -len(head)
    full = partial = stuck = 0
    try:
        for row in sampled(_rows(head, separator, checked=False)):
            kinds = list(map(holds, row.cells))
            numbers = sum(kind.has_values for kind in kinds)
            if numbers and len(kinds) > 1:
                partial += 1
                full += numbers + kinds.count(NOTHING) > 1
            stuck += sum(
                kind is TEXT and any(map(str.isdigit, cell))
                for cell, kind in zip(row.cells, kinds, strict=True)
            )
    except InputError:
        return 0, 0, -len(head)
    # A rival separator may also split a title or a footnote, so a row or two decides nothing.
    return (full > 0) + (2 * full > partial), full - stuck, partial


def _rows(text: str, separator: str, checked: bool = True) -> Iterator[Row]:
    record: list[str] = []

    def lines() -> Iterator[str]:
        for line in StringIO(text, newline=None):
            if len(line) > MOST_CHARACTERS_IN_A_LINE:
                raise InputError(f"line {first} {TOO_WIDE}")
            line = re.sub(r"\s", " ", line.strip()) if separator == " " else line
            record.append(line)
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    first = 1
    try:
        for cells in reader:
            # A stray quote swallows the lines after it, which only a strict reading notices.
            if checked and len(record) > 1:
                list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            if checked and len(cells) > MOST_COLUMNS:
                raise InputError(f"line {first} {TOO_WIDE}")
            record.clear()
            if any(cells := list(map(str.strip, cells))):
                yield Row(first, cells)
            first = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"line {first} opens a quote that is not closed, or is not a row of a table. "
            "Correct that line."
        ) from None
