"""The clips' own sums, on the lesson's data. Each gives no working where its value is undefined."""

from fractions import Fraction

from costbowl.core.facts import worked_step
from costbowl.core.framing.view import view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.notes.example import gradient_factor
from costbowl.core.notes.note import Working
from costbowl.core.text.handwork import Result, SummedColumn
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, eq_to, equals_sign, written

say = messages("notes")

_HEADING = say("our_data", "With our data")
# A value that goes into a further sum has so many more digits than a result.
_SPARE_DIGITS = 2


def _carried(lesson: Lesson, value: Fraction) -> str:
    digits = lesson.settings.digits + _SPARE_DIGITS
    return Format.significant(value or Fraction(1), digits).factor(value)


def _result(lesson: Lesson, value: Fraction) -> str:
    return eq_to(value, lesson.settings.digits)


def _is(lesson: Lesson, *values: Fraction) -> str:
    """'=' if all these values are carried exactly, else '≈'."""
    signs = {eq_to(value, lesson.settings.digits + _SPARE_DIGITS)[0] for value in values}
    return equals_sign("≈" not in signs)


def best_line(lesson: Lesson) -> tuple[Working, ...]:
    """The least-squares line, from the lesson's sums."""
    view, stats = view_of(lesson), lesson.stats
    if not (line := view.cost.best_line):
        return ()
    steps = (
        "@wfit = Σ(@x − @xbar)(@y − @ybar) / Σ(@x − @xbar)² "
        f"{_is(lesson, stats.sxy, stats.sxx)} {_carried(lesson, stats.sxy)} / "
        f"{_carried(lesson, stats.sxx)} {view.digits.w.eq(line.w)}",
        view.digits.equation(line),
    )
    return (Working(_HEADING, steps=steps),)


def reading(lesson: Lesson) -> tuple[Working, ...]:
    """The least-squares line, and what its slope says in the columns' own words."""
    view = view_of(lesson)
    if not (line := view.cost.best_line):
        return ()
    sentence = lesson.names.slope_sentence(line.w, digits=lesson.settings.digits)
    return (Working(_HEADING, steps=(view.digits.equation(line), sentence)),)


def r_squared(lesson: Lesson) -> tuple[Working, ...]:
    """R² from the two sums of squares."""
    fit = Inference(lesson.stats)
    if fit.r_squared is None:
        return ()
    rss, tss = fit.residual_squares, lesson.stats.syy
    step = (
        f"@Rsquared = 1 − @RSS / @TSS {_is(lesson, rss, tss)} "
        f"1 − {_carried(lesson, rss)} / {_carried(lesson, tss)} {_result(lesson, fit.r_squared)}"
    )
    return (Working(_HEADING, steps=(step,)),)


def interval(lesson: Lesson) -> tuple[Working, ...]:
    """The slope's standard error, and its confidence interval."""
    fit, sxx = Inference(lesson.stats), lesson.stats.sxx
    if not (fit.interval and fit.se_w and fit.residual_sd and fit.has_scatter):
        return ()
    ends = fit.interval
    write = Format.significant(ends.margin, lesson.settings.digits)
    steps = (
        f"@RSE / √Σ(@x − @xbar)² ≈ {_carried(lesson, fit.residual_sd)} / "
        f"√{_carried(lesson, sxx)} {_result(lesson, fit.se_w)}",
        f"{write(fit.line.w)} ± {_carried(lesson, ends.t)} × {_carried(lesson, fit.se_w)} "
        f"≈ {write(ends.low)} … {write(ends.high)}",
    )
    return (Working(_HEADING, steps=steps),)


def step(lesson: Lesson) -> tuple[Working, ...]:
    """WorkedStep's arithmetic: the start's cost, its gradient, the update, and the new cost."""
    facts = worked_step.facts(lesson)
    view, before, after = facts.view, facts.before, facts.after
    count, rate = len(view.points), written(facts.run.rate)

    def scored(line: worked_step.Scoring, **more: SummedColumn) -> tuple[tuple[str, ...], ...]:
        """A table, header first, of each row's prediction, error and square under one line."""
        columns = {
            "@x": facts.xs,
            "@y": facts.ys,
            "@yhat": line.predictions,
            f"@e = {view.wording.error('@yhat', '@y')}": line.errors,
            "@e²": line.squares,
            **more,
        }
        cells = (map(each.write, each.cells) for each in columns.values())
        return tuple(columns), *zip(*cells, strict=True)

    def cost(line: worked_step.Scoring) -> str:
        squares, divisor = line.squares, view.cost.divisor
        division = f" {squares.write.eq(squares.total)} / {divisor}" * (divisor > 1)
        return f"@J{division} {_equals(line.cost)}"

    def update(
        name: str, terms: SummedColumn, partial: Result, old: Result, new: Result
    ) -> tuple[str, str]:
        """Two lines of working for one parameter: its derivative, and its new value."""
        is_exact = old.is_exact and partial.is_exact and new.is_exact
        return (
            f"∂@J/∂{name} {terms.write.relation(terms.total)} "
            f"{gradient_factor(lesson.convention, count)} × {terms.write.factor(terms.total)} "
            + _equals(partial),
            f"{name} := {_shown(old)} − {rate} × {_shown(partial)} "
            f"{equals_sign(is_exact)} {new.write(new.value)}",
        )

    def total(name: str, column: SummedColumn) -> str:
        return f"{name} {column.write.eq(column.total)}"

    start = f"@w {_equals(before.w)}; @b {_equals(before.b)}; @alpha = {rate}; @m = {count}"
    sums = (
        total("Σ@e²", before.squares),
        total("Σ@e@x", facts.weighted),
        total("Σ@e", before.errors),
    )
    return (
        Working(
            say("step", "The step"),
            (*[view.unit_definition] * view.units.changed, start),
            scored(before, **{"@e@x": facts.weighted}),
            (
                "; ".join(sums),
                cost(before),
                *update("@w", facts.weighted, facts.by_w, before.w, after.w),
                *update("@b", before.errors, facts.by_b, before.b, after.b),
            ),
            view.letter,
        ),
        Working(
            say("check", "The new line's cost"),
            (f"@w {_equals(after.w)}; @b {_equals(after.b)}",),
            scored(after),
            (total("Σ@e²", after.squares), cost(after)),
            view.letter,
        ),
    )


def _equals(result: Result) -> str:
    """A result after its sign of equality: '= 1.5' or '≈ 1.51'."""
    return result.write.eq(result.value)


def _shown(result: Result) -> str:
    """A result as it goes into the next sum."""
    return result.write.factor(result.value)
