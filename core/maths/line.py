"""A straight line, which is also a point (w, b) of parameter space."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Line:
    """A slope and an intercept: one point of parameter space."""

    w: Fraction
    b: Fraction

    @staticmethod
    def through(point: tuple[Fraction, Fraction], w: Fraction) -> "Line":
        """The line with this slope that passes through the point."""
        x, y = point
        return Line(w, y - w * x)

    def __call__(self, x: Fraction) -> Fraction:
        """The prediction at x."""
        return self.w * x + self.b

    def height_above(self, point: tuple[Fraction, Fraction]) -> Fraction:
        """The prediction at the point's x, minus the point's y."""
        x, y = point
        return self(x) - y
