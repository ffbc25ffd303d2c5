"""Runs gradient descent on any objective."""

from fractions import Fraction
from itertools import repeat
from math import isfinite

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.quadratic import run_in_closed_form, run_with_momentum
from costbowl.core.maths.descending.run import DIVERGENCE_FACTOR, Run
from costbowl.core.maths.descending.steps import PLAIN, Momentum, Plain, StepRule, descend
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Objective

# How long a run is unless it is told: one in closed form, and one that takes each step.
MOST_STEPS, SIMULATED_STEPS = 10**12, 10_000


def run_descent(
    objective: Objective,
    start: Line,
    rate: Fraction,
    steps: int | None = None,
    rule: StepRule = PLAIN,
) -> Run:
    """Descends from the start for so many steps, or for fewer if it diverges.

    On the quadratic cost, the first steps of plain descent and of momentum are exact, and plain
    descent is in closed form, so that it may take billions.
    """
    if isinstance(objective, QuadraticCost) and isinstance(rule, Plain):
        return run_in_closed_form(objective, start, rate, MOST_STEPS if steps is None else steps)
    steps = SIMULATED_STEPS if steps is None else steps
    if isinstance(objective, QuadraticCost) and isinstance(rule, Momentum):
        return run_with_momentum(objective, start, rate, steps, rule)
    return _simulate(objective, start, rate, steps, rule)


def _simulate(objective: Objective, start: Line, rate: Fraction, steps: int, rule: StepRule) -> Run:
    """Takes each step in floats, and stops before one at which J is huge or undefined."""
    first = float(start.w), float(start.b)
    if not isfinite(height := float(objective.values(*first))):
        raise ValueError(f"the objective has no finite value at the start, {first}")
    ceiling = max(abs(height), 1.0) * DIVERGENCE_FACTOR
    points, lowest, least = [], first, height
    for point in descend(first, objective.partials, repeat(float(rate), steps), rule):
        if not all(map(isfinite, point)):
            break
        if not abs(height := float(objective.values(*point))) <= ceiling:
            break
        points.append(point)
        if height <= least:
            lowest, least = point, height
    offsets = tuple((w - lowest[0], b - lowest[1]) for w, b in points)
    goal = Line(Fraction(lowest[0]), Fraction(lowest[1]))
    return Run(rate, goal, len(points) - 1, (start,), recorded=offsets)
