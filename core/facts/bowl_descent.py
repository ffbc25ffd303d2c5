"""BowlDescent: a marble rolls to the best line."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, high_start, line_on_wall, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.descent import Run, excess_cost, run_descent
from costbowl.core.maths.rates import good_rate

_LONG_VALLEY = 8
_MARKED_HOPS = 3
# About equally far from the viewer, so that the costlier line is also the higher on the frame.
_TRIES_IN_A_BOWL = ((-0.22, -0.33), (-0.75, -0.33), (0.1, -0.17))
_TRIES_IN_A_TROUGH = ((-0.2, -0.45), (0.05, 0.8), (0.5, 0.1))


@dataclass(frozen=True)
class BowlDescentFacts:
    view: DataView
    window: Window
    tries: tuple[Line, ...]
    run: Run
    hops: int
    # The step that reaches the valley, if a long and gentle one is then still to be rolled.
    valley_step: int | None
    # Whether every step lowers J.
    falls: bool

    @cached_property
    def lattice(self) -> list[Line]:
        """Lines all over the floor, up to the rim."""
        window, shares = self.window, [Fraction(index, 24) for index in range(1, 24)]
        lines = (Line(window.w.at(p), window.b.at(q)) for p, q in product(shares, shares))
        inside = [line for line in lines if self.view.cost(line) <= window.rim]
        return inside[:: 1 + len(inside) // 200]

    @property
    def figures(self) -> dict[str, Fraction | int]:
        end = self.run[-1]
        return {"w": end.w, "b": end.b, "cost": self.view.cost(end), "steps": self.run.steps}


def facts(lesson: Lesson) -> BowlDescentFacts:
    view = view_of(lesson)
    cost = view.cost
    chosen = lesson.start(view.units)
    window = window_of(cost, holding=[chosen] if chosen else [])
    start = chosen or high_start(cost, window)
    run = run_descent(
        cost, start, lesson.settings.rate or good_rate(cost.stable_limit), view.digits
    )
    places = _TRIES_IN_A_BOWL if cost.spread else _TRIES_IN_A_TROUGH
    tries = tuple(line_on_wall(cost, window, along, up) for along, up in places)
    rises = list(map(excess_cost(cost), run.offsets[:2]))
    return BowlDescentFacts(
        # The costliest try passes quickly, and is not worth squashing the dots for.
        view.framing([tries[0], tries[-1], start]),
        window,
        tries,
        run,
        hops=min(_MARKED_HOPS, run.steps),
        valley_step=_valley_step(cost, run),
        falls=run.rate < cost.stable_limit and rises[-1] <= rises[0],
    )


def _valley_step(cost: Cost, run: Run) -> int | None:
    if cost.condition is None or cost.condition < _LONG_VALLEY:
        return None
    shrink = abs(1 - run.rate * cost.curvatures[1])
    step = next((step for step in range(_MARKED_HOPS, 13) if shrink**step < 0.02), None)
    return step if step and run.steps > 5 * step else None


CLIP = Entry(
    "BowlDescent",
    number=13,
    part=3,
    title="Rolling to the bottom",
    question="How can a computer find the best line without trying them all?",
    teaches="Every line's cost is a height. The heights form a bowl, and descent rolls down it.",
    facts=facts,
)
