"""Codes for a missing value, such as −999: those that the user names, and those that we suspect."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import compress, count, pairwise

from costbowl.core.errors import InputError
from costbowl.core.maths.column import Column
from costbowl.core.reading.cells.column import Cells
from costbowl.core.reading.cells.numerals import CURRENCY, MISSING
from costbowl.core.reading.options import NO_CODE

_USUAL_CODE = re.compile(r"-?(?:99+(?:\.9+)?|9\.99+|999+[78])|-(?:777+|888+|32768|999\.25)")
_MONEY = re.compile(rf"(?i:price|cost|preis|prix|precio|价格)|{CURRENCY}(?![a-z])")
# How many times beyond the other values a code lies, and how often one of no usual form recurs.
_FAR = 3
_OFTEN = 3


def blanking(codes: Iterable[str], trim: Callable[[str], str]) -> Callable[[str], str]:
    """`trim`, which then turns a cell that is one of the codes into a gap."""
    gaps = {code.casefold(): MISSING for code in codes if code != NO_CODE}
    return (lambda cell: gaps.get((text := trim(cell)).casefold(), text)) if gaps else trim


def rows_with_codes(column: Column, codes: Iterable[str]) -> list[int]:
    """The rows whose value is one of the codes, however it was written."""
    numerators = set()
    for code in codes:
        with suppress(InputError):
            cells = Cells("", [code], [0])
            numerator = cells.numbers(cells.likeliest_mark())[0] * column.denominator
            numerators |= {int(numerator)} if numerator.denominator == 1 else set()
    coded = map(numerators.__contains__, column.numerators if numerators else ())
    return list(compress(count(), coded))


def suspected_code(column: Column, name: str) -> tuple[int, str] | None:
    """The first row and the text of a value that is probably a code. `name` has the unit too.

    A code is the least or the greatest value, and stands apart from the rest.
    """

    def text(numerator: int) -> str:
        return format(Decimal(numerator) / column.denominator, "f")

    def is_usual(numerator: int) -> bool:
        return _USUAL_CODE.fullmatch(text(numerator)) is not None

    low_row, high_row = column.extreme_rows
    low, high = column.numerators[low_row], column.numerators[high_row]
    test_low = low < 0 and (is_usual(low) or column.numerators.count(low) >= _OFTEN)
    test_high = high > 0 and is_usual(high) and not _MONEY.search(name)
    if not (test_low or test_high):
        return None
    rest = sorted(set(column.numerators))[test_low : -1 if test_high else None]
    # A survey may have several codes, such as −999 and −888.
    while len(rest) > 2 and rest[0] < 0 and is_usual(rest[0]):
        del rest[0]
    while len(rest) > 2 and is_usual(rest[-1]):
        del rest[-1]
    if not rest or len(column) < _OFTEN:
        return None
    if test_low and _is_low_code(low, rest, is_usual(low)):
        return low_row, text(low)
    # One mark of 99 in a weak class is real, and so is one 999 among 19, 49 and 99.
    like_prices = all(text(each).endswith("9") for each in rest)
    enough = column.numerators.count(high) > 1 or Fraction(high, column.denominator) > 100
    if test_high and enough and not like_prices and high > _FAR * max(rest[-1], -rest[0]) > 0:
        return high_row, text(high)
    return None


def _is_low_code(value: int, rest: list[int], is_usual: bool) -> bool:
    gap, span = rest[0] - value, rest[-1] - rest[0]
    if is_usual:
        return rest[0] >= 0 or 0 < span < gap
    if len(rest) < _OFTEN:
        return False
    # The levels −10, 0, 10 and 20 of an experiment recur too, but are evenly spaced.
    step = max(upper - lower for lower, upper in pairwise(rest[: len(rest) // 2 + 2]))
    return gap > _FAR * (step if rest[0] >= 0 else span)
