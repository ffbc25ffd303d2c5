from fractions import Fraction as F

import numpy as np
import pytest
from scipy import stats

from costbowl.core.maths.statistics.simulation import as_residuals, normal_noise, sample_fits
from costbowl.core.maths.statistics.validation import training_sets

from support.family import lesson_of


@pytest.mark.parametrize("freedom", [1, 5, 58, 10**6])
def test_sample_fits_have_the_spread_and_the_coverage_of_theory(freedom):
    fits, t = sample_fits(freedom, 2000), F(stats.t.ppf(0.975, freedom))
    assert np.std([float(fit.slope_error) for fit in fits]) == pytest.approx(1, abs=0.01)
    assert np.mean([float(fit.scatter) ** 2 for fit in fits]) == pytest.approx(1, abs=0.02)
    assert sum(fit.clearance(t) > 0 for fit in fits) == pytest.approx(1900, abs=25)


def test_dots_made_from_residuals_have_the_line_and_scatter_that_were_asked_for():
    xs = np.array([0.5, 1, 1.5, 2, 2.3, 2.5, 3])
    ys = 2 * xs - 1 + 3 * np.array(as_residuals(xs.tolist(), normal_noise(7, 4)))
    line, (squares,), *_ = np.polyfit(xs, ys, 1, full=True)
    assert [*line, squares / 5] == pytest.approx([2, -1, 9])


def test_a_training_set_is_tested_only_on_the_other_rows():
    data = lesson_of("builtin").data
    dots = [data[row] for row in range(7)]
    sets = training_sets(dots, data.stats, 3, 50)
    assert len({each.dots for each in sets}) == len(sets) == 35
    for each in sets:
        x, y = np.array(each.dots, float).T
        # Ridge is least squares with one more row, which asks for a slope of 0.
        design = np.vstack([np.column_stack([x, np.ones(3)]), [2**0.5, 0]])
        w, b = np.linalg.lstsq(design, [*y, 0])[0]
        misses = [w * dot.x + b - dot.y for dot in dots if dot not in each.dots]
        assert float(each.test_error(F(2))) == pytest.approx(np.mean(np.square(misses)))
