"""The mean absolute error as a surface to draw."""

from dataclasses import dataclass

from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Floats, Objective
from costbowl.core.maths.residuals import exact_errors

# More rows than the product of these are binned: by x, and within that by their error.
_X_BINS, _ERROR_BINS = 14, 24


@dataclass(frozen=True)
class MeanAbsoluteError(Objective):
    """The mean absolute error in floats, of a few rows or of the centres of bins of many.

    A bin that lies on one side of a line costs just what its rows do, so bins err little.
    """

    # Each is an x, the height of `best` above the row, and a share of the rows.
    bins: tuple[tuple[float, float, float], ...]
    best: Line
    is_tied: bool

    @staticmethod
    def of(data: Dataset, best: Line, is_tied: bool) -> "MeanAbsoluteError":
        """The cost of rows that are sorted by x, given a line of least absolute error."""
        import numpy as np

        errors, denominator = exact_errors(data, best)
        xs = [x / data.x.denominator for x in data.x.numerators]
        rows = np.column_stack([xs, [error / denominator for error in errors]])
        parts = np.array_split(rows, _X_BINS)
        by_error = (part[part[:, 1].argsort(kind="stable")] for part in parts)
        groups = (each for part in by_error for each in np.array_split(part, _ERROR_BINS))
        centres = ((each.mean(axis=0), len(each)) for each in groups if len(each))
        bins = ((float(x), float(error), count / len(rows)) for (x, error), count in centres)
        return MeanAbsoluteError(tuple(bins), best, is_tied)

    def values(self, w: Floats, b: Floats) -> Floats:
        """The mean absolute error."""
        import numpy as np

        turn, lift = w - float(self.best.w), b - float(self.best.b)
        total: Floats = sum(
            np.abs(turn * x + lift + error) * share for x, error, share in self.bins
        )
        return total

    @property
    def minima(self) -> tuple[Line, ...]:
        """The best line, unless others tie with it."""
        return () if self.is_tied else (self.best,)
