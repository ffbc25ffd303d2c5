"""Where the camera stands for each standard shot of the cost surface.

Seen from a raised camera, whatever is further away is higher on the frame, so a level valley that
runs away from the viewer looks like a slide. Every shot but the two that look along the valley
therefore has it running squarely from left to right, with w increasing.
"""

from dataclasses import dataclass, replace
from math import atan2, cos, degrees, radians, sin, tan

import numpy as np

from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.parts.surface.terrain import MAX_STRETCH, Terrain

# The rim's height, where the floor is 2 wide.
Z_SCALE = 1.1
_SIDE_Z_SCALE = 0.9
# How far the b axis leans aside as it recedes, at least. It shows a trough's ends.
_LEAST_LEAN = 0.6
# A point less than this far in front of a cut still seems to be on the surface.
CUT_SLACK = 0.03
_PAST_THE_LAST_POINT = 0.1
_LOWEST_WALLS = 0.3
# From this far, perspective is too slight to see.
_FAR = 30.0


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
    # How far things move right for each unit of depth, as in an oblique projection.
    shear: float = 0.0
    # How far the near wall is cut away, from 0 to 1, by an upright plane. That plane faces
    # `cut_azimuth`, and ends up `cut_at` in front of the lowest point.
    cut: float = 0.0
    cut_azimuth: float = 0.0
    cut_at: float = 0.0
    # How much of the walls' height is kept. The camera moves in on what is left.
    top: float = 1.0
    z_scale: float = Z_SCALE
    # At least this much is seen on each side of the lowest point, so that shots can share a scale.
    half_width: float = 0.0

    def orbited(self, azimuth: float = 0, elevation: float = 0) -> "CameraShot":
        """The same shot, with the camera moved round by these angles."""
        return replace(self, azimuth=self.azimuth + azimuth, elevation=self.elevation + elevation)

    def swung(self, angle: float) -> "CameraShot":
        """The same shot from so many degrees to one side. What was level on the frame stays so."""
        return replace(self, shear=self.shear + tan(radians(angle)))


@dataclass(frozen=True)
class Orientation:
    """Which way round the shots are taken, to suit the data.

    With negative x the valley lies the other way, so `side` mirrors every shot. `end` is the end
    of the valley that the camera stands at to look along it.
    """

    side: int = 1
    end: int = 1

    def toward(self, azimuth: float) -> Array:
        """The unit vector on the floor that points to a camera at this azimuth."""
        angle = radians(azimuth)
        return np.array([self.side * sin(angle), -cos(angle)])

    def side_azimuth(self, terrain: Terrain) -> float:
        """The azimuth from which the valley runs from left to right."""
        p, q = terrain.valley.tolist()
        return degrees(atan2(self.side * q, p))

    def end_azimuth(self, terrain: Terrain) -> float:
        """The azimuth from which the camera looks straight along the valley."""
        return self.side_azimuth(terrain) + 90 * self.end


def wide_shot(terrain: Terrain, orientation: Orientation) -> CameraShot:
    """The shot of the whole surface on its floor."""
    azimuth, stretch = orientation.side_azimuth(terrain), terrain.valley_stretch**0.25
    shear = _oblique_shear(terrain, orientation, stretch)
    return CameraShot(azimuth, 19, 8, stretch, shear, cut_azimuth=azimuth)


def close_shot(terrain: Terrain, orientation: Orientation, points: Array) -> CameraShot:
    """A shot of the surface cut open along its valley, as far as leaves these floor points.

    A trough keeps a low near wall and is seen obliquely, or it would look like a flat sheet.
    """
    azimuth, stretch = orientation.side_azimuth(terrain), terrain.valley_stretch
    if terrain.is_trough:
        shear = _oblique_shear(terrain, orientation, stretch)
    else:
        shear = -_lean_of_b(terrain, stretch)
    shot = CameraShot(azimuth, 26, 7, stretch, shear, cut=1, cut_azimuth=azimuth)
    return _cut_before(points, shot, terrain, orientation)


def following_shot(terrain: Terrain, orientation: Orientation, points: Array) -> CameraShot:
    """A close shot with walls no taller than these floor points need."""
    rise = terrain.share_of_rise(float(terrain.height(points).max()))
    top = min(1.0, max(_LOWEST_WALLS, rise * 1.3 + 0.14))
    return replace(close_shot(terrain, orientation, points), top=top, distance=3 + 4 * top)


def head_on_shot(terrain: Terrain, orientation: Orientation, points: Array) -> CameraShot:
    """A shot along the valley, cut open across it as far as leaves these floor points."""
    azimuth, elevation = orientation.end_azimuth(terrain), 7 if terrain.is_trough else 13
    shot = CameraShot(azimuth, elevation, 5, terrain.valley_stretch, cut=1, cut_azimuth=azimuth)
    return _cut_before(points, shot, terrain, orientation)


def side_shot(terrain: Terrain, orientation: Orientation, across: bool) -> CameraShot:
    """A level shot of the section through the lowest point: along the valley, or across it.

    The two have one scale, in which a step of w and b is as long one way as the other.
    """
    stretch = min(MAX_STRETCH, max(1 / MAX_STRETCH, terrain.true_stretch))
    offsets = np.abs((terrain.region(1) - terrain.centre) @ terrain.axes.T) * (1, stretch)
    azimuth = orientation.end_azimuth(terrain) if across else orientation.side_azimuth(terrain)
    return CameraShot(
        azimuth,
        elevation=0,
        distance=_FAR,
        stretch=stretch,
        shear=0 if across else -_lean_of_b(terrain, stretch),
        cut=1,
        cut_azimuth=azimuth,
        z_scale=_SIDE_Z_SCALE,
        half_width=1.04 * float(offsets.max()),
    )


def _lean_of_b(terrain: Terrain, stretch: float) -> float:
    """How far the b axis moves right for each unit of depth, with no shear."""
    p, q = terrain.valley.tolist()
    return float(q / (p * stretch))


def _oblique_shear(terrain: Terrain, orientation: Orientation, stretch: float) -> float:
    """The least shear with which a b edge of the floor faces the camera."""
    side = orientation.side
    return -side * max(0.0, _LEAST_LEAN + side * _lean_of_b(terrain, stretch))


def _cut_before(
    points: Array, shot: CameraShot, terrain: Terrain, orientation: Orientation
) -> CameraShot:
    """The shot, cut through the lowest point unless some of these points are in front of that.

    Just in front, the cut's edge would be lower on the frame than the lowest point. So the cut
    then moves on to where the near wall has climbed back above it.
    """
    toward = orientation.toward(shot.cut_azimuth)
    seen = points[(terrain.height(points) <= 1) & (np.abs(points).max(axis=1) <= 1)]
    nearest = float(((seen - terrain.centre) @ toward).max(initial=0))
    stretched, rise = float(toward @ terrain.axes[1]) ** 2, terrain.least_rise(toward)
    # Along a trough the bottom never climbs, and no point of it is the lowest.
    is_along_a_trough = terrain.is_trough and stretched < 0.5
    if nearest <= CUT_SLACK and (is_along_a_trough or not terrain.is_trough):
        return shot
    # The camera aims half way up the walls, so it looks down on their foot more steeply.
    steepness = tan(radians(shot.elevation)) + shot.z_scale / 2 / shot.distance
    sinking = steepness * (1 + (shot.stretch - 1) * stretched)
    level_again = 0 if is_along_a_trough else sinking / max(rise * shot.z_scale, 1e-3)
    return replace(shot, cut_at=min(2.0, max(nearest + _PAST_THE_LAST_POINT, 1.1 * level_again)))
