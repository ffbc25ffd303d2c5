import re

import numpy as np
import pytest

from support import oracle
from support.family import REFUSED, STORIES, rows_of
from support.screen import conventions, family, numbers, play, texts_of

CLIP = "ResidualPlot"
possible = family(without=REFUSED[CLIP], also=["levelling_off"])


def dots_of(shot):
    """Where the dots are on the data's plot, and on the residual plot."""
    drawn = [
        np.frombuffer(mark.centres).reshape(-1, 2) for mark in shot.marks if mark.kind == "dot"
    ]
    return sorted(drawn, key=lambda centres: centres[0, 0])


@conventions()
def test_builtin_residuals_are_the_published_ones_under_any_convention(settings):
    screen = play(CLIP, "builtin", settings)
    published = {"0.53", "−1.05", "0.18", "−0.89", "1.82", "0.24", "−0.83"}
    assert published <= set(texts_of(screen.end_of("named")))
    assert "≈ 1.12" in screen.cue("within").caption
    assert "too few to tell" in screen.cue("verdict").caption


@family(without=(*REFUSED[CLIP], "rows_10000"))
def test_the_worked_residual_is_the_greatest_and_can_be_redone(data):
    rows, texts = rows_of(data), texts_of(play(CLIP, data).end_of("definition"))
    (observed, predicted), (result,) = (numbers(text) for text in texts if text[0] in "=≈")
    assert result.is_true_of(max(oracle.residuals(rows)), among=observed.value)
    assert result.value == observed.value - predicted.value


@possible
def test_the_band_is_the_residual_standard_deviation_and_its_count_is_right(data):
    screen, rows = play(CLIP, data), rows_of(data)
    variance = oracle.residual_variance(rows)
    assert (screen.index_of("within") is None) == (not variance)
    if variance:
        size, within, count = numbers(screen.cue("within").caption)
        assert size.is_near(float(variance) ** 0.5)
        assert within.value == sum(each**2 < variance for each in oracle.residuals(rows))
        assert count.value == len(rows)


@family(without=(*REFUSED[CLIP], "rows_10000"))
def test_each_real_dot_ends_at_its_residual_on_the_axis(data):
    shot, rows = play(CLIP, data).shots[-1], rows_of(data)
    ticks = [mark for mark in shot.words if mark.kind.startswith("tick:y")]
    power = re.search(r"residual[^.]*(× 10\S+)\)", "\n".join(texts_of(shot)))
    values = [numbers(f"{tick.layout.text} {power[1] if power else ''}")[0].value for tick in ticks]
    scale = np.polyfit(np.array(values, float), [tick.bounds.middle[1] for tick in ticks], 1)
    expected = np.polyval(scale, np.array(oracle.residuals(rows), float))
    assert dots_of(shot)[0][:, 1] == pytest.approx(expected, abs=3)


@possible
def test_the_line_is_the_best_one_for_every_made_up_shape_whose_residuals_cancel(data):
    screen = play(CLIP, data)
    assert screen.right_choice in ("Yes, exactly", "No, it shows nothing")
    for beat in ("still_cancel", "funnel_means", "band_means"):
        on_data, levelled = dots_of(screen.end_of(beat))
        line = next(mark for mark in screen.end_of(beat).marks if mark.kind == "line")
        xs, ys = np.frombuffer(line.paths[0]).reshape(2, 2).T
        assert np.polyval(np.polyfit(*on_data.T, 1), xs) == pytest.approx(ys, abs=0.5)
        assert np.polyfit(*levelled.T, 1)[0] == pytest.approx(0, abs=1e-3)
    up, down = (
        mark for mark in screen.end_of("still_cancel").marks if mark.kind.startswith("stack")
    )
    assert up.bounds.height == pytest.approx(down.bounds.height, abs=2.5)


@pytest.mark.parametrize(
    ("data", "verdict"),
    [
        (STORIES["plain"], "no clear curve"),
        (STORIES["curve"], "make a curve"),
        (STORIES["funnel"], "make a funnel"),
        (STORIES["stray"], "One stands out"),
        (STORIES["lone"], "sets the slope"),
        ("pass_or_fail", "only two values"),
        ("float_noise", "hits every one"),
    ],
    ids=[*STORIES, "yes_or_no", "float_noise"],
)
def test_the_verdict_follows_the_data(data, verdict):
    assert verdict in play(CLIP, data).cue("verdict").caption
