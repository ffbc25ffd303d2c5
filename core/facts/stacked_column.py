"""StackedColumn: dots that share one x leave the slope undecided."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.examples import stacked_column
from costbowl.core.framing.few_dots import (
    anchor_beside,
    view_of_dots,
    with_digits_for,
)
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_about, roundest_between
from costbowl.core.text.messages import messages

say = messages("StackedColumn")


@dataclass(frozen=True)
class StackedColumnFacts:
    """A column of three dots, the lines that are tried on it, and where its dots spread to."""

    view: DataView
    mean: Point
    gap: Fraction
    # Flat lines above and below the mean, and the predictions over which J is charted.
    slides: tuple[Line, Line]
    predictions: Scale
    # Lines through the mean: one that runs close to the dots, and two gentler ones.
    steep: Line
    pivots: tuple[Line, Line]
    # Pairs of further dots in the column, which keep its mean.
    more: tuple[tuple[Point, Point], ...]
    # The three dots at different x. They keep their mean, and have about the data's own slope.
    spread: tuple[Point, ...]

    def cost_of(self, dots: Sequence[Point]) -> QuadraticCost:
        """The cost of these dots, in the lesson's convention."""
        return Dataset.of(dots).cost.under(self.view.cost.convention)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The manifest's figures."""
        return {"gap": self.gap, "cost": self.view.cost.least}


def facts(lesson: Lesson) -> StackedColumnFacts:
    """Stacks three dots at the median x, and spreads them along the data's trend."""
    column = low, mean, high = stacked_column(lesson)
    gap, trend = high.y - mean.y, lesson.cost.bottom.w
    anchor, step = _anchor_and_step(lesson, mean.x, gap)
    tilt, side = gap / step, -1 if trend < 0 else 1
    slope = (
        round_about(trend, min(tilt, abs(trend)) / 10) if abs(trend) > tilt / 50 else Fraction(0)
    )
    # Moving the middle dot, not the top one, keeps the three out of line: no fit is perfect.
    across, up = side * step, side * step * slope - gap / 2
    spread = Point(low.x - across, low.y - up), Point(mean.x + across, mean.y + up), high
    left, right = (
        Line.through(mean, round_about(slope + way * tilt * Fraction(5, 4), tilt / 8))
        for way in (-1, 1)
    )
    slide = round_about(gap * Fraction(3, 2))
    slides = Line(Fraction(0), mean.y + slide), Line(Fraction(0), mean.y - slide)
    heights = [line(dot.x) for line in (left, right, *slides) for dot in spread]
    view = replace(
        with_digits_for(view_of_dots(lesson, column, anchor, [left, right]), gap),
        y_scale=Scale.around([*heights, *(dot.y for dot in spread)], zero_within=0),
    )
    return StackedColumnFacts(
        view,
        mean,
        gap,
        slides,
        Scale.about(mean.y, slide * Fraction(9, 8)),
        Line.through(mean, side * round_about(8 * tilt)),
        (left, right),
        tuple(
            (Point(mean.x, mean.y - away), Point(mean.x, mean.y + away))
            for away in (gap * 3 / 2, gap / 2)
        ),
        spread,
    )


def _anchor_and_step(lesson: Lesson, x: Fraction, gap: Fraction) -> tuple[Fraction, Fraction]:
    """The floor's anchor, and how far the dots spread: not so far that the trend dwarfs the gap."""
    anchor, trend = anchor_beside(lesson, x), abs(lesson.cost.bottom.w)
    step = round_about(abs(x - anchor or Fraction(1)) / 2)
    if trend * step <= gap * 5 / 2:
        return anchor, step
    step = round_about(gap * 3 / 2 / trend)
    return roundest_between(x - step * 12 / 5, x - step * 9 / 5), step


CLIP = Entry(
    "StackedColumn",
    title=say("title", "A column of dots"),
    question=say("question", "Do more dots always settle on one best line?"),
    teaches=say(
        "teaches", "Dots that share one @x leave every slope tied. Spread in @x picks a line."
    ),
    facts=facts,
)
