"""A perspective camera on the cost surface, and the standard shots.

A shot says where the camera stands and how much of the surface is drawn. The focal length is
then set so that all of that fits the panel, whatever the data, and between shots too.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import atan2, cos, degrees, radians, sin

import numpy as np

from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.parts.surface.cutaway import Cutaway, cutaway_of
from costbowl.scenes.parts.surface.terrain import SIDES, Terrain

# The rim's height, where the floor is 2 wide.
Z_SCALE = 0.85
# The widest swing, in degrees, that gives depth and keeps the cut facing the viewer.
ORBIT = 40
_OPEN_WIDTH, _MAX_STRETCH = 0.8, 3.0
_NARROW = 1.05
_PAST_THE_LAST_POINT = 0.23
_NEAREST = 0.2
_LOWEST_WALLS = 0.3
_PAST_THE_MIDDLE = 0.4
_WORD_HEIGHT = 0.04
_EITHER_SIGN = np.array([[-1.0], [1.0]])


@dataclass(frozen=True)
class CameraShot:
    """The camera's position, and how the surface is scaled and cut for it.

    Angles are in degrees. At azimuth 0 the camera faces the w axis, and at 90 the b axis.
    """

    azimuth: float
    elevation: float = 22.0
    distance: float = 6.0
    # How much the valley is widened, as a choice of scales for w and b would widen it.
    stretch: float = 1.0
    # How far the near wall is cut away, 0 to 1, and where along the valley that cut ends.
    cut: float = 0.0
    cut_at: float = _PAST_THE_LAST_POINT
    # How much of the walls' height is kept. The camera moves in on what is left.
    top: float = 1.0
    # The rim's height in the world. Low walls are stretched, or they would look flat.
    z_scale: float = Z_SCALE

    def orbited(self, azimuth: float = 0, elevation: float = 0) -> "CameraShot":
        """The same shot, with the camera moved round by these angles."""
        return replace(self, azimuth=self.azimuth + azimuth, elevation=self.elevation + elevation)


@dataclass(frozen=True)
class Orientation:
    """Which way round the shots are taken, to suit the data.

    With negative x the valley lies the other way, so `side` mirrors every shot. `end` is the end
    of the valley that the camera stands at.
    """

    side: int = 1
    end: int = 1

    def toward(self, azimuth: float) -> Array:
        """The unit vector on the floor that points to a camera at this azimuth."""
        angle = radians(azimuth)
        return np.array([self.end * self.side * sin(angle), -self.end * cos(angle)])

    def axes(self, terrain: Terrain) -> Array:
        """Two unit vectors, as rows: along the valley to the camera, and up the facing wall."""
        p, q = (terrain.valley * self.end).tolist()
        return np.array([[self.side * p, self.side * q], [-q, p]])

    def valley_azimuth(self, terrain: Terrain) -> float:
        """The azimuth from which the camera looks straight along the valley."""
        p, q = terrain.valley.tolist()
        return degrees(atan2(p, -self.side * q))


def valley_stretch(terrain: Terrain) -> float:
    """How much to widen the valley so that a marble has room between its walls."""
    return min(_MAX_STRETCH, max(1.0, _OPEN_WIDTH / terrain.half_width(1)))


def wide_shot(terrain: Terrain, orientation: Orientation) -> CameraShot:
    """The shot of the whole surface on its floor.

    A long rim looks tilted from any angle but along it or across it, so a narrow bowl is seen from
    its side. A trough is seen from near its end, which shows its shape.
    """
    valley, stretch = orientation.valley_azimuth(terrain), valley_stretch(terrain)
    if stretch > _NARROW and not terrain.levelness:
        # Both of the floor's axes must still face the camera.
        return CameraShot(
            min(-24.0, max(-60.0, valley - 84)), 25, stretch=stretch**0.2, z_scale=1.1
        )
    azimuth = min(50.0, valley - 34 + 9 * terrain.levelness)
    # Square on to the w axis, neither b edge faces the camera. Beyond that, a canyon looks long.
    if azimuth < 7:
        azimuth = -36
    return CameraShot(azimuth, stretch=stretch**0.37)


def close_shot(terrain: Terrain, orientation: Orientation, points: Array) -> CameraShot:
    """A shot along the valley, with the surface cut open just before these floor points."""
    heights = terrain.height(points)
    seen = points[(heights <= 1) & (np.abs(points).max(axis=1) <= 1)]
    along = (seen - terrain.centre) @ orientation.axes(terrain)[0]
    nearest = float(along.max()) if len(along) else 0.0
    if terrain.cost.best_line:
        nearest = max(nearest, 0.0)
    azimuth = orientation.valley_azimuth(terrain) - 20
    return CameraShot(azimuth, 20, 3.2, valley_stretch(terrain), 1, nearest + _PAST_THE_LAST_POINT)


def following_shot(terrain: Terrain, orientation: Orientation, points: Array) -> CameraShot:
    """A nearer, more oblique close shot, with walls no taller than these points need."""
    close = close_shot(terrain, orientation, points)
    rise = terrain.share_of_rise(float(terrain.height(points).max()))
    top = min(1.0, max(_LOWEST_WALLS, rise * 1.3 + 0.14))
    return replace(
        close.orbited(-5, 3),
        distance=1.7 + top,
        stretch=max(1.0, close.stretch * (1.15 - 0.28 * top)),
        cut_at=close.cut_at + 0.04 + 0.14 * top,
        top=top,
        z_scale=Z_SCALE / top**0.2,
    )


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
    def axes(self) -> Array:
        """Unit vectors along the valley and across it, as rows."""
        return self.orientation.axes(self.terrain)

    @cached_property
    def to_world(self) -> Array:
        """The matrix from floor points with heights to world coordinates."""
        return world_matrix(self.axes[1], self.shot.stretch, self.shot.z_scale)

    @cached_property
    def from_world(self) -> Array:
        """The inverse of `to_world`."""
        return world_matrix(self.axes[1], 1 / self.shot.stretch, 1 / self.shot.z_scale)

    @cached_property
    def cutaway(self) -> Cutaway:
        """The part of the surface that this shot draws."""
        toward, shot = tuple(self.axes[0].tolist()), self.shot
        return cutaway_of(self.terrain, toward, shot.cut, shot.cut_at, shot.top)

    @cached_property
    def basis(self) -> Array:
        """Rows: the camera's right, down and forward, in the world."""
        x, y = self.orientation.toward(self.shot.azimuth).tolist()
        up, level = sin(radians(self.shot.elevation)), cos(radians(self.shot.elevation))
        return np.array([[-y, x, 0], [x * up, y * up, -level], [-x * level, -y * level, -up]])

    @cached_property
    def eye(self) -> Array:
        """The camera's position, as a floor point with a height."""
        target = np.array([*self.terrain.centre * self.shot.cut, self.cutaway.top / 2])
        eye: Array = target - self.from_world @ self.basis[2] * self.shot.distance
        return eye

    @cached_property
    def matrix(self) -> Array:
        """Takes an offset from the eye to (x · depth, y · depth, depth), with x and y in pixels."""
        seen = self.basis @ self.to_world
        cutaway = self.cutaway
        # The floor's empty corners may run out of the picture.
        low, high = cutaway.floor_box
        near = (self.orientation.toward(self.shot.azimuth) * 4).clip(-1, 1)
        # Of the edges that face the camera, and so carry ticks, more than half is seen.
        facing = np.sign(near) * np.eye(2)
        sides = np.concatenate([SIDES, facing - _PAST_THE_MIDDLE * facing[::-1]])
        corners = np.zeros((len(sides) + 1, 3))
        corners[1:, :2] = sides + (cutaway.middle - sides) * cutaway.cut
        corners[0, :2] = (low + high + near * (high - low)) / 2
        others = (each.lifted(each.region(1)) for each in self.holding)
        points = np.concatenate([cutaway.rim, *others, cutaway.ground, corners])
        box, area = Box.around(_divided((points - self.eye) @ seen.T)), self.area
        focal = min(area.width / box.width, area.height / box.height)
        x, y = np.array(area.middle) - np.array(box.middle) * focal
        matrix: Array = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]]) @ seen
        return matrix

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
