from fractions import Fraction

import pytest

from costbowl.core.lessons.catalogue import catalogue

from support import oracle
from support.family import lesson_of
from support.layout import layout_faults
from support.screen import conventions, family, numbers, play, readout, stated, texts_of

CLIP = "UpdateRule"


def knobs(shot):
    """The slope and the intercept, without the derivative's read-out, whose name ends in w too."""
    texts = [mark.layout.text for mark in shot.words if mark.kind == "readout"]
    return [next(numbers(text)[0] for text in texts if text[0] == name) for name in "wb"]


def check_the_slice(screen):
    b = knobs(screen.end_of("adding"))[1].value
    (rate,) = stated("α", screen.cue("rate").caption)
    for beat, sign, way in (("adding", -1, 1), ("subtracting", -1, -1), ("other_side", 1, -1)):
        (text,) = [text for text in texts_of(screen.end_of(beat)) if ":=" in text and "×" in text]
        old, shown_rate, partial, new = numbers(text)
        exact = oracle.gradient(screen.rows, old.value, b, screen.cost)[0]
        assert exact * sign > 0
        assert partial.is_true_of(exact)
        assert shown_rate.value == rate.value
        assert (" + " in text) == (way > 0)
        assert new.follows(old.value + way * rate.value * partial.value)
        before, after = (
            oracle.cost(screen.rows, w, b)
            for w in (old.value, old.value + way * rate.value * exact)
        )
        assert (after > before) == (way > 0)
    (text,) = [text for text in texts_of(screen.end_of("rate")) if text.startswith("α ×")]
    assert numbers(text)[-1].value == rate.value * numbers(text)[-2].value < 0
    assert screen.right_choice.startswith("Subtract")
    rest = screen.end_of("repeat")
    assert readout(rest, f"∂J/∂w{screen.mark}").value == 0
    lowest = sum(x * (y - b) for x, y in screen.rows) / sum(x * x for x, _ in screen.rows)
    assert abs(knobs(rest)[0].value - lowest) <= knobs(rest)[0].step / 2


def check_the_map(screen):
    w, b = (each.value for each in knobs(screen.end_of("rings")))
    shot = screen.end_of("both_rules")
    rate = stated("α", "\n".join(texts_of(shot)))[-1].value
    by_w, by_b = oracle.gradient(screen.rows, w, b, screen.cost)
    for shown, exact in zip(knobs(shot), (w - rate * by_w, b - rate * by_b), strict=True):
        assert abs(shown.value - exact) <= shown.step / 2
    # The gradient's arrow and the step's point opposite ways, the first along the gradient.
    for kind, sign in (("vector", 1), ("step", -1)):
        shaft, head = (mark.bounds.middle for mark in shot.marks if mark.kind == kind)
        right, up = head[0] - shaft[0], shaft[1] - head[1]
        assert sign * (right * by_w + up * by_b) > 0
    end = readout(screen.shots[-1], "J")
    assert abs(end.value - oracle.least_cost(screen.rows, screen.cost)) <= end.step / 2


@family()
def test_every_step_is_the_oracles(data):
    check_the_slice(play(CLIP, data))
    check_the_map(play(CLIP, data))


@conventions()
def test_they_follow_the_lessons_cost(settings):
    check_the_slice(play(CLIP, "builtin", settings))
    check_the_map(play(CLIP, "builtin", settings))


@family()
def test_the_marble_keeps_its_cost_along_the_ring(data):
    facts = catalogue()[CLIP].facts(lesson_of(data))
    lines = [facts.on_the_ring(share) for share in (0.1, 0.25, 0, 0.7, 0.9)]
    costs = [float(oracle.cost(play(CLIP, data).rows, line.w, line.b)) for line in lines]
    assert len(set(lines)) == len(lines)
    assert costs == pytest.approx([costs[2]] * len(lines), rel=1e-12)


def test_the_lessons_own_start_and_rate_give_the_published_step():
    lesson = lesson_of("x,y\n1,2\n2,4\n3,5\n", "start = { w = 0, b = 0 }\nrate = 0.1")
    figures = catalogue()[CLIP].facts(lesson).figures
    shown = [figures[name] for name in ("w", "b", "mistaken_w")]
    assert shown == [Fraction(5, 6), Fraction(11, 30), Fraction("0.76")]


@pytest.mark.parametrize(
    ("data", "settings", "words", "settles"),
    [
        ("builtin", "rate = 5", "Now α = 5", False),
        ("round_bowl", "rate = 2", "Now α = 2", False),
        ("builtin", "rate = 0.0001", "Now α = ", True),
        ("perfect", "start = { w = 2, b = 1 }", "points uphill", True),
        ("perfect", "start = { w = 4, b = -2 }", "points uphill", True),
    ],
)
def test_awkward_steps_get_true_words(data, settings, words, settles):
    screen = play(CLIP, data, settings)
    assert words in " ".join(screen.captions)
    assert ("never settles" in screen.captions[-1]) != settles
    check_the_slice(screen)
    assert [fault for shot in screen.shots for fault in layout_faults(shot)] == []
