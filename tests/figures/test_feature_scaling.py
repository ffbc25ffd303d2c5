import re
from fractions import Fraction
from math import log

import numpy as np
import pytest

from costbowl.core.facts.feature_scaling import facts

from support import oracle
from support.family import ONE_X, lesson_of, rows_of
from support.screen import conventions, family, numbers, play, stated, texts_of

CLIP = "FeatureScaling"
MOST_SIMULATED = 30_000


def usual_rows(screen):
    """The rows in the units that the first plot's axis names."""
    labels = [text.replace("divided by", "x /") for text in texts_of(screen.end_of("puzzle"))]
    return screen.rows_under(
        "\n".join(f"u = {text}" for text in labels if re.match(r"\(?x [−+/]", text))
    )


def awkward_rows(screen):
    """The file's rows if the clip starts in u, and otherwise with x ten times larger."""
    rows = rows_of(screen.data)
    return [(10 * x, y) for x, y in rows] if usual_rows(screen) == rows else rows


def standardised(rows):
    mean, std = oracle.mean(x for x, _ in rows), np.std([float(x) for x, _ in rows])
    return [((x - mean) / Fraction(std), y) for x, y in rows]


def same_line(line, rows, others):
    """The slope and intercept that make the same predictions from the other inputs."""
    (x, other), (last_x, last_other) = (f(zip(rows, others, strict=True)) for f in (min, max))
    w = (line(last_x[0]) - line(x[0])) / (last_other[0] - other[0])
    return w, line(x[0]) - w * other[0]


def valley_steps(rows, w, b, rate, kind):
    """The count in a bowl too narrow to simulate, where only the valley's slow decay matters."""
    weight, mean = (
        Fraction(2 * len(rows), oracle.divisor(rows, kind)),
        oracle.mean(x for x, _ in rows),
    )
    gentle = float(weight**2 * oracle.spread(rows) / len(rows)) / oracle.steepest(rows, kind)
    # The steep mode dies first, and leaves the line's offset along the valley.
    best_w, best_b = oracle.fit(rows)
    mean_square = oracle.mean(x * x for x, _ in rows)
    along = np.array([-mean, mean_square] if mean_square > 1 else [1, -mean], float)
    left = gentle / 2 * (np.array([w - best_w, b - best_b], float) @ along) ** 2 / (along @ along)
    drop = float(oracle.cost(rows, w, b, kind) - oracle.least_cost(rows, kind))
    return log(left / drop * 10_000) / (2 * float(rate) * gentle)


def check_the_counts(screen, settings=""):
    start, closing = facts(lesson_of(screen.data, settings)).start, screen.end_of("point")
    rates = [each.value for text in texts_of(closing) for each in stated("α", text)]
    counts = [numbers(mark.layout.text)[0].value for mark in closing.words if mark.kind == "score"]
    inputs = usual_rows(screen), awkward_rows(screen), standardised(usual_rows(screen))
    beats = "usual", "awkward", "standardised_descent"
    for rows, rate, count, beat in zip(inputs, rates, counts, beats, strict=True):
        line = same_line(start, usual_rows(screen), rows)
        assert 0.4 < rate * oracle.steepest(rows, screen.cost) < 0.8
        assert numbers(screen.cue(beat).caption)[-1].value == count
        if count < MOST_SIMULATED:
            most = int(count) + 50
            assert count == oracle.steps_to_converge(rows, *line, rate, most, kind=screen.cost)
        else:
            assert count == pytest.approx(valley_steps(rows, *line, rate, screen.cost), rel=0.01)
    assert screen.right_choice == ("More" if counts[1] > counts[0] else "Fewer")
    diverges = rates[0] * oracle.steepest(inputs[1], screen.cost) > 2
    assert (screen.index_of("old_rate") is not None) == diverges


@family(without=ONE_X)
def test_the_counts_and_the_answer_are_the_oracles(data):
    check_the_counts(play(CLIP, data))


@conventions()
def test_they_follow_the_convention(settings):
    check_the_counts(play(CLIP, "builtin", settings), settings)


def outer_ring(shot):
    rings = [mark for mark in shot.marks if mark.kind == "contour"]
    return max((mark.bounds for mark in rings), key=lambda box: box.width + box.height).grown(-1)


