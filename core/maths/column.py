"""One column of exact numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from operator import mul


@dataclass(frozen=True)
class Column:
    """A column of exact numbers.

    They are integers over one denominator, so that a million rows sum at the speed of `sum`.
    """

    numerators: tuple[int, ...]
    denominator: int

    @staticmethod
    def of(values: Iterable[Fraction]) -> "Column":
        """The column that holds these values."""
        values = list(values)
        denominator = lcm(*(value.denominator for value in values))
        return Column(tuple(int(value * denominator) for value in values), denominator)

    @staticmethod
    def reduced(numerators: list[int], denominator: int) -> "Column":
        """The column of these fractions in lowest terms, so that 2.50 and 2.5 are equal."""
        common = gcd(denominator, *numerators)
        if common > 1:
            numerators = [numerator // common for numerator in numerators]
        return Column(tuple(numerators), denominator // common)

    def __getitem__(self, row: int) -> Fraction:
        return Fraction(self.numerators[row], self.denominator)

    def __len__(self) -> int:
        return len(self.numerators)

    def between(self, start: int, end: int) -> "Column":
        """The rows from `start` up to, but not including, `end`."""
        if end - start == len(self):
            return self
        return Column.reduced(list(self.numerators[start:end]), self.denominator)

    def taking(self, rows: Sequence[int]) -> "Column":
        """Just the rows at these indices, which are in order and do not repeat."""
        if len(rows) == len(self):
            return self
        return Column.reduced(list(map(self.numerators.__getitem__, rows)), self.denominator)

    @property
    def total(self) -> Fraction:
        """The sum of the values."""
        return Fraction(sum(self.numerators), self.denominator)

    def dot(self, other: "Column") -> Fraction:
        """The sum of the products of the two columns' values, row by row."""
        products = sum(map(mul, self.numerators, other.numerators))
        return Fraction(products, self.denominator * other.denominator)

    @cached_property
    def extreme_rows(self) -> tuple[int, int]:
        """The rows of the least and the greatest value."""
        values = self.numerators
        return values.index(min(values)), values.index(max(values))
