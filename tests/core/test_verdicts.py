import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from costbowl.core.facts import bowl_descent, stochastic_descent
from costbowl.core.facts import learning_rate_comparison as comparison
from costbowl.core.maths.convention import Convention
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.modes import bowl_modes
from costbowl.core.maths.descending.verdicts import Verdict, assess, is_ill_conditioned
from costbowl.core.maths.line import Line
from costbowl.core.maths.slices import Slice

from support import oracle
from support.family import lesson_of, rows_of

ROWS = rows_of("builtin")
COST, START, RIM = Dataset.of(ROWS).cost, Line(Fraction(-1), Fraction(2)), Fraction(20)
USUAL = [Verdict.SLOW, Verdict.GOOD, Verdict.DIVERGES]


def classroom_rows(chance):
    first, gap = chance.choice([-3, 0, 1, 1, 10, 60]), chance.choice([1, 1, 2, 5, Fraction(1, 2)])
    xs = [Fraction(first + gap * x) for x in chance.sample(range(16), chance.randint(3, 15))]
    w, b, noise = chance.uniform(-4, 4), chance.uniform(-20, 50), 10 ** chance.uniform(-1, 1)
    return [(x, Fraction(round(10 * chance.gauss(w * x + b, noise)), 10)) for x in xs]


def test_limits_are_the_published_ones():
    assert round(float(Slice(COST, START, "w").stable_limit), 4) == 0.4993
    assert round(float(COST.stable_limit), 4) == 0.4107


@pytest.mark.parametrize("free", ["w", "b"])
def test_a_slices_partial_is_as_a_finite_difference_says(free):
    cut = Slice(COST, START, free)
    ahead, behind = (cut.line_at(cut.value(START) + side) for side in (1, -1))
    rise = oracle.cost(ROWS, ahead.w, ahead.b) - oracle.cost(ROWS, behind.w, behind.b)
    assert cut.partial(START) == rise / 2
    assert oracle.gradient(ROWS, cut.lowest.w, cut.lowest.b)["wb".index(free)] == 0


def test_modes_are_the_hessians_eigenvectors():
    design = np.array([(float(x), 1) for x, _ in ROWS])
    curvatures, directions = np.linalg.eigh(design.T @ design / len(ROWS))
    offset = np.array([START.w, START.b], float) - np.array(oracle.fit(ROWS), float)
    excesses = curvatures * (offset @ directions) ** 2 / 2
    found = [(mode.curvature, mode.excess) for mode in bowl_modes(COST, START)]
    assert np.allclose(np.array(found, float).T, [curvatures, excesses])


def test_the_limit_itself_bounces_and_half_of_it_lands_in_one_step():
    cut = Slice(COST, START, "w")
    endless, direct = (
        assess(COST, cut.descend(cut.stable_limit / share, 10), RIM, 10, cut.modes)
        for share in (1, 2)
    )
    assert (endless.verdict, endless.downhill, direct.steps) == (Verdict.ENDLESS, False, 1)


def test_a_tiny_rate_needs_steps_in_inverse_proportion():
    tiny, small = (assess(COST, run_descent(COST, START, Fraction(1, 10**n)), RIM) for n in (30, 6))
    assert tiny.verdict is Verdict.SLOW
    assert tiny.steps == pytest.approx(small.steps * 10**24, rel=1e-5)


def test_a_large_rate_diverges_and_is_not_downhill():
    found = bowl_descent.facts(lesson_of("overshoot")).assessment
    assert (found.verdict, found.downhill, found.leaves) == (Verdict.DIVERGES, False, True)


def test_a_start_on_the_valley_floor_is_not_held_to_the_walls_limit():
    lesson = lesson_of("never_settles")
    rolled, raced = bowl_descent.facts(lesson), comparison.facts(lesson)
    assert (rolled.assessment.verdict, rolled.rests) == (Verdict.ZIGZAG, True)
    assert raced.trials[1].run.rate < raced.section.limit == 2 < raced.trials[2].run.rate
    assert [trial.assessment.verdict for trial in raced.trials] == USUAL


def test_a_start_straight_up_the_side_of_a_narrow_bowl_has_no_long_valley():
    shown = comparison.facts(lesson_of("momentum"))
    assert is_ill_conditioned(shown.view.cost)
    assert not shown.trials[1].assessment.long_valley
    assert comparison.facts(lesson_of("builtin")).trials[1].assessment.long_valley


def test_from_near_the_bottom_the_race_waits_for_the_diverging_marble_to_leave():
    wild = comparison.facts(lesson_of("near_bottom")).trials[2]
    assert wild.assessment.leaves


def test_one_step_can_solve_a_round_bowl():
    found = bowl_descent.facts(lesson_of("round_bowl")).assessment
    assert (found.verdict, found.steps, found.long_valley) == (Verdict.GOOD, 1, False)


def test_a_shrinking_rate_settles_on_classroom_data():
    chance = random.Random(1)
    lessons = [lesson_of("pressure")]
    lessons += [replace(lessons[0], data=Dataset.of(classroom_rows(chance))) for _ in range(40)]
    assert all(stochastic_descent.facts(lesson).settles for lesson in lessons if lesson.cost.least)


def test_verdicts_agree_with_a_simulation_of_random_classrooms():
    chance, shown, seen = random.Random(0), 40, set()
    for _ in range(300):
        rows, kind = classroom_rows(chance), chance.choice(["half-mse", "mse", "sse"])
        cost = Dataset.of(rows).cost.under(Convention(kind))
        start = Line(*(Fraction(chance.randint(-500, 500), 101) for _ in "wb"))
        design = np.array([(float(x), 1) for x, _ in rows])
        bends, directions = np.linalg.eigh(2 * design.T @ design / oracle.divisor(rows, kind))
        rate = Fraction(chance.uniform(0.02, 2.4) / bends[1])
        rim = 3 * cost(start)
        run = run_descent(cost, start, rate, shown)
        found = assess(cost, run, rim, patience=shown)

        path = np.array(oracle.descend(rows, start.w, start.b, rate, 400, kind=kind))
        costs = ((path @ design.T - [float(y) for _, y in rows]) ** 2).sum(axis=1)
        costs /= oracle.divisor(rows, kind)
        excess = costs - float(oracle.least_cost(rows, kind))
        down = np.flatnonzero(excess <= excess[0] / 10_000)
        across = (path[:2] - np.array(oracle.fit(rows), float)) @ directions[:, 1]
        in_time = len(down) and down[0] <= shown
        if abs(across[1]) > abs(across[0]):
            assert (found.verdict, found.steps) == (Verdict.DIVERGES, None)
        else:
            assert found.steps == down[0] if len(down) else found.steps > 400
            crossing = [Verdict.SLOW_ZIGZAG, Verdict.ZIGZAG]
            verdicts = crossing if across[0] * across[1] < 0 else [Verdict.SLOW, Verdict.GOOD]
            assert found.verdict is verdicts[bool(in_time)]
            on_wall = np.ceil(np.log(0.01) / np.log(abs(across[1] / across[0])))
            long = bends[1] >= 8 * bends[0] and found.steps > 3 * max(3, on_wall)
            assert found.long_valley == long
        assert found.downhill == (np.diff(costs[: run.steps + 1]) < costs[0] * 1e-13).all()
        assert found.leaves == (costs[run.steps] > rim)
        assert (run[-1].w, run[-1].b) == pytest.approx(path[run.steps].tolist(), abs=1e-9, rel=1e-9)
        seen.add(found.verdict)
    assert seen == set(Verdict) - {Verdict.STILL, Verdict.ENDLESS}
