"""What one row does to the best line."""

from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.statistics.inference import Inference

# The textbook's rules of thumb for Cook's distance.
NOTABLE_DISTANCE = Fraction(1, 2)
INFLUENTIAL_DISTANCE = Fraction(1)


class Influence(Enum):
    """How much one row changes the best line, or why that cannot be said."""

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


def without_dot(cost: QuadraticCost, dot: Point) -> QuadraticCost:
    """The cost of the other rows, once this one is left out."""
    return replace(cost, stats=cost.stats.with_row(dot, -1))


def with_dot_moved(cost: QuadraticCost, dot: Point, to: Point) -> QuadraticCost:
    """The cost once this row is moved to another point."""
    return replace(cost, stats=cost.stats.with_row(dot, -1).with_row(to))


def cooks_distance(fit: Inference, dot: Point) -> Fraction | None:
    """Cook's distance of one row: how far the predictions move when it is left out.

    It is None with no best line, no scatter about it, or a leverage of 1.
    """
    leverage = fit.leverage(dot.x)
    if not fit.stats.sxx or not fit.residual_variance or leverage == 1:
        return None
    return fit.residual(dot) ** 2 * leverage / (2 * fit.residual_variance * (1 - leverage) ** 2)


def influence_of(fit: Inference, dot: Point) -> Influence:
    """Classes one row's influence, by its leverage and its Cook's distance."""
    if not fit.stats.sxx:
        return Influence.NO_LINE
    if fit.leverage(dot.x) == 1:
        return Influence.DECIDES_SLOPE
    if not (distance := cooks_distance(fit, dot)):
        return Influence.NO_PULL
    if fit.stats.count <= 3:
        return Influence.TOO_FEW_ROWS
    if distance > INFLUENTIAL_DISTANCE:
        return Influence.INFLUENTIAL
    return Influence.NOTABLE if distance > NOTABLE_DISTANCE else Influence.MODEST
