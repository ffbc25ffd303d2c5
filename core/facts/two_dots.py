"""TwoDots: a second dot breaks the tie."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import cast

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.examples import one_dot, second_dot
from costbowl.core.framing.few_dots import holding_trough, line_reach, view_of_dots, with_digits_for
from costbowl.core.framing.units import floor_anchor
from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_about, roundest_between
from costbowl.core.text.messages import messages

say = messages("TwoDots")

# Two dots whose middle is more than this many times their distance from the anchor make a needle.
_FARTHEST = Fraction(7, 4)


@dataclass(frozen=True)
class TwoDotsFacts:
    """The two dots, and the lines that are tried on them."""

    view: DataView
    # Of the surface, and of the map.
    window: Window
    map_window: Window
    # The cost of the first dot alone.
    trough: QuadraticCost
    # Each pair has the greater slope first, or for the second dot, last.
    through_first: tuple[Line, Line]
    through_second: tuple[Line, Line]
    best: Line
    # The best line, moved up.
    lifted: Line

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The manifest's figures."""
        return {**self.view.line_figures(self.best), "cost": self.view.cost.least}


def facts(lesson: Lesson) -> TwoDotsFacts:
    """Picks OneDot's row and the one farthest from it, and round lines through each."""
    first, second = one_dot(lesson), second_dot(lesson)
    if second is None:
        raise ImpossibleClip(
            "TwoDots needs two different values of x, and this data has only one. "
            "Add a row with another x, or leave the clip out."
        )
    anchor = _anchor(floor_anchor(lesson.stats), first, second)
    best = Dataset.of([first, second]).cost.bottom
    residual = _visible_residual(first, second, line_reach(lesson, first))
    apart = abs(second.x - first.x)
    slopes = [
        round_about(best.w + side * residual / apart, residual / apart / 8) for side in (1, -1)
    ]
    by_first = Line.through(first, slopes[0]), Line.through(first, slopes[1])
    by_second = Line.through(second, slopes[1]), Line.through(second, slopes[0])
    lifted = replace(best, b=best.b + round_about(residual * Fraction(3, 5)))
    xs = [dot.x + apart * side / 4 for dot in (first, second) for side in (-1, 1)]
    tries = [*by_first, *by_second, lifted]
    view = with_digits_for(view_of_dots(lesson, [first, second], anchor, tries, *xs), residual)
    view = view.with_digits(
        w=view.digits.w.showing_digits(best.w, most=2, digits=view.digits.significant)
    )
    window = window_of(
        view.cost,
        holding=tries,
        rise=view.cost.weight * residual**2 * Fraction(3, 5),
        anchor=anchor,
    )
    # A fractional count lets the second dot come in gradually, and exactly.
    alone = replace(Dataset.of([first]).stats, count=cast(int, Fraction(1)))
    trough = QuadraticCost(alone, lesson.convention)
    return TwoDotsFacts(
        view,
        holding_trough(window, trough),
        window,
        trough,
        by_first,
        by_second,
        best,
        lifted,
    )


def _anchor(usual: Fraction, one: Point, other: Point) -> Fraction:
    """The whole dataset's, unless the bowl would be a needle or lie crosswise to the trough."""
    first, second = one.x - usual, other.x - usual
    middle = (first + second) / 2
    if (first < 0) == (middle < 0) and abs(middle) <= _FARTHEST * abs(second - first):
        return usual
    left, apart = min(one.x, other.x), abs(other.x - one.x)
    return roundest_between(left - apart * Fraction(3, 5), left - apart / 5)


def _visible_residual(first: Point, second: Point, height: Fraction) -> Fraction:
    """A gap that shows beside the dots' difference in height, without dwarfing it."""
    rise, size = abs(second.y - first.y), abs(height) / 2
    return max(rise / 2, min(size, 4 * rise)) or size or Fraction(1)


CLIP = Entry(
    "TwoDots",
    title=say("title", "Adding a second dot"),
    question=say("question", "What does a second dot change?"),
    teaches=say(
        "teaches", "Only one line hits two dots at different @x, and the trough closes into a bowl."
    ),
    facts=facts,
)
