import random
import re

import numpy as np
import pytest

from costbowl.core.facts.stochastic_descent import SEED, facts
from costbowl.core.framing.sample import drawn_rows

from support import oracle
from support.family import lesson_of
from support.screen import conventions, family, numbers, play, stated, texts_of


def walk(screen, start, rate, steps, size=1, halved_at=np.inf):
    """The lines of a seeded run, in which each dot stands in for them all."""
    weight = 2 * len(screen.rows) / oracle.divisor(screen.rows, screen.cost)
    xs, ys = np.array(screen.rows, dtype=float).T
    chance, lines = random.Random(SEED), [(float(start.w), float(start.b))]
    for done in range(steps):
        rows, (w, b) = [int(chance.random() * len(xs)) for _ in range(size)], lines[-1]
        pushes = (w * xs[rows] + b - ys[rows]) * float(rate) * weight / (1 + done / halved_at)
        lines.append((w - (pushes * xs[rows]).mean(), b - pushes.mean()))
    return lines


def tally(shot, name):
    """Dots read, steps and cost."""
    texts = texts_of(shot)
    return [numbers(text)[0] for text in texts[texts.index(name) + 1 :][:3]]


def check_the_race(data, settings=""):
    screen, full = play("StochasticDescent", data, settings), facts(lesson_of(data, settings)).full
    start, rows, end = full[0], screen.rows, screen.end_of("race")
    count = min(len(rows), 1000)
    lines = (
        oracle.descend(rows, start.w, start.b, full.rate, 1, 0, screen.cost)[-1],
        walk(screen, start, full.rate, count)[-1],
    )
    costs = [float(oracle.cost(rows, *line, screen.cost)) for line in lines]
    expected = ("full steps", len(rows), 1), ("one-dot steps", count, count)
    for (name, *counts), cost in zip(expected, costs, strict=True):
        read, steps, shown = tally(end, name)
        assert [read.value, steps.value] == counts
        assert shown.is_near(cost)
    winner = "The one-dot steps" if costs[1] < costs[0] else "The full step"
    assert screen.right_choice == ("They tie" if len(rows) == 1 else winner)


@family()
def test_the_tally_and_the_answer_are_those_of_a_seeded_run(data):
    check_the_race(data)


@conventions()
def test_the_race_follows_the_convention(settings):
    check_the_race("builtin", settings)


def test_the_lessons_own_start_is_used():
    settings = "start = { w = 30, b = -40 }"
    assert facts(lesson_of("builtin", settings)).full[0].b == -40
    check_the_race("builtin", settings)


@family(also=["pressure", "levelling_off"])
def test_both_cures_calm_the_jitter_of_the_runs_that_the_screen_describes(data):
    screen, made = play("StochasticDescent", data), facts(lesson_of(data))
    if not oracle.least_cost(screen.rows):
        assert "nothing jitters" in screen.captions[-1]
        return
    rule = screen.cue("shrink").shows
    (rate,) = {each.value for each in stated("α", rule)}
    halved_at = numbers(re.search(r"step / .*", rule)[0])[0].value
    (size,) = numbers(screen.cue("one_batch").caption)
    xs, _ = np.array(screen.rows, dtype=float).T
    noises = []
    for run, rule in (
        (made.constant, {}),
        (made.mini_batch, {"size": int(size.value)}),
        (made.shrinking, {"halved_at": float(halved_at)}),
    ):
        lines = np.array(walk(screen, run[0], rate, run.steps, **rule))
        assert np.allclose(lines[-1], (float(run[-1].w), float(run[-1].b)), atol=0)
        w, b = (lines[run.steps * 3 // 4 :] - (float(run.goal.w), float(run.goal.b))).T
        noises.append(np.mean((w * xs.mean() + b) ** 2 + w**2 * xs.var()))
    assert "settles" in screen.cue("shrink").caption
    assert noises[1] < noises[0] * 0.8
    assert noises[2] < noises[0] / 3


@pytest.mark.parametrize(("cost", "factor"), [("mse", "−α ×"), ("sse", "−α × 7 ×")])
def test_the_description_gives_the_factor_that_a_student_must_code(cost, factor):
    screen = play("StochasticDescent", "builtin", f'cost = "{cost}"')
    assert f"is {factor} one dot's gradient" in screen.cue("never_settles").shows.replace("’", "'")


def test_the_pulls_average_to_the_full_step_and_cancel_at_the_bottom():
    made = facts(lesson_of("builtin"))
    for line, mean in ((made.full[0], made.full[1]), (made.full.goal, made.full.goal)):
        ends = [made.pulled(line, dot) for dot in made.pulling]
        assert oracle.mean(end.w for end in ends) == mean.w
        assert oracle.mean(end.b for end in ends) == mean.b


def test_the_dot_that_lights_up_is_the_one_picked():
    screen, chance = play("StochasticDescent"), random.Random(SEED)
    picks = [int(chance.random() * 7) for _ in range(7)]
    for beat, row in (("one_pull", picks[0]), ("race", picks[-1])):
        dots, lit = (
            [mark.bounds.middle for mark in screen.end_of(beat).marks if mark.kind == kind]
            for kind in ("dot", "lit")
        )
        assert np.allclose(lit, [dots[row]])


def test_rows_that_are_not_drawn_are_picked_too():
    lesson = lesson_of("rows_10000")
    made = facts(lesson)
    drawn = {made.view.units.point(lesson.data[row]) for row in drawn_rows(lesson.data)}
    assert len(set(made.raced) - drawn) > 500


@pytest.mark.parametrize("data", ["celsius", "thirds", "float_noise"])
def test_a_perfect_fit_has_no_jitter_to_cure(data):
    assert "nothing jitters" in play("StochasticDescent", data).captions[-1]
