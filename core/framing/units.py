"""The change of units that turns a needle of a cost surface into a bowl."""

from fractions import Fraction

from costbowl.core.maths.cost import Cost
from costbowl.core.maths.rounding import round_near, roundest_between
from costbowl.core.maths.units import Units

# Inputs from about 0 to 3 have a std near 0.8, and a mean about two of those from 0.
_USUAL_STD = Fraction(4, 5)
_NEAREST_ORIGIN, _FARTHEST_ORIGIN = Fraction(3, 2), Fraction(13, 5)
_WORST_CONDITION = 200
_MILDEST_CANYON, _DEEPEST_CANYON = 12, 120


def bowl_units(cost: Cost) -> Units:
    """The data's own units if its surface is easy to see and to descend, else round ones."""
    if cost.condition is None:
        size = abs(cost.mean_x)
        fine = size == 0 or Fraction(1, 4) <= size <= 5
        return Units() if fine else Units(unit=round_near(size / 2))
    off_centre = abs(cost.mean_x) > 3 * cost.std_x
    return _round_units(cost) if off_centre or cost.condition > _WORST_CONDITION else Units()


def canyon_units(cost: Cost) -> Units:
    """As `bowl_units`, but centred data is moved too, so that its bowl is long and tilted."""
    if cost.condition is None:
        return bowl_units(cost)
    tilted = cost.std_x <= abs(cost.mean_x) <= 3 * cost.std_x
    long = _MILDEST_CANYON <= cost.condition <= _DEEPEST_CANYON
    return Units() if tilted and long else _round_units(cost)


def _round_units(cost: Cost) -> Units:
    std = cost.std_x
    origin = roundest_between(
        cost.mean_x - _FARTHEST_ORIGIN * std, cost.mean_x - _NEAREST_ORIGIN * std
    )
    return Units(origin, round_near(std / _USUAL_STD))
