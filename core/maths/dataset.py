"""Two columns of exact numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from operator import mul
from typing import NamedTuple

from costbowl.core.maths.cost import Cost


class Point(NamedTuple):
    """One row: one dot."""

    x: Fraction
    y: Fraction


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


@dataclass(frozen=True)
class Dataset:
    """The rows of a lesson, in the order of their file."""

    x: Column
    y: Column

    @staticmethod
    def of(points: Iterable[tuple[Fraction, Fraction]]) -> "Dataset":
        xs, ys = zip(*points, strict=True)
        return Dataset(Column.of(xs), Column.of(ys))

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, row: int) -> Point:
        return Point(self.x[row], self.y[row])

    @cached_property
    def cost(self) -> Cost:
        """Under the default convention. `Lesson.cost` is under the lesson's own."""
        x, y = self.x, self.y
        return Cost(len(self), x.total, y.total, x.dot(x), x.dot(y), y.dot(y))

    @cached_property
    def rows_by_x(self) -> list[int]:
        return sorted(range(len(self)), key=self.x.numerators.__getitem__)

    @property
    def median_row(self) -> int:
        """The row at the median x; of two middle rows, the lower."""
        return self.rows_by_x[(len(self) - 1) // 2]
