"""Typical sizes of y and of the cost, from which digits and drawing scales are chosen."""

from fractions import Fraction

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.statistics.descriptive import Statistics


def typical_y(stats: Statistics) -> Fraction:
    """A typical difference in y: its standard deviation, or failing that its own size. Never 0."""
    return stats.std_y or abs(stats.mean_y) / 2 or Fraction(1)


def typical_cost(cost: QuadraticCost) -> Fraction:
    """A typical height of J: twice the flat line's. Never 0."""
    return cost.weight * typical_y(cost.stats) ** 2
