"""Questions on a line that is given: a prediction, a residual and the cost."""

from fractions import Fraction
from random import Random
from typing import get_args

from costbowl.core.homework.rows import ROWS
from costbowl.core.homework.tolerance import Degenerate, Rounded, number_key
from costbowl.core.homework.worksheet import (
    Worksheet,
    added,
    as_factor,
    check,
    exactly,
    listed,
    working,
)
from costbowl.core.maths.convention import Convention, CostKind
from costbowl.core.maths.line import Line
from costbowl.core.questions.question import Question, WrongNumber
from costbowl.core.text.messages import messages

say = messages("homework")


def given_line_questions(sheet: Worksheet, dice: Random) -> list[Question]:
    """The three questions, on a round line near the best, whose predictions need no rounding."""
    xs, ys, best_slope, _ = sheet.draw
    slope = round(best_slope) + dice.choice((-1, 0, 1))
    if not slope or abs(slope - best_slope) < abs(best_slope) / 20:
        raise Degenerate
    intercept = (sum(ys) - slope * sum(xs)) // ROWS + dice.choice((-2, -1, 1, 2))
    line = sheet.line(slope, intercept)
    return [
        _prediction_question(sheet, line, dice),
        _residual_question(sheet, line, dice),
        _cost_question(sheet, line),
    ]


def _predicted(sheet: Worksheet, line: Line, x: Fraction) -> str:
    return f"{sheet.equation(line, f' × {as_factor(x)}')} = {exactly(line(x))}"


def _prediction_question(sheet: Worksheet, line: Line, dice: Random) -> Question:
    """Asks what the line predicts at an x that lies between the rows."""
    xs, grid = sheet.draw.xs, sheet.x
    unseen = [x for x in range(xs[0], xs[-1]) if x and x not in xs]
    if not unseen:
        raise Degenerate
    x = dice.choice(unseen) * grid.step
    if line(x) < 0 <= sheet.y.first:
        raise Degenerate
    return Question(
        say(
            "prediction",
            "What does the line {formula} predict for {y_name} when {x_name} is {x_amount}?",
            formula=sheet.equation(line),
            y_name=sheet.names.y.name,
            x_name=sheet.names.x.name,
            x_amount=sheet.names.x.amount(exactly(x)),
        ),
        working(_predicted(sheet, line, x)),
        number_key(
            line(x),
            sheet.y.step / 20,
            WrongNumber(line.w * x, say("no_intercept", "Add the intercept too.")),
            digits=sheet.digits,
        ),
    )


def _residual_question(sheet: Worksheet, line: Line, dice: Random) -> Question:
    """Asks for the line's error at one of the rows that it misses."""
    row = dice.choice([row for row in sheet.rows if line.height_above(row)])
    error = sheet.cost.error(line, row)
    first, second = (line(row.x), row.y)[:: sheet.convention.sign]
    return Question(
        say(
            "residual",
            "For the line {equation}, what is the error {formula} where {x_name} is {x_amount}?",
            equation=sheet.equation(line),
            formula=sheet.error_formula,
            x_name=sheet.names.x.name,
            x_amount=sheet.names.x.amount(exactly(row.x)),
        ),
        working(
            _predicted(sheet, line, row.x),
            f"{sheet.error_formula} = {exactly(first)} − {as_factor(second)} = {exactly(error)}",
        ),
        number_key(error, sheet.y.step / 20, WrongNumber(-error, check(sheet.error_formula))),
    )


def _cost_question(sheet: Worksheet, line: Line) -> Question:
    """Asks for the line's cost on all the rows."""
    errors = [sheet.cost.error(line, row) for row in sheet.rows]
    squares, divisor = [error**2 for error in errors], sheet.cost.divisor
    cost = Rounded.total(map(Rounded.result, squares)).times(Fraction(1, divisor))
    total = sum(squares, Fraction(0))
    other_divisors = {Convention(kind).divisor(ROWS) for kind in get_args(CostKind)} - {divisor}
    reply = check(sheet.cost_formula)
    division = f"{exactly(total)} / {divisor} = " if divisor > 1 else ""
    return Question(
        say(
            "cost",
            "What is the cost {formula} of the line {equation}?",
            formula=sheet.cost_formula,
            equation=sheet.equation(line),
        ),
        working(
            f"@yhat = {listed(line(row.x) for row in sheet.rows)}",
            f"{sheet.error_formula} = {listed(errors)}",
            f"Σ@e² = {added(squares)}",
            f"@J = {division}{exactly(cost.value)}",
        ),
        number_key(
            cost.value,
            cost.tolerance,
            *(WrongNumber(total / other, reply) for other in sorted(other_divisors)),
            WrongNumber(sum(map(abs, errors), Fraction(0)) / divisor, reply),
            WrongNumber(sum(errors, Fraction(0)) ** 2 / divisor, reply),
        ),
    )
