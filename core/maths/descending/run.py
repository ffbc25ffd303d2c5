"""The record of one descent, on any objective."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import exp, log1p
from typing import NamedTuple

from costbowl.core.maths.line import Line

Offset = tuple[float, float]

EXACT_STEPS = 6
# A run ends once J has grown about this many times.
DIVERGENCE_FACTOR = 10**6
_DENSE_STEPS, _SPARSE_PAIRS = 2000, 500
# Its exponential is within the range of a float.
_LARGEST_LOG = 700


class Decay(NamedTuple):
    """An offset (w, b) that each step multiplies by one factor.

    The factor is kept as a logarithm, which keeps the digits of one that is nearly 1.
    """

    w: float
    b: float
    log_factor: float
    alternates: bool

    @staticmethod
    def of(w: Fraction, b: Fraction, factor: Fraction) -> "Decay":
        """The decay of this offset by this factor a step."""
        growth = float(min(abs(factor), Fraction(exp(_LARGEST_LOG))) - 1)
        log_factor = log1p(growth) if growth > -1 else -2 * _LARGEST_LOG
        return Decay(float(w), float(b), log_factor, factor < 0)

    def after(self, steps: int) -> float:
        """The factor to this power."""
        size = exp(min(_LARGEST_LOG, steps * self.log_factor))
        return -size if self.alternates and steps % 2 else size


# Compared by identity, so that a cache keyed on a run need not hash its thousands of steps.
@dataclass(frozen=True, eq=False)
class Run:
    """The steps of one descent. `run[step]` is quick for any step, however many there are.

    The first steps are exact. Later ones are floats, measured from the goal so that they lose no
    digits as they near it: `recorded` one by one, and beyond those worked out from `decays`.
    """

    rate: Fraction
    # The minimum that a stable run heads for; where that is not known, the lowest point reached.
    goal: Line
    steps: int
    exact: tuple[Line, ...]
    decays: tuple[Decay, ...] = ()
    recorded: tuple[Offset, ...] = ()

    def __getitem__(self, step: int) -> Line:
        """The line after so many steps. −1 is the last."""
        step = range(self.steps + 1)[step]
        if step < len(self.exact):
            return self.exact[step]
        if step < len(self.recorded):
            by_w, by_b = self.recorded[step]
            return Line(self.goal.w + Fraction(by_w), self.goal.b + Fraction(by_b))
        w, b = self.goal.w, self.goal.b
        for decay in self.decays:
            left = Fraction(decay.after(step))
            w, b = w + left * Fraction(decay.w), b + left * Fraction(decay.b)
        return Line(w, b)

    def float_unless_exact(self, step: int, value: Fraction) -> Fraction | float:
        """A value worked out from the line at this step, as a float unless that line is exact."""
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
        """How far w and b are from the goal after so many steps."""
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
        """The run cut off after this step."""
        kept = slice(step + 1)
        return replace(
            self, steps=min(step, self.steps), exact=self.exact[kept], recorded=self.recorded[kept]
        )

    def until(self, done: Callable[[Line], bool], earliest: int = 0) -> "Run":
        """The run cut off at the step from which `done` holds, or whole if there is none.

        The step is found by bisection, so once `done` holds it must go on holding.
        """
        low = high = min(earliest, self.steps)
        while high < self.steps and not done(self[high]):
            low, high = high + 1, min(2 * high + 1, self.steps)
        return self.up_to(bisect_left(range(high), True, low, key=lambda step: done(self[step])))
