"""`Pen`, which a figure draws with. Colours are roles of the theme; lengths are pixels of 1080p."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from math import hypot

import numpy as np

from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import clamped
from costbowl.scenes.engine.lettering.typeset import TextLayout, typeset
from costbowl.scenes.engine.marks import (
    RGB,
    RGBA,
    Ball,
    Bars,
    Discs,
    Mark,
    Palette,
    Rectangle,
    Shaded,
    Shader,
    Shape,
    Words,
)

Colour = str | RGB
Points = Sequence[XY] | Array

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
DASHED = (9.0, 7.0)
# Ticks alone are set smaller, and never shrink.
SMALLEST_TEXT = 34
# Half the height of a digit: text is placed by this line, so rows of it align whatever the ink.
_MIDLINE = 0.33
_STAR_ANGLES = np.arange(10) * np.pi / 5
_STAR = np.column_stack([np.sin(_STAR_ANGLES), -np.cos(_STAR_ANGLES)]) * ([[1], [0.44]] * 5)


def place(layout: TextLayout, at: XY, size: float, align: float) -> XY:
    """The left end of the baseline, for text whose midline passes through `at`."""
    return at[0] - layout.width * size * align, at[1] + _MIDLINE * size


def fitted(layout: TextLayout, size: float, room: float | None) -> float:
    """The type size, shrunk until the text fits the room, but not below `SMALLEST_TEXT`."""
    if room is None or layout.width * size <= room:
        return size
    return max(min(size, SMALLEST_TEXT), room / layout.width)


def scaled(ink: Box, origin: XY, size: float) -> Box:
    """Converts a box in ems to pixels, for text of this origin and size."""
    x, y = origin
    return Box(x + ink.left * size, y + ink.top * size, x + ink.right * size, y + ink.bottom * size)


def blend(start: RGB, end: RGB, share: float) -> RGB:
    """Interpolates between two colours. It is a quicker `mix`."""
    red, green, blue = start
    return (
        red + (end[0] - red) * share,
        green + (end[1] - green) * share,
        blue + (end[2] - blue) * share,
    )


class _Fade:
    """The context manager of `Pen.faded`. One made by `contextmanager` is several times slower."""

    def __init__(self, pen: "Pen", opacity: float) -> None:
        self._pen, self._opacity = pen, opacity

    def __enter__(self) -> None:
        self._outer = self._pen._opacity
        self._pen._opacity *= clamped(self._opacity)

    def __exit__(self, *error: object) -> None:
        self._pen._opacity = self._outer


class Pen:
    """Draws lines, shapes and text, by collecting them as `marks`.

    A method's `kind` names its mark for the audits: "marble", "star", "tick:<axis>"…
    """

    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self.marks: list[Mark] = []
        self._opacity = 1.0

    def faded(self, opacity: float) -> AbstractContextManager[None]:
        """Multiplies the opacity of all that is drawn within the `with` block."""
        return _Fade(self, opacity)

    def rgb(self, colour: Colour) -> RGB:
        """The RGB of a colour, which may be given as a role of the theme."""
        return self.palette[colour] if isinstance(colour, str) else colour

    def dimmed(self, colour: Colour, strength: float) -> RGB:
        """A solid colour that looks like this one faded on the background, and paints faster."""
        return blend(self.palette["background"], self.rgb(colour), strength)

    def _rgba(self, colour: Colour, opacity: float = 1) -> RGBA:
        return *self.rgb(colour), opacity * self._opacity

    @property
    def shows(self) -> bool:
        """Whether what is drawn now would be visible: false while faded to nothing."""
        return self._opacity > 0.002

    def _add(self, mark: Mark) -> None:
        if self.shows:
            self.marks.append(mark)

    def lines(
        self,
        paths: Sequence[Points] | Array,
        colour: Colour,
        width: float = 3,
        dash: tuple[float, ...] = (),
        kind: str = "",
    ) -> None:
        """Draws several polylines as one mark."""
        arrays = [np.asarray(path, dtype=float) for path in paths if len(path) > 1]
        if arrays:
            bounds = Box.around(np.concatenate(arrays)).grown(width / 2)
            packed = tuple(array.tobytes() for array in arrays)
            self._add(Shape(bounds, kind, packed, False, None, self._rgba(colour), width, dash))

    def line(
        self,
        points: Points,
        colour: Colour,
        width: float = 3,
        dash: tuple[float, ...] = (),
        kind: str = "",
    ) -> None:
        """Draws a polyline through the points."""
        self.lines([points], colour, width, dash, kind)

    def polygon(
        self,
        points: Points,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = 2,
        fill_opacity: float = 1,
        kind: str = "",
    ) -> None:
        """Draws a closed polygon: filled, outlined or both."""
        array = np.asarray(points, dtype=float)
        inside = self._rgba(fill, fill_opacity) if fill else None
        edge = self._rgba(stroke) if stroke else None
        bounds = Box.around(array).grown(width / 2 if stroke else 0)
        self._add(Shape(bounds, kind, (array.tobytes(),), True, inside, edge, width, ()))

    def box(
        self,
        box: Box,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = 2,
        fill_opacity: float = 1,
        kind: str = "",
    ) -> None:
        """Draws an upright rectangle: filled, outlined or both."""
        inside = self._rgba(fill, fill_opacity) if fill else None
        edge, width = (self._rgba(stroke), width) if stroke else (None, 0)
        self._add(Rectangle(box.grown(width / 2), kind, inside, edge, width))

    def vertical_lines(
        self, xs: Array, starts: Array, ends: Array, colour: Colour, width: float, kind: str = ""
    ) -> None:
        """Draws many vertical segments, far more quickly than `lines`."""
        tops, heights = np.minimum(starts, ends), np.abs(ends - starts)
        self._bars([xs - width / 2, tops, np.full(len(xs), width), heights], colour, kind)

    def far_edges(self, origin: XY, corners: Array, colour: Colour, width: float) -> None:
        """Draws the two far edges of each rectangle that runs from the origin to a corner."""
        (x, y), (xs, ys) = origin, corners.T
        self.vertical_lines(xs, np.full(len(xs), y), ys, colour, width)
        lefts, lengths = np.minimum(xs, x), np.abs(xs - x)
        self._bars([lefts, ys - width / 2, lengths, np.full(len(xs), width)], colour, "")

    def _bars(self, columns: list[Array], colour: Colour, kind: str) -> None:
        if len(bars := np.column_stack(columns)):
            bounds = Box.around(np.concatenate([bars[:, :2], bars[:, :2] + bars[:, 2:]]))
            self._add(Bars(bounds, kind, bars.tobytes(), self._rgba(colour)))

    def discs(self, centres: Points, radius: float, colour: Colour, kind: str = "") -> None:
        """Draws filled circles of one radius."""
        if len(centres) and radius > 0:
            array = np.asarray(centres, dtype=float)
            bounds = Box.around(array).grown(radius)
            self._add(Discs(bounds, kind, array.tobytes(), radius, self._rgba(colour)))

    def disc(self, centre: XY, radius: float, colour: Colour, kind: str = "") -> None:
        """Draws a filled circle."""
        self.discs([centre], radius, colour, kind)

    def ring(self, centre: XY, radius: float, colour: Colour, width: float = 3) -> None:
        """Draws the outline of a circle."""
        angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
        circle = np.column_stack([np.cos(angles), np.sin(angles)]) * radius + centre
        self.polygon(circle, stroke=colour, width=width)

    def ball(self, centre: XY, radius: float, colour: Colour, kind: str = "marble") -> None:
        """Draws a lit sphere, such as the marble."""
        if radius > 0:
            self._add(Ball(Box(*centre, *centre).grown(radius), kind, self._rgba(colour)))

    def star(self, centre: XY, radius: float, colour: Colour = "best", kind: str = "star") -> None:
        """Draws a five-pointed star."""
        self.polygon(_STAR * radius + centre, colour, "background", width=1.5, kind=kind)

    def arrow(self, start: XY, end: XY, colour: Colour, width: float = 4, kind: str = "") -> None:
        """Draws an arrow, with its tip at `end`."""
        length = hypot(end[0] - start[0], end[1] - start[1])
        if length < 1:
            return
        forward = (np.array(end) - start) / length
        head = min(length * 0.6, 8 + 3 * width)
        neck, wing = end - forward * head, forward[::-1] * (0.45 * head, -0.45 * head)
        self.line(np.array([start, neck]), colour, width, kind=kind)
        self.polygon(np.array([end, neck + wing, neck - wing]), colour, kind=kind)

    def curves(
        self,
        paths: Sequence[Array],
        colour: Colour,
        width: float,
        kind: str = "",
        faint: bool = False,
    ) -> None:
        """Draws smooth curves, far more quickly than `lines`. `faint` ones are quicker still."""
        if paths:
            bounds = Box.around(np.concatenate(paths)).grown(width / 2)
            packed, stroke = tuple(path.tobytes() for path in paths), self._rgba(colour)
            self._add(Shape(bounds, kind, packed, False, None, stroke, width, (), True, faint))

    def shaded(self, outlines: Sequence[Array], shader: Shader, cell: int, kind: str) -> None:
        """Fills polygons with a shader's colours, computed once for each `cell` of pixels."""
        bounds = Box.around(np.concatenate(outlines))
        packed = tuple(outline.tobytes() for outline in outlines)
        self._add(Shaded(bounds, kind, packed, shader, bounds, cell, self._opacity))

    def text(
        self,
        markup: str,
        at: XY,
        size: float = 36,
        colour: Colour = "text",
        align: float = CENTRE,
        room: float | None = None,
        kind: str = "",
    ) -> Box:
        """Draws one line of markup, shrunk to fit the room, and returns the box of its ink."""
        layout = typeset(markup)
        size = fitted(layout, size, room)
        return self.words(layout, place(layout, at, size, align), size, colour, kind)

    def words(
        self, layout: TextLayout, origin: XY, size: float, colour: Colour = "text", kind: str = ""
    ) -> Box:
        """Draws text that is already typeset, and returns the box of its ink."""
        bounds = scaled(layout.ink, origin, size)
        if layout.glyphs:
            colours = tuple((role, self._rgba(role or colour)) for role in layout.by_role)
            self._add(Words(bounds, kind, layout, origin, size, colours))
        return bounds
