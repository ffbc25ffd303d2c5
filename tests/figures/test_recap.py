import re

import numpy as np
import pytest
from scipy import stats

from costbowl.core.lessons.catalogue import catalogue

from support import oracle
from support.audit import clip_faults
from support.family import lesson_of, rows_of
from support.screen import conventions, family, numbers, play, readout, stated, texts_of

NO_DESCENT = (
    'clips = ["SlopeFormula", "Prediction", "RSquared", "ResidualPlot", "SlopeUncertainty"]'
)
DESCENT = 'clips = ["LearningRateComparison", "Recap"]'


def beats(screen):
    return [cue.id.partition(".")[2] for cue in screen.cues][2:-2]


def test_the_whole_lesson_ends_on_a_picture_for_each_of_six_points():
    screen = play("Recap")
    assert " ".join(beats(screen)) == "squares bowl descent slope r_squared overfitting misses"
    assert screen.right_choice == "Least squared error"
    assert len(re.findall(r"^\d\. ", screen.closing_text, re.MULTILINE)) == 6
    assert {"square", "star", "trail", "gone", "miss"} <= {m.kind for m in screen.shots[-1].marks}
    assert "ŷ ≈ 1.14x + 1.05" in screen.captions[-1]


@pytest.mark.parametrize(
    ("clips", "points"),
    [
        ('clips = ["Momentum", "Recap"]', "squares"),
        ('clips = ["UpdateRule", "Recap"]', "squares descent"),
        ('clips = ["Logistic", "Recap"]', "squares logistic"),
        (DESCENT, "squares bowl descent rate"),
        (NO_DESCENT, "squares mean_point slope r_squared residuals interval"),
    ],
)
def test_it_recalls_only_what_the_lesson_taught_and_never_rescales(clips, points):
    screen = play("Recap", "years", clips)
    assert beats(screen) == points.split()
    assert not re.search("u = |ᵤ", screen.text)


@conventions()
def test_the_least_cost_follows_the_convention(settings):
    screen = play("Recap", "builtin", settings)
    least = oracle.least_cost(screen.rows, screen.cost)
    assert readout(screen.end_of("squares"), "J").is_true_of(least)


@family()
def test_the_figures_of_the_fit_are_this_datas(data):
    screen, rows = play("Recap", data, NO_DESCENT), rows_of(data)
    assert screen.cues[-1].end < 100
    if not (fit := oracle.fit(rows)):
        assert beats(screen) == ["squares"]
        assert "tied" in screen.captions[-1]
        return
    total, left = oracle.spread([(y, x) for x, y in rows]), oracle.least_cost(rows, "sse")
    shares = stated("R²", screen.text)
    assert shares[0].is_true_of(1 - left / total) if total > left else not shares
    if "interval" in beats(screen):
        error = np.sqrt(float(left / (len(rows) - 2) / oracle.spread(rows)))
        margin = stats.t.ppf(0.975, len(rows) - 2) * error
        shown = numbers("\n".join(texts_of(screen.end_of("interval"))))
        for end in (float(fit[0]) - margin, float(fit[0]) + margin):
            assert any(each.value and abs(float(each.value) - end) < error / 10 for each in shown)
        caption = screen.cue("interval").caption
        assert "roughly" in caption or ("includes 0" in caption) == (abs(fit[0]) <= margin)


@pytest.mark.parametrize("data", ["builtin", "years", "prices"])
def test_one_marble_reaches_the_least_cost_and_the_other_climbs(data):
    facts, rows = catalogue()["Recap"].facts(lesson_of(data, DESCENT)), rows_of(data)

    def squares(run):
        lines = (run[step] for step in range(run.steps + 1))
        return [float(sum((line.w * x + line.b - y) ** 2 for x, y in rows)) for line in lines]

    sinking, climbing = squares(facts.run), squares(facts.diverging)
    assert sinking == sorted(sinking, reverse=True)
    assert sinking[-1] == pytest.approx(float(oracle.least_cost(rows, "sse")), rel=1e-2)
    assert len(climbing) > 3
    assert climbing == sorted(set(climbing))


def test_the_curve_misses_the_unseen_dot_by_what_the_screen_says():
    overfit = catalogue()["Recap"].facts(lesson_of("builtin")).overfit
    assert sorted([*overfit.seen, overfit.unseen]) == rows_of("builtin")
    (xs, ys), (x, y) = np.array(overfit.seen, float).T, map(float, overfit.unseen)
    miss = abs(np.polyval(np.polyfit(xs, ys, len(xs) - 1), x) - y)
    assert f"about {miss:.2g} cm" in texts_of(play("Recap").end_of("misses"))


def test_a_warning_from_the_residuals_is_kept_and_puts_the_interval_in_doubt():
    assert "warn us" in play("Recap", "outlier").cue("residuals").caption
    assert "roughly" in play("Recap", "outlier", NO_DESCENT).cue("interval").caption
    assert "roughly" not in play("Recap", "builtin", NO_DESCENT).cue("interval").caption


@pytest.mark.sweep
@pytest.mark.parametrize("clips", [NO_DESCENT, 'clips = ["LearningRateComparison", "Logistic"]'])
@family()
def test_the_points_that_the_whole_lesson_has_no_room_for_pass_the_audit(data, clips):
    assert not list(clip_faults(play("Recap", data, clips)))
