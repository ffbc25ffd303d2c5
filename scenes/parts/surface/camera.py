"""A perspective camera on the cost surface.

A shot says where the camera stands and how much of the surface is drawn. The focal length is
then set so that all of that fits the panel, whatever the data, and between shots too.
"""

from dataclasses import dataclass
from functools import cached_property
from math import cos, radians, sin

import numpy as np

from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import clamped
from costbowl.scenes.parts.surface.cutaway import Cutaway, cutaway_of
from costbowl.scenes.parts.surface.shots import Z_SCALE, CameraShot, Orientation
from costbowl.scenes.parts.surface.terrain import SIDES, Terrain

_NEAREST = 0.2
_PAST_THE_MIDDLE = 0.4
_WORD_HEIGHT = 0.04
_EITHER_SIGN = np.array([[-1.0], [1.0]])
# Up to this elevation the camera is held level and its lens shifted, so uprights stay upright.
_LEVEL_UP_TO = 30
# Below this elevation a shot turns into a side view.
_SIDE_VIEW_BELOW = 6


@dataclass(frozen=True, eq=False)
class View:
    """Projects a terrain onto an area of the frame, for one shot.

    Floor points run from −1 to 1 on each axis, and heights from 0 to 1 at the rim.
    """

    terrain: Terrain
    orientation: Orientation
    shot: CameraShot
    area: Box
    # Other surfaces to leave room for, so that the lens holds still while one turns into them.
    holding: tuple[Terrain, ...] = ()

    @cached_property
    def to_world(self) -> Array:
        """The matrix from floor points with heights to world coordinates."""
        shot, (right, _, forward) = self.shot, self._basis_at(0)
        shear = np.eye(3) + shot.shear * np.outer(right, forward)
        return shear @ world_matrix(self.terrain.axes[1], shot.stretch, shot.z_scale)

    @cached_property
    def from_world(self) -> Array:
        """The inverse of `to_world`."""
        return np.linalg.inv(self.to_world).astype(float)

    @cached_property
    def cutaway(self) -> Cutaway:
        """The part of the surface that this shot draws."""
        shot = self.shot
        toward = tuple(self.orientation.toward(shot.cut_azimuth).tolist())
        return cutaway_of(self.terrain, toward, shot.cut, shot.cut_at, shot.top)

    @property
    def flatness(self) -> float:
        """How far this is a side view, from 0 to 1. In one, higher on the frame means higher J."""
        return clamped(1 - self.shot.elevation / _SIDE_VIEW_BELOW)

    @property
    def floor_opacity(self) -> float:
        """How much of the floor shows. Close up, its marks would seem to be the surface's."""
        return clamped(1 - 2.5 * self.shot.cut) * (1 - self.flatness)

    @cached_property
    def basis(self) -> Array:
        """The right, down and forward of the line of sight, as rows of world coordinates."""
        return self._basis_at(self.shot.elevation)

    def _basis_at(self, pitch: float) -> Array:
        x, y = self.orientation.toward(self.shot.azimuth).tolist()
        up, level = sin(radians(pitch)), cos(radians(pitch))
        return np.array([[-y, x, 0], [x * up, y * up, -level], [-x * level, -y * level, -up]])

    @cached_property
    def section_ends(self) -> Array:
        """Floor points left and right of the lowest point, as far out as the shot reaches."""
        centre, right = self.terrain.centre, (self.from_world @ self.basis[0])[:2]
        offsets = (self.cutaway.footprint - centre) @ (self.basis[0] @ self.to_world)[:2]
        least = self.shot.half_width
        reach = offsets.min(initial=-least), offsets.max(initial=least)
        ends: Array = centre + np.outer(reach, right)
        return ends

    @cached_property
    def eye(self) -> Array:
        """The camera's position, as a floor point with a height."""
        target = np.array([*self.terrain.centre * self.shot.cut, self.cutaway.top / 2])
        eye: Array = target - self.from_world @ self.basis[2] * self.shot.distance
        return eye

    @cached_property
    def matrix(self) -> Array:
        """Takes an offset from the eye to (x · depth, y · depth, depth), with x and y in pixels."""
        pitch = max(0, self.shot.elevation - _LEVEL_UP_TO) * 90 / (90 - _LEVEL_UP_TO)
        seen, cutaway = self._basis_at(pitch) @ self.to_world, self.cutaway
        # The floor's empty corners may run out of the picture. Of the edges that face the camera,
        # and so carry ticks, more than half is seen.
        near = (self.from_world @ self._basis_at(0)[2] * -4)[:2].clip(-1, 1)
        facing = np.sign(near) * np.eye(2)
        floor = np.concatenate([SIDES, [near], facing - _PAST_THE_MIDDLE * facing[::-1]])
        # As the cut is made, the floor gives way to the baseline.
        centre, cut = self.terrain.centre, self.shot.cut
        floor = centre + (np.concatenate([floor, cutaway.footprint]) - centre) * (1 - cut)
        floor = np.concatenate([floor, centre + (self.section_ends - centre) * cut])
        ground = np.column_stack([floor, np.zeros(len(floor))])
        others = (each.lifted(each.region(1)) for each in self.holding)
        points = np.concatenate([cutaway.rim, *others, ground])
        box, area = Box.around(_divided((points - self.eye) @ seen.T)), self.area
        focal = min(area.width / box.width, area.height / box.height)
        x, y = np.array(area.middle) - np.array(box.middle) * focal
        matrix: Array = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]]) @ seen
        return matrix

    @cached_property
    def rays(self) -> Array:
        """The matrix from (x, y, 1) in pixels to the direction of the ray from the eye."""
        return np.linalg.inv(self.matrix).astype(float)

    @cached_property
    def summit(self) -> float:
        """The y, in pixels, of the drawn surface's highest point on the frame."""
        return float(self.project(self.cutaway.rim)[:, 1].min(initial=self.area.bottom))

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

    def surface(self, points: Array) -> Array:
        """Projects floor points to pixels, at the surface's height."""
        return self.raised(points, self.terrain.height(points))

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

    def silhouette_ratio(self, points: Array) -> Array:
        """Which face of the surface is seen at these points: inside above 1, outside below 1."""
        rises = self.terrain.rise(points - self.eye[:2])
        ratio: Array = (rises + 1e-6) / max(self._under_the_surface, 1e-9)
        return ratio

    @cached_property
    def _under_the_surface(self) -> float:
        """How far the eye is below the surface, were that to go on for ever."""
        return float(self.terrain.height(self.eye[:2]) - self.eye[2])

    def hides(self, points: Array) -> Array:
        """How far the surface hides words at these floor points, from 0 to 1."""
        terrain, start = self.terrain, self.eye[:2]
        directions = points - start
        # A line of sight meets the surface at the roots of a·t² + b·t + c.
        a = terrain.rise(directions) + 1e-9
        b = directions @ (terrain.curvature @ (start - terrain.centre)) + self.eye[2] - _WORD_HEIGHT
        squares = b * b - 4 * a * self._under_the_surface
        roots = (_EITHER_SIGN * np.sqrt(np.maximum(squares, 0)) - b) / (2 * a)
        margins = self.cutaway.margin_at(start + roots[..., np.newaxis] * directions).max(axis=0)
        hidden: Array = (margins / 0.03 + 1).clip(0, 1) * (squares > 0)
        return hidden

    def near_wall(self, cutaway: Cutaway) -> Array:
        """The polygon of floor under the wall that is seen from outside."""
        region = cutaway.footprint
        ratio, eye = self.silhouette_ratio(region), self.eye[:2]
        if ratio.min() >= 1:
            return region[:0]
        beyond = ratio > 1
        silhouette = eye + (region[beyond] - eye) / np.sqrt(ratio[beyond])[:, np.newaxis]
        points = np.concatenate([region[~beyond], silhouette[cutaway.margin_at(silhouette) >= 0]])
        p, q = (points - points.mean(axis=0)).T
        return points[np.argsort(np.arctan2(q, p), kind="stable")]


def world_matrix(across: Array, stretch: float, z_scale: float = Z_SCALE) -> Array:
    """The matrix from floor points with heights to the world, in which a marble is round."""
    (p, q), more = across.tolist(), stretch - 1
    shear = more * p * q
    return np.array([[1 + more * p * p, shear, 0], [shear, 1 + more * q * q, 0], [0, 0, z_scale]])


def _divided(seen: Array) -> Array:
    return seen[..., :2] / np.maximum(seen[..., 2:], _NEAREST)
