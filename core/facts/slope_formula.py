"""SlopeFormula: the best line, worked out from the middle of the dots."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.inputs import column_format, number_format, rows_that_fit
from costbowl.core.framing.sample import drawn_rows
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude, round_near, round_to
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, fewest_digits
from costbowl.core.text.sizes import typical_y

say = messages("SlopeFormula")


@dataclass(frozen=True)
class SlopeFormulaFacts:
    # Its points begin with the rows that the table lists.
    view: DataView
    rows: tuple[int, ...]
    middle: Point
    # Two lines through the middle, either side of the best, and the first slid down and up.
    pivots: tuple[Line, Line]
    slides: tuple[Line, Line]

    @property
    def columns(self) -> list[tuple[list[Fraction], Format]]:
        """x − x̄, y − ȳ and their product for the listed rows, and how each is written."""
        listed = self.view.points[: len(self.rows)]
        widths = [point.x - self.middle.x for point in listed]
        heights = [point.y - self.middle.y for point in listed]
        areas = [width * height for width, height in zip(widths, heights, strict=True)]
        largest = max(map(abs, areas))

        write = fewest_digits(
            lambda extra: number_format(largest, 3 + extra),
            lambda write: all(write.round(area) for area in areas if area),
            most=2,
            otherwise=2,
        )
        # The factors have as many digits as their product.
        digits = max(5, magnitude(largest) - write.last + 1)
        sides = [
            (cells, column_format(cells, number_format(max(map(abs, cells)), digits)))
            for cells in (widths, heights)
        ]
        return [*sides, (areas, column_format(areas, write))]

    @property
    def characters(self) -> int:
        """Of the table's cells, and of the axes' names beside them."""
        cells = sum(len(write.fixed(cell)) for cells, write in self.columns for cell in cells)
        return cells + len(self.view.x_name + self.view.y_name)

    @property
    def is_rounded(self) -> bool:
        return not all(write.is_exact(cell) for cells, write in self.columns for cell in cells)

    def write_sum(self, total: Fraction) -> Format:
        """For the top or the bottom of the fraction: as many digits as the slope has."""
        return number_format(total, max(5, self.view.digits.w.digits))

    @property
    def write_mean_x(self) -> Format:
        """Fine enough to be multiplied by the slope."""
        digits, slope = self.view.digits, self.view.cost.bottom.w
        last = min(digits.x.last, digits.b.last - magnitude(slope)) if slope else digits.x.last
        widest = max(abs(point.x) for point in self.view.points)
        return Format.down_to(min(last, number_format(widest).last), widest)

    @property
    def stacked(self) -> tuple[Point, ...]:
        return tuple(Point(self.middle.x, point.y) for point in self.view.points)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        cost = self.view.cost
        best = self.view.line_figures(cost.best_line) if cost.best_line else {}
        return {
            "mean_y": cost.stats.mean_y,
            "co_spread": cost.stats.sxy,
            "spread": cost.stats.sxx,
            **best,
        }


def _with_three_digits_of_b(view: DataView) -> DataView:
    """A small b is the difference of two large terms, which need its last digit too."""
    digits = view.digits
    more = digits.b.last - digits.b.showing_digits(view.cost.bottom.b, most=2).last
    return view.with_digits(y=digits.y.finer(more), w=digits.w.finer(more), b=digits.b.finer(more))


def facts(lesson: Lesson) -> SlopeFormulaFacts:
    data, view = lesson.data, _with_three_digits_of_b(view_of(lesson))
    cost = view.cost
    middle = Point(cost.stats.mean_x, cost.stats.mean_y)
    notch = round_near(typical_y(cost.stats) * Fraction(3, 2) / view.x_scale.span)
    near_best = round_to(cost.bottom.w, notch)
    gentle, steep = (
        Line.through(middle, slope)
        for slope in sorted((near_best - notch, near_best + notch), key=abs)
    )
    lift = typical_y(cost.stats) * Fraction(4, 5)
    slides = Line(gentle.w, gentle.b - lift), Line(gentle.w, gentle.b + lift)
    view, drawn = view.framing([*slides, steep]), drawn_rows(data)

    def listing(rows: tuple[int, ...]) -> SlopeFormulaFacts:
        points = tuple(data[row] for row in dict.fromkeys((*rows, *drawn)))
        return SlopeFormulaFacts(
            replace(view, points=points), rows, middle, (gentle, steep), slides
        )

    return listing(rows_that_fit(len(data), lambda rows: listing(rows).characters))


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
