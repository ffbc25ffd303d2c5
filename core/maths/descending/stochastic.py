"""Stochastic descent on the quadratic cost: each step reads one random row, or a mini-batch."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count, islice

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descending.modes import goal_from
from costbowl.core.maths.descending.run import EXACT_STEPS, Run
from costbowl.core.maths.descending.steps import Number, descend
from costbowl.core.maths.line import Line


def random_rows(rows: int, steps: int, seed: int) -> list[int]:
    """Picks a row at random for each step, with replacement."""
    # random() is the one method whose sequence Python keeps across versions.
    chance = random.Random(seed)
    return [int(chance.random() * rows) for _ in range(steps)]


def rate_at(rate: Number, halved_at: int | None, step: int) -> Number:
    """The rate after so many steps: rate / (1 + step / halved_at), or constant for None."""
    return rate * halved_at / (halved_at + step) if halved_at else rate


def schedule(rate: Number, halved_at: int | None) -> Iterator[Number]:
    """Each step's rate in turn."""
    return (rate_at(rate, halved_at, step) for step in count())


def pulled_by(dot: Point, line: Line, cost: QuadraticCost, rate: Fraction) -> Line:
    """The line after a step that reads this dot alone. Over all dots, the mean is the full step."""
    push = rate * cost.weight * line.height_above(dot)
    return Line(line.w - push * dot.x, line.b - push)


def run_stochastic(
    cost: QuadraticCost,
    start: Line,
    picked: Mapping[int, Point],
    rows: Sequence[int],
    rate: Fraction,
    halved_at: int | None = None,
    batch_size: int = 1,
) -> Run:
    """Descends through `rows` in order, `batch_size` of them a step. `picked` holds their dots."""
    if cost.penalty:
        raise ValueError("stochastic descent takes no ridge penalty")
    # A batch stands in for all the rows, so that its step is on average the full step.
    goal, scaled = goal_from(cost, start), rate * cost.weight
    # Seen from the goal, a dot's height is how far it is above the goal's line.
    floats = {row: (float(dot.x), float(-goal.height_above(dot))) for row, dot in picked.items()}
    first, dots = (float(start.w - goal.w), float(start.b - goal.b)), [floats[row] for row in rows]
    offsets = tuple(_descend_by_batch(first, dots, batch_size, schedule(float(scaled), halved_at)))
    early = [picked[row] for row in rows[: EXACT_STEPS * batch_size]]
    exact = _descend_by_batch((start.w, start.b), early, batch_size, schedule(scaled, halved_at))
    lines = tuple(Line(w, b) for w, b in exact)
    return Run(rate, goal, len(offsets) - 1, lines, recorded=offsets)


def _descend_by_batch(
    start: tuple[Number, Number],
    dots: Sequence[tuple[Number, Number]],
    size: int,
    rates: Iterable[Number],
) -> Iterator[tuple[Number, Number]]:
    """Takes one step for each batch of dots, down that batch's half mean squared error."""
    firsts = range(0, len(dots), size)
    batches = (dots[first : first + size] for first in firsts)

    def gradient(w: Number, b: Number) -> tuple[Number, Number]:
        batch, by_w, by_b = next(batches), w * 0, b * 0
        for x, y in batch:
            error = w * x + b - y
            by_w, by_b = by_w + error * x, by_b + error
        return by_w / len(batch), by_b / len(batch)

    return descend(start, gradient, islice(rates, len(firsts)))
