"""Recap: the whole lesson in one picture, and the points to remember."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.framing.window import Window, high_start, line_on_wall, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descent import Run
from costbowl.core.maths.rates import good_rate
from costbowl.core.text.numbers import Format, exact_format, extra_digits

_LONGEST_SUM = 7
_SPARE_PLACES = 3
_MOST_FILLED = 15


@dataclass(frozen=True)
class RecapFacts:
    view: DataView
    window: Window
    run: Run
    middle: Point
    # The dots and their cost once every x has slid to the mean, and lines that then tie.
    column: tuple[Point, ...]
    column_cost: Cost
    tied: tuple[Line, ...]

    @property
    def spread_format(self) -> Format:
        return Format.significant(self.view.cost.spread)

    @property
    def shortcut(self) -> list[tuple[Fraction, Format]]:
        """Σx² and (Σx)²/m, with enough places that their difference is the spread as shown."""
        cost = self.view.cost
        terms = cost.sum_xx, cost.sum_x * cost.mean_x
        if not cost.spread:
            return [(term, exact_format(term, most=_LONGEST_SUM)) for term in terms]
        spread = self.spread_format

        def written(extra: int) -> list[tuple[Fraction, Format]]:
            return [
                (term, Format.down_to(spread.last - extra, term or cost.spread)) for term in terms
            ]

        def subtracts(extra: int) -> bool:
            squares, correction = (write.round(term) for term, write in written(extra))
            return spread.round(squares - correction) == spread.round(cost.spread)

        return written(extra_digits(subtracts, _SPARE_PLACES, otherwise=_SPARE_PLACES))

    @property
    def filled(self) -> int:
        """How many rectangles are shaded. A crowd of them gets outlines only."""
        return len(self.column) if len(self.column) <= _MOST_FILLED else 0

    @property
    def figures(self) -> dict[str, Fraction | int]:
        view, units = self.view, self.view.units
        middle = {"mean_x": units.original_x(self.middle.x), "mean_y": self.middle.y}
        spread = view.cost.spread * units.unit**2
        return {"spread": spread, **middle, **view.line_figures(self.run.goal)}


def facts(lesson: Lesson) -> RecapFacts:
    view = descent_view(lesson)
    cost = view.cost
    window = window_of(cost)
    start = high_start(cost, window)
    middle = Point(cost.mean_x, cost.mean_y)
    return RecapFacts(
        view.framing([start, cost.bottom]),
        window,
        view.descent(start, good_rate(cost.stable_limit)),
        middle,
        column=tuple(Point(middle.x, point.y) for point in view.points),
        column_cost=replace(cost, sum_xx=middle.x * cost.sum_x, sum_xy=middle.x * cost.sum_y),
        tied=tuple(
            Line.through(middle, line_on_wall(cost, window, along, up=0).w) for along in (-0.6, 0.5)
        ),
    )


CLIP = Entry(
    "Recap",
    title="The whole picture",
    question="How does it all fit together, and what is worth remembering?",
    teaches="Data makes a bowl, the update rule rolls down it, and spread makes one line best.",
    facts=facts,
)
