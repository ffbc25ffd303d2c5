"""Separated text."""

import csv
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from itertools import islice

from costbowl.core.errors import InputError
from costbowl.core.reading.cells.kinds import NOTHING, TEXT, holds
from costbowl.core.reading.formats.decoding import decode
from costbowl.core.reading.limits import MOST_CHARACTERS_IN_A_LINE, MOST_COLUMNS, TOO_WIDE
from costbowl.core.reading.sheet import Record, Sheet, sampled

_SEPARATORS = ("\t", ";", "|", ",", " ")
_SAMPLE_CHARACTERS = 300_000


def text_sheet(content: bytes, encoding: str | None) -> Sheet:
    text, notices = decode(content, encoding)
    # As bytes, a large file takes a quarter of the room that StringIO would give it.
    whole, head = (
        part.encode(errors="surrogatepass") for part in (text, text[:_SAMPLE_CHARACTERS])
    )
    if max(map(len, _lines(whole)), default=0) > MOST_CHARACTERS_IN_A_LINE:
        fits = (len(line) <= MOST_CHARACTERS_IN_A_LINE for line in _lines(whole))
        raise InputError(f"line {list(fits).index(False) + 1} {TOO_WIDE}")
    separator = max(_SEPARATORS, key=lambda separator: _merit(head, separator))
    return Sheet(
        lambda: _records(whole, separator), separator, list(_lines(head)), notices, str.strip
    )


def _lines(text: bytes, separator: str = "") -> Iterator[str]:
    lines = TextIOWrapper(BytesIO(text), "utf-8", "surrogatepass")
    return map(" ".join, map(str.split, lines)) if separator == " " else lines


def _merit(head: bytes, separator: str) -> tuple[int, int, int]:
    """The right separator frees the numbers, and leaves the fewest stuck in other text."""
    if separator.encode() not in head and separator != " ":
        return 0, 0, -len(head)
    full = partial = stuck = 0
    sheet = Sheet(lambda: _records(head, separator, checked=False), trim=str.strip)
    try:
        for row in sampled(sheet.rows()):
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


def _records(text: bytes, separator: str, checked: bool = True) -> Iterator[Record]:
    reader = csv.reader(_lines(text, separator), delimiter=separator, skipinitialspace=True)
    again, reread = _lines(text, separator), 0
    first = 1
    try:
        for cells in reader:
            last = reader.line_num
            # A stray quote swallows the lines after it, which only a strict reading notices.
            if last > first and checked:
                record, reread = islice(again, first - 1 - reread, last - reread), last
                list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            if len(cells) > MOST_COLUMNS and checked:
                raise InputError(f"line {first} {TOO_WIDE}")
            yield first, cells
            first = last + 1
    except csv.Error:
        raise InputError(
            f"line {first} opens a quote that is not closed, or is not a row of a table. "
            "Correct that line."
        ) from None
