"""Seeded samples from a known line with normal noise, and the line that is fitted to each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import fsum, sqrt
from random import Random
from statistics import NormalDist, fmean

_NORMAL = NormalDist()


@dataclass(frozen=True)
class SampleFit:
    """How one sample's fit differs from the truth, in units that suit any data."""

    # The errors of its slope and of its height at x̄, each over its true standard error.
    slope_error: Fraction
    height_error: Fraction
    # Its residual standard deviation over the true one.
    scatter: Fraction

    def clearance(self, t: Fraction) -> Fraction:
        """How far an interval of t of its own standard errors reaches past the true slope.

        It is negative if the interval misses.
        """
        return t * self.scatter - abs(self.slope_error)


def sample_fits(degrees_of_freedom: int, count: int) -> list[SampleFit]:
    """The fits of so many samples, drawn from their exact sampling distribution.

    The draws are stratified (a Latin hypercube), so that their spread is close to the true one.
    """
    # SciPy is slow to import, and `fit` needs none of it.
    from scipy.special import chdtri

    def scatter(share: float) -> float:
        return sqrt(chdtri(degrees_of_freedom, share) / degrees_of_freedom)

    chance = Random(0)
    columns = [_stratified(each, count, chance) for each in (*[_NORMAL.inv_cdf] * 2, scatter)]
    return [SampleFit(*row) for row in zip(*columns, strict=True)]


def _stratified(quantile: Callable[[float], float], count: int, chance: Random) -> list[Fraction]:
    # random() is the one method whose sequence Python keeps across versions.
    ranks = sorted(range(count), key=lambda _: chance.random())
    return [_to_four_places(quantile((rank + 0.5) / count)) for rank in ranks]


def normal_noise(count: int, seed: int) -> list[float]:
    """Draws from the standard normal distribution, in a seeded order."""
    return [float(each) for each in _stratified(_NORMAL.inv_cdf, count, Random(seed))]


def even_noise(count: int) -> list[float]:
    """Values between −1 and 1 that have no chance clumps, so that no pattern is read into them.

    Each pair of neighbours has one of each sign, and sizes follow the golden ratio's sequence.
    """
    chance = Random(2)
    sides = [side for _ in range(count) for side in ((1, -1) if chance.random() < 0.5 else (-1, 1))]
    return [sides[index] * (0.1 + 0.9 * (0.618 * (index + 1) % 1)) for index in range(count)]


def as_residuals(xs: Sequence[float], values: Sequence[float]) -> list[float]:
    """The values less their own best line, scaled to a residual standard deviation of 1.

    Added to any line, they give dots of which that line is the least-squares fit.
    """
    mean_x, mean_value = fmean(xs), fmean(values)
    pairs = [(x - mean_x, value - mean_value) for x, value in zip(xs, values, strict=True)]
    slope = fsum(x * value for x, value in pairs) / fsum(x * x for x, _ in pairs)
    residuals = [value - slope * x for x, value in pairs]
    size = sqrt(fsum(each * each for each in residuals) / (len(xs) - 2))
    # Values on a line leave only rounding, which must not be magnified.
    return [each / size if size > 1e-9 else 0.0 for each in residuals]


def _to_four_places(value: float) -> Fraction:
    """The last digits of a float differ between machines."""
    return Fraction(round(value * 10_000), 10_000)
