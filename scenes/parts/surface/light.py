"""Light on the surface and on the marble, worked out only when a frame is painted.

Light on a wall varies slowly, so it is ray cast on a coarse grid (one quadratic a cell) and
enlarged, while the outline that it fills is exact and anti-aliased.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.engine.geometry import XY, Array
from costbowl.scenes.engine.knob import clamped
from costbowl.scenes.engine.marks import RGB, Floats
from costbowl.scenes.engine.pen import Pen

Stops = tuple[RGB, RGB, RGB]
Matrix = tuple[tuple[float, ...], ...]

_TONES, _SHADES = 256, 256
_BRIGHTEST = 1.4
# To the camera's right, down and forward: the light is above its left shoulder.
_LIGHT = (-0.42, -0.72, -0.55)
_HIGHLIGHT = (-0.30, -0.50, -0.812)


def frozen(matrix: Floats) -> Matrix:
    """A matrix as nested tuples, which can be hashed."""
    return tuple(map(tuple, matrix.tolist()))


def height_colour(pen: Pen, share: float) -> RGB:
    """The surface's colour, from 0 at its bottom to 1 at its rim."""
    red, green, blue = _tones(stops(pen))[round(clamped(share) * (_TONES - 1))].tolist()
    return red, green, blue


def is_light_theme(pen: Pen) -> bool:
    """Whether the background is light."""
    return sum(pen.rgb("background")) > 1.5


def stops(pen: Pen) -> Stops:
    """The surface's colours at its bottom, middle and rim."""
    return pen.rgb("low"), pen.rgb("middle"), pen.rgb("high")


@lru_cache(maxsize=2)
def _tones(stops: Stops) -> Array:
    shares = np.linspace(0, 1, _TONES)
    return np.column_stack([np.interp(shares, (0, 0.42, 1), part) for part in np.array(stops).T])


@lru_cache(maxsize=4)
def _colour_table(stops: Stops, opacity: float) -> NDArray[np.uint32]:
    """Premultiplied RGBA for every tone and shade."""
    shades = np.linspace(0, _BRIGHTEST, _SHADES)[:, np.newaxis]
    base = _tones(stops)[:, np.newaxis]
    lit = base * np.minimum(shades, 1) + (1 - base) * np.maximum(shades - 1, 0)
    rgba = np.concatenate([lit, np.ones((_TONES, _SHADES, 1))], axis=2) * opacity
    return np.round(rgba * 255).astype(np.uint8).view(np.uint32).ravel()


def lit_colours(stops: Stops, opacity: float, tones: Floats, shades: Floats) -> NDArray[np.uint32]:
    """Packed RGBA for tones from 0 (the bottom) to 1 (the rim). A shade of 1 is full light."""
    index = (tones * (_TONES - 1)).astype(np.int32) * _SHADES
    index += (shades * ((_SHADES - 1) / _BRIGHTEST)).clip(0, _SHADES - 1).astype(np.int32)
    pixels: NDArray[np.uint32] = _colour_table(stops, opacity).take(index)
    return pixels


def wall_contrast(pen: Pen) -> float:
    """How deep the shadows are. On paper, deep shadow looks like dirt."""
    return 0.55 if is_light_theme(pen) else 1.0


def _times(matrix: Matrix, x: Floats, y: Floats, z: Floats | float) -> list[Floats]:
    return [(a * x + c * z) + b * y for a, b, c in matrix]


class WallLight(NamedTuple):
    """Shades a wall by ray casting: the far wall from inside, or the near wall from outside."""

    # The eye from the bottom of the surface; pixels to rays; slopes to the camera's normals.
    eye: tuple[float, ...]
    rays: Matrix
    normals: Matrix
    curvature: Matrix
    rise: float
    near: bool
    stops: Stops
    opacity: float
    contrast: float

    def shade(self, xs: Floats, ys: Floats) -> NDArray[np.uint32]:
        """The packed RGBA colour of the wall at these pixels."""
        (pp, pq), (_, qq) = self.curvature
        eye_p, eye_q, eye_up = self.eye
        p, q, up = _times(self.rays, xs, ys, 1.0)
        bend_p, bend_q = pp * p + pq * q, pq * p + qq * q
        slope_p, slope_q = pp * eye_p + pq * eye_q, pq * eye_p + qq * eye_q
        # A ray meets the surface where a·t²/2 + b·t + c = 0.
        a = np.maximum(bend_p * p + bend_q * q, 1e-7)
        b = slope_p * p + slope_q * q - up
        c = (slope_p * eye_p + slope_q * eye_q) / 2 - eye_up
        root = np.sqrt(np.maximum(b * b - 2 * c * a, 0))
        if self.near:
            t = (-root - b) / a
        else:
            # Along a trough, a is nearly 0, and the usual formula loses every digit.
            t = np.where(b > 0, -2 * c / np.maximum(b + root, 1e-7), (root - b) / a)
        t = t.clip(0, 100)
        x, y, z = _times(self.normals, -(slope_p + t * bend_p), -(slope_q + t * bend_q), 1.0)
        length = np.sqrt(x * x + y * y + z * z)
        facing = (_LIGHT[0] * x + _LIGHT[1] * y + _LIGHT[2] * z) / length
        heights = ((eye_up + t * up) / self.rise).clip(0, 1)
        if self.near:
            shades = 0.72 - 0.4 * facing
        else:
            gloss = np.maximum(facing, 0) ** 2
            gloss *= gloss
            gloss *= gloss
            shades = 0.46 + 0.56 * facing + 0.2 * gloss * gloss
        shades = 1 + (shades - 1) * self.contrast
        return lit_colours(self.stops, self.opacity, heights, shades)


class MarbleLight(NamedTuple):
    """Shades a glossy ball with a winding white band, and a spot on each side of it."""

    centre: XY
    radius: float
    # From the camera's axes to the marble's own.
    spin: Matrix
    colour: RGB

    def shade(self, xs: Floats, ys: Floats) -> NDArray[np.uint32]:
        """The packed RGBA colour of the ball at these pixels."""
        x, y = (xs - self.centre[0]) / self.radius, (ys - self.centre[1]) / self.radius
        z = -np.sqrt(np.maximum(1 - x * x - y * y, 0))
        u, v, w = _times(self.spin, x, y, z)
        white = np.maximum(0.17 - np.abs(w - 0.9 * u * v), np.abs(w) * 0.6 - 0.565)
        white = (white * self.radius * 0.8 + 0.5).clip(0, 1)
        lit = (0.8 + 0.3 * (_LIGHT[0] * x + _LIGHT[1] * y + _LIGHT[2] * z)).clip(0, 1)
        highlight = ((_HIGHLIGHT[0] * x + _HIGHLIGHT[1] * y + _HIGHLIGHT[2] * z - 0.93) * 14).clip(
            0, 1
        )
        highlight *= highlight * 0.85
        pixels = np.full((*z.shape, 4), 255, np.uint8)
        for channel, part in enumerate(self.colour):
            shade = (part + (1 - part) * white) * lit
            pixels[..., channel] = (shade + (1 - shade) * highlight) * 255
        return pixels.view(np.uint32)[..., 0]
