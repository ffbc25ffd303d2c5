"""The squared errors, drawn as squares on the residuals."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

import numpy as np

from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.dots import FEW_DOTS, MANY_DOTS
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess


def draw_squares(pen: Pen, boxes: Array, crowd: int = 1) -> None:
    """Draws squares from rows of left, top, right, bottom: fainter for a larger `crowd`."""
    shade, width = (0.2, 2.5) if crowd <= FEW_DOTS else (2.4 / crowd, 1.2)
    fill = "gap" if crowd <= MANY_DOTS else None
    with pen.faded(1 if crowd <= FEW_DOTS else 0.7 if fill else 0.45):
        for box in boxes.tolist():
            pen.box(Box(*box), fill, "gap", width, shade, kind="square")


class ErrorSquares(Figure):
    """A square on each residual of the guess. `reveal()` grows them from their dots.

    Each keeps to one side of its gap: away from the first of `lines`, unless the square would then
    leave the axes for any of them.
    """

    def __init__(self, plot: DataPlot, guess: Guess, lines: Sequence[Line]) -> None:
        super().__init__(plot.panel, z_index=Layer.SHADING)
        self.plot, self.guess = plot, guess
        xs, ys = plot.centres.T
        self.longest = np.abs([plot.predictions(line) - ys for line in lines]).max(axis=0)
        away = np.where((plot.predictions(lines[0]) < ys) == (lines[0].w >= 0), 1, -1)
        room = np.where(away > 0, plot.area.right - xs, xs - plot.area.left)
        self._ways = np.where(self.longest <= room, away, -away)
        self.fit = bool((self.longest <= np.maximum(room, plot.area.width - room)).all())

    def boxes(self, line: Line, grown: float = 1) -> Array:
        """The squares on this line's residuals, as rows of left, top, right, bottom."""
        xs, ys = self.plot.centres.T
        ends = ys + (self.plot.predictions(line) - ys) * grown
        far = xs + self._ways * np.abs(ends - ys)
        return np.column_stack(
            [np.minimum(xs, far), np.minimum(ys, ends), np.maximum(xs, far), np.maximum(ys, ends)]
        )

    def side_of(self, area: Fraction) -> float:
        """The side, in pixels, of a square whose area is given in the units of y squared."""
        return self.plot.area.height * sqrt(area / self.plot.y_scale.span**2)

    def draw(self, pen: Pen) -> None:
        """Draws the squares, and in a crowd outlines the largest."""
        boxes = self.boxes(self.guess.line, self.drawn.value)
        draw_squares(pen, boxes, len(boxes))
        if len(boxes) > FEW_DOTS:
            # A crowd blurs into hatching, so one is outlined to show what they all are.
            pen.box(Box(*boxes[self.longest.argmax()].tolist()), None, "gap", 3, kind="outline")
