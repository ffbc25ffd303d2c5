"""Labels attached to points of the 3D scene."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from costbowl.scenes.engine.geometry import XY, Array, Box, beside
from costbowl.scenes.engine.knob import clamped
from costbowl.scenes.engine.lettering.typeset import TextLayout, typeset
from costbowl.scenes.engine.marks import Mark
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.surface.terrain import CIRCLE

_ROUND = CIRCLE[2::4]
# The margin of a plate, and the gap over which a label fades as it nears another.
PLATE, FADE = 4, 7


class SurfaceLabel(NamedTuple):
    """Markup centred on a point of the frame, usually on a rounded plate."""

    markup: str
    at: XY
    size: float
    colour: str = "text"
    kind: str = ""
    opacity: float = 1.0

    @property
    def box(self) -> Box:
        """The box of its text."""
        return _extent(typeset(self.markup), self.size).shifted(*self.at)

    def moved(self, by: Array) -> "SurfaceLabel":
        """The label shifted by so many pixels."""
        return SurfaceLabel(self.markup, beside(self.at, *by.tolist()), *self[2:])

    def kept_in(self, panel: Box) -> "SurfaceLabel":
        """The label shifted as little as puts it inside the panel."""
        return self.moved(shift_into(self.box, panel))

    def draw(self, pen: Pen, plate: bool = True) -> None:
        """Draws the text and its plate, which is the last to fade."""
        if self.opacity <= 0:
            return
        if plate:
            outline = _plate(typeset(self.markup), self.size) + self.at
            pen.polygon(outline, "background", fill_opacity=0.85 * clamped(3 * self.opacity) ** 3)
        with pen.faded(self.opacity):
            pen.text(self.markup, self.at, self.size, self.colour, kind=self.kind)


def shift_into(box: Box, panel: Box) -> Array:
    """The least shift that puts a box inside the panel."""
    right = max(0, panel.left - box.left) - max(0, box.right - panel.right)
    down = max(0, panel.top - box.top) - max(0, box.bottom - panel.bottom)
    return np.array([right, down])


@lru_cache(maxsize=256)
def _extent(layout: TextLayout, size: float) -> Box:
    """Of a label at the origin."""
    half = layout.width * size / 2 + 3
    up, down = min(-0.42, layout.ink.top + 0.33), max(0.42, layout.ink.bottom + 0.33)
    return Box(-half, up * size, half, down * size)


@lru_cache(maxsize=256)
def _plate(layout: TextLayout, size: float) -> Array:
    box = _extent(layout, size).grown(PLATE)
    radius = min(box.height, box.width) / 2.6
    corners = box.grown(-radius)
    outline: Array = np.where(_ROUND > 0, corners[2:], corners[:2]) + _ROUND * radius
    return outline


class DrawnLabels:
    """Draws labels, reusing the marks of those that have not changed since the last frame."""

    def __init__(self, plated: Callable[[SurfaceLabel], bool] = lambda label: True) -> None:
        self._plated = plated
        self._marks: dict[tuple[SurfaceLabel, float], list[Mark]] = {}

    def draw(self, pen: Pen, labels: Iterable[tuple[SurfaceLabel, float]]) -> None:
        """Draws each label at the opacity that comes with it."""
        before, self._marks = self._marks, {}
        for label, shown in labels:
            if (marks := before.get((label, shown))) is None:
                own = Pen(pen.palette)
                with own.faded(shown):
                    label.draw(own, self._plated(label))
                marks = own.marks
            self._marks[label, shown] = marks
            pen.marks += marks
