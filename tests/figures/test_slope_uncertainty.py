import numpy as np
import pytest
from scipy import stats

from costbowl.core.facts.slope_uncertainty import facts

from support import oracle
from support.family import REFUSED, STORIES, lesson_of, rows_of
from support.screen import conventions, family, numbers, play, texts_of

CLIP = "SlopeUncertainty"
possible = family(without=REFUSED[CLIP], also=["levelling_off"])


def regression(rows):
    middle = oracle.mean(x for x, _ in rows)
    return stats.linregress(
        np.array([x - middle for x, _ in rows], float), [float(y) for _, y in rows]
    )


def marks(shot, kind):
    return [mark for mark in shot.marks if mark.kind == kind]


def centres(shot, kind):
    return np.concatenate([np.frombuffer(mark.centres) for mark in marks(shot, kind)]).reshape(
        -1, 2
    )


def is_rounded(shown, exact):
    return abs(float(shown.value) - exact) <= 0.501 * shown.step


@conventions()
def test_builtin_figures_are_the_published_ones_under_any_convention(settings):
    screen = play(CLIP, "builtin", settings)
    assert "about 0.52" in screen.cue("width").caption
    assert "−0.19 to 2.48" in screen.cue("ours").caption


@possible
def test_half_the_scatter_halves_the_standard_error(data):
    shown = facts(lesson_of(data))
    whole, half = regression(shown.view.points), regression(shown.half_scattered)
    assert half.stderr == pytest.approx(whole.stderr / 2, rel=1e-6)


@possible
def test_the_intervals_working_is_scipys(data):
    screen, rows = play(CLIP, data), rows_of(data)
    (working,) = (text for text in texts_of(screen.end_of("ours")) if "±" in text)
    slope, t, error = numbers(working)
    assert is_rounded(slope, regression(rows).slope)
    assert is_rounded(t, stats.t.ppf(0.975, len(rows) - 2))
    assert is_rounded(error, regression(rows).stderr)


@possible
def test_the_interval_the_verdict_and_the_answer_are_scipys(data):
    screen, rows = play(CLIP, data), rows_of(data)
    fit, t = regression(rows), stats.t.ppf(0.975, len(rows) - 2)
    low, high = numbers(screen.cue("ours").caption)
    assert is_rounded(low, fit.slope - t * fit.stderr)
    assert is_rounded(high, fit.slope + t * fit.stderr)
    assert numbers(screen.cue("catches").caption)[0].is_near(t)
    side = "all above 0" if fit.slope > 0 else "all below 0"
    assert (side if fit.pvalue < 0.05 else "cannot prove") in screen.cue("verdict").caption
    assert numbers(screen.right_choice)[0].is_near(fit.stderr)


@possible
def test_the_bar_measures_the_pile_and_both_halve(data):
    screen = play(CLIP, data)
    widths = []
    for beat in ("width", "more_rows"):
        slopes, (bar,) = (
            centres(screen.end_of(beat), "slope"),
            marks(screen.end_of(beat), "standard error"),
        )
        assert len(slopes) == 200
        # Slopes are drawn in columns, 18 pixels apart.
        assert slopes[:, 0].std() == pytest.approx(bar.bounds.width / 2, abs=3)
        widths.append(bar.bounds.width)
    assert widths[1] == pytest.approx(widths[0] / 2)


@possible
def test_the_bars_that_cross_the_true_slope_are_counted_and_end_as_nineteen(data):
    counts = []
    for beat in ("one_error", "catches"):
        shot = play(CLIP, data).end_of(beat)
        (truth,), bars = marks(shot, "marked slope"), marks(shot, "interval")
        ends = [np.frombuffer(bar.paths[0])[::2] for bar in bars]
        counts.append(sum(left < truth.bounds.middle[0] < right for left, right in ends))
        assert len(bars) == 20
        assert f"{counts[-1]} of 20 catch it" in texts_of(shot)
    assert counts[0] < counts[1] == 19


def test_each_sample_shown_has_the_line_that_is_drawn_and_errs_as_said():
    screen = play(CLIP)
    true_slope = -np.polyfit(*centres(screen.first_frame, "dot").T, 1)[0]
    for beat, side in (("too_high", 1), ("too_low", -1)):
        dots, (line,) = (
            centres(screen.end_of(beat), "sampled dot"),
            marks(screen.end_of(beat), "line"),
        )
        drawn = np.polyfit(*np.frombuffer(line.paths[0]).reshape(2, 2).T, 1)
        assert len(dots) == 7
        assert np.polyfit(*dots.T, 1) == pytest.approx(drawn, abs=0.01)
        assert np.sign(-drawn[0] - true_slope) == side


@pytest.mark.parametrize("story", STORIES)
def test_a_pattern_in_the_residuals_puts_the_interval_in_doubt(story):
    assert (play(CLIP, STORIES[story]).index_of("doubt") is None) == (story == "plain")
