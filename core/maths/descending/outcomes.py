"""What became of a descent on any objective, judged within a rectangle of (w, b)."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.minima import Points, Region
from costbowl.core.maths.objective import Objective

# Distances are in sides of the rectangle, and heights in the surface's whole range.
_IN_A_DIP, _STILL, _SETTLED = 0.012, 0.002, 1e-6
_GENTLE_SLOPE, _GENTLE_BEND, _TIE = 0.02, 1e-5, 1e-9


class Outcome(Enum):
    """How a descent ends."""

    LOWEST_DIP = auto()
    OTHER_DIP = auto()
    SADDLE = auto()
    PEAK = auto()
    PLATEAU = auto()
    LEFT = auto()
    DIVERGED = auto()
    BOUNCING = auto()
    UNFINISHED = auto()


class Ending(NamedTuple):
    """An outcome, and the run up to the step at which it is plain."""

    outcome: Outcome
    run: Run


def lowest_of(objective: Objective, region: Region, minima: Sequence[Line]) -> list[Line]:
    """Those of the minima that tie for the least J."""
    span = float(np.ptp(region.values(objective, region.grid())))
    least = min(map(objective, minima), default=0)
    return [line for line in minima if objective(line) - least <= _TIE * span]


def ending_of(objective: Objective, region: Region, run: Run, asked: int) -> Ending:
    """Judges a run that was asked to take so many steps. The objective must know its minima."""
    path = region.to_unit_square(np.array(run.offsets) + _point(run.goal))
    inside = np.abs(path - 0.5).max(axis=1) <= 0.5
    if run.steps < asked or not inside[-1]:
        rose = run.steps < 2 or objective(run[-1]) > objective(run[0])
        gone = run.up_to(int(np.flatnonzero(inside)[-1]) + 1)
        return Ending(Outcome.DIVERGED if rose else Outcome.LEFT, gone)
    tail = path[-max(2, len(path) // 10) :]
    wander = float(np.abs(tail - path[-1]).max())
    for dip in objective.minima:
        distances = np.abs(path - region.to_unit_square(_point(dip))).max(axis=1)
        if distances[-len(tail) :].max() < _IN_A_DIP:
            is_lowest = dip in lowest_of(objective, region, objective.minima)
            # Adam never quite stops, and may fall still and then jitter again.
            nearest = max(_SETTLED, 1.01 * float(distances[-len(tail) :].min()))
            arrived = _steps_until(distances, _IN_A_DIP)
            arrived += int(np.argmax(distances[arrived:] <= nearest))
            return Ending(
                Outcome.LOWEST_DIP if is_lowest else Outcome.OTHER_DIP, run.up_to(arrived)
            )
    from_the_end = np.abs(path - path[-1]).max(axis=1)
    settled = run.up_to(_steps_until(from_the_end, max(_SETTLED, 2 * wander)))
    if wander > _STILL:
        travelled = np.abs(np.diff(tail, axis=0)).max(axis=1).sum()
        if travelled > 5 * wander:
            return Ending(Outcome.BOUNCING, run.up_to(settled.steps + 40))
        return Ending(Outcome.UNFINISHED, run)
    outcome = _ground_at(objective, region, path[-1])
    return Ending(outcome, settled if outcome in (Outcome.SADDLE, Outcome.PEAK) else run)


def _steps_until(distances: Points, limit: float) -> int:
    """The step from which the distances stay within the limit. It is at least 1."""
    return int(np.flatnonzero(distances > limit).max(initial=0)) + 1


def _ground_at(objective: Objective, region: Region, position: Points) -> Outcome:
    """The shape of the surface round a marble that is all but still, and in no dip."""
    span = float(np.ptp(region.values(objective, region.grid()))) or 1
    rises = region.rises_around(objective, position, _IN_A_DIP) / span
    opposite = np.roll(rises, len(rises) // 2)
    slope, bends = np.abs(rises - opposite).max() / 2, (rises + opposite) / 2
    if slope > _GENTLE_SLOPE * _IN_A_DIP:
        return Outcome.UNFINISHED
    if bends.min() > -max(_GENTLE_BEND, slope):
        return Outcome.PLATEAU
    return Outcome.SADDLE if bends.max() > 0 else Outcome.PEAK


def _point(line: Line) -> Points:
    return np.array([float(line.w), float(line.b)])
