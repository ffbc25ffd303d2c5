"""Gradient descent: one loop, and runs of it that a clip can show."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from itertools import islice, repeat
from typing import TypeVar

from costbowl.core.maths.cost import Cost, Line
from costbowl.core.text.digits import Digits
from costbowl.core.text.numbers import Format

Number = TypeVar("Number", Fraction, float)
Offset = tuple[float, float]

MOST_STEPS = 20_000
_EXACT_STEPS = 6
_BLOWN_UP = 1e6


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


class Outcome(Enum):
    ARRIVED = "arrived"
    UNFINISHED = "unfinished"
    DIVERGED = "diverged"


# Compared by identity, so that a cache keyed on a run need not hash its thousands of steps.
@dataclass(frozen=True, eq=False)
class Run:
    """Every step of one descent.

    The first steps are exact. Later ones are floats, measured from the goal so that they lose no
    digits as they near it.
    """

    rate: Fraction
    goal: Line
    exact: tuple[Line, ...]
    offsets: tuple[Offset, ...]
    outcome: Outcome

    @property
    def steps(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, step: int) -> Line:
        step = range(len(self.offsets))[step]
        if step < len(self.exact):
            return self.exact[step]
        w, b = self.offsets[step]
        return Line(self.goal.w + Fraction(w), self.goal.b + Fraction(b))


def goal_from(cost: Cost, start: Line) -> Line:
    """Where a stable descent ends: the best line, or in a trough the nearest of the tied lines."""
    if cost.best_line:
        return cost.best_line
    share = (start(cost.mean_x) - cost.mean_y) / (cost.mean_x**2 + 1)
    return Line(start.w - share * cost.mean_x, start.b - share)


def run_descent(
    cost: Cost,
    start: Line,
    rate: Fraction,
    digits: Digits | None = None,
    steps: int = MOST_STEPS,
    momentum: Fraction = Fraction(0),
) -> Run:
    """At most so many steps; fewer if J blows up, or if w, b and J reach the goal in all digits."""
    goal = goal_from(cost, start)
    ww, wb, bb = map(float, cost.hessian)
    rise = excess_cost(cost)
    arrived = _arrival(cost, goal, digits) if digits else lambda _: False
    first = float(start.w - goal.w), float(start.b - goal.b)
    ceiling = max(rise(first), float(cost.size)) * _BLOWN_UP
    offsets: list[Offset] = []
    outcome = Outcome.UNFINISHED
    for offset in descend(
        first,
        lambda w, b: (ww * w + wb * b, wb * w + bb * b),
        repeat(float(rate), steps),
        float(momentum),
    ):
        offsets.append(offset)
        if rise(offset) > ceiling:
            outcome = Outcome.DIVERGED
            break
        if arrived(offset):
            outcome = Outcome.ARRIVED
            break
    exact = descend(
        (start.w, start.b), lambda w, b: cost.gradient(Line(w, b)), repeat(rate), momentum
    )
    lines = tuple(Line(w, b) for w, b in islice(exact, min(len(offsets), _EXACT_STEPS + 1)))
    return Run(rate, goal, lines, tuple(offsets), outcome)


def excess_cost(cost: Cost) -> Callable[[Offset], float]:
    """J − least J, as a quick function of a run's offsets."""
    variance, mean = float(cost.spread / cost.count), float(cost.mean_x)
    scale = cost.count / cost.divisor

    def rise(offset: Offset) -> float:
        w, b = offset
        at_mean = w * mean + b
        return (variance * w * w + at_mean * at_mean) * scale

    return rise


def _arrival(cost: Cost, goal: Line, digits: Digits) -> Callable[[Offset], bool]:
    def leeway(write: Format, value: Fraction) -> tuple[float, float]:
        half = write.step(value) * Fraction(499, 1000)
        return float(write.round(value) - half - value), float(write.round(value) + half - value)

    (least_w, most_w), (least_b, most_b) = leeway(digits.w, goal.w), leeway(digits.b, goal.b)
    most_rise, rise = leeway(digits.cost, cost.least)[1], excess_cost(cost)
    return lambda offset: (
        min(least_w, 0) <= offset[0] <= max(most_w, 0)
        and min(least_b, 0) <= offset[1] <= max(most_b, 0)
        and rise(offset) <= max(most_rise, 0)
    )
