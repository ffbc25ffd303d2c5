import random
import re

import numpy as np
import pytest

from costbowl.core.facts.stochastic_descent import SEED, facts
from costbowl.core.framing.sample import drawn_rows

from support import oracle
from support.family import lesson_of
from support.screen import conventions, family, numbers, play, stated


def late_cost(rows, start, rate, steps, tail, halved_at, kind):
    # One dot stands in for them all.
    weight = 2 * len(rows) / oracle.divisor(rows, kind)
    xs, ys = np.array(rows, dtype=float).T
    chance, (w, b), costs = random.Random(SEED), map(float, start), []
    for done in range(steps):
        row = int(chance.random() * len(rows))
        push = (w * xs[row] + b - ys[row]) * float(rate) * weight / (1 + done / halved_at)
        w, b = w - push * xs[row], b - push
        costs.append(((w * xs + b - ys) ** 2).mean() / 2 * weight)
    return np.mean(costs[-tail:])


def check_closing_costs(screen, start):
    def whole(pattern, text):
        return max(int(found.replace(",", "")) for found in re.findall(pattern, text))

    (rate,) = set(stated("α", screen.text))
    steps = whole(r"step ([\d,]+):", screen.text)
    assert "last quarter of the steps" in screen.captions[-1]
    tail = steps // 4
    halved_at = whole(r"step / (\d+)", screen.closing_text)
    shown = stated("mean J", screen.closing_text)
    real = [
        late_cost(screen.rows, start, rate.value, steps, tail, k, screen.cost)
        for k in (np.inf, halved_at)
    ]
    for said, cost in zip(shown, real, strict=True):
        assert said.is_near(cost)
    return real


def check_ending(data, settings=""):
    screen = play("StochasticDescent", data, settings)
    start = facts(lesson_of(data, settings)).batch[0]
    least = oracle.least_cost(screen.rows, screen.cost)
    (said,) = stated("J", screen.captions[-2])
    assert said.is_true_of(least)
    assert ("rate settles" in screen.captions[-1]) == (least > 0)
    if least:
        constant, shrinking = check_closing_costs(screen, (start.w, start.b))
        assert shrinking - least < (constant - least) / 3


@family()
def test_closing_costs_are_those_of_a_seeded_run_over_all_rows(data):
    check_ending(data)


@conventions()
def test_closing_costs_follow_the_convention(settings):
    check_ending("builtin", settings)


def test_a_shrinking_rate_settles_on_readings_that_hardly_differ():
    check_ending("pressure")


def test_the_lessons_own_start_is_used():
    settings = "start = { w = 30, b = -40 }"
    check_closing_costs(play("StochasticDescent", "builtin", settings), (30, -40))


@family()
def test_a_batch_step_reads_every_dot_and_a_stochastic_step_one(data):
    screen = play("StochasticDescent", data)
    tallies = [numbers(line) for line in screen.text.splitlines() if line.endswith(" read")]
    each_step = {read.value / step.value for step, read in tallies if step.value}
    assert each_step == {1, len(screen.rows)}


def test_the_dot_that_lights_up_is_the_one_picked():
    def centres(shot, kind):
        return [mark.bounds.middle for mark in shot.marks if mark.kind == kind]

    shots = [shot for shot in play("StochasticDescent").shots if centres(shot, "lit")]
    chance, dots = random.Random(SEED), centres(shots[0], "dot")
    for shot in shots[1:5]:
        assert np.allclose(centres(shot, "lit"), [dots[int(chance.random() * 7)]])


def test_rows_that_are_not_drawn_are_picked_too():
    lesson = lesson_of("rows_10000")
    assert len(set(facts(lesson).rows) - set(drawn_rows(lesson.data))) > 500


@pytest.mark.parametrize("data", ["celsius", "thirds", "float_noise"])
def test_a_perfect_fit_has_no_jitter_to_measure(data):
    screen = play("StochasticDescent", data)
    assert "nothing jitters" in " ".join(screen.captions)
    assert "keeps jittering" not in " ".join(screen.captions)
    assert "mean J" not in screen.text
