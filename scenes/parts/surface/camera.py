"""The camera's view of a bowl or a trough, whose near wall can be cut away."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.engine.knob import clamped
from costbowl.scenes.parts.surface.cutaway import Cutaway, cutaway_of
from costbowl.scenes.parts.surface.projection import Projection
from costbowl.scenes.parts.surface.shots import CUT_SLACK
from costbowl.scenes.parts.surface.terrain import SIDES, Terrain

_PAST_THE_MIDDLE = 0.4
_WORD_HEIGHT = 0.04
_EITHER_SIGN = np.array([[-1.0], [1.0]])
# Up to this elevation the camera is held level and its lens shifted, so uprights stay upright.
_LEVEL_UP_TO = 30
# Below this elevation a shot turns into a side view.
_SIDE_VIEW_BELOW = 6


@dataclass(frozen=True, eq=False)
class View(Projection):
    """Projects the surface of a quadratic cost, with what it hides worked out in closed form."""

    terrain: Terrain
    # Other surfaces to leave room for, so that the lens holds still while one turns into them.
    holding: tuple[Terrain, ...] = ()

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
    def section_ends(self) -> Array:
        """Floor points left and right of the lowest point, as far out as the shot reaches."""
        centre, right = self.terrain.centre, (self.from_world @ self.basis[0])[:2]
        offsets = (self.cutaway.footprint - centre) @ (self.basis[0] @ self.to_world)[:2]
        least = self.shot.half_width
        reach = offsets.min(initial=-least), offsets.max(initial=least)
        ends: Array = centre + np.outer(reach, right)
        return ends

    @property
    def plumb_opacity(self) -> float:
        """With the wall cut open, a plumb line would seem to lie on the surface."""
        return max(self.floor_opacity, self.flatness)

    @property
    def pitch(self) -> float:
        return max(0, self.shot.elevation - _LEVEL_UP_TO) * 90 / (90 - _LEVEL_UP_TO)

    @property
    def target(self) -> Array:
        return np.array([*self.terrain.centre * self.shot.cut, self.cutaway.top / 2])

    def sees(self, points: Array) -> NDArray[np.bool_]:
        # From the side, a trail in front of the cut is still at its true height.
        return self.cutaway.margin_at(points, CUT_SLACK + 2 * self.flatness) >= 0

    @property
    def framed(self) -> Array:
        """The 3D points that must be in the picture: the rims, and most of the floor."""
        cutaway = self.cutaway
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
        return np.concatenate([cutaway.rim, *others, ground])

    @cached_property
    def summit(self) -> float:
        """The y, in pixels, of the drawn surface's highest point on the frame."""
        return float(self.project(self.cutaway.rim)[:, 1].min(initial=self.area.bottom))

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
