import json
from fractions import Fraction as F

import numpy as np
import pytest

from costbowl.core.facts import (
    bowl_descent,
    feature_scaling,
    learning_rate_comparison,
    momentum,
    spread_shortcut,
    spread_table,
    stochastic_descent,
    worked_step,
)
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.steps import PLAIN, Momentum
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.maths.line import Line
from costbowl.publish.fit_report import fit_as_json

from support import oracle
from support.family import lesson_of, rows_of

ROWS, START = rows_of("builtin"), Line(F(-1), F(2))
kinds = pytest.mark.parametrize("kind", ["half-mse", "mse", "sse"])


def lesson(kind, error="predicted-observed", data="builtin"):
    return lesson_of(data, f'cost = "{kind}"\nerror = "{error}"')


@pytest.mark.parametrize(("error", "sign"), [("predicted-observed", 1), ("observed-predicted", -1)])
@pytest.mark.parametrize(
    ("kind", "least", "worked"),
    [("mse", 0.8927, "15 -22/3 -50/3 11/15 5/3"), ("sse", 6.2490, "45 -22 -50 2.2 5")],
)
def test_the_published_figures(kind, least, worked, error, sign):
    assert round(json.loads(fit_as_json(lesson(kind, error)))["cost"], 4) == least
    shown = worked_step.facts(lesson(kind, error))
    names = ("cost", "by_b", "by_w", "b", "w")
    assert [shown.figures[name] for name in names] == list(map(F, worked.split()))
    assert shown.before.errors.cells == (-2 * sign, -4 * sign, -5 * sign)


@kinds
def test_cost_gradient_and_curvatures(kind):
    cost = lesson(kind).cost
    assert cost(START) == oracle.cost(ROWS, START.w, START.b, kind)
    assert cost.gradient(START) == oracle.gradient(ROWS, START.w, START.b, kind)
    design = np.array([(float(x), 1) for x, _ in ROWS])
    bends = np.linalg.eigvalsh(2 * design.T @ design / oracle.divisor(ROWS, kind))
    assert list(map(float, cost.curvatures)) == pytest.approx(bends)


@kinds
@pytest.mark.parametrize("kept", [F(0), F(7, 10)])
def test_descent(kind, kept):
    run = run_descent(lesson(kind).cost, START, F(1, 50), 30, Momentum(kept) if kept else PLAIN)
    path = oracle.descend(ROWS, START.w, START.b, F(1, 50), 30, kept, kind)
    assert np.allclose([(float(run[step].w), float(run[step].b)) for step in range(31)], path)


@kinds
@pytest.mark.parametrize("data", ["builtin", "prices", "three_rows"])
def test_chosen_rates_make_each_clips_point(kind, data):
    taught = lesson(kind, data=data)
    assert bowl_descent.facts(taught).rests
    trials = learning_rate_comparison.facts(taught).trials
    verdicts = [trial.assessment.verdict for trial in trials]
    assert verdicts == [Verdict.SLOW, Verdict.GOOD, Verdict.DIVERGES]
    assert feature_scaling.facts(taught).standard.run.steps < 10
    assert stochastic_descent.facts(taught).settles
    race = momentum.facts(taught)
    assert race.plain.steps > 2 * race.heavy.steps


@pytest.mark.parametrize("clip", [spread_table, spread_shortcut])
def test_a_clip_about_x_alone_ignores_the_convention(clip):
    usual, other = lesson("half-mse"), lesson("sse", "observed-predicted")
    assert (repr(clip.facts(usual)), usual.style) == (repr(clip.facts(other)), other.style)
