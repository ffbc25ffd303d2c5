import re
from fractions import Fraction

import pytest

from costbowl.core.lessons.catalogue import catalogue
from costbowl.scenes.squared_errors import PLOT

from support import oracle
from support.family import lesson_of, rows_of
from support.screen import family, numbers, play


def facts_of(data):
    return catalogue()["SquaredErrors"].facts(lesson_of(data))


def errors(data, line):
    return [line.w * x + line.b - y for x, y in rows_of(data)]


def rows_starting(pattern, text):
    return [numbers(row) for row in text.splitlines() if re.match(pattern, row)]


def plotted_squares(shot):
    layers = [layer for layer in shot.layers if layer.panel.within(PLOT) == layer.panel]
    return [mark for layer in layers for mark in layer.marks if mark.kind == "square"]


def inner(mark):
    return mark.bounds.grown(-mark.width / 2)


@family()
def test_total_mean_and_cost_follow_from_the_rows(data):
    screen, facts, count = play("SquaredErrors", data), facts_of(data), len(rows_of(data))
    area = sum(error**2 for error in errors(data, facts.line))
    assert rows_starting("total [=≈]", screen.text)[-1][0].is_true_of(area)
    for copies, row in zip((1, 2), rows_starting("mean [=≈]", screen.text), strict=True):
        total, divisor, mean = row
        assert total.is_true_of(area * copies)
        assert divisor.value == count * copies
        assert mean.is_true_of(area / count)
    costs = []
    for line, row in zip(
        (facts.line, facts.closer),
        rows_starting(r"J [=≈] \d+[\d.,]* [/×]", screen.text),
        strict=True,
    ):
        total, two, divisor, cost = row
        costs.append(oracle.cost(rows_of(data), line.w, line.b))
        assert (two.value, divisor.value) == (2, count)
        assert total.is_true_of(costs[-1] * 2 * count)
        assert cost.is_true_of(costs[-1])
    assert costs[0] > costs[1] > 0


@family(without=("one_row",))
def test_errors_of_the_poor_line_really_cancel(data):
    misses = errors(data, facts_of(data).balanced)
    (high,), (low,) = rows_starting("sum [=≈]", play("SquaredErrors", data).text)
    assert sum(misses) == 0
    assert high.is_true_of(sum(max(error, Fraction(0)) for error in misses))
    assert low.value == -high.value < 0


def test_one_dot_has_nothing_to_cancel_against():
    assert "scores 0" not in " ".join(play("SquaredErrors", "one_row").captions)


@family()
def test_squares_are_true_squares_inside_the_plot(data):
    screen = play("SquaredErrors", data)
    assert len(plotted_squares(screen.shots[-1])) == min(len(rows_of(data)), 200)
    for shot in screen.shots + screen.moving:
        boxes = [inner(mark) for mark in shot.marks if mark.kind == "square"]
        assert all(box.width == pytest.approx(box.height, abs=1e-6) for box in boxes)
        assert all(PLOT.holds(mark.bounds) for mark in plotted_squares(shot))


@family(without=("rows_10000",))
def test_filled_half_is_half_the_mean_area_on_screen(data):
    shot = play("SquaredErrors", data).shots[-1]
    areas = [inner(mark).width ** 2 for mark in plotted_squares(shot)]
    (half,) = [inner(mark) for mark in shot.marks if mark.kind == "half"]
    assert half.width * half.height == pytest.approx(sum(areas) / len(areas) / 2)
