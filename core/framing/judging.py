"""What the clips that judge the best line have in common."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.rounding import magnitude
from costbowl.core.maths.statistics.inference import Inference, SlopeInterval
from costbowl.core.text.numbers import Format


def fit_to_judge(lesson: Lesson, clip: str) -> Inference:
    """Refuses data with no best line, or with no row to spare for testing it."""
    if not lesson.cost.spread:
        raise ImpossibleClip(
            f"{clip} needs one best line, and with every x the same all slopes tie. "
            "Add rows with other values of x, or leave the clip out."
        )
    if lesson.cost.count < 3:
        raise ImpossibleClip(
            f"{clip} needs three rows, as a line passes through any two. "
            "Add a row, or leave the clip out."
        )
    return Inference(lesson.cost)


def roomy_view(lesson: Lesson, holding: Iterable[Point] = ()) -> DataView:
    """With no dot so near an axis that a ring round it would cross the ticks."""
    holding = list(holding)
    columns = zip(*view_of(lesson).points, *holding, strict=True)
    corner = Point(*(min(values) - (max(values) - min(values)) / 30 for values in columns))
    return view_of(lesson, holding=[corner, *holding])


def resolving(write: Format, difference: Fraction, digits: int) -> Format:
    """Fine enough to show so many digits of a small difference between its values."""
    if not difference:
        return write
    return write.finer(max(0, write.last - magnitude(difference) + digits - 1))


def resolving_slopes(view: DataView, difference: Fraction, digits: int) -> DataView:
    write = resolving(view.digits.w, difference, digits)
    return replace(view, digits=replace(view.digits, w=write))


def interval_format(interval: SlopeInterval) -> Format:
    """Down to the fourth digit of the standard error."""
    error = interval.margin / interval.t
    return Format.down_to(magnitude(error) - 3, max(abs(interval.centre), error))
