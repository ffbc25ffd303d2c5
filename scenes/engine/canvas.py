"""Layers to pixels, repainting only what has changed."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

import cairo
import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.engine.figure import Imprint
from costbowl.scenes.engine.geometry import FRAME, Box
from costbowl.scenes.engine.marks import RGBA, Context, Mark

Pixels = NDArray[np.uint8]

# Patches snap to this grid: even, as 4:2:0 needs, and coarse, so that few sizes occur.
_GRID = 32
_FRINGE = 2


class Patch(NamedTuple):
    """A rectangle of whole pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def rectangle(self) -> cairo.Rectangle:
        return cairo.Rectangle(self.left, self.top, self.right - self.left, self.bottom - self.top)

    def overlaps(self, other: "Patch") -> bool:
        return Box(*self).overlaps(Box(*other))

    def joined(self, other: "Patch") -> "Patch":
        return Patch(*map(int, Box.joining([Box(*self), Box(*other)])))


class _Recorder(cairo.Context):  # type: ignore[type-arg]
    """Notes how to paint, for another thread to do. Cairo copies a picture that is still in a
    recording only as it is freed, which must not happen in mid-paint, so this keeps them all.
    """

    def __init__(self, recording: cairo.RecordingSurface) -> None:
        self._kept: list[object] = []

    def set_source(self, source: cairo.Pattern) -> None:
        self._kept.append(source)
        super().set_source(source)

    def set_source_surface(self, surface: cairo.Surface, x: float = 0, y: float = 0) -> None:
        self._kept.append(surface)
        super().set_source_surface(surface, x, y)

    def mask_surface(self, surface: cairo.Surface, x: float = 0, y: float = 0) -> None:
        self._kept.append(surface)
        super().mask_surface(surface, x, y)


# Each patch that has changed, and how to paint it.
Draft = dict[Patch, _Recorder]


class _Painted:
    """A layer as last painted. Once it has stood still it is kept as a picture."""

    def __init__(self, layer: Imprint, patch: Patch) -> None:
        self.layer, self.patch = layer, patch
        self.is_new = True
        self.picture: cairo.ImageSurface | None = None


class Canvas:
    """RGBA pixels of any size, with the 16:9 frame fitted into their middle."""

    def __init__(self, pixels: Pixels, background: RGBA) -> None:
        self.pixels = pixels
        height, width = pixels.shape[:2]
        self.whole = Patch(0, 0, width, height)
        self.scale = min(width / FRAME.width, height / FRAME.height)
        self._left = (width - FRAME.width * self.scale) // 2
        self._top = (height - FRAME.height * self.scale) // 2
        self._surface = cairo.ImageSurface.create_for_data(
            pixels.data, cairo.FORMAT_ARGB32, width, height
        )
        self._background = background
        self._painted: dict[int, _Painted] = {}
        self._spoilt = True

    def spoil(self) -> None:
        """Someone else has painted on the pixels."""
        self._spoilt = True

    def draft(self, layers: Sequence[Imprint]) -> Draft:
        """What will bring the pixels up to date. Drafts must be developed in order."""
        damage = self._take_in(layers)
        patches = [self.whole] if self._spoilt else merged(damage)
        self._spoilt = False
        return {patch: self._record(patch) for patch in patches}

    def develop(self, draft: Draft) -> None:
        """Nearly all of the painting's time goes here, in a call that leaves Python free."""
        for patch, recorder in draft.items():
            context = cairo.Context(self._surface)
            context.set_operator(cairo.OPERATOR_SOURCE)
            context.set_source_surface(recorder.get_target())
            context.rectangle(*patch.rectangle)
            context.fill()
        self._surface.flush()

    def _take_in(self, layers: Sequence[Imprint]) -> list[Patch]:
        before, self._painted = self._painted, {}
        damage: list[Patch] = []
        for layer in layers:
            old = before.pop(layer.key, None)
            if old and old.layer.marks is layer.marks:
                if old.layer.opacity != layer.opacity:
                    damage.append(old.patch)
                old.layer, old.is_new = layer, False
                self._painted[layer.key] = old
                continue
            self._painted[layer.key] = new = _Painted(layer, self._covering(layer.marks))
            if old and old.layer.opacity == layer.opacity:
                changed = set(old.layer.marks).symmetric_difference(layer.marks)
                damage.append(self._covering(tuple(changed) or layer.marks))
            else:
                damage += [new.patch, old.patch] if old else [new.patch]
        return damage + [gone.patch for gone in before.values()]

    def _covering(self, marks: Sequence[Mark]) -> Patch:
        box = Box.joining([mark.bounds for mark in marks])

        def snap(value: float, origin: float, limit: int, outward: int) -> int:
            cells = (value * self.scale + origin + outward * _FRINGE) / _GRID
            return min(limit, max(0, (ceil if outward > 0 else floor)(cells) * _GRID))

        return Patch(
            snap(box.left, self._left, self.whole.right, -1),
            snap(box.top, self._top, self.whole.bottom, -1),
            snap(box.right, self._left, self.whole.right, 1),
            snap(box.bottom, self._top, self.whole.bottom, 1),
        )

    def _record(self, patch: Patch) -> _Recorder:
        context = _Recorder(cairo.RecordingSurface(cairo.CONTENT_COLOR_ALPHA, patch.rectangle))
        red, green, blue, alpha = self._background
        context.set_source_rgba(blue, green, red, alpha)
        context.set_operator(cairo.OPERATOR_SOURCE)
        context.paint()
        context.set_operator(cairo.OPERATOR_OVER)
        for painted in self._painted.values():
            if not (painted.patch.area and painted.patch.overlaps(patch)):
                continue
            if painted.is_new and painted.layer.opacity == 1:
                self._paint_marks(context, painted.layer, patch)
            else:
                context.set_source_surface(self._picture(painted), *painted.patch[:2])
                context.paint_with_alpha(painted.layer.opacity)
        return context

    def _picture(self, painted: _Painted) -> cairo.ImageSurface:
        if painted.picture is None:
            left, top, right, bottom = painted.patch
            painted.picture = cairo.ImageSurface(cairo.FORMAT_ARGB32, right - left, bottom - top)
            context = cairo.Context(painted.picture)
            context.translate(-left, -top)
            self._paint_marks(context, painted.layer, painted.patch)
        return painted.picture

    def _paint_marks(self, context: Context, layer: Imprint, patch: Patch) -> None:
        context.save()
        context.translate(self._left, self._top)
        context.scale(self.scale, self.scale)
        reach = Box(*patch).grown(_FRINGE).shifted(-self._left, -self._top)
        visible = Box(*(edge / self.scale for edge in reach))
        for mark in layer.marks:
            if mark.bounds.overlaps(visible):
                mark.paint(context)
        context.restore()


def merged(damage: list[Patch]) -> list[Patch]:
    """The same area or a little more, in patches that do not overlap."""
    patches: list[Patch] = []
    for patch in damage:
        if not patch.area:
            continue
        while touching := [other for other in patches if other.overlaps(patch)]:
            for other in touching:
                patches.remove(other)
                patch = patch.joined(other)
        patches.append(patch)
    return patches


def paint(layers: Sequence[Imprint], background: RGBA, width: int = 1920) -> Pixels:
    """One frame, from nothing."""
    canvas = Canvas(np.empty((width * 9 // 16, width, 4), np.uint8), background)
    canvas.develop(canvas.draft(layers))
    return canvas.pixels
