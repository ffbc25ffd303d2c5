"""The part of the surface that a shot draws. It does not depend on the angle of view."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.engine.geometry import XY, Array
from costbowl.scenes.parts.surface.terrain import (
    SIDES,
    Terrain,
    clip_lines,
    cut_paths,
    cut_polygon,
    subdivided,
)

_GRID_PLACES = np.linspace(-1, 1, 17)[1:-1]
_GRID_STARTS = np.array([(line, 0) for line in _GRID_PLACES] + [(0, line) for line in _GRID_PLACES])
_GRID_DIRECTIONS = np.repeat([[0.0, 1], [1, 0]], len(_GRID_PLACES), axis=0)
_ALONG_A_GRID_LINE = np.linspace(0, 1, 13)[:, np.newaxis]


class Polylines(NamedTuple):
    """Polylines on the surface in one array, with heights. A point that is not `real` ends each."""

    points: Array
    real: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Cutaway:
    """The surface below a top level and behind an upright cut.

    `toward` is the cut's normal on the floor. The rest are as in a `CameraShot`.
    """

    terrain: Terrain
    toward: XY
    cut: float
    cut_at: float
    kept: float

    @cached_property
    def top(self) -> float:
        """The height at which the walls end."""
        lowest = self.terrain.lowest
        return 1.0 if self.kept == 1 else lowest + (1 - lowest) * self.kept

    @cached_property
    def half_planes(self) -> tuple[Array, Array]:
        """The bounds, normals @ point ≤ limits: the four sides of the floor, then the cut."""
        terrain, toward = self.terrain, np.array(self.toward)
        whole = float(((terrain.region(1) - terrain.centre) @ toward).max())
        reached = whole + (min(whole, self.cut_at) - whole) * self.cut
        limit = reached + float(toward @ terrain.centre) + 1e-9
        return np.vstack([SIDES, toward]), np.array([1, 1, 1, 1, limit])

    @cached_property
    def footprint(self) -> Array:
        """The polygon of floor under the drawn surface."""
        normals, limits = self.half_planes
        return subdivided(
            cut_polygon(self.terrain.region(self.top), normals[-1], limits[-1]), 0.012
        )

    @cached_property
    def rim(self) -> Array:
        """The edge of the drawn surface, as floor points with heights."""
        return self.terrain.lifted(self.footprint)

    def margin_at(self, points: Array, slack: float = 0) -> Array:
        """Roughly how far inside the drawn surface's edge these points are; negative outside.

        `slack` moves the cut that much nearer to the camera.
        """
        normals, limits = self.half_planes
        inside = np.minimum(1 - np.abs(points), limits[-1] + slack - points @ normals[-1:].T)
        below = self.top - self.terrain.height(points)
        margin: Array = np.minimum(np.minimum(inside[..., 0], inside[..., 1]), below)
        return margin

    @cached_property
    def contours(self) -> dict[float, list[Array]]:
        """The terrain's contours by level, as far as the cut."""
        normals, limits = self.half_planes
        whole = self.terrain.contours.items()
        return {level: cut_paths(paths, normals[-1], limits[-1]) for level, paths in whole}

    @cached_property
    def rings(self) -> Polylines:
        """The contours below the top, on the surface."""
        levels = (level for level in self.terrain.levels if level < self.top)
        return self._on_surface([path for level in levels for path in self.contours[level]])

    @cached_property
    def grid(self) -> Polylines:
        """Lines of equal w and of equal b, on the surface."""
        first, last = clip_lines(_GRID_STARTS, _GRID_DIRECTIONS, *self.half_planes)
        low, high = self.terrain.below(_GRID_STARTS, _GRID_DIRECTIONS, self.top)
        first, last = np.maximum(first, low), np.minimum(last, high)
        kept = first < last
        steps = (first + (last - first) * _ALONG_A_GRID_LINE).T[kept, :, np.newaxis]
        lines = _GRID_STARTS[kept, np.newaxis] + _GRID_DIRECTIONS[kept, np.newaxis] * steps
        return self._on_surface(list(lines))

    def _on_surface(self, paths: list[Array]) -> Polylines:
        spacer = np.zeros((1, 2))
        points = np.concatenate([spacer, *(part for path in paths for part in (path, spacer))])
        real = np.ones(len(points), bool)
        real[np.cumsum([0, *(len(path) + 1 for path in paths)])] = False
        return Polylines(self.terrain.lifted(points), real)

    def grown(self, share: float) -> "Cutaway":
        """The same cutaway with this share of its walls' height."""
        return cutaway_of(self.terrain, self.toward, self.cut, self.cut_at, self.kept * share)


cutaway_of = lru_cache(maxsize=8)(Cutaway)
