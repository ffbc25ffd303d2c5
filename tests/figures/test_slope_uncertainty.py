import numpy as np
import pytest
from scipy import stats

from costbowl.core.facts.slope_uncertainty import facts

from support import oracle
from support.family import REFUSED, STORIES, lesson_of, rows_of
from support.screen import conventions, family, numbers, play

possible = family(without=REFUSED["SlopeUncertainty"])


def line_with(screen, words):
    return next(line for line in [*screen.captions, *screen.text.split("\n")] if words in line)


def regression(rows):
    middle = oracle.mean(x for x, _ in rows)
    return stats.linregress(
        np.array([x - middle for x, _ in rows], float), [float(y) for _, y in rows]
    )


@conventions()
def test_builtin_figures_are_the_published_ones_under_any_convention(settings):
    screen = play("SlopeUncertainty", "builtin", settings)
    assert "≈ 0.5193" in screen.text
    assert "1.1429 ± 1.3349" in screen.closing_text
    assert "too few dots" in screen.captions[-1]


@possible
def test_the_standard_error_is_scipys_and_can_be_redone(data):
    screen, rows = play("SlopeUncertainty", data), rows_of(data)
    size, spread, error = numbers(line_with(screen, "x̄)"))[-3:]
    assert size.is_near(float(oracle.residual_variance(rows)) ** 0.5)
    assert spread.is_near(float(oracle.spread(rows)))
    assert error.is_near(regression(rows).stderr)
    assert float(size.value) / float(spread.value) ** 0.5 == pytest.approx(
        float(error.value), abs=float(error.step)
    )


@possible
def test_the_interval_and_its_verdict_are_scipys(data):
    screen, rows = play("SlopeUncertainty", data), rows_of(data)
    fit, t = regression(rows), stats.t.ppf(0.975, len(rows) - 2)
    centre, margin = numbers(line_with(screen, "±"))
    assert centre.is_true_of(oracle.fit(rows)[0], among=margin.value)
    assert margin.is_near(t * fit.stderr)
    assert numbers(line_with(screen, "each way"))[0].is_near(t)
    side = "all above 0" if fit.slope > 0 else "all below 0"
    assert (side if fit.pvalue < 0.05 else "includes 0") in line_with(screen, "Ours")


@possible
def test_the_bars_count_every_resample_that_has_a_slope(data):
    screen = play("SlopeUncertainty", data)
    (count,) = numbers(line_with(screen, "count, of"))
    left_out = [numbers(caption)[0].value for caption in screen.captions if "left out" in caption]
    assert count.value + sum(left_out) == 200
    shot = screen.shots[-1]
    ticks = [mark for mark in shot.words if mark.kind.startswith("tick:y")]
    low, high = [tick for tick in ticks if tick.kind == ticks[-1].kind][:2]
    pitch = (low.origin[1] - high.origin[1]) / (int(high.layout.text) - int(low.layout.text))
    heights = [mark.bounds.height for mark in shot.marks if mark.kind == "bar"]
    assert sum(heights) / pitch == pytest.approx(float(count.value))
    assert ("bundles" in screen.text) == (len(rows_of(data)) > 1000)


def test_lines_are_said_to_fan_out_only_where_that_can_be_seen():
    close = "x,y\n" + "".join(f"{x},{x + (-1) ** x / 100}\n" for x in range(12))
    assert "fan out" in line_with(play("SlopeUncertainty"), "bootstrap")
    assert "barely differ" in line_with(play("SlopeUncertainty", close), "bootstrap")


def test_each_line_shown_singly_is_the_fit_of_the_dots_that_are_marked():
    shown, rows = facts(lesson_of("builtin")), rows_of("builtin")
    assert len(shown.picks) == 3
    for times, line in zip(shown.picks, shown.lines, strict=False):
        drawn = [row for row, count in zip(rows, times, strict=True) for _ in range(count)]
        assert len(drawn) == len(rows)
        assert oracle.fit(drawn) == (line.w, line.b)


@pytest.mark.parametrize("story", STORIES)
def test_a_pattern_in_the_residuals_puts_the_interval_in_doubt(story):
    screen = play("SlopeUncertainty", STORIES[story])
    assert ("do not rely" in screen.captions[-1]) == (story != "plain")
    assert any("assumes" in caption for caption in screen.captions[-2:])
