from fractions import Fraction

import numpy as np
import pytest

from costbowl.core.errors import ImpossibleClip

from support import oracle
from support.family import REFUSED, SETTINGS, rows_of
from support.screen import family, numbers, play, stated, texts_of

CLIP = "RSquared"
with_variation = family(without=REFUSED[CLIP])
NO_TREND = "x,y\n1,1\n2,3\n3,1\n"


def sums(data):
    rows = rows_of(data)
    mean = oracle.mean(y for _, y in rows)
    return oracle.cost(rows, 0, mean, "sse"), oracle.least_cost(rows, "sse")


def shot_of(screen, words):
    return next(
        end for end, cue in zip(screen.beat_ends, screen.cues, strict=True) if words in cue.caption
    )


def check_figures(screen, data):
    (total, left), shot = sums(data), shot_of(screen, "explains")
    text = " ".join(texts_of(shot))
    (about_mean,), (about_line,) = stated("mean", text), stated("line", text)
    assert about_mean.is_true_of(total)
    assert about_line.is_true_of(left)
    (share,) = stated("R²", screen.closing_text.replace("R2", "R²").split("r =")[0])
    assert share.is_true_of(1 - left / total)
    assert abs(1 - about_line.value / about_mean.value - share.value) <= share.step / 2
    (caption,) = [caption for caption in screen.captions if "explains" in caption]
    assert numbers(caption)[0].is_true_of(100 * (1 - left / total))
    (root,) = [text for text in texts_of(screen.shots[-1]) if text.startswith("r ")]
    assert numbers(root)[-1].is_near(np.corrcoef(np.array(rows_of(data), float).T)[0, 1])


def test_builtin_lesson_shows_the_published_figures():
    text = play(CLIP).text
    assert all(f"≈ {figure}" in text for figure in ("12.3021", "6.2490", "0.4920", "0.7015"))


@with_variation
def test_sums_share_and_correlation_are_true(data):
    check_figures(play(CLIP, data), data)


@pytest.mark.sweep
@pytest.mark.parametrize("settings", sorted(set(SETTINGS) - {"made_up"}))
def test_no_convention_changes_them(settings):
    check_figures(play(CLIP, "builtin", SETTINGS[settings]), "builtin")


@with_variation
def test_bars_are_as_long_as_their_sums(data):
    marks, (total, left) = shot_of(play(CLIP, data), "explains").marks, sums(data)
    whole, kept, gone = (
        mark.bounds.width - mark.width
        for kind in ("bar", "gone")
        for mark in marks
        if mark.kind == kind
    )
    assert kept / whole == pytest.approx(float(left / total), abs=1e-6)
    assert kept + gone == pytest.approx(whole)


@pytest.mark.parametrize(
    ("data", "words", "never"),
    [
        ("two_rows", "tells us nothing", "perfect fit"),
        ("perfect", "residual sum of squares is 0", "What is left"),
        (NO_TREND, "nothing shrinks", "watch"),
        ("x,y\n1,2\n1,3\n1,5\n4,9\n", "rests on one dot", "right shape"),
        ("x,y\n" + "".join(f"{x},{x * x}\n" for x in range(1, 12)), "a curve", "right shape"),
    ],
)
def test_awkward_data_gets_its_own_words(data, words, never):
    captions = " ".join(play(CLIP, data).captions)
    assert words in captions
    assert never not in captions


def test_a_close_fit_does_not_pass_for_a_perfect_one():
    data = "x,y\n1,1\n2,2.005\n3,3\n4,4\n"
    screen = play(CLIP, data)
    check_figures(screen, data)
    assert Fraction(9999, 10000) < numbers(screen.closing_text.split("r =")[0])[-1].value < 1


def test_constant_y_has_no_r_squared():
    with pytest.raises(ImpossibleClip, match="every y is the same"):
        play(CLIP, "constant_y")
