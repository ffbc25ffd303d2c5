"""The numbers of a table's rows, while it is still being decided which are observations."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress

from costbowl.core.maths.column import Column

# Lines, each with a numerator over its column's denominator.
Extras = list[tuple[int, int]]


@dataclass(frozen=True)
class Values:
    """The columns x and y, and each row's line. The columns are not in lowest terms.

    `extras` are the values of rows that lack the other value, which a spreadsheet's total counts.
    """

    columns: Sequence[Column]
    lines: Sequence[int]
    extras: Sequence[Extras]

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, row: int) -> list[Fraction]:
        return [column[row] for column in self.columns]

    @cached_property
    def totals(self) -> list[Fraction]:
        """The sums of x and of y."""
        return [column.total for column in self.columns]

    def without(self, rows: Collection[int]) -> "Values":
        """All rows but those at these indices."""
        if not rows:
            return self
        kept = [True] * len(self)
        for row in rows:
            kept[row] = False
        columns = [
            Column(tuple(compress(column.numerators, kept)), column.denominator)
            for column in self.columns
        ]
        return Values(columns, list(compress(self.lines, kept)), self.extras)
