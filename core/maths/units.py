"""A change of the origin and the unit of x, and what it does to lines and to the cost."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.descriptive import Statistics


@dataclass(frozen=True)
class Units:
    """A change of variable from x to u = (x − origin) / unit."""

    origin: Fraction = Fraction(0)
    unit: Fraction = Fraction(1)

    @property
    def changed(self) -> bool:
        """Whether u differs from x."""
        return self != Units()

    def x(self, original: Fraction) -> Fraction:
        """Converts an original x to these units."""
        return (original - self.origin) / self.unit

    def original_x(self, x: Fraction) -> Fraction:
        """Converts an x in these units back to the original ones."""
        return self.origin + x * self.unit

    def point(self, original: Point) -> Point:
        """Converts an original point to these units."""
        return Point(self.x(original.x), original.y)

    def line(self, original: Line) -> Line:
        """Converts an original line to these units. Its predictions stay the same."""
        return Line(original.w * self.unit, original(self.origin))

    def original_line(self, line: Line) -> Line:
        """Converts a line in these units back to the original ones."""
        return Line(line.w / self.unit, line(self.x(Fraction(0))))

    def stats(self, original: Statistics) -> Statistics:
        """The statistics of the same rows, with x in these units."""
        count, mean = original.count, self.x(original.mean_x)
        return replace(
            original,
            sum_x=count * mean,
            sum_xx=original.sxx / self.unit**2 + count * mean**2,
            sum_xy=original.sxy / self.unit + mean * original.sum_y,
        )

    def cost(self, original: QuadraticCost) -> QuadraticCost:
        """The same cost, as a function of lines in these units."""
        penalty = original.penalty / self.unit**2
        return replace(original, stats=self.stats(original.stats), penalty=penalty)
