"""The data as one clip sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.sample import drawn_rows
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.units import bowl_units
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.convergence import run_to_rest
from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.descent import Run
from costbowl.core.maths.modes import goal_from
from costbowl.core.maths.units import Units
from costbowl.core.text.digits import Digits
from costbowl.core.text.numbers import MINUS, written
from costbowl.core.text.wording import Wording


@dataclass(frozen=True)
class DataView:
    """The dots to draw, the cost of all the rows, and the axes, in the clip's units."""

    points: tuple[Point, ...]
    cost: Cost
    units: Units
    x_scale: Scale
    y_scale: Scale
    x_name: str
    y_name: str
    digits: Digits
    original_digits: Digits

    @property
    def wording(self) -> Wording:
        return Wording(self.cost.convention)

    @property
    def is_sample(self) -> bool:
        return len(self.points) < self.cost.count

    @property
    def unit_definition(self) -> str:
        """Markup such as 'u = (x − 1950) / 20'."""
        measured = "@rawx"
        if self.units.origin:
            measured += (
                f" {MINUS if self.units.origin > 0 else '+'} {written(abs(self.units.origin))}"
            )
        if self.units.unit != 1:
            measured = f"({measured})" if self.units.origin else measured
            unit = written(self.units.unit)
            measured += f" / ({unit})" if "×" in unit else f" / {unit}"
        return f"@x = {measured}"

    def framing(self, lines: Iterable[Line]) -> "DataView":
        """With a y axis tall enough for every gap between these lines and the dots."""
        xs = [point.x for point in self.points]
        ends = [line(x) for line in lines for x in (min(xs), max(xs))]
        if all(self.y_scale.low <= end <= self.y_scale.high for end in ends):
            return self
        return replace(self, y_scale=Scale.around([*ends, *(point.y for point in self.points)]))

    def reads_as(self, line: Line, other: Line) -> bool:
        """Whether the two have the same w, b and J in every digit shown."""
        digits = self.digits
        return (
            digits.w.round(line.w) == digits.w.round(other.w)
            and digits.b.round(line.b) == digits.b.round(other.b)
            and digits.cost.round(self.cost(line)) == digits.cost.round(self.cost(other))
        )

    def descent(self, start: Line, rate: Fraction) -> Run:
        """A run that converges rolls on until its read-outs are those of the exact fit."""
        goal = goal_from(self.cost, start)
        return run_to_rest(self.cost, start, rate, lambda line: self.reads_as(line, goal))

    def original_equation(self, line: Line) -> str:
        """Markup for a line of this view, in the units of the data file."""
        return self.original_digits.equation(self.units.original_line(line), raw=True)


def view_of(
    lesson: Lesson,
    data: Dataset | None = None,
    units: Units | None = None,
    holding: Iterable[Point] = (),
) -> DataView:
    """A view of the lesson's rows, or of other rows in the same columns.

    The units default to `bowl_units`; pass `Units()` to keep the file's own. The axes also hold
    the points of `holding`, which are in the view's units.
    """
    data = data or lesson.data
    units = units or bowl_units(data.cost)
    originals = [data[row] for row in drawn_rows(data)]
    points = tuple(map(units.point, originals))
    original = data.cost.under(lesson.convention)
    cost = units.cost(original)
    framed = [*points, *holding]
    return DataView(
        points,
        cost,
        units,
        x_scale=Scale.around(point.x for point in framed),
        y_scale=Scale.around(point.y for point in framed),
        x_name=lesson.x_name,
        y_name=lesson.y_name,
        digits=Digits.of(cost, _widest_x(points)),
        original_digits=Digits.of(original, _widest_x(originals)),
    )


def _widest_x(points: Iterable[Point]) -> Fraction:
    return max(abs(point.x) for point in points)
