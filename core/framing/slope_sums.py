"""How to write Sxy and Sxx, whose quotient is the best slope."""

from fractions import Fraction

from costbowl.core.framing.view import DataView
from costbowl.core.text.numbers import Format

_MOST_EXTRA = 6


def slope_sum_format(view: DataView, write_slope: Format, total: Fraction) -> Format:
    """The format of either sum, with digits enough that dividing gives the slope as written."""
    of_size, stats, slope = view.digits.of_size, view.stats, view.cost.bottom.w

    def gives_slope(extra: int) -> bool:
        top, bottom = (of_size(each).finer(extra).round(each) for each in (stats.sxy, stats.sxx))
        return not bottom or write_slope.round(top / bottom) == write_slope.round(slope)

    return of_size(total).finer(next(filter(gives_slope, range(_MOST_EXTRA)), _MOST_EXTRA))
