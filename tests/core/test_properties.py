from dataclasses import replace
from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from costbowl.core.framing.starts import usual_start
from costbowl.core.framing.units import descent_units, narrow_bowl_units
from costbowl.core.framing.view import descent_view
from costbowl.core.framing.window import window_of
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.rates import good_rate
from costbowl.core.maths.line import Line

from support import oracle
from support.family import lesson_of

values = st.integers(-500, 500).map(lambda hundredths: F(hundredths, 100))
tables = st.lists(st.tuples(values, values), min_size=1, max_size=12)
spread_tables = tables.filter(oracle.spread)
lines = st.builds(Line, values, values)
sizes = st.integers(-9, 9).map(lambda exponent: F(10) ** exponent)


@st.composite
def awkward_tables(draw):
    """The same shapes at any size, and far from the origin."""
    across, up = draw(sizes), draw(sizes)
    right, above = (draw(st.sampled_from([0, 2000, -(10**6)])) for _ in "xy")
    return [((x + right) * across, (y + above) * up) for x, y in draw(spread_tables)]


@given(tables, lines)
def test_five_sums_give_the_cost_of_every_row(rows, line):
    assert Dataset.of(rows).cost(line) == oracle.cost(rows, line.w, line.b)


@given(tables, lines)
def test_gradient_is_the_central_difference(rows, line):
    w, b, h = line.w, line.b, F(1, 1000)
    by_w = (oracle.cost(rows, w + h, b) - oracle.cost(rows, w - h, b)) / (2 * h)
    by_b = (oracle.cost(rows, w, b + h) - oracle.cost(rows, w, b - h)) / (2 * h)
    assert Dataset.of(rows).cost.gradient(line) == (by_w, by_b)


@given(spread_tables)
def test_fit_and_curvatures_are_numpys(rows):
    cost = Dataset.of(rows).cost
    xs, ys = np.array(rows, dtype=float).T
    fitted = [float(cost.best_line.w), float(cost.best_line.b)]
    assert fitted == pytest.approx(np.polyfit(xs, ys, 1), rel=1e-6, abs=1e-6)
    design = np.column_stack([xs, np.ones(len(xs))])
    eigenvalues = np.linalg.eigvalsh(design.T @ design / len(xs))
    assert list(map(float, cost.curvatures)) == pytest.approx(eigenvalues, abs=1e-9)


@given(tables)
def test_both_spread_formulas_agree_and_no_spread_is_a_tie(rows):
    cost = Dataset.of(rows).cost
    assert cost.stats.sxx == oracle.spread(rows)
    assert (cost.best_line is None) == (len({x for x, _ in rows}) == 1)
    assert cost.least == oracle.least_cost(rows)


@given(tables, lines, st.integers(1, 99))
def test_cost_falls_at_every_rate_under_the_limit(rows, start, percent):
    cost = Dataset.of(rows).cost
    assume(cost(start) > cost.least)
    rate = (cost.stable_limit * percent / 100).limit_denominator(10**6)
    costs = [
        oracle.cost(rows, line.w, line.b) for line in run_descent(cost, start, rate, steps=6).exact
    ]
    assert all(after < before or after == cost.least for before, after in pairwise(costs))


@given(spread_tables, lines, st.integers(102, 300))
def test_cost_grows_in_the_end_over_the_limit(rows, start, percent):
    cost = Dataset.of(rows).cost
    ww, wb, bb = map(float, cost.hessian)
    steep = np.linalg.eigh([[ww, wb], [wb, bb]])[1][:, 1]
    assume(abs(steep @ [float(start.w - cost.bottom.w), float(start.b - cost.bottom.b)]) > 1e-6)
    run = run_descent(cost, start, (cost.stable_limit * percent / 100).limit_denominator(10**6))
    assert run.steps < 10_000
    assert oracle.cost(rows, run[-1].w, run[-1].b) > oracle.cost(rows, start.w, start.b)


def test_a_start_on_the_valleys_axis_settles_even_over_the_limit():
    cost = Dataset.of([(F(-2), F(1)), (F(2), F(3))]).cost
    start = Line(cost.bottom.w, F(9))
    run = run_descent(cost, start, cost.stable_limit * 2, steps=50)
    assert run[-1] == cost.bottom


@given(awkward_tables(), st.sampled_from([descent_units, narrow_bowl_units]))
def test_a_change_of_units_keeps_the_line_and_rounds_the_bowl(rows, rule):
    original = Dataset.of(rows).cost
    lesson = replace(lesson_of("builtin"), data=Dataset.of(rows))
    units = rule(lesson) or descent_units(lesson)
    cost = units.cost(original)
    assert cost == Dataset.of(((x - units.origin) / units.unit, y) for x, y in rows).cost
    assert units.original_line(cost.best_line) == Line(*oracle.fit(rows))
    assert units.line(original.best_line) == cost.best_line
    assert cost.condition <= 200


@given(awkward_tables())
def test_the_chosen_start_and_rate_arrive_in_every_digit(rows):
    view = descent_view(replace(lesson_of("builtin"), data=Dataset.of(rows)))
    cost, digits = view.cost, view.digits
    start = usual_start(cost)
    assert cost.least < cost(start) < window_of(cost, holding=[start]).rim
    run = view.descent(start, good_rate(cost.stable_limit))
    assert digits.w.fixed(run[-1].w) == digits.w.fixed(cost.best_line.w)
    assert digits.b.fixed(run[-1].b) == digits.b.fixed(cost.best_line.b)
    assert digits.cost.fixed(cost(run[-1])) == digits.cost.fixed(cost.least)
