"""Rows whose y is yes or no: how a threshold makes them, and what can be said of them exactly."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor

from costbowl.core.maths.column import Column
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.line import Line
from costbowl.core.maths.logistic import Outcomes, logit
from costbowl.core.maths.rounding import round_near, roundest_between
from costbowl.core.maths.units import Units

# Thresholds are tried at these twentieths of the sorted y, from the median outward.
_TWENTIETHS = 10, 9, 11, 8, 12, 7, 13, 6, 14, 5, 15, 4, 16


@dataclass(frozen=True)
class Classes:
    """Rows in order of x, whose y is 1 for yes and 0 for no. Both occur, and x varies."""

    data: Dataset

    @staticmethod
    def split(data: Dataset, threshold: Fraction, above: bool = True) -> "Classes":
        """The rows with yes where y is above the threshold, or else where it is not."""
        limit, (low, high) = floor(threshold * data.y.denominator), (0, 1) if above else (1, 0)
        labels = [high if y > limit else low for y in data.y.numerators]
        return Classes(Dataset(data.x, Column(tuple(labels), 1)))

    @cached_property
    def gap(self) -> tuple[Fraction, Fraction] | None:
        """The x at which one group ends and the x at which the other starts. None if they overlap.

        The two are equal if the groups only touch. There is then no best curve either.
        """
        x, labels = self.data.x, self.data.y.numerators
        backwards = labels[::-1]
        for left in (0, 1):
            end, start = x[len(x) - 1 - backwards.index(left)], x[labels.index(1 - left)]
            if end <= start:
                return end, start
        return None

    @cached_property
    def units(self) -> Units:
        """Round units in which x has a mean near 0 and a standard deviation near 1."""
        mean, std = self.data.stats.mean_x, self.data.stats.std_x
        origin = roundest_between(mean - std / 4, mean + std / 4)
        return Units(origin, roundest_between(std * Fraction(9, 10), std * Fraction(11, 10)))

    @cached_property
    def outcomes(self) -> Outcomes:
        """Every row, in floats and in `units`."""
        import numpy as np

        x, units = self.data.x, self.units
        # Subtracting in integers keeps the digits of a timestamp.
        first, span = x.numerators[0], x.numerators[-1] - x.numerators[0]
        shares = np.array([(each - first) / span for each in x.numerators])
        low, high = float(units.x(x[0])), float(units.x(x[-1]))
        signs = 2 * np.array(self.data.y.numerators, float) - 1
        return Outcomes(low + (high - low) * shares, signs, np.full(len(x), 1 / len(x)))

    @cached_property
    def best(self) -> Line | None:
        """The score of least log loss, in the file's units. None if the groups do not overlap."""
        if self.gap:
            return None
        if not self.data.stats.sxy:
            return Line(Fraction(0), Fraction(logit(float(self.data.stats.mean_y))))
        return self.units.original_line(Line(*map(Fraction, self.outcomes.best_fit())))

    def parting_line(self) -> Line:
        """For groups that do not overlap: a round, steep score that is 0 between them."""
        assert self.gap
        (end, start), x = self.gap, self.data.x
        steepness = max(24 / (x[-1] - x[0]), 6 / (start - end) if start > end else 0)
        w = round_near(Fraction(steepness)) * (1 if self.data.stats.sxy > 0 else -1)
        quarter = (start - end) / 4
        return Line.through((roundest_between(end + quarter, start - quarter), Fraction(0)), w)

    def mean_log_loss(self, score: Line) -> Fraction:
        """The mean log loss of all the rows, for a score in the file's units."""
        line = self.units.line(score)
        return Fraction(self.outcomes.mean_log_loss(float(line.w), float(line.b)))

    def count_right(self, score: Line) -> int:
        """How many rows are right if we guess yes wherever the score is above 0."""
        x, labels = self.data.x, self.data.y.numerators
        if not score.w:
            return labels.count(int(score.b > 0))
        boundary = -score.b / score.w * x.denominator
        if score.w > 0:
            cut, left = bisect_right(x.numerators, floor(boundary)), 0
        else:
            cut, left = bisect_left(x.numerators, ceil(boundary)), 1
        return labels[:cut].count(left) + labels[cut:].count(1 - left)


def choose_threshold(data: Dataset) -> Fraction:
    """A round y near the median, at which the two groups overlap if they can. y must vary."""
    candidates = list(dict.fromkeys(_round_thresholds(data.y)))
    return next((each for each in candidates if not Classes.split(data, each).gap), candidates[0])


def _round_thresholds(y: Column) -> Iterator[Fraction]:
    """Round values with some y above them and some not, the nearest to the median first."""
    ranked = Column(tuple(sorted(y.numerators)), y.denominator)
    count, top = len(ranked), ranked[-1]

    def below(low: Fraction, high: Fraction) -> Fraction:
        return roundest_between(low, high - (high - low) / 1000)

    # The first tries have a wide choice of ranks, and so are the roundest.
    for reach in (count // 10, count // 40):
        for twentieths in _TWENTIETHS:
            cut = max(1, count * twentieths // 20)
            if (low := ranked[cut - 1 - reach]) < top:
                yield below(low, ranked[cut + reach])
    if ranked[max(1, count // 5) - 1] == top:
        yield below(ranked[bisect_left(ranked.numerators, ranked.numerators[-1]) - 1], top)
