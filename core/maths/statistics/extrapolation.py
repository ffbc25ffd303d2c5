"""Whether an x lies among the data, near it or far from it."""

from enum import Enum, auto
from fractions import Fraction

from costbowl.core.maths.dataset import Dataset

# As a share of the range of x.
NEAR = Fraction(1, 4)


class RangePosition(Enum):
    """Where an x lies: inside the data's range, near it or far from it."""

    INSIDE = auto()
    NEAR = auto()
    FAR = auto()


def range_position(data: Dataset, x: Fraction) -> RangePosition:
    """Where this x lies, compared with the range of the data's x."""
    low, high = (data.x[row] for row in data.x.extreme_rows)
    beyond = max(low - x, x - high)
    if beyond <= 0:
        return RangePosition.INSIDE
    return RangePosition.NEAR if beyond <= NEAR * (high - low) else RangePosition.FAR
