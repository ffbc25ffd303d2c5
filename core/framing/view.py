"""The data as one clip sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from costbowl.core.framing.sample import drawn_rows
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.units import descent_units, narrow_bowl_units
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.descending.convergence import run_to_rest
from costbowl.core.maths.descending.modes import goal_from
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.descriptive import Statistics
from costbowl.core.maths.units import Units
from costbowl.core.text.column_names import ColumnNames
from costbowl.core.text.digits import Digits
from costbowl.core.text.numbers import MINUS, bracketed, written
from costbowl.core.text.wording import Wording, wording_of

# A side of at most this share of the y axis fits beside its dot in a plot wider than it is tall.
_LONGEST_SIDE = Fraction(11, 20)


@dataclass(frozen=True)
class DataView:
    """The dots to draw, the cost of all the rows, and the axes.

    They are in the file's units unless the clip descends. Then they and its lines may be in
    `units`, and `letter` is what the input is called; a plot's ticks are still the file's.
    """

    points: tuple[Point, ...]
    cost: QuadraticCost
    units: Units
    x_scale: Scale
    y_scale: Scale
    x_name: str
    y_name: str
    digits: Digits
    original_digits: Digits
    # Whether the units were chosen to narrow the bowl, and so are not the lesson's u.
    narrows_the_bowl: bool = False
    x_unit: str = ""
    y_unit: str = ""

    @property
    def names(self) -> ColumnNames:
        """What sentences call the two columns."""
        return ColumnNames.of(self.x_name, self.y_name, self.x_unit, self.y_unit)

    @property
    def stats(self) -> Statistics:
        """The count, means and sums of all the rows, in this view's units."""
        return self.cost.stats

    @property
    def letter(self) -> str:
        """What the input is called on screen: x, or u or v once it is rescaled."""
        return "v" if self.narrows_the_bowl else "u" if self.units.changed else "x"

    @property
    def original_x_scale(self) -> Scale:
        """The same stretch as `x_scale`, with round ticks in the file's units."""
        if not self.units.changed:
            return self.x_scale
        low, high = map(self.units.original_x, (self.x_scale.low, self.x_scale.high))
        return Scale.between(low, high)

    @property
    def wording(self) -> Wording:
        """The formulas and phrases of the lesson's convention for the cost."""
        return wording_of(self.cost.convention)

    @property
    def is_sample(self) -> bool:
        """Whether only some of the rows are drawn."""
        return len(self.points) < self.stats.count

    @property
    def unit_definition(self) -> str:
        """Markup that defines the rescaled input, such as 'u = (x − 1950) / 20'."""
        return f"@x = {self.rescaled_x}"

    @property
    def rescaled_x(self) -> str:
        """Markup of the rescaled input in terms of the file's, such as '(x − 1950) / 20'."""
        measured, origin = "@rawx", self.units.origin
        if origin:
            measured += f" {MINUS if origin > 0 else '+'} {written(abs(origin))}"
        if self.units.unit != 1:
            measured = f"({measured})" if origin else measured
            measured += f" / {bracketed(written(self.units.unit))}"
        return measured

    def framing(self, lines: Iterable[Line]) -> "DataView":
        """The view with a y axis tall enough for every gap between these lines and the dots."""
        xs = [point.x for point in self.points]
        ends = [line(x) for line in lines for x in (min(xs), max(xs))]
        if all(self.y_scale.low <= end <= self.y_scale.high for end in ends):
            return self
        return replace(self, y_scale=Scale.around([*ends, *(point.y for point in self.points)]))

    def holding(self, others: Iterable[Point]) -> "DataView":
        """The view with axes that hold these points as well as the dots."""
        xs, ys = zip(*self.points, *others, strict=True)
        return replace(self, x_scale=Scale.around(xs), y_scale=Scale.around(ys))

    def with_room_for_squares(self, lines: list[Line]) -> "DataView":
        """The view with a y axis that fits a square on each error of these lines."""
        longest = max(abs(line.height_above(point)) for line in lines for point in self.points)
        scale = self.y_scale
        if (lacking := longest / _LONGEST_SIDE - scale.span) <= 0:
            return self
        below = lacking / 2 if scale.low else 0
        return replace(self, y_scale=Scale.between(scale.low - below, scale.high + lacking - below))

    def with_digits(self, **formats: Any) -> "DataView":
        """The view with these formats in place of its own. Only for the file's units."""
        digits = replace(self.digits, **formats)
        return replace(self, digits=digits, original_digits=digits)

    def including(self, *dots: Point) -> "DataView":
        """The view with these rows drawn too, which a sample may have left out."""
        return replace(self, points=(*self.points, *sorted({*dots} - {*self.points})))

    def reads_as(self, line: Line, other: Line) -> bool:
        """Whether the two lines have the same w, b and J in every digit shown."""
        digits, original = self.digits, self.units.original_line
        return (
            digits.rounded(line) == digits.rounded(other)
            and digits.cost.round(self.cost(line)) == digits.cost.round(self.cost(other))
            and self.original_digits.rounded(original(line))
            == self.original_digits.rounded(original(other))
        )

    def descent(self, start: Line, rate: Fraction) -> Run:
        """Runs plain descent, if it converges until its read-outs are the exact fit's."""
        goal = goal_from(self.cost, start)
        return run_to_rest(self.cost, start, rate, lambda line: self.reads_as(line, goal))

    def original_equation(self, line: Line, fixed: bool = False) -> str:
        """Markup for a line of this view, in the units of the data file."""
        return self.original_digits.equation(self.units.original_line(line), raw=True, fixed=fixed)

    def line_figures(self, line: Line) -> dict[str, Fraction]:
        """A line's figures for the manifest: w and b in the file's units, and as shown."""
        original = self.units.original_line(line)
        return {"w": original.w, "b": original.b, **self._rescaled_figures(w=line.w, b=line.b)}

    def gradient_figures(self, line: Line) -> dict[str, Fraction]:
        """The partial derivatives at a line, as figures for the manifest."""
        by_w, by_b = self.cost.gradient(line)
        original = self.units.unit * by_w + self.units.origin * by_b
        return {"by_w": original, "by_b": by_b, **self._rescaled_figures(by_w=by_w)}

    def _rescaled_figures(self, **figures: Fraction) -> dict[str, Fraction]:
        if not self.units.changed:
            return {}
        figures |= {"origin": self.units.origin, "unit": self.units.unit}
        return {f"{name}_{self.letter}": value for name, value in figures.items()}


