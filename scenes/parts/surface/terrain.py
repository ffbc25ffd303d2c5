"""The cost surface as geometry.

The floor is the square where p (for w) and q (for b) run from −1 to 1; height is J over the rim's
J. The surface is a quadric, so its outlines are worked out and no mesh is needed.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import hypot, sqrt

import numpy as np
from numpy.typing import NDArray

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.parts.surface.height_field import FINEST_EDGE, HeightField

_ANGLES = np.linspace(0, 2 * np.pi, 112, endpoint=False)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
SIDES = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]])
CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
# A trough is an endless ellipse; this one is long enough to be straight across the floor.
_LONGEST_AXIS = 60.0
_OPEN_WIDTH, MAX_STRETCH = 0.75, 3.0


@dataclass(frozen=True, eq=False)
class Terrain(HeightField):
    """The height field of a quadratic cost, with its heights and contours in closed form."""

    cost: QuadraticCost

    @cached_property
    def curvature(self) -> Array:
        """The Hessian of the height, in floor coordinates."""
        half_w, half_b = self.window.w.span / 2, self.window.b.span / 2
        ww, wb, bb = self.window.over_floor(self.cost).hessian
        rows = [[ww * half_w**2, wb * half_w * half_b], [wb * half_w * half_b, bb * half_b**2]]
        return np.array([[float(entry / self.window.rim) for entry in row] for row in rows])

    @cached_property
    def centre(self) -> Array:
        """The lowest point; in a trough, the one in the middle of the window."""
        middle = self.window.w.at(Fraction(1, 2))
        level = Line.through((self.cost.stats.mean_x, self.cost.stats.mean_y), middle)
        return np.array(self.place(self.cost.best_line or level))

    @cached_property
    def lowest(self) -> float:
        """The height of the lowest point."""
        return float(self.cost.least / self.window.rim)

    @cached_property
    def valley(self) -> Array:
        """The unit vector along the valley, toward greater w: the line pivots about its middle."""
        fall = float(
            (self.cost.stats.mean_x - self.window.anchor) * self.window.w.span / self.window.b.span
        )
        return np.array([1 / hypot(1, fall), -fall / hypot(1, fall)])

    @cached_property
    def axes(self) -> Array:
        """Unit vectors, as rows: along the valley toward greater w, and across toward greater b."""
        return np.array([self.valley, self.valley[::-1] * (-1, 1)])

    @cached_property
    def is_trough(self) -> bool:
        """Whether the valley is level, or so nearly that its ends hardly curl up in the window."""
        return float(self.valley @ self.curvature @ self.valley) < 0.1

    @cached_property
    def true_stretch(self) -> float:
        """The widening of the valley that gives it the scale of its length, in units of w and b."""
        spans = float(self.window.w.span), float(self.window.b.span)
        along, across = np.hypot(*(self.axes * spans).T)
        return float(across / along)

    @cached_property
    def valley_stretch(self) -> float:
        return min(MAX_STRETCH, max(1.0, _OPEN_WIDTH / self.half_width(1)))

    def slopes(self, points: Array) -> Array:
        slopes: Array = (points - self.centre) @ self.curvature
        return slopes

    def overshoot(self, points: Array) -> Array:
        return self.height(points) - 1

    def least_rise(self, direction: Array) -> float:
        """How far above the bottom the surface is, at least, on a line 1 away in this direction."""
        sideways = direction[::-1] * (-1, 1)
        coupling, bend = direction @ self.curvature @ sideways, 4 * self.rise(sideways)
        return float(self.rise(direction) - coupling**2 / max(float(bend), 1e-9))

    def half_width(self, level: float) -> float:
        """How far it is across the valley, from the bottom to this level."""
        across = self.axes[1]
        return sqrt(2 * max(level - self.lowest, 1e-9) / (across @ self.curvature @ across))

    def below(self, starts: Array, directions: Array, level: Array | float) -> tuple[Array, Array]:
        """The range of t in which each line start + t · direction is below the level, or 0, 0."""
        curvatures = np.maximum(2 * self.rise(directions), 1e-9)
        middles = -np.vecdot((starts - self.centre) @ self.curvature, directions) / curvatures
        squares = middles**2 + 2 * (level - self.height(starts)) / curvatures
        reach, meets = np.sqrt(np.maximum(squares, 0)), squares > 0
        return (middles - reach) * meets, (middles + reach) * meets

    def rise(self, offsets: Array) -> Array:
        """How far above its bottom the surface is, at these offsets from there."""
        p, q = offsets[..., 0], offsets[..., 1]
        (pp, pq), (_, qq) = self.curvature.tolist()
        rises: Array = p * (pp / 2 * p + pq * q) + qq / 2 * q * q
        return rises

    def height(self, points: Array) -> Array:
        """The surface's height over these floor points."""
        return self.lowest + self.rise(points - self.centre)

    def _ellipse(self, level: float) -> Array:
        curvatures, directions = np.linalg.eigh(self.curvature)
        rise = 2 * max(level - self.lowest, 1e-9)
        radii = np.sqrt(rise / np.maximum(curvatures, rise / _LONGEST_AXIS**2))
        points: Array = self.centre + (CIRCLE * radii) @ directions.T
        return points

    def region(self, level: float) -> Array:
        """The polygon of floor over which the surface is below this level."""
        return self._rim_region if level == 1 else self._region(level)

    def regions(self, level: float) -> list[Array]:
        """The `region` below this level, unless the floor has none of it."""
        return [region] if len(region := self.region(level)) > 2 else []

    @cached_property
    def _rim_region(self) -> Array:
        return self._region(1)

    def _region(self, level: float) -> Array:
        polygon = self._ellipse(level)
        for side in SIDES:
            polygon = cut_polygon(polygon, side, 1)
        return subdivided(polygon)

    def contour(self, level: float) -> list[Array]:
        """The polylines on the floor along which the surface is at this level."""
        ellipse = self._ellipse(level)
        paths = [np.vstack([ellipse, ellipse[:1]])]
        for side in SIDES:
            paths = cut_paths(paths, side, 1)
        return paths


