"""The change of units that turns a needle of a cost surface into a bowl."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.rounding import round_near, roundest_between, square_root
from costbowl.core.text.numbers import MINUS, written

# Inputs from about 0 to 3 stray about 0.8 from their mean, which is about two such strays from 0.
_STRAY = Fraction(4, 5)
_NEAREST_ORIGIN, _FARTHEST_ORIGIN = Fraction(3, 2), Fraction(13, 5)
_WORST_CONDITION = 200
_MILDEST_CANYON, _DEEPEST_CANYON = 12, 120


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
        )

    @property
    def definition(self) -> str:
        """Markup such as 'u = (x − 1950) / 20'."""
        measured = "@rawx"
        if self.origin:
            measured += f" {MINUS if self.origin > 0 else '+'} {written(abs(self.origin))}"
        if self.unit != 1:
            measured = f"({measured})" if self.origin else measured
            unit = written(self.unit)
            measured += f" / ({unit})" if "×" in unit else f" / {unit}"
        return f"@x = {measured}"


def bowl_units(cost: Cost) -> Units:
    """The data's own units if its surface is easy to see and to descend, else round ones."""
    if cost.condition is None:
        size = abs(cost.mean_x)
        fine = size == 0 or Fraction(1, 4) <= size <= 5
        return Units() if fine else Units(unit=round_near(size / 2))
    off_centre = abs(cost.mean_x) > 3 * _stray(cost)
    return _round_units(cost) if off_centre or cost.condition > _WORST_CONDITION else Units()


def canyon_units(cost: Cost) -> Units:
    """As `bowl_units`, but centred data is moved too, so that its bowl is long and tilted."""
    if cost.condition is None:
        return bowl_units(cost)
    tilted = _stray(cost) <= abs(cost.mean_x) <= 3 * _stray(cost)
    long = _MILDEST_CANYON <= cost.condition <= _DEEPEST_CANYON
    return Units() if tilted and long else _round_units(cost)


def _stray(cost: Cost) -> Fraction:
    return square_root(cost.spread / cost.count)


def _round_units(cost: Cost) -> Units:
    stray = _stray(cost)
    origin = roundest_between(
        cost.mean_x - _FARTHEST_ORIGIN * stray, cost.mean_x - _NEAREST_ORIGIN * stray
    )
    return Units(origin, round_near(stray / _STRAY))
