"""The bootstrap: the best lines of seeded samples of the rows, drawn with replacement."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from operator import mul

import numpy as np
from numpy.typing import NDArray

from costbowl.core.maths.column import Column
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.descending.stochastic import random_rows
from costbowl.core.maths.line import Line

RESAMPLES = 200
MOST_BUNDLES = 1000
_SEED = 0


@dataclass(frozen=True)
class Resample:
    """One sample of the rows, drawn with replacement, and its best line."""

    # With repeats. None where bundles were drawn.
    rows: tuple[int, ...] | None
    line: Line


@dataclass(frozen=True)
class Bootstrap:
    """The resamples of a dataset that have a best line."""

    resamples: tuple[Resample, ...]
    # How many more were drawn that had all x equal, and so no best line.
    tied: int
    # Many rows are dealt at random into so many bundles, which are drawn whole. Every row takes
    # part and a sample is as large as the data, so the slopes vary as they would row by row.
    bundles: int | None

    @property
    def slopes(self) -> list[Fraction]:
        """The slope of each resample's best line."""
        return [resample.line.w for resample in self.resamples]


def bootstrap(data: Dataset, draws: int = RESAMPLES) -> Bootstrap:
    """Draws so many seeded resamples of the rows, and fits a line to each."""
    sums = np.array(_bundle_sums(data), dtype=object)
    size, per_x, per_y = len(sums), data.x.denominator, data.y.denominator
    bundled = size < len(data)
    picks = random_rows(size, size * draws, _SEED)
    resamples = []
    for start in range(0, len(picks), size):
        drawn = picks[start : start + size]
        count, x, y, xx, xy = sums[drawn].sum(axis=0)
        if spread := count * xx - x * x:
            w = Fraction((count * xy - x * y) * per_x, spread * per_y)
            line = Line.through((Fraction(x, count * per_x), Fraction(y, count * per_y)), w)
            resamples.append(Resample(None if bundled else tuple(drawn), line))
    return Bootstrap(tuple(resamples), draws - len(resamples), size if bundled else None)


def _bundle_sums(data: Dataset) -> list[tuple[int, int, int, int, int]]:
    """The count, Σx, Σy, Σx² and Σxy of each bundle's numerators. Few rows make one each."""
    size, order = min(len(data), MOST_BUNDLES), np.arange(len(data))
    if size < len(data):
        # numpy keeps a bit generator's raw stream across versions, but not its shuffles.
        order = np.argsort(np.random.PCG64(_SEED).random_raw(len(data)), kind="stable")
    dealt = zip(_dealt(data.x, order, size), _dealt(data.y, order, size), strict=True)
    return [
        (len(xs), sum(xs), sum(ys), sum(map(mul, xs, xs)), sum(map(mul, xs, ys)))
        for xs, ys in dealt
    ]


def _dealt(column: Column, order: NDArray[np.intp], size: int) -> Iterator[list[int]]:
    # Machine integers shuffle several times faster. The sums are of Python's, which never overflow.
    small = all(abs(column.numerators[row]) < 2**63 for row in column.extreme_rows)
    values = np.array(column.numerators, dtype=np.int64 if small else object)[order]
    return (values[first::size].tolist() for first in range(size))
