"""The mean capped error, a cost that is not convex, and its local minima."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any

from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Floats, Objective
from costbowl.core.maths.rounding import round_about
from costbowl.core.maths.units import Units

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_REWEIGHTINGS, _NEWTON_STEPS = 40, 6
# In standard units: a gradient or a curvature below this is 0, and nearer minima are the same.
_FLAT, _SAME = 1e-7, 1e-4
_PLACES = 10**10


def capped(error: Floats) -> Floats:
    """1 − exp(−e²), for an error in caps: like e² near 0, and never above 1."""
    import numpy as np

    return 1 - np.exp(-np.square(error))


@dataclass(frozen=True)
class StandardUnits:
    """Parameters in which a capped error is well scaled, whatever the data's own units.

    x is in `units`, and y is measured from the line `base`, in caps.
    """

    units: Units
    base: Line
    cap: Fraction

    def point(self, original: Point) -> Point:
        """Converts an original point to these units."""
        return Point(self.units.x(original.x), -self.base.height_above(original) / self.cap)

    def original_line(self, line: Line) -> Line:
        """Converts a line in these units back to the original ones."""
        change = self.units.original_line(line)
        return Line(self.base.w + self.cap * change.w, self.base.b + self.cap * change.b)

    def original_run(self, run: Run) -> Run:
        """Converts a descent in these units back to the original ones."""
        cap, origin, unit = map(float, (self.cap, self.units.origin, self.units.unit))
        offsets = tuple((cap * w / unit, cap * (b - w * origin / unit)) for w, b in run.offsets)
        goal, start = self.original_line(run.goal), self.original_line(run[0])
        return Run(run.rate, goal, run.steps, (start,), recorded=offsets)


@dataclass(frozen=True)
class CappedError(Objective):
    """The mean of 1 − exp(−(error / cap)²) over a few points, which is Welsch's loss.

    So many more rows, `missed`, count as costing the full 1 wherever the line is.
    """

    points: tuple[Point, ...]
    cap: Fraction
    missed: int = 0

    @cached_property
    def _columns(self) -> "NDArray[np.float64]":
        import numpy as np

        return np.array(self.points, float).reshape(-1, 2).T

    @property
    def _count(self) -> int:
        return len(self.points) + self.missed

    def values(self, w: Floats, b: Floats) -> Floats:
        """The mean capped error."""
        total, cap = self.missed + 0 * w, float(self.cap)
        for x, y in self._columns.T.tolist():
            total = total + capped((w * x + b - y) / cap)
        return total / self._count

    def partials(self, w: Any, b: Any) -> tuple[Any, Any]:
        """∂J/∂w and ∂J/∂b, at one point or at each point of two arrays."""
        import numpy as np

        (x, y), cap = self._columns, float(self.cap)
        errors = (np.multiply.outer(w, x) - y + np.asarray(b)[..., np.newaxis]) / cap
        pulls = errors * np.exp(-errors * errors) * (2 / cap / self._count)
        return (pulls * x).sum(axis=-1), pulls.sum(axis=-1)

    @cached_property
    def standard_units(self) -> StandardUnits:
        """Units that are centred on the least-squares line. The points need two values of x."""
        cost = Dataset.of(self.points).cost
        mean, std = cost.stats.mean_x, cost.stats.std_x
        units = Units(round_about(mean, std / 4), round_about(std, std / 50))
        return StandardUnits(units, cost.bottom, self.cap)

    @cached_property
    def standardised(self) -> "CappedError":
        """The same cost, as a function of lines in its `standard_units`."""
        points = tuple(map(self.standard_units.point, self.points))
        return CappedError(points, Fraction(1), self.missed)

    @cached_property
    def standard_minima(self) -> tuple[Line, ...]:
        """The `minima`, in the `standard_units`."""
        if len({point.x for point in self.points}) < 2:
            return ()
        found = _local_minima(self.standardised)
        return tuple(
            Line(*(Fraction(round(each * _PLACES), _PLACES) for each in at)) for at in found
        )

    @cached_property
    def minima(self) -> tuple[Line, ...]:
        """The local minima near the lines through each two points, the lowest first."""
        return tuple(self.standard_units.original_line(line) for line in self.standard_minima)


def _local_minima(cost: CappedError) -> list[tuple[float, float]]:
    """The minima of a standardised cost, from the line through each two points and from 0.

    Reweighted least squares never goes uphill. Newton's method then gives the last digits.
    """
    import numpy as np

    x, y = cost._columns
    pairs = (pair for pair in combinations(zip(x, y, strict=True), 2) if pair[0][0] != pair[1][0])
    starts = [(s := (y2 - y1) / (x2 - x1), y1 - s * x1) for (x1, y1), (x2, y2) in pairs]
    w, b = np.array([(0.0, 0.0), *starts]).T
    with np.errstate(all="ignore"):
        for step in range(_REWEIGHTINGS + _NEWTON_STEPS):
            errors = np.outer(w, x) + b[:, np.newaxis] - y
            weights = np.exp(-errors * errors)
            bends = weights if step < _REWEIGHTINGS else weights * (1 - 2 * errors * errors)
            by_w, by_b = (weights * errors * x).sum(axis=1), (weights * errors).sum(axis=1)
            ww, wb, bb = ((bends * power).sum(axis=1) for power in (x * x, x, 1))
            determinant = ww * bb - wb * wb
            w, b = (
                w - (bb * by_w - wb * by_b) / determinant,
                b - (ww * by_b - wb * by_w) / determinant,
            )
        is_minimum = (np.hypot(by_w, by_b) < _FLAT) & (determinant > _FLAT) & (bb > 0)
    w, b = w[is_minimum], b[is_minimum]
    found: list[tuple[float, float]] = []
    for _, *at in sorted(zip(np.round(cost.values(w, b), 12), w.tolist(), b.tolist(), strict=True)):
        if all(np.hypot(at[0] - other[0], at[1] - other[1]) > _SAME for other in found):
            found.append((at[0], at[1]))
    return found
