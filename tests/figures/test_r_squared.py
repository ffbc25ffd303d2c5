import re
from fractions import Fraction

import numpy as np
import pytest

from costbowl.core.errors import ImpossibleClip

from support import oracle
from support.family import REFUSED, SETTINGS, rows_of
from support.screen import family, numbers, play, stated, texts_of

CLIP = "RSquared"
with_variation = family(without=REFUSED[CLIP])


def sums(data):
    rows = rows_of(data)
    mean = oracle.mean(y for _, y in rows)
    return oracle.cost(rows, 0, mean, "sse"), oracle.least_cost(rows, "sse")


def shown(name, shot):
    (found,) = [n for text in texts_of(shot) if "1 −" not in text for n in stated(name, text)]
    return found


def dots_of(shot):
    """The dots' x and y as they are drawn, with y upward."""
    centres = [np.frombuffer(mark.centres) for mark in shot.marks if mark.kind == "dot"]
    return (np.concatenate(centres).reshape(-1, 2) * (1, -1)).T


def check_figures(screen, data):
    (total, left), shot = sums(data), screen.end_of("moral")
    bare = [text for text in texts_of(shot) if not re.search("[A-Za-z]", text)]
    (about_mean,), (about_line,) = map(numbers, bare)
    assert about_mean.is_true_of(total)
    assert about_line.is_true_of(left)
    share = shown("R²", shot)
    assert share.is_true_of(1 - left / total)
    assert abs(1 - about_line.value / about_mean.value - share.value) <= share.step / 2
    for beat in ("share_removed", "moral"):
        assert numbers(screen.cue(beat).caption)[0].is_true_of(100 * (1 - left / total))
    assert shown("r", shot).is_near(np.corrcoef(np.array(rows_of(data), float).T)[0, 1])


def test_builtin_lesson_shows_the_published_figures():
    text = play(CLIP).closing_text
    assert all(f"≈ {figure}" in text for figure in ("12.3", "6.25", "0.492", "0.701"))


@with_variation
def test_sums_share_and_correlation_are_true(data):
    check_figures(play(CLIP, data), data)


@pytest.mark.sweep
@pytest.mark.parametrize("settings", sorted(set(SETTINGS) - {"made_up"}))
def test_no_convention_changes_them(settings):
    check_figures(play(CLIP, "builtin", SETTINGS[settings]), "builtin")


@with_variation
def test_bars_are_as_long_as_their_sums(data):
    marks, (total, left) = play(CLIP, data).end_of("moral").marks, sums(data)
    whole, kept, gone = (
        mark.bounds.width - mark.width
        for kind in ("bar", "gone")
        for mark in marks
        if mark.kind == kind
    )
    assert kept / whole == pytest.approx(float(left / total), abs=1e-6)
    assert kept + gone == pytest.approx(whole)


@pytest.mark.parametrize("beat", ["no_trend", "tight", "signed_root", "curve_scores"])
def test_made_up_dots_have_the_r_squared_that_is_shown(beat):
    shot = play(CLIP).end_of(beat)
    assert shown("R²", shot).is_near(np.corrcoef(dots_of(shot))[0, 1] ** 2)
    assert not any("Water" in text for text in texts_of(shot))


def test_a_falling_trend_changes_only_the_correlation():
    rising, falling = map(play(CLIP).end_of, ("tight", "signed_root"))
    assert shown("R²", rising) == shown("R²", falling)
    assert shown("r", falling).is_near(np.corrcoef(dots_of(falling))[0, 1])
    assert shown("r", falling).value < 0


def test_the_answer_is_proved_by_a_parabola_with_a_high_r_squared():
    screen = play(CLIP)
    xs, ys = dots_of(screen.end_of("curve_scores"))
    (high,) = numbers(screen.cue("ask_straight").caption)
    assert high.value < np.corrcoef(xs, ys)[0, 1] ** 2 < 0.95
    assert np.polyval(np.polyfit(xs, ys, 2), xs) == pytest.approx(ys)
    assert screen.right_choice.startswith("No")


@pytest.mark.parametrize(
    ("data", "beat", "words"),
    [
        ("two_rows", "two_rows", "tells us nothing"),
        ("x,y\n1,1\n2,3\n3,1\n", "tilt", "nothing shrinks"),
        ("x,y\n1,2\n1,3\n1,5\n4,9\n", "doubt", "rests on the ringed one"),
        ("levelling_off", "doubt", "a curve"),
        ("pass_or_fail", "doubt", "only two values"),
    ],
)
def test_awkward_data_gets_its_own_words(data, beat, words):
    assert words in play(CLIP, data).cue(beat).caption


def test_a_close_fit_does_not_pass_for_a_perfect_one():
    data = "x,y\n1,1\n2,2.005\n3,3\n4,4\n"
    screen = play(CLIP, data)
    check_figures(screen, data)
    assert Fraction(9999, 10000) < shown("R²", screen.end_of("moral")).value < 1
    assert "100%" not in screen.cue("moral").caption


def test_constant_y_has_no_r_squared():
    with pytest.raises(ImpossibleClip, match="every y is the same"):
        play(CLIP, "constant_y")
