"""Polynomials of rising degree, fitted to some rows and scored on rows that they have not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from random import Random

from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.polynomial import Polynomial, PowerSums


@dataclass(frozen=True)
class Split:
    """Rows to fit, and the sums of all the rows. The rest of those are the test set."""

    training: tuple[Point, ...]
    whole: PowerSums

    @cached_property
    def _sums(self) -> PowerSums:
        return PowerSums.of(Dataset.of(self.training), len(self.whole.xy) - 1)

    @cached_property
    def _curves(self) -> dict[int, Polynomial]:
        return {}

    def curve(self, degree: int) -> Polynomial:
        """The least-squares polynomial of the training rows."""
        if degree not in self._curves:
            self._curves[degree] = self._sums.fit(degree)
        return self._curves[degree]

    def training_error(self, degree: int) -> Fraction:
        """That polynomial's mean squared error on the training rows."""
        return self._sums.mean_squared_error(self.curve(degree))

    def test_error(self, degree: int) -> Fraction:
        """That polynomial's mean squared error on all the other rows."""
        return (self.whole - self._sums).mean_squared_error(self.curve(degree))


def leaving_out_each(dots: Sequence[Point], whole: PowerSums) -> tuple[Split, ...]:
    """For each dot in turn, the split that tests on it alone."""
    return tuple(Split((*dots[:row], *dots[row + 1 :]), whole) for row in range(len(dots)))


def spread_out_rows(dots: Sequence[Point], count: int) -> list[int]:
    """A seeded choice among sorted dots, each with another x, from the least x to the greatest.

    With the ends among them, no test is an extrapolation. The choice never looks at a fit.
    """
    columns = [list(rows) for _, rows in groupby(range(len(dots)), lambda row: dots[row].x)]
    # random() is the one method whose sequence Python keeps across versions.
    chance, inner = Random(0), columns[1:-1]

    def any_of(groups: list[list[int]]) -> int:
        rows = groups[int(chance.random() * len(groups))]
        return rows[int(chance.random() * len(rows))]

    cuts = [len(inner) * part // (count - 2) for part in range(count - 1)]
    strata = [columns[:1], *map(inner.__getitem__, map(slice, cuts, cuts[1:])), columns[-1:]]
    return [any_of(stratum) for stratum in strata]


def shuffled(rows: Sequence[int]) -> list[int]:
    """The rows in a seeded order."""
    chance = Random(0)
    return sorted(rows, key=lambda _: chance.random())
