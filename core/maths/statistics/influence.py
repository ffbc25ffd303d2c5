"""What one row does to the best line."""

from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction

from costbowl.core.maths.cost import Cost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.statistics.inference import Inference

# The textbook's rules of thumb for Cook's distance.
NOTABLE_DISTANCE = Fraction(1, 2)
INFLUENTIAL_DISTANCE = Fraction(1)


class Influence(Enum):
    NO_LINE = auto()
    # Its leverage is 1: without it the inputs have no spread.
    DECIDES_SLOPE = auto()
    # It is on the line, which stays where it is without it.
    NO_PULL = auto()
    # Of three rows, any two are fitted perfectly.
    TOO_FEW_ROWS = auto()
    MODEST = auto()
    NOTABLE = auto()
    INFLUENTIAL = auto()


def _counting(cost: Cost, dot: Point, times: int) -> Cost:
    x, y = dot
    return replace(
        cost,
        count=cost.count + times,
        sum_x=cost.sum_x + times * x,
        sum_y=cost.sum_y + times * y,
        sum_xx=cost.sum_xx + times * x * x,
        sum_xy=cost.sum_xy + times * x * y,
        sum_yy=cost.sum_yy + times * y * y,
    )


def without_dot(cost: Cost, dot: Point) -> Cost:
    return _counting(cost, dot, -1)


def with_dot_moved(cost: Cost, dot: Point, to: Point) -> Cost:
    return _counting(without_dot(cost, dot), to, 1)


def residual(cost: Cost, dot: Point) -> Fraction:
    """Observed − predicted, whatever the convention for an error."""
    return -cost.bottom.height_above(dot)


def cooks_distance(cost: Cost, dot: Point) -> Fraction | None:
    """None with no best line, no scatter about it, or a leverage of 1."""
    fit = Inference(cost)
    leverage = fit.leverage(dot.x)
    if not cost.spread or not fit.residual_variance or leverage == 1:
        return None
    return residual(cost, dot) ** 2 * leverage / (2 * fit.residual_variance * (1 - leverage) ** 2)


def influence_of(cost: Cost, dot: Point) -> Influence:
    if not cost.spread:
        return Influence.NO_LINE
    if Inference(cost).leverage(dot.x) == 1:
        return Influence.DECIDES_SLOPE
    if not (distance := cooks_distance(cost, dot)):
        return Influence.NO_PULL
    if cost.count <= 3:
        return Influence.TOO_FEW_ROWS
    if distance > INFLUENTIAL_DISTANCE:
        return Influence.INFLUENTIAL
    return Influence.NOTABLE if distance > NOTABLE_DISTANCE else Influence.MODEST
