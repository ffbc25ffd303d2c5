"""How far an x lies from the data, and trends that the data cannot tell from a line."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from itertools import pairwise
from math import expm1

from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.line import Line

# Distances past the data, as shares of the range of x.
_ALWAYS_NEAR, _NEVER_NEAR = Fraction(1, 10), Fraction(1, 5)


class RangePosition(Enum):
    """Where an x lies: inside the data's range, near it or far from it."""

    INSIDE = auto()
    NEAR = auto()
    FAR = auto()


def range_position(data: Dataset, x: Fraction) -> RangePosition:
    """Where this x lies, compared with the range of the data's x.

    Sparse data reaches a little farther: as far as two neighbouring rows are apart.
    """
    low, high = (data.x[row] for row in data.x.extreme_rows)
    beyond = max(low - x, x - high)
    if beyond <= 0:
        return RangePosition.INSIDE
    widest = max((right - left for left, right in pairwise(sorted(data.x.numerators))), default=0)
    gap, span = Fraction(widest, data.x.denominator), high - low
    reach = min(max(gap, _ALWAYS_NEAR * span), _NEVER_NEAR * span)
    return RangePosition.NEAR if beyond <= reach else RangePosition.FAR


@dataclass(frozen=True)
class BentTrend:
    """A trend that is the line up to x = `start`, and then bends smoothly to `end_y` at `end_x`.

    Past the start, the line's slope decays by a factor of e over each `decay` of x.
    """

    line: Line
    start: Fraction
    decay: Fraction
    end_x: Fraction
    end_y: Fraction

    def __call__(self, x: Fraction) -> Fraction:
        """The trend's prediction at an x up to `end_x`."""
        if x <= self.start:
            return self.line(x)
        share = (x - self.start) / (self.end_x - self.start)
        turn = self.end_y - self._levelling(self.end_x)
        return self._levelling(x) + turn * share**2 * (3 - 2 * share)

    def _levelling(self, x: Fraction) -> Fraction:
        decayed = Fraction(-expm1((self.start - x) / self.decay))
        return self.line(self.start + self.decay * decayed)
