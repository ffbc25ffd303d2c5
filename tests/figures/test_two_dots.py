import re
from statistics import median_low

import numpy as np
import pytest

from costbowl.core.errors import ImpossibleClip
from costbowl.core.facts.two_dots import facts
from costbowl.scenes.engine.geometry import clip_segment

from support import oracle
from support.family import ONE_X, lesson_of
from support.screen import conventions, family, numbers, play, readout, stated

with_two_xs = family(without=ONE_X)


def dots_of(screen):
    first, second = facts(lesson_of(screen.data)).view.points
    assert {first, second} <= set(screen.rows)
    assert first.x == median_low(x for x, _ in screen.rows)
    assert abs(second.x - first.x) == max(abs(x - first.x) for x, _ in screen.rows)
    return first, second


def test_builtin_lesson_opens_on_one_dot_and_shows_the_published_line():
    screen = play("TwoDots")
    assert sum(mark.kind == "dot" for mark in screen.first_frame.marks) == 1
    assert "w = 0.2, b = 2.05" in screen.cue("cross").caption
    assert {"ŷ = 0.2x + 2.05", "J = 0"} <= set(screen.closing_text.splitlines())


@with_two_xs
def test_the_line_named_is_the_one_through_both_dots(data):
    screen = play("TwoDots", data)
    dots = dots_of(screen)
    for name, exact in zip("wb", oracle.fit(dots), strict=True):
        (said,) = stated(name, screen.cue("cross").caption)
        assert said.is_true_of(exact)
        assert readout(screen.shots[-1], name).is_true_of(exact)
    assert readout(screen.shots[-1], "J").value == 0
    slope, sign, intercept = re.search(r"ŷ [=≈] (.*)x ([+−]) (.+)", screen.closing_text).groups()
    w, b = numbers(slope)[0].value, numbers(intercept)[0].value * (1 if sign == "+" else -1)
    for x, y in dots:
        assert abs(w * x + b - y) <= abs(dots[0].y - dots[1].y) / 100


@with_two_xs
def test_the_cost_counts_one_dot_and_then_both(data):
    check_costs(play("TwoDots", data))


@conventions()
def test_costs_follow_the_convention(settings):
    check_costs(play("TwoDots", "builtin", settings))


def check_costs(screen):
    dots, alone = dots_of(screen), range(screen.index_of("miss"), screen.index_of("curl_up"))
    for shot in screen.beat_ends[screen.index_of("lay_flat") :]:
        w, b, cost = (readout(shot, name) for name in "wbJ")
        counted = dots[:1] if shot.beat in alone else dots
        expected = oracle.cost(counted, w.value, b.value, screen.cost)
        # A rounded slope misses a far dot a little, where the exact one hits it.
        slack = [
            (x, w.step * x / 2 + b.step / 2) for x, _ in counted if "≈" in (w.relation, b.relation)
        ]
        rounding = oracle.cost(slack, 0, 0, screen.cost) if slack else 0
        moved = 2 * (expected * rounding) ** 0.5 + rounding
        assert abs(cost.value - expected) <= cost.step / 2 + moved + expected / 10**9


@with_two_xs
def test_both_ends_of_the_trough_curl_up(data):
    screen = play("TwoDots", data)
    (x, y), _ = dots = dots_of(screen)
    best, _ = oracle.fit(dots)
    low = readout(screen.end_of("curl_up"), "w").value
    rolling = [shot for shot in screen.shots if shot.beat == screen.index_of("one_slope")]
    high = max(readout(shot, "w").value for shot in rolling)
    costs = [oracle.cost(dots, w, y - w * x) for w in (low, best, high)]
    assert low < best < high
    assert costs[0] > costs[1] == 0 < costs[2]
    assert screen.right_choice == "Both ends curl up"


@with_two_xs
def test_the_tracks_cross_under_the_marble(data):
    marks = play("TwoDots", data).end_of("cross").marks
    (marble,) = [mark.bounds.middle for mark in marks if mark.kind == "marble"]
    tracks = [np.frombuffer(mark.paths[0]).reshape(2, 2) for mark in marks if mark.kind == "track"]
    assert len(tracks) == 2
    for start, end in tracks:
        along = (end - start) / np.hypot(*(end - start))
        assert abs((marble - start) @ (along[1], -along[0])) < 0.5


@with_two_xs
def test_both_tracks_end_on_the_floor_under_the_star(data):
    marks = play("TwoDots", data).shots[-1].marks
    (star,) = [mark.bounds for mark in marks if mark.kind == "star"]
    tracks = [np.frombuffer(mark.paths[0]).reshape(2, 2) for mark in marks if mark.kind == "track"]
    assert len(tracks) == 2
    assert all(clip_segment(*track.tolist(), star) for track in tracks)


def test_there_is_no_star_while_the_lines_tie():
    screen = play("TwoDots")
    starred = [any(mark.kind == "star" for mark in shot.marks) for shot in screen.beat_ends]
    assert starred.index(True) == screen.index_of("one_slope")


@pytest.mark.parametrize("data", ONE_X)
def test_one_value_of_x_has_no_second_dot(data):
    with pytest.raises(ImpossibleClip, match="Add a row with another x"):
        facts(lesson_of(data))
