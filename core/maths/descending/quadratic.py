"""Descent on the quadratic cost, whose first steps are exact and whose goal is known."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import repeat, takewhile

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.modes import bowl_modes, goal_from
from costbowl.core.maths.descending.run import DIVERGENCE_FACTOR, EXACT_STEPS, Offset, Run
from costbowl.core.maths.descending.steps import PLAIN, Momentum, StepRule, descend
from costbowl.core.maths.line import Line


def run_in_closed_form(cost: QuadraticCost, start: Line, rate: Fraction, steps: int) -> Run:
    """Plain descent, with a formula for every step. It ends early if it diverges."""
    decays = tuple(mode.decay(rate) for mode in bowl_modes(cost, start))
    run = replace(_exact_beginning(cost, start, rate, steps, PLAIN), decays=decays)
    if rate <= cost.stable_limit:
        return run
    ceiling = _greatest_excess(cost, start)
    return run.until(lambda line: cost(line) - cost.least > ceiling)


def run_with_momentum(
    cost: QuadraticCost, start: Line, rate: Fraction, steps: int, rule: Momentum
) -> Run:
    """Descent with momentum, step by step. It ends early if it diverges."""
    run = _exact_beginning(cost, start, rate, steps, rule)
    ww, wb, bb = map(float, cost.hessian)
    offsets = descend(
        (float(start.w - run.goal.w), float(start.b - run.goal.b)),
        lambda w, b: (ww * w + wb * b, wb * w + bb * b),
        repeat(float(rate), steps),
        rule,
    )
    excess, ceiling = excess_cost(cost), float(_greatest_excess(cost, start))
    recorded = tuple(takewhile(lambda offset: excess(offset) <= ceiling, offsets))
    return replace(run, recorded=recorded).up_to(len(recorded) - 1)


def excess_cost(cost: QuadraticCost) -> Callable[[Offset], float]:
    """A quick function from a run's offset to J − least J there."""
    variance, mean = float(cost.valley_curvature / cost.weight), float(cost.stats.mean_x)
    scale = cost.stats.count / cost.divisor

    def excess(offset: Offset) -> float:
        w, b = offset
        at_mean = w * mean + b
        return (variance * w * w + at_mean * at_mean) * scale

    return excess


def _exact_beginning(
    cost: QuadraticCost, start: Line, rate: Fraction, steps: int, rule: StepRule
) -> Run:
    """A run that has its goal and its exact steps, and nothing yet for the later ones."""
    rates = repeat(rate, min(steps, EXACT_STEPS))
    exact = descend((start.w, start.b), lambda w, b: cost.gradient(Line(w, b)), rates, rule)
    return Run(rate, goal_from(cost, start), steps, tuple(Line(w, b) for w, b in exact))


def _greatest_excess(cost: QuadraticCost, start: Line) -> Fraction:
    """The J − least J at which a run has diverged: far above both the start and y's variance."""
    stats = cost.stats
    variance = stats.syy / stats.count or stats.mean_y**2 / 4 or 1
    return max(cost(start) - cost.least, cost.weight * variance) * DIVERGENCE_FACTOR
