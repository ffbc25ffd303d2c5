"""Plain descent in closed form, since it may take billions of steps.

A start's offset from the bottom splits into a part along the valley and a part up the wall, and
each step multiplies a part by 1 − rate × its curvature.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import exp, log1p
from typing import NamedTuple

from costbowl.core.maths.cost import Cost, Line

# Its exponential is within the range of a float.
_LARGEST_LOG = 700


class Mode(NamedTuple):
    """One direction of the surface: its curvature, and the start's offset along it."""

    curvature: Fraction
    w: Fraction
    b: Fraction

    @property
    def excess(self) -> Fraction:
        """Its share of the start's J − least J."""
        return self.curvature * (self.w**2 + self.b**2) / 2


def goal_from(cost: Cost, start: Line) -> Line:
    """Where a stable descent ends: the best line, or in a trough the nearest of the tied lines."""
    if cost.best_line:
        return cost.best_line
    share = (start(cost.mean_x) - cost.mean_y) / (cost.mean_x**2 + 1)
    return Line(start.w - share * cost.mean_x, start.b - share)


def bowl_modes(cost: Cost, start: Line) -> list[Mode]:
    """The valley and the wall, but not one along which the start is already at the bottom."""
    (gentle, steep), goal = cost.curvatures, goal_from(cost, start)
    w, b = wall_w, wall_b = start.w - goal.w, start.b - goal.b
    if steep != gentle:
        # The gradient is each part times its own curvature.
        by_w, by_b = cost.gradient(start)
        wall_w, wall_b = (
            (by_w - gentle * w) / (steep - gentle),
            (by_b - gentle * b) / (steep - gentle),
        )
    modes = Mode(gentle, w - wall_w, b - wall_b), Mode(steep, wall_w, wall_b)
    return [mode for mode in modes if mode.excess]


def limit_from(cost: Cost, start: Line) -> Fraction:
    """From this start, descent settles below this rate. One on the valley floor meets no wall."""
    modes = bowl_modes(cost, start)
    return 2 / modes[-1].curvature if modes else cost.stable_limit


class Decay(NamedTuple):
    """What a rate does to a mode. A logarithm keeps the digits of a factor that is nearly 1."""

    w: float
    b: float
    log_factor: float
    alternates: bool

    @staticmethod
    def of(mode: Mode, rate: Fraction) -> "Decay":
        factor = 1 - rate * mode.curvature
        growth = float(min(abs(factor), Fraction(exp(_LARGEST_LOG))) - 1)
        log_factor = log1p(growth) if growth > -1 else -2 * _LARGEST_LOG
        return Decay(float(mode.w), float(mode.b), log_factor, factor < 0)

    def after(self, steps: int) -> float:
        """The factor to this power."""
        size = exp(min(_LARGEST_LOG, steps * self.log_factor))
        return -size if self.alternates and steps % 2 else size


def line_after(goal: Line, decays: Sequence[Decay], steps: int) -> Line:
    w, b = goal.w, goal.b
    for decay in decays:
        left = Fraction(decay.after(steps))
        w, b = w + left * Fraction(decay.w), b + left * Fraction(decay.b)
    return Line(w, b)
