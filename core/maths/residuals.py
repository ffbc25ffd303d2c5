"""Distances from a line or from a mean, added up by their sign."""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from costbowl.core.maths.column import Column
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.line import Line


def exact_errors(data: Dataset, line: Line) -> tuple[Iterator[int], int]:
    """The line's height above each dot, as integers over one denominator."""
    terms = line.w / data.x.denominator, Fraction(1, data.y.denominator), line.b
    common = lcm(*(term.denominator for term in terms))
    by_x, by_y, lift = (int(term * common) for term in terms)
    rows = zip(data.x.numerators, data.y.numerators, strict=True)
    return (by_x * x + lift - by_y * y for x, y in rows), common


def positive_errors(data: Dataset, line: Line) -> Fraction:
    """The sum of the positive errors, over every row."""
    errors, denominator = exact_errors(data, line)
    return Fraction(sum(error for error in errors if error > 0), denominator)


def total_above_mean(column: Column) -> Fraction:
    """The sum of the positive distances from the mean. The negative ones cancel it."""
    floor_of_mean = sum(column.numerators) // len(column)
    above = [numerator for numerator in column.numerators if numerator > floor_of_mean]
    return Fraction(sum(above), column.denominator) - len(above) * column.total / len(column)
