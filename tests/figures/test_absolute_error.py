"""AbsoluteError's figures, against the oracle and linear programming."""

import pytest

from costbowl.core.facts.absolute_error import facts

from support import oracle
from support.family import REFUSED, lesson_of, rows_of
from support.screen import family, play, stated, texts_of

SQUARE = "x,y\n0,0\n0,1\n1,0\n1,1"


def figures(name, shot):
    return stated(name, "\n".join(text for text in texts_of(shot) if name in text))


def test_the_builtin_lesson_shows_the_published_figures():
    screen = play("AbsoluteError")
    totals = {"least squares: total length ≈ 5.53", "least absolute error: total length = 5.11"}
    assert totals <= set(texts_of(screen.end_of("lower")))
    assert "5.5, had been typed as 9." in screen.cue("typo").caption
    assert {"slope w ≈ 1.50", "slope w = 0.8"} <= set(texts_of(screen.end_of("stays")))
    assert screen.index_of("tie") is None


@family(without=REFUSED["AbsoluteError"])
def test_the_two_costs_are_true_of_every_row_and_the_caption_follows_from_them(data):
    screen, rows = play("AbsoluteError", data), rows_of(data)
    of_squares, least = figures("total length", screen.end_of("lower"))
    assert of_squares.is_true_of(len(rows) * oracle.absolute_cost(rows, *oracle.fit(rows)))
    assert least.is_near(len(rows) * oracle.least_absolute_cost(rows))
    assert ("shorter" in screen.cue("lower").caption) == (least.value < of_squares.value)


@family(without=(*REFUSED["AbsoluteError"], "rows_10000"), also=("pass_or_fail", "levelling_off"))
def test_after_the_typo_only_the_least_squares_line_moves(data):
    screen, shown = play("AbsoluteError", data), facts(lesson_of(data))
    rows, best = shown.typo.points, shown.best
    assert sum(new != old for new, old in zip(rows, rows_of(data), strict=True)) == shown.typo.count
    assert all(dot in rows and best(dot.x) == dot.y for dot in shown.hit)
    still_best = pytest.approx(oracle.least_absolute_cost(rows), rel=1e-7)
    assert oracle.absolute_cost(rows, best.w, best.b) == still_best
    assert oracle.fit(rows) != oracle.fit(rows_of(data))
    squares, absolute = figures("w", screen.end_of("stays"))
    assert squares.is_true_of(oracle.fit(rows)[0], among=squares.step * 100)
    assert absolute.is_true_of(best.w, among=absolute.step * 100)
    assert screen.right_choice == "The new line stays put"


@family(without=(*REFUSED["AbsoluteError"], "rows_10000"))
def test_the_pull_grows_with_squares_and_not_without(data):
    screen = play("AbsoluteError", data)

    def lengths(beat):
        shots = [screen.moving[i] for i, shot in enumerate(screen.shots) if shot.beat == beat]
        shots = [shots[-2], screen.beat_ends[beat]]
        pulls = ([mark.bounds for mark in shot.marks if mark.kind == "pull"] for shot in shots)
        return [max(box.bottom for box in each) - min(box.top for box in each) for each in pulls]

    midway, far = lengths(screen.index_of("growing_pull"))
    assert midway < far
    midway, far = lengths(screen.index_of("even_pull"))
    assert midway == pytest.approx(far)


def test_a_level_bottom_is_called_a_tie_and_has_no_star_or_single_line():
    screen = play("AbsoluteError", SQUARE)
    assert "tie" in screen.cue("tie").caption
    assert not any(mark.kind == "star" for shot in screen.shots for mark in shot.marks)
    assert facts(lesson_of(SQUARE)).figures == {"cost": 0.5}
