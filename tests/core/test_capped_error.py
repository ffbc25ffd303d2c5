"""The capped error's minima, against SciPy's optimisers."""

from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize

from costbowl.core.errors import ImpossibleClip
from costbowl.core.facts.local_minima import facts
from costbowl.core.maths.capped_error import CappedError
from costbowl.core.maths.dataset import Point

from support import oracle
from support.family import REFUSED, lesson_of, rows_of
from support.screen import family

BUILTIN = CappedError(tuple(Point(*row) for row in rows_of("builtin")), F(3, 4))


def scaled(cost):
    """The cost of (slope, height) in standard scores of x and in caps, and a line's place there."""
    x, y = np.array(cost.points, float).T
    cap, rows = float(cost.cap), np.column_stack([(x - x.mean()) / x.std(), y - y.mean()])

    def place(line):
        height = float(line.w) * x.mean() + float(line.b) - y.mean()
        return np.array([float(line.w) * x.std(), height]) / cap

    return lambda at: oracle.capped_cost(rows, *(at * cap), cap), place


def test_the_builtin_rows_have_the_published_dips():
    found = [(line.w, line.b, BUILTIN(line)) for line in BUILTIN.minima[:3]]
    published = [(0.647, 1.808, 0.4510), (1.222, 0.100, 0.5335), (3.330, -2.128, 0.5739)]
    assert np.array(found, float) == pytest.approx(np.array(published), abs=6e-4)


def test_the_gradient_is_the_slope_of_the_values():
    slopes = approx_fprime([1.3, 0.4], lambda at: BUILTIN.values(*at))
    assert BUILTIN.partials(1.3, 0.4) == pytest.approx(slopes, abs=1e-6)


@family(without=REFUSED["LocalMinima"], also=("pass_or_fail", "levelling_off", "timestamps"))
def test_scipy_finds_the_same_minima_and_no_lower_one(data):
    cost = facts(lesson_of(data)).capped
    function, place = scaled(cost)
    ours = np.array([place(line) for line in cost.minima])
    for at in ours:
        simplex = at + 0.01 * np.array([(1, 0), (0, 1), (-1, -1)])
        options = {"initial_simplex": simplex, "xatol": 1e-6, "fatol": 1e-13}
        assert minimize(function, at, method="Nelder-Mead", options=options).x == pytest.approx(
            at, abs=1e-3
        )
    for start in product(np.linspace(-4, 4, 7), repeat=2):
        found = minimize(function, ours[0] + start, options={"gtol": 1e-7})
        assert found.fun > function(ours[0]) - 1e-9
        # Along the groove of a single dot, the ground is too level for SciPy to go on.
        if found.fun < 1 - 1.5 / len(set(cost.points)) and len(set(cost.points)) == len(
            cost.points
        ):
            assert np.hypot(*(ours - found.x).T).min() < 0.01


@family(without=REFUSED["LocalMinima"], also=("pass_or_fail", "levelling_off", "timestamps"))
def test_every_marble_goes_only_downhill_and_stops_in_its_own_dip(data):
    shown = facts(lesson_of(data))
    function, place = scaled(shown.capped)
    minima, dips = np.array([place(line) for line in shown.capped.minima]), []
    for run in (*shown.on_capped, *shown.pushes):
        heights = [function(place(run[step])) for step in range(run.steps + 1)]
        assert np.diff(heights).max() < 1e-7
        distances = np.hypot(*(minima - place(run[-1])).T)
        assert distances.min() < 0.01
        dips.append(distances.argmin())
    assert dips[0] == 0
    assert len(set(dips)) == len(shown.on_capped) > 1
    assert dips[-2:] == [dips[1]] * 2
    assert set(shown.capped.points) <= set(rows_of(data))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("perfect", "on one line"),
        ("float_noise", "on one line"),
        ("x,y\n0,0\n0,1\n1,0\n1,1", "tie"),
    ],
)
def test_data_without_a_higher_dip_is_refused_with_the_reason(data, reason):
    with pytest.raises(ImpossibleClip, match=reason):
        facts(lesson_of(data))


def test_a_few_stray_rows_among_many_on_a_line_are_found():
    rows = "\n".join(f"{x},{2 * x + 90 * (x == 140)}" for x in range(300))
    assert (140, 370) in facts(lesson_of(f"x,y\n{rows}")).capped.points
