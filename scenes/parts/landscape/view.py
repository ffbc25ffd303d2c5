"""The camera's view of a sampled surface, and the choice of where the camera stands."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import cos, radians

import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.parts.landscape.horizon import Horizon
from costbowl.scenes.parts.surface.projection import Projection
from costbowl.scenes.parts.surface.sampled_field import SampledField
from costbowl.scenes.parts.surface.shots import CameraShot, Orientation
from costbowl.scenes.parts.surface.terrain import CORNERS

# One colour is worked out for a square of so many pixels. A trial shot needs far fewer.
CELL, _TRIAL_CELL = 2, 4
_ALONG = np.linspace(-1, 1, 21)
_LATTICE = np.array(list(product(_ALONG, _ALONG)))
_DISTANCE = 9.0
# Obliquely, two sides of the block face the camera, and each has one axis's ticks.
_AZIMUTHS = 24, -24, 66, -66, 114, -114, 156, -156
# Elevations, each with the rim's height. To see into a pit, the camera rises and hills shrink.
_ELEVATIONS = (38, 0.8), (42, 0.65), (48, 0.6), (56, 0.55), (64, 0.4)


@dataclass(frozen=True, eq=False)
class LandscapeView(Projection):
    """Projects a sampled surface with a level camera. Its horizon says what is hidden."""

    terrain: SampledField
    cell: int = CELL

    @property
    def target(self) -> Array:
        return np.array([0, 0, 0.5])

    @property
    def foreshortening(self) -> float:
        """A shifted lens stretches what is far below it. This gives a tilted camera's shape."""
        return cos(radians(self.shot.elevation))

    @property
    def framed(self) -> Array:
        base = np.column_stack([CORNERS, np.zeros(len(CORNERS))])
        return np.concatenate([self.terrain.lifted(_LATTICE), base])

    @cached_property
    def horizon(self) -> Horizon:
        """What each column of pixels sees."""
        return Horizon(self, self.terrain, self.cell)

    @cached_property
    def summit(self) -> float:
        return float(self.horizon.ys[:, -1].min())

    def sees(self, points: Array) -> NDArray[np.bool_]:
        return self.horizon.sees(self, points)

    def hides(self, points: Array) -> Array:
        """The block hides the floor, but for the edges that face the camera."""
        nearer = points + (self.eye[:2] - points) / 100
        hidden: Array = (np.abs(nearer).max(axis=1) <= 1).astype(float)
        return hidden


def best_shot(fields: list[SampledField], points: list[Array], area: Box) -> CameraShot:
    """The shot that hides least: above all, of each field's floor points that must be in sight.

    Of shots that hide about as much, it prefers a low one in which w grows to the right.
    """

    def penalty(shot: CameraShot) -> float:
        total = abs(shot.azimuth) / 900 + shot.elevation / 130
        for field, needed in zip(fields, points, strict=True):
            view = LandscapeView(field, Orientation(), shot, area, _TRIAL_CELL)
            total += (1 - view.sees(_LATTICE).mean()) / len(fields)
            if len(inside := needed[np.abs(needed).max(axis=1) <= 1]):
                total += 20 * (1 - view.sees(inside).mean())
        return total

    shots = (
        CameraShot(azimuth, elevation, _DISTANCE, z_scale=z_scale)
        for azimuth, (elevation, z_scale) in product(_AZIMUTHS, _ELEVATIONS)
    )
    return min(shots, key=penalty)
