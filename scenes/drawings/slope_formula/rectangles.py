"""The rectangles that reach out from the middle of the dots."""

import numpy as np

from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, between
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess

_MOST_FILLED = 16


class Rectangles(Figure):
    """One from the middle point to each dot. The first `listed` grow singly.

    `on_line` carries the far corners from the dots to the guess's line.
    """

    def __init__(self, plot: DataPlot, guess: Guess, listed: int) -> None:
        super().__init__(plot.panel, z_index=Layer.BACKDROP)
        self._plot, self._guess, self._listed = plot, guess, listed
        self.middle = plot.at(plot.view.stats.mean_x, plot.view.stats.mean_y)
        # One for each listed row, then one for all the others.
        self.grown = [Knob(0.0) for _ in range(listed + 1)]
        self.on_line = Knob(0.0)
        self.signs = Sketch(plot.panel, self._draw_signs, z_index=Layer.CALLOUTS)

    def middle_of(self, row: int) -> XY:
        return between(self.middle, self._plot.centres[row], 0.5)

    def draw(self, pen: Pen) -> None:
        plot, (x, y) = self._plot, self.middle
        xs, ys = plot.centres.T
        if on_line := self.on_line.value:
            ys = ys + (plot.on_line(self._guess.line)[:, 1] - ys) * on_line
        # Among many outlines, a few filled rectangles would seem to outweigh the rest.
        fill = 0.16 - 0.12 * self.grown[-1].value * (len(xs) > _MOST_FILLED)
        outlines: dict[str, list[XY]] = {"positive": [], "negative": []}
        for row, corner in enumerate(zip(xs.tolist(), ys.tolist(), strict=True)):
            if not (grown := self.grown[min(row, self._listed)].value):
                continue
            far_x, far_y = between(self.middle, corner, grown)
            role = "positive" if (far_x - x) * (y - far_y) >= 0 else "negative"
            if row < self._listed or len(xs) <= _MOST_FILLED:
                box = Box(min(x, far_x), min(y, far_y), max(x, far_x), max(y, far_y))
                pen.box(box, role, role, 2, fill + grown * (1 - grown), "rectangle")
            else:
                outlines[role].append((far_x, far_y))
        with pen.faded(max(0.25, 1 - len(xs) / 130)):
            for role, corners in outlines.items():
                pen.far_edges(self.middle, np.reshape(corners, (-1, 2)), role, 1.5)

    def _draw_signs(self, pen: Pen, drawn: float) -> None:
        # Away from the corners, which is where a fitted line leaves the axes.
        plot, area, x = self._plot, self._plot.area, self.middle[0]
        dots = plot.centres, plot.dot_radius
        for is_right, edge in enumerate((area.left, area.right)):
            for is_high, y in enumerate((area.bottom - 34, area.top + 20)):
                sign = "[[positive|+]]" if is_right == is_high else "[[negative|−]]"
                # Moved only outward, it stays in its quarter.
                labels = LabelPlacer(area, (), dots, Size.FORMULA, sides=[(2 * is_right - 1, 0)])
                labels.place(sign, (x + (edge - x) * 0.55, y), (0, 0)).draw(pen)
