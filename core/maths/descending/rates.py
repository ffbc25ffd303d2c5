"""Every learning rate that a clip chooses for itself, as a number that a teacher would pick.

`limit` is the rate at which descent stops settling. Half of it lands on the valley floor at once.
"""

from fractions import Fraction

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.rounding import (
    round_near,
    round_to,
    roundest_between,
    square_root,
)

_SOONEST_HALVING, LATEST_HALVING = 10, 1000
# With more momentum, the swings across the valley would die down no sooner than a plain zigzag.
_LEAST_MOMENTUM, _MOST_MOMENTUM = Fraction(1, 2), Fraction(7, 10)


def _percent_of(rate: Fraction, low: int, high: int) -> Fraction:
    return roundest_between(rate * low / 100, rate * high / 100)


def good_rate(limit: Fraction) -> Fraction:
    """A round rate that goes down the steep side in several visible steps, never overshooting."""
    return _percent_of(limit, 23, 38)


def slow_rate(limit: Fraction) -> Fraction:
    """A round rate of about a twentieth of the good one."""
    return round_near(good_rate(limit) / 20)


def zigzag_rate(limit: Fraction) -> Fraction:
    """A round rate just under the limit, at which the steps cross the valley for a long time."""
    return _percent_of(limit, 95, 97)


def diverging_rate(limit: Fraction) -> Fraction:
    """A round rate a little past the limit, so that diverging takes several visible steps."""
    return _percent_of(limit, 118, 128)


def stochastic_rate(cost: QuadraticCost, widest_x: Fraction) -> Fraction:
    """A round rate at which no one-row step overshoots, and a full step goes a third of the way."""
    return _percent_of(min(1 / (cost.weight * (1 + widest_x**2)), cost.stable_limit / 6), 65, 100)


def halving_steps(cost: QuadraticCost, rate: Fraction) -> list[int]:
    """Candidates for the step by which a shrinking rate has halved, the likeliest first.

    Halving too soon stops the descent short of the bottom, and a far start needs it later still.
    """
    gentle, steep = cost.curvatures
    crossing = 1 / (rate * (gentle or steep))
    steps = (int(round_near(crossing * 3 / 2 * times)) for times in (1, 2, 4, 10, 20))
    return list(dict.fromkeys(min(LATEST_HALVING, max(_SOONEST_HALVING, each)) for each in steps))


def momentum_for(cost: QuadraticCost, rate: Fraction) -> Fraction:
    """Chooses β: about the greatest at which the descent does not swing along the valley."""
    if not cost.best_line:
        return _LEAST_MOMENTUM
    critical = (1 - square_root(rate * cost.curvatures[0])) ** 2
    return min(_MOST_MOMENTUM, max(_LEAST_MOMENTUM, round_to(critical, Fraction(1, 10))))
