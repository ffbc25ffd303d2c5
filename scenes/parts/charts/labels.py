"""Labels inside a chart, which keep clear of its dots, its lines and one another."""

from collections.abc import Sequence

import numpy as np

from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import XY, Array, Box, clip_segment
from costbowl.scenes.engine.lettering.typeset import typeset
from costbowl.scenes.engine.pen import Pen, fitted
from costbowl.scenes.parts.shapes import Segment

Stroke = Segment | None

ABOVE, BELOW, WEST, EAST = (0, -1), (0, 1), (-1, 0), (1, 0)
_COMPASS = (EAST, WEST, ABOVE, BELOW, (1, -1), (-1, -1), (1, 1), (-1, 1))
_REACHES = (14, 44, 84)
_PADDING = 5


class Label(Figure):
    """One line of text on a patch of background, which keeps it legible over dots."""

    def __init__(self, markup: str, box: Box, size: float, colour: str, panel: Box) -> None:
        super().__init__(panel, z_index=Layer.CALLOUTS)
        self.box, self._markup, self._size, self._colour = box, markup, size, colour

    def draw(self, pen: Pen) -> None:
        """Draws the patch and the text."""
        pen.box(self.box, "background", fill_opacity=0.85)
        pen.text(self._markup, self.box.middle, self._size, self._colour)


class LabelPlacer:
    """Places labels that are on screen together, inside an area. It never drops one.

    They keep off the `strokes`, and off the `dots`, which are centres and a radius.
    """

    def __init__(
        self,
        area: Box,
        strokes: Sequence[Stroke] = (),
        dots: tuple[Array, float] | None = None,
        size: float = Size.TEXT,
        sides: Sequence[XY] = _COMPASS,
    ) -> None:
        self._area, self._dots, self._size, self._sides = area, dots, size, sides
        self._strokes = [stroke for stroke in strokes if stroke]
        self._taken: list[Box] = []

    def place(
        self,
        markup: str,
        anchor: XY,
        side: XY = EAST,
        colour: str = "text",
        room: float | None = None,
    ) -> Label:
        """Makes a label beside the anchor: on this side if free, else on the least crowded."""
        layout = typeset(markup)
        size = fitted(layout, self._size, room or self._area.width - 4 * _PADDING)
        tall = max(0.6, layout.ink.height / 2 + 0.2)
        half = layout.width * size / 2 + _PADDING, tall * size
        spots = (
            self._spot(anchor, way, reach, half)
            for reach in _REACHES
            for way in (side, *self._sides)
        )
        box = min(spots, key=self._crowding)
        self._taken.append(box.inset(left=-16, right=-16))
        return Label(markup, box, size, colour, self._area)

    def _spot(self, anchor: XY, way: XY, reach: float, half: XY) -> Box:
        room = self._area.inset(*half, *half).grown(-3)
        x = min(room.right, max(room.left, anchor[0] + way[0] * (half[0] + reach)))
        y = min(room.bottom, max(room.top, anchor[1] + way[1] * (half[1] + reach / 2)))
        return Box(x - half[0], y - half[1], x + half[0], y + half[1])

    def _crowding(self, box: Box) -> float:
        strokes = sum(bool(clip_segment(*stroke, box.grown(3))) for stroke in self._strokes)
        crowding = 100 * sum(map(box.overlaps, self._taken)) + 3 * strokes
        if self._dots:
            centres, near = self._dots[0], box.grown(self._dots[1])
            crowding += int(np.all((centres > near[:2]) & (centres < near[2:]), axis=1).any())
        return crowding


def draw_on_a_plate(pen: Pen, markup: str, at: XY, colour: str, panel: Box) -> None:
    """Draws a label that may move, on a patch of background, as near `at` as the panel allows."""
    across, up = typeset(markup).width * Size.TEXT / 2 + _PADDING, 0.6 * Size.TEXT
    x, y = panel.inset(across, up, across, up).nearest(at)
    pen.box(Box(x - across, y - up, x + across, y + up), "background", fill_opacity=0.85)
    pen.text(markup, (x, y), Size.TEXT, colour)
