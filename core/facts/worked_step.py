"""WorkedStep: one step of descent, with every number shown."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from costbowl.core.framing.examples import pinned_row
from costbowl.core.framing.starts import pinned_rate
from costbowl.core.framing.units import descent_units
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.rates import good_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude, power
from costbowl.core.maths.units import Units
from costbowl.core.text.handwork import Result, SummedColumn
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, fewest_digits

say = messages("WorkedStep")

_EXTRA_DIGITS, _SPARE_DIGITS = 9, 4
_SINGLE_STEPS, _MOST_STEPS = 2, 1000
# The run is shown until this share of its possible fall in cost is left.
_LEFT = Fraction(1, 1000)
# The digits of a dot's own x and y, if they are too long to show in full.
_TYPED = 6
# A line that costs this many times more would squash the dots if the axes held it.
_WILD = 10


@dataclass(frozen=True)
class Scoring:
    """A line, and the columns that lead to its cost."""

    w: Result
    b: Result
    predictions: SummedColumn
    errors: SummedColumn
    squares: SummedColumn
    cost: Result


@dataclass(frozen=True)
class WorkedStepFacts:
    """One step of descent on at most three dots, with the digits that redoing it takes."""

    view: DataView
    run: Run
    xs: SummedColumn
    ys: SummedColumn
    before: Scoring
    weighted: SummedColumn
    by_w: Result
    by_b: Result
    after: Scoring
    # J at the first steps and the last. The run goes on past the worked step if J keeps falling.
    costs: dict[int, Result]

    @property
    def turns_back(self) -> bool:
        """Whether the worked step moves the slope away from where the run ends."""
        start = self.run[0].w
        return (self.run[1].w - start) * (self.run[-1].w - start) < 0

    @property
    def raises(self) -> list[tuple[Fraction, Line, Fraction]]:
        """Raises of the start's b, each a tenth of the last, with the line and the change in J."""
        start, cost = self.run[0], self.view.cost
        lift, to_bottom = self.view.y_scale.span / 4, -self.by_b.value / cost.hessian[2]
        # A raise that lowers J stops at the bottom, and does not climb the other side.
        first = power(magnitude(min(lift, to_bottom) if to_bottom > 0 else lift))
        sizes = (first / 10**tenths for tenths in range(3))
        lines = ((size, Line(start.w, start.b + size)) for size in sizes)
        return [(size, line, cost(line) - cost(start)) for size, line in lines]

    @property
    def steeper(self) -> Line:
        """The start with its slope raised enough to see."""
        start, widest = self.run[0], max(map(abs, self.xs.cells)) or 1
        return Line(start.w + self.view.y_scale.span / 3 / widest, start.b)

    @property
    def tilted(self) -> Line:
        """The line with the new slope, and still the old intercept."""
        return Line(self.run[1].w, self.run[0].b)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The worked step's numbers, for the manifest."""
        return {
            "rate": self.run.rate,
            "cost": self.before.cost.value,
            **self.view.gradient_figures(self.run[0]),
            **self.view.line_figures(self.run[1]),
            "new_cost": self.after.cost.value,
        }


def facts(lesson: Lesson) -> WorkedStepFacts:
    """Works out what WorkedStep shows of this lesson."""
    view = _view(lesson)
    cost, points, start = view.cost, view.points, lesson.worked_start(view.units)
    rate, digits = (
        lesson.settings.worked_rate
        or pinned_rate(lesson, "WorkedStep.rate", good_rate(cost.stable_limit), cost.stable_limit),
        view.digits.significant,
    )
    near = cost.least + _LEFT * (cost(start) - cost.least)
    run = run_descent(cost, start, rate, steps=_MOST_STEPS if rate < cost.stable_limit else 1)
    run = run.until(lambda line: cost(line) <= near, earliest=_SINGLE_STEPS + 1)
    heights = {
        step: cost(run[step])
        for step in (*range(_SINGLE_STEPS + 1), run.steps)
        if step <= run.steps
    }
    if not all(new < old for old, new in pairwise(heights.values())):
        run = run.up_to(1)
    old_cost, new_cost = _told_apart(cost(start), cost(run[1]), digits)
    later = {
        step: _told_apart(heights[last], heights[step], digits)[1]
        for last, step in pairwise(heights)
        if 1 < step <= run.steps
    }
    before, after = _scoring(view, start, old_cost), _scoring(view, run[1], new_cost)
    by_w, by_b = (Result.of(each, digits) for each in cost.gradient(start))
    by_w = _leading_to(after.w, before.w, rate, by_w)
    by_b = _leading_to(after.b, before.b, rate, by_b)
    weighted = SummedColumn.of([cost.error(start, point) * point.x for point in points], digits)
    return WorkedStepFacts(
        view.framing([start, run[1]]) if new_cost.value <= _WILD * old_cost.value else view,
        run,
        xs=SummedColumn.of([point.x for point in points], _TYPED),
        ys=SummedColumn.of([point.y for point in points], _TYPED),
        before=replace(before, errors=before.errors.leading_to(by_b)),
        weighted=weighted.leading_to(by_w),
        by_w=by_w,
        by_b=by_b,
        after=after,
        costs={0: old_cost, 1: new_cost, **later},
    )


