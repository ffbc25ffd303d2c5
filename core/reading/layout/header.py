"""Finds the rows above the data that name its columns."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import starmap

from costbowl.core.reading.cells.kinds import (
    DATE,
    DURATION,
    MEASURE,
    NOTHING,
    NUMBER,
    TEXT,
    Kind,
    holds,
    is_value,
    is_words,
)
from costbowl.core.reading.cells.measures import is_unit
from costbowl.core.reading.cells.numerals import is_number, quote
from costbowl.core.reading.sheet import Row, Sheet, is_comment

_YEAR = re.compile(r"(?:1[89]|2[01])\d\d\**")
# R writes X1990, and the World Bank 1990 [YR1990].
YEAR_AS_NAME = re.compile(r"(?:[XY]|YR)?([12]\d{3})(?: \[YR\1\]|\*+)?")
_MOST_ROWS = 6
_MOST_PREAMBLE_NUMBERS = 2


@dataclass(frozen=True)
class Header:
    """The names of a table's columns.

    `names` has one for each column, empty where there is none. `aliases` are all that a column
    answers to, the lowest first. `rows` are the header's as they stand in the file.
    """

    names: list[str]
    aliases: list[list[str]]
    rows: list[list[str]] = field(default_factory=list)
    notices: tuple[str, ...] = ()
    line: int = 0


def is_counter(rows: list[Row], column: int) -> bool:
    """Whether the column counts the rows, from 0 or from 1."""
    counts = [cell for row in rows if (cell := row.cell(column)).isdecimal()]
    return 2 * len(counts) > len(rows) and any(
        counts == list(map(str, range(first, first + len(counts)))) for first in (0, 1)
    )


class HeaderSearch:
    """Looks for the header among a sheet's first `rows`, of which `body` seem to be data."""

    def __init__(self, sheet: Sheet, rows: list[Row], body: list[Row], kinds: list[Kind]) -> None:
        self._sheet, self._rows, self._body, self._kinds = sheet, rows, body, kinds
        self._width = Counter(row.width for row in body).most_common(1)[0][0]
        # Plain numbers show best where the data starts.
        numbers = {column: kind for column, kind in enumerate(kinds) if kind is NUMBER}
        values = {column: kind for column, kind in enumerate(kinds) if kind.has_values}
        self._key_columns = numbers if len(numbers) > 1 else values

    def find(self) -> tuple[Header, int]:
        """The header, and the index of the first row of data."""
        rows = self._rows
        clean = [row for row in self._body if not self._has_names(row.cells)] or self._body
        first = rows.index(next(filter(self._fits, clean), clean[0]))
        header, start = self._header_above(first)
        if not header.rows and (later := self._header_below(first)):
            return later
        # The data starts below the last row that has only words where the numbers are.
        words = [index for index in range(start, first) if self._is_only_words(rows[index])]
        if not words or not header.rows:
            return header, start
        between = [row for row in rows[start : words[-1] + 1] if not is_comment(row)]
        name, *others = between[-1].filled if between else [""]
        if name and not others and self._kinds[0] is DATE:
            # pandas writes the name of an index on a row of its own.
            between.pop()
            names = [name, *header.names[1:]]
            aliases = [[name, *header.aliases[0]], *header.aliases[1:]]
            header = replace(header, names=names, aliases=aliases)
        return replace(header, notices=(*header.notices, *map(_left_out_notice, between))), words[
            -1
        ] + 1

    def _header_below(self, first: int) -> tuple[Header, int] | None:
        """A header just below the first numbers, which are then a preamble: `Station,12,40`."""
        rows = self._rows
        for index in range(first + 1, min(first + _MOST_PREAMBLE_NUMBERS, len(rows) - 3) + 1):
            names = None if is_comment(rows[index]) else self._as_names(rows[index])
            if names and self._is_only_words(rows[index]) and all(names[1 : self._width]):
                header = self._header(index, names)
                notices = (*header.notices, *map(_left_out_notice, rows[first:index]))
                return replace(header, notices=notices), index + 1
        return None

    def _fits(self, row: Row) -> bool:
        return all(holds(cell) in (kind, NOTHING) for cell, kind in self._key_cells(row.cells))

    def _is_only_words(self, row: Row) -> bool:
        over_values = (
            each for each in zip(row.cells, self._kinds, strict=False) if each[1].has_values
        )
        return any(starmap(is_words, over_values)) and not any(map(is_value, row.cells))

    def _header_above(self, first: int) -> tuple[Header, int]:
        """The header of the data whose first sound row is this, and the index just below it."""
        rows = self._rows
        if self._names_are_numbers(rows[first:]):
            return self._header(first, rows[first].cells), first + 1
        start, commented = first, None
        for index in range(first - 1, -1, -1):
            row = rows[index]
            names = None if _is_dated_note(row, self._width) else self._as_names(row)
            if names and is_comment(row):
                commented = commented or ((index, names) if index == start - 1 else None)
            elif names and not (commented and rows[index + 1].line > row.line + 1):
                above = self._as_names(rows[index - 1]) if index else None
                if above and any(map(is_number, names)) and sum(map(is_number, names)) < 3:
                    return self._header(index - 1, above), index
                below = rows[index + 1]
                if index + 1 < start and self._sheet.separator != " " and _are_units(below.cells):
                    return self._header(index + 1, below.cells), index + 2
                return self._header(index, names), index + 1
            elif index == start - 1 and not any(map(is_words, row.cells)):
                # A first row with a gap or a slip is data, to be reported as any other would be.
                start = index
        if commented:
            return self._header(*commented), start
        top = rows[start]
        if len(rows) > start + 1 and all(
            kind is NUMBER and holds(top.cell(column)) is MEASURE
            for column, kind in self._key_columns.items()
        ):
            notice = f"Line {top.line} ({quote(' '.join(top.cells))}) was taken as the header."
            return replace(self._header(start, top.cells), notices=(notice,)), start + 1
        passed = [row for row in rows[:start] if not is_comment(row)][-1:]
        return self._nameless(*map(_left_out_notice, passed)), start

    def _nameless(self, *notices: str) -> Header:
        return Header([""] * self._width, [[]] * self._width, notices=notices)

    def _key_cells(self, cells: list[str]) -> list[tuple[str, Kind]]:
        return [
            (cells[each], kind) for each, kind in self._key_columns.items() if each < len(cells)
        ]

    def _has_names(self, cells: list[str]) -> bool:
        return any(_is_name(cell, kind) for cell, kind in self._key_cells(cells))

    def _as_names(self, row: Row) -> list[str] | None:
        cells = self._split_names(row) if self._sheet.separator == " " else row.cells
        for cell, kind in self._key_cells(cells):
            if holds(cell) is kind and not _YEAR.fullmatch(cell):
                return None
        named = sum(map(bool, cells)) >= min(2, self._width) and self._has_names(cells)
        return cells if named else None

    def _split_names(self, row: Row) -> list[str]:
        """Between spaces, a name may have spaces of its own: `time (s)   top speed`."""
        words = row.cells[is_comment(row) :]
        typed = "".join(self._sheet.first_lines[row.line - 1 : row.line])
        typed = typed.lstrip("#/% ") if is_comment(row) else typed
        splits = [_with_units_joined(words), re.split(r"\s{2,}|\t", typed.strip()), words]
        if len(words) < self._width and _are_units(units := _with_units_joined(words)):
            return self._aligned(units, typed)
        # A lone phrase is a title, not a header that leaves out the row names.
        short = [names for names in splits if len(names) == self._width - 1 and len(names) > 1]
        return next((names for names in splits if len(names) == self._width), [*short, []][0])

    def _aligned(self, units: list[str], typed: str) -> list[str]:
        """A short row of units, with each over the nearest column of the first row of data."""
        line = self._body[0].line
        below = "".join(self._sheet.first_lines[line - 1 : line]).expandtabs()
        centres = [sum(found.span()) for found in re.finditer(r"\S+", below)][: self._width]
        cells, end, typed = [""] * self._width, 0, typed.expandtabs()
        for unit in units if centres else ():
            end = typed.find(unit, end) + len(unit)
            distances = [abs(centre - 2 * end + len(unit)) for centre in centres]
            if cells[column := distances.index(min(distances))]:
                return []
            cells[column] = unit
        return cells

    def _names_are_numbers(self, rows: list[Row]) -> bool:
        """A header of years over columns that are not years, or the ',0,1' that pandas writes."""
        top, below = rows[0], [row for row in rows[1:] if row.cells != rows[0].cells]
        if len(top.cells) > 2 and top.cells == ["", *map(str, range(len(top.cells) - 1))]:
            return bool(below) and below[0].cells[0] == "0"
        years = [top.cell(column) for column in self._key_columns]
        if is_number(top.cells[0]) or not years or not all(map(_YEAR.fullmatch, years)):
            return False
        others = [
            bool(_YEAR.fullmatch(row.cell(each))) for row in below for each in self._key_columns
        ]
        if len(years) > 2 and sorted(set(years)) in (years, years[::-1]):
            return 2 * sum(others) < len(others)
        return len(below) > 1 and not any(others)

    def _header(self, index: int, lowest: list[str]) -> Header:
        """Builds the header from its lowest row, and any rows of names directly above that."""
        stack, line = [lowest], self._rows[index].line
        for row in reversed(self._rows[max(index - _MOST_ROWS, 0) : index]):
            touching = row.line == line - len(stack) or (len(stack) == 1 and _are_units(lowest))
            prose = is_comment(row) and not _are_units(lowest)
            if prose or not touching or not (names := self._as_names(row)):
                break
            stack.append(names)
        rows = [row.cells for row in self._rows[index + 1 - len(stack) : index + 1]]
        if len(stack) > 1 and _are_units(lowest):
            units = lowest + [""] * len(stack[1])
            stack[:2] = [list(map(_name_and_unit, stack[1], units))]
        names, notices = stack[0], []
        if self._leaves_out_row_names(names):
            stack = [["", *names] for names in stack]
            notices.append(
                f"The header on line {line} is one name short, so column 1 was taken as row names."
            )
        elif self._leaves_out_values(names):
            if len(words := _with_units_joined(" ".join(names).split())) != self._width:
                return self._nameless(
                    f"The header on line {line} names {len(names)} of the {self._width} columns, "
                    "so it was left out. Name them all, or choose columns by number."
                )
            stack = [words]
        return Header(*_merged_names(stack), rows, tuple(notices), line)

    def _leaves_out_row_names(self, names: list[str]) -> bool:
        """R's write.table and a printed data frame give the first column no place in the header."""
        body = self._body
        if not names[-1] or sum(row.width == len(names) + 1 for row in body) * 2 <= len(body):
            return False
        counts = self._sheet.separator != "," and is_counter(body, 0)
        # Between spaces, a date and its time are two cells under one name.
        return counts or (
            self._kinds[0] in (TEXT, DATE, NOTHING) and self._kinds[:2] != [DATE, DURATION]
        )

    def _leaves_out_values(self, names: list[str]) -> bool:
        """Between commas, extra cells may be halves of numbers: that is an error of their row."""
        unnamed = self._kinds[len(names) : self._width]
        if self._sheet.separator == "," and NUMBER in unnamed:
            return False
        return any(kind.has_values for kind in unnamed)


