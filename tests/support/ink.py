"""Whether anything that is not text runs through a piece of text."""

from functools import lru_cache
from math import ceil

import cairo
import numpy as np

from costbowl.core.lessons.theme import palette
from costbowl.scenes.engine.marks import Discs, Rectangle, Shaded, Shape, Words
from costbowl.scenes.engine.pen import scaled

# Marks of these kinds are meant to lie under text, or to cross it out.
_MEANT = ("grid", "contour", "surface", "strike")
_THEMES = palette("dark"), palette("light")
_GROUND = {colours[role] for colours in _THEMES for role in ("background", "panel", "grid")}
_CONTOUR = {colours["contour"] for colours in _THEMES}
# What is dimmed to this opacity is behind the scenes; a fill this solid hides what is under it.
_FAINT, _SOLID = 0.35, 0.7
_FEWEST_PIXELS = 4


def crossings(shot):
    """Each (text, what is done to it, by which mark)."""
    texts, others = [], []
    for layer in shot.layers:
        on_surface = any(isinstance(mark, Shaded) for mark in layer.marks)
        for mark in layer.marks:
            if not isinstance(mark, Words):
                others.append((mark, layer, on_surface))
            elif layer.opacity * mark.colours[0][1][3] > _FAINT:
                texts.append((mark, layer, len(others)))
    for text, own, under in texts:
        for index in reversed(range(len(others))):
            mark, layer, on_surface = others[index]
            if not mark.bounds.overlaps(text.bounds):
                continue
            if index < under and layer is own and _is_plate(mark, text):
                break
            if index >= under and _is_solid_box(mark, layer.opacity) and _meets(text, mark):
                yield text, "hidden", mark
                continue
            ink = _strong_part(mark, layer.opacity, on_surface)
            if ink and _meets(text, ink):
                yield text, "crossed", mark


def _is_solid_box(mark, opacity):
    return isinstance(mark, Rectangle) and mark.fill and mark.fill[3] * opacity >= _SOLID


def _is_plate(mark, text):
    if isinstance(mark, Discs):
        return mark.bounds.width < 2 * mark.radius + 1 and mark.bounds.holds(text.bounds)
    fill = getattr(mark, "fill", None)
    return bool(fill) and fill[3] >= _SOLID and mark.bounds.holds(text.bounds)


def _strong_part(mark, opacity, on_surface):
    """The mark without what text may stand on: grids, surfaces, tints and dimmed ink."""

    def strong(colour, least=_FAINT):
        return colour if colour and colour[3] * opacity > least else None

    if isinstance(mark, Shaded) or mark.kind in _MEANT:
        return None
    if not isinstance(mark, Shape | Rectangle):
        return mark if strong(mark.colour) and mark.colour[:3] not in _GROUND else None
    fill, stroke = strong(mark.fill, _SOLID), strong(mark.stroke)
    if fill and fill[:3] in _GROUND:
        fill = None
    if stroke and (stroke[:3] in _GROUND or (on_surface and stroke[:3] in _CONTOUR)):
        stroke = None
    return mark._replace(fill=fill, stroke=stroke) if fill or stroke else None


@lru_cache(maxsize=4096)
def _meets(text, mark):
    """Paints the mark through a stencil of the text's glyph boxes."""
    box = text.bounds
    if isinstance(mark, Discs):
        centres, near = np.frombuffer(mark.centres).reshape(-1, 2), box.grown(mark.radius)
        inside = np.all((centres > near[:2]) & (centres < near[2:]), axis=1)
        mark = mark._replace(centres=centres[inside].tobytes())
    surface = cairo.ImageSurface(cairo.FORMAT_A8, ceil(box.width) + 1, ceil(box.height) + 1)
    context = cairo.Context(surface)
    context.translate(-box.left, -box.top)
    for glyph in text.layout.glyphs:
        cell = scaled(glyph.outline.ink.shifted(glyph.x, glyph.y), text.origin, text.size)
        context.rectangle(cell.left, cell.top, cell.width, cell.height)
    context.set_antialias(cairo.ANTIALIAS_NONE)
    context.clip()
    mark.paint(context)
    return np.count_nonzero(np.frombuffer(surface.get_data(), np.uint8) > 64) >= _FEWEST_PIXELS
