from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from costbowl.core.framing.starts import above_the_bottom
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.descending.convergence import run_to_convergence, steps_to_converge
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.modes import bowl_modes
from costbowl.core.maths.line import Line

from support import oracle
from support.family import rows_of

START = Line(Fraction(-2), Fraction(7))


def shares_left(rows, rate, steps, momentum=0):
    least, floats = float(oracle.least_cost(rows)), [(float(x), float(y)) for x, y in rows]
    path = oracle.descend(rows, START.w, START.b, rate, steps, momentum)
    rises = [oracle.cost(floats, w, b) - least for w, b in path]
    return [rise / rises[0] for rise in rises]


def share_left_by_matrix_power(rows, start, rate, steps):
    """Squares the matrix of one step, and so needs no eigenvalues."""

    def times(one, other):
        columns = list(zip(*other, strict=True))
        return [[p * r + q * s for r, s in columns] for p, q in one]

    def decimals(matrix):
        return [[Decimal(cell.numerator) / cell.denominator for cell in row] for row in matrix]

    w, b = oracle.fit(rows)
    xx, x = oracle.mean(x * x for x, _ in rows), oracle.mean(x for x, _ in rows)
    with localcontext(prec=300):
        step = decimals([[1 - rate * xx, -rate * x], [-rate * x, 1 - rate]])
        offset = decimals([[start.w - w], [start.b - b]])
        while steps:
            offset = times(step, offset) if steps % 2 else offset
            step, steps = times(step, step), steps // 2
    end = oracle.cost(rows, w + Fraction(offset[0][0]), b + Fraction(offset[1][0]))
    least = oracle.least_cost(rows)
    return (end - least) / (oracle.cost(rows, start.w, start.b) - least)


@pytest.mark.parametrize("data", ["builtin", "three_rows", "falling", "perfect", "equal_x"])
@pytest.mark.parametrize("share", ["0.07", "0.5", "0.9", "0.99"])
def test_closed_form_counts_the_steps_of_a_real_run(data, share):
    rows = rows_of(data)
    cost = Dataset.of(rows).cost
    rate = Fraction(float(cost.stable_limit)) * Fraction(share)
    steps = steps_to_converge(bowl_modes(cost, START), rate)
    *_, before, after = shares_left(rows, rate, steps)
    assert after <= 1e-4 < before
    assert run_to_convergence(cost, START, rate).steps == steps


@pytest.mark.parametrize(
    "rows",
    [
        *map(rows_of, ["years", "prices", "tiny", "close_x"]),
        [(Fraction(10**30 + x), Fraction(x * x)) for x in range(4)],
    ],
)
def test_a_count_of_billions_is_right_to_the_step(rows):
    cost = Dataset.of(rows).cost
    start, rate = Line(Fraction(0), cost.mean_y), 1 / (1 + cost.hessian[0])
    steps = steps_to_converge(bowl_modes(cost, start), rate)
    assert steps > 10**7
    before, after = (share_left_by_matrix_power(rows, start, rate, k) for k in (steps - 1, steps))
    assert after <= Fraction(1, 10_000) < before


@pytest.mark.parametrize("data", ["years", "prices", "tiny"])
def test_any_step_of_a_long_run_is_right_and_its_trail_is_short(data):
    rows = rows_of(data)
    cost = Dataset.of(rows).cost
    start, rate = Line(Fraction(0), cost.mean_y), Fraction(19, 10) / (1 + cost.hessian[0])
    run = run_descent(cost, start, rate, steps=10**7)
    for step in (7, 12_345, 10**7):
        share = (cost(run[step]) - cost.least) / (cost(start) - cost.least)
        assert share == pytest.approx(share_left_by_matrix_power(rows, start, rate, step), rel=1e-9)
    assert len(run.offsets) <= 3001
    assert (run.index_at(10.5), run.index_at(10**7)) == (10.5, len(run.offsets) - 1)
    for step, (w, b) in list(zip(run.waypoints, run.offsets, strict=True))[::100]:
        line = run[step]
        assert (w, b) == pytest.approx((line.w - run.goal.w, line.b - run.goal.b), rel=1e-6)


def test_a_round_bowl_takes_one_step_at_a_rate_of_one():
    cost = Dataset.of([(Fraction(-1), Fraction(2)), (Fraction(1), Fraction(5))]).cost
    assert steps_to_converge(bowl_modes(cost, START), Fraction(1)) == 1
    assert steps_to_converge(bowl_modes(cost, cost.bottom), Fraction(1)) == 0
    with pytest.raises(ValueError, match="never converges"):
        steps_to_converge(bowl_modes(cost, START), Fraction(2))


def test_swinging_through_the_tolerance_does_not_count():
    rows, rate, momentum = rows_of("equal_x"), Fraction(1, 17), Fraction(9, 10)
    run = run_to_convergence(Dataset.of(rows).cost, START, rate, momentum)
    left = shares_left(rows, rate, 1000, momentum)
    assert min(left[: run.steps - 1]) < 1e-4 < left[run.steps - 1]
    assert max(left[run.steps :]) <= 1e-4


def test_a_start_at_the_bottom_is_passed_over():
    cost = Dataset.of(rows_of("perfect")).cost
    assert above_the_bottom(cost, START) == START
    assert above_the_bottom(cost, cost.bottom) is None


def test_momentum_on_a_needle_is_counted_as_if_every_step_were_taken():
    rows = [(Fraction(x), Fraction(y)) for x, y in [(10, 3), (11, 5), (12, 4), (13, 8)]]
    cost, start, rate = Dataset.of(rows).cost, Line(Fraction(0), Fraction(4)), Fraction(1, 200)
    run = run_to_convergence(cost, start, rate, Fraction(9, 10))
    path = oracle.descend(rows, 0, 4, rate, run.steps, 0.9)
    rises = [oracle.cost(rows, *map(Fraction, path[step])) - cost.least for step in (0, -2, -1)]
    assert len(run.recorded) < run.steps
    assert rises[1] > rises[0] / 10_000 >= rises[2]
    for step in (500, 1001, run.steps):
        assert (run[step].w, run[step].b) == pytest.approx(path[step], rel=1e-9)
