"""Chooses an origin and a unit for x, so that the cost surface is not too narrow to use."""

from fractions import Fraction

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.rounding import round_near, roundest_between
from costbowl.core.maths.statistics.descriptive import Statistics
from costbowl.core.maths.units import Units

# Inputs from about 0 to 3 have a std near 0.8, and a mean about two of those from 0.
_USUAL_STD = Fraction(4, 5)
# In stds from the mean.
_ORIGIN = Fraction(3, 2), Fraction(13, 5)
_ANCHOR = Fraction(3, 5), Fraction(7, 5)
_OFF_CENTRE = 3
_MOST_DRIFT = Fraction(10**4)
_WORST_CONDITION, _NARROW_CONDITION = 200, 12


def floor_anchor(stats: Statistics) -> Fraction:
    """The x at which a floor measures a line's height: 0, or if that is far off, a round one."""
    return _toward_zero(stats, *_ANCHOR) if _is_off_centre(stats) else Fraction(0)


def descent_units(lesson: Lesson) -> Units:
    """The units in which the lesson descends: the file's, unless that would take too long."""
    if not lesson.settings.rescale:
        return Units()
    return _pinned_units(lesson, "u", _handy_units(lesson.cost))


def _pinned_units(lesson: Lesson, key: str, automatic: Units) -> Units:
    """The automatic units, or those pinned under this key, if they are of about the same size."""

    def suits(units: Units) -> bool:
        is_near = abs(units.origin - automatic.origin) <= _MOST_DRIFT * automatic.unit
        return is_near and 1 / _MOST_DRIFT <= units.unit / automatic.unit <= _MOST_DRIFT

    return lesson.choices.choose(key, automatic, suits)


def _handy_units(cost: QuadraticCost) -> Units:
    stats = cost.stats
    if cost.condition is None:
        size = abs(stats.mean_x)
        fine = size == 0 or Fraction(1, 4) <= size <= 5
        return Units() if fine else Units(unit=round_near(size / 2))
    if _is_off_centre(stats):
        return Units(_toward_zero(stats, *_ORIGIN), _round_unit(stats))
    return Units(unit=_round_unit(stats)) if cost.condition > _WORST_CONDITION else Units()


def narrow_bowl_units(lesson: Lesson) -> Units | None:
    """Units of x that make the bowl long, narrow and slanting.

    None if it is so already, if all x are equal, or if the lesson forbids rescaling.
    """
    cost = (usual := descent_units(lesson)).cost(lesson.cost)
    if cost.condition is None or not lesson.settings.rescale:
        return None
    automatic = Units(_toward_zero(lesson.stats, *_ORIGIN), _round_unit(lesson.stats))
    if cost.stats.std_x <= abs(cost.stats.mean_x) and cost.condition >= _NARROW_CONDITION:
        automatic = usual
    return None if (units := _pinned_units(lesson, "v", automatic)) == usual else units


def _is_off_centre(stats: Statistics) -> bool:
    return 0 < _OFF_CENTRE * stats.std_x < abs(stats.mean_x)


def _toward_zero(stats: Statistics, nearest: Fraction, farthest: Fraction) -> Fraction:
    """A round x between so many stds from the mean, on the side where 0 is."""
    std = -stats.std_x if stats.mean_x < 0 else stats.std_x
    return roundest_between(*sorted(stats.mean_x - stds * std for stds in (nearest, farthest)))


def _round_unit(stats: Statistics) -> Fraction:
    return round_near(stats.std_x / _USUAL_STD)
