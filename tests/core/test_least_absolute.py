"""The line of least absolute error, against linear programming and every line through two rows."""

import random
from fractions import Fraction as F
from itertools import combinations

import numpy as np
import pytest

from costbowl.core.maths.absolute_error import MeanAbsoluteError
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.least_absolute import least_absolute_fit, mean_absolute_error
from costbowl.core.maths.line import Line

from support import oracle
from support.family import ONE_X, rows_of
from support.screen import family


def best_lines(rows):
    """Every line through two rows that has the least absolute error, in exact fractions."""
    pairs = ((one, other) for one, other in combinations(rows, 2) if one[0] != other[0])
    lines = {Line(w := (y2 - y1) / (x2 - x1), y1 - w * x1) for (x1, y1), (x2, y2) in pairs}
    costs = {line: oracle.absolute_cost(rows, line.w, line.b) for line in lines}
    return {line for line in lines if costs[line] == min(costs.values())}


def test_the_builtin_rows_have_the_published_fit():
    data = Dataset.of(rows_of("builtin"))
    fit = least_absolute_fit(data)
    assert (fit.line, fit.tied) == (Line(F("0.8"), F("1.75")), None)
    assert mean_absolute_error(data, fit.line) == F("0.73")


@family(without=ONE_X, also=("pass_or_fail", "levelling_off", "timestamps", "float_noise"))
def test_it_costs_what_linear_programming_finds(data):
    rows = rows_of(data)
    line = least_absolute_fit(Dataset.of(rows)).line
    spread = float(max(y for _, y in rows) - min(y for _, y in rows)) or 1
    least = pytest.approx(oracle.least_absolute_cost(rows), rel=1e-7, abs=spread * 1e-9)
    assert oracle.absolute_cost(rows, line.w, line.b) == least


@pytest.mark.parametrize("wobble", [0, F(1, 10**25), F(1, 10**200)], ids=["whole", "fine", "vast"])
def test_it_is_exact_and_finds_every_tie_even_where_floats_cannot_tell(wobble):
    chance, ties = random.Random(1), 0

    def number():
        return F(chance.randrange(4) + wobble * chance.randrange(3))

    for _ in range(120):
        rows = sorted(
            [(F(-1), number()), *((number(), number()) for _ in range(chance.randint(1, 8)))]
        )
        fit, best = least_absolute_fit(Dataset.of(rows)), best_lines(rows)
        assert {fit.line, fit.tied or fit.line} <= best
        assert (fit.tied not in (None, fit.line)) == (len(best) > 1)
        assert [fit.line.height_above(rows[row]) for row in fit.rows] == [0, 0]
        ties += len(best) > 1
    assert ties


@pytest.mark.parametrize(("data", "within"), [("rows_200", 1e-12), ("rows_10000", 0.003)])
def test_the_drawn_surface_is_that_of_every_row(data, within):
    rows = rows_of(data)
    best = least_absolute_fit(Dataset.of(rows)).line
    surface, (x, y) = MeanAbsoluteError.of(Dataset.of(rows), best, False), np.array(rows, float).T
    for w, b in np.random.default_rng(0).normal((1.7, 12), (0.2, 4), (20, 2)):
        assert surface.values(w, b) == pytest.approx(np.abs(w * x + b - y).mean(), rel=within)
