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
from costbowl.core.framing.view import DataView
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
    view: DataView
    window: Window
    dot: Point
    perfect_lines: tuple[Line, ...]
    # The first perfect line, moved up and moved down.
    shifted: tuple[Line, Line]

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {"x": self.dot.x, "y": self.dot.y, "cost": self.view.cost.least}


def facts(lesson: Lesson) -> OneDotFacts:
    dot = one_dot(lesson)
    anchor = anchor_beside(lesson, dot.x)
    height = line_reach(lesson, dot)
    lines = [Line.through(dot, w) for w in _slopes(dot.x - anchor, height)]
    view = view_of_dots(lesson, [dot], anchor, lines)
    size = abs(height) / 2 or Fraction(1)
    first, residual = lines[0], round_about(size * Fraction(6, 5))
    if height != dot.y:
        view = with_digits_for(view, residual)
    shifted = Line(first.w, first.b + residual), Line(first.w, first.b - residual)
    rise = view.cost.weight * size**2 * Fraction(7, 5)
    window = window_of(view.cost, holding=[*lines, *shifted], rise=rise, anchor=anchor)
    return OneDotFacts(view, window, dot, tuple(lines), shifted)


def _slopes(across: Fraction, height: Fraction) -> tuple[Fraction, Fraction, Fraction]:
    """Climbing about this height on the way across, then flat, then steeper than the first."""
    aim = (height or 1) / (across or Fraction(1))
    return round_to(aim, power(magnitude(aim) - 1)), Fraction(0), round_about(aim * Fraction(7, 4))


CLIP = Entry(
    "OneDot",
    title=say("title", "One dot, endless lines"),
    question=say("question", "Which line fits a single dot best?"),
    teaches=say(
        "teaches",
        "Every line through a lone dot costs nothing. They all tie, and the cost is a trough.",
    ),
    facts=facts,
)
