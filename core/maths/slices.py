"""The parabola that is left of the cost surface when one knob is held still."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.descent import Outcome, Run
from costbowl.core.maths.rounding import roundest_between, square_root
from costbowl.core.text.numbers import Format

Free = Literal["w", "b"]


@dataclass(frozen=True)
class Slice:
    """J as the free knob turns and the other stays as it is in the line `through`."""

    cost: Cost
    through: Line
    free: Free

    @property
    def held(self) -> Free:
        return "b" if self.free == "w" else "w"

    def value(self, line: Line) -> Fraction:
        return line.w if self.free == "w" else line.b

    def line_at(self, value: Fraction) -> Line:
        return replace(self.through, **{self.free: value})

    def tilt(self, line: Line) -> Fraction:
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
        return self.line_at(self.value(line) - rate * self.tilt(line))

    def descend(self, rate: Fraction, steps: int, reach: Fraction) -> Run:
        """So many exact steps, or up to the first that lands beyond the reach."""
        lines, goal = [self.through], self.lowest
        while len(lines) <= steps and abs(self.offset(lines[-1])) <= reach:
            lines.append(self.step(lines[-1], rate))
        offsets = tuple((float(line.w - goal.w), float(line.b - goal.b)) for line in lines)
        escaped = abs(self.offset(lines[-1])) > reach
        outcome = Outcome.DIVERGED if escaped else Outcome.UNFINISHED
        return Run(rate, goal, tuple(lines), offsets, outcome)

    def round_line(self, offset: Fraction) -> Line:
        """A line with a round knob, about this far from the lowest."""
        value, slack = self.value(self.lowest) + offset, abs(offset) / 6
        return self.line_at(roundest_between(value - slack, value + slack))


def require_a_slope_slice(cost: Cost, clip: str) -> None:
    if not cost.sum_xx:
        raise ImpossibleClip(
            f"{clip} cannot be made: every x is 0, so the slope has no effect on the cost. "
            "Add a row with another x."
        )


@dataclass(frozen=True)
class SliceView:
    """The part of a slice within `reach` of its lowest point, and the axes that hold it."""

    cut: Slice
    reach: Fraction
    across: Scale
    height: Scale

    @staticmethod
    def of(cut: Slice, reach: Fraction) -> "SliceView":
        middle, half = cut.value(cut.lowest), reach * Fraction(11, 10)
        rise = cut.curvature * reach**2 / 2
        low, high = max(Fraction(0), cut.least - rise / 5), cut.least + rise * Fraction(21, 20)
        across = Scale.between(middle - half, middle + half)
        return SliceView(cut, reach, across, Scale.between(low, high, ticks=4))

    @staticmethod
    def up_to(rim: Fraction, cut: Slice) -> "SliceView":
        return SliceView.of(cut, cut.reach(rim))

    @property
    def tilt_format(self) -> Format:
        return Format.significant(self.cut.curvature * self.reach / 2)

    @property
    def either_side(self) -> tuple[Line, Line]:
        """A line of positive tilt and one of negative. One is the slice's own, if that tilts."""
        own, offset = self.cut.through, self.cut.offset(self.cut.through)
        right, left = (self.cut.round_line(side * self.reach * Fraction(3, 5)) for side in (1, -1))
        return own if offset > 0 else right, own if offset < 0 else left
