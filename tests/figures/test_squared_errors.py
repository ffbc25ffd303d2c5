import re
from fractions import Fraction
from math import prod

import pytest

from costbowl.core.lessons.catalogue import catalogue
from costbowl.scenes.squared_errors import PLOT

from support import oracle
from support.family import lesson_of, rows_of
from support.screen import Shown, family, numbers, play, texts_of


def facts_of(data, settings=""):
    return catalogue()["SquaredErrors"].facts(lesson_of(data, settings))


def errors(data, line):
    return [line.w * x + line.b - y for x, y in rows_of(data)]


def rows_starting(pattern, text):
    return [numbers(row) for row in text.splitlines() if re.match(pattern, row)]


def plotted_squares(shot):
    layers = [layer for layer in shot.layers if layer.panel.within(PLOT) == layer.panel]
    return [mark for layer in layers for mark in layer.marks if mark.kind == "square"]


def inner(mark):
    return mark.bounds.grown(-mark.width / 2)


def check_the_working(data, kind="half-mse", settings=""):
    screen, facts = play("SquaredErrors", data, settings), facts_of(data, settings)
    rows, count = rows_of(data), len(rows_of(data))
    area = sum(error**2 for error in errors(data, facts.line))
    assert rows_starting("total [=≈]", screen.text)[-1][0].is_true_of(area)
    means = rows_starting("mean [=≈]", screen.text)
    for copies, (total, divisor, mean) in zip(() if kind == "sse" else (1, 2), means, strict=True):
        assert total.is_true_of(area * copies)
        assert divisor.value == count * copies
        assert mean.is_true_of(area / count)
    costs = []
    for line, shot in zip((facts.line, facts.closer), screen.beat_ends[-2:], strict=True):
        (row,) = rows_starting(r"J [=≈] \d[^ŷ]*$", "\n".join(texts_of(shot)))
        costs.append(oracle.cost(rows, line.w, line.b, kind))
        assert prod(factor.value for factor in row[1:-1]) == oracle.divisor(rows, kind)
        assert row[0].is_true_of(oracle.cost(rows, line.w, line.b, "sse"))
        assert row[-1].is_true_of(costs[-1])
    assert costs[0] > costs[1] > 0
    assert all(map(Shown.is_true_of, numbers(screen.cue("falls").caption), costs))


def check_the_cancelling(data, sign=1, settings=""):
    screen = play("SquaredErrors", data, settings)
    misses = [sign * miss for miss in errors(data, facts_of(data, settings).balanced[0])]
    (positive,), (negative,) = rows_starting("sum [=≈]", screen.text)
    assert sum(misses) == 0
    assert screen.right_choice == "Exactly 0"
    assert positive.is_true_of(sum(max(error, Fraction(0)) for error in misses))
    assert negative.value == -positive.value < 0
    left_to_right = sorted(screen.end_of("cancel").words, key=lambda mark: mark.bounds.left)
    first, _ = (mark.layout.text for mark in left_to_right if "line too" in mark.layout.text)
    assert first == f"line too {'high' if sign > 0 else 'low'}"


@family()
def test_total_mean_and_cost_follow_from_the_rows(data):
    check_the_working(data)


@family(without=("one_row",))
def test_errors_of_the_poor_line_really_cancel(data):
    check_the_cancelling(data)


@pytest.mark.parametrize("kind", ["half-mse", "mse", "sse"])
@pytest.mark.parametrize(
    ("sign", "error"),
    [pytest.param(1, "predicted-observed", marks=pytest.mark.sweep), (-1, "observed-predicted")],
)
def test_figures_follow_the_cost_and_the_errors_sign(kind, sign, error):
    settings = f'cost = "{kind}"\nerror = "{error}"'
    check_the_working("builtin", kind, settings)
    check_the_cancelling("builtin", sign, settings)
    cues = play("SquaredErrors", "builtin", settings).cues
    assert [cue.teaches for cue in cues if cue.teaches] == [("squares",), ("cost",)]
    assert any("mean squared error" in cue.caption for cue in cues) == (kind != "sse")


def test_one_dot_has_nothing_to_cancel_against():
    screen = play("SquaredErrors", "one_row")
    assert screen.index_of("cancel") is None
    assert screen.right_choice == "Four times as large"


@pytest.mark.parametrize("data", ["builtin", "levelling_off"])
def test_columns_shrink_with_the_errors_as_the_line_swings_to_the_best(data):
    screen, misses = play("SquaredErrors", data), errors(data, facts_of(data).balanced[0])
    poor, best = (
        inner(mark).height
        for beat in ("cancel", "still_zero")
        for mark in screen.end_of(beat).marks
        if mark.kind == "levels"
    )
    share = sum(map(abs, oracle.residuals(rows_of(data)))) / sum(map(abs, misses))
    assert best / poor == pytest.approx(float(share))


@family()
def test_squares_are_true_squares_inside_the_plot(data):
    screen = play("SquaredErrors", data)
    assert len(plotted_squares(screen.shots[-1])) == min(len(rows_of(data)), 1000)
    for shot in screen.shots + screen.moving:
        boxes = [inner(mark) for mark in shot.marks if mark.kind == "square"]
        assert all(box.width == pytest.approx(box.height, abs=1e-6) for box in boxes)
        assert all(PLOT.holds(mark.bounds) for mark in plotted_squares(shot))


@family(without=("rows_10000",))
def test_filled_half_is_half_the_mean_area_on_screen(data):
    shot = play("SquaredErrors", data).shots[-1]
    areas = [inner(mark).width ** 2 for mark in plotted_squares(shot)]
    (half,) = [inner(mark) for mark in shot.marks if mark.kind == "cost"]
    assert half.width * half.height == pytest.approx(sum(areas) / len(areas) / 2)
