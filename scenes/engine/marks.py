"""Marks: the shapes, discs, pictures and words that a frame is made of, and how each is painted.

A mark is an immutable value. Comparing two frames' marks tells what to repaint, and the audits read
the same marks that the camera paints.
"""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from math import ceil, floor, tau
from typing import Any, NamedTuple, Protocol, TypeAlias

import cairo
import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.engine.lettering.glyphs import STROKE_WIDTH, Outline
from costbowl.scenes.engine.lettering.typeset import TextLayout

RGB = tuple[float, float, float]
RGBA = tuple[float, float, float, float]
Palette = dict[str, RGB]
Context: TypeAlias = "cairo.Context[Any]"
Floats = NDArray[np.floating]

_SUBPIXELS = 4


class Shader(Protocol):
    """Computes the colours of a `Shaded` mark. It is immutable, and equal ones shade alike."""

    def __hash__(self) -> int: ...

    def shade(self, xs: Floats, ys: Floats) -> NDArray[np.uint32]:
        """The premultiplied RGBA pixels at a row of xs and a column of ys."""


def _set_colour(context: Context, colour: RGBA) -> None:
    # Cairo's bytes run blue, green, red; swapping here makes the frame RGBA, as Manim's is.
    red, green, blue, alpha = colour
    context.set_source_rgba(blue, green, red, alpha)


def _points(packed: bytes) -> list[list[float]]:
    points: list[list[float]] = np.frombuffer(packed).reshape(-1, 2).tolist()
    return points


def _trace(context: Context, paths: Iterable[bytes], closed: bool) -> None:
    for path in paths:
        context.new_sub_path()
        values = iter(memoryview(path).cast("d"))
        # Each call takes two values. Unlike a loop, `map` spends no time in Python.
        deque(map(context.line_to, values, values), maxlen=0)
        if closed:
            context.close_path()


def _fill_and_stroke(
    context: Context, fill: RGBA | None, stroke: RGBA | None, width: float
) -> None:
    if fill:
        _set_colour(context, fill)
        context.fill_preserve()
    if stroke:
        _set_colour(context, stroke)
        context.set_line_width(width)
        context.stroke()
    context.new_path()


class Shape(NamedTuple):
    """Polylines or polygons. Each path is packed x, y floats."""

    bounds: Box
    kind: str
    paths: tuple[bytes, ...]
    closed: bool
    fill: RGBA | None
    stroke: RGBA | None
    width: float
    dash: tuple[float, ...]
    # Smooth curves need no round ends or joins, and are far quicker without.
    smooth: bool = False
    # Coarser smoothing takes half the time, and does not show on a faint line.
    faint: bool = False

    def paint(self, context: Context) -> None:
        """Fills and strokes the paths."""
        if self.smooth and self.stroke:
            self._paint_smooth(context, self.stroke)
            return
        _trace(context, self.paths, self.closed)
        context.set_dash(self.dash)
        context.set_line_cap(cairo.LINE_CAP_BUTT if self.dash else cairo.LINE_CAP_ROUND)
        context.set_line_join(cairo.LINE_JOIN_ROUND)
        _fill_and_stroke(context, self.fill, self.stroke, self.width)

    def _paint_smooth(self, context: Context, stroke: RGBA) -> None:
        """Strokes each path alone, undashed and with bevelled joins, which is quick for curves."""
        context.save()
        context.set_dash(())
        context.set_line_cap(cairo.LINE_CAP_BUTT)
        context.set_line_join(cairo.LINE_JOIN_BEVEL)
        context.set_line_width(self.width)
        if self.faint:
            context.set_antialias(cairo.ANTIALIAS_FAST)
        _set_colour(context, stroke)
        # Cairo is slow to resolve crossings, so each is stroked alone.
        for path in self.paths:
            _trace(context, [path], closed=False)
            context.stroke()
        context.restore()


