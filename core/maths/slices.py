"""The parabola that is left of the cost surface when one parameter is held still."""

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
    """J as a function of the `free` parameter, with the other as it is in the line `through`."""

    cost: QuadraticCost
    through: Line
    free: Free

    @property
    def held(self) -> Free:
        """The name of the parameter that is held still."""
        return "b" if self.free == "w" else "w"

    def value(self, line: Line) -> Fraction:
        """The line's value of the free parameter."""
        return line.w if self.free == "w" else line.b

    def line_at(self, value: Fraction) -> Line:
        """The line of the slice whose free parameter has this value."""
        return replace(self.through, **{self.free: value})

    def partial(self, line: Line) -> Fraction:
        """The partial derivative of J by the free parameter, at this line."""
        return self.cost.gradient(line)[self.free == "b"]

    @property
    def curvature(self) -> Fraction:
        """The second derivative of J by the free parameter."""
        return self.cost.hessian[0 if self.free == "w" else 2]

    @property
    def stable_limit(self) -> Fraction:
        """The learning rate below which descent along the slice converges."""
        return 2 / self.curvature

    @cached_property
    def lowest(self) -> Line:
        """The line of least cost on the slice."""
        return self.step(self.through, 1 / self.curvature)

    @cached_property
    def least(self) -> Fraction:
        """The least cost on the slice."""
        return self.cost(self.lowest)

    def offset(self, line: Line) -> Fraction:
        """How far the line's free parameter is from its value at the lowest point."""
        return self.value(line) - self.value(self.lowest)

    def reach(self, height: Fraction) -> Fraction:
        """How far from its lowest point the parabola gets this high."""
        return square_root(2 * (height - self.least) / self.curvature)

    def step(self, line: Line, rate: Fraction) -> Line:
        """The line after one step of descent that changes the free parameter alone."""
        return self.line_at(self.value(line) - rate * self.partial(line))

    @property
    def modes(self) -> list[Mode]:
        """The slice's one mode, or none if `through` is its lowest point."""
        w, b = self.through.w - self.lowest.w, self.through.b - self.lowest.b
        return [Mode(self.curvature, w, b)] if w or b else []

    def descend(self, rate: Fraction, steps: int) -> Run:
        """Descends along the slice from `through` for so many steps, all exact."""
        lines = accumulate(repeat(rate, steps), self.step, initial=self.through)
        decays = tuple(mode.decay(rate) for mode in self.modes)
        return Run(rate, self.lowest, steps, tuple(lines), decays)

    def round_line(self, offset: Fraction) -> Line:
        """A line whose free parameter is a round number, about this far from the lowest."""
        return self.line_at(round_about(self.value(self.lowest) + offset, abs(offset) / 6))
