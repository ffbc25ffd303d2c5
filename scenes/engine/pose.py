"""A figure's pose (its shift, scale and tint), and conversions between pixels and Manim points."""

from typing import Any, NamedTuple

import numpy as np

from costbowl.scenes.engine.geometry import FRAME, XY, Array, Box
from costbowl.scenes.engine.marks import RGBA, Mark

# Manim's frame is 8 units high, with its origin in the middle and y upward.
PIXELS_A_UNIT = FRAME.height / 8
_UNIT = np.array([PIXELS_A_UNIT, -PIXELS_A_UNIT])
_TOO_SMALL_TO_SEE = 1e-3


def to_manim(pixels: XY | Array) -> Array:
    """Converts pixels of the frame to Manim's points."""
    points: Array = np.insert(np.subtract(pixels, FRAME.middle) / _UNIT, 2, 0, axis=-1)
    return points


def to_pixels(points: Array) -> Array:
    """Converts Manim's points to pixels of the frame."""
    pixels: Array = np.asarray(points)[..., :2] * _UNIT + FRAME.middle
    return pixels


class Pose(NamedTuple):
    """The scale, shift and tint that Manim's methods have given a figure.

    It scales about the frame's top left, and then shifts. `tint` is premultiplied by its strength.
    """

    scale: float = 1.0
    right: float = 0.0
    down: float = 0.0
    tint: RGBA = (0.0, 0.0, 0.0, 0.0)

    def place(self, pixels: XY | Array) -> Array:
        """Scales and shifts points."""
        return np.asarray(pixels, np.float64) * self.scale + (self.right, self.down)

    def box(self, box: Box) -> Box:
        """Scales and shifts a box."""
        return Box(*self.place(np.reshape(box, (2, 2))).ravel().tolist())

    def mapping(self, start: XY | Array, end: XY | Array, scale: float) -> "Pose":
        """A pose with this tint and the given scale, which maps `start` to `end`."""
        right, down = np.subtract(end, np.multiply(start, scale)).tolist()
        return Pose(float(scale), right, down, self.tint)

    def marks(self, marks: tuple[Mark, ...], opacity: float = 1) -> tuple[Mark, ...]:
        """Scales, shifts, tints and fades marks."""
        if self.scale < _TOO_SMALL_TO_SEE:
            return ()
        return tuple(
            type(mark)(*(self._posed_field(*field, opacity) for field in mark._asdict().items()))
            for mark in marks
        )

    def _posed_field(self, name: str, value: Any, opacity: float) -> Any:
        """One field of a mark, moved, scaled, tinted or faded as its name calls for."""
        *tint, strength = self.tint
        match name:
            case "bounds":
                return self.box(value)
            case "origin":
                return tuple(self.place(value).tolist())
            case "width" | "radius" | "size":
                return value * self.scale
            case "dash":
                return tuple(length * self.scale for length in value)
            case "centres":
                return self.place(np.frombuffer(value).reshape(-1, 2)).tobytes()
            case "paths":
                return tuple(self._posed_field("centres", path, opacity) for path in value)
            case "rectangles":
                corners, sizes = np.hsplit(np.frombuffer(value).reshape(-1, 4), 2)
                return np.hstack([self.place(corners), sizes * self.scale]).tobytes()
            case "colour" | "fill" | "stroke" if value:
                return *(np.multiply(value[:3], 1 - strength) + tint).tolist(), value[3] * opacity
            case "colours":
                return tuple(
                    (role, self._posed_field("colour", rgba, opacity)) for role, rgba in value
                )
            case "opacity":
                return value * opacity
            case "tint":
                return tuple((np.multiply(value, 1 - strength) + self.tint).tolist())
        return value
