"""Questions on the least-squares line: its slope, its intercept and R²."""

from fractions import Fraction

from costbowl.core.homework.tolerance import (
    KEPT_DIGITS,
    ONE_ROUNDING,
    Degenerate,
    Rounded,
    number_key,
)
from costbowl.core.homework.worksheet import (
    Worksheet,
    added,
    as_factor,
    check,
    exactly,
    listed,
    working,
)
from costbowl.core.maths.rounding import magnitude, power, round_to, square_root
from costbowl.core.questions.question import Number, Question, WrongNumber
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, eq_to

say = messages("homework")

_SXY, _SXX = "Σ(@x − @xbar)(@y − @ybar)", "Σ(@x − @xbar)²"
_SLOPE = f"@wfit = {_SXY} / {_SXX}"
_INTERCEPT = "@bfit = @ybar − @wfit@xbar"
_R_SQUARED = "@Rsquared = 1 − @RSS / @TSS"
_R_SQUARED_TOLERANCE = Fraction(15, 1000)


def best_line_questions(sheet: Worksheet) -> list[Question]:
    """The three questions. Each one's working starts from the rows, as an LMS may ask it alone."""
    stats = sheet.cost.stats
    dxs = [row.x - stats.mean_x for row in sheet.rows]
    dys = [row.y - stats.mean_y for row in sheet.rows]
    products, squares = [dx * dy for dx, dy in zip(dxs, dys, strict=True)], [dx**2 for dx in dxs]
    sxy, sxx = (Rounded.total(map(Rounded.result, terms)) for terms in (products, squares))
    slope = _slope_key(sheet, sxy.over(sxx))
    means = f"@xbar = {exactly(stats.mean_x)}; @ybar = {exactly(stats.mean_y)}"
    quotient = f"{exactly(stats.sxy)} / {as_factor(stats.sxx)}"
    so_far = working(means, f"{_SLOPE} = {quotient} {eq_to(slope.value, sheet.digits + 1)}")
    return [
        Question(
            say("slope", "What is the slope @wfit of the least-squares line?"),
            working(
                means,
                f"@x − @xbar = {listed(dxs)}",
                f"@y − @ybar = {listed(dys)}",
                f"{_SXY} = {added(products)}",
                f"{_SXX} = {added(squares)}",
                f"@wfit = {quotient}",
            ),
            slope,
        ),
        _intercept_question(sheet, slope, so_far),
        _r_squared_question(sheet, dys, so_far),
    ]


def _slope_key(sheet: Worksheet, slope: Rounded) -> Number:
    stats = sheet.cost.stats
    mistakes = -slope.value, 1 / slope.value, stats.sxy / stats.syy, stats.sum_xy / stats.sum_xx
    wrong = (WrongNumber(each, check(_SLOPE)) for each in mistakes)
    return number_key(slope.value, slope.tolerance, *wrong)


def _intercept_question(sheet: Worksheet, slope: Number, so_far: str) -> Question:
    """Asks for the best line's intercept. Its working carries on from `so_far`."""
    stats, digits = sheet.cost.stats, sheet.digits
    # Any slope that is marked right leads to an intercept that is.
    rise = Rounded(slope.value, slope.tolerance).times(stats.mean_x, digits)
    intercept = rise.taken_from(stats.mean_y, digits)
    # Where more digits are asked for, an answer cut to three passes, unless that hides the rise.
    cut = min(abs(intercept.value), abs(rise.value)) * ONE_ROUNDING * (digits > KEPT_DIGITS)
    write = Format.significant(slope.value, digits + 1)
    mistakes = stats.mean_y + rise.value, stats.mean_y, -intercept.value
    return Question(
        say("intercept", "What is the intercept @bfit of the least-squares line?"),
        f"{so_far}\n"
        + working(
            f"{_INTERCEPT} {write.relation(slope.value)} {exactly(stats.mean_y)} − "
            f"{write.factor(slope.value)} × {as_factor(stats.mean_x)} "
            f"{eq_to(intercept.value, digits)}"
        ),
        number_key(
            intercept.value,
            intercept.error + cut,
            *(WrongNumber(each, check(_INTERCEPT)) for each in mistakes),
            digits=digits,
        ),
    )


def _r_squared_question(sheet: Worksheet, dys: list[Fraction], so_far: str) -> Question:
    """Asks for R². Raises `Degenerate` if a student's rounding could change the answer."""
    errors = [sheet.cost.error(sheet.best, row) for row in sheet.rows]
    rss, tss = sum((error**2 for error in errors), Fraction(0)), sheet.cost.stats.syy
    r_squared = 1 - rss / tss
    for digits in (sheet.digits, sheet.digits + 1):
        if abs(_rounded_rss(sheet, digits) - rss) / tss > _R_SQUARED_TOLERANCE / 2:
            raise Degenerate
    write, write_sum = Format.significant(max(map(abs, errors)), 3), Format.significant(rss, 3)
    mistakes = rss / tss, square_root(r_squared, 6)
    return Question(
        say("r2", "What is @Rsquared for the least-squares line, as a number from 0 to 1?"),
        f"{so_far}\n"
        + working(
            f"@bfit {eq_to(sheet.best.b, sheet.digits + 1)}",
            f"{sheet.error_formula} {write.relation(*errors)} {'; '.join(map(write, errors))}",
            f"@RSS = Σ@e² {write_sum.eq(rss)}",
            f"@TSS = Σ(@y − @ybar)² = {added([dy**2 for dy in dys])}",
            f"{_R_SQUARED} {eq_to(r_squared, 3)}",
        ),
        number_key(
            r_squared,
            _R_SQUARED_TOLERANCE,
            *(WrongNumber(each, check(_R_SQUARED)) for each in mistakes),
        ),
    )


def _rounded_rss(sheet: Worksheet, digits: int) -> Fraction:
    """The sum of squared residuals, if the line and each prediction are rounded on the way.

    A bound on its error would be far too wide, since the errors of the rows mostly cancel.
    """

    def rounded(value: Fraction) -> Fraction:
        return round_to(value, power(magnitude(value) - digits + 1))

    stats, w = sheet.cost.stats, rounded(sheet.best.w)
    b = rounded(stats.mean_y - rounded(w * stats.mean_x))
    return sum(((rounded(rounded(w * x) + b) - y) ** 2 for x, y in sheet.rows), Fraction(0))
