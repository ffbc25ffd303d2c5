import re
from fractions import Fraction

import pytest

from costbowl.core.errors import ImpossibleClip

from support import oracle
from support.screen import family, numbers, play, readout, stated

CLIP = "GradientSlice"


def knobs(shot):
    """Without the read-outs of the tilts, whose names also end in w and b."""
    texts = [mark.layout.text for mark in shot.words if mark.kind == "readout"]
    return [next(numbers(text)[0].value for text in texts if text[0] == name) for name in "wb"]


def beat(screen, words):
    (index,) = [index for index, caption in enumerate(screen.captions) if words in caption]
    return screen.captions[index], screen.beat_ends[index]


@family()
def test_the_gradient_is_the_weighted_mean_of_the_errors(data):
    screen = play(CLIP, data)
    exact = oracle.gradient(screen.rows, *knobs(screen.shots[-1]))
    (line,) = [text for text in screen.closing_text.splitlines() if text.startswith("∇J")]
    for name, tilt, shown in zip("wb", exact, numbers(line), strict=True):
        assert readout(screen.shots[-1], f"∂J/∂{name}{screen.mark}").is_true_of(tilt)
        assert shown.is_true_of(tilt)


@family()
def test_each_sign_is_shown_with_its_way_down(data):
    screen = play(CLIP, data)
    for words, sign in (("positive tilt", 1), ("negative tilt", -1)):
        _, shot = beat(screen, words)
        assert oracle.gradient(screen.rows, *knobs(shot))[0] * sign > 0
        assert readout(shot, f"∂J/∂w{screen.mark}").value * sign > 0
        shaft, head = (mark.bounds.middle[0] for mark in shot.marks if mark.kind == "downhill")
        assert (shaft - head) * sign > 0


@family()
def test_a_wiggle_turns_one_knob_by_the_amount_said(data):
    screen = play(CLIP, data)
    w, b = knobs(screen.shots[-1])
    caption, shot = beat(screen, "Raise w")
    assert knobs(shot) == [w + numbers(caption)[0].value, b]
    caption, shot = beat(screen, "Raise b")
    assert knobs(shot) == [w, b + numbers(caption)[0].value]
    shafts = [mark.bounds.height for mark in shot.marks if mark.kind == "lift"][::2]
    assert max(shafts) == pytest.approx(min(shafts))


def test_the_lessons_own_start_has_the_published_gradient():
    screen = play(CLIP, "builtin", "start = { w = 0, b = 0 }")
    assert stated("∂J/∂w", screen.closing_text)[0].value == Fraction("-6.5036")
    assert stated("∂J/∂b", screen.closing_text)[0].value == Fraction("-3.1429")


def test_theta_notation_gives_one_formula_for_both_knobs():
    assert re.search("∂ θⱼ.*xᵢ⁽ʲ⁾", play(CLIP, "builtin", 'notation = "theta"').text)
    assert "⁽ʲ⁾" not in play(CLIP).text


def test_inputs_that_are_all_zero_have_no_slope_slice():
    with pytest.raises(ImpossibleClip, match="every x is 0"):
        play(CLIP, "x,y\n0,1\n0,3\n")
