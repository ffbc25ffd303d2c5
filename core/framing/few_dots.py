"""How the clips about one, two or three dots frame them and write them down."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.rounding import magnitude, roundest_between
from costbowl.core.maths.units import Units
from costbowl.core.text.numbers import MINUS, Format, exact_format, paired

_MOST_DIGITS = 7


def view_of_dots(
    lesson: Lesson, dots: Sequence[Point], units: Units, xs: Sequence[Fraction], lines: list[Line]
) -> DataView:
    """A view of these dots alone, which are in the file's units.

    Its axes hold the lines over all of `xs` and at 0, where their intercepts are seen.
    """
    low, high = min(Fraction(0), *xs), max(Fraction(0), *xs)
    heights = [*(dot.y for dot in dots), *(line(x) for line in lines for x in (low, high))]
    return replace(
        view_of(lesson, Dataset.of(dots), units),
        x_scale=Scale.between(low, high),
        y_scale=Scale.around(heights, zero_within=0),
    )


def with_digits_for(view: DataView, gap: Fraction) -> DataView:
    """Four digits of gaps about this long, and of their cost. So few dots need no more."""
    last, widest = magnitude(gap / 2) - 3, max(abs(dot.x) for dot in view.points)
    bottom, cost = view.cost.bottom, view.cost.weight * gap**2 / 3
    digits = replace(
        view.digits,
        w=Format.down_to(last - magnitude(widest), max(abs(bottom.w), gap / (widest or 1))),
        b=Format.down_to(last, max(abs(bottom.b), gap)),
        cost=Format.significant(cost, 4),
    )
    original = view.original_digits if view.units.changed else digits
    return replace(view, digits=digits, original_digits=original)


def either_side(x: Fraction) -> tuple[Fraction, Fraction]:
    """The ends of an axis that has x in its middle and reaches 0."""
    return (Fraction(0), 2 * x) if x else (Fraction(-1), Fraction(1))


def round_about(value: Fraction, size: Fraction | None = None) -> Fraction:
    """The roundest number within an eighth of `size`, or of the value itself."""
    slack = abs(size or value) / 8
    return roundest_between(value - slack, value + slack)


def as_given(*values: Fraction) -> Format:
    """Coordinates keep the digits that they have in the file, within reason."""
    return exact_format(*values, most=_MOST_DIGITS)


def relation_of(values: Iterable[Fraction]) -> str:
    return "=" if all(as_given(value).is_exact(value) for value in values) else "≈"


def coordinates(dot: Point) -> str:
    about = "" if relation_of(dot) == "=" else "about "
    return about + paired(as_given(dot.x)(dot.x), as_given(dot.y)(dot.y))


def rule_through(dot: Point) -> str:
    """Markup such as 'b = 2.45 − 2w', which every line through the dot obeys."""
    size = abs(dot.x)
    factor = "" if size == 1 else f"[[x|{as_given(size).factor(size)}]]"
    term = f"{'+' if dot.x < 0 else MINUS} {factor}{'' if size else '·'}"
    return f"@b {relation_of(dot)} [[y|{as_given(dot.y)(dot.y)}]] {term}@w"
