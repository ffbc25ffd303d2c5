"""Finds the isolated minima of any objective within a rectangle of (w, b)."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Objective

Points = NDArray[np.float64]

_GRID_SIZE, _MOST_GRID_STARTS = 121, 30
# In the unit square, points nearer than this count as the same minimum.
_RESOLUTION = 0.004
# A point is in a level valley if J's least rise around it is under this share of its greatest.
_LEAST_RISE_RATIO = 1e-4
# So many that one direction runs along even a sharp crease, to within `_LEAST_RISE_RATIO`.
_ANGLES = np.linspace(0, 2 * np.pi, 72_000, endpoint=False)


@dataclass(frozen=True)
class Region:
    """A rectangle of (w, b), as its lowest corner and its sides.

    A `position` is a point of it rescaled to the unit square, so that w and b weigh alike.
    """

    corner: tuple[float, float]
    sides: tuple[float, float]

    def to_unit_square(self, points: Points) -> Points:
        """Rescales points of (w, b) to positions, which run from 0 to 1 inside the rectangle."""
        return (points - self.corner) / self.sides

    def from_unit_square(self, positions: Points) -> Points:
        """The points of (w, b) at these positions."""
        return positions * self.sides + self.corner

    def values(self, objective: Objective, positions: Points) -> Points:
        """The objective at these positions."""
        points = self.from_unit_square(positions)
        return np.asarray(objective.values(points[..., 0], points[..., 1]), float)

    def grid(self, count: int = _GRID_SIZE) -> Points:
        """Positions on a square grid that covers the rectangle."""
        return np.stack(np.meshgrid(*[np.linspace(0, 1, count)] * 2), axis=-1)

    def rises_around(self, objective: Objective, centre: Points, radius: float) -> Points:
        """How far J rises from the position `centre` to each one on a small circle round it."""
        around = centre + radius * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
        return self.values(objective, around.clip(0, 1)) - self.values(objective, centre)


def local_minima(objective: Objective, region: Region, near: Iterable[Line] = ()) -> list[Line]:
    """The lowest few minima inside the region, and any near these lines; the lowest first."""
    given = (region.to_unit_square(np.array([float(line.w), float(line.b)])) for line in near)
    starts = [*_grid_minima(objective, region), *given]
    found: list[tuple[float, Points]] = []
    for start in (each for each in starts if ((each >= 0) & (each <= 1)).all()):
        value, position = _minimise_from(objective, region, start)
        is_new = all(np.abs(position - other).max() > _RESOLUTION for _, other in found)
        if is_new and _is_isolated_minimum(objective, region, position):
            found.append((value, position))
    found.sort(key=lambda each: each[0])
    points = (region.from_unit_square(position) for _, position in found)
    return [Line(Fraction(w), Fraction(b)) for w, b in points]


def _grid_minima(objective: Objective, region: Region) -> Points:
    """The lowest few inner positions of the grid that have no lower neighbour, lowest first."""
    from scipy.ndimage import minimum_filter

    grid = region.grid()
    values = region.values(objective, grid)
    minima = np.flatnonzero((values == minimum_filter(values, 3))[1:-1, 1:-1])
    inner, inner_values = grid[1:-1, 1:-1].reshape(-1, 2), values[1:-1, 1:-1].ravel()
    return inner[minima[np.argsort(inner_values[minima], kind="stable")[:_MOST_GRID_STARTS]]]


def _minimise_from(objective: Objective, region: Region, start: Points) -> tuple[float, Points]:
    """Searches downhill from a position, and gives the least J that it finds, and where."""
    from scipy.optimize import minimize

    # The first simplex points towards the middle, so that it lies inside the bounds.
    # Just off 0.5, since a start at the very middle would get a sign of 0 and a flat simplex.
    inward = np.sign(0.5001 - start)
    simplex = start + inward * _RESOLUTION * np.eye(3, 2)
    result = minimize(
        lambda position: float(region.values(objective, position)),
        start,
        # Nelder-Mead needs no gradient, so it also finds the tip of a crease.
        method="Nelder-Mead",
        bounds=[(0, 1)] * 2,
        # J may be of any size, so `fatol` is switched off and the position alone ends the search.
        options={"initial_simplex": simplex, "xatol": 1e-9, "fatol": np.inf, "maxfev": 2000},
    )
    return result.fun, result.x


def _is_isolated_minimum(objective: Objective, region: Region, position: Points) -> bool:
    """Whether a position is clear of the region's edges, and J rises from it in every direction."""
    if not np.abs(position - 0.5).max() < 0.5 - _RESOLUTION:
        return False
    rises = region.rises_around(objective, position, _RESOLUTION)
    return bool(rises.min() > _LEAST_RISE_RATIO * rises.max())
