"""The search of every row for the one that stands out: in floats, then confirmed exactly."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import repeat
from math import isqrt, sqrt
from operator import truediv

import numpy as np
from numpy.typing import NDArray

from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.residuals import exact_errors
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.maths.statistics.influence import cooks_distance

Floats = NDArray[np.float64]

# Several times the rounding error that a score can gather.
_SLACK = 1e-13


@dataclass(frozen=True)
class Screening:
    """Every row's residual and leverage as arrays, and the rows that stand out by them.

    Each float is rounded from an exact difference, so no digits cancel, even with timestamps.
    """

    data: Dataset

    @cached_property
    def fit(self) -> Inference:
        """The least-squares fit of all the rows."""
        return Inference(self.data.stats)

    @cached_property
    def distances(self) -> Floats:
        """x − x̄, scaled so that the squares add to 1. The inputs must have spread."""
        stats, xs = self.data.stats, self.data.x
        count, total = stats.count, int(stats.sum_x * xs.denominator)
        distances = (count * x - total for x in xs.numerators)
        return _normalised(distances, stats.sxx * (count * xs.denominator) ** 2)

    @cached_property
    def residuals(self) -> Floats:
        """Each row's residual, scaled so that the squares add to 1. Not for a perfect fit."""
        errors, denominator = exact_errors(self.data, self.fit.line)
        return -_normalised(errors, self.fit.residual_squares * denominator**2)

    @property
    def curve_correlation(self) -> float:
        """The correlation of the residuals with a term in x²."""
        distances = self.distances
        return _correlation(distances**2 - distances * np.sum(distances**3), self.residuals)

    @property
    def funnel_correlation(self) -> float:
        """The correlation of the residuals' size with x (Glejser's test)."""
        sizes = np.abs(self.residuals) / np.sqrt(np.maximum(1 - self.leverages, 1e-12))
        return _correlation(sizes, self.distances)

    @cached_property
    def leverages(self) -> Floats:
        """Each row's leverage."""
        return 1 / len(self.data) + self.distances**2

    @cached_property
    def greatest_leverage_row(self) -> int:
        """The row whose x is farthest from the mean."""
        rows = sorted(self.data.x.extreme_rows)
        return max(rows, key=lambda row: self.fit.leverage(self.data.x[row]))

    @cached_property
    def most_influential_row(self) -> int:
        """The row of greatest Cook's distance, or failing that of greatest leverage."""
        data, edge = self.data, self.greatest_leverage_row
        if cooks_distance(self.fit, data[edge]) is None:
            return edge
        return self._greatest(
            lambda leverages: leverages / (1 - leverages) ** 2,
            lambda row: cooks_distance(self.fit, data[row]) or Fraction(0),
        )

    @cached_property
    def most_outlying_row(self) -> int:
        """The row of greatest studentised residual. It needs unequal x, and scatter."""
        return self._greatest(lambda leverages: 1 / (1 - leverages), self.squares_saved_without)

    @cached_property
    def most_tilting_rows(self) -> tuple[int, ...]:
        """Rows that include the two without which the slope is least and greatest.

        There must be spread and scatter.
        """
        # Near 1, a float's 1 − leverage is noise, so those few rows are always included.
        high = self.leverages > 0.5
        tilts = np.where(high, 0, self.distances * self.residuals / (1 - self.leverages * ~high))
        return int(tilts.argmin()), int(tilts.argmax()), *np.flatnonzero(high).tolist()

    def squares_saved_without(self, row: int) -> Fraction:
        """How far the residuals' sum of squares falls when the line is fitted without this row."""
        dot = self.data[row]
        room = 1 - self.fit.leverage(dot.x)
        return self.fit.residual(dot) ** 2 / room if room else Fraction(0)

    def _greatest(
        self, weight: Callable[[Floats], Floats], exact: Callable[[int], Fraction]
    ) -> int:
        """The first row of the greatest exact score, which goes as residual² × weight."""
        # Near 1, a float's 1 − leverage is noise. Leverages add to 2, so few are this high.
        high = self.leverages > 0.5
        scores = self.residuals**2 * weight(np.where(high, 0.5, self.leverages))
        rows = np.flatnonzero(high | (scores >= scores.max() * (1 - _SLACK))).tolist()
        xs, ys = self.data.x.numerators, self.data.y.numerators
        distinct: dict[tuple[int, int], int] = {(xs[row], ys[row]): row for row in reversed(rows)}
        return max(sorted(distinct.values()), key=exact)


def _normalised(integers: Iterable[int], squares: Fraction) -> Floats:
    """The integers over the root of their sum of squares, which may be too large for a float."""
    size = isqrt(int(squares))
    values: Floats = np.fromiter(map(truediv, integers, repeat(size)), float)
    return values * sqrt(size**2 / squares)


def _correlation(values: Floats, standardised: Floats) -> float:
    """Pearson's r with standardised values. 0 if `values` differ only by rounding."""
    centred = values - values.mean()
    squares = np.sum(centred**2)
    if squares <= 1e-18 * np.sum(values**2):
        return 0.0
    return float(np.sum(centred * standardised) / np.sqrt(squares))


@lru_cache(maxsize=1)
def screening_of(data: Dataset) -> Screening:
    """The data's `Screening`, cached so that the clips share one pass over the rows."""
    return Screening(data)