class Rectangle(NamedTuple):
    """An upright rectangle, far quicker to paint than a `Shape`. `bounds` includes the stroke."""

    bounds: Box
    kind: str
    fill: RGBA | None
    stroke: RGBA | None
    width: float

    def paint(self, context: Context) -> None:
        """Fills and strokes the rectangle."""
        box = self.bounds.grown(-self.width / 2)
        context.rectangle(box.left, box.top, box.width, box.height)
        context.set_dash(())
        context.set_line_cap(cairo.LINE_CAP_BUTT)
        context.set_line_join(cairo.LINE_JOIN_MITER)
        _fill_and_stroke(context, self.fill, self.stroke, self.width)


class Bars(NamedTuple):
    """Upright rectangles, as packed left, top, width, height: Cairo's quickest shape."""

    bounds: Box
    kind: str
    rectangles: bytes
    colour: RGBA

    def paint(self, context: Context) -> None:
        """Fills each rectangle."""
        _set_colour(context, self.colour)
        for rectangle in np.frombuffer(self.rectangles).reshape(-1, 4).tolist():
            context.rectangle(*rectangle)
            context.fill()


class Discs(NamedTuple):
    """Filled circles of one radius and colour. `centres` is packed x, y floats."""

    bounds: Box
    kind: str
    centres: bytes
    radius: float
    colour: RGBA

    def paint(self, context: Context) -> None:
        """Paints each disc from a cached mask."""
        radius = round(self.radius * context.get_matrix().xx * 8) / 8
        _set_colour(context, self.colour)
        _stamp(context, [(None, radius, x, y) for x, y in _points(self.centres)])


class Ball(NamedTuple):
    """A lit sphere."""

    bounds: Box
    kind: str
    colour: RGBA

    def paint(self, context: Context) -> None:
        """Fills a circle with a radial highlight."""
        (x, y), radius = self.bounds.middle, self.bounds.width / 2
        light = cairo.RadialGradient(x - radius * 0.36, y - radius * 0.42, 0, x, y, radius)
        red, green, blue, alpha = self.colour
        for offset, gain, white in ((0, 1, 0.95), (0.22, 1, 0.35), (0.55, 1, 0), (1, 0.55, 0)):
            tint = [gain * part * (1 - white) + white for part in (blue, green, red)]
            light.add_color_stop_rgba(offset, tint[0], tint[1], tint[2], alpha)
        context.set_source(light)
        context.arc(x, y, radius, 0, tau)
        context.fill()


class Shaded(NamedTuple):
    """Polygons, filled by the even-odd rule with a picture that is made only when it is painted.

    The shader gives one colour for each `cell` of `source`, which is smoothly fitted to `bounds`.
    """

    bounds: Box
    kind: str
    paths: tuple[bytes, ...]
    shader: Shader
    source: Box
    cell: int
    opacity: float
    # Premultiplied, and laid over the picture.
    tint: RGBA = (0.0, 0.0, 0.0, 0.0)

    def paint(self, context: Context) -> None:
        """Runs the shader, and fills the polygons with its picture."""
        context.save()
        context.set_fill_rule(cairo.FILL_RULE_EVEN_ODD)
        _trace(context, self.paths, closed=True)
        scale = self.bounds.width / self.source.width if self.source.width else 1
        context.translate(*self.bounds[:2])
        context.scale(scale, scale)
        context.translate(-self.source.left, -self.source.top)
        context.set_source(_shading(self.shader, self.source, self.cell, self.opacity, self.tint))
        context.fill()
        context.restore()