def view_of(lesson: Lesson, data: Dataset | None = None, units: Units | None = None) -> DataView:
    """A view of the lesson's rows, or of `data`, in the file's units or in `units`."""
    data = data or lesson.data
    units = units or Units()
    originals = [data[row] for row in drawn_rows(data)]
    points = tuple(map(units.point, originals))
    original = data.cost.under(lesson.convention)
    cost = units.cost(original)
    return DataView(
        points,
        cost,
        units,
        x_scale=Scale.around(point.x for point in points),
        y_scale=Scale.around(point.y for point in points),
        x_name=lesson.x_name,
        y_name=lesson.y_name,
        x_unit=lesson.x_unit,
        y_unit=lesson.y_unit,
        digits=_digits(lesson, cost, points),
        original_digits=_digits(lesson, original, originals),
    )


def descent_view(lesson: Lesson) -> DataView:
    """The view for a clip that descends: in the lesson's u, if it needs one."""
    return view_of(lesson, units=descent_units(lesson))


def narrow_bowl_view(lesson: Lesson) -> DataView:
    """The view for a clip that needs a narrow bowl: `descent_view`, or in a v that makes one."""
    if (units := narrow_bowl_units(lesson)) and units != descent_units(lesson):
        return replace(view_of(lesson, units=units), narrows_the_bowl=units.changed)
    return descent_view(lesson)


def _digits(lesson: Lesson, cost: QuadraticCost, points: Iterable[Point]) -> Digits:
    digits = Digits.of(cost, max(abs(point.x) for point in points), lesson.settings.digits)
    return replace(digits, intercept_first=lesson.style.notation != "wb")
