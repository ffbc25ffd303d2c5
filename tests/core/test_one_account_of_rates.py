"""No clip contradicts another about a learning rate."""

from dataclasses import replace
from fractions import Fraction

import pytest

from costbowl.core.facts import bowl_descent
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


def test_a_teachers_own_start_and_rates_win():
    lesson = lesson_of("builtin", "start = { w = 0, b = 0 }\nrate = 0.3\nrates = [0.01, 0.2, 0.55]")
    first, trials = bowl_descent.facts(lesson).run, comparison.facts(lesson).trials
    assert first.rate == Fraction("0.3")
    assert [float(trial.run.rate) for trial in trials] == [0.01, 0.2, 0.55]
    assert {first[0], *(trial.run[0] for trial in trials)} == {Line(Fraction(0), Fraction(0))}
