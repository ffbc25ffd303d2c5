"""Checks, views and formats shared by the clips that judge the best line."""

from fractions import Fraction

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude
from costbowl.core.maths.statistics.inference import Inference, SlopeInterval
from costbowl.core.text.numbers import Format


def require_best_line(lesson: Lesson, clip: str) -> Line:
    """The best line. Raises `ImpossibleClip` if all slopes tie."""
    if not (best := lesson.cost.best_line):
        raise ImpossibleClip(
            f"{clip} needs one best line, and with every x the same all slopes tie. "
            "Add a row with another x, or leave the clip out."
        )
    return best


def require_inference(lesson: Lesson, clip: str) -> Inference:
    """The lesson's `Inference`. Raises `ImpossibleClip` without a best line and 3 rows."""
    require_best_line(lesson, clip)
    if lesson.stats.count < 3:
        raise ImpossibleClip(
            f"{clip} needs three rows, as a line passes through any two. "
            "Add a row, or leave the clip out."
        )
    return Inference(lesson.stats)


def padded_view(lesson: Lesson, *holding: Point) -> DataView:
    """A view whose axes leave room for a ring round any dot, and hold these points too."""
    view = view_of(lesson)
    columns = zip(*view.points, *holding, strict=True)
    corner = Point(*(min(values) - (max(values) - min(values)) / 30 for values in columns))
    return view.holding([corner, *holding])


def with_slope_digits(view: DataView, difference: Fraction, digits: int) -> DataView:
    """The view with a slope format that shows so many digits of this difference."""
    return view.with_digits(w=view.digits.w.resolving(difference, digits))


def interval_format(interval: SlopeInterval) -> Format:
    """The format of the interval's ends: down to the standard error's second digit.

    An end that would read as 0 gets more digits, so that its sign shows.
    """
    error, ends = interval.margin / interval.t, (interval.low, interval.high)
    write = Format.down_to(magnitude(error) - 1, max(abs(interval.centre), error))
    return write.until(lambda finer: all(map(finer.round, ends)), most=6)


def share_format(value: Fraction, digits: int, most: int = 4) -> Format:
    """The format of R² or r, with up to `most` more digits where it would read as a perfect fit."""
    return Format.significant(value, digits).until(lambda write: abs(write.round(value)) < 1, most)
