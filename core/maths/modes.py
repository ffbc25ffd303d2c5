"""How long plain descent takes, in closed form, since it may be billions of steps.

A start's height above the bottom splits into the valley's share and the wall's, and each step
multiplies a share by (1 − rate × its curvature)².
"""

from decimal import Decimal, localcontext
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.rounding import magnitude
from costbowl.core.maths.slices import Slice


class Mode(NamedTuple):
    """One direction of the surface: its curvature, and how much of the start's height is its."""

    curvature: Fraction
    rise: Fraction


def slice_modes(cut: Slice) -> list[Mode]:
    rise = cut.cost(cut.through) - cut.least
    return [Mode(cut.curvature, rise)] if rise else []


def bowl_modes(cost: Cost, start: Line) -> list[Mode]:
    """The valley and the wall, but not one along which the start is already at the bottom."""
    (gentle, steep), rise = cost.curvatures, cost(start) - cost.least
    # Each direction's squared gradient is twice its curvature times its rise.
    by_w, by_b = cost.gradient(start)
    pull = (by_w**2 + by_b**2) / 2
    on_wall = (pull - gentle * rise) / (steep - gentle) if steep != gentle else rise
    return [mode for mode in (Mode(gentle, rise - on_wall), Mode(steep, on_wall)) if mode.rise > 0]


def steps_down(modes: list[Mode], rate: Fraction, left: Fraction) -> int:
    """The first step after which at most this share of the height is left."""
    if not modes:
        return 0
    factors = [(1 - rate * mode.curvature) ** 2 for mode in modes]
    if max(factors) >= 1:
        raise ValueError("Descent never gets down at this rate")
    # Every digit of the count needs a digit of the factors, and so does every 9 that opens them.
    with localcontext(prec=60 + 2 * abs(magnitude(1 - max(factors)))):
        total = sum(mode.rise for mode in modes)
        shares = [_decimal(mode.rise / total) for mode in modes]
        return _first_below(shares, list(map(_decimal, factors)), _decimal(left))


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _first_below(shares: list[Decimal], factors: list[Decimal], limit: Decimal) -> int:
    """The least k with Σ share × factorᵏ ≤ limit, found one binary digit at a time."""
    leaps = [factors]
    while sum(map(mul, shares, leaps[-1])) > limit:
        leaps.append([factor**2 for factor in leaps[-1]])
    steps = 0
    for doublings, leap in reversed(list(enumerate(leaps))):
        if sum(after := list(map(mul, shares, leap))) > limit:
            shares, steps = after, steps + 2**doublings
    return steps + 1
