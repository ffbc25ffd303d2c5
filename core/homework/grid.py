"""The round values that a variant's x and y may take: about those of the teacher's columns."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from costbowl.core.maths.column import Column
from costbowl.core.maths.rounding import round_near

_SAMPLED = 1000
# The share of the values at each end that is ignored, so that an outlier sets no range.
_TRIMMED = Fraction(1, 20)


@dataclass(frozen=True)
class Grid:
    """The multiples of `step`, from `first` × step to `last` × step."""

    step: Fraction
    first: int
    last: int

    @staticmethod
    def for_x(column: Column) -> "Grid":
        """From 9 to 13 values. Whole numbers, such as years, stay whole."""
        low, high = _usual_range(column, spread_if_equal=Fraction(1, 100))
        step = round_near((high - low) / 10)
        if column.denominator == 1:
            step = max(step, Fraction(1))
        first = ceil(low / step)
        return Grid(step, first, first + min(max(floor(high / step) - first, 8), 12))

    @staticmethod
    def for_y(column: Column) -> "Grid":
        """From about 25 to 65 values. They keep the column's sign, if it has only one."""
        low, high = _usual_range(column, spread_if_equal=Fraction(1, 2))
        step = round_near((high - low) / 40)
        return Grid(step, floor(low / step), ceil(high / step))

    @property
    def span(self) -> int:
        """The number of steps from the first value to the last."""
        return self.last - self.first


def _usual_range(column: Column, spread_if_equal: Fraction) -> tuple[Fraction, Fraction]:
    """The range of most of the values. If all are equal, it reaches that share to either side."""
    values = sorted(column.numerators[:: ceil(len(column) / _SAMPLED)])
    trimmed = floor(len(values) * _TRIMMED)
    low, high = (Fraction(values[at], column.denominator) for at in (trimmed, -1 - trimmed))
    if low == high:
        low, high = (column[row] for row in column.extreme_rows)
    if low < high:
        return low, high
    reach = abs(low) * spread_if_equal
    return (low - reach, high + reach) if low else (low, Fraction(10))
