"""A small table for the reader's tests, and views of what was read."""

from fractions import Fraction as F

DOTS = [(F("0.5"), F("2.15")), (F(1), F("-1.5")), (F("2.25"), F(1250))]
BODY = "0.5,2.15\n1,-1.5\n2.25,1250\n"


def dots(table):
    return [tuple(table.data[row]) for row in range(len(table.data))]


def xs(table):
    return [x for x, _ in dots(table)]


def ys(table):
    return [y for _, y in dots(table)]


def names(table):
    return table.x_name, table.y_name
