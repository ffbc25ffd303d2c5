from fractions import Fraction as F

import numpy as np
import pytest
from scipy import stats

from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.student import critical_t, p_value
from costbowl.publish.fit_report import fit_as_text, fit_of

from support.family import FAMILY, ON_A_LINE, ONE_X, PLAYABLE_CASES, lesson_of, rows_with_x2
from support.oracle import plane

TIED = (*ONE_X, "two_rows", "falling", "negative_x", "celsius")


@pytest.mark.parametrize("freedom", [1, 2, 5, 58, 999, 1000, 999_998])
def test_students_t_is_scipys(freedom):
    for t in ("0", "1e-9", "0.3", "-1.7", "1.75", "2.2", "9", "30", "1e6", "1e200"):
        expected = 2 * stats.t.sf(abs(float(t)), freedom)
        assert p_value(F(t), freedom) == pytest.approx(expected, rel=1e-9, abs=1e-150)
    for alpha in ("0.05", "0.5", "1e-8"):
        expected = stats.t.isf(float(alpha) / 2, freedom)
        assert float(critical_t(freedom, F(alpha))) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("data", ["builtin", "years", "falling", "three_rows", "levelling_off"])
def test_the_slopes_t_p_and_interval_are_scipys(data):
    fit = fit_of(lesson_of(data))
    x, y, _ = np.array(rows_with_x2(data), float).T
    line = stats.linregress(x, y)
    ends = stats.t.interval(0.95, len(x) - 2, line.slope, line.stderr)
    assert [fit.t_w, fit.p_w, *fit.ci_w] == pytest.approx(
        [line.slope / line.stderr, line.pvalue, *ends], rel=1e-7, abs=0
    )


def test_without_scatter_or_a_standard_error_there_is_no_test():
    for data, interval in (("perfect", [2, 2]), ("two_rows", None), ("equal_x", None)):
        fit = fit_of(lesson_of(data))
        assert (fit.t_w, fit.p_w, fit.ci_w) == (None, None, interval)


@pytest.mark.parametrize("data", [*FAMILY, *PLAYABLE_CASES])
def test_the_fit_on_both_is_numpys(data):
    both, rows = fit_of(lesson_of(data)).both, rows_with_x2(data)
    assert (both["n"], both["unique"]) == (len(rows), data not in TIED)
    assert ("no one best plane" in fit_as_text(lesson_of(data))) == (data in TIED)
    if data in TIED:
        assert (both["w"], both["w2"], both["b"]) == (None, None, None)
    elif data not in ON_A_LINE:
        assert [both[key] for key in ("w", "w2", "b", "r2")] == pytest.approx(plane(rows), rel=1e-7)


def test_fit_prints_the_test_and_the_plane():
    text = fit_as_text(lesson_of("builtin"))
    for part in ("t ≈ 2.2008", "p ≈ 0.0790", "−0.1921 to 2.4778", "Sun (hours)", "R² ≈ 0.9925"):
        assert part in text
    assert "178 of the 200 rows have an x2" in fit_as_text(lesson_of("rows_200"))


@pytest.mark.parametrize("share", [F(0), F(2, 3), F(1)])
def test_a_fit_drawn_toward_a_line_is_that_of_the_moved_rows(share):
    fit, line = lesson_of("builtin").with_x2.data.fit, Line(F(3), F(1))
    x, y, x2 = np.array(rows_with_x2("builtin"), float).T
    x2 += float(share) * (3 * x + 1 - x2)
    moved = fit.drawn_toward(line, share)
    r_squared = moved.r_squared(moved.through_mean(F(2), F(-1)))
    assert float(r_squared) == pytest.approx(1 - np.var(2 * x - x2 - y) / np.var(y))
    assert moved.alone.stats == fit.alone.stats
    assert moved.is_unique == (share < 1)
