"""One column of cells to exact numbers, under one decimal mark."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from costbowl.core.errors import InputError
from costbowl.core.maths.dataset import Column
from costbowl.core.reading.cells.numerals import MARKS, Native, canonical, is_number, quote
from costbowl.core.reading.limits import MOST_DIGITS, MOST_EXPONENT

# Most cells are this simple, and need no more than this look.
_PLAIN = {
    mark: re.compile(rf"-?[0-9]{{1,20}}(?:[{mark}][0-9]{{1,20}})?").fullmatch for mark in MARKS
}
_NAMES = {".": "point", ",": "comma"}


class Quantity(NamedTuple):
    """`note` tells the user how cells that are not plain numbers were understood."""

    values: Column
    unit: str = ""
    note: str = ""


@dataclass(frozen=True)
class Cells:
    """The filled cells of a column, and the line of each."""

    label: str
    texts: list[str]
    lines: list[int]

    def followed_by(self, other: "Cells") -> "Cells":
        return Cells(self.label, self.texts + other.texts, self.lines + other.lines)

    def _misfits(self, mark: str) -> Iterator[int]:
        plain = _PLAIN[mark]
        return (
            index
            for index, cell in enumerate(self.texts)
            if not plain(cell) and canonical(cell, mark) is None
        )

    def possible_marks(self) -> list[str]:
        return [mark for mark in MARKS if next(self._misfits(mark), None) is None]

    def likeliest_mark(self) -> str:
        return min(MARKS, key=lambda mark: sum(1 for _ in self._misfits(mark)))

    def first_with_a_mark(self) -> int | None:
        marked = (
            index
            for index, cell in enumerate(self.texts)
            if ("." in cell or "," in cell)
            and not isinstance(cell, Native)
            and canonical(cell, ".") != canonical(cell, ",")
        )
        return next(marked, None)

    def fault(self, index: int, problem: str) -> InputError:
        return InputError(
            f"line {self.lines[index]}, {self.label}: {quote(self.texts[index])} {problem}"
        )

    def is_not(self, index: int, what: str) -> InputError:
        return self.fault(index, f"is not {what}. Correct it, or empty the cell to skip the row.")

    def numbers(self, mark: str) -> Column:
        plain, integers, places = _PLAIN[mark], [], []
        for index, cell in enumerate(self.texts):
            if plain(cell):
                whole, _, part = cell.partition(mark)
                integers.append(int(whole + part))
                places.append(len(part))
            else:
                integer, place = self._unusual(index, mark)
                integers.append(integer)
                places.append(place)
        most = max([0, *set(places)])
        scales = {place: 10 ** (most - place) for place in set(places)}
        scaled = [integer * scales[place] for integer, place in zip(integers, places, strict=True)]
        return Column.reduced(scaled, 10**most)

    def _unusual(self, index: int, mark: str) -> tuple[int, int]:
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
