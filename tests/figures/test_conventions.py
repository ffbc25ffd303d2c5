"""What the clips say under another course's cost and sign."""

import re

import pytest

from costbowl.core.lessons.catalogue import catalogue

from support import oracle
from support.family import rows_of
from support.screen import play, stated

STATISTICS = 'cost = "sse"\nerror = "observed-predicted"'


@pytest.mark.parametrize("clip", catalogue())
def test_no_clip_keeps_the_default_convention(clip):
    screen = play(clip, "builtin", STATISTICS)
    said = " ".join([screen.text, *screen.captions])
    assert not re.search(r"half the mean|Halve|the half|prediction\S* minus|ŷᵢ? − y", said)


@pytest.mark.parametrize("kind", ["mse", "sse"])
def test_descent_ends_on_the_least_cost(kind):
    (said,) = stated("J", play("BowlDescent", "builtin", f'cost = "{kind}"').captions[-1])
    assert said.is_true_of(oracle.least_cost(rows_of("builtin"), kind))


def test_the_worked_step_says_how_its_gradients_come_from_its_errors():
    captions = " ".join(play("WorkedStep", "builtin", STATISTICS).captions)
    assert "the sum of their squares: 45." in captions
    assert "minus twice the sum of the errors: −22." in captions
