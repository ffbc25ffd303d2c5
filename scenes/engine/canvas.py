"""Paints figures' layers into pixels, repainting only the patches that have changed."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, floor
from typing import NamedTuple, cast

import cairo
import numpy as np
from numpy.typing import NDArray

from costbowl.scenes.engine.figure import FigureLayer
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
        """The number of its pixels."""
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height."""
        return self.right - self.left, self.bottom - self.top

    def overlaps(self, other: "Patch") -> bool:
        """Whether the two share a pixel."""
        # A patch has the fields of a box, and a frame asks this too often to make any.
        return Box.overlaps(cast(Box, self), cast(Box, other))

    def joined(self, other: "Patch") -> "Patch":
        """The smallest patch that covers both."""
        return Patch(*map(int, Box.joining([Box(*self), Box(*other)])))


class _Recorder(cairo.Context):  # type: ignore[type-arg]
    """A Cairo context that records its painting, for another thread to replay.

    Cairo copies a picture that is still in a recording only as it is freed, which must not happen
    in mid-paint, so this keeps every source alive.
    """

    def __init__(self, recording: cairo.RecordingSurface) -> None:
        self._kept: list[object] = []

    def replay(self, width: int, height: int) -> Pixels:
        """Paints the recording into new pixels. This is the slow part, and releases the GIL."""
        pixels = np.empty((height, width, 4), np.uint8)
        with cairo.ImageSurface.create_for_data(
            pixels.data, cairo.FORMAT_ARGB32, width, height
        ) as surface:
            context = cairo.Context(surface)
            context.set_operator(cairo.OPERATOR_SOURCE)
            context.set_source_surface(self.get_target())
            context.paint()
        return pixels

    def set_source(self, source: cairo.Pattern) -> None:
        """Sets the source, and keeps it alive."""
        self._kept.append(source)
        super().set_source(source)

    def set_source_surface(self, surface: cairo.Surface, x: float = 0, y: float = 0) -> None:
        """Sets the source, and keeps it alive."""
        self._kept.append(surface)
        super().set_source_surface(surface, x, y)

    def mask_surface(self, surface: cairo.Surface, x: float = 0, y: float = 0) -> None:
        """Paints through the mask, and keeps it alive."""
        self._kept.append(surface)
        super().mask_surface(surface, x, y)


# Each patch that has changed, with how to paint it, and then with its pixels.
RecordedPatches = dict[Patch, Callable[[], Pixels]]
PaintedPatches = dict[Patch, Pixels]


def rasterise(recorded: RecordedPatches) -> PaintedPatches:
    """Paints the recorded patches into pixels. Safe on any thread."""
    return {patch: paint() for patch, paint in recorded.items()}


def paste(painted: PaintedPatches, pixels: Pixels) -> None:
    """Copies each painted patch to its place in `pixels`."""
    for (left, top, right, bottom), part in painted.items():
        pixels[top:bottom, left:right] = part


class _Painted:
    """A layer as it was last painted, cached as a picture once it has stood still."""

    def __init__(self, layer: FigureLayer, patch: Patch) -> None:
        self.layer, self.patch = layer, patch
        self.is_new = True
        self.picture: cairo.ImageSurface | None = None


class Canvas:
    """Tracks which patches of a picture change from frame to frame, and records their painting.

    The picture may have any size: the 16:9 frame is fitted into its middle.
    """

    def __init__(self, width: int, height: int, background: RGBA) -> None:
        self.whole = Patch(0, 0, width, height)
        self.scale = min(width / FRAME.width, height / FRAME.height)
        self._left = (width - FRAME.width * self.scale) // 2
        self._top = (height - FRAME.height * self.scale) // 2
        self._background = background
        self._painted: dict[int, _Painted] = {}
        self._invalid = True

    def invalidate(self) -> None:
        """Makes the next `record` cover the whole picture."""
        self._invalid = True

    def record(self, layers: Sequence[FigureLayer]) -> RecordedPatches:
        """Records how to paint each patch that has changed since the last call."""
        damage = self._update_layers(layers)
        patches = [self.whole] if self._invalid else _merged(damage)
        self._invalid = False
        return {patch: partial(self._record_patch(patch).replay, *patch.size) for patch in patches}

    def _update_layers(self, layers: Sequence[FigureLayer]) -> list[Patch]:
        """Replaces the remembered layers with these, and returns the patches that differ."""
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
                # Counted, since a mark that is drawn twice looks stronger.
                was, now = Counter(old.layer.marks), Counter(layer.marks)
                changed = [mark for mark, _ in was.items() ^ now.items()]
                damage.append(self._covering(changed or layer.marks))
            else:
                damage += [new.patch, old.patch] if old else [new.patch]
        return damage + [gone.patch for gone in before.values()]

    def _covering(self, marks: Sequence[Mark]) -> Patch:
        left, top, right, bottom = Box.joining([mark.bounds for mark in marks])
        scale, (width, height) = self.scale, self.whole.size
        first, last = _snapped(left * scale + self._left, right * scale + self._left, width)
        upper, lower = _snapped(top * scale + self._top, bottom * scale + self._top, height)
        return Patch(first, upper, last, lower)

    def _record_patch(self, patch: Patch) -> _Recorder:
        """Records the drawing of one patch: the background, then each layer that overlaps it."""
        extents = cairo.Rectangle(0, 0, *patch.size)
        context = _Recorder(cairo.RecordingSurface(cairo.CONTENT_COLOR_ALPHA, extents))
        context.translate(-patch.left, -patch.top)
        red, green, blue, alpha = self._background
        context.set_source_rgba(blue, green, red, alpha)
        context.set_operator(cairo.OPERATOR_SOURCE)
        context.paint()
        context.set_operator(cairo.OPERATOR_OVER)
        for painted in self._painted.values():
            if not (painted.patch.overlaps(patch) and painted.patch.area):
                continue
            if painted.is_new and painted.layer.opacity == 1:
                self._paint_marks(context, painted.layer, patch)
            else:
                context.set_source_surface(self._picture(painted), *painted.patch[:2])
                context.paint_with_alpha(painted.layer.opacity)
        return context

    def _picture(self, painted: _Painted) -> cairo.ImageSurface:
        if painted.picture is None:
            painted.picture = cairo.ImageSurface(cairo.FORMAT_ARGB32, *painted.patch.size)
            context = cairo.Context(painted.picture)
            context.translate(-painted.patch.left, -painted.patch.top)
            self._paint_marks(context, painted.layer, painted.patch)
        return painted.picture

    def _paint_marks(self, context: Context, layer: FigureLayer, patch: Patch) -> None:
        context.save()
        context.translate(self._left, self._top)
        context.scale(self.scale, self.scale)
        reach = Box(*patch).grown(_FRINGE).shifted(-self._left, -self._top)
        visible = Box(*(edge / self.scale for edge in reach))
        for mark in layer.marks:
            if mark.bounds.overlaps(visible):
                mark.paint(context)
        context.restore()


def _snapped(start: float, end: float, limit: int) -> tuple[int, int]:
    first, last = floor((start - _FRINGE) / _GRID) * _GRID, ceil((end + _FRINGE) / _GRID) * _GRID
    return min(limit, max(0, first)), min(limit, max(0, last))


def _merged(damage: list[Patch]) -> list[Patch]:
    """Joins overlapping patches, until none overlap."""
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


def paint(layers: Sequence[FigureLayer], background: RGBA, width: int = 1920) -> Pixels:
    """Paints one whole frame from scratch, as RGBA pixels."""
    canvas = Canvas(width, width * 9 // 16, background)
    return canvas.record(layers)[canvas.whole]()
