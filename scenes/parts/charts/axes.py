"""A pair of flat axes, which make room for their own labels."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import CENTRE, LEFT, RIGHT, Pen
from costbowl.scenes.parts.shapes import Segment

NAME_PITCH = Size.LABEL + 6
TICK_ROW = Size.TICK + 18
# Far enough to be off any frame, near enough for Cairo's fixed-point coordinates.
_FAR = 1e4


def spaced_ticks(scale: Scale, length: float, extent: float) -> list[tuple[Fraction, str]]:
    """A scale's ticks and labels, thinned until labels of this extent fit this length."""
    pitch = length * float(scale.step / scale.span)
    ticks = list(zip(scale.ticks, scale.labels, strict=True))
    stride = int(extent / pitch) + 1
    kept = [(tick, label) for tick, label in ticks if tick / scale.step % stride == 0]
    return kept if len(kept) > 1 else ticks[::stride]


def widest_label(scale: Scale, size: float = Size.TICK) -> float:
    """The width of the scale's widest tick label, in pixels."""
    return max((width_of(label, size) for label in scale.labels), default=0)


def ticks_across(scale: Scale, length: float) -> list[tuple[Fraction, str]]:
    """The ticks and labels that fit a horizontal axis of this length."""
    return spaced_ticks(scale, length, widest_label(scale) + 26)


class Axes(Figure):
    """A pair of axes with a grid, ticks and names. A name is markup, or a list of rows of it.

    `headroom` is kept free between the top of the axes and the y axis's name.
    """

    def __init__(
        self,
        panel: Box,
        x_scale: Scale,
        y_scale: Scale,
        x_name: str | Sequence[str],
        y_name: str | Sequence[str],
        square: bool = False,
        headroom: float = 0,
    ) -> None:
        super().__init__(panel, z_index=Layer.AXES)
        self.x_scale, self.y_scale = x_scale, y_scale
        self._x_name, self._y_name = x_name, y_name
        self._headroom = headroom
        overhang = widest_label(x_scale) / 2 + 2
        area = panel.inset(
            left=max(widest_label(y_scale) + 18, overhang),
            top=NAME_PITCH * len(self._y_rows) + 22 + headroom,
            right=max(overhang, 18),
            bottom=TICK_ROW + NAME_PITCH * len(self._x_rows) + 6,
        )
        if square:
            wide, tall = max(0, area.width - area.height) / 2, max(0, area.height - area.width) / 2
            area = area.inset(wide, tall, wide, tall)
        self.area = area

    def x_at(self, x: Fraction | float) -> float:
        """Converts an x value to pixels across the frame."""
        return self.area.left + self.area.width * _near(self.x_scale, x)

    def y_at(self, y: Fraction | float) -> float:
        """Converts a y value to pixels down the frame."""
        return self.area.bottom - self.area.height * _near(self.y_scale, y)

    def at(self, x: Fraction | float, y: Fraction | float) -> XY:
        """Converts coordinates to a point on the frame, in pixels."""
        return self.x_at(x), self.y_at(y)

    def c2p(self, x: Fraction | float, y: Fraction | float) -> Array:
        """The Manim point at these coordinates."""
        return self.point_at(self.at(x, y))

    def all_at(self, points: Iterable[tuple[Fraction | float, Fraction | float]]) -> Array:
        """Converts many pairs of coordinates to an array of points on the frame."""
        return np.array([self.at(x, y) for x, y in points]).reshape(-1, 2)

    def vertical_at(self, x: Fraction | float) -> Segment:
        """The vertical segment at this x, from the bottom of the axes to the top."""
        return (self.x_at(x), self.area.bottom), (self.x_at(x), self.area.top)

    def horizontal_at(self, y: Fraction | float) -> Segment:
        """The horizontal segment at this y, from the left of the axes to the right."""
        return (self.area.left, self.y_at(y)), (self.area.right, self.y_at(y))

    def draw(self, pen: Pen) -> None:
        """Draws the grid, the axes, their tick labels and their names."""
        left, top, right, bottom = area = self.area
        across = self._x_ticks()
        up = spaced_ticks(self.y_scale, area.height, Size.TICK + 14)
        grid = [self.vertical_at(x) for x, _ in across] + [self.horizontal_at(y) for y, _ in up]
        pen.lines(grid, "grid", 1.5)
        pen.line([(left, top), (left, bottom), (right, bottom)], "axis", 2)
        for x, label in across:
            at = self.x_at(x), bottom + Size.TICK
            pen.text(label, at, Size.TICK, "muted", kind=f"tick:x{self.serial}")
        for y, label in up:
            at = left - 14, self.y_at(y)
            pen.text(label, at, Size.TICK, "muted", RIGHT, kind=f"tick:y{self.serial}")
        self._draw_names(pen)

    @property
    def _x_rows(self) -> list[str]:
        return _rows(self._x_name, self.x_scale)

    @property
    def _y_rows(self) -> list[str]:
        return _rows(self._y_name, self.y_scale)

    def _x_ticks(self) -> list[tuple[Fraction, str]]:
        return ticks_across(self.x_scale, self.area.width)

    def _draw_names(self, pen: Pen) -> None:
        """Draws the x axis's name below it and the y axis's above it, inside the panel."""
        area, room = self.area, self.panel.width - 8
        for index, row in enumerate(self._x_rows):
            half = min(width_of(row, Size.LABEL), room) / 2
            x = min(area.middle[0], self.panel.right - 4 - half)
            y = area.bottom + TICK_ROW + NAME_PITCH * (index + 0.5)
            pen.text(row, (x, y), Size.LABEL, align=CENTRE, room=room)
        width = min(max((width_of(row, Size.LABEL) for row in self._y_rows), default=0), room)
        x = min(area.left - min(width / 2, 40), self.panel.right - 4 - width)
        x = max(self.panel.left + 4, x)
        for index, row in enumerate(reversed(self._y_rows)):
            y = area.top - self._headroom - 18 - NAME_PITCH * (index + 0.5)
            pen.text(row, (x, y), Size.LABEL, align=LEFT, room=room)


def _near(scale: Scale, value: Fraction | float) -> float:
    return min(_FAR, max(-_FAR, scale.share(value)))


def _rows(name: str | Sequence[str], scale: Scale) -> list[str]:
    rows = [name] if isinstance(name, str) else list(name)
    if scale.factor:
        rows[-1] += f"  {scale.factor}"
    return [row for row in rows if row]
