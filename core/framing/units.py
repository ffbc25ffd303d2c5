"""What turns a needle of a cost surface into a bowl: a floor's anchor, or other units of x."""

from fractions import Fraction

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Cost
from costbowl.core.maths.rounding import round_near, roundest_between
from costbowl.core.maths.units import Units

# Inputs from about 0 to 3 have a std near 0.8, and a mean about two of those from 0.
_USUAL_STD = Fraction(4, 5)
# In stds from the mean.
_ORIGIN = Fraction(3, 2), Fraction(13, 5)
_ANCHOR = Fraction(3, 5), Fraction(7, 5)
_OFF_CENTRE = 3
_WORST_CONDITION, _MILDEST_CANYON = 200, 12


def floor_anchor(cost: Cost) -> Fraction:
    """The x at which a floor measures a line's height: 0, or if that is far off, a round one."""
    return _toward_zero(cost, *_ANCHOR) if _is_off_centre(cost) else Fraction(0)


def descent_units(lesson: Lesson) -> Units:
    """The lesson's one u. It is x itself unless descent would never arrive in the file's units."""
    cost = lesson.cost
    if not lesson.settings.rescale:
        return Units()
    if cost.condition is None:
        size = abs(cost.mean_x)
        fine = size == 0 or Fraction(1, 4) <= size <= 5
        return Units() if fine else Units(unit=round_near(size / 2))
    if _is_off_centre(cost):
        return Units(_toward_zero(cost, *_ORIGIN), _round_unit(cost))
    return Units(unit=_round_unit(cost)) if cost.condition > _WORST_CONDITION else Units()


def made_canyon(lesson: Lesson) -> Units | None:
    """A shift that makes a long, slanting canyon, unless descent has one already or may not."""
    cost = descent_units(lesson).cost(lesson.cost)
    if cost.condition is None or not lesson.settings.rescale:
        return None
    if cost.std_x <= abs(cost.mean_x) and cost.condition >= _MILDEST_CANYON:
        return None
    return Units(_toward_zero(lesson.cost, *_ORIGIN), _round_unit(lesson.cost))


def _is_off_centre(cost: Cost) -> bool:
    return 0 < _OFF_CENTRE * cost.std_x < abs(cost.mean_x)


def _toward_zero(cost: Cost, nearest: Fraction, farthest: Fraction) -> Fraction:
    """A round x between so many stds from the mean, on the side where 0 is."""
    std = -cost.std_x if cost.mean_x < 0 else cost.std_x
    return roundest_between(*sorted(cost.mean_x - stds * std for stds in (nearest, farthest)))


def _round_unit(cost: Cost) -> Fraction:
    return round_near(cost.std_x / _USUAL_STD)
