"""Chooses a few rows and a cap whose capped error has clear dips, and starts that roll into them.

Lines here are in the cost's standard units, in which a groove is about 2 wide.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise, repeat
from math import hypot
from typing import Any

from costbowl.core.maths.capped_error import CappedError
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.descending.descent import run_descent
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.steps import descend
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Objective
from costbowl.core.maths.rounding import magnitude, power, square_root

# Up to so many rows are all used. Of more, so many are picked, in each of so many tries.
_MOST_ROWS, _PICKED_ROWS, _TRIES = 9, 7, 16
_ROUND_CAPS = tuple(map(Fraction, ("1", "1.5", "2", "2.5", "3", "4", "5", "6", "7.5")))
# As shares of the root mean square residual: the cap that is tried first, and the range of all.
_USUAL_CAP, _LEAST_CAP, _GREATEST_CAP = Fraction(4, 5), Fraction(1, 5), Fraction(2)
_MOST_RIVALS = 2
# In J: how much higher than the lowest a rival dip is, and how deep it is, at least.
_CLEARLY_HIGHER, _LEAST_DEPTH = 0.02, 0.006
_WIDEST, _MARGIN, _APART = 7.0, Fraction(8, 5), 0.8
_RATE, _STEPS, _AT_REST = Fraction(1, 4), 700, 1e-3


@dataclass(frozen=True)
class Dips:
    """A capped error, with its lowest minimum and then one or two clearly higher ones."""

    cost: CappedError
    lines: tuple[Line, ...]

    @property
    def square(self) -> tuple[Line, Fraction]:
        """The centre and half the side of a floor that holds them and the least-squares line."""
        ws, bs = ([Fraction(0), *(getattr(line, name) for line in self.lines)] for name in "wb")
        half = max(max(ws) - min(ws), max(bs) - min(bs)) / 2 + _MARGIN
        return Line((min(ws) + max(ws)) / 2, (min(bs) + max(bs)) / 2), half

    @property
    def clarity(self) -> float:
        """A score that is high if the rivals are deep, and the floor is small."""
        depths = (min(depth_of(self.cost.standardised, line), 0.05) for line in self.lines[1:])
        return sum(depths) - float(self.square[1]) / 50


def depth_of(cost: Objective, dip: Line) -> float:
    """How far a marble must climb to leave a dip, at least: the lowest point of the best circle."""
    import numpy as np

    circles = np.outer([0.5, 0.8, 1.1, 1.5], np.exp(2j * np.pi * np.arange(48) / 48))
    heights = np.asarray(cost.values(float(dip.w) + circles.real, float(dip.b) + circles.imag))
    return float(heights.min(axis=1).max()) - float(cost(dip))


def clear_dips(points: Sequence[Point]) -> Dips | None:
    """The dips of all the points if they are few and have clear ones, and else of some of them."""
    points = sorted(points)
    if len(points) <= _MOST_ROWS and (whole := _with_best_cap(tuple(points))):
        return whole
    height = max(point.y for point in points) - min(point.y for point in points)
    best, ends = Dataset.of(points).cost.bottom, (points[0].x, points[-1].x)

    def score(dips: Dips) -> float:
        """High if the dips are clear, their lines are far apart, and the rows keep the trend."""
        drift = max(abs(dips.cost.standard_units.base(x) - best(x)) for x in ends) / height
        return dips.clarity + min(float(dips.cost.cap / height), 0.1) - float(drift) / 6

    return max(filter(None, map(_with_best_cap, _subsets(points))), key=score, default=None)


def _subsets(points: list[Point]) -> Iterator[tuple[Point, ...]]:
    """Few points, less each in turn. Of many, one from each stretch of x, in several draws."""
    if len(points) <= _MOST_ROWS:
        yield from combinations(points, len(points) - 1)
        return
    chance, line = random.Random(0), Dataset.of(points).cost.bottom
    edges = [len(points) * place // _PICKED_ROWS for place in range(_PICKED_ROWS + 1)]
    stretches = [points[start:end] for start, end in pairwise(edges)]
    for _ in range(_TRIES):
        yield tuple(stretch[int(chance.random() * len(stretch))] for stretch in stretches)
    # Where nearly all dots are on one line, a draw would miss the others.
    yield tuple(max(each, key=lambda dot: abs(line.height_above(dot))) for each in stretches)


def _with_best_cap(points: tuple[Point, ...]) -> Dips | None:
    """The dips for the round cap, nearest to the usual one, that has clear ones."""
    cost = Dataset.of(points).cost
    if not (cost.best_line and cost.least):
        return None
    scatter = square_root(2 * cost.least)
    units = (power(magnitude(scatter) + shift) for shift in (-1, 0, 1))
    caps = [digit * unit for unit in units for digit in _ROUND_CAPS]
    usual = scatter * _USUAL_CAP
    caps = [cap for cap in caps if _LEAST_CAP <= cap / scatter <= _GREATEST_CAP]
    caps.sort(key=lambda cap: max(cap / usual, usual / cap))
    return next(filter(None, (_dips_of(CappedError(points, cap)) for cap in caps)), None)


def _dips_of(cost: CappedError) -> Dips | None:
    """The cost's lowest minimum and a few clearly higher ones, or None if it has no such rivals."""
    minima, standard = cost.standard_minima, cost.standardised
    if len(minima) < 2 or _distance(minima[0], Line(Fraction(0), Fraction(0))) > _WIDEST:
        return None
    chosen = [minima[0]]
    rivals = [
        line
        for line in minima[1:]
        if standard(line) - standard(minima[0]) > _CLEARLY_HIGHER
        and depth_of(standard, line) > _LEAST_DEPTH
    ]
    for _ in range(_MOST_RIVALS):
        rivals = [line for line in rivals if _APART < _distance(line, chosen[-1]) < _WIDEST]
        if rivals:
            chosen.append(max(rivals, key=lambda line: Dips(cost, (*chosen, line)).clarity))
    return Dips(cost, tuple(chosen)) if len(chosen) > 1 else None


