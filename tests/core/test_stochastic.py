from fractions import Fraction

import pytest

from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.descending.stochastic import random_rows, run_stochastic
from costbowl.core.maths.line import Line

from support.family import rows_of


def test_a_seed_gives_the_same_rows_on_every_python():
    # Random(1).random() begins 0.134…, 0.847…, 0.763…, 0.255…
    assert random_rows(1000, 4, seed=1) == [134, 847, 763, 255]


def test_every_row_can_be_picked():
    assert set(random_rows(7, 200, seed=1)) == set(range(7))


@pytest.mark.parametrize("halved_at", [None, 10])
def test_each_step_follows_one_dots_error(halved_at):
    dots = [Point(*row) for row in rows_of("builtin")]
    rows, rate, w, b = random_rows(7, 60, seed=3), Fraction(1, 10), Fraction(0), Fraction(4)
    run = run_stochastic(
        Dataset.of(dots).cost, Line(w, b), dict(enumerate(dots)), rows, rate, halved_at
    )
    assert run.steps == 60
    for done, row in enumerate(rows):
        x, y = dots[row]
        push = (w * x + b - y) * rate / (1 + Fraction(done, halved_at) if halved_at else 1)
        w, b = w - push * x, b - push
        reached = run[done + 1]
        assert abs(reached.w - w) + abs(reached.b - b) <= (0 if done < 6 else 1e-12)


def test_each_step_of_a_mini_batch_follows_its_rows_mean_gradient():
    dots = [Point(*row) for row in rows_of("builtin")]
    rows, rate, w, b = random_rows(7, 32, seed=3), Fraction(1, 10), Fraction(0), Fraction(4)
    cost = Dataset.of(dots).cost
    run = run_stochastic(cost, Line(w, b), dict(enumerate(dots)), rows, rate, batch_size=3)
    assert run.steps == 11
    for done in range(11):
        batch = [dots[row] for row in rows[3 * done : 3 * done + 3]]
        pushes = [((w * x + b - y) * rate / len(batch), x) for x, y in batch]
        w, b = w - sum(push * x for push, x in pushes), b - sum(push for push, _ in pushes)
        reached = run[done + 1]
        assert abs(reached.w - w) + abs(reached.b - b) <= (0 if done < 6 else 1e-12)
