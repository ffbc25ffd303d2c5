"""BestLine's figures, against the oracle."""

import re
from itertools import pairwise, product

import pytest
from numpy import sign

from support import oracle
from support.family import rows_of
from support.screen import family, numbers, play, readout, texts_of


def scores(shot):
    return [numbers(mark.layout.text)[0] for mark in shot.words if mark.kind == "score"]


def joined_line(screen):
    """Of all lines through two rows, the nearest to the read-outs."""
    w, b = (readout(screen.end_of("join"), name) for name in "wb")
    ends = product(screen.rows[:3], screen.rows[-3:])
    lines = ((s := (y2 - y1) / (x2 - x1), y1 - s * x1) for (x1, y1), (x2, y2) in ends if x1 < x2)
    return min(
        lines, key=lambda line: abs(line[0] - w.value) / w.step + abs(line[1] - b.value) / b.step
    )


def test_builtin_lesson_ends_on_the_published_fit_with_the_star_alone_at_the_bottom():
    screen = play("BestLine")
    assert {"w ≈ 1.14", "b ≈ 1.05", "J ≈ 0.446", "ŷ ≈ 1.14x + 1.05"} <= set(
        screen.closing_text.splitlines()
    )
    assert "No line hits all 7 dots" in screen.text
    assert "least-squares line" in texts_of(screen.shots[-1])
    assert "marble" not in {mark.kind for mark in screen.shots[-1].marks}
    starred = {shot.beat for shot in screen.shots for mark in shot.marks if mark.kind == "star"}
    assert min(starred) == screen.index_of("result")


@family()
def test_each_cost_is_written_just_above_its_own_bar(data):
    marks = play("BestLine", data).end_of("settles").marks
    bars, figures = ([mark for mark in marks if mark.kind == kind] for kind in ("bar", "score"))
    for bar, figure in zip(bars, figures, strict=True):
        assert 0 < bar.bounds.top - figure.bounds.bottom < 30


def test_the_squares_drawn_in_a_crowd_have_an_area_that_follows_the_cost():
    screen = play("BestLine", "levelling_off")
    ratios = [
        sum(mark.bounds.width**2 for mark in shot.marks if mark.kind == "square")
        / scores(shot)[-1].value
        for shot in map(screen.end_of, ("score", "second_try", "join", "settles"))
    ]
    assert max(ratios) < 1.4 * min(ratios)


def check_the_result(screen, kind="half-mse"):
    w, b = oracle.fit(screen.rows) or (0, oracle.mean(y for _, y in screen.rows))
    least = oracle.least_cost(screen.rows, kind)
    for name, exact in zip("wbJ", (w, b, least), strict=True):
        assert readout(screen.shots[-1], name).is_true_of(exact)
    assert scores(screen.end_of("settles"))[-1].is_true_of(least)


def check_the_tries(screen, kind="half-mse"):
    ends = next(shot for shot in screen.shots if scores(shot)), screen.end_of("second_try")
    lines = [[readout(shot, name).value for name in "wb"] for shot in ends]
    costs = [oracle.cost(screen.rows, *line, kind) for line in (*lines, joined_line(screen))]
    shown = scores(screen.end_of("join"))
    assert all(score.is_true_of(cost) for score, cost in zip(shown, costs, strict=True))
    assert all(before > after for before, after in pairwise(costs))
    can_be_beaten = costs[-1] > oracle.least_cost(screen.rows, kind)
    assert screen.right_choice.startswith("Yes" if can_be_beaten else "No")


def check_the_nudges(screen):
    best = {name: readout(screen.shots[-1], name).value for name in "wbJ"}
    tilting, sliding = screen.index_of("tilt"), screen.index_of("slide")
    directions = set()
    for shot in (shot for shot in screen.shots if shot.beat in (tilting, sliding)):
        turn, lift, rise = (readout(shot, name).value - best[name] for name in "wbJ")
        directions.add((shot.beat, sign(turn if shot.beat == tilting else lift)))
        assert not (shot.beat == sliding and turn)
        assert (rise > 0) == bool(turn or lift)
        written = [numbers(text) for text in texts_of(screen.beat_ends[shot.beat])]
        assert [best["J"] + rise] in [[each.value for each in row] for row in written]
    assert directions == set(product((tilting, sliding), (-1, 0, 1)))


@family()
def test_it_ends_on_a_line_of_least_cost(data):
    check_the_result(play("BestLine", data))


@family(without=("one_row", "equal_x", "rows_10000"))
def test_the_bars_are_the_tries_true_costs_and_the_answer_follows_from_them(data):
    check_the_tries(play("BestLine", data))


@family(without=("one_row", "equal_x"))
def test_each_nudge_is_the_move_that_its_caption_says_and_raises_the_cost(data):
    check_the_nudges(play("BestLine", data))


def test_no_cost_below_the_joined_lines_shows_before_the_question():
    screen = play("BestLine", "levelling_off")
    joined = scores(screen.end_of("join"))[-1].value
    for shot in (*screen.shots, *screen.moving):
        if shot.beat < screen.index_of("settles"):
            assert all(score.value >= joined for score in scores(shot))
            assert not any(text.startswith(("J =", "J ≈")) for text in texts_of(shot))


@family()
def test_the_side_view_names_the_least_cost_and_keeps_every_try(data):
    screen = play("BestLine", data)
    shot = screen.end_of("higher")
    (least,) = [numbers(mark.layout.text)[0] for mark in shot.words if mark.kind == "least"]
    assert least.is_true_of(oracle.least_cost(screen.rows))
    assert {"1", "2", "3", "4"} <= {mark.layout.text for mark in shot.words if not mark.kind}


def test_the_nudges_costs_are_true():
    screen = play("BestLine")
    w, b = oracle.fit(screen.rows)
    for shot in screen.shots:
        if shot.beat in (screen.index_of("tilt"), screen.index_of("slide")):
            turn, lift = (readout(shot, n).value - readout(screen.shots[-1], n).value for n in "wb")
            # A nudge is a round amount, and the read-outs may gain a digit on the way.
            nudged = w + round(turn, 1), b + round(lift, 1)
            assert readout(shot, "J").is_true_of(oracle.cost(screen.rows, *nudged))


@pytest.mark.sweep
@pytest.mark.parametrize("kind", ["half-mse", "mse", "sse"])
@pytest.mark.parametrize("error", ["predicted-observed", "observed-predicted"])
def test_figures_follow_the_cost_whatever_the_errors_sign(kind, error):
    screen = play("BestLine", "builtin", f'cost = "{kind}"\nerror = "{error}"')
    check_the_result(screen, kind)
    check_the_tries(screen, kind)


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
    assert "ŷ ≈ 1.05 + 1.14x" in play("BestLine", "builtin", 'notation = "beta"').closing_text
