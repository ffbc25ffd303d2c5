"""The facts of AbsoluteError: the line of least absolute error, and a typo that it ignores."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.judging import padded_view, require_inference
from costbowl.core.framing.objective_window import floor_around, objective_window
from costbowl.core.framing.sample import drawn_rows
from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.absolute_error import MeanAbsoluteError
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.least_absolute import AbsoluteFit, least_absolute_fit, mean_absolute_error
from costbowl.core.maths.line import Line
from costbowl.core.maths.residuals import exact_errors
from costbowl.core.maths.rounding import round_about, square_root
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format
from costbowl.core.text.sizes import typical_y

say = messages("AbsoluteError")

# One row in so many is mistyped, so that the least-squares line is seen to move.
_ROWS_A_TYPO = 10
# More creases than this would hide the surface.
_MOST_CREASES = 12
_FEW_ROWS, _CLOSEST = 7, Fraction(1, 3)


@dataclass(frozen=True)
class Typo:
    """Some rows' y, all moved alike and away from the line of least absolute error."""

    # Its axes hold the moved dots.
    view: DataView
    count: int
    # Which of the view's points move, and how far.
    moved: tuple[int, ...]
    shift: Fraction
    least_squares: Line

    @property
    def points(self) -> tuple[Point, ...]:
        """The view's points after the move."""
        rows = enumerate(self.view.points)
        return tuple(Point(x, y + self.shift * (row in self.moved)) for row, (x, y) in rows)


@dataclass(frozen=True)
class AbsoluteErrorFacts:
    """The two costs over one floor, their best lines, and what a typo does to each."""

    view: DataView
    bowl_window: Window
    surface: MeanAbsoluteError
    window: Window
    best: Line
    hit: tuple[Point, Point]
    tied: Line | None
    # The total absolute errors of the best line and of the least-squares line, and their format.
    least: Fraction
    of_least_squares: Fraction
    write: Format
    # The other dots whose creases are drawn.
    creased: tuple[Point, ...]
    typo: Typo

    @property
    def beats_least_squares(self) -> bool:
        """Whether the best line's total absolute error is the lower, in the digits shown."""
        return self.write.round(self.least) < self.write.round(self.of_least_squares)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """For the manifest: the best line, if there is just one, and its mean absolute error."""
        line = {} if self.tied else {"w": self.best.w, "b": self.best.b}
        return {**line, "cost": self.least / self.view.stats.count}


def _mistyped_rows(data: Dataset, best: Line) -> tuple[list[int], int]:
    """Rows that can move up (1) or down (−1) without the best line's ceasing to be best.

    Any row may move further out on its own side. If all are on the line, middle rows may leave it.
    """
    count, errors = -(-len(data) // _ROWS_A_TYPO), list(exact_errors(data, best)[0])
    if not any(errors):
        return list(range(len(data))[(len(data) - count) // 2 :][:count]), 1
    way = 1 if -min(errors) >= max(errors) else -1
    if count == 1:
        return [errors.index(min(errors) if way > 0 else max(errors))], way
    return [row for row, error in enumerate(errors) if error * way < 0][-count:], way


def _typo(lesson: Lesson, fit: AbsoluteFit) -> Typo:
    data, stats = lesson.data, lesson.stats
    rows, way = _mistyped_rows(data, fit.line)
    low, high = (data.y[row] for row in data.y.extreme_rows)
    reach, y = (high - low or typical_y(stats)) * Fraction(4, 5), data.y[rows[-1]]
    if len(rows) == 1:
        shift = round_about(y + way * reach, reach / 8) - y
    else:
        shift = way * round_about(reach)
    sum_x, sum_y = (
        Fraction(sum(column.numerators[row] for row in rows), column.denominator)
        for column in (data.x, data.y)
    )
    after = replace(
        stats,
        sum_y=stats.sum_y + len(rows) * shift,
        sum_xy=stats.sum_xy + sum_x * shift,
        sum_yy=stats.sum_yy + (2 * sum_y + len(rows) * shift) * shift,
    )
    drawn, mistyped = sorted({*drawn_rows(data), rows[-1]}), set(rows)
    moved = tuple(place for place, row in enumerate(drawn) if row in mistyped)
    points = tuple(data[row] for row in drawn)
    view = padded_view(lesson, *(Point(points[at].x, points[at].y + shift) for at in moved))
    return Typo(replace(view, points=points), len(rows), moved, shift, QuadraticCost(after).bottom)


def facts(lesson: Lesson) -> AbsoluteErrorFacts:
    """Fits every row exactly, and frames the surface round that line and the least-squares one."""
    has_scatter = require_inference(lesson, CLIP.name).has_scatter
    data, stats, squares = lesson.data, lesson.stats, lesson.cost.bottom
    fit = least_absolute_fit(data)
    # If every dot is on the line, the typo moves middle ones, so the line rests on the outermost.
    first, last = fit.rows if has_scatter else (0, len(data) - 1)
    best, hit = fit.line, (data[first], data[last])
    least, of_squares = (mean_absolute_error(data, line) for line in (best, squares))
    view = padded_view(lesson).including(*hit)

    anchor, size = (
        round_about(stats.mean_x, stats.std_x / 4),
        least if has_scatter else typical_y(stats),
    )
    apart = (
        max(abs(line.w - best.w) * stats.std_x, abs(line(anchor) - best(anchor)))
        for line in (squares, fit.tied or best)
    )
    # Among many dots the faces are small, so the floor is too.
    zoom = min(Fraction(1), max(square_root(Fraction(_FEW_ROWS, len(data))), _CLOSEST))
    half = max(size * zoom * Fraction(8, 5), 2 * max(apart))
    corners = (
        Line.through((anchor, best(anchor) + by), best.w + by / stats.std_x) for by in (-half, half)
    )
    floor = floor_around(corners, anchor, margin=Fraction(1, 100))
    surface = MeanAbsoluteError.of(data, best, bool(fit.tied))
    least, of_squares = least * len(data), of_squares * len(data)
    write = view.digits.of_size(size * len(data))
    # The nearest dots' creases cross the floor.
    others = sorted({*view.points} - {*hit}, key=lambda dot: (abs(best.height_above(dot)), dot))
    return AbsoluteErrorFacts(
        view,
        objective_window(view.cost, *floor, anchor, logarithmic=False),
        surface,
        objective_window(surface, *floor, anchor, logarithmic=False),
        best,
        hit,
        fit.tied,
        least,
        of_squares,
        write.until(lambda write: write.round(least) < write.round(of_squares), most=3),
        tuple(others[:_MOST_CREASES]),
        _typo(lesson, fit),
    )


CLIP = Entry(
    "AbsoluteError",
    title=say("title", "Errors without squares"),
    question=say("question", "Is the best line still the best if we do not square the errors?"),
    teaches=say(
        "teaches",
        "The line of least absolute error passes through two dots, and resists a wild value.",
    ),
    facts=facts,
)
