"""The lesson's data as a question of yes or no, for the clips on logistic regression."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.lessons.outcome import coding_note
from costbowl.core.maths.classification import Classes, choose_threshold
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude
from costbowl.core.text.column_names import shortened
from costbowl.core.text.digits import Digits
from costbowl.core.text.markup import literal
from costbowl.core.text.numbers import Format, written

_LONGEST_WORD, _LEAST_MARGIN = 20, 0.03
# Both clips and their questions ask, and a million rows take seconds.
_automatic_threshold = lru_cache(maxsize=1)(choose_threshold)
_split = lru_cache(maxsize=1)(Classes.split)


@dataclass(frozen=True)
class Outcome:
    """What counts as yes, and the dots to draw, whose y is 1 for yes and 0 for no."""

    dots: tuple[Point, ...]
    # For a y with two values, it is half-way between them.
    threshold: Fraction
    # Markup of the value that counts as yes, or empty if yes is being above the threshold.
    value: str


def outcome_of(lesson: Lesson, clip: str) -> tuple[DataView, Outcome, Classes]:
    """A view of the lesson's own rows, the outcome that is asked about, and all rows' classes."""
    data, positive, words = lesson.data, lesson.positive, lesson.y_words
    if not lesson.stats.sxx:
        raise ImpossibleClip(
            f"{clip} shows how a chance changes with x, and every x is the same. "
            "Add a row with another x."
        )
    if not lesson.stats.syy:
        raise ImpossibleClip(
            f"{clip} needs rows that are a yes and rows that are a no, and every y is the same. "
            "Add a row with another y."
        )
    threshold, value = lesson.settings.threshold, ""
    if positive is not None:
        threshold = sum((data.y[row] for row in data.y.extreme_rows), Fraction(0)) / 2
        value = lesson.names.y.amount(written(positive))
    if words:
        value = literal(shortened(words.yes, words.no, _LONGEST_WORD))
        name = lesson.y_name.removesuffix(coding_note(words))
        lesson = replace(lesson, y_name="" if name == "y" else name)
    if threshold is None:
        low, high = (data.y[row] for row in data.y.extreme_rows)
        threshold = lesson.choices.choose(
            "Logistic.threshold", _automatic_threshold(data), lambda value: low <= value < high
        )
    above = positive is None or positive > threshold
    classes = _split(data, threshold, above)
    view = view_of(lesson)
    dots = tuple(Point(x, Fraction((y > threshold) == above)) for x, y in view.points)
    view = replace(view, x_scale=padded_axis([x for x, _ in dots]))
    return view, Outcome(dots, threshold, value), classes


def padded_axis(xs: list[Fraction]) -> Scale:
    """An axis round these values, which starts at 0 only if that leaves room to ring a dot."""
    axis = Scale.around(xs)
    return axis if axis.share(min(xs)) > _LEAST_MARGIN else Scale.around(xs, zero_within=0)


def score_digits(view: DataView, score: Line, unit: Fraction) -> Digits:
    """Formats for a score's w and b, fine enough that a chance can be redone from them.

    `unit` is a typical distance in x.
    """
    digits, widest = view.digits.significant, max(abs(x) for x, _ in view.points)
    size, miss = abs(score.w) or 1 / unit, Fraction(10) ** (1 - digits)
    w = Format.significant(size, digits).until(
        lambda write: abs(write.round(score.w) - score.w) * widest <= miss, most=12
    )
    size = max(abs(score.b), Fraction(1))
    b = Format.down_to(min(magnitude(size) + 1, 2) - digits, size)
    return replace(view.digits, w=w, b=b.showing_digits(score.b, most=2, digits=digits))
