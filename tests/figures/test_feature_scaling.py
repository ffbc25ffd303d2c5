import re
from fractions import Fraction

import numpy as np
import pytest

from costbowl.core.errors import ImpossibleClip
from costbowl.core.facts.feature_scaling import facts

from support import oracle
from support.family import lesson_of, rows_of
from support.screen import conventions, family, numbers, play, stated

with_spread = family(without=("one_row", "equal_x"))


def scores(screen):
    """The input, rate and count of each card on the closing frame."""
    cards = re.findall(
        r"^(?:input )?(\w).*\n(α = .*)\n([\d≈].* steps?)$", screen.closing_text, re.M
    )
    return [(name, numbers(rate)[0].value, numbers(count)[0]) for name, rate, count in cards]


def real_steps(rows, w, b, rate, kind):
    xs, ys = np.array(rows, dtype=float).T
    path = oracle.descend(rows, w, b, rate, 600, kind=kind)
    rises = np.array([((p * xs + q - ys) ** 2).mean() / 2 for p, q in path])
    rises -= float(oracle.least_cost(rows))
    return int(np.argmax(rises <= rises[0] / 10_000))


def check_counts(screen, w, b):
    rows = screen.rows
    mean = oracle.mean(x for x, _ in rows)
    sigma = float(oracle.spread(rows) / len(rows)) ** 0.5
    standard = [(Fraction((x - mean) / sigma), y) for x, y in rows]
    (_, rate, count), (name, z_rate, z_count) = scores(screen)[-2:]
    assert count.value == real_steps(rows, w, b, rate, screen.cost)
    start = w * sigma, w * mean + b
    assert (name, z_count.value) == ("z", real_steps(standard, *start, z_rate, screen.cost))
    (leap,) = re.findall(r"α = ([\d./]+), a single step", " ".join(screen.captions))
    assert real_steps(standard, *start, Fraction(leap), screen.cost) == 1
    # The file's x is what is standardised, unless a canyon was made.
    letter, given = ("v", rows) if screen.mark == "ᵥ" else ("x", rows_of(screen.data))
    assert stated("σ", screen.text)[0].is_near(float(oracle.spread(given) / len(given)) ** 0.5)
    assert stated(f"{letter}̄", screen.text)[0].is_true_of(oracle.mean(x for x, _ in given))


@with_spread
def test_counts_are_those_of_real_runs_from_one_line(data):
    screen, start = play("FeatureScaling", data), facts(lesson_of(data)).crawl[0]
    check_counts(screen, start.w, start.b)
    assert any("99.99% of the way down" in caption for caption in screen.captions)


@conventions()
def test_counts_follow_the_convention(settings):
    start = facts(lesson_of("builtin", settings)).crawl[0]
    check_counts(play("FeatureScaling", "builtin", settings), start.w, start.b)


def test_the_lessons_own_start_is_used():
    check_counts(play("FeatureScaling", "builtin", "start = { w = 0, b = 0 }"), 0, 0)


@with_spread
def test_the_bold_rate_really_diverges(data):
    screen = play("FeatureScaling", data)
    steepest = oracle.steepest(screen.rows)
    assert stated("α", screen.text)[0].value > 2 / steepest > scores(screen)[-2][1]


def test_years_as_they_came_take_billions_of_steps():
    screen, rows = play("FeatureScaling", "years"), rows_of("years")
    name, rate, count = scores(screen)[0]
    shown = facts(lesson_of("years"))
    start = shown.view.units.original_line(shown.crawl[0])
    # So narrow a canyon is a valley and a wall at right angles, and the wall's part soon dies.
    variance, mean_square = oracle.spread(rows) / 13, oracle.mean(x * x for x, _ in rows)
    gentle, best_b = variance / (1 + mean_square), oracle.fit(rows)[1]
    drop = oracle.cost(rows, start.w, start.b) - oracle.least_cost(rows)
    valley_share = gentle * (start.b - best_b) ** 2 / 2 / drop
    expected = np.log(float(valley_share) * 10_000) / float(2 * rate * gentle)
    assert name == "x"
    assert count.value == pytest.approx(expected, rel=1e-5)
    assert count.value > 10**9
    assert numbers(screen.captions[-1])[-1].value == count.value


def test_round_data_gets_a_made_canyon_and_no_cure():
    screen = play("FeatureScaling", "round_bowl")
    assert "so we make one: v = x + 2" in screen.captions[1]
    assert "needs no feature scaling" in screen.captions[-1]
    assert numbers(screen.captions[-1])[0].value == scores(screen)[0][2].value < 7


def test_round_data_that_may_not_be_shifted_is_not_called_a_canyon():
    screen = play("FeatureScaling", "round_bowl", "rescale = false")
    assert not any("canyon" in caption for caption in screen.captions[1:-1])


def test_builtin_lesson_ends_on_the_published_fit():
    assert "ŷ ≈ 1.1429x + 1.0530" in play("FeatureScaling").captions[-2]


def test_equal_inputs_cannot_be_standardised():
    with pytest.raises(ImpossibleClip, match="every x is the same"):
        facts(lesson_of("equal_x"))


def test_years_fill_the_plot_in_every_phase_without_rescaling():
    for shot in play("FeatureScaling", "years", "rescale = false").beat_ends[1:-1]:
        xs = [mark.bounds.middle[0] for mark in shot.marks if mark.kind == "dot"]
        assert max(xs) - min(xs) > 350
