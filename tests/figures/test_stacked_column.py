from fractions import Fraction
from statistics import median_low

import pytest

from costbowl.core.framing.examples import stacked_column

from support import oracle
from support.family import lesson_of
from support.screen import family, numbers, play, readout, stated, texts_of


def column_of(screen):
    x = median_low(x for x, _ in screen.rows)
    return [(x, y) for _, y in stacked_column(lesson_of(screen.data))]


def beat_of(screen, words):
    return next(index for index, caption in enumerate(screen.captions) if words in caption)


def test_builtin_lesson_shows_the_published_column_and_cost():
    screen = play("StackedColumn")
    lines = screen.text.splitlines()
    assert {"1.60", "2.45", "3.30", "0.85", "J ≈ 0.2408"} <= set(lines)
    assert any("289" in line and "1200" in line and "≈ 0.2408" in line for line in lines)
    assert "x = 2." in screen.captions[1]


@family()
def test_captions_give_the_columns_mean_and_least_cost(data):
    screen = play("StackedColumn", data)
    column, said = column_of(screen), " ".join(screen.captions)
    (mean,), (least,) = stated("ȳ", said), stated("J", said)
    assert mean.is_true_of(oracle.mean(y for _, y in column))
    assert least.is_true_of(oracle.least_cost(column))
    assert least.value > 0


@family()
def test_neither_the_errors_nor_the_cost_change_with_the_slope(data):
    screen = play("StackedColumn", data)
    beats = range(beat_of(screen, "Now pivot"), beat_of(screen, "sideways"))
    pivoting = [shot for shot in screen.shots + screen.moving if shot.beat in beats]
    assert len({readout(shot, "w").value for shot in pivoting}) >= 5
    least = oracle.least_cost(column_of(screen))
    assert all(readout(shot, "J").is_true_of(least) for shot in pivoting)
    gaps = [mark.bounds for shot in pivoting for mark in shot.marks if mark.kind == "gap"]
    assert len({tuple(round(edge, 2) for edge in box) for box in gaps}) == 1


@family()
def test_it_ends_on_the_best_line_of_the_spread_dots(data):
    screen = play("StackedColumn", data)
    closing, (low, middle, high) = screen.shots[-1], column_of(screen)
    w, b, cost = (readout(closing, name) for name in "wbJ")
    # The two lower dots go equally far each way, so the best slope tells how far.
    step = Fraction(f"{float((middle[1] - low[1]) / 2 / w.value):.2g}")
    spread = [(low[0] - step, low[1]), (middle[0] + step, middle[1]), high]
    assert b.is_true_of(oracle.fit(spread)[1])
    assert cost.is_true_of(oracle.least_cost(spread))


@pytest.mark.sweep
@pytest.mark.parametrize("kind", ["half-mse", "mse", "sse"])
@pytest.mark.parametrize("error", ["predicted-observed", "observed-predicted"])
def test_figures_follow_the_cost_whatever_the_errors_sign(kind, error):
    screen = play("StackedColumn", "builtin", f'cost = "{kind}"\nerror = "{error}"')
    low, middle, high = column = column_of(screen)
    least = oracle.least_cost(column, kind)
    (said,) = stated("J", " ".join(screen.captions))
    pivoted = screen.beat_ends[beat_of(screen, "Now pivot")]
    (working,) = [text for text in texts_of(pivoted) if text.count("0.85") == 2]
    assert said.is_true_of(least)
    assert readout(pivoted, "J").is_true_of(least)
    assert numbers(working)[-1].is_true_of(least)
    spread = [(low[0] - 1, low[1]), (middle[0] + 1, middle[1]), high]
    assert readout(screen.shots[-1], "J").is_true_of(oracle.least_cost(spread, kind))


def test_there_is_no_star_until_the_dots_spread():
    screen = play("StackedColumn")
    starred = [any(mark.kind == "star" for mark in shot.marks) for shot in screen.beat_ends]
    assert starred.index(True) > beat_of(screen, "sideways")


def test_the_lesson_file_sets_the_gap():
    assert "J = 0.7500" in play("StackedColumn", "builtin", "column_gap = 1.5").text
