"""The small examples that the lesson takes from the data, in the file's own units."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.rounding import round_about
from costbowl.core.text.sizes import typical_y

# Errors smaller than this share of y come from rounding in the file.
_NOISE = Fraction(1, 10_000)


def pinned_row(lesson: Lesson, key: str, automatic: Point) -> Point:
    """The automatic row, or the one nearest to the row pinned under this key, in x and then in y.

    So a pinned example stays the same row when its value is corrected.
    """
    if (wanted := lesson.choices.choose(key, automatic)) == automatic:
        return automatic
    data = lesson.data
    after = bisect_left(range(len(data)), wanted, key=data.__getitem__)
    beside = (data[row] for row in (after - 1, after) if 0 <= row < len(data))
    return min(beside, key=lambda row: (abs(row.x - wanted.x), abs(row.y - wanted.y)))


def pinned_rows(lesson: Lesson, key: str, automatic: Sequence[Point]) -> tuple[Point, ...]:
    """A `pinned_row` for each of these, under numbered keys, unless two would then share an x."""
    rows = [pinned_row(lesson, f"{key}_{number}", row) for number, row in enumerate(automatic, 1)]
    return tuple(rows if len({row.x for row in rows}) == len(rows) else automatic)


def one_dot(lesson: Lesson) -> Point:
    """The dot of the one-dot examples: the row at the median x."""
    return pinned_row(lesson, "one_dot", lesson.data[lesson.data.median_row])


def second_dot(lesson: Lesson) -> Point | None:
    """The row farthest in x from the one dot (of two, the left), or None if all x are equal."""
    first, data = one_dot(lesson), lesson.data
    ends = [data[row] for row in data.x.extreme_rows]
    farthest = max(ends, key=lambda dot: abs(dot.x - first.x))
    if farthest.x == first.x:
        return None
    pinned = pinned_row(lesson, "second_dot", farthest)
    return pinned if pinned.x != first.x else farthest


def stacked_column(lesson: Lesson) -> tuple[Point, Point, Point]:
    """Three dots with one x: `one_dot`, and one a gap below and above it, lowest first."""
    x, y = one_dot(lesson)
    gap = lesson.settings.column_gap or lesson.choices.choose(
        "column_gap", _typical_gap(lesson.cost), lambda gap: gap > 0
    )
    return Point(x, y - gap), Point(x, y), Point(x, y + gap)


def _typical_gap(cost: QuadraticCost) -> Fraction:
    """A round number near the best line's typical error. A perfect fit borrows the size of y."""
    error = cost.intercept_shift(cost.least)
    if error < typical_y(cost.stats) * _NOISE:
        error = typical_y(cost.stats) / 2
    return round_about(error, error / 5)
