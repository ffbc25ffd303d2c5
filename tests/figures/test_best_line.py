import re
from itertools import product

import pytest
from numpy import sign

from support import oracle
from support.family import rows_of
from support.screen import family, numbers, play, readout, stated, texts_of


def beat_with(screen, words):
    return next(index for index, caption in enumerate(screen.captions) if words in caption)


def test_builtin_lesson_ends_on_the_published_fit():
    screen = play("BestLine")
    closing = set(screen.closing_text.splitlines())
    assert {"w ≈ 1.1429", "b ≈ 1.0530", "J ≈ 0.4464", "ŷ ≈ 1.1429x + 1.0530"} <= closing
    assert "No line hits all 7 dots" in screen.text
    assert all(name in " ".join(screen.captions) for name in ("least squares", "Linear regression"))


def test_marble_ends_on_the_star():
    marks = play("BestLine").shots[-1].marks
    (marble,) = [mark.bounds for mark in marks if mark.kind == "marble"]
    assert any(marble.overlaps(mark.bounds) for mark in marks if mark.kind == "star")


def check_the_result(screen, kind="half-mse"):
    w, b = oracle.fit(screen.rows) or (0, oracle.mean(y for _, y in screen.rows))
    least = oracle.least_cost(screen.rows, kind)
    assert readout(screen.shots[-1], "w").is_true_of(w)
    assert readout(screen.shots[-1], "J").is_true_of(least)
    assert readout(screen.shots[-1], "b").is_true_of(b)
    (said,) = stated("J", screen.captions[beat_with(screen, "keep score") + 1])
    assert said.is_true_of(least)


def check_the_table(screen, kind="half-mse"):
    texts = texts_of(screen.beat_ends[beat_with(screen, "keep score")])
    starts = [texts.index("try") + 4 * row for row in (1, 2, 3)]
    assert [texts[start] for start in starts] == ["1", "2", "3"]
    for start in starts:
        w, b, cost = (numbers(text)[0] for text in texts[start + 1 : start + 4])
        exact = oracle.cost(screen.rows, w.value, b.value, kind)
        assert cost.is_true_of(exact)
        assert exact > oracle.least_cost(screen.rows, kind)


def check_the_nudges(screen, kind="half-mse"):
    w, b = oracle.fit(screen.rows)
    best = {name: readout(screen.shots[-1], name) for name in "wbJ"}
    pivoting, sliding = beat_with(screen, "pivot the line"), beat_with(screen, "Slide the line")
    (pivot,) = stated("x", screen.captions[pivoting])
    directions = set()
    for shot in screen.shots:
        if shot.beat in (pivoting, sliding):
            turn, lift = (readout(shot, name).value - best[name].value for name in "wb")
            directions.add((shot.beat, sign(turn if shot.beat == pivoting else lift)))
            assert not (shot.beat == sliding and turn)
            line = w + turn, b + (lift if shot.beat == sliding else -turn * pivot.value)
            assert readout(shot, "b").is_true_of(line[1])
            assert readout(shot, "J").is_true_of(oracle.cost(screen.rows, *line, kind))
            written = [numbers(text) for text in texts_of(screen.beat_ends[shot.beat])]
            assert [readout(shot, "J").value] in [[n.value for n in row] for row in written]
            assert (readout(shot, "J").value > best["J"].value) == bool(turn or lift)
    assert directions == set(product((pivoting, sliding), (-1, 0, 1)))


@family()
def test_it_ends_on_a_line_of_least_cost(data):
    check_the_result(play("BestLine", data))


@family()
def test_table_gives_the_true_cost_of_each_try(data):
    check_the_table(play("BestLine", data))


@family(without=("one_row", "equal_x"))
def test_each_nudge_is_the_move_that_its_caption_says_and_raises_the_cost(data):
    check_the_nudges(play("BestLine", data))


@pytest.mark.sweep
@pytest.mark.parametrize("kind", ["half-mse", "mse", "sse"])
@pytest.mark.parametrize("error", ["predicted-observed", "observed-predicted"])
def test_figures_follow_the_cost_whatever_the_errors_sign(kind, error):
    screen = play("BestLine", "builtin", f'cost = "{kind}"\nerror = "{error}"')
    for check in (check_the_result, check_the_table, check_the_nudges):
        check(screen, kind)


@family()
def test_only_imperfect_data_is_said_to_have_no_line_through_it(data):
    said = "No line hits" in play("BestLine", data).text
    assert said == (oracle.least_cost(rows_of(data)) > 0)


def test_the_line_through_years_is_written_in_years():
    slope, size = re.search(r"ŷ ≈ (.+)x − (.+)", play("BestLine", "years").closing_text).groups()
    w, b = oracle.fit(rows_of("years"))
    assert numbers(slope)[0].is_true_of(w)
    assert numbers(size)[0].is_true_of(-b)


def test_a_tie_claims_no_best_line():
    screen = play("BestLine", "equal_x")
    assert "tied" in screen.captions[-1]
    assert not any("best" in caption or "★" in caption for caption in screen.captions[1:])
    assert not any(mark.kind == "star" for shot in screen.shots for mark in shot.marks)


def test_slope_is_not_said_to_matter_when_every_x_is_zero():
    assert "J stays the same" in play("BestLine", "x,y\n0,1\n0,3\n").text


def test_beta_notation_puts_the_intercept_first():
    screen = play("BestLine", "builtin", 'notation = "beta"')
    assert "ŷ ≈ 1.0530 + 1.1429x" in screen.closing_text
    texts = screen.text.split("\n")
    assert texts.index("intercept β₀") < texts.index("slope β₁")
