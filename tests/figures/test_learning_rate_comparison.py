from math import ceil, log

import numpy as np
import pytest

from costbowl.core.facts.learning_rate_comparison import facts

from support import oracle
from support.audit import clip_faults
from support.family import lesson_of
from support.screen import conventions, family, numbers, play, stated, texts_of
from support.teaching import teaching_faults

CLIP = "LearningRateComparison"
VERDICTS = "too small", "a good rate", "too large"


def rates_on(screen):
    choices = screen.cue("which").ask.choices
    return [numbers(choice)[0].value for choice in choices if numbers(choice)]


def counts_by_oracle(screen, settings="", most=25_000):
    start, limit = facts(lesson_of(screen.data, settings)).start, limit_of(screen)
    return [
        oracle.steps_to_converge(screen.rows, start.w, start.b, rate, most, kind=screen.cost)
        if rate < limit
        else None
        for rate in rates_on(screen)
    ]


def limit_of(screen):
    return 2 / oracle.steepest(screen.rows, screen.cost)


def counts_on_the_cut(screen):
    """Each step on the cut multiplies the height by one factor, until a ten-thousandth is left."""
    steepest = oracle.steepest(screen.rows, screen.cost)
    factors = [(1 - float(rate) * steepest) ** 2 for rate in rates_on(screen)[:2]]
    return [ceil(log(1e-4) / log(factor)) for factor in factors]


def verdicts_on(screen):
    texts = texts_of(screen.end_of("advice"))
    return tuple(each for text in texts for each in VERDICTS if text.endswith(each))


def landings(shot):
    """The heights on the frame from which the marble has hopped, on the slice."""
    return [-mark.bounds.middle[1] for mark in shot.marks if mark.kind == "step"]


def check_the_race(screen, settings=""):
    slow, good, wild = counts_by_oracle(screen, settings)
    assert wild is None
    assert screen.cue("which").ask.answer == 2
    assert good < slow
    assert verdicts_on(screen) == VERDICTS
    on_the_cut = counts_on_the_cut(screen)
    said = [numbers(screen.cue(beat).caption)[-1].value for beat in ("smallest", "middle")]
    scores = [text for text in texts_of(screen.end_of("middle")) if ": " in text and "α" in text]
    assert said == [numbers(text)[-1].value for text in scores[:2]] == on_the_cut
    assert ["✓" in text for text in scores] == [False, True, False]
    assert numbers(screen.cue("whole_bowl").caption)[-1].value == good
    assert f"step {good}" in texts_of(screen.end_of("whole_bowl"))
    (limit,) = stated("α", screen.cue("at_the_limit").caption)
    assert abs(float(limit.value) - limit_of(screen)) <= limit.step / 2


@family(without=["one_row", "equal_x"])
def test_counts_verdicts_limit_and_answer_are_the_oracles(data):
    check_the_race(play(CLIP, data))


@conventions()
def test_they_follow_the_convention(settings):
    check_the_race(play(CLIP, "builtin", settings), settings)


@family()
def test_on_the_slice_steps_fall_below_the_limit_stay_level_at_it_and_climb_past_it(data):
    screen = play(CLIP, data)
    below, at, past = (
        np.diff(landings(screen.end_of(beat)))
        for beat in ("below_the_limit", "at_the_limit", "wider")
    )
    assert below.max() < -5
    assert at == pytest.approx([0] * 5, abs=0.01)
    assert past.min() > 5


def test_the_first_steps_are_in_proportion_to_the_rates():
    screen = play(CLIP, "builtin", "rates = [0.1, 0.2, 0.5]")
    heads = [mark.bounds.left for mark in screen.end_of("rate").marks if mark.kind == "first step"]
    short, long = -np.diff(heads[1::2])
    assert long / short == pytest.approx(3)


def test_the_tempting_rate_raises_the_cost_at_every_step():
    screen, start = play(CLIP), facts(lesson_of("builtin")).start
    path = oracle.descend(screen.rows, start.w, start.b, rates_on(screen)[2], 3)
    assert np.diff([float(oracle.cost(screen.rows, *line)) for line in path]).min() > 0


@pytest.mark.parametrize(
    ("rates", "verdicts", "right"),
    [
        ("0.3, 0.01, 0.1", ("too small", "a good rate", "a good rate"), "α = 0.3"),
        ("0.5, 1, 50", ("too large",) * 3, "No clear winner"),
        ("0.0001, 0.001, 0.4106", ("too small", "too small", "too large"), "α = 0.001"),
        ("0.1, 0.1, 0.1", ("a good rate",) * 3, "No clear winner"),
    ],
)
def test_a_teachers_rates_are_judged_by_what_they_do(rates, verdicts, right):
    screen = play(CLIP, "builtin", f"rates = [{rates}]")
    assert (verdicts_on(screen), screen.right_choice) == (verdicts, right)
    assert [*clip_faults(screen), *teaching_faults(screen)] == []


def test_a_start_at_the_bottom_is_passed_over():
    at_the_bottom = lesson_of("perfect", "start = { w = 2, b = 1 }")
    assert facts(at_the_bottom).start == facts(lesson_of("perfect")).start


def test_the_charts_tell_a_rate_that_arrives_from_one_that_does_not():
    screen = play("LearningRateComparison", "builtin", "start = { w = 0, b = 0 }")
    (rate,) = stated("α", screen.cue("whole_bowl").caption)
    steps = oracle.steps_to_converge(screen.rows, 0, 0, rate.value, 5000)
    texts = texts_of(screen.end_of("chart"))
    assert {f"not there by step {steps}", f"arrives at step {steps}"} <= {*texts}
