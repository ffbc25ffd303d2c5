"""A parallel view of the terrain, from above and across its long axis."""

from dataclasses import dataclass
from functools import cached_property
from math import atan2, cos, degrees, radians, sin

import numpy as np

from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.parts.surface.terrain import Terrain

CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
# The camera's whole turn in degrees, and how much of it comes before it faces the valley squarely.
SWEEP, _BEFORE = 15, 10


def azimuth(terrain: Terrain, turn: float) -> float:
    """At 45° the floor is a diamond and a bowl's valley lies level on the frame."""
    along_w, along_b = terrain.curvature.diagonal() ** 0.5
    square_on = min(45, max(32, degrees(atan2(along_w, along_b))))
    return radians(square_on - _BEFORE + SWEEP * turn)


def heading(terrain: Terrain, turn: float) -> Array:
    """Columns that take a floor point to how far it is across the view, and how deep into it."""
    angle = azimuth(terrain, turn) * side_of(terrain)
    return np.array([[cos(angle), sin(angle)], [-sin(angle), cos(angle)]])


def side_of(terrain: Terrain) -> int:
    """With negative x the valley runs along the other diagonal, so the view is mirrored."""
    return -1 if terrain.cost.mean_x < 0 else 1


@dataclass(frozen=True)
class Fit:
    """Pixels for a unit across, a unit deep, the whole height, and the gap below J = 0."""

    origin: XY
    across: float
    deep: float
    tall: float
    lift: float

    @staticmethod
    def of(terrain: Terrain, area: Box) -> "Fit":
        """As large as the area allows throughout the camera's turn."""
        rim = terrain.region(1)
        reach = 2**0.5
        behind = max((rim @ heading(terrain, turn))[:, 1].max() for turn in (0, 0.5, 1))
        across = area.width / 2 / reach
        deep = min(across * 0.9, area.height * 0.56 / (reach + behind))
        above = area.height - deep * (reach + behind)
        above = min(above, area.width * 0.5)
        lift = above * 0.27
        spare = area.height - above - deep * (reach + behind)
        origin = area.middle[0], area.bottom - spare / 2 - deep * reach
        return Fit(origin, across, deep, above - lift, lift)


@dataclass(frozen=True, eq=False)
class Projection:
    terrain: Terrain
    fit: Fit
    turn: float

    @cached_property
    def heading(self) -> Array:
        return heading(self.terrain, self.turn)

    @cached_property
    def _to_floor(self) -> Array:
        return self.heading * (self.fit.across, -self.fit.deep)

    def floor(self, points: Array) -> Array:
        """Floor points on the frame."""
        placed: Array = points @ self._to_floor + self.fit.origin
        return placed

    def raised(self, points: Array, heights: Array | float) -> Array:
        placed = self.floor(points)
        placed[..., 1] -= self.fit.lift + self.fit.tall * heights
        return placed

    def surface(self, points: Array) -> Array:
        return self.raised(points, self.terrain.height(points))

    @cached_property
    def horizon(self) -> tuple[Array, float]:
        """Where the surface is seen edge on: the near wall is over normal · point ≤ limit."""
        normal = self.terrain.curvature @ self.heading[:, 1]
        return normal, float(normal @ self.terrain.centre - self.fit.deep / self.fit.tall)

    def resting(self, points: Array, radius: float) -> Array:
        """The centre, on the frame, of a ball that rests on the surface at each point."""
        fit = self.fit
        slopes = (points - self.terrain.centre) @ self.terrain.curvature @ self.heading
        across, deep = slopes.T * (fit.tall / fit.across)
        normal = np.array([-across, deep * min(0.6, fit.deep / fit.across) - 1])
        centres: Array = (
            self.surface(points) + (normal * radius / np.sqrt(1 + across**2 + deep**2)).T
        )
        return centres
