"""The parabola that is left of the cost surface when one knob is held still."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, repeat
from typing import Literal

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.modes import Mode
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_about, square_root

Free = Literal["w", "b"]


@dataclass(frozen=True)
class Slice:
    """J as the free knob turns and the other stays as it is in the line `through`."""

    cost: QuadraticCost
    through: Line
    free: Free

    @property
    def held(self) -> Free:
        return "b" if self.free == "w" else "w"

    def value(self, line: Line) -> Fraction:
        return line.w if self.free == "w" else line.b

    def line_at(self, value: Fraction) -> Line:
        return replace(self.through, **{self.free: value})

    def partial(self, line: Line) -> Fraction:
        """The partial derivative by the free knob."""
        return self.cost.gradient(line)[self.free == "b"]

    @property
    def curvature(self) -> Fraction:
        return self.cost.hessian[0 if self.free == "w" else 2]

    @property
    def stable_limit(self) -> Fraction:
        """Steps along the slice settle for every rate below this one."""
        return 2 / self.curvature

    @cached_property
    def lowest(self) -> Line:
        return self.step(self.through, 1 / self.curvature)

    @cached_property
    def least(self) -> Fraction:
        return self.cost(self.lowest)

    def offset(self, line: Line) -> Fraction:
        return self.value(line) - self.value(self.lowest)

    def reach(self, height: Fraction) -> Fraction:
        """How far from its lowest point the parabola gets this high."""
        return square_root(2 * (height - self.least) / self.curvature)

    def step(self, line: Line, rate: Fraction) -> Line:
        """The update rule, for the free knob alone."""
        return self.line_at(self.value(line) - rate * self.partial(line))

    @property
    def modes(self) -> list[Mode]:
        w, b = self.through.w - self.lowest.w, self.through.b - self.lowest.b
        return [Mode(self.curvature, w, b)] if w or b else []

    def descend(self, rate: Fraction, steps: int) -> Run:
        """So many steps, all exact."""
        lines = accumulate(repeat(rate, steps), self.step, initial=self.through)
        decays = tuple(mode.decay(rate) for mode in self.modes)
        return Run(rate, self.lowest, steps, tuple(lines), decays)

    def round_line(self, offset: Fraction) -> Line:
        """A line with a round knob, about this far from the lowest."""
        return self.line_at(round_about(self.value(self.lowest) + offset, abs(offset) / 6))
