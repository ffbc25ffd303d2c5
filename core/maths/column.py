"""One column of exact numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from operator import mul


@dataclass(frozen=True)
class Column:
    """Integers over one denominator, so that a million rows sum at the speed of `sum`."""

    numerators: tuple[int, ...]
    denominator: int

    @staticmethod
    def of(values: Iterable[Fraction]) -> "Column":
        values = list(values)
        denominator = lcm(*(value.denominator for value in values))
        return Column(tuple(int(value * denominator) for value in values), denominator)

    @staticmethod
    def reduced(numerators: list[int], denominator: int) -> "Column":
        """In lowest terms, so that 2.50 and 2.5 make equal columns."""
        common = gcd(denominator, *numerators)
        if common > 1:
            numerators = [numerator // common for numerator in numerators]
        return Column(tuple(numerators), denominator // common)

    def __getitem__(self, row: int) -> Fraction:
        return Fraction(self.numerators[row], self.denominator)

    def __len__(self) -> int:
        return len(self.numerators)

    def between(self, start: int, end: int) -> "Column":
        if end - start == len(self):
            return self
        return Column.reduced(list(self.numerators[start:end]), self.denominator)

    @property
    def total(self) -> Fraction:
        return Fraction(sum(self.numerators), self.denominator)

    def dot(self, other: "Column") -> Fraction:
        products = sum(map(mul, self.numerators, other.numerators))
        return Fraction(products, self.denominator * other.denominator)

    @cached_property
    def extreme_rows(self) -> tuple[int, int]:
        """The rows of the least and the greatest value."""
        values = self.numerators
        return values.index(min(values)), values.index(max(values))