def clip_lines(
    starts: Array, directions: Array, normals: Array, limits: Array
) -> tuple[Array, Array]:
    """The range of t in which each line start + t · direction has normals @ point ≤ limits."""
    rates, room = directions @ normals.T, limits - starts @ normals.T
    crossings = room / np.where(np.abs(rates) < 1e-12, 1e-12, rates)
    entering = rates <= -1e-12
    first = np.where(entering, crossings, -np.inf).max(axis=1)
    return first, np.where(entering, np.inf, crossings).min(axis=1)


def cut_polygon(polygon: Array, normal: Array, limit: float) -> Array:
    """The part of a convex polygon where normal · point ≤ limit."""
    excess = polygon @ normal - limit
    inside = excess <= 0
    if inside.all() or not inside.any():
        return polygon[inside]
    first = int(np.argmax(inside & ~np.roll(inside, 1)))
    order = np.arange(first - 1, first + int(inside.sum()) + 1) % len(polygon)
    return _trimmed(polygon[order], excess[order])


def cut_paths(paths: list[Array], normal: Array, limit: float) -> list[Array]:
    """The parts of polylines where normal · point ≤ limit."""
    kept = []
    for path in paths:
        excess = path @ normal - limit
        inside = excess <= 0
        for start, end in true_runs(inside):
            stretch = slice(max(start - 1, 0), end + 1)
            kept.append(_trimmed(path[stretch].copy(), excess[stretch]))
    return kept


def true_runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Where each unbroken run of true flags starts, and where it ends."""
    edges = [0, *((flags[1:] != flags[:-1]).nonzero()[0] + 1).tolist(), len(flags)]
    return list(pairwise(edges))[0 if flags[0] else 1 :: 2]


def _trimmed(path: Array, excess: Array) -> Array:
    """Pulls ends that are outside back to the boundary."""
    for end, neighbour in ((0, 1), (-1, -2)):
        if excess[end] > 0:
            share = excess[end] / (excess[end] - excess[neighbour])
            path[end] += (path[neighbour] - path[end]) * share
    return path


def subdivided(polygon: Array, fineness: float = 0.02) -> Array:
    """The polygon with its long edges divided, so that they can bend with the surface."""
    if not len(polygon):
        return polygon
    edges = np.roll(polygon, -1, axis=0) - polygon
    lengths = np.hypot(*edges.T)
    pieces = np.where(lengths > 2 * FINEST_EDGE, lengths / fineness, 1).astype(int)
    owner = np.repeat(np.arange(len(polygon)), pieces)
    shares = (np.arange(len(owner)) - (np.cumsum(pieces) - pieces)[owner]) / pieces[owner]
    points: Array = polygon[owner] + edges[owner] * shares[:, np.newaxis]
    return points
