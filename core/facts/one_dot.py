"""OneDot: endlessly many lines fit a single dot."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.examples import one_dot
from costbowl.core.framing.few_dots import (
    anchor_beside,
    line_reach,
    view_of_dots,
    with_digits_for,
)
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude, power, round_about, round_to
from costbowl.core.text.messages import messages

say = messages("OneDot")


@dataclass(frozen=True)
class OneDotFacts:
    """The one dot, and the lines that are tried on it."""

    # All the data, from which the dot is picked.
    whole: DataView
    view: DataView
    window: Window
    dot: Point
    perfect_lines: tuple[Line, ...]
    # The first perfect line, moved up and moved down.
    shifted: tuple[Line, Line]
    # The last perfect line tilted to a new slope, and then slid back onto the dot.
    any_slope: tuple[Line, Line]
    # Another x, at which the perfect lines disagree.
    elsewhere: Fraction

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The manifest's figures."""
        return {"x": self.dot.x, "y": self.dot.y, "cost": self.view.cost.least}


def facts(lesson: Lesson) -> OneDotFacts:
    """Picks the row at the median x, and round lines through it."""
    dot = one_dot(lesson)
    anchor = anchor_beside(lesson, dot.x)
    height = line_reach(lesson, dot)
    lines = [Line.through(dot, w) for w in _slopes(dot.x - anchor, height, lesson.cost.bottom.w)]
    view = view_of_dots(lesson, [dot], anchor, lines)
    size = abs(height) / 2 or Fraction(1)
    first, residual = lines[0], round_about(size * Fraction(6, 5))
    view = with_digits_for(view, residual)
    # The table's intercepts are short, though one may be very near 0.
    view = view.with_digits(b=view.digits.b.until(lambda write: write.is_exact(first.b), most=1))
    shifted = Line(first.w, first.b + residual), Line(first.w, first.b - residual)
    rise = view.cost.weight * size**2 * Fraction(7, 5)
    window = window_of(view.cost, holding=[*lines, *shifted], rise=rise, anchor=anchor)
    w = round_about(first.w / 2)
    any_slope = Line.through((anchor, lines[-1](anchor)), w), Line.through(dot, w)
    away = view.x_scale.span / 4 * (-1 if dot.x < anchor else 1)
    elsewhere = round_about(dot.x + away, abs(away) / 5)
    whole = view_of(lesson).including(dot)
    return OneDotFacts(whole, view, window, dot, tuple(lines), shifted, any_slope, elsewhere)


def _slopes(across: Fraction, height: Fraction, trend: Fraction) -> tuple[Fraction, ...]:
    """About this height over this distance, the way the data goes; then flat; then steeper."""
    aim = abs((height or 1) / (across or Fraction(1))) * (-1 if trend < 0 else 1)
    return round_to(aim, power(magnitude(aim) - 1)), Fraction(0), round_about(aim * Fraction(7, 4))


CLIP = Entry(
    "OneDot",
    title=say("title", "Is one dot enough?"),
    question=say("question", "Which line fits a single dot best?"),
    teaches=say(
        "teaches",
        "Every line through a lone dot costs nothing. They all tie, and the cost is a trough.",
    ),
    facts=facts,
)
