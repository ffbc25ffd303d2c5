"""The four rows on which the notes work each method by hand, so that every sum is exact."""

from collections.abc import Iterable
from fractions import Fraction

from costbowl.core.homework.worksheet import added, as_factor, exactly
from costbowl.core.maths.convention import Convention
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.notes.note import Working
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import eq_to
from costbowl.core.text.wording import wording_of

say = messages("notes")

_HEADING = say("example", "A small example")
ROWS = [Point(Fraction(x), Fraction(y)) for x, y in ((1, 3), (2, 2), (4, 7), (5, 8))]
GUESS = Line(Fraction(1, 2), Fraction(3))
_XS, _YS = [row.x for row in ROWS], [row.y for row in ROWS]
_STATS = Dataset.of(ROWS).stats
_DXS, _DYS = [x - _STATS.mean_x for x in _XS], [y - _STATS.mean_y for y in _YS]
_BEST = QuadraticCost(_STATS).bottom
_GIVEN = f"@w = {exactly(GUESS.w)}; @b = {exactly(GUESS.b)}"
_COUNT = f"@m = {len(ROWS)}"


def _table(columns: dict[str, Iterable[Fraction]]) -> tuple[tuple[str, ...], ...]:
    cells = (map(exactly, column) for column in columns.values())
    return tuple(columns), *zip(*cells, strict=True)


def _squares(values: Iterable[Fraction]) -> list[Fraction]:
    return [value**2 for value in values]


def _errors(convention: Convention) -> tuple[list[Fraction], dict[str, Iterable[Fraction]]]:
    """The errors of the guess, and the columns that lead to them."""
    errors = [convention.sign * GUESS.height_above(row) for row in ROWS]
    heading = f"@e = {wording_of(convention).error('@yhat', '@y')}"
    return errors, {"@x": _XS, "@y": _YS, "@yhat = @model": map(GUESS, _XS), heading: errors}


def _mean(name: str, values: list[Fraction]) -> str:
    terms = " + ".join(map(exactly, values))
    return f"{name} = ({terms}) / {len(values)} = {exactly(sum(values) / len(values))}"


def prediction(convention: Convention) -> Working:
    """One row's prediction and error."""
    row = ROWS[2]
    predicted = exactly(GUESS(row.x))
    subtraction = wording_of(convention).error(predicted, exactly(row.y))
    return Working(
        _HEADING,
        (f"{_GIVEN}; @x = {exactly(row.x)}; @y = {exactly(row.y)}",),
        steps=(
            f"@yhat = {exactly(GUESS.w)} × {exactly(row.x)} + {exactly(GUESS.b)} = {predicted}",
            f"@e = {subtraction} = {exactly(convention.sign * GUESS.height_above(row))}",
        ),
    )


def cost(convention: Convention) -> Working:
    """The cost of the guess."""
    errors, columns = _errors(convention)
    squares, function = _squares(errors), QuadraticCost(_STATS, convention)
    division = f"{exactly(sum(squares))} / {function.divisor} = " * (function.divisor > 1)
    return Working(
        _HEADING,
        (f"{_GIVEN}; {_COUNT}",),
        _table(columns | {"@e²": squares}),
        (f"Σ@e² = {added(squares)}", f"@J = {division}{exactly(function(GUESS))}"),
    )


def spread() -> Working:
    """The spread and the variance of x."""
    return Working(
        _HEADING,
        (_mean("@xbar", _XS),),
        _table({"@x": _XS, "@x − @xbar": _DXS, "(@x − @xbar)²": _squares(_DXS)}),
        (
            f"Σ(@x − @xbar)² = {added(_squares(_DXS))}",
            f"@sigma² = {exactly(_STATS.sxx)} / {len(ROWS)} = {exactly(_STATS.sxx / len(ROWS))}",
        ),
    )


def shortcut() -> Working:
    """The spread from the two totals."""
    totals = f"{exactly(_STATS.sum_xx)} − {exactly(_STATS.sum_x)}² / {len(ROWS)}"
    return Working(
        _HEADING,
        steps=(
            f"Σ@x = {added(_XS)}",
            f"Σ@x² = {added(_squares(_XS))}",
            f"Σ(@x − @xbar)² = {totals} = {exactly(_STATS.sxx)}",
        ),
    )


def best_line() -> Working:
    """The least-squares slope and intercept."""
    products = [dx * dy for dx, dy in zip(_DXS, _DYS, strict=True)]
    product, square = "(@x − @xbar)(@y − @ybar)", "(@x − @xbar)²"
    columns = {"@x": _XS, "@y": _YS, "@x − @xbar": _DXS, "@y − @ybar": _DYS}
    w, b = exactly(_BEST.w), exactly(_BEST.b)
    return Working(
        _HEADING,
        (_mean("@xbar", _XS), _mean("@ybar", _YS)),
        _table({**columns, product: products, square: _squares(_DXS)}),
        (
            f"Σ{product} = {added(products)}",
            f"Σ{square} = {added(_squares(_DXS))}",
            f"@wfit = {exactly(_STATS.sxy)} / {exactly(_STATS.sxx)} = {w}",
            f"@bfit = {exactly(_STATS.mean_y)} − {w} × {exactly(_STATS.mean_x)} = {b}",
        ),
    )


def step(convention: Convention) -> Working:
    """The gradient at the guess, and one step of descent from it."""
    errors, columns = _errors(convention)
    products = [error * x for error, x in zip(errors, _XS, strict=True)]
    function = QuadraticCost(_STATS, convention)
    rate, scale = 1 / (10 * function.weight), Fraction(2 * convention.sign, function.divisor)
    steps = []
    for name, old, summed, terms in (
        ("@w", GUESS.w, "Σ@e@x", products),
        ("@b", GUESS.b, "Σ@e", errors),
    ):
        total = sum(terms, Fraction(0))
        partial = scale * total
        steps += [
            f"{summed} = {added(terms)}",
            f"∂@J/∂{name} = {gradient_factor(convention, len(ROWS))} × {as_factor(total)} "
            f"= {exactly(partial)}",
            f"{name} := {exactly(old)} − {exactly(rate)} × {as_factor(partial)} "
            f"= {exactly(old - rate * partial)}",
        ]
    given = f"{_GIVEN}; @alpha = {exactly(rate)}; {_COUNT}"
    return Working(_HEADING, (given,), _table(columns | {"@e@x": products}), tuple(steps))


def gradient_factor(convention: Convention, count: int) -> str:
    """What multiplies a sum of errors to give a partial derivative, such as '−(2/4)'."""
    size = wording_of(convention).gradient_factor.replace("@m", str(count))
    return "−" * (convention.sign < 0) + (f"({size})" if "/" in size else size)


def r_squared() -> Working:
    """R² of the least-squares line."""
    left = _squares(map(_BEST.height_above, ROWS))
    columns = {"(@y − @yhat)²": left, "(@y − @ybar)²": _squares(_DYS)}
    rss, tss = sum(left, Fraction(0)), _STATS.syy
    return Working(
        _HEADING,
        (f"@wfit = {exactly(_BEST.w)}; @bfit = {exactly(_BEST.b)}", _mean("@ybar", _YS)),
        _table({"@x": _XS, "@y": _YS, "@yhat": map(_BEST, _XS), **columns}),
        (
            f"@RSS = {added(left)}",
            f"@TSS = {added(_squares(_DYS))}",
            f"@Rsquared = 1 − {exactly(rss)} / {exactly(tss)} {eq_to(1 - rss / tss, 3)}",
        ),
    )
