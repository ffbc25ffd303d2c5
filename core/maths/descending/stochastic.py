"""Descent that looks at one random row a step."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count, islice

from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descending.descent import EXACT_STEPS, Number, Run, descend
from costbowl.core.maths.descending.modes import goal_from


def random_rows(rows: int, steps: int, seed: int) -> list[int]:
    """One of all the rows for each step, with replacement."""
    # random() is the one method whose sequence Python keeps across versions.
    chance = random.Random(seed)
    return [int(chance.random() * rows) for _ in range(steps)]


def schedule(rate: Number, halved_at: int | None) -> Iterator[Number]:
    """rate / (1 + k / halved_at) after k steps; without `halved_at`, the same rate for ever."""
    return (rate * halved_at / (halved_at + step) if halved_at else rate for step in count())


def run_stochastic(
    cost: Cost,
    start: Line,
    picked: Mapping[int, Point],
    rows: Sequence[int],
    rate: Fraction,
    halved_at: int | None = None,
) -> Run:
    """A step for each of `rows`, by that dot's error alone. `picked` holds their dots."""
    # A dot stands in for all the rows, so that its step is on average the batch step.
    goal, pull = goal_from(cost, start), rate * cost.weight
    # Seen from the goal, a dot's height is how far it is above the goal's line.
    floats = {row: (float(dot.x), float(-goal.height_above(dot))) for row, dot in picked.items()}
    first = float(start.w - goal.w), float(start.b - goal.b)
    offsets = _walk(first, [floats[row] for row in rows], schedule(float(pull), halved_at))
    early = [picked[row] for row in rows[:EXACT_STEPS]]
    exact = _walk((start.w, start.b), early, schedule(pull, halved_at))
    lines = tuple(Line(w, b) for w, b in exact)
    return Run(rate, goal, len(rows), lines, recorded=tuple(offsets))


def _walk(
    start: tuple[Number, Number], dots: Sequence[tuple[Number, Number]], rates: Iterable[Number]
) -> Iterator[tuple[Number, Number]]:
    waiting = iter(dots)

    def gradient(w: Number, b: Number) -> tuple[Number, Number]:
        x, y = next(waiting)
        error = w * x + b - y
        return error * x, error

    return descend(start, gradient, islice(rates, len(dots)), momentum=start[0] * 0)
