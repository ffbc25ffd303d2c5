import random
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.polynomial import Polynomial, PowerSums
from costbowl.core.maths.statistics.cross_validation import (
    Split,
    leaving_out_each,
    spread_out_rows,
)

from support.family import rows_of


def numpy_fit(rows, degree):
    return np.polynomial.Polynomial.fit(*np.array(rows, float).T, degree)


def numpy_error(curve, rows):
    xs, ys = np.array(rows, float).T
    return np.mean((curve(xs) - ys) ** 2)


@pytest.mark.parametrize("data", ["builtin", "years", "prices", "tiny", "rows_10000"])
@pytest.mark.parametrize("degree", [0, 1, 2, 3])
def test_fits_and_errors_are_numpy_s(data, degree):
    rows = rows_of(data)
    sums, expected = PowerSums.of(Dataset.of(rows), 3), numpy_fit(rows, degree)
    curve = sums.fit(degree)
    assert [*map(float, curve.coefficients)] == pytest.approx(expected.convert().coef, 1e-6, 0)
    assert sums.mean_squared_error(curve) == pytest.approx(numpy_error(expected, rows), 1e-9, 0)
    assert curve(rows[1][0]) == pytest.approx(expected(float(rows[1][0])), 1e-9, 0)


@pytest.mark.filterwarnings("ignore:Polyfit may be poorly conditioned")
def test_a_ninth_degree_fit_to_years_is_exact_where_floats_fail():
    # Tenth differences of a polynomial of degree 9 are 0, so this noise leaves its fit alone.
    truth = tuple(Fraction(k + 1, 2000**k) for k in range(10))
    noise = {2000 + k: (-1) ** k * comb(10, k) for k in range(11)}
    rows = [(Fraction(x), sum(c * x**k for k, c in enumerate(truth)) + noise[x]) for x in noise]
    sums = PowerSums.of(Dataset.of(rows), 9)
    assert sums.fit(9) == Polynomial(truth)
    assert sums.sum_of_squares(sums.fit(9)) == comb(20, 10)
    in_floats = np.polyfit(*np.array(rows, float).T, 9)[::-1]
    assert not np.isclose(in_floats, np.array(truth, float), rtol=0.5, atol=0).any()


@pytest.mark.parametrize("data", ["years", "prices", "timestamps", "outlier_x"])
def test_a_high_enough_degree_hits_every_dot_exactly(data):
    rows = Dataset.of(rows_of(data))
    heights = PowerSums.of(rows, len(rows) - 1).fit(len(rows) - 1).at_each(rows.x)
    assert [heights[row] for row in range(len(rows))] == [y for _, y in rows_of(data)]


def test_a_test_error_is_that_of_the_other_rows_alone():
    rows = [Point(*row) for row in rows_of("rows_200")]
    training = [rows[row] for row in spread_out_rows(rows, 10)]
    split = Split(tuple(training), PowerSums.of(Dataset.of(rows), 9))
    for degree in (1, 4, 9):
        expected = numpy_error(numpy_fit(training, degree), [*{*rows} - {*training}])
        assert split.test_error(degree) == pytest.approx(expected, 1e-7)
    assert split.training_error(9) == 0


def test_each_dot_is_left_out_once():
    rows = [Point(*row) for row in rows_of("repeated")]
    splits = leaving_out_each(rows, PowerSums.of(Dataset.of(rows), 1))
    for row, split in zip(rows, splits, strict=True):
        assert sorted([*split.training, row]) == rows
        assert split.test_error(1) == (split.curve(1)(row.x) - row.y) ** 2


@pytest.mark.parametrize("different", [5, 6, 11, 80])
def test_training_rows_span_the_data_with_no_x_twice(different):
    chance = random.Random(different)
    rows = sorted(Point(x % different, chance.randrange(9)) for x in range(100))
    count = min(10, different)
    xs = [rows[row].x for row in spread_out_rows(rows, count)]
    assert xs == sorted(set(xs))
    assert (len(xs), xs[0], xs[-1]) == (count, 0, different - 1)
