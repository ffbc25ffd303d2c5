"""Gradient descent: one loop, and runs of it that a clip can show."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import repeat, takewhile
from typing import TypeVar

from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.descending.modes import Decay, bowl_modes, goal_from, line_after

Number = TypeVar("Number", Fraction, float)
Offset = tuple[float, float]

MOST_STEPS = 10**12
EXACT_STEPS = 6
_DENSE_STEPS, _SPARSE_PAIRS = 2000, 500
_BLOWN_UP = 10**6


def descend(
    start: tuple[Number, Number],
    gradient: Callable[[Number, Number], tuple[Number, Number]],
    rates: Iterable[Number],
    momentum: Number,
) -> Iterator[tuple[Number, Number]]:
    """The start, then one point for each rate. Both knobs move from their old values.

    A constant rate gives plain descent, a falling one a schedule, and a gradient that looks at
    one row at a time stochastic descent.
    """
    w, b = start
    hop_w, hop_b = w * 0, b * 0
    yield w, b
    for rate in rates:
        by_w, by_b = gradient(w, b)
        hop_w, hop_b = momentum * hop_w - rate * by_w, momentum * hop_b - rate * by_b
        w, b = w + hop_w, b + hop_b
        yield w, b


# Compared by identity, so that a cache keyed on a run need not hash its thousands of steps.
@dataclass(frozen=True, eq=False)
class Run:
    """One descent. `run[step]` is quick for any step, however many there are.

    The first steps are exact. Later ones are floats, measured from the goal so that they lose no
    digits as they near it: `recorded` one by one, and beyond those worked out from `decays`.
    """

    rate: Fraction
    goal: Line
    steps: int
    exact: tuple[Line, ...]
    decays: tuple[Decay, ...] = ()
    recorded: tuple[Offset, ...] = ()

    def __getitem__(self, step: int) -> Line:
        step = range(self.steps + 1)[step]
        if step < len(self.exact):
            return self.exact[step]
        if step >= len(self.recorded):
            return line_after(self.goal, self.decays, step)
        w, b = self.recorded[step]
        return Line(self.goal.w + Fraction(w), self.goal.b + Fraction(b))

    def figure(self, step: int, value: Fraction) -> Fraction | float:
        """A value worked out from the line at this step: a float, unless that line is exact."""
        return value if range(self.steps + 1)[step] < len(self.exact) else float(value)

    @cached_property
    def waypoints(self) -> Sequence[int]:
        """The steps that trace the path: all, or all the early ones and then ever sparser pairs.

        A pair of neighbours shows how wide a zigzag still is.
        """
        if self.steps < len(self.recorded) or self.steps <= _DENSE_STEPS + 2 * _SPARSE_PAIRS:
            return range(self.steps + 1)
        ratio = (self.steps / _DENSE_STEPS) ** (1 / _SPARSE_PAIRS)
        late = (int(_DENSE_STEPS * ratio**pair) for pair in range(_SPARSE_PAIRS))
        pairs = (each for step in late for each in (step, step + 1))
        return sorted({*range(_DENSE_STEPS), *pairs, self.steps})

    @cached_property
    def offsets(self) -> tuple[Offset, ...]:
        """How far w and b are from the goal at each waypoint."""
        return tuple(map(self.offset, self.waypoints))

    def offset(self, step: int) -> Offset:
        if step < len(self.recorded):
            return self.recorded[step]
        w = b = 0.0
        for decay in self.decays:
            left = decay.after(step)
            w, b = w + left * decay.w, b + left * decay.b
        return w, b

    def index_at(self, position: float) -> float:
        """Where among `offsets` the run is after so many steps. Both may have a fraction."""
        steps = self.waypoints
        index = bisect_right(steps, position) - 1
        if index == len(steps) - 1:
            return index
        return index + (position - steps[index]) / (steps[index + 1] - steps[index])

    def up_to(self, step: int) -> "Run":
        kept = slice(step + 1)
        return replace(
            self, steps=min(step, self.steps), exact=self.exact[kept], recorded=self.recorded[kept]
        )

    def until(self, done: Callable[[Line], bool], earliest: int = 0) -> "Run":
        """Up to the step from which `done` holds, found by bisection; whole if there is none."""
        low = high = min(earliest, self.steps)
        while high < self.steps and not done(self[high]):
            low, high = high + 1, min(2 * high + 1, self.steps)
        return self.up_to(bisect_left(range(high), True, low, key=lambda step: done(self[step])))


def run_descent(
    cost: Cost,
    start: Line,
    rate: Fraction,
    steps: int = MOST_STEPS,
    momentum: Fraction = Fraction(0),
) -> Run:
    """So many steps, or fewer if J blows up. With momentum each one is taken, so ask for few."""
    rates = repeat(rate, min(steps, EXACT_STEPS))
    exact = descend((start.w, start.b), lambda w, b: cost.gradient(Line(w, b)), rates, momentum)
    run = Run(rate, goal_from(cost, start), steps, tuple(Line(w, b) for w, b in exact))
    ceiling = max(cost(start) - cost.least, cost.size) * _BLOWN_UP
    if momentum:
        ww, wb, bb = map(float, cost.hessian)
        offsets = descend(
            (float(start.w - run.goal.w), float(start.b - run.goal.b)),
            lambda w, b: (ww * w + wb * b, wb * w + bb * b),
            repeat(float(rate), steps),
            float(momentum),
        )
        excess, highest = excess_cost(cost), float(ceiling)
        recorded = tuple(takewhile(lambda offset: excess(offset) <= highest, offsets))
        return replace(run, recorded=recorded).up_to(len(recorded) - 1)
    run = replace(run, decays=tuple(Decay.of(mode, rate) for mode in bowl_modes(cost, start)))
    if rate <= cost.stable_limit:
        return run
    return run.until(lambda line: cost(line) - cost.least > ceiling)


def excess_cost(cost: Cost) -> Callable[[Offset], float]:
    """J − least J, as a quick function of a run's offsets."""
    variance, mean = float(cost.spread / cost.count), float(cost.mean_x)
    scale = cost.count / cost.divisor

    def excess(offset: Offset) -> float:
        w, b = offset
        at_mean = w * mean + b
        return (variance * w * w + at_mean * at_mean) * scale

    return excess
