"""A perspective camera on any surface.

A shot says where the camera stands. The focal length is then set so that all that is drawn fits the
panel, whatever the data, and between shots too.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from math import cos, radians, sin

import numpy as np
from numpy.typing import NDArray

from costbowl.core.framing.window import Window
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.parts.surface.height_field import HeightField
from costbowl.scenes.parts.surface.shots import Z_SCALE, CameraShot, Orientation

_NEAREST = 0.2


class Perspective(ABC):
    """Projects a floor and what stands over it onto an area of the frame, for one shot.

    Floor points run from −1 to 1 on each axis, and heights from 0 to 1 at the rim.
    """

    orientation: Orientation
    shot: CameraShot
    area: Box

    @property
    @abstractmethod
    def window(self) -> Window:
        """The scales of the floor and of the heights."""

    @cached_property
    @abstractmethod
    def to_world(self) -> Array:
        """The matrix from floor points with heights to world coordinates."""

    @property
    @abstractmethod
    def target(self) -> Array:
        """What the camera is aimed at, as a floor point with a height."""

    @property
    @abstractmethod
    def framed(self) -> Array:
        """The floor points with heights that must fit in the area."""

    @abstractmethod
    def hides(self, points: Array) -> Array:
        """How far the surface hides words at these floor points, from 0 to 1."""

    @property
    def pitch(self) -> float:
        """How far the camera tilts down. At 0 its lens is shifted, and uprights stay upright."""
        return 0

    @property
    def foreshortening(self) -> float:
        """The picture's height over what the lens would make it."""
        return 1

    @property
    def floor_opacity(self) -> float:
        """How much of the floor's marks show."""
        return 1

    @cached_property
    def eye(self) -> Array:
        """The camera's position, as a floor point with a height."""
        eye: Array = self.target - self.from_world @ self.basis[2] * self.shot.distance
        return eye

    @cached_property
    def matrix(self) -> Array:
        """Takes an offset from the eye to (x · depth, y · depth, depth), with x and y in pixels."""
        seen = np.diag([1, self.foreshortening, 1]) @ self._basis_at(self.pitch) @ self.to_world
        box, area = Box.around(_divided((self.framed - self.eye) @ seen.T)), self.area
        focal = min(area.width / box.width, area.height / box.height)
        x, y = np.array(area.middle) - np.array(box.middle) * focal
        matrix: Array = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]]) @ seen
        return matrix

    @cached_property
    def from_world(self) -> Array:
        """The inverse of `to_world`."""
        return np.linalg.inv(self.to_world).astype(float)

    @cached_property
    def basis(self) -> Array:
        """The right, down and forward of the line of sight, as rows of world coordinates."""
        return self._basis_at(self.shot.elevation)

    def _basis_at(self, pitch: float) -> Array:
        x, y = self.orientation.toward(self.shot.azimuth).tolist()
        up, level = sin(radians(pitch)), cos(radians(pitch))
        return np.array([[-y, x, 0], [x * up, y * up, -level], [-x * level, -y * level, -up]])

    @cached_property
    def rays(self) -> Array:
        """The matrix from (x, y, 1) in pixels to the direction of the ray from the eye."""
        return np.linalg.inv(self.matrix).astype(float)

    def project(self, points: Array) -> Array:
        """Projects floor points with heights to pixels."""
        return _divided((points - self.eye) @ self.matrix.T)

    def raised(self, points: Array, heights: Array | float) -> Array:
        """Projects floor points to pixels, at the given heights."""
        lifted = np.empty((*points.shape[:-1], 3))
        lifted[..., :2], lifted[..., 2] = points, heights
        return self.project(lifted)

    def floor(self, points: Array) -> Array:
        """Projects floor points to pixels, at height 0."""
        along, origin = self._floor_matrix
        return _divided(points @ along + origin)

    @cached_property
    def _floor_matrix(self) -> tuple[Array, Array]:
        return self.matrix.T[:2], self.matrix @ -self.eye

    def floor_under(self, pixels: Array) -> Array:
        """The points of the floor that are seen at these places on the frame."""
        rays = pixels @ self.rays.T[:2] + self.rays[:, 2]
        under: Array = self.eye[:2] - self.eye[2] * rays[:, :2] / np.minimum(rays[:, 2:], -1e-9)
        return under

    def scale_at(self, point: Array) -> float:
        """Pixels for a unit of the world, at a point with a height."""
        right = self.from_world @ self.basis[0]
        depth = max(float((point - self.eye) @ self.matrix[2]), _NEAREST)
        return float(self.matrix[0] @ right) / depth

    def floor_within(self, box: Box) -> tuple[Array, Array]:
        """The half-planes, normals @ point ≤ limits, of the floor that is seen inside a box."""
        x, y, depth = self.matrix
        planes = np.array(
            [
                box.left * depth - x,
                x - box.right * depth,
                box.top * depth - y,
                y - box.bottom * depth,
            ]
        )
        return planes[:, :2], planes @ self.eye


@dataclass(frozen=True, eq=False)
class Projection(Perspective):
    """The perspective of a height field."""

    terrain: HeightField
    orientation: Orientation
    shot: CameraShot
    area: Box

    @property
    def window(self) -> Window:
        return self.terrain.window

    @property
    @abstractmethod
    def summit(self) -> float:
        """The y, in pixels, of the drawn surface's highest point on the frame."""

    @abstractmethod
    def sees(self, points: Array) -> NDArray[np.bool_]:
        """Whether the surface over each of these floor points is in the picture."""

    @property
    def plumb_opacity(self) -> float:
        """How much of a line from a marble down to the floor shows."""
        return 0

    @cached_property
    def to_world(self) -> Array:
        shot, (right, _, forward) = self.shot, self._basis_at(0)
        shear = np.eye(3) + shot.shear * np.outer(right, forward)
        world: Array = shear @ world_matrix(self.terrain.axes[1], shot.stretch, shot.z_scale)
        return world

    def surface(self, points: Array) -> Array:
        """Projects floor points to pixels, at the surface's height."""
        return self.raised(points, self.terrain.height(points))


def world_matrix(across: Array, stretch: float, z_scale: float = Z_SCALE) -> Array:
    """The matrix from floor points with heights to the world, in which a marble is round."""
    (p, q), more = across.tolist(), stretch - 1
    shear = more * p * q
    return np.array([[1 + more * p * p, shear, 0], [shear, 1 + more * q * q, 0], [0, 0, z_scale]])


def _divided(seen: Array) -> Array:
    return seen[..., :2] / np.maximum(seen[..., 2:], _NEAREST)
