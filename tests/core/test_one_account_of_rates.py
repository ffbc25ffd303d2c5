"""No clip contradicts another about a learning rate."""

from dataclasses import replace
from fractions import Fraction

import pytest

from costbowl.core.facts import bowl_descent, feature_scaling, momentum
from costbowl.core.facts import learning_rate_comparison as comparison
from costbowl.core.framing.playgrounds import descent_playground
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.maths.line import Line

from support.family import FAMILY, PLAYABLE_CASES, lesson_of


def with_default_rates(data):
    lesson = lesson_of(data)
    settings = lesson.settings.model_copy(update={"rate": None, "rates": None})
    return replace(lesson, settings=settings)


@pytest.mark.parametrize("data", [*FAMILY, *PLAYABLE_CASES])
def test_the_first_descent_is_the_comparisons_good_run(data):
    lesson = with_default_rates(data)
    first, good = bowl_descent.facts(lesson), comparison.facts(lesson).trials[1]
    page = descent_playground(lesson)
    assert (first.run[0], first.run.rate) == (good.run[0], good.run.rate) == (page.start, page.rate)
    assert first.assessment.steps == good.assessment.steps
    assert first.assessment.verdict is good.assessment.verdict
    assert good.assessment.verdict is Verdict.GOOD


@pytest.mark.parametrize("data", [*FAMILY, *PLAYABLE_CASES])
def test_the_later_clips_keep_to_the_comparisons_account(data):
    lesson = with_default_rates(data)
    compared, zigzag = comparison.facts(lesson), momentum.facts(lesson)
    good = compared.trials[1]
    if lesson.stats.sxx:
        usual = feature_scaling.facts(lesson).usual.run
        assert (usual[0], usual.rate, usual.steps) == (
            compared.start,
            good.run.rate,
            good.run.steps,
        )
    if zigzag.view.units == compared.view.units:
        assert (
            good.run.rate < compared.section.limit / 2 < zigzag.plain.rate < compared.section.limit
        )


def test_one_rate_from_one_start_has_one_count_in_every_clip():
    race = momentum.facts(lesson_of("builtin")).plain
    lesson = lesson_of(
        "builtin", f"rate = {float(race.rate)}\nrates = [0.01, {float(race.rate)}, 1]"
    )
    assert bowl_descent.facts(lesson).assessment.steps == race.steps
    assert comparison.facts(lesson).trials[1].assessment.steps == race.steps


def test_a_teachers_own_start_and_rates_win():
    lesson = lesson_of("builtin", "start = { w = 0, b = 0 }\nrate = 0.3\nrates = [0.01, 0.2, 0.55]")
    first, trials = bowl_descent.facts(lesson).run, comparison.facts(lesson).trials
    assert first.rate == Fraction("0.3")
    assert [float(trial.run.rate) for trial in trials] == [0.01, 0.2, 0.55]
    assert {first[0], *(trial.run[0] for trial in trials)} == {Line(Fraction(0), Fraction(0))}
