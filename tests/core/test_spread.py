from fractions import Fraction

import pytest

from costbowl.core.framing.inputs import inputs_of, listed_rows
from costbowl.core.framing.sample import MOST_DOTS_DRAWN
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.maths.residuals import total_above_mean

from support import oracle
from support.family import FAMILY, lesson_of, rows_of


@pytest.mark.parametrize("data", FAMILY)
def test_sums_match_the_row_by_row_ones(data):
    lesson, rows = lesson_of(data), rows_of(data)
    inputs, mean = inputs_of(lesson), oracle.mean(x for x, _ in rows)
    assert (inputs.mean, inputs.sxx) == (mean, oracle.spread(rows))
    assert total_above_mean(lesson.data.x) == sum(abs(x - mean) for x, _ in rows) / 2


def test_builtin_spread_is_the_published_one():
    assert inputs_of(lesson_of("builtin")).sxx == Fraction(811, 175)


def test_a_long_table_lists_its_first_rows_and_its_last():
    assert listed_rows(3) == (0, 1, 2)
    assert listed_rows(1000) == (0, 1, 2, 3, 4, 999)


def test_long_numbers_are_given_fewer_rows():
    assert inputs_of(lesson_of("builtin")).rows == tuple(range(7))
    assert inputs_of(lesson_of("timestamps")).rows == (0, 2, 4, 7)


def test_the_formats_follow_the_lessons_digits():
    for digits, spread in ((3, "4.63"), (5, "4.6343")):
        inputs = inputs_of(lesson_of("builtin", f"digits = {digits}"))
        assert inputs.write_square(inputs.sxx) == spread


def test_a_small_square_is_not_written_as_0():
    inputs = inputs_of(lesson_of("x,y\n4,1\n15,2\n27,4\n"))
    assert inputs.write_square(inputs.distances[1] ** 2) == "0.1"


def test_a_sum_of_whole_inputs_is_written_like_them():
    inputs = inputs_of(lesson_of("timestamps"))
    assert inputs.write_total(inputs.total) == "13,600,000,007,000"


def test_a_sample_keeps_both_extremes():
    inputs, xs = inputs_of(lesson_of("rows_10000")), [x for x, _ in rows_of("rows_10000")]
    drawn = inputs.drawn
    assert (len(drawn), min(drawn), max(drawn)) == (MOST_DOTS_DRAWN, min(xs), max(xs))


@pytest.mark.parametrize("clip", ["SpreadTable", "SpreadShortcut"])
@pytest.mark.parametrize("count", [5, 500])
def test_facts_about_x_ignore_y(clip, count):
    def facts(extreme_row):
        rows = (f"{row * 37 % 101},{640 if row == extreme_row else 1}\n" for row in range(count))
        return repr(catalogue()[clip].facts(lesson_of("x,y\n" + "".join(rows))))

    assert facts(1) == facts(count - 2)
