import re

import pytest

from support import oracle
from support.family import rows_of
from support.screen import family, numbers, play, texts_of

EASY = [(2, 0), (6, 0), (7, 0)]


def area(shot, *kinds):
    boxes = [mark.bounds.grown(-1.5) for mark in shot.marks if mark.kind in kinds]
    return sum(box.width * box.height for box in boxes)


def test_builtin_lesson_shows_the_published_arithmetic():
    assert {"= 28.04 − 12.8² / 7", "≈ 4.63"} <= set(
        play("SpreadShortcut").closing_text.splitlines()
    )


def test_the_right_choice_leaves_the_spread_of_the_easy_numbers():
    screen, mean = play("SpreadShortcut"), oracle.mean(x for x, _ in EASY)
    assert screen.right_choice.endswith("three times")
    assert sum(x * x for x, _ in EASY) - 3 * mean**2 == oracle.spread(EASY) == 14
    assert any(text.endswith("89 = 3 × 25 + 14") for text in texts_of(screen.end_of("left_over")))


def test_cutting_and_moving_the_squares_keeps_their_area():
    screen = play("SpreadShortcut")
    whole = area(screen.end_of("too_much"), "tile:data")
    for beat in ("overlay", "fill", "left_over"):
        assert area(screen.end_of(beat), "tile:mean", "tile:spread", "strip") == pytest.approx(
            whole
        )
    assert area(screen.end_of("left_over"), "tile:spread") / whole == pytest.approx(14 / 89)


@family()
def test_the_totals_are_true_and_the_shortcut_can_be_redone(data):
    rows, screen = rows_of(data), play("SpreadShortcut", data)
    xs, spread = [x for x, _ in rows], oracle.spread(rows)
    assert [numbers(t)[0].value for t in texts_of(screen.shots[-1]) if t.startswith("count")] == [
        len(xs)
    ]
    worked, answer = (numbers(t) for t in texts_of(screen.shots[-1]) if re.match("[=≈] ", t))
    exact = sum(x * x for x in xs), sum(xs), len(xs), spread
    for shown, value in zip(worked + answer, exact, strict=True):
        assert shown.value == value or shown.is_true_of(value)
    squares, total, count = (each.value for each in worked)
    assert abs(squares - total**2 / count - answer[0].value) <= answer[0].step


def test_only_a_close_subtraction_gets_a_warning():
    for data, warned in (("builtin", False), ("years", True), ("equal_x", False)):
        assert (play("SpreadShortcut", data).index_of("close") is not None) == warned
