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


def awkward_rows(screen):
    """The file's rows if the clip starts in u, and otherwise with x ten times larger."""
    return rows_of(screen.data) if screen.mark else [(10 * x, y) for x, y in screen.rows]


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
    inputs = screen.rows, awkward_rows(screen), standardised(screen.rows)
    beats = "usual", "awkward", "standardised_descent"
    for rows, rate, count, beat in zip(inputs, rates, counts, beats, strict=True):
        line = same_line(start, screen.rows, rows)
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
    inputs = screen.rows, awkward_rows(screen), standardised(screen.rows)
    for rows, beat in zip(inputs, ("map", "squeeze", "divide_by_std"), strict=True):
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
