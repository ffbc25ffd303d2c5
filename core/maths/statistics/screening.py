"""The search of every row for the one that stands out: in floats, then confirmed exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import isqrt, lcm, sqrt

import numpy as np
from numpy.typing import NDArray

from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.maths.statistics.influence import cooks_distance, residual

Floats = NDArray[np.float64]

# Several times the rounding error that a score can gather.
_SLACK = 1e-13


@dataclass(frozen=True)
class Screening:
    """Each float is rounded from an exact difference, so no digits cancel, even with timestamps."""

    data: Dataset

    @cached_property
    def fit(self) -> Inference:
        return Inference(self.data.cost)

    @cached_property
    def distances(self) -> Floats:
        """x − x̄, scaled so that the squares add to 1. The inputs must have spread."""
        cost, xs = self.data.cost, self.data.x
        count, total = cost.count, int(cost.sum_x * xs.denominator)
        squares = cost.spread * (count * xs.denominator) ** 2
        size = isqrt(int(squares))
        values: Floats = np.fromiter(
            ((count * x - total) / size for x in xs.numerators), float, count
        )
        return values * sqrt(size**2 / squares)

    @cached_property
    def residuals(self) -> Floats:
        """Scaled so that the squares add to 1. The fit must not be perfect."""
        data, line = self.data, self.data.cost.bottom
        terms = line.w / data.x.denominator, Fraction(1, data.y.denominator), line.b
        common = lcm(*(term.denominator for term in terms))
        by_x, by_y, lift = (int(term * common) for term in terms)
        squares = self.fit.residual_squares * common**2
        size = isqrt(int(squares))
        rows = zip(data.x.numerators, data.y.numerators, strict=True)
        values: Floats = np.fromiter(((by_y * y - by_x * x - lift) / size for x, y in rows), float)
        return values * sqrt(size**2 / squares)

    @cached_property
    def leverages(self) -> Floats:
        return 1 / len(self.data) + self.distances**2

    @cached_property
    def greatest_leverage_row(self) -> int:
        rows = sorted(self.data.x.extreme_rows)
        return max(rows, key=lambda row: self.fit.leverage(self.data.x[row]))

    @cached_property
    def most_influential_row(self) -> int:
        """That of the greatest Cook's distance; where that is undefined, of greatest leverage."""
        data, edge = self.data, self.greatest_leverage_row
        if cooks_distance(data.cost, data[edge]) is None:
            return edge
        return self._greatest(
            lambda leverages: leverages / (1 - leverages) ** 2,
            lambda row: cooks_distance(data.cost, data[row]) or Fraction(0),
        )

    @cached_property
    def strayest_row(self) -> int:
        """That of the greatest studentised residual. There must be spread and scatter."""
        return self._greatest(lambda leverages: 1 / (1 - leverages), self.squares_owed_to)

    def squares_owed_to(self, row: int) -> Fraction:
        """How far the residuals' sum of squares falls when the line is fitted without this row."""
        dot = self.data[row]
        room = 1 - self.fit.leverage(dot.x)
        return residual(self.data.cost, dot) ** 2 / room if room else Fraction(0)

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


@lru_cache(maxsize=1)
def screening_of(data: Dataset) -> Screening:
    """One pass over the rows, shared by the clips that need it."""
    return Screening(data)
