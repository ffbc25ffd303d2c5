from fractions import Fraction

import numpy as np
import pytest

from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.modes import bowl_modes, slice_modes
from costbowl.core.maths.slices import Slice
from costbowl.core.maths.verdicts import Verdict, fate_of

from support import oracle
from support.family import rows_of

ROWS = rows_of("builtin")
COST, START = Cost.of(ROWS), Line(Fraction(-1), Fraction(2))


def test_limits_are_the_published_ones():
    assert round(float(Slice(COST, START, "w").stable_limit), 4) == 0.4993
    assert round(float(COST.stable_limit), 4) == 0.4107


@pytest.mark.parametrize("free", ["w", "b"])
def test_a_slice_tilts_as_a_finite_difference_says(free):
    cut = Slice(COST, START, free)
    ahead, behind = (cut.line_at(cut.value(START) + side) for side in (1, -1))
    rise = oracle.cost(ROWS, ahead.w, ahead.b) - oracle.cost(ROWS, behind.w, behind.b)
    assert cut.partial(START) == rise / 2
    assert oracle.gradient(ROWS, cut.lowest.w, cut.lowest.b)["wb".index(free)] == 0


def test_modes_are_the_hessians_eigenvectors():
    design = np.array([(float(x), 1) for x, _ in ROWS])
    curvatures, directions = np.linalg.eigh(design.T @ design / len(ROWS))
    offset = np.array([START.w, START.b], float) - np.array(oracle.fit(ROWS), float)
    rises = curvatures * (offset @ directions) ** 2 / 2
    assert np.allclose(np.array(bowl_modes(COST, START), float).T, [curvatures, rises])


@pytest.mark.parametrize("rate", ["0.003", "0.1", "0.3", "0.409"])
def test_the_count_of_steps_is_that_of_a_real_descent(rate):
    steps = fate_of(bowl_modes(COST, START), Fraction(rate), 100).steps
    path = oracle.descend(ROWS, START.w, START.b, Fraction(rate), steps)
    least = oracle.least_cost(ROWS)
    first, before, last = (oracle.cost(ROWS, *path[step]) - least for step in (0, -2, -1))
    assert last <= first / 100 < before


def test_the_limit_itself_bounces_and_half_of_it_lands_in_one_step():
    cut = Slice(COST, START, "w")
    assert fate_of(slice_modes(cut), cut.stable_limit, 10).verdict is Verdict.ENDLESS
    assert fate_of(slice_modes(cut), cut.stable_limit / 2, 10).steps == 1


def test_a_start_on_the_valley_floor_is_not_held_to_the_walls_limit():
    cost = Cost.of(rows_of("three_rows"))
    on_the_floor = Line(cost.bottom.w + 1, cost.bottom.b)
    rate = cost.stable_limit * Fraction(11, 10)
    assert fate_of(bowl_modes(cost, on_the_floor), rate, 10).verdict is Verdict.ZIGZAG


def test_a_tiny_rate_needs_steps_in_inverse_proportion():
    tiny, small = (fate_of(bowl_modes(COST, START), Fraction(1, 10**n), 100) for n in (30, 6))
    assert tiny.verdict is Verdict.SLOW
    assert tiny.steps == pytest.approx(small.steps * 10**24, rel=1e-5)
