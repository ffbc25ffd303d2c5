"""Writes a frame as vector graphics, in PDF or SVG, or as a PNG that looks the same."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from math import ceil, tau
from pathlib import Path
from typing import Any

import cairo
import numpy as np
from manim import Camera, Mobject, VMobject

from costbowl.scenes.engine.figure import FigureLayer
from costbowl.scenes.engine.geometry import FRAME, Box
from costbowl.scenes.engine.lettering.glyphs import STROKE_WIDTH
from costbowl.scenes.engine.marks import RGBA, Discs, Mark, Picture, Shaded, Words
from costbowl.scenes.engine.pose import PIXELS_A_UNIT

# A whole frame is then as large as a slide.
_POINTS_A_PIXEL = 0.5
# A printer may not smooth a shading, and would show its cells.
_COARSEST_CELL = 3


class _TrueColours(cairo.Context):  # type: ignore[type-arg]
    """A Cairo context that swaps red and blue back, as marks swap them to suit a frame's bytes."""

    def set_source_rgba(self, red: float, green: float, blue: float, alpha: float = 1) -> None:
        """Sets a colour, with red and blue swapped."""
        super().set_source_rgba(blue, green, red, alpha)

    def set_source_surface(self, surface: Any, x: float = 0, y: float = 0) -> None:
        """Sets an image as the source, with red and blue swapped."""
        super().set_source_surface(_swapped(surface), x, y)

    def set_source(self, source: Any) -> None:
        """Sets a pattern or a gradient as the source, with red and blue swapped."""
        swapped: Any
        if isinstance(source, cairo.SurfacePattern):
            swapped = cairo.SurfacePattern(_swapped(source.get_surface()))
            swapped.set_filter(source.get_filter())
        else:
            swapped = (
                cairo.RadialGradient(*source.get_radial_circles())
                if isinstance(source, cairo.RadialGradient)
                else cairo.LinearGradient(*source.get_linear_points())
            )
            for offset, blue, green, red, alpha in source.get_color_stops_rgba():
                swapped.add_color_stop_rgba(offset, red, green, blue, alpha)
        swapped.set_matrix(source.get_matrix())
        super().set_source(swapped)


def _swapped(picture: Any) -> cairo.ImageSurface:
    pixels = np.frombuffer(picture.get_data(), np.uint8).reshape(-1, 4)[:, [2, 1, 0, 3]].copy()
    size = picture.get_width(), picture.get_height()
    return cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, *size)


def write_picture(
    path: Path, layers: Sequence[FigureLayer], stock: Sequence[Mobject], background: RGBA, box: Box
) -> None:
    """Writes the part of a frame within `box`, in the format that the path ends in."""
    with _page(path, box) as context:
        context.translate(-box.left, -box.top)
        _set_colour(context, background)
        context.paint()
        for layer in layers:
            with _faded(context, layer.opacity):
                for mark in layer.marks:
                    _draw(context, mark)
        if stock:
            _draw_stock(context, stock)


@contextmanager
def _page(path: Path, box: Box) -> Iterator[_TrueColours]:
    """Yields a context to draw on, and then writes the PNG, SVG or PDF that the path names."""
    # Cairo would overlook a failed write to a real file, and leave half a picture.
    with BytesIO() as file:
        surface: cairo.Surface
        scale = 1 if path.suffix == ".png" else _POINTS_A_PIXEL
        width, height = ceil(box.width * scale), ceil(box.height * scale)
        if path.suffix == ".png":
            surface = cairo.ImageSurface(cairo.FORMAT_RGB24, width, height)
        elif path.suffix == ".svg":
            surface = cairo.SVGSurface(file, width, height)
        else:
            surface = pdf = cairo.PDFSurface(file, width, height)
            pdf.restrict_to_version(cairo.PDF_VERSION_1_5)
            # Cairo would write the time of day.
            pdf.set_metadata(cairo.PDFMetadata.CREATE_DATE, "1980-01-01T00:00:00Z")
        with surface:
            context = _TrueColours(surface)
            context.scale(scale, scale)
            yield context
            if path.suffix == ".png":
                surface.write_to_png(file)
        path.write_bytes(file.getvalue())


def _set_colour(context: _TrueColours, colour: RGBA) -> None:
    cairo.Context.set_source_rgba(context, *colour)


@contextmanager
def _faded(context: _TrueColours, opacity: float) -> Iterator[None]:
    context.save()
    if opacity < 1:
        context.push_group()
    yield
    if opacity < 1:
        context.pop_group_to_source()
        context.paint_with_alpha(opacity)
    context.restore()


def _draw(context: _TrueColours, mark: Mark) -> None:
    """Draws a mark, with outlines for the words and discs that a video paints from masks."""
    if isinstance(mark, Words):
        _draw_words(context, mark)
    elif isinstance(mark, Discs):
        _set_colour(context, mark.colour)
        for x, y in np.frombuffer(mark.centres).reshape(-1, 2).tolist():
            context.arc(x, y, mark.radius, 0, tau)
            context.fill()
    elif isinstance(mark, Shaded):
        mark._replace(cell=min(mark.cell, _COARSEST_CELL)).paint(context)
    else:
        mark.paint(context)


def _draw_words(context: _TrueColours, words: Words) -> None:
    """Draws text as the outlines of its glyphs, one colour role at a time."""
    (left, baseline), size = words.origin, words.size
    for role, (red, green, blue, alpha) in words.colours if size > 0 else ():
        with _faded(context, alpha):
            for glyph in words.layout.by_role[role]:
                context.save()
                context.translate(left + glyph.x * size, baseline + glyph.y * size)
                context.scale(size, size)
                context.append_path(glyph.outline.path)
                context.restore()
            _set_colour(context, (red, green, blue, 1))
            context.set_dash(())
            context.set_line_width(STROKE_WIDTH * size)
            context.set_line_join(cairo.LINE_JOIN_ROUND)
            context.fill_preserve()
            context.stroke()


def _draw_stock(context: _TrueColours, stock: Sequence[Mobject]) -> None:
    """Draws Manim's own mobjects with Manim's camera, as vectors where they are vectors."""
    width, height = round(FRAME.width), round(FRAME.height)
    camera = Camera(
        pixel_width=width,
        pixel_height=height,
        frame_width=width / PIXELS_A_UNIT,
        frame_height=height / PIXELS_A_UNIT,
        background_opacity=0,
    )
    for mobject in camera.get_mobjects_to_display(stock, include_submobjects=False):
        context.save()
        if isinstance(mobject, VMobject):
            context.transform(cairo.Matrix(PIXELS_A_UNIT, 0, 0, -PIXELS_A_UNIT, *FRAME.middle))
            camera.display_vectorized(mobject, context)
            context.new_path()
        else:
            # Images and clouds of points are pixels to begin with.
            camera.reset().capture_mobjects([mobject], include_submobjects=False)
            pixels = camera.get_image().convert("RGBa").tobytes()
            Picture(FRAME, "", width, pixels, 1).paint(context)
        context.restore()


def box_of(mobject: Mobject) -> Box:
    """The bounding box of a stock mobject's points, in the frame's pixels."""
    return Box.around(mobject.points[:, :2] * (PIXELS_A_UNIT, -PIXELS_A_UNIT) + FRAME.middle)