@lru_cache(maxsize=8)
def _shading(
    shader: Shader, bounds: Box, cell: int, opacity: float, tint: RGBA
) -> cairo.SurfacePattern:
    """A shader's colours over `bounds` as a Cairo pattern, sampled every `cell` pixels."""
    left, top, right, bottom = (int(edge // cell) for edge in bounds.grown(2 * cell))
    xs = (np.arange(left, right + 1, dtype=np.float32) + 0.5) * cell
    ys = (np.arange(top, bottom + 1, dtype=np.float32) + 0.5) * cell
    pixels = np.ascontiguousarray(shader.shade(xs, ys[:, np.newaxis]))
    if opacity < 1 or tint[3]:
        old = pixels.view(np.uint8).reshape(-1, 4)
        old[:] = (
            ((old * (1 - tint[3]) + old[:, 3:] * np.array(tint)) * opacity).round().clip(0, 255)
        )
    picture = cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, len(xs), len(ys))
    pattern = cairo.SurfacePattern(picture)
    pattern.set_matrix(cairo.Matrix(1 / cell, 0, 0, 1 / cell, -left, -top))
    pattern.set_filter(cairo.FILTER_BILINEAR)
    return pattern


class Picture(NamedTuple):
    """An image: premultiplied RGBA pixels, scaled to `bounds`."""

    bounds: Box
    kind: str
    columns: int
    premultiplied: bytes
    opacity: float

    def paint(self, context: Context) -> None:
        """Paints the image into its bounds."""
        rows = len(self.premultiplied) // 4 // self.columns
        pixels = cairo.ImageSurface.create_for_data(
            memoryview(bytearray(self.premultiplied)), cairo.FORMAT_ARGB32, self.columns, rows
        )
        context.save()
        context.translate(self.bounds.left, self.bounds.top)
        context.scale(self.bounds.width / self.columns, self.bounds.height / rows)
        context.set_source_surface(pixels)
        context.paint_with_alpha(self.opacity)
        context.restore()


class Words(NamedTuple):
    """A line of type. `colours` has one for each role in the layout."""

    bounds: Box
    kind: str
    layout: TextLayout
    origin: XY
    size: float
    colours: tuple[tuple[str | None, RGBA], ...]

    def paint(self, context: Context) -> None:
        """Paints each glyph from a cached mask."""
        (left, baseline), size = self.origin, self.size
        pixels = round(size * context.get_matrix().xx * 4) / 4
        for role, colour in self.colours:
            _set_colour(context, colour)
            _stamp(
                context,
                [
                    (glyph.outline, pixels, left + glyph.x * size, baseline + glyph.y * size)
                    for glyph in self.layout.by_role[role]
                ],
            )


Mark = Shape | Rectangle | Bars | Discs | Ball | Shaded | Picture | Words


def _stamp(
    context: Context,
    stamps: list[tuple[Outline | None, float, float, float]],
) -> None:
    """Paints glyphs, or discs for None, from masks that are rasterised once."""
    matrix = context.get_matrix()
    scale, right, down = matrix.xx * _SUBPIXELS, matrix.x0 * _SUBPIXELS, matrix.y0 * _SUBPIXELS
    context.identity_matrix()
    for outline, size, x, y in stamps:
        column, across = divmod(round(x * scale + right), _SUBPIXELS)
        row, below = divmod(round(y * scale + down), _SUBPIXELS)
        mask, left, top = _mask(outline, size, across, below)
        context.mask_surface(mask, column + left, row + top)
    context.set_matrix(matrix)


@lru_cache(maxsize=8192)
def _mask(
    outline: Outline | None, size: float, across: int, below: int
) -> tuple[cairo.ImageSurface, int, int]:
    """The alpha mask of a glyph (a disc if None) at a subpixel offset, with its left and top."""
    ink = outline.ink if outline else Box(-1, -1, 1, 1)
    left, top = floor(ink.left * size), floor(ink.top * size)
    mask = cairo.ImageSurface(
        cairo.FORMAT_A8, ceil(ink.right * size) + 1 - left, ceil(ink.bottom * size) + 1 - top
    )
    if size > 0:
        context = cairo.Context(mask)
        context.translate(across / _SUBPIXELS - left, below / _SUBPIXELS - top)
        context.scale(size, size)
        if outline:
            context.append_path(outline.path)
            context.set_line_width(STROKE_WIDTH)
            context.set_line_join(cairo.LINE_JOIN_ROUND)
            context.stroke_preserve()
        else:
            context.arc(0, 0, 1, 0, tau)
        context.fill()
    return mask, left, top
