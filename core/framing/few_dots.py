"""How the clips about one, two or three dots frame them and write them down."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.units import floor_anchor
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.rounding import magnitude, roundest_between
from costbowl.core.text.numbers import MINUS, Format, equals_sign, exact_format, paired

_MOST_DIGITS, _LONGEST_WHOLE = 7, 15
# In standard deviations of y.
_FAR_FROM_ZERO = 4


def view_of_dots(
    lesson: Lesson,
    dots: Sequence[Point],
    anchor: Fraction,
    xs: Sequence[Fraction],
    lines: list[Line],
) -> DataView:
    """A view of these dots alone.

    Its axes hold the lines over all of `xs` and at the floor's anchor.
    """
    low, high = min(anchor, *xs), max(anchor, *xs)
    heights = [*(dot.y for dot in dots), *(line(x) for line in lines for x in (low, high))]
    view = view_of(lesson, Dataset.of(dots))
    # Slopes are of the size that crosses these axes, however far off 0 is.
    slopes = Format.down_to(view.digits.w.last, max(abs(line.w) for line in lines))
    digits = replace(view.digits, w=slopes) if anchor else view.digits
    return replace(
        view,
        digits=digits,
        original_digits=digits,
        x_scale=Scale.between(low, high),
        y_scale=Scale.around(heights, zero_within=0),
    )


def with_digits_for(view: DataView, gap: Fraction) -> DataView:
    """Four digits of gaps about this long, and of their cost. So few dots need no more."""
    last, widest = magnitude(gap / 2) - 3, max(abs(dot.x) for dot in view.points)
    bottom, cost = view.cost.bottom, view.cost.weight * gap**2 / 3
    digits = replace(
        view.digits,
        w=Format.down_to(last - magnitude(widest), max(abs(bottom.w), gap / view.x_scale.span)),
        b=Format.down_to(last, max(abs(bottom.b), gap)),
        cost=Format.significant(cost, 4),
    )
    return replace(view, digits=digits, original_digits=digits)


def height_scale(lesson: Lesson, dot: Point) -> Fraction:
    """How far lines may stray from the dot: as far as y = 0, unless the data keeps far from 0."""
    std = lesson.cost.y_size
    return dot.y if abs(dot.y) <= _FAR_FROM_ZERO * std else std


def either_side(x: Fraction, anchor: Fraction) -> tuple[Fraction, Fraction]:
    """The ends of an axis that has x in its middle and reaches the anchor."""
    return (anchor, 2 * x - anchor) if x != anchor else (x - 1, x + 1)


def anchor_beside(lesson: Lesson, x: Fraction) -> Fraction:
    """The lesson's anchor, moved if it is so close to this x that a pivot there would not show."""
    anchor, std = floor_anchor(lesson.cost), lesson.cost.std_x
    if not anchor or abs(x - anchor) >= std / 3:
        return anchor
    return roundest_between(x - std, x - std / 2)


def round_about(value: Fraction, size: Fraction | None = None) -> Fraction:
    """The roundest number within an eighth of `size`, or of the value itself."""
    slack = abs(size or value) / 8
    return roundest_between(value - slack, value + slack)


def as_given(*values: Fraction) -> Format:
    """Coordinates keep the digits that they have in the file, within reason.

    Whole numbers stay whole, as timestamps differ only in their last digits.
    """
    whole = magnitude(max(map(abs, values)) or Fraction(1)) + 1
    return exact_format(
        *values, most=whole if _MOST_DIGITS < whole <= _LONGEST_WHOLE else _MOST_DIGITS
    )


def relation_of(values: Iterable[Fraction]) -> str:
    return equals_sign(all(as_given(value).is_exact(value) for value in values))


def coordinates(dot: Point) -> str:
    about = "" if relation_of(dot) == "=" else "≈ "
    return about + paired(as_given(dot.x)(dot.x), as_given(dot.y)(dot.y))


def rule_through(dot: Point) -> str:
    """Markup such as 'b = 2.45 − 2w', which every line through the dot obeys."""
    size = abs(dot.x)
    factor = "" if size == 1 else f"[[x|{as_given(size).factor(size)}]]"
    term = f"{'+' if dot.x < 0 else MINUS} {factor}{'' if size else '·'}"
    return f"@b {relation_of(dot)} [[y|{as_given(dot.y)(dot.y)}]] {term}@w"
