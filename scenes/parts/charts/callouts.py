"""Labels inside a plot, which keep clear of its dots, its lines and one another."""

from collections.abc import Sequence

import numpy as np

from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, clip_segment
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.engine.typeset import width_of
from costbowl.scenes.parts.charts.plot import DataPlot

ABOVE, BELOW, WEST, EAST = (0, -1), (0, 1), (-1, 0), (1, 0)
_SIDES = (EAST, WEST, ABOVE, BELOW, (1, -1), (-1, -1), (1, 1), (-1, 1))
_SIZE = 38
_REACHES = (14, 44, 84)


class Callouts:
    """Makes labels that are on screen together. `strokes` are the segments to keep off.

    Dots that are dimmed meanwhile need not be avoided.
    """

    def __init__(
        self, plot: DataPlot, strokes: Sequence[tuple[XY, XY] | None], avoid_dots: bool = True
    ) -> None:
        self._plot, self._avoid_dots = plot, avoid_dots
        self._strokes = [stroke for stroke in strokes if stroke]
        self._taken: list[Box] = []

    def label(self, markup: str, anchor: XY, side: XY = EAST, colour: str = "text") -> Figure:
        """On this side of the anchor if that is free, else on the freest."""
        half = width_of(markup, _SIZE) / 2 + 5, _SIZE * 0.6
        spots = [
            self._spot(anchor, way, reach, half) for reach in _REACHES for way in (side, *_SIDES)
        ]
        box = min(spots, key=self._crowding)
        self._taken.append(box.inset(left=-16, right=-16))

        def draw(pen: Pen, drawn: float) -> None:
            # In a cloud of dots no spot is free, so the label brings its own ground.
            pen.box(box, "background", fill_opacity=0.8)
            pen.text(markup, box.middle, _SIZE, colour)

        return Sketch(self._plot.panel, draw, z_index=Layer.CALLOUTS)

    def _spot(self, anchor: XY, way: XY, reach: float, half: XY) -> Box:
        room = self._plot.area.inset(*half, *half).grown(-3)
        x = min(room.right, max(room.left, anchor[0] + way[0] * (half[0] + reach)))
        y = min(room.bottom, max(room.top, anchor[1] + way[1] * (half[1] + reach / 2)))
        return Box(x - half[0], y - half[1], x + half[0], y + half[1])

    def _crowding(self, box: Box) -> float:
        near, centres = box.grown(self._plot.dot_radius), self._plot.centres
        dots = np.all((centres > near[:2]) & (centres < near[2:]), axis=1).any()
        strokes = sum(bool(clip_segment(*stroke, box.grown(3))) for stroke in self._strokes)
        return (
            100 * sum(box.overlaps(other) for other in self._taken)
            + 3 * strokes
            + int(dots and self._avoid_dots)
        )
