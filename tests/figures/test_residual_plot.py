import re

import numpy as np
import pytest

from support import oracle
from support.family import REFUSED, STORIES, rows_of
from support.screen import conventions, family, numbers, play, stated, texts_of

possible = family(without=REFUSED["ResidualPlot"])


def shot_of(screen, words):
    return next(end for end in screen.beat_ends if words in screen.captions[end.beat])


@conventions()
def test_builtin_residuals_are_the_published_ones_under_any_convention(settings):
    screen = play("ResidualPlot", "builtin", settings)
    published = {"0.5255", "−1.0459", "0.1827", "−0.8888", "1.8184", "0.2398", "−0.8317"}
    assert published <= set(texts_of(shot_of(screen, "add up to 0")))
    assert "s ≈ 1.1179" in screen.text
    assert "too few dots to tell" in screen.captions[-1]


@possible
def test_the_worked_residual_is_a_rows_and_can_be_redone(data):
    rows, texts = rows_of(data), texts_of(shot_of(play("ResidualPlot", data), "observed value"))
    (observed, predicted), (result,) = (numbers(text) for text in texts if text[0] in "=≈")
    residual, y = max(zip(oracle.residuals(rows), (y for _, y in rows), strict=True))
    if len(rows) > 200:
        residual, y = min(
            ((e, y) for e, (_, y) in zip(oracle.residuals(rows), rows, strict=True)),
            key=lambda row: abs(row[0] - result.value) + abs(row[1] - observed.value),
        )
    assert result.is_true_of(residual)
    assert result.follows(observed.value - predicted.value)
    # A perfect fit has no greatest residual.
    assert observed.is_true_of(y) if residual else observed.value in {y for _, y in rows}


@possible
def test_the_typical_size_is_the_residual_standard_deviation(data):
    screen, variance = play("ResidualPlot", data), oracle.residual_variance(rows_of(data))
    said = stated("s", screen.text)
    assert bool(said) == bool(variance) != ("hits every dot" in screen.captions[-1])
    assert all(shown.is_near(float(variance) ** 0.5) for shown in said)


@family(without=(*REFUSED["ResidualPlot"], "rows_10000"))
def test_each_dot_stands_at_its_residual_on_the_axis(data):
    shot, rows = shot_of(play("ResidualPlot", data), "add up to 0"), rows_of(data)
    ticks = [mark for mark in shot.words if mark.kind.startswith("tick:y")]
    power = re.search(r"residual.*(× 10\S+)\)", "\n".join(texts_of(shot)))
    values = [numbers(f"{tick.layout.text} {power[1] if power else ''}")[0].value for tick in ticks]
    scale = np.polyfit(np.array(values, float), [tick.bounds.middle[1] for tick in ticks], 1)
    drawn = [np.frombuffer(mark.centres)[1::2] for mark in shot.marks if mark.kind == "dot"]
    expected = np.polyval(scale, np.array(oracle.residuals(rows), float))
    assert np.sort(np.concatenate(drawn)) == pytest.approx(np.sort(expected), abs=3)


@pytest.mark.parametrize(
    ("story", "verdict"),
    [
        ("plain", "does not prove the line right"),
        ("curve", "suggest a curve"),
        ("funnel", "suggest a funnel"),
        ("stray", "one dot strays"),
        ("lone", "sets the slope"),
    ],
)
def test_the_verdict_follows_the_data(story, verdict):
    assert verdict in play("ResidualPlot", STORIES[story]).captions[-1]


def test_rounding_noise_is_not_magnified_into_a_pattern():
    screen = play("ResidualPlot", "float_noise")
    assert "apart from rounding" in screen.captions[-1]
    assert not stated("s", screen.text)
