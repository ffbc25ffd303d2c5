import re
from fractions import Fraction

import pytest

from costbowl.core.errors import ImpossibleClip

from support import oracle
from support.screen import conventions, family, numbers, play, readout

CLIP = "GradientSlice"


def knobs(shot):
    """Without the read-outs of the derivatives, whose names also end in w and b."""
    texts = [mark.layout.text for mark in shot.words if mark.kind == "readout"]
    return [next(numbers(text)[0].value for text in texts if text[0] == name) for name in "wb"]


def beat(screen, words):
    (index,) = [index for index, caption in enumerate(screen.captions) if words in caption]
    return screen.captions[index], screen.beat_ends[index]


def gradient_shown(screen):
    (line,) = [text for text in screen.closing_text.splitlines() if text.startswith("∇J")]
    return numbers(line)


def check_gradient(screen):
    exact = oracle.gradient(screen.rows, *knobs(screen.shots[-1]), screen.cost)
    _, tangent = beat(screen, "The tangent")
    assert readout(tangent, f"∂J/∂w{screen.mark}").is_true_of(exact[0])
    for partial, shown in zip(exact, gradient_shown(screen), strict=True):
        assert shown.is_true_of(partial)


@family()
def test_the_gradient_is_the_oracles(data):
    check_gradient(play(CLIP, data))


@conventions()
def test_each_line_of_the_derivation_has_the_value_of_the_derivative(settings):
    screen = play(CLIP, "builtin", settings)
    check_gradient(screen)
    (w, b), rows = knobs(screen.shots[-1]), screen.rows
    exact = dict(zip("wb", oracle.gradient(rows, w, b, screen.cost), strict=True))
    sign = 1 if re.search(r"eᵢ = ŷᵢ − yᵢ", screen.text) else -1
    assert (sign < 0) == ("observed-predicted" in settings) == ("eᵢ = yᵢ − ŷᵢ" in screen.text)
    factors = {"": 1, "2": 2, "1/m": Fraction(1, 7), "2/m": Fraction(2, 7), "1/2m": Fraction(1, 14)}
    lines = re.findall(
        r"^∂J/∂(.)=(−?)(.*)sum(2?)eᵢdot(.*)$", re.sub("[ ()]", "", screen.text), re.M
    )
    assert len({(name, lever) for name, *_, lever in lines}) == 4
    for name, minus, factor, two, lever in lines:
        total = sum(
            sign * (w * x + b - y) * {"∂eᵢ/∂w": sign * x, "∂ŷᵢ/∂w": x, "xᵢ": x, "1": 1}[lever]
            for x, y in rows
        )
        assert (-1 if minus else 1) * factors[factor] * int(two or 1) * total == exact[name]
    assert any("cancels" in caption for caption in screen.captions) == (screen.cost == "half-mse")


@family()
def test_each_sign_is_shown_with_its_way_down(data):
    screen = play(CLIP, data)
    for words, sign in (("is positive", 1), ("is negative", -1)):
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
    shown = [each.value for each in gradient_shown(screen)]
    assert shown == [Fraction("-6.5036"), Fraction("-3.1429")]


def test_theta_notation_gives_one_formula_for_both_knobs():
    assert re.search("∂ θⱼ.*xᵢ⁽ʲ⁾", play(CLIP, "builtin", 'notation = "theta"').text)
    assert "⁽ʲ⁾" not in play(CLIP).text


def test_inputs_that_are_all_zero_have_no_slope_slice():
    with pytest.raises(ImpossibleClip, match="every x is 0"):
        play(CLIP, "x,y\n0,1\n0,3\n")
