"""Plain descent in closed form, since it may take billions of steps.

A start's offset from the bottom splits into a part along the valley and a part up the wall, and
each step multiplies a part by 1 − rate × its curvature.
"""

from fractions import Fraction
from typing import NamedTuple

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.run import Decay
from costbowl.core.maths.line import Line


class Mode(NamedTuple):
    """An eigenvector of the Hessian: its curvature, and the start's offset (w, b) along it."""

    curvature: Fraction
    w: Fraction
    b: Fraction

    @property
    def excess(self) -> Fraction:
        """The part of the start's J − least J that is due to this offset."""
        return self.curvature * (self.w**2 + self.b**2) / 2

    def decay(self, rate: Fraction) -> Decay:
        """How plain descent at this rate shrinks the offset."""
        return Decay.of(self.w, self.b, 1 - rate * self.curvature)


def goal_from(cost: QuadraticCost, start: Line) -> Line:
    """Where a stable descent ends: the best line, or in a trough the nearest of the tied lines."""
    if cost.best_line:
        return cost.best_line
    share = (start(cost.stats.mean_x) - cost.stats.mean_y) / (cost.stats.mean_x**2 + 1)
    return Line(start.w - share * cost.stats.mean_x, start.b - share)


def bowl_modes(cost: QuadraticCost, start: Line) -> list[Mode]:
    """Splits the start's offset into its modes: along the valley, then across it.

    A mode along which the start is already at the bottom is left out.
    """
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


def limit_from(cost: QuadraticCost, start: Line) -> Fraction:
    """The rate below which descent from this start converges.

    It is above `stable_limit` for a start on the valley's floor, which never meets the steep mode.
    """
    modes = bowl_modes(cost, start)
    return 2 / modes[-1].curvature if modes else cost.stable_limit
