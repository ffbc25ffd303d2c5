"""Descent on objectives that are not quadratic, against SciPy."""

from fractions import Fraction as F

import numpy as np
import pytest
from scipy.optimize import minimize, rosen, rosen_der

from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.steps import PLAIN, Adam, Momentum
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import FunctionObjective

from support import oracle
from support.family import rows_of

ROWS = rows_of("builtin")
ROSENBROCK = FunctionObjective(lambda w, b: rosen(np.array([w, b])))


def two_valleys(w, b):
    return (w**2 - 1) ** 2 + (b - 1) ** 2 + 0.3 * w


def log_loss(w, b):
    signed = [(w * float(x) + b) * (1 if y > 2.5 else -1) for x, y in ROWS]
    return np.mean(np.logaddexp(0, -np.array(signed)), axis=0)


def pair(line):
    return float(line.w), float(line.b)


@pytest.mark.parametrize("rule", [PLAIN, Momentum(F(1, 2)), Adam()], ids=repr)
@pytest.mark.parametrize(
    ("function", "start", "rate", "steps"),
    [
        (two_valleys, (1.3, 2.5), F(1, 50), 600),
        (two_valleys, (-0.2, 2.5), F(1, 50), 600),
        (log_loss, (0, 0), F(1), 2000),
    ],
)
def test_a_run_ends_at_the_minimum_that_scipy_finds(function, start, rate, steps, rule):
    objective = FunctionObjective(function)
    found = minimize(lambda at: function(*at), start, method="Nelder-Mead", tol=1e-10)
    # Adam's steps are about as long as its rate, so at a large one it never settles.
    rate = min(rate, F(1, 20)) if isinstance(rule, Adam) else rate
    run = run_descent(objective, Line(*map(F, start)), rate, steps, rule)
    assert (run.steps, pair(run[0])) == (steps, start)
    assert pair(run.goal) == pytest.approx(found.x, abs=1e-4)
    assert float(objective(run[-1])) == pytest.approx(found.fun, abs=1e-4)


@pytest.mark.parametrize("rule", [PLAIN, Momentum(F(4, 5)), Adam()], ids=repr)
def test_every_step_is_the_textbooks(rule):
    run = run_descent(ROSENBROCK, Line(F(-1), F(2)), F(1, 1000), 40, rule)
    at, velocity, mean, square = np.array([-1.0, 2]), 0, 0, 0
    for step in range(1, 41):
        gradient = rosen_der(at)
        velocity = 0.8 * velocity + gradient
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        adam = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        at = at - {Momentum: velocity, Adam: adam}.get(type(rule), gradient) / 1000
        assert pair(run[step]) == pytest.approx(at, abs=1e-7)


@pytest.mark.parametrize(
    "function", [two_valleys, lambda w, b: np.cosh(9 * w), lambda w, b: np.sqrt(w) + b**2]
)
def test_a_run_stops_before_it_overflows_or_leaves_the_domain(function):
    objective = FunctionObjective(function)
    run = run_descent(objective, Line(F(2), F(1)), F(1))
    assert run.steps < 10
    assert all(abs(objective(run[step])) < 10**8 for step in range(run.steps + 1))


def test_a_start_outside_the_domain_is_refused():
    with pytest.raises(ValueError, match="no finite value at the start"):
        run_descent(FunctionObjective(lambda w, b: np.log(w)), Line(F(-1), F(0)), F(1))


def test_the_quadratic_cost_is_an_objective_like_any_other():
    cost, best = Dataset.of(ROWS).cost, oracle.fit(ROWS)
    ws, bs = np.array([-1, 0.5, 3]), np.array([2, 0.25, -4])
    expected = [float(oracle.cost(ROWS, F(w), F(b))) for w, b in zip(ws, bs, strict=True)]
    assert cost.values(ws, bs) == pytest.approx(expected)
    assert cost.minima == (Line(*best),)
    assert Dataset.of(rows_of("equal_x")).cost.minima == ()
    run = run_descent(cost, Line(F(0), F(0)), F(1, 10), 600, Adam())
    assert pair(run[-1]) == pytest.approx([float(each) for each in best])
