"""WorkedStep: one step of descent, with every number shown."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.units import descent_units
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.descent import Run, run_descent
from costbowl.core.maths.rates import good_rate
from costbowl.core.maths.units import Units
from costbowl.core.text.numbers import Format, exact_format, extra_digits

_LONGEST_CELL = 7
_LONGEST_TERM = 10_000
_EXTRA_DIGITS = 7
# A line that costs this many times more would squash the dots if the axes held it.
_WILD = 10


@dataclass(frozen=True)
class Tally:
    """One column of the worksheet."""

    cells: tuple[Fraction, ...]
    total: Fraction
    write: Format

    @staticmethod
    def of(cells: list[Fraction]) -> "Tally":
        values = [*cells, total := sum(cells, Fraction(0))]
        write = exact_format(*values, most=_LONGEST_CELL)
        if not all(map(write.is_exact, values)):
            write = Format.significant(max(map(abs, values)))
        return Tally(tuple(cells), total, write)

    @property
    def is_exact(self) -> bool:
        return all(map(self.write.is_exact, self.cells))


@dataclass(frozen=True)
class Result:
    """A value worked out from the columns."""

    value: Fraction
    write: Format
    # Whether its exact fraction is shown too.
    is_fraction: bool = False

    @staticmethod
    def of(value: Fraction, digits: int, whole_data: bool) -> "Result":
        """Whole-number data gives fractions worth showing, and then so many digits are enough."""
        top, bottom = value.as_integer_ratio()
        is_short = max(abs(top), bottom) < _LONGEST_TERM
        if whole_data and is_short and 10**bottom % bottom:
            return Result(value, Format.significant(value, digits), is_fraction=True)
        short = exact_format(value, most=_LONGEST_CELL)
        return Result(value, short if short.is_exact(value) else Format.significant(value))

    @property
    def about(self) -> str:
        return self.write.about(self.value)


@dataclass(frozen=True)
class WorkedStepFacts:
    view: DataView
    run: Run
    xs: Tally
    ys: Tally
    errors: Tally
    squares: Tally
    weighted: Tally
    new_errors: Tally
    new_squares: Tally
    cost: Result
    by_b: Result
    by_w: Result
    b: Result
    w: Result
    new_cost: Result
    # The slope's gradient and the slope, had the intercept been changed first; None if alike.
    slip: tuple[Result, Result] | None
    # The start with one knob turned a little: the intercept, then the slope.
    nudges: tuple[Line, Line]

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {
            "rate": self.run.rate,
            "cost": self.cost.value,
            **self.view.gradient_figures(self.run[0]),
            **self.view.line_figures(self.run[1]),
            "new_cost": self.new_cost.value,
        }


def facts(lesson: Lesson) -> WorkedStepFacts:
    view = _view(lesson)
    cost, points, start = view.cost, view.points, lesson.worked_start(view.units)
    run = run_descent(
        cost, start, lesson.settings.worked_rate or good_rate(cost.stable_limit), steps=1
    )
    after = run[1]
    whole = all(value.denominator == 1 for point in points for value in point)
    if cost(after) <= _WILD * cost(start):
        view = view.framing([start, after])
    errors, new_errors = ([cost.error(line, point) for point in points] for line in (start, after))
    by_w, by_b = cost.gradient(start)
    w = Result.of(after.w, 3, whole)
    stale, _ = cost.gradient(Line(start.w, after.b))
    slipped = Result.of(start.w - run.rate * stale, 3, whole)
    differs = w.write.round(slipped.value) != w.write.round(w.value)
    old_cost, new_cost = _told_apart(cost(start), cost(after), whole)
    return WorkedStepFacts(
        view,
        run,
        xs=Tally.of([point.x for point in points]),
        ys=Tally.of([point.y for point in points]),
        errors=Tally.of(errors),
        squares=Tally.of([error**2 for error in errors]),
        weighted=Tally.of([error * x for error, (x, _) in zip(errors, points, strict=True)]),
        new_errors=Tally.of(new_errors),
        new_squares=Tally.of([error**2 for error in new_errors]),
        cost=old_cost,
        by_b=Result.of(by_b, 4, whole),
        by_w=Result.of(by_w, 4, whole),
        b=Result.of(after.b, 3, whole),
        w=w,
        new_cost=new_cost,
        slip=(Result.of(stale, 4, whole), slipped) if differs else None,
        nudges=_nudges(view, start),
    )


def _view(lesson: Lesson) -> DataView:
    if chosen := lesson.settings.worked_points:
        # A teacher's own example stays as it was typed, and belongs to no column.
        data, units = Dataset.of(chosen), Units()
        lesson = replace(lesson, x_name="", y_name="")
    else:
        order = lesson.data.rows_by_x
        rows = dict.fromkeys((order[0], lesson.data.median_row, order[-1]))
        data = Dataset.of(lesson.data[row] for row in rows)
        units = descent_units(lesson)
    start, xs = lesson.worked_start(units), [units.x(data[row].x) for row in range(len(data))]
    return view_of(lesson, data, units, holding=[Point(x, start(x)) for x in xs])


def _told_apart(old: Fraction, new: Fraction, whole: bool) -> tuple[Result, Result]:
    """With enough digits to see which is greater, however small the rate."""
    write = Format.significant(old)
    extra = extra_digits(
        lambda extra: old == new or abs(old - new) > 2 * write.finer(extra).step(old),
        _EXTRA_DIGITS,
        _EXTRA_DIGITS,
    )
    if not extra:
        return Result.of(old, 5, whole), Result.of(new, 5, whole)
    return Result(old, write.finer(extra)), Result(new, write.finer(extra))


def _nudges(view: DataView, start: Line) -> tuple[Line, Line]:
    lift = max(view.y_scale.low, view.y_scale.high, key=abs) / 4
    farthest = max((point.x for point in view.points), key=abs) or Fraction(1)
    return Line(start.w, start.b + lift), Line(start.w + lift / farthest, start.b)


CLIP = Entry(
    "WorkedStep",
    title="One step by hand",
    question="What does one step of gradient descent do, number by number?",
    teaches="Errors give the gradients, the gradients give a new line, and its cost checks it.",
    facts=facts,
)
