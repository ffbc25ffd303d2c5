"""While a clip descends in u, the line in the file's units is on screen and keeps step."""

import pytest

from support import oracle
from support.family import rows_of
from support.screen import numbers, play, readout


def units_legend(shot):
    texts = [mark.layout.text for mark in shot.words if mark.kind == "original equation"]
    return numbers(texts[0].replace("− ", "−")) if texts else None


def test_it_is_the_line_of_the_readouts_and_ends_as_the_exact_fit():
    screen = play("BowlDescent", "years", "digits = 5")
    (x, _), (u, _) = rows_of("years")[-1], screen.rows[-1]
    shots = [shot for shot in screen.moving if units_legend(shot) and readout(shot, "wᵤ")]
    assert len({units_legend(shot)[0].value for shot in shots}) > 3
    for shot in shots:
        w, b = (shown.value for shown in units_legend(shot))
        in_u = readout(shot, "wᵤ").value * u + readout(shot, "bᵤ").value
        assert w * x + b == pytest.approx(in_u, abs=1e-4)
    for shown, exact in zip(
        units_legend(screen.shots[-1]), oracle.fit(rows_of("years")), strict=True
    ):
        assert shown.is_true_of(exact)


def test_it_is_left_out_where_the_plot_shows_lines_that_it_does_not_follow():
    screen = play("LearningRateComparison", "years")
    assert not any(map(units_legend, screen.shots))
    assert "the steps use (x − 1950) / 20 as input" in screen.text
    assert not any(map(units_legend, play("Momentum", "years").moving))
