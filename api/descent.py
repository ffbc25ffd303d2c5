"""BowlDescent's run, as rows in the data's own units."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, overload

from costbowl.core.errors import within_floats
from costbowl.core.facts import bowl_descent
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.descending.quadratic import excess_cost
from costbowl.core.maths.line import Line


class Step(NamedTuple):
    """One step of a descent: its number, its line and that line's cost."""

    step: int
    w: float
    b: float
    cost: float


@dataclass(frozen=True, repr=False, eq=False)
class Descent(Sequence[Step]):
    """The steps of a gradient descent, as a sequence of rows.

    Step 0 is the start. A run may have billions of steps, so a row is worked out when read.

    `converged_at` is None for a run that diverges, or is cut off before it arrives.
    """

    rate: float
    converged_at: int | None
    _row: Callable[[int], Step]
    _steps: range
    _waypoints: Sequence[int]

    def __len__(self) -> int:
        return len(self._steps)

    def __iter__(self) -> Iterator[Step]:
        return map(self._row, self._steps)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> "Descent": ...
    def __getitem__(self, index: int | slice) -> "Step | Descent":
        if isinstance(index, slice):
            return replace(self, _steps=self._steps[index])
        return self._row(self._steps[index])

    def __repr__(self) -> str:
        shown = [*self] if len(self) <= 10 else [*self[:5], "…", *self[-2:]]
        end = "ends unconverged" if self.converged_at is None else "converges"
        return "\n".join([f"{len(self):,} rows of a descent that {end}:", *map(str, shown)])

    @property
    def waypoints(self) -> list[Step]:
        """The rows that the clip draws, 3,001 at most: every early one, then ever sparser pairs."""
        return [self._row(step) for step in self._waypoints if step in self._steps]


def descent_of(lesson: Lesson) -> Descent:
    """BowlDescent's run on the lesson's data."""
    with within_floats("BowlDescent"):
        facts = bowl_descent.facts(lesson)
        run, units, cost = facts.run, facts.view.units, facts.view.cost
        goal_w, goal_b, least = (float(each) for each in _figures(facts, run.goal))
        unit, origin, excess = float(units.unit), float(units.origin), excess_cost(cost)
        # Fractions would take minutes over a million steps. The ends are the clip's own figures.
        ends = {
            step: Step(step, *map(float, _figures(facts, run[step])))
            for step in (*range(len(run.exact)), run.steps)
        }

    def row(step: int) -> Step:
        if step in ends:
            return ends[step]
        w, b = offset = run.offset(step)
        return Step(step, goal_w + w / unit, goal_b + b - w / unit * origin, least + excess(offset))

    steps = facts.assessment.steps
    converged_at = steps if steps is not None and steps <= run.steps else None
    return Descent(float(run.rate), converged_at, row, range(run.steps + 1), run.waypoints)


def _figures(facts: bowl_descent.BowlDescentFacts, line: Line) -> tuple[Fraction, ...]:
    """The line's w and b in the data's units, and its cost."""
    original = facts.view.units.original_line(line)
    return original.w, original.b, facts.view.cost(line)
