"""Distances from a line or from a mean, added up by their sign."""

from fractions import Fraction
from math import lcm

from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Column, Dataset


def positive_errors(data: Dataset, line: Line) -> Fraction:
    """The sum of the positive errors, over every row."""
    per_x, per_y = line.w / data.x.denominator, Fraction(1, data.y.denominator)
    common = lcm(per_x.denominator, per_y.denominator, line.b.denominator)
    by_x, by_y, lift = int(per_x * common), int(per_y * common), int(line.b * common)
    rows = zip(data.x.numerators, data.y.numerators, strict=True)
    return Fraction(sum(e for x, y in rows if (e := by_x * x + lift - by_y * y) > 0), common)


def total_above_mean(column: Column) -> Fraction:
    """The sum of the positive distances from the mean. The negative ones cancel it."""
    floor_of_mean = sum(column.numerators) // len(column)
    above = [numerator for numerator in column.numerators if numerator > floor_of_mean]
    return Fraction(sum(above), column.denominator) - len(above) * column.total / len(column)
