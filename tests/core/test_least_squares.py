"""Exact least squares against numpy's."""

from fractions import Fraction as F

import numpy as np
import pytest

from costbowl.core.maths.column import Column
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.least_squares import LeastSquares
from costbowl.core.maths.line import Line
from costbowl.core.maths.units import Units

from support.family import rows_of

XS, YS = zip(*rows_of("builtin"), strict=True)


def problem(inputs, ys=YS, penalty=0):
    columns = [Column.of(map(F, values)) for values in inputs]
    return LeastSquares.of(columns, Column.of(map(F, ys)), F(penalty))


def powers(degree, xs=XS):
    return [[x**power for x in xs] for power in range(1, degree + 1)]


def floats(values):
    return np.array(values, dtype=float)


@pytest.mark.parametrize("degree", range(6))
def test_a_polynomial_is_numpys(degree):
    fit = problem(powers(degree))
    expected, (squares, *_) = np.polynomial.polynomial.polyfit(
        floats(XS), floats(YS), degree, full=True
    )
    assert floats(fit.solution) == pytest.approx(expected)
    assert float(fit.sum_of_squares(fit.solution)) == pytest.approx(squares[0])
    assert not any(fit.gradient(fit.solution))
    assert not fit.is_singular


@pytest.mark.parametrize("penalty", [0, 3])
def test_several_inputs_are_numpys_and_the_penalty_spares_the_intercept(penalty):
    *inputs, ys = np.random.default_rng(0).integers(-20, 90, (4, 12)).tolist()
    # Ridge is least squares with one more row for each slope.
    design = np.vstack([np.column_stack([np.ones(12), *inputs]), np.eye(4)[1:] * penalty**0.5])
    expected, squares, *_ = np.linalg.lstsq(design, [*ys, 0, 0, 0])
    fit = problem(inputs, ys, penalty)
    assert floats(fit.solution) == pytest.approx(expected)
    assert float(fit.loss(fit.solution)) == pytest.approx(squares[0])
    errors = design[:12] @ expected - ys
    assert float(fit.sum_of_squares(fit.solution)) == pytest.approx(errors @ errors)


@pytest.mark.parametrize(
    "inputs",
    [[[2] * 7], [[0] * 7, XS], [XS, [3 * x - 1 for x in XS], *powers(2)[1:]], powers(9)],
    ids=["constant", "zero", "collinear", "more inputs than rows"],
)
def test_a_singular_system_gives_numpys_predictions(inputs):
    design = np.column_stack([np.ones(7), *map(floats, inputs)])
    expected, _, rank, _ = np.linalg.lstsq(design, floats(YS))
    fit = problem(inputs)
    assert (fit.is_singular, fit.rank) == (True, rank)
    assert design @ floats(fit.solution) == pytest.approx(design @ expected)
    assert not problem(inputs, penalty=1).is_singular


def test_powers_of_years_are_solved_exactly():
    years = range(2000, 2008)
    ys = [5 - 3 * year + year**4 for year in years]
    assert problem(powers(4, years), ys).solution == (5, -3, 0, 0, 1)


def test_bad_problems_are_refused():
    with pytest.raises(ValueError, match="negative"):
        problem([XS], penalty=-1)
    with pytest.raises(ValueError, match="one value for each y"):
        problem([XS[1:]])


def test_a_penalty_leaves_the_statistics_alone_and_follows_a_change_of_units():
    data, line, units = Dataset.of(rows_of("builtin")), Line(F(2), F(1)), Units(F(3), F(7))
    ridge = data.cost.penalised(F(5))
    assert float(ridge.stats.std_x) == pytest.approx(floats(XS).std())
    assert units.cost(ridge)(units.line(line)) == ridge(line) == data.cost(line) + F(5 * 4, 14)
