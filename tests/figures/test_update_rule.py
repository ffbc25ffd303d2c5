from fractions import Fraction

import pytest

from support import oracle
from support.family import rows_of
from support.layout import layout_faults
from support.screen import conventions, family, numbers, play, stated, texts_of

CLIP = "UpdateRule"


def table_row(screen, name):
    """The w and the b beside this name."""
    words = screen.shots[-1].words
    (label,) = [mark for mark in words if mark.layout.text == name and mark.bounds.right < 820]
    cells = [mark for mark in words if mark.origin[1] == label.origin[1] and mark is not label]
    return [numbers(mark.layout.text)[0] for mark in cells if mark.bounds.right < 820]


def start_and_rate(screen):
    w, b = (shown.value for shown in table_row(screen, "before"))
    return w, b, stated("α", screen.closing_text)[0].value


def check_landings(screen):
    w, b, rate = start_and_rate(screen)
    by_w, by_b = oracle.gradient(screen.rows, w, b, screen.cost)
    new_b = b - rate * by_b
    late_w = w - rate * oracle.gradient(screen.rows, w, new_b, screen.cost)[0]
    together, mistaken = (
        table_row(screen, "after"),
        table_row(screen, f"b{screen.mark} first"),
    )
    for row, new_w in ((together, w - rate * by_w), (mistaken, late_w)):
        assert row[0].is_true_of(new_w)
        assert row[1].is_true_of(new_b)
    assert (together[0].value == mistaken[0].value) == (late_w == w - rate * by_w)
    assert oracle.cost(screen.rows, w - rate * by_w, new_b, screen.cost) < oracle.cost(
        screen.rows, w, b, screen.cost
    )


def check_cases(screen):
    _, b, rate = start_and_rate(screen)
    texts = dict.fromkeys(text for shot in screen.beat_ends for text in texts_of(shot))
    sums = [
        numbers(text) for text in texts if text.startswith(f"w{screen.mark} :=") and "×" in text
    ]
    assert [(partial.value > 0) - (partial.value < 0) for _, _, partial, _ in sums] == [1, -1, 0]
    for old, shown_rate, partial, new in sums:
        assert shown_rate.value == rate
        assert new.follows(old.value - rate * partial.value)
        if partial.value:
            assert partial.is_true_of(oracle.gradient(screen.rows, old.value, b, screen.cost)[0])


@family()
def test_the_landings_and_the_three_cases_are_true(data):
    check_landings(play(CLIP, data))
    check_cases(play(CLIP, data))


@conventions()
def test_they_follow_the_lessons_cost(settings):
    check_landings(play(CLIP, "builtin", settings))
    check_cases(play(CLIP, "builtin", settings))


def test_the_closing_line_in_the_files_units_is_the_one_in_the_table():
    screen = play(CLIP, "heights")
    w, b = (cell.value for cell in table_row(screen, "after"))
    (real,) = [
        mark.layout.text for mark in screen.shots[-1].words if mark.kind == "original equation"
    ]
    real_w, real_b = (each.value for each in numbers(real.replace("− ", "−")))
    for (x, _), (u, _) in zip(rows_of("heights"), screen.rows, strict=True):
        assert real_w * x + real_b == pytest.approx(w * u + b, abs=0.01)


def test_without_rescaling_the_step_is_a_students_own():
    w, b = table_row(play(CLIP, "by_hand", "rescale = false"), "after")
    assert w.is_true_of(Fraction(77, 60))
    assert b.is_true_of(Fraction(13, 150))


def test_the_lessons_own_start_and_rate_give_the_published_step():
    screen = play(CLIP, "builtin", "start = { w = 0, b = 0 }\nrate = 0.1")
    shown = [cell.value for cell in table_row(screen, "after")]
    assert shown == [Fraction("0.6504"), Fraction("0.3143")]


def test_the_mistake_is_the_one_in_the_worked_step():
    screen = play(CLIP, "x,y\n1,2\n2,4\n3,5\n", "start = { w = 0, b = 0 }\nrate = 0.1")
    assert table_row(screen, f"b{screen.mark} first")[0].value == Fraction("0.76")


@pytest.mark.parametrize(
    ("data", "settings", "words"),
    [
        ("builtin", "rate = 5", "repeated steps diverge"),
        ("overshoot", "", "over the rim, to J ≈ 3783.42188"),
        ("overshoot", "", "It lands too far, and higher up"),
        ("round_bowl", "", "lowers J. Repeated steps converge"),
        ("round_bowl", "rate = 2", "never converge"),
        ("builtin", "rate = 0.0001", "gives a different w"),
        ("perfect", "start = { w = 2, b = 1 }", "the marble stays put"),
        ("perfect", "start = { w = 4, b = -2 }", "do no harm"),
    ],
)
def test_awkward_steps_get_true_words(data, settings, words):
    screen = play(CLIP, data, settings)
    assert words in " ".join(screen.captions)
    assert [fault for shot in screen.shots for fault in layout_faults(shot)] == []
