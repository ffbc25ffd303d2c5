"""How the clips about one, two or three dots frame them and write them down."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.units import floor_anchor
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude, roundest_between
from costbowl.core.text.numbers import MINUS, Format, equals_sign, exact_format, paired
from costbowl.core.text.sizes import typical_y

_MOST_DIGITS, _LONGEST_WHOLE = 7, 15
# In standard deviations of y.
_FAR_FROM_ZERO = 4


def view_of_dots(
    lesson: Lesson, dots: Sequence[Point], anchor: Fraction, lines: list[Line], *xs: Fraction
) -> DataView:
    """A view of these dots alone, whose axes hold the lines at the floor's anchor and at `xs`.

    Without those, the dots are a column in the middle of the x axis.
    """
    x = dots[0].x
    low, *_, high = sorted((anchor, *xs) if xs else (anchor, 2 * x - anchor))
    if low == high:
        low, high = x - 1, x + 1
    heights = [*(dot.y for dot in dots), *(line(x) for line in lines for x in (low, high))]
    view = view_of(lesson, Dataset.of(dots))
    if anchor:
        # Slopes are of the size that crosses these axes, however far off 0 is.
        steepest = max(abs(line.w) for line in lines)
        view = view.with_digits(w=Format.down_to(view.digits.w.last, steepest))
    x_scale, y_scale = Scale.between(low, high), Scale.around(heights, zero_within=0)
    return replace(view, x_scale=x_scale, y_scale=y_scale)


def holding_trough(window: Window, trough: QuadraticCost) -> Window:
    """The window, deepened until it cuts this trough only at its ends, which then look square."""
    across = trough.intercept_shift(window.rim - trough.least)
    ends = [trough.through_mean(w)(window.anchor) for w in (window.w.low, window.w.high)]
    low, high = min(window.b.low, min(ends) - across), max(window.b.high, max(ends) + across)
    slack = (high - low) / 100
    depth = Scale.between(roundest_between(low - slack, low), roundest_between(high, high + slack))
    return replace(window, b=depth)


def with_digits_for(view: DataView, gap: Fraction) -> DataView:
    """The view with the lesson's digits for gaps about this long, and for their cost."""
    digits = view.digits.significant
    last, widest = magnitude(gap / 2) - digits + 1, max(abs(dot.x) for dot in view.points)
    bottom, cost = view.cost.bottom, view.cost.weight * gap**2 / 3
    return view.with_digits(
        w=Format.down_to(last - magnitude(widest), max(abs(bottom.w), gap / view.x_scale.span)),
        b=Format.down_to(last, max(abs(bottom.b), gap)),
        cost=Format.significant(cost, digits),
    )


def line_reach(lesson: Lesson, dot: Point) -> Fraction:
    """How far example lines may miss the dot: down to y = 0, or by y's std if 0 is far off."""
    std = typical_y(lesson.stats)
    return dot.y if abs(dot.y) <= _FAR_FROM_ZERO * std else std


def anchor_beside(lesson: Lesson, x: Fraction) -> Fraction:
    """The lesson's `floor_anchor`, moved if it is too near this x for a pivot there to show."""
    anchor, std = floor_anchor(lesson.stats), lesson.stats.std_x
    if not anchor or abs(x - anchor) >= std / 3:
        return anchor
    return roundest_between(x - std, x - std / 2)


def coordinate_format(*values: Fraction) -> Format:
    """A format that keeps the digits that these values have in the file, within reason.

    Whole numbers stay whole, as timestamps differ only in their last digits.
    """
    whole = magnitude(max(map(abs, values)) or Fraction(1)) + 1
    return exact_format(
        *values, most=whole if _MOST_DIGITS < whole <= _LONGEST_WHOLE else _MOST_DIGITS
    )


def relation_of(values: Iterable[Fraction]) -> str:
    """The sign "=" if `coordinate_format` writes every value exactly, or else "≈"."""
    return equals_sign(all(coordinate_format(value).is_exact(value) for value in values))


def coordinates(dot: Point) -> str:
    """The dot written as a pair, such as '(2, 2.45)', after "≈" if it is rounded."""
    about = "" if relation_of(dot) == "=" else "≈ "
    return about + paired(coordinate_format(dot.x)(dot.x), coordinate_format(dot.y)(dot.y))


def rule_through(dot: Point) -> str:
    """Markup such as 'b = 2.45 − 2w', which every line through the dot obeys."""
    size = abs(dot.x)
    factor = "" if size == 1 else f"[[x|{coordinate_format(size).factor(size)}]]"
    term = f"{'+' if dot.x < 0 else MINUS} {factor}{'' if size else '·'}"
    return f"@b {relation_of(dot)} [[y|{coordinate_format(dot.y)(dot.y)}]] {term}@w"
