"""A change of the origin and the unit of x, and what it does to lines and to the cost."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.dataset import Point


@dataclass(frozen=True)
class Units:
    """u = (x − origin) / unit."""

    origin: Fraction = Fraction(0)
    unit: Fraction = Fraction(1)

    @property
    def changed(self) -> bool:
        return self != Units()

    def x(self, original: Fraction) -> Fraction:
        return (original - self.origin) / self.unit

    def original_x(self, x: Fraction) -> Fraction:
        return self.origin + x * self.unit

    def point(self, original: Point) -> Point:
        return Point(self.x(original.x), original.y)

    def line(self, original: Line) -> Line:
        return Line(original.w * self.unit, original(self.origin))

    def original_line(self, line: Line) -> Line:
        return Line(line.w / self.unit, line(self.x(Fraction(0))))

    def cost(self, original: Cost) -> Cost:
        count, mean = original.count, self.x(original.mean_x)
        return Cost(
            count,
            sum_x=count * mean,
            sum_y=original.sum_y,
            sum_xx=original.spread / self.unit**2 + count * mean**2,
            sum_xy=original.co_spread / self.unit + mean * original.sum_y,
            sum_yy=original.sum_yy,
            convention=original.convention,
        )
