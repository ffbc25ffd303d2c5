"""Logistic regression and the choice of an outcome, against SciPy."""

from fractions import Fraction as F

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit

from costbowl.core.errors import ImpossibleClip
from costbowl.core.facts import log_loss, logistic
from costbowl.core.framing.outcome import outcome_of
from costbowl.core.maths.classification import Classes, choose_threshold
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.line import Line
from costbowl.core.maths.logistic import SigmoidCost

from support import logistic_oracle as oracle
from support.family import FAMILY, PLAYABLE_CASES, REFUSED, lesson_of, rows_of

PLAYING = [name for name in (*FAMILY, *PLAYABLE_CASES) if name not in REFUSED["Logistic"]]
NUMERIC = [text for name, text in oracle.OUTCOMES.items() if name != "words"]


def test_the_builtin_lesson_has_the_published_figures():
    lesson = lesson_of("builtin")
    fit = {"w": 2.7592, "b": -4.6149}
    assert logistic.facts(lesson).figures == pytest.approx({**fit, "threshold": 2.5}, abs=5e-5)
    assert log_loss.facts(lesson).figures == pytest.approx({**fit, "cost": 0.3817}, abs=5e-5)


@pytest.mark.parametrize("data", [*PLAYING, *NUMERIC])
def test_the_fit_is_scipys_and_exists_only_where_the_groups_overlap(data):
    _, outcome, classes = outcome_of(lesson_of(data), "Logistic")
    xs, yes = oracle.labelled(rows_of(data), outcome.threshold)
    assert 0 < yes.sum() < len(yes)
    assert (classes.best is not None) == oracle.overlaps(xs, yes)
    fit = classes.best or classes.parting_line()
    right = sum((fit(x) > 0) == (y > outcome.threshold) for x, y in rows_of(data))
    assert classes.count_right(fit) == right
    if classes.best:
        w, b, least = oracle.best_fit(xs, yes)
        assert [float(fit(F(x))) for x in xs] == pytest.approx(w * xs + b, rel=1e-5, abs=1e-5)
        assert classes.mean_log_loss(fit) == pytest.approx(least, rel=1e-9)
    elif classes.gap[0] < classes.gap[1]:
        assert right == len(xs)


def test_a_threshold_is_near_the_median_and_makes_the_groups_overlap_if_one_there_can():
    chance = np.random.default_rng(0)
    for _ in range(60):
        count = int(chance.integers(4, 16))
        ys = np.arange(count) + chance.normal(0, 0.8, count).round(1)
        rows = [(F(x), F(f"{y:.1f}")) for x, y in enumerate(ys)]
        xs, yes = oracle.labelled(rows, choose_threshold(Dataset.of(rows)))
        assert 0.15 * count - 1 <= yes.sum() <= 0.85 * count + 1
        middle = sorted(y for _, y in rows)[count // 3 : count - count // 3 - 1]
        if any(oracle.overlaps(*oracle.labelled(rows, y)) for y in middle):
            assert oracle.overlaps(xs, yes)


def test_a_y_that_is_nearly_always_its_greatest_value_still_splits():
    ys = [1, 3, *[9] * 30]
    assert 3 <= choose_threshold(Dataset.of((F(x), F(y)) for x, y in enumerate(ys))) < 9


def test_positive_and_threshold_steer_the_fit():
    usual, swapped = (
        logistic.facts(lesson_of("pass_or_fail", keys)).figures for keys in ("", "positive = 0")
    )
    assert (swapped["w"], swapped["b"]) == pytest.approx((-usual["w"], -usual["b"]))
    w, b, _ = oracle.best_fit(*oracle.labelled(rows_of("builtin"), 4))
    figures = logistic.facts(lesson_of("builtin", "threshold = 4")).figures
    assert figures == pytest.approx({"w": w, "b": b, "threshold": 4})


@pytest.mark.parametrize("is_log_loss", [True, False])
def test_bins_keep_five_digits_of_a_long_tail_and_the_gradient_is_the_costs(is_log_loss):
    chance = np.random.default_rng(1)
    xs = np.sort(chance.lognormal(3, 1, 20_000).round(3))
    yes = chance.random(len(xs)) < expit(0.08 * xs - 2)
    classes = Classes(Dataset.of((F(str(x)), F(int(y))) for x, y in zip(xs, yes, strict=True)))
    cost = SigmoidCost(classes.outcomes.binned(500), classes.units, is_log_loss)
    assert len(cost.bins) <= 2000
    for w, b in ((0.08, -2.0), (-0.2, 6.0)):
        squared = np.mean((expit(w * xs + b) - yes) ** 2)
        whole = oracle.mean_log_loss(xs, yes, w, b) if is_log_loss else squared
        assert cost(Line(F(w), F(b))) == pytest.approx(whole, rel=1e-5)
        assert cost.values(np.array([w]), np.array([b])) == pytest.approx(whole, rel=1e-5)
        slopes = approx_fprime([w, b], lambda point: cost.values(*point))
        assert cost.partials(w, b) == pytest.approx(slopes, abs=1e-5)


@pytest.mark.parametrize("clip", [logistic, log_loss])
@pytest.mark.parametrize(("data", "cause"), [("equal_x", "every x"), ("constant_y", "every y")])
def test_data_with_no_outcome_to_predict_is_refused(clip, data, cause):
    with pytest.raises(ImpossibleClip, match=f"{cause} is the same. Add a row"):
        clip.facts(lesson_of(data))