def _distance(one: Line, other: Line) -> float:
    return hypot(one.w - other.w, one.b - other.b)


def roll(cost: Objective, start: Line) -> Run:
    """Plain descent in standard units, until it is at rest."""
    run = run_descent(cost, start, _RATE, _STEPS)
    return run.until(lambda line: _distance(line, run.goal) < _AT_REST)


def starts_into(dips: Dips) -> list[Line]:
    """For each dip, a start that has a long way down into it, and is far from the other starts."""
    import numpy as np

    (centre, half), cost = dips.square, dips.cost.standardised
    middle, across = complex(centre.w, centre.b), np.linspace(-0.84, 0.84, 22) * float(half)
    lattice = (across + 1j * across[:, np.newaxis]).ravel() + middle
    # A point beside each dip is sure to roll into it.
    lattice = np.append(lattice, [complex(dip.w, dip.b) + 0.2j for dip in dips.lines])
    first: Any = lattice.real, lattice.imag
    rates = repeat(float(_RATE), _STEPS // 2)
    ws, bs = np.array(list(descend(first, cost.partials, rates))).swapaxes(0, 1)
    paths = ws + 1j * bs
    reach = np.maximum(abs((paths - middle).real), abs((paths - middle).imag)).max(axis=0)
    heights, starts = cost.values(lattice.real, lattice.imag), list[complex]()
    for dip in (complex(line.w, line.b) for line in dips.lines):
        score = np.minimum(abs(lattice - dip), 2.5) + 2 * heights - abs(lattice) / 5
        for other in starts:
            score -= 2 * np.maximum(0, 2 - abs(lattice - other))
        arrives = (abs(paths[-1] - dip) < 0.1) & (reach < 0.9 * float(half))
        starts.append(complex(lattice[np.where(arrives, score, -np.inf).argmax()]))
    return [Line(Fraction(start.real), Fraction(start.imag)) for start in starts]


def pushes_from(dips: Dips, dip: Line) -> list[Run]:
    """The ways back into a dip after two pushes: toward the lowest dip, and then aside."""
    toward = complex(dips.lines[0].w - dip.w, dips.lines[0].b - dip.b)
    runs = []
    for way in (toward / abs(toward), 1j * toward / abs(toward)):
        shifts = (way * 1.2 * 0.8**shorter for shorter in range(12))
        tries = (Line(dip.w + Fraction(by.real), dip.b + Fraction(by.imag)) for by in shifts)
        rolled = (roll(dips.cost.standardised, start) for start in tries)
        runs.append(next(run for run in rolled if _distance(run.goal, dip) < _AT_REST * 10))
    return runs
