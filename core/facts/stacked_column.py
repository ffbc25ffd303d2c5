"""StackedColumn: dots that share one x leave the slope undecided."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.examples import stacked_column
from costbowl.core.framing.few_dots import anchor_beside, view_of_dots, with_digits_for
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_about
from costbowl.core.text.messages import messages

say = messages("StackedColumn")

_LONGEST_TERM = 10_000


@dataclass(frozen=True)
class StackedColumnFacts:
    view: DataView
    window: Window
    mean: Point
    gap: Fraction
    # Flat lines above and below the mean, and the predictions over which J is charted.
    slides: tuple[Line, Line]
    predictions: Scale
    # Lines through the mean. The last is flat, so that its cost holds while the dots spread.
    pivots: tuple[Line, ...]
    spread: DataView

    @property
    def least_as_fraction(self) -> Fraction | None:
        """The least cost, if a short fraction says it better than a decimal can."""
        least = self.view.cost.least
        short = max(least.numerator, least.denominator) < _LONGEST_TERM
        return least if short and not self.view.digits.cost.is_exact(least) else None

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {"gap": self.gap, "cost": self.view.cost.least}


def facts(lesson: Lesson) -> StackedColumnFacts:
    column = low, mean, high = stacked_column(lesson)
    gap, anchor = high.y - mean.y, anchor_beside(lesson, mean.x)
    step = round_about(abs(mean.x - anchor or Fraction(1)) / 2)
    slopes = (round_about(gap / step * Fraction(share, 20)) for share in (24, -11, 0))
    pivots = [Line.through(mean, w) for w in slopes]
    slide = round_about(gap * Fraction(3, 2))
    slides = Line(Fraction(0), mean.y + slide), Line(Fraction(0), mean.y - slide)
    view = view_of_dots(lesson, column, anchor, [*pivots, *slides])
    # Moving the middle dot, not the top one, keeps the three out of line: no fit is perfect.
    moved = [Point(low.x - step, low.y), Point(mean.x + step, mean.y), high]
    spread = with_digits_for(view_of(lesson, Dataset.of(moved)), gap)
    return StackedColumnFacts(
        with_digits_for(view, gap),
        # One window for trough and bowl, low enough that the raised floor is plain to see.
        window_of(spread.cost, pivots, spread.cost.weight * gap**2 * 9 / 10, anchor=anchor),
        mean,
        gap,
        slides,
        Scale.about(mean.y, slide * Fraction(9, 8)),
        tuple(pivots),
        spread,
    )


CLIP = Entry(
    "StackedColumn",
    title=say("title", "A column of dots"),
    question=say("question", "Do more dots always settle on one best line?"),
    teaches=say(
        "teaches", "Dots that share one @x leave every slope tied. Spread in @x picks a line."
    ),
    facts=facts,
)
