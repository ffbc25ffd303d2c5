"""Splits CSV and other separated text into rows, and finds its separator."""

import csv
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from itertools import islice

from costbowl.core.errors import InputError
from costbowl.core.reading.cells.kinds import NOTHING, TEXT, holds
from costbowl.core.reading.formats.decoding import decode
from costbowl.core.reading.limits import MOST_CHARACTERS_IN_A_LINE, MOST_COLUMNS, TOO_WIDE
from costbowl.core.reading.options import Lines
from costbowl.core.reading.refusals import RowError
from costbowl.core.reading.sheet import Record, Sheet, sampled

_SEPARATORS = ("\t", ";", "|", ",", " ")
_SAMPLE_CHARACTERS = 300_000


def text_sheet(content: bytes, encoding: str | None, chosen: Lines) -> Sheet:
    """The rows of a text file. Only the `chosen` lines decide its separator, or raise errors."""
    text, notices = decode(content, encoding)
    # As bytes, a large file takes a quarter of the room that StringIO would give it.
    whole, head = (
        part.encode(errors="surrogatepass") for part in (text, text[:_SAMPLE_CHARACTERS])
    )
    _check_line_lengths(whole)
    sample = "".join(line for number, line in enumerate(_lines(head), 1) if number in chosen)
    typical = sample.encode(errors="surrogatepass") or head
    separator = max(_SEPARATORS, key=lambda separator: _score(typical, separator))
    return Sheet(
        lambda: _records(whole, separator, chosen),
        separator,
        list(_lines(head)),
        notices,
        str.strip,
    )


def _check_line_lengths(text: bytes) -> None:
    # A line that is too long covers a whole stretch of half the limit, so few files need a count.
    half = MOST_CHARACTERS_IN_A_LINE // 2
    if any(text.find(b"\n", end - half, end) < 0 for end in range(half, len(text) + 1, half)):
        for number, line in enumerate(_lines(text), 1):
            if len(line) > MOST_CHARACTERS_IN_A_LINE:
                raise InputError(f"line {number} {TOO_WIDE}")


def _lines(text: bytes, separator: str = "") -> Iterator[str]:
    lines = TextIOWrapper(BytesIO(text), "utf-8", "surrogatepass")
    return map(" ".join, map(str.split, lines)) if separator == " " else lines


def _score(head: bytes, separator: str) -> tuple[int, int, int]:
    """How well a separator splits the text: the right one leaves fewest numbers inside text."""
    if separator.encode() not in head and separator != " ":
        return 0, 0, -len(head)
    full = partial = stuck = 0
    sheet = Sheet(lambda: _records(head, separator, None), trim=str.strip)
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
    rank = (full > 0) + (2 * full > partial)
    # Beside an outcome in words, no row has two numbers.
    return 2 * rank or int(partial > 2), full - stuck, partial


def _records(text: bytes, separator: str, checked: Lines | None) -> Iterator[Record]:
    """Splits the text into rows. A faulty line is an error if it is among the `checked` ones."""
    first = 1
    while True:
        before = first - 1
        lines = islice(_lines(text, separator), before, None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        again, reread = _lines(text, separator), 0
        try:
            for cells in reader:
                last = before + reader.line_num
                # A stray quote swallows the lines after it, which only a strict reading notices.
                if last > first and checked:
                    record, reread = islice(again, first - 1 - reread, last - reread), last
                    list(
                        csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True)
                    )
                if len(cells) > MOST_COLUMNS and checked and first in checked:
                    raise RowError(f"line {first} {TOO_WIDE}", first)
                yield first, cells
                first = last + 1
            return
        except csv.Error:
            if not checked or first in checked:
                raise RowError(
                    f"line {first} opens a quote that is not closed, or is not a row of a table. "
                    "Correct that line.",
                    first,
                ) from None
            first += 1
