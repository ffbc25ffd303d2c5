"""What a learning rate does to a descent, and three rates that do three different things."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from math import ceil

from costbowl.core.maths.modes import Mode, steps_down
from costbowl.core.maths.rounding import roundest_between

# A descent is down once this share of its height above the bottom is left.
LEFT_OVER = Fraction(1, 100)


class Verdict(Enum):
    STILL = "starts at the bottom"
    SLOW = "too slow"
    GOOD = "well chosen"
    ZIGZAG = "zigzags, but settles"
    SLOW_ZIGZAG = "zigzags for too long"
    ENDLESS = "bounces for ever"
    DIVERGES = "diverges"


@dataclass(frozen=True)
class Fate:
    """`steps` is how many it takes to get down; None if never."""

    verdict: Verdict
    steps: int | None = None


def fate_of(modes: list[Mode], rate: Fraction, patience: int) -> Fate:
    """A rate is too slow if it is not down within so many steps."""
    if not modes:
        return Fate(Verdict.STILL, 0)
    # Each step multiplies a direction's distance from the bottom by 1 − rate × curvature.
    stride = rate * max(mode.curvature for mode in modes)
    if stride >= 2:
        return Fate(Verdict.DIVERGES if stride > 2 else Verdict.ENDLESS)
    steps = steps_down(modes, rate, LEFT_OVER)
    in_time = steps <= patience
    if stride > 1:
        return Fate(Verdict.ZIGZAG if in_time else Verdict.SLOW_ZIGZAG, steps)
    return Fate(Verdict.GOOD if in_time else Verdict.SLOW, steps)


def patience_for(modes: list[Mode], good: Fraction, least: int) -> int:
    """A round number of steps, in which the good rate gets down with some to spare."""
    needed = steps_down(modes, good, LEFT_OVER)
    ample = roundest_between(needed * Fraction(19, 10), needed * Fraction(26, 10))
    return max(least, ceil(ample))
