import re
from fractions import Fraction
from math import atan2, copysign

import pytest

from costbowl.core.errors import ImpossibleClip

from support import oracle
from support.screen import conventions, family, numbers, play, readout, stated, texts_of

CLIP = "GradientSlice"


def knobs(shot):
    """The slope and the intercept, without the derivative's read-out, whose name ends in w too."""
    texts = [mark.layout.text for mark in shot.words if mark.kind == "readout"]
    return [next(numbers(text)[0].value for text in texts if text[0] == name) for name in "wb"]


def marks(shot, kind):
    return [mark.bounds for mark in shot.marks if mark.kind == kind]


def gradient_shown(screen):
    text = "\n".join(texts_of(screen.end_of("gradient")))
    return [stated(f"∂J/∂{knob}{screen.mark}", text)[0] for knob in "wb"]


def exact_gradient(screen):
    return oracle.gradient(screen.rows, *knobs(screen.end_of("gradient")), screen.cost)


@family()
def test_the_gradient_is_the_oracles_and_the_marble_goes_the_other_way(data):
    screen = play(CLIP, data)
    by_w, by_b = exact = exact_gradient(screen)
    for shown, value in zip(gradient_shown(screen), exact, strict=True):
        assert shown.is_true_of(value)
    shaft, head = marks(screen.end_of("gradient"), "vector")
    # The shaft's box is wider than the shaft by its stroke.
    across, down = shaft.width - 8, shaft.height - 8
    right = copysign(across, head.middle[0] - shaft.middle[0])
    up = copysign(down, shaft.middle[1] - head.middle[1])
    assert atan2(up, right) == pytest.approx(atan2(by_b, by_w), abs=1e-6)
    before, after = (readout(screen.end_of(beat), "J") for beat in ("gradient", "downhill"))
    assert after.value < before.value


@conventions()
def test_each_formula_has_the_value_of_its_derivative(settings):
    screen = play(CLIP, "builtin", settings)
    (w, b), exact = knobs(screen.end_of("gradient")), exact_gradient(screen)
    sign = -1 if "observed-predicted" in settings else 1
    factors = {
        "": 1,
        "2": 2,
        "1/m": Fraction(1, 7),
        "2/m": Fraction(2, 7),
        "2×1/2m": Fraction(1, 7),
    }
    text = re.sub("[ ()]", "", screen.text)
    lines = re.findall(r"^∂J/∂(.)=(−?)(.*)sume(?:dot|·|⋅)([x1])", text, re.M)
    assert {(name, arm) for name, *_, arm in lines} == {("w", "x"), ("b", "1")}
    for name, minus, factor, arm in lines:
        total = sum(sign * (w * x + b - y) * (x if arm == "x" else 1) for x, y in screen.rows)
        assert (-1 if minus else 1) * factors[factor] * total == exact[name == "b"]
    assert ("cancels" in screen.cue("summed").caption) == (screen.cost == "half-mse")
    assert (screen.index_of("minus") is not None) == (sign < 0) == ("−2·e·x·nudge" in text)


@family()
def test_a_nudge_costs_extra_where_the_derivative_is_positive(data):
    screen = play(CLIP, data)
    shot = screen.end_of("partial")
    exact = oracle.gradient(screen.rows, *knobs(shot))[0]
    assert exact > 0
    assert readout(shot, f"∂J/∂w{screen.mark}").is_true_of(exact)
    nudging = [each for each in screen.shots if "÷ nudge" in "".join(texts_of(each))][:2]
    wide, tiny = (numbers(text)[-1] for each in nudging for text in texts_of(each) if "÷" in text)
    assert 0 < wide.value < tiny.value
    assert abs(tiny.value - exact) <= tiny.step
    run, rightward, rise, upward = (box.middle for box in marks(nudging[0], "leg"))
    assert run[0] < rightward[0]
    assert upward[1] < rise[1]


@family(also=("pass_or_fail",))
def test_the_answer_is_the_prediction_that_moves_most(data):
    screen = play(CLIP, data)
    xs = sorted(x for x, _ in screen.rows)
    if len(set(map(abs, xs))) == 1:
        expected = "All move alike"
    elif -xs[0] == xs[-1]:
        expected = "Those at both ends"
    else:
        expected = "The rightmost" if abs(xs[-1]) > abs(xs[0]) else "The leftmost"
    assert screen.right_choice == expected
    shafts = [box.height for box in marks(screen.end_of("intercept"), "shift")][::2]
    assert max(shafts) == pytest.approx(min(shafts))


@family()
def test_the_strips_and_the_corner_make_a_larger_square(data):
    screen = play(CLIP, data)
    shares = []
    for beat in ("strips", "tiny_nudge"):
        (square,), strips, (corner,) = (
            marks(screen.end_of(beat), kind) for kind in ("square", "strip", "corner")
        )
        whole = type(square).joining([square, *strips, corner])
        assert whole.width == pytest.approx(whole.height)
        assert whole.width > square.width + 5
        shares.append(corner.width**2 / sum(strip.width * strip.height for strip in strips))
    assert shares[1] < 0.03 < 0.1 < shares[0]


def test_the_bars_are_the_errors_times_their_inputs():
    screen = play(CLIP)
    shot = screen.end_of("weighted")
    w, b = knobs(shot)
    (bars,) = [mark for mark in shot.marks if mark.kind == "bar"]
    products = [(w * x + b - y) * x for x, y in screen.rows]
    (levelled,) = marks(screen.end_of("summed"), "bar")
    expected = oracle.mean(products) / (max(products) - min(products))
    assert levelled.height / bars.bounds.height == pytest.approx(float(expected))


def test_the_lessons_own_start_has_the_published_gradient():
    screen = play(CLIP, "builtin", "start = { w = 0, b = 0 }")
    assert [each.value for each in gradient_shown(screen)] == [Fraction("-6.5"), Fraction("-3.14")]


def test_a_start_at_the_bottom_is_passed_over():
    assert any(exact_gradient(play(CLIP, "perfect", "start = { w = 2, b = 1 }")))


def test_theta_notation_gives_one_formula_for_both_knobs():
    assert re.search("∂ θⱼ.*xᵢ⁽ʲ⁾", play(CLIP, "builtin", 'notation = "theta"').text)
    assert "⁽ʲ⁾" not in play(CLIP).text


def test_inputs_that_are_all_zero_have_no_slope_slice():
    with pytest.raises(ImpossibleClip, match="every x is 0"):
        play(CLIP, "x,y\n0,1\n0,3\n")
