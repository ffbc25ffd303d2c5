"""What "converged" means in every clip, and how many steps it takes.

A descent has converged once it is 99.99% of the way down from its first J to the least J, and
stays there. That share is the same in any units of x and under any convention for J.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal, localcontext
from fractions import Fraction
from operator import mul

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.modes import Mode, bowl_modes, limit_from
from costbowl.core.maths.descending.quadratic import excess_cost
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.steps import Momentum
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude, square_root

TOLERANCE = Fraction(1, 10_000)
# Long enough for the swings of momentum to die away, or an endless bounce to be plain.
_SHORTEST_WATCH = 300
_LONGEST_SIMULATION, _SWINGS_GONE = 30_000, 1000


def steps_to_converge(modes: Sequence[Mode], rate: Fraction) -> int:
    """How many steps plain descent takes to converge, worked out in closed form."""
    if not modes:
        return 0
    drop = sum((mode.excess for mode in modes), Fraction(0))
    return _steps_below(modes, rate, drop * TOLERANCE)


def _steps_below(modes: Sequence[Mode], rate: Fraction, excess: Fraction) -> int:
    """How many plain steps bring J − least J down to this excess."""
    factors = [(1 - rate * mode.curvature) ** 2 for mode in modes]
    if max(factors) >= 1:
        raise ValueError("Descent never converges at this rate")
    # Every digit of the count needs a digit of the factors, and so does every 9 that opens them.
    with localcontext(prec=60 + 2 * abs(magnitude(1 - max(factors)))):
        excesses = [_decimal(mode.excess) for mode in modes]
        return _first_below(excesses, list(map(_decimal, factors)), _decimal(excess))


def run_to_convergence(
    cost: QuadraticCost, start: Line, rate: Fraction, momentum: Fraction = Fraction(0)
) -> Run:
    """Descends until it has converged. The rate must be one that converges.

    With momentum, a crossing of the tolerance that it swings back out of does not count.
    """
    steps = steps_to_converge(bowl_modes(cost, start), rate)
    if not (momentum and steps):
        return run_descent(cost, start, rate, steps)
    if steps > _LONGEST_SIMULATION:
        return _long_momentum_run(cost, start, rate, momentum)
    run = run_descent(cost, start, rate, max(_SHORTEST_WATCH, 2 * steps), Momentum(momentum))
    shares, tolerance = excess_shares(cost, run), float(TOLERANCE)
    return run.up_to(1 + max(step for step, share in enumerate(shares) if share > tolerance))


def _long_momentum_run(cost: QuadraticCost, start: Line, rate: Fraction, momentum: Fraction) -> Run:
    """A run with momentum that is too long to simulate, finished in closed form.

    Once its swings have died, momentum is plain descent at a greater rate.
    """
    valley = bowl_modes(cost, start)[0]
    pull = rate * valley.curvature
    # The offset after k steps is share × slowᵏ + (1 − share) × fastᵏ.
    half = (1 + momentum - pull) / 2
    root = square_root(half**2 - momentum, 40 - 3 * magnitude(pull))
    slow, fast = half + root, half - root
    share = (1 - pull - fast) / (slow - fast)
    slow_mode = Mode(valley.curvature, share * valley.w, share * valley.b)
    greater = (1 - slow) / valley.curvature
    steps = _steps_below([slow_mode], greater, (cost(start) - cost.least) * TOLERANCE)
    early = run_descent(cost, start, rate, _SWINGS_GONE, Momentum(momentum))
    return replace(early, steps=steps, decays=(slow_mode.decay(greater),))


def run_to_rest(
    cost: QuadraticCost, start: Line, rate: Fraction, at_rest: Callable[[Line], bool]
) -> Run:
    """Descends until it has converged and `at_rest` holds.

    At a rate that does not converge, it goes on until the bouncing or the divergence is plain.
    """
    modes, limit = bowl_modes(cost, start), limit_from(cost, start)
    if modes and rate == limit:
        return run_descent(cost, start, rate, _SHORTEST_WATCH)
    run = run_descent(cost, start, rate)
    return run if modes and rate > limit else run.until(at_rest, steps_to_converge(modes, rate))


def excess_shares(cost: QuadraticCost, run: Run) -> tuple[float, ...]:
    """At each waypoint, J − least J as a share of the start's, which must not be 0."""
    excesses = list(map(excess_cost(cost), run.offsets))
    return tuple(excess / excesses[0] for excess in excesses)


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def _first_below(shares: list[Decimal], factors: list[Decimal], limit: Decimal) -> int:
    """The least k with Σ share × factorᵏ ≤ limit, found one binary digit at a time."""
    leaps = [factors]
    while sum(map(mul, shares, leaps[-1])) > limit:
        leaps.append([factor**2 for factor in leaps[-1]])
    steps = 0
    for doublings, leap in reversed(list(enumerate(leaps))):
        if sum(after := list(map(mul, shares, leap))) > limit:
            shares, steps = after, steps + 2**doublings
    return steps + 1