@family(without=ONE_X)
def test_the_map_has_the_bowls_true_proportions(data):
    screen = play(CLIP, data)
    inputs = usual_rows(screen), awkward_rows(screen), standardised(usual_rows(screen))
    for rows, beat in zip(inputs, ("map", "squeeze", "subtract_mean"), strict=True):
        ring, mean_square = outer_ring(screen.end_of(beat)), oracle.mean(x * x for x, _ in rows)
        # An ellipse of equal cost is √(mean x²) times as tall in b as it is wide in w.
        longer, ratio = max(ring.width, ring.height), float(mean_square) ** 0.5
        expected = (longer / ratio, longer) if ratio > 1 else (longer, longer * ratio)
        assert (ring.width, ring.height) == pytest.approx(expected, abs=2)


@family(without=ONE_X)
def test_the_dots_stay_while_the_best_slope_changes(data):
    screen = play(CLIP, data)
    before, after = (
        [mark.centres for mark in screen.end_of(beat).marks if mark.kind == "dot"]
        for beat in ("usual", "point")
    )
    assert before == after != []
    (slope,) = stated("slope", "\n".join(texts_of(screen.end_of("squeeze"))))
    assert slope.is_true_of(oracle.fit(awkward_rows(screen))[0])


@family(without=ONE_X)
def test_the_cure_divides_by_the_std_and_then_subtracts_the_mean_that_is_left(data):
    screen = play(CLIP, data)
    xs = np.array([float(x) for x, _ in awkward_rows(screen)])
    std, mean = (
        numbers(screen.cue(beat).caption)[0] for beat in ("divide_by_std", "subtract_mean")
    )
    assert float(std.value) == pytest.approx(xs.std(), rel=0.05)
    assert float(mean.value) == pytest.approx(xs.mean() / xs.std(), rel=0.05, abs=1e-9)


def test_the_race_has_one_clock():
    screen = play(CLIP)
    races = [shot for shot in screen.moving if shot.beat == screen.index_of("point")]
    scores = [
        [numbers(mark.layout.text)[0].value for mark in shot.words if mark.kind == "score"]
        for shot in races
    ]
    usual, _, standard = scores[-1]
    assert len({*map(tuple, scores)}) > 3
    for counts in filter(None, scores):
        clock = counts[1]
        assert counts == [min(clock, usual), clock, min(clock, standard)]


def test_tilting_moves_the_intercept_until_the_mean_is_subtracted():
    screen = play(CLIP)
    before, after = (
        next(mark.bounds.middle for mark in screen.end_of(beat).marks if mark.kind == "intercept")
        for beat in ("slants", "subtract_mean")
    )
    packed = b"".join(mark.centres for mark in screen.end_of("slants").marks if mark.kind == "dot")
    dots = np.frombuffer(packed).reshape(-1, 2)
    assert after == pytest.approx(dots.mean(axis=0), abs=1)
    assert abs(before[1] - after[1]) > 100


def test_the_cuts_show_the_true_steps_across_the_valley_and_along_it():
    screen = play(CLIP, "builtin")
    rows, start = awkward_rows(screen), facts(lesson_of("builtin", "")).start
    shots = screen.end_of("cuts"), screen.end_of("creeps")
    before, after = (
        np.array([mark.bounds.middle for mark in shot.marks if mark.kind == "marble"][:2])
        for shot in shots
    )
    rate = stated("α", "\n".join(texts_of(shots[1])))[-1].value
    path = oracle.descend(
        rows, *same_line(start, usual_rows(screen), rows), rate, 20, kind=screen.cost
    )
    inputs = np.array([(x, 1) for x, _ in rows], float)
    along, across = np.abs(np.subtract(path[-1], path[0]) @ np.linalg.eigh(inputs.T @ inputs)[1])
    moved = np.abs(after - before)[:, 0]
    assert moved[1] / moved[0] == pytest.approx(along / across, rel=0.01)


def test_a_descent_that_is_under_way_does_not_look_finished():
    creeping = play(CLIP).end_of("creeps")
    scores = [mark.layout.text for mark in creeping.words if mark.kind == "score"]
    assert [score.startswith("step") for score in scores] == [False, True]
