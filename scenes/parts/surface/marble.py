"""A marble on the surface: where it rests, how far it has turned, and how it is drawn."""

from collections.abc import Iterable
from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from costbowl.core.maths.descending.run import Run
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.surface.height_field import HeightField
from costbowl.scenes.parts.surface.light import MarbleLight, frozen, is_light_theme
from costbowl.scenes.parts.surface.projection import Projection, world_matrix
from costbowl.scenes.parts.surface.terrain import CIRCLE

_UP = np.array([0.0, 0, 1])
_SPIN_AT_BOTTOM = Rotation.from_rotvec([0.7, 0.4, 0.2]).as_matrix()
_SHADOW_SIZES = np.linspace(1.3, 0.5, 7)


class PlacedMarble(NamedTuple):
    """A marble's centre and radius, in pixels."""

    centre: XY
    radius: float

    @property
    def box(self) -> Box:
        """Its bounding box."""
        return Box(*self.centre, *self.centre).grown(self.radius)


def opacity_near_marbles(box: Box, balls: Iterable[PlacedMarble]) -> float:
    """An opacity for words in a box: 1 when clear of these marbles, 0 when touching one."""
    gaps = (dist(centre, box.nearest(centre)) - radius for centre, radius in balls)
    return max(0.0, min([1.0, *(gap / 8 for gap in gaps)]))


def _normals(terrain: HeightField, from_world: Array, points: Array) -> Array:
    normals = from_world[2] - terrain.slopes(points) @ from_world[:2]
    units: Array = normals / np.sqrt(np.vecdot(normals, normals))[:, np.newaxis]
    return units


def resting_centres(view: Projection, points: Array, radius: float) -> Array:
    """The centres, on the frame, of marbles so many pixels in radius that touch these points."""
    normals = _normals(view.terrain, view.from_world, points)
    centres: Array = view.surface(points) + normals @ view.basis[:2].T * radius
    return centres


@lru_cache(maxsize=16)
def ball_at(view: Projection, place: XY, least_radius: float, lifted: float = 1) -> PlacedMarble:
    """The marble over a floor point, lifted this share of the way from the floor to the surface."""
    point = np.array(place)
    size = view.terrain.marble_size * view.scale_at(np.append(point, view.terrain.height(point)))
    radius = min(max(size, least_radius), 2.3 * least_radius) * (0.45 + 0.55 * lifted)
    foot, (centre,) = view.floor(point), resting_centres(view, point[np.newaxis], radius)
    x, y = (foot + (centre - foot) * lifted).tolist()
    return PlacedMarble((x, y), radius)


def _rolling_world(terrain: HeightField) -> Array:
    """The close shots' world matrix, used in any shot so that the camera never turns a marble."""
    return world_matrix(terrain.axes[1], terrain.valley_stretch)


def spin_at(terrain: HeightField, point: Array) -> Array:
    """The marble's rotation matrix, had it rolled straight here from the bottom."""
    offset = _rolling_world(terrain) @ np.append(point - terrain.centre, 0)
    turn = np.cross(_UP, offset) / terrain.marble_size
    spin: Array = Rotation.from_rotvec(turn).as_matrix() @ _SPIN_AT_BOTTOM
    return spin


def spin_along(terrain: HeightField, run: Run, position: float) -> Array:
    """The marble's rotation matrix after rolling without slipping to this place in a run."""
    positions, turns, spins = _spins(terrain, run)
    if not len(turns):
        return spins[0]
    position = run.index_at(position)
    piece = min(int(np.searchsorted(positions, position, "right")), len(turns)) - 1
    share = (position - positions[piece]) / (positions[piece + 1] - positions[piece])
    spin: Array = Rotation.from_rotvec(turns[piece] * share).as_matrix() @ spins[piece]
    return spin


@lru_cache(maxsize=16)
def _spins(terrain: HeightField, run: Run) -> tuple[Array, Array, list[Array]]:
    """Places along a run, the marble's turn between each two, and its rotation matrix at each."""
    positions, points = terrain.path(run)
    to_world = _rolling_world(terrain)
    moves = np.diff(terrain.lifted(points) @ to_world, axis=0)
    from_world = np.linalg.inv(to_world).astype(float)
    normals = _normals(terrain, from_world, (points[1:] + points[:-1]) / 2)
    turns = np.cross(normals, moves) / terrain.marble_size
    spins = [spin_at(terrain, points[0])]
    for turn in Rotation.from_rotvec(turns).as_matrix() if len(turns) else ():
        spins.append(turn @ spins[-1])
    return positions, turns, spins


def draw_contact_shadow(pen: Pen, view: Projection, point: Array, radius: float) -> None:
    """Draws a soft shadow on the wall where the marble touches it."""
    (normal,) = _normals(view.terrain, view.from_world, point[np.newaxis])
    # A disc on the wall is foreshortened in the way that the wall's normal leans.
    leaning, facing = view.basis[:2] @ normal, abs(view.basis[2] @ normal)
    disc = CIRCLE[::5] - np.outer(CIRCLE[::5] @ leaning, leaning) / (1 + facing)
    centre = view.surface(point) + np.array([0.14, 0.1]) * radius
    with pen.faded(0.06 if is_light_theme(pen) else 0.125):
        for size in _SHADOW_SIZES:
            pen.polygon(centre + disc * radius * size, (0.0, 0.0, 0.04), kind="contact")


def draw_marble(
    pen: Pen, view: Projection, ball: PlacedMarble, spin: Array, colour: Colour
) -> None:
    """Draws a shaded marble, turned by the rotation `spin`."""
    red, green, blue = rgb = pen.rgb(colour)
    # A theme's colours are dark enough for text on paper, which would make a dull marble.
    gain = 0.97 / max(*rgb, 0.3) if is_light_theme(pen) else 1.0
    bright = red * gain, green * gain, blue * gain
    light = MarbleLight(*ball, frozen(spin.T @ view.basis.T), bright)
    outline = CIRCLE[::2] * ball.radius + ball.centre
    pen.shaded([outline], light, 1, kind="marble")
    with pen.faded(0.55):
        pen.polygon(outline, stroke=(red * 0.3, green * 0.3, blue * 0.3), width=1.5)
