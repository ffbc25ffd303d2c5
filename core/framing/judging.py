"""What the clips that judge the best line have in common."""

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
    if not (best := lesson.cost.best_line):
        raise ImpossibleClip(
            f"{clip} needs one best line, and with every x the same all slopes tie. "
            "Add a row with another x, or leave the clip out."
        )
    return best


def require_inference(lesson: Lesson, clip: str) -> Inference:
    """Refuses data with no best line, or with no row to spare for testing it."""
    require_best_line(lesson, clip)
    if lesson.stats.count < 3:
        raise ImpossibleClip(
            f"{clip} needs three rows, as a line passes through any two. "
            "Add a row, or leave the clip out."
        )
    return Inference(lesson.stats)


def padded_view(lesson: Lesson, *holding: Point) -> DataView:
    """With no dot so near an axis that a ring round it would cross the ticks."""
    view = view_of(lesson)
    columns = zip(*view.points, *holding, strict=True)
    corner = Point(*(min(values) - (max(values) - min(values)) / 30 for values in columns))
    return view.holding([corner, *holding])


def with_slope_digits(view: DataView, difference: Fraction, digits: int) -> DataView:
    return view.with_digits(w=view.digits.w.resolving(difference, digits))


def interval_format(interval: SlopeInterval) -> Format:
    """Down to the fourth digit of the standard error."""
    error = interval.margin / interval.t
    return Format.down_to(magnitude(error) - 3, max(abs(interval.centre), error))
