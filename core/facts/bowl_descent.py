"""BowlDescent: a marble rolls to the best line."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, high_start, line_on_wall, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Line
from costbowl.core.maths.descent import Run
from costbowl.core.maths.rates import good_rate
from costbowl.core.maths.verdicts import Assessment, assess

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
    assessment: Assessment
    # Whether the read-outs end as those of the exact fit.
    rests: bool

    @cached_property
    def lattice(self) -> list[Line]:
        """Lines all over the floor, up to the rim."""
        window, shares = self.window, [Fraction(index, 24) for index in range(1, 24)]
        lines = (Line(window.w.at(p), window.b.at(q)) for p, q in product(shares, shares))
        inside = [line for line in lines if self.view.cost(line) <= window.rim]
        return inside[:: 1 + len(inside) // 200]

    @property
    def figures(self) -> dict[str, Fraction | float]:
        end = self.run[-1]
        values = {"w": end.w, "b": end.b, "cost": self.view.cost(end)}
        figures = {name: self.run.figure(-1, value) for name, value in values.items()}
        converged = {} if (steps := self.assessment.steps) is None else {"converged_at": steps}
        return {**figures, "steps": self.run.steps, **converged}


def facts(lesson: Lesson) -> BowlDescentFacts:
    view = view_of(lesson)
    cost = view.cost
    chosen = lesson.start(view.units)
    window = window_of(cost, holding=[chosen] if chosen else [])
    start = chosen or high_start(cost, window)
    run = view.descent(start, lesson.settings.rate or good_rate(cost.stable_limit))
    places = _TRIES_IN_A_BOWL if cost.spread else _TRIES_IN_A_TROUGH
    tries = tuple(line_on_wall(cost, window, along, up) for along, up in places)
    return BowlDescentFacts(
        # The costliest try passes quickly, and is not worth squashing the dots for.
        view.framing([tries[0], tries[-1], start]),
        window,
        tries,
        run,
        hops=min(_MARKED_HOPS, run.steps),
        assessment=assess(cost, run, window.rim),
        rests=view.reads_as(run[-1], run.goal),
    )


CLIP = Entry(
    "BowlDescent",
    number=13,
    part=3,
    title="Rolling to the bottom",
    question="How can a computer find the best line without trying them all?",
    teaches="Every line's cost is a height. The heights form a bowl, and descent rolls down it.",
    facts=facts,
)
