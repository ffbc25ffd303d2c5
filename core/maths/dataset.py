"""Two columns of exact numbers."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from costbowl.core.maths.column import Column
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.statistics.descriptive import Statistics

# From this many rows on, numpy saves more time than its import takes.
_MANY_ROWS = 100_000


class Point(NamedTuple):
    """One row's x and y, which a plot draws as a dot."""

    x: Fraction
    y: Fraction


@dataclass(frozen=True)
class Dataset:
    """Rows of x and y. A lesson's are `sorted`."""

    x: Column
    y: Column

    @staticmethod
    def of(points: Iterable[tuple[Fraction, Fraction]]) -> "Dataset":
        """The dataset whose rows are these pairs (x, y)."""
        xs, ys = zip(*points, strict=True)
        return Dataset(Column.of(xs), Column.of(ys))

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, row: int) -> Point:
        return Point(self.x[row], self.y[row])

    def sorted(self) -> "Dataset":
        """The same rows in order of x, and of y where x ties."""
        return Dataset(*sorted_columns(self.x, self.y))

    @cached_property
    def stats(self) -> Statistics:
        """The count, sums, means and variances of the rows."""
        x, y = self.x, self.y
        return Statistics(len(self), x.total, y.total, x.dot(x), x.dot(y), y.dot(y))

    @cached_property
    def cost(self) -> QuadraticCost:
        """The rows' cost under the default convention. `Lesson.cost` is under the lesson's own."""
        return QuadraticCost(self.stats)

    @cached_property
    def rows_by_x(self) -> list[int]:
        """The rows' indices in order of x. Rows of equal x keep their order."""
        return sorted(range(len(self)), key=self.x.numerators.__getitem__)

    @property
    def median_row(self) -> int:
        """The row at the median x; of two middle rows, the lower."""
        return self.rows_by_x[(len(self) - 1) // 2]


def sorted_columns(*columns: Column) -> list[Column]:
    """The columns with their rows in order of the first, and of each next one where those tie."""
    numerators = _sorted_rows([column.numerators for column in columns])
    return [Column(each, old.denominator) for each, old in zip(numerators, columns, strict=True)]


def _sorted_rows(columns: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    if len(columns[0]) >= _MANY_ROWS:
        import numpy as np

        # Python's own sort takes the integers that are too long for numpy.
        with suppress(OverflowError):
            arrays = [np.array(column, np.int64) for column in columns]
            order = np.lexsort(arrays[::-1])
            return [tuple(array[order].tolist()) for array in arrays]
    return list(zip(*sorted(zip(*columns, strict=True)), strict=True))
