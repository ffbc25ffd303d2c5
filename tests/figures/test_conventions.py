"""What the clips say under another course's cost and sign."""

import re

import pytest

from support import oracle
from support.family import rows_of
from support.screen import every_clip, play, readout

STATISTICS = 'cost = "sse"\nerror = "observed-predicted"'


@every_clip()
def test_no_clip_keeps_the_default_convention(clip):
    screen = play(clip, "builtin", STATISTICS)
    said = " ".join([screen.text, *screen.captions])
    assert not re.search(r"half the mean|Halve|the half|prediction\S* minus|ŷᵢ? − y", said)


@pytest.mark.parametrize("kind", ["mse", "sse"])
def test_descent_ends_on_the_least_cost(kind):
    said = readout(play("BowlDescent", "builtin", f'cost = "{kind}"').shots[-1], "J")
    assert said.is_true_of(oracle.least_cost(rows_of("builtin"), kind))


def test_the_worked_step_says_how_its_gradients_come_from_its_errors():
    lines = play("WorkedStep", "builtin", STATISTICS).text.splitlines()
    assert "J = Σ e^2 = 45" in lines
    assert "(∂J)/(∂ b) = −2 thin Σ e = −2 × 11 = −22" in lines
    assert "(∂J)/(∂ w) = −2 thin Σ (e × x) = −2 × 25 = −50" in lines
