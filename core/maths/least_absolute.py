"""The line of least absolute error, exactly, by Wesolowsky's descent from corner to corner.

A best line passes through two rows. From any such line, pivot on one of the rows that it hits, to
the weighted median of the slopes from there, until no pivot lowers the cost. This is done in
floats first, for speed, and then in whole numbers, which usually only confirms the result.
"""

import random
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.line import Line
from costbowl.core.maths.residuals import exact_errors

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Floats, or Python's whole numbers.
Numbers: TypeAlias = "NDArray[Any]"
# Two rows with different x.
Corner = tuple[int, int]


@dataclass(frozen=True)
class AbsoluteFit:
    """A line of least absolute error, two rows that it hits, and another line that ties, if any."""

    line: Line
    rows: Corner
    # It passes through the first of the rows too, and so do the tied lines between the two.
    tied: Line | None


def mean_absolute_error(data: Dataset, line: Line) -> Fraction:
    """The mean size of the line's errors, over every row."""
    errors, denominator = exact_errors(data, line)
    return Fraction(sum(map(abs, errors)), denominator * len(data))


def least_absolute_fit(data: Dataset) -> AbsoluteFit:
    """Fits rows that are sorted by x, and have at least two values of it."""
    import numpy as np

    x, y = (np.array(each.numerators, object) - each.numerators[0] for each in (data.x, data.y))
    corner = 0, len(data) - 1
    with suppress(OverflowError, IndexError, ValueError), np.errstate(all="ignore"):
        corner, _ = _descend(x.astype(float), y.astype(float), corner)
    corner, level_pivot = _descend(x, y, corner)
    line = _line_through(data, corner)
    if level_pivot is None:
        return AbsoluteFit(line, corner, None)
    ends = [(level_pivot, _median_slope(x, y, level_pivot, upper)) for upper in (False, True)]
    ends.sort(key=lambda end: _line_through(data, end) != line)
    return AbsoluteFit(line, ends[0], _line_through(data, ends[1]))


def _line_through(data: Dataset, corner: Corner) -> Line:
    one, other = data[corner[0]], data[corner[1]]
    return Line.through(one, (other.y - one.y) / (other.x - one.x))


def _descend(x: Numbers, y: Numbers, corner: Corner) -> tuple[Corner, int | None]:
    """The lowest corner, and a row on which its line can pivot at no cost, if there is one."""
    # Only rounding can lead back to a corner.
    seen = set()
    while corner not in seen:
        seen.add(corner)
        pivot, fall = _steepest_pivot(x, y, corner)
        if fall <= 0:
            return corner, None if fall else pivot
        corner = pivot, _median_slope(x, y, pivot)
    return corner, None


def _steepest_pivot(x: Numbers, y: Numbers, corner: Corner) -> tuple[int, Any]:
    """Of the rows on a corner's line, the one to pivot on, and how fast the cost then falls."""
    import numpy as np

    first, second = sorted(corner)
    misses = (y - y[first]) * (x[second] - x[first]) - (x - x[first]) * (y[second] - y[first])
    above, below = misses > 0, misses < 0
    hit = np.flatnonzero(~(above | below))
    at, ranks = x[hit], np.arange(1, len(hit) + 1)
    # The rows off the line pull it round each pivot, and those on it resist by their distances.
    pull = x[above].sum() - x[below].sum() - at * int(above.sum() - below.sum())
    resistance = at * (2 * ranks - len(hit)) + at.sum() - 2 * at.cumsum()
    falls = abs(pull) - resistance
    best = falls.argmax()
    return int(hit[best]), falls[best]


def _median_slope(x: Numbers, y: Numbers, pivot: int, upper: bool = False) -> int:
    """The row whose slope from the pivot is the median, weighted by distance in x.

    Of two medians it gives the lower, or the `upper`. It is a quickselect, and never divides.
    """
    import numpy as np

    rows = np.flatnonzero(x != x[pivot])
    runs, rises = x[rows] - x[pivot], y[rows] - y[pivot]
    runs, rises = abs(runs), np.where((runs < 0) != upper, -rises, rises)
    wanted, chance = runs.sum(), random.Random(0)
    while True:
        trial = int(chance.random() * len(rows))
        steeper = rises * runs[trial] - runs * rises[trial]
        less, more = steeper < 0, steeper > 0
        if 2 * runs[less].sum() >= wanted:
            kept = less
        elif (passed := 2 * runs[~more].sum()) < wanted:
            kept, wanted = more, wanted - passed
        else:
            return int(rows[trial])
        rows, runs, rises = rows[kept], runs[kept], rises[kept]
