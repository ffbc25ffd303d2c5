from fractions import Fraction

import pytest

from support import oracle
from support.layout import layout_faults
from support.screen import family, numbers, play, stated, texts_of

CLIP = "UpdateRule"


def table_row(screen, name):
    """The w and the b beside this name."""
    words = screen.shots[-1].words
    (label,) = [mark for mark in words if mark.layout.text == name and mark.bounds.right < 900]
    cells = [mark for mark in words if mark.origin[1] == label.origin[1] and mark is not label]
    return [numbers(mark.layout.text)[0] for mark in cells if mark.bounds.right < 900]


def start_and_rate(screen):
    w, b = (shown.value for shown in table_row(screen, "before"))
    return w, b, stated("α", screen.closing_text)[0].value


@family()
def test_both_landings_are_true_and_can_be_told_apart(data):
    screen = play(CLIP, data)
    w, b, rate = start_and_rate(screen)
    by_w, by_b = oracle.gradient(screen.rows, w, b)
    new_b = b - rate * by_b
    late_w = w - rate * oracle.gradient(screen.rows, w, new_b)[0]
    together, mistaken = (
        table_row(screen, "both together"),
        table_row(screen, "one after the other"),
    )
    for row, new_w in ((together, w - rate * by_w), (mistaken, late_w)):
        assert row[0].is_true_of(new_w)
        assert row[1].is_true_of(new_b)
    assert together[0].value != mistaken[0].value
    assert oracle.cost(screen.rows, w - rate * by_w, new_b) < oracle.cost(screen.rows, w, b)


@family()
def test_the_three_cases_can_be_redone_from_the_screen(data):
    screen = play(CLIP, data)
    _, b, rate = start_and_rate(screen)
    texts = dict.fromkeys(text for shot in screen.beat_ends for text in texts_of(shot))
    sums = [
        numbers(text) for text in texts if text.startswith(f"w{screen.mark} :=") and "×" in text
    ]
    assert [(tilt.value > 0) - (tilt.value < 0) for _, _, tilt, _ in sums] == [1, -1, 0]
    for old, shown_rate, tilt, new in sums:
        assert shown_rate.value == rate
        assert new.follows(old.value - rate * tilt.value)
        if tilt.value:
            assert tilt.is_true_of(oracle.gradient(screen.rows, old.value, b)[0])


def test_the_lessons_own_start_and_rate_give_the_published_step():
    screen = play(CLIP, "builtin", "start = { w = 0, b = 0 }\nrate = 0.1")
    shown = [cell.value for cell in table_row(screen, "both together")]
    assert shown == [Fraction("0.6504"), Fraction("0.3143")]


def test_the_mistake_is_the_one_in_the_worked_step():
    screen = play(CLIP, "x,y\n1,2\n2,4\n3,5\n", "start = { w = 0, b = 0 }\nrate = 0.1")
    assert table_row(screen, "one after the other")[0].value == Fraction("0.76")


@pytest.mark.parametrize(
    ("data", "settings", "words"),
    [
        ("builtin", "rate = 5", "too large to lower J"),
        ("builtin", "rate = 0.0001", "lands somewhere else"),
        ("perfect", "start = { w = 2, b = 1 }", "the marble stays put"),
        ("perfect", "start = { w = 4, b = -2 }", "land in the same place"),
    ],
)
def test_awkward_steps_get_true_words(data, settings, words):
    screen = play(CLIP, data, settings)
    assert words in " ".join(screen.captions)
    assert [fault for shot in screen.shots for fault in layout_faults(shot)] == []
