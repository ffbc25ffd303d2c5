"""Parses one column of cells as exact numbers, under one decimal mark."""

import re
from collections.abc import Callable, Iterator, MutableSequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from itertools import compress, count
from typing import NamedTuple

from costbowl.core.errors import InputError
from costbowl.core.maths.column import Column
from costbowl.core.reading.cells.numerals import MARKS, Native, canonical, is_number, quote
from costbowl.core.reading.limits import MOST_DIGITS, MOST_EXPONENT
from costbowl.core.reading.refusals import RowError

# Most cells are this simple, and need no more than this look.
_PLAIN = re.compile(rb"-?0{1,20}(?:(?P<mark>[.,])(?P<part>0{1,20}))?\n")
_TO_SHAPE = bytes.maketrans(b"123456789", b"000000000")
_NAMES = {".": "point", ",": "comma"}


class Quantity(NamedTuple):
    """A column's values and their unit.

    `note` tells the user how cells that are not plain numbers were understood.
    """

    values: Column
    unit: str = ""
    note: str = ""
    # Whether the unit is the reader's choice, as it is for dates and durations.
    is_converted: bool = False


@dataclass(frozen=True)
class Cells:
    """The filled cells of a column, and the line of each."""

    label: str
    texts: list[str]
    lines: MutableSequence[int]
    # In a wide table, leaving out a cell's line would leave out every cell.
    is_row: bool = False

    def followed_by(self, other: "Cells") -> "Cells":
        """These cells and then the other's, as one column."""
        if not other.texts:
            return self
        return Cells(self.label, self.texts + other.texts, [*self.lines, *other.lines])

    @cached_property
    def _shapes(self) -> bytes:
        """A line for each cell, with every digit as 0. However long, a column has few shapes."""
        lines = "\n".join([*self.texts, ""])
        if lines.count("\n") > len(self.texts):
            lines = "".join(cell.replace("\n", " ") + "\n" for cell in self.texts)
        return lines.encode("ascii", "replace").translate(_TO_SHAPE)

    @cached_property
    def _plain(self) -> dict[bytes, re.Match[bytes] | None]:
        return {shape: _PLAIN.fullmatch(shape) for shape in set(BytesIO(self._shapes))}

    def _places(self, mark: str) -> dict[bytes, int]:
        """How many decimal places each plain shape has."""
        return {
            shape: len(found["part"] or b"")
            for shape, found in self._plain.items()
            if found and found["mark"] in (None, mark.encode())
        }

    def unusual(self, mark: str) -> Iterator[int]:
        """The indices of the cells that are not plain numbers with this decimal mark."""
        if shapes := self._plain.keys() - self._places(mark):
            yield from compress(count(), map(shapes.__contains__, BytesIO(self._shapes)))

    def not_ending_in_digits(self) -> Iterator[int]:
        """The indices of the cells that end in anything but a digit."""
        if shapes := {shape for shape in self._plain if not shape.endswith(b"0\n")}:
            yield from compress(count(), map(shapes.__contains__, BytesIO(self._shapes)))

    def _unreadable(self, mark: str) -> Iterator[int]:
        return (index for index in self.unusual(mark) if canonical(self.texts[index], mark) is None)

    def possible_marks(self) -> list[str]:
        """The decimal marks with which every cell is a number."""
        return [mark for mark in MARKS if next(self._unreadable(mark), None) is None]

    def likeliest_mark(self) -> str:
        """The decimal mark with which the most cells are numbers."""
        return min(MARKS, key=lambda mark: sum(1 for _ in self._unreadable(mark)))

    def first_with_a_mark(self) -> int | None:
        """The index of the first cell whose value depends on the decimal mark, if any does."""
        marked = (
            index
            for index, cell in enumerate(self.texts)
            if ("." in cell or "," in cell)
            and not isinstance(cell, Native)
            and canonical(cell, ".") != canonical(cell, ",")
        )
        return next(marked, None)

    def ambiguity(self, index: int, problem: str) -> InputError:
        """An error of the whole column, of which this cell is an example."""
        return InputError(self._about(index, problem))

    def fault(self, index: int, problem: str, code: str = "") -> RowError:
        """An error of one cell."""
        if self.is_row:
            return RowError(self._about(index, problem), None, self.texts[index])
        return RowError(self._about(index, problem), self.lines[index], code)

    def is_not(self, index: int, what: str) -> RowError:
        """An error of a cell that is unlike its column. If it recurs, it may mean "missing"."""
        cell = self.texts[index]
        recurs = self.texts.count(cell) > 1 and cell.isprintable() and len(cell) < 30
        return self.fault(index, f"is not {what}. Correct it if it is a slip.", cell * recurs)

    def _about(self, index: int, problem: str) -> str:
        return f"line {self.lines[index]}, {self.label}: {quote(self.texts[index])} {problem}"

    def numbers(self, mark: str) -> Column:
        """The cells' exact values. Raises for a cell that is not a number."""
        plain = self._places(mark)
        parsed = [self._parse(index, mark) for index in self.unusual(mark)]
        seen = {*plain.values(), *(places for _, places in parsed)}
        most = max([0, *seen])
        scales = {places: 10 ** (most - places) for places in seen}
        others = (integer * scales[places] for integer, places in parsed)
        by_shape = {shape: scales[places] for shape, places in plain.items()}
        scaled = [
            int(cell.replace(mark, "")) * scale if scale else next(others)
            for cell, scale in zip(
                self.texts, map(by_shape.get, BytesIO(self._shapes)), strict=True
            )
        ]
        return Column.reduced(scaled, 10**most)

    def _parse(self, index: int, mark: str) -> tuple[int, int]:
        """The digits as an integer, and how many of them are decimal places."""
        number = canonical(self.texts[index], mark)
        if number is None and is_number(self.texts[index]):
            raise self.fault(
                index,
                f"does not fit a column with a decimal {_NAMES[mark]}. "
                "Write all of its numbers one way, or check --decimal.",
            )
        if number is None:
            raise self.is_not(index, "a number")
        mantissa, _, power = number.partition("e")
        whole, _, part = mantissa.partition(".")
        part = part.rstrip("0")
        digits = (whole + part).lstrip("-0")
        # Lengths are checked before any arithmetic, so 1e999999999 costs nothing.
        if len(digits.rstrip("0")) > MOST_DIGITS:
            raise self.fault(index, f"has over {MOST_DIGITS} digits. Round it.")
        size = power.lstrip("+-0")[:9] or "0"
        place = len(part) - int(size) * (-1 if power.startswith("-") else 1)
        if int(size) > MOST_EXPONENT or (digits and abs(len(digits) - 1 - place) > MOST_EXPONENT):
            raise self.fault(index, f"has an exponent beyond ±{MOST_EXPONENT}. Use other units.")
        return (int(digits) * (-1 if whole.startswith("-") else 1), place) if digits else (0, 0)


MarkFinder = Callable[[Cells], str]
