"""Questions on gradient descent: one step by hand, and what a run's costs say of its rate."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random

from costbowl.core.homework.rows import ROWS
from costbowl.core.homework.tolerance import ONE_ROUNDING, Degenerate, Rounded, number_key
from costbowl.core.homework.worksheet import (
    Worksheet,
    added,
    as_factor,
    check,
    exactly,
    listed,
    term,
    working,
)
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude, power, round_above, round_below
from costbowl.core.questions.question import Choice, Choices, Number, Question, WrongNumber
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format

say = messages(
    "homework",
    start='the starting line and the rate, such as "w = 1, b = 0, α = 0.02"',
    costs='the cost before the first step and after each, such as "9.1 → 4.2 → 2.3 → 1.8"',
)

_UPHILL = say("uphill", "That step goes uphill. Check the signs.")
_IN_TURN = say("in_turn", "Work out both derivatives before you change either parameter.")
_TOO_LARGE = say("too_large", "It is too large")
_TOO_SMALL = say("too_small", "It is too small")
_SUITS = say("suits", "It is about right")
_RATE_RULE = say(
    "rate_rule",
    "If @J grows, the steps overshoot. If it barely falls, they are too short. "
    "With a good rate it falls quickly.",
)
# If x reaches less or further than this, a step would move only one of the parameters.
_LEAST_REACH, _MOST_REACH = 2, 13


@dataclass(frozen=True)
class _Descent:
    """The rows that descent runs on. `definition` is that of u, or empty if x is used as it is."""

    sheet: Worksheet
    rows: list[Point]
    definition: str

    @staticmethod
    def on(sheet: Worksheet) -> "_Descent":
        """The sheet's rows, with x shifted and rescaled to u if its size is awkward."""
        grid = sheet.x
        reach = max(-grid.first, grid.last)
        if _LEAST_REACH <= reach * grid.step <= _MOST_REACH and reach <= 2 * grid.span:
            return _Descent(sheet, sheet.rows, "")
        origin = 0 if reach <= _MOST_REACH else grid.first * grid.step
        shifted = f"@x {term(-Fraction(origin))}" if origin else "@x"
        if grid.step != 1:
            shifted = f"{f'({shifted})' if origin else shifted} / {as_factor(grid.step)}"
        rows = [Point((x - origin) / grid.step, y) for x, y in sheet.rows]
        return _Descent(sheet, rows, f"@u = {shifted}")

    @cached_property
    def cost(self) -> QuadraticCost:
        return QuadraticCost(Dataset.of(self.rows).stats, self.sheet.convention)

    @cached_property
    def limit(self) -> Fraction:
        """A little under the rate at which descent diverges: 2 over the Hessian's trace."""
        ww, _, bb = self.cost.hessian
        return 2 / (ww + bb)

    def step(self, line: Line, rate: Fraction) -> Line:
        by_w, by_b = self.cost.gradient(line)
        return Line(line.w - rate * by_w, line.b - rate * by_b)


def descent_questions(sheet: Worksheet, dice: Random) -> list[Question]:
    """The new slope and the new intercept after one step, and the question on a rate."""
    descent = _Descent.on(sheet)
    unit = power(magnitude(descent.limit))
    # The larger the rate, the more it shows if one parameter is updated before the other.
    rate = descent.limit // unit * unit
    slope = sheet.y.step * (2 if descent.definition else 1 / sheet.x.step)
    for steps in dice.sample((-2, -1, 1, 2), 4):
        # From b = 0 the new b is the step itself, which rounding cannot hide.
        start = Line(steps * round_above(slope), Fraction(0))
        with suppress(Degenerate):
            return [*_step_questions(descent, start, rate), _rate_question(descent, dice)]
    raise Degenerate


