"""SlopeFormula: the best line, worked out from the balance of the dots' pulls."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from costbowl.core.framing.slope_sums import slope_sum_format
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format
from costbowl.core.text.sizes import typical_y

say = messages("SlopeFormula")

# The share of the x axis, at either end, in which a label beside a dot would not fit.
_EDGE = 0.24


@dataclass(frozen=True)
class SlopeFormulaFacts:
    """The data, and the lines that the clip visits on its way to the best one."""

    view: DataView
    # Lines through the middle point: tilted part of the way to the best slope, and past it.
    partway: Line
    beyond: Line
    # `partway`, slid down.
    too_low: Line

    @property
    def middle(self) -> Point:
        """The point of means, (x̄, ȳ)."""
        return Point(self.view.stats.mean_x, self.view.stats.mean_y)

    @property
    def direction(self) -> int:
        """−1 if the best line falls, and otherwise 1."""
        return -1 if self.view.stats.sxy < 0 else 1

    @property
    def shows_intercept(self) -> bool:
        """Whether the best line meets x = 0 inside the plot, away from the middle point."""
        across, up = self.view.x_scale, self.view.y_scale
        is_inside = across.low <= 0 <= across.high and up.low <= self.view.cost.bottom.b <= up.high
        return is_inside and abs(self.middle.x) > across.span / 10

    def area_to(self, corner: Point) -> Fraction:
        """The signed area of the rectangle from the middle point to this corner."""
        return (corner.x - self.middle.x) * (corner.y - self.middle.y)

    @cached_property
    def areas(self) -> list[Fraction]:
        """Each drawn dot's share of Sxy. Those of a sample stand for all the rows."""
        return self._adding_up_to(self.view.stats.sxy, list(map(self.area_to, self.view.points)))

    @cached_property
    def squared_widths(self) -> list[Fraction]:
        """Each drawn dot's share of Sxx."""
        squares = [(dot.x - self.middle.x) ** 2 for dot in self.view.points]
        scale = self.view.stats.sxx / (sum(squares) or 1)
        return [square * scale for square in squares]

    def _adding_up_to(self, total: Fraction, parts: list[Fraction]) -> list[Fraction]:
        weight = Fraction(self.view.stats.count, len(parts))
        lacking = (total - weight * sum(parts)) / len(parts)
        return [weight * part + lacking for part in parts]

    def turning(self, line: Line) -> Fraction:
        """The sum of pull × distance on a line through the middle point. The best line's is 0."""
        return self.view.stats.sxy - line.w * self.view.stats.sxx

    @property
    def longest_total(self) -> Fraction:
        """The largest size that either total of rectangles reaches while it is shown."""
        forward = sum(abs(area) for area in self.areas if area * self.direction > 0)
        return max(Fraction(forward), abs(self.partway.w) * self.view.stats.sxx)

    @property
    def example(self) -> Point:
        """A dot with a large rectangle that turns the line the right way, and room for a label.

        If it can be, it is right of the middle, and `partway` takes a clear strip off it.
        """

        def merit(dot: Point) -> tuple[bool, Fraction, Fraction]:
            (x, y), area = self.middle, self.direction * self.area_to(dot)
            is_inside = _EDGE < self.view.x_scale.share(dot.x) < 1 - _EDGE
            is_clear = area > 0 and 0.25 < (self.partway(dot.x) - y) / (dot.y - y) < 0.75
            return is_clear and dot.x > x, area * (3 if is_inside else 1), abs(dot.x - x)

        return max(self.view.points, key=merit)

    @property
    def example_relaxes(self) -> bool:
        """Whether `partway` has moved from level toward the example dot, and not past it."""
        level, dot = self.middle.y, self.example
        return min(level, dot.y) < self.partway(dot.x) < max(level, dot.y)

    @property
    def equal_pulls(self) -> tuple[Point, Point]:
        """The tips of two made-up pulls on the level line: one near the middle, and one far."""
        (x, y), across, up = self.middle, self.view.x_scale, self.view.y_scale
        short, long = sorted((across.low - x, across.high - x), key=abs)
        pull = max(up.high - y, up.low - y, key=abs) * Fraction(3, 5)
        near = min(-long / 4, short * Fraction(4, 5), key=abs)
        return Point(x + near, y + pull), Point(x + long * Fraction(4, 5), y + pull)

    @property
    def winning_pull(self) -> int:
        """Which of `equal_pulls` has the larger moment, counted from 1."""
        moments = [abs(self.area_to(tip)) for tip in self.equal_pulls]
        return moments.index(max(moments)) + 1

    @property
    def tipped(self) -> Line:
        """The level line, once the winning pull has turned it a little."""
        (x, y), tip = self.middle, self.equal_pulls[self.winning_pull - 1]
        return self.view.cost.through_mean((tip.y - y) / (tip.x - x) * Fraction(2, 5))

    def turning_pulls(self, sign: int) -> tuple[list[Point], Line]:
        """The tips of two made-up pulls whose areas have this sign, and the line that they turn."""
        (x, y), across, up = self.middle, self.view.x_scale, self.view.y_scale
        corners = zip((across.low, across.high), (up.low, up.high)[::sign], strict=True)
        share = Fraction(1, 2)
        tips = [Point(x + (far - x) * share, y + (high - y) * share) for far, high in corners]
        tilt = min(abs(tip.y - y) / (abs(tip.x - x) or across.span) for tip in tips)
        return tips, self.view.cost.through_mean(sign * tilt * Fraction(2, 5))

    def write_sum(self, total: Fraction) -> Format:
        """The format of Sxy or Sxx."""
        return slope_sum_format(self.view, self.view.digits.w, total)

    @property
    def write_mean_x(self) -> Format:
        """The format of x̄, fine enough to be multiplied by the slope."""
        digits, slope = self.view.digits, self.view.cost.bottom.w
        last = min(digits.x.last, digits.b.last - magnitude(slope)) if slope else digits.x.last
        widest = max(abs(point.x) for point in self.view.points)
        return Format.down_to(min(last, digits.of_size(widest).last), widest)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The figures for the manifest."""
        cost = self.view.cost
        best = self.view.line_figures(cost.best_line) if cost.best_line else {}
        return {
            "mean_y": cost.stats.mean_y,
            "co_spread": cost.stats.sxy,
            "spread": cost.stats.sxx,
            **best,
        }


def _as_fine_as_b(view: DataView) -> DataView:
    """The view with ȳ and w as fine as b, which is a difference of two larger terms."""
    digits = view.digits
    more = max(0, digits.y.last - digits.b.last)
    return view.with_digits(y=digits.y.finer(more), w=digits.w.finer(more))


def facts(lesson: Lesson) -> SlopeFormulaFacts:
    """Chooses lines whose tilts can be seen, even if the best one is nearly level."""
    view = _as_fine_as_b(view_of(lesson))
    cost, height = view.cost, typical_y(view.stats)
    visible = height / view.x_scale.span * (-1 if cost.bottom.w < 0 else 1)
    slope = max(cost.bottom.w, visible, key=abs)
    partway, beyond = (cost.through_mean(slope * Fraction(tenths, 10)) for tenths in (6, 13))
    too_low = Line(partway.w, partway.b - height * Fraction(7, 10))
    return SlopeFormulaFacts(view.framing([too_low, beyond]), partway, beyond, too_low)


CLIP = Entry(
    "SlopeFormula",
    title=say("title", "A formula for the best line"),
    question=say("question", "Can we work out the best line straight from the dots?"),
    teaches=say(
        "teaches",
        "The least-squares line passes through the middle point. "
        "Its slope is a sum of rectangles over the spread.",
    ),
    facts=facts,
)
