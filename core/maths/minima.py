"""Finds the isolated minima of any objective within a rectangle of (w, b)."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Objective

Points = NDArray[np.float64]

_GRID, _MOST_TRIED = 121, 30
# In sides of the rectangle: minima nearer than this are one, and this far round one, J is higher.
SAME_PLACE = 0.004
# Along a level valley, J rises by less than this share of its rise across.
_LEVEL = 1e-4
_ANGLES = np.linspace(0, 2 * np.pi, 72_000, endpoint=False)


@dataclass(frozen=True)
class Region:
    """A rectangle of (w, b), as its lowest corner and its sides."""

    corner: tuple[float, float]
    sides: tuple[float, float]

    def shares(self, points: Points) -> Points:
        """Points as shares of the sides, which are from 0 to 1 inside."""
        return (points - self.corner) / self.sides

    def points(self, shares: Points) -> Points:
        """The inverse of `shares`."""
        return shares * self.sides + self.corner

    def values(self, objective: Objective, shares: Points) -> Points:
        """The objective at these shares of the sides."""
        points = self.points(shares)
        return np.asarray(objective.values(points[..., 0], points[..., 1]), float)

    def grid(self, count: int = _GRID) -> Points:
        """Shares on a square grid that covers the rectangle."""
        return np.stack(np.meshgrid(*[np.linspace(0, 1, count)] * 2), axis=-1)

    def circle(self, objective: Objective, centre: Points, radius: float) -> Points:
        """How far J rises from a point to each place on a small circle round it, all in shares."""
        around = centre + radius * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
        return self.values(objective, around.clip(0, 1)) - self.values(objective, centre)


def local_minima(objective: Objective, region: Region, near: Iterable[Line] = ()) -> list[Line]:
    """The lowest few minima inside the region, and any near these lines; the lowest first."""
    from scipy.ndimage import minimum_filter
    from scipy.optimize import minimize

    grid = region.grid()
    values = region.values(objective, grid)
    lowest = np.flatnonzero((values == minimum_filter(values, 3))[1:-1, 1:-1])
    inner, heights = grid[1:-1, 1:-1].reshape(-1, 2), values[1:-1, 1:-1].ravel()
    guesses = [*inner[lowest[np.argsort(heights[lowest], kind="stable")[:_MOST_TRIED]]]]
    guesses += [region.shares(np.array([float(line.w), float(line.b)])) for line in near]
    found: list[tuple[float, Points]] = []
    for guess in (each for each in guesses if ((each >= 0) & (each <= 1)).all()):
        # Nelder-Mead needs no gradient, so it also finds the tip of a crease.
        simplex = guess + np.sign(0.5001 - guess) * SAME_PLACE * np.eye(3, 2)
        result = minimize(
            lambda shares: float(region.values(objective, shares)),
            guess,
            method="Nelder-Mead",
            bounds=[(0, 1)] * 2,
            options={"initial_simplex": simplex, "xatol": 1e-9, "fatol": np.inf, "maxfev": 2000},
        )
        is_new = all(np.abs(result.x - other).max() > SAME_PLACE for _, other in found)
        if is_new and np.abs(result.x - 0.5).max() < 0.5 - SAME_PLACE:
            rises = region.circle(objective, result.x, SAME_PLACE)
            if rises.min() > _LEVEL * rises.max():
                found.append((result.fun, result.x))
    ordered = (region.points(shares) for _, shares in sorted(found, key=lambda each: each[0]))
    return [Line(Fraction(w), Fraction(b)) for w, b in ordered]