def _step_questions(descent: _Descent, start: Line, rate: Fraction) -> list[Question]:
    """Asks for the new w and the new b after one step of descent from `start`."""
    sheet, cost, x = descent.sheet, descent.cost, "@u" if descent.definition else "@x"
    errors = [cost.error(start, row) for row in descent.rows]
    products = [error * row.x for error, row in zip(errors, descent.rows, strict=True)]
    scale = Fraction(2 * sheet.convention.sign, cost.divisor)
    multiplier = (
        "−" * (scale < 0)
        + {"half-mse": "(1/@m)", "mse": "(2/@m)", "sse": "2"}[sheet.convention.cost]
    )
    after = descent.step(start, rate)
    in_turn = Line(
        descent.step(Line(start.w, after.b), rate).w, descent.step(Line(after.w, start.b), rate).b
    )

    def update(
        name: str, old: Fraction, summed: str, terms: list[Fraction], late: Fraction
    ) -> tuple[str, Number]:
        """The working and the key for one parameter. `late` is its value if updated second."""
        total = Rounded.total(map(Rounded.result, terms))
        partial = total.times(scale)
        move = partial.times(rate)
        new, formula = move.taken_from(old), f"∂@J/∂{name} = {multiplier} {summed}"
        # This mistake is often a near miss, which rounding could carry into the tolerance.
        if abs(late - new.value) <= 3 * max(new.tolerance, ONE_ROUNDING * abs(move.value)):
            raise Degenerate
        # A lost or extra 2, or a sum for a mean and the reverse.
        factors = 2, Fraction(1, 2), Fraction(1, ROWS) if cost.divisor == 1 else ROWS
        key = number_key(
            new.value,
            new.tolerance,
            WrongNumber(old + move.value, _UPHILL),
            WrongNumber(late, _IN_TURN),
            *(WrongNumber(old - each * move.value, check(formula)) for each in factors),
            WrongNumber(old, check(formula)),
        )
        text = working(
            *[f"@u = {listed(row.x for row in descent.rows)}"] * bool(descent.definition),
            f"{sheet.error_formula} = {listed(errors)}",
            f"{summed} = {added(terms)}",
            f"{formula} = {exactly(partial.value)}",
            f"{name} := {exactly(old)} − {as_factor(rate)} × {as_factor(partial.value)} "
            f"= {exactly(new.value)}",
        )
        return text, key

    slope = update("@w", start.w, f"Σ@e{x}", products, in_turn.w)
    intercept = update("@b", start.b, "Σ@e", errors, in_turn.b)
    given = f"@w = {exactly(start.w)}; @b = {exactly(start.b)}; @alpha = {exactly(rate)}"
    rescaled = ""
    if descent.definition:
        rescaled = " " + say(
            "use_u", "Use {definition} in place of @x.", definition=descent.definition
        )
    asks_w = say(
        "step_w",
        "Take one step of gradient descent on {formula}, with {start}. What is the new @w?",
        formula=sheet.cost_formula,
        start=given,
    )
    asks_b = say(
        "step_b",
        "Take one step of gradient descent on {formula}, with {start}. What is the new @b?",
        formula=sheet.cost_formula,
        start=given,
    )
    return [Question(asks_w + rescaled, *slope), Question(asks_b + rescaled, *intercept)]


def _rate_question(descent: _Descent, dice: Random) -> Question:
    """Asks whether a run's costs show a rate that is too large, too small or suitable."""
    rates = {
        _TOO_LARGE: round_above(descent.limit * Fraction(3, 2)),
        _TOO_SMALL: round_below(descent.limit / 500),
        _SUITS: round_below(descent.limit / 2),
    }
    right, best = dice.choice(list(rates)), descent.cost.bottom
    run = [Line(4 * best.w, best.b)]
    for _ in range(3):
        run.append(descent.step(run[-1], rates[right]))
    costs = list(map(descent.cost, run))
    if right == _SUITS and costs[-1] > costs[0] / 4:
        raise Degenerate
    return Question(
        say(
            "rate",
            "In another run of descent, @J goes {costs}. What does that say of its learning rate?",
            costs=" → ".join(Format.significant(cost, 4)(cost) for cost in costs),
        ),
        _RATE_RULE,
        Choices.of(right, *(Choice(each) for each in rates if each != right)),
    )