def _is_name(cell: str, over: Kind) -> bool:
    period = holds(cell) is DATE or (holds(cell) is TEXT and bool(YEAR_AS_NAME.fullmatch(cell)))
    return is_words(cell, over) or (period and over is NUMBER)


def _is_dated_note(row: Row, width: int) -> bool:
    """As `Updated; 15/06/2024 09:30` is. Over one column, only a plain date is a name."""
    dates = [cell for cell in row.cells if holds(cell) is DATE]
    return len(dates) == 1 and (":" in dates[0] or row.width < width)


def _left_out_notice(row: Row) -> str:
    return (
        f"Line {row.line} ({quote(' '.join(row.cells))}) is neither a row of data nor one name "
        "for each column, so it was left out."
    )


def _are_units(cells: list[str]) -> bool:
    return all(map(is_unit, cells)) and not any(map(is_value, cells))


def _name_and_unit(name: str, unit: str) -> str:
    return f"{name} ({unit.strip('()[]')})" if unit.strip("-") else name


def _with_units_joined(words: list[str]) -> list[str]:
    """Joins each unit to the name before it: "mass", "(kg)" becomes "mass (kg)"."""
    names: list[str] = []
    for word in words:
        last = names[-1] if names else "("
        unclosed = last.count("(") + last.count("[") > last.count(")") + last.count("]")
        follows = word.startswith(("(", "[", "/")) and not last.startswith(("(", "["))
        if names and (unclosed or follows or last.endswith(" /")):
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names


def _filled_rightwards(row: list[str]) -> list[str]:
    last = ""
    return [last := name or last for name in row]


def _merged_names(stack: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """A column's name is its lowest, with the one above if other columns share it."""
    width = len(stack[0])
    lowest, *upper = ([" ".join(name.split()) for name in row + [""] * width] for row in stack)
    # A merged cell is saved in the first of its columns.
    filled = list(map(_filled_rightwards, upper))
    column_names = [
        [name for name in (lowest[column], *(row[column] for row in filled)) if name]
        for column in range(width)
    ]
    shared = Counter(lowest[:width])
    names = [
        " ".join(levels[1::-1] if own and shared[own] > 1 else levels[:1])
        for own, levels in zip(lowest, column_names, strict=False)
    ]
    return names, [[*levels, " ".join(levels[::-1])] if levels else [] for levels in column_names]