def _scoring(view: DataView, line: Line, cost: Result) -> Scoring:
    """A line's columns, with digits enough to redo its predictions and its errors."""
    digits = view.digits.significant
    errors = SummedColumn.of([view.cost.error(line, point) for point in view.points], digits)
    predictions = SummedColumn.of([line(point.x) for point in view.points], digits)
    if not predictions.is_exact:
        size = max(map(abs, predictions.cells))
        last = min(errors.write.last, Format.significant(size, digits).last)
        predictions = replace(predictions, write=Format.down_to(last, size))
    knobs = [Result.of(each, digits) for each in (line.w, line.b)]

    def predicts(knobs: list[Result]) -> bool:
        shown, write = Line(*(knob.shown for knob in knobs)), predictions.write
        return all(write.round(shown(x)) == write.round(line(x)) for x, _ in view.points)

    w, b = fewest_digits(
        lambda extra: [knob.finer(extra) for knob in knobs], predicts, _SPARE_DIGITS, _SPARE_DIGITS
    )
    squares = SummedColumn.of([error**2 for error in errors.cells], digits).leading_to(cost)
    return Scoring(w, b, predictions, errors, squares, cost)


def _leading_to(new: Result, old: Result, rate: Fraction, partial: Result) -> Result:
    """The partial derivative, with digits enough to redo the update."""

    def follows(partial: Result) -> bool:
        return new.write.round(old.shown - rate * partial.shown) == new.write.round(new.value)

    return fewest_digits(partial.finer, follows, _SPARE_DIGITS, _SPARE_DIGITS)


def _view(lesson: Lesson) -> DataView:
    if chosen := lesson.settings.worked_points:
        # A teacher's own example stays as it was typed, and belongs to no column.
        data, units = Dataset.of(chosen), Units()
        lesson = replace(lesson, x_name="", y_name="")
    else:
        order = lesson.data.rows_by_x
        rows = dict.fromkeys((order[0], lesson.data.median_row, order[-1]))
        keyed = ((f"WorkedStep.dot_{n}", lesson.data[row]) for n, row in enumerate(rows, 1))
        data = Dataset.of(pinned_row(lesson, key, dot) for key, dot in keyed)
        units = descent_units(lesson)
    start, view = lesson.worked_start(units), view_of(lesson, data, units)
    return view.holding(Point(x, start(x)) for x, _ in view.points)


def _told_apart(old: Fraction, new: Fraction, digits: int) -> tuple[Result, Result]:
    """Two costs, with enough digits to see which is greater, however small the rate."""
    usual = Format.significant(old, digits)
    write = fewest_digits(
        usual.finer,
        lambda write: abs(old - new) > 2 * write.step(old),
        _EXTRA_DIGITS,
        _EXTRA_DIGITS,
    )
    if old == new or write == usual:
        return Result.of(old, digits), Result.of(new, digits)
    return Result(old, write), Result(new, write)


CLIP = Entry(
    "WorkedStep",
    title=say("title", "One step by hand"),
    question=say("question", "What does one step of gradient descent do, number by number?"),
    teaches=say(
        "teaches",
        "The errors give the gradient, the gradient gives a new line, and its cost checks it.",
    ),
    facts=facts,
)
