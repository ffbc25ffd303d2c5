"""Judges a descent, so that what a clip says of it comes from the run that it shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from math import ceil
from statistics import fmean

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.convergence import steps_to_converge
from costbowl.core.maths.descending.modes import Mode, bowl_modes
from costbowl.core.maths.descending.quadratic import excess_cost
from costbowl.core.maths.descending.rates import good_rate
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.rounding import roundest_between

_ILL_CONDITIONED = 8
_FEW_STEPS = 3


class Verdict(Enum):
    """How a descent behaves at its rate."""

    STILL = auto()
    SLOW = auto()
    GOOD = auto()
    ZIGZAG = auto()
    SLOW_ZIGZAG = auto()
    ENDLESS = auto()
    DIVERGES = auto()


@dataclass(frozen=True)
class Assessment:
    """What a clip may say of one descent: its verdict, its length and what can be seen of it."""

    verdict: Verdict
    # How many it takes to converge, which may be more than are shown. None if it never does.
    steps: int | None
    # Whether every step shown lowers J.
    downhill: bool
    # Whether most of the steps are spent along a valley, after the steep side is done.
    long_valley: bool
    # Whether the run ends above the rim.
    leaves: bool

    @property
    def is_good(self) -> bool:
        """Whether it converges in good time, with or without a zigzag."""
        return self.verdict in (Verdict.GOOD, Verdict.ZIGZAG)


def is_ill_conditioned(cost: QuadraticCost) -> bool:
    """Whether the bowl is long and narrow, by its condition number.

    A particular start need not have far to go along it.
    """
    return (cost.condition or 0) >= _ILL_CONDITIONED


def step_budget(cost: QuadraticCost, modes: Sequence[Mode]) -> int:
    """A round number of steps, in which the good rate converges with some to spare."""
    needed = steps_to_converge(modes, good_rate(cost.stable_limit))
    return max(10, ceil(roundest_between(needed * Fraction(13, 10), needed * Fraction(17, 10))))


def assess(
    cost: QuadraticCost,
    run: Run,
    rim: Fraction,
    patience: int | None = None,
    modes: Sequence[Mode] | None = None,
) -> Assessment:
    """Judges a plain descent that is drawn up to J = `rim`.

    A rate is slow if it takes more steps than `patience`. For a run on a slice, pass its `modes`.
    """
    modes = bowl_modes(cost, run[0]) if modes is None else modes
    if not modes:
        return Assessment(Verdict.STILL, 0, False, False, False)
    leaves = cost(run[-1]) > rim
    # Each step multiplies the offset up the wall by 1 − stride.
    stride = run.rate * modes[-1].curvature
    if stride >= 2:
        # J is convex in the step, so if the last step falls then all do.
        downhill = len(modes) > 1 and run.steps > 0 and _falls(modes, run)
        verdict = Verdict.DIVERGES if stride > 2 else Verdict.ENDLESS
        return Assessment(verdict, None, downhill, False, leaves)
    steps = steps_to_converge(modes, run.rate)
    if steps <= (patience or step_budget(cost, modes)):
        verdict = Verdict.ZIGZAG if stride > 1 else Verdict.GOOD
    else:
        verdict = Verdict.SLOW_ZIGZAG if stride > 1 else Verdict.SLOW
    on_wall = steps_to_converge(modes[1:], run.rate)
    long_valley = (
        is_ill_conditioned(cost) and len(modes) > 1 and steps > 3 * max(_FEW_STEPS, on_wall)
    )
    return Assessment(verdict, steps, True, long_valley, leaves)


def _falls(modes: Sequence[Mode], run: Run) -> bool:
    """Whether the last step lowers J. Mode by mode, so that a small fall is not rounded away."""
    change = Fraction(0)
    for mode, decay in zip(modes, run.decays, strict=True):
        before = mode.excess * Fraction(decay.after(run.steps - 1)) ** 2
        change += before * ((1 - run.rate * mode.curvature) ** 2 - 1)
    return change < 0


@dataclass(frozen=True)
class Noise:
    """What the last steps of two stochastic runs show."""

    # Whether noise, not distance still to go, is what keeps the constant rate off the bottom.
    jitters: bool
    settles: bool


def assess_noise(
    cost: QuadraticCost, batch: Run, constant: Run, shrinking: Run, tail: int
) -> Noise:
    """Compares a constant and a shrinking rate's stochastic runs over the last `tail` steps."""
    noise, calmed = (
        Fraction(fmean(map(excess_cost(cost), run.offsets[-tail:])))
        for run in (constant, shrinking)
    )
    jitters = cost.least > 0 and noise > 10 * (cost(batch[-tail]) - cost.least)
    return Noise(jitters, jitters and calmed < noise / 3)
