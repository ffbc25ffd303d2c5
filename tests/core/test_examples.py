from fractions import Fraction
from statistics import median_low

import pytest

from costbowl.core.framing.examples import one_dot, second_dot, stacked_column

from support import oracle
from support.family import FAMILY, lesson_of, rows_of

every_dataset = pytest.mark.parametrize("data", FAMILY)


def test_builtin_examples_are_the_published_ones():
    lesson = lesson_of("builtin")
    assert one_dot(lesson) == (2, Fraction("2.45"))
    assert second_dot(lesson) == (Fraction("0.5"), Fraction("2.15"))
    assert stacked_column(lesson) == tuple((2, Fraction(y)) for y in ("1.6", "2.45", "3.3"))


@every_dataset
def test_the_dots_are_the_median_row_and_the_farthest_from_it(data):
    rows, first, second = rows_of(data), one_dot(lesson_of(data)), second_dot(lesson_of(data))
    assert first in rows
    assert first.x == median_low(x for x, _ in rows)
    if farthest := max(abs(x - first.x) for x, _ in rows):
        assert second in rows
        assert abs(second.x - first.x) == farthest
    else:
        assert second is None


@pytest.mark.parametrize("data", [name for name in FAMILY if name != "builtin"])
def test_the_column_stands_on_the_dot_with_a_gap_near_the_typical_error(data):
    low, middle, high = stacked_column(lesson_of(data))
    assert middle == one_dot(lesson_of(data))
    assert low.x == middle.x == high.x
    assert high.y - middle.y == middle.y - low.y > 0
    if mean_square := 2 * oracle.least_cost(rows_of(data)):
        assert 0.63 < (high.y - middle.y) ** 2 / mean_square < 1.45


def test_the_lesson_file_sets_the_gap():
    low, middle, _ = stacked_column(lesson_of("falling", "column_gap = 0.3"))
    assert middle.y - low.y == Fraction("0.3")
