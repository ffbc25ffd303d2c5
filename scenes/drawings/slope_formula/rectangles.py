"""The rectangles that reach out from the middle point: a distance wide, and a pull tall."""

from collections.abc import Callable

import numpy as np

from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.lessons.theme import sign_role
from costbowl.core.maths.dataset import Point
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.dots import FEW_DOTS
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes

_EXAMPLES = 6


class Rectangles(Figure):
    """A rectangle from the middle point to each corner, in pixels. `reveal()` widens them.

    Without a `colour`, each has that of its sign. In a crowd only a few are drawn.
    """

    def __init__(
        self, plot: DataPlot, corners: Callable[[], Array], fill: float, colour: str = ""
    ) -> None:
        super().__init__(plot.panel, z_index=Layer.BACKDROP)
        self._corners, self._fill, self._colour = corners, fill, colour
        self._middle = _middle_of(plot)

    def boxes(self, drawn: float = 1) -> list[Box]:
        """Each rectangle, grown so far from its far side toward the middle."""
        x, y = self._middle
        return [
            Box(left, min(y, far_y), right, max(y, far_y))
            for far_x, far_y in self._corners().tolist()
            for left, right in [sorted((far_x, far_x + (x - far_x) * drawn))]
        ]

    def draw(self, pen: Pen) -> None:
        """Draws the rectangles."""
        corners = self._corners()
        is_plus = np.prod(corners - self._middle, axis=1) <= 0
        plus, minus = self._colour or "positive", self._colour or "negative"
        boxes, rows = self.boxes(self.drawn.value), list(range(len(corners)))
        if len(rows) > FEW_DOTS:
            rows = evenly_ranked(np.argsort(corners[:, 0], kind="stable").tolist(), _EXAMPLES)
        for row in rows:
            role = plus if is_plus[row] else minus
            pen.box(boxes[row], role, role, 2, self._fill, "rectangle")


def spring_rectangle(plot: DataPlot, guess: Guess, dot: Point) -> Figure:
    """One dot's rectangle as the line tilts: as tall as its spring is now."""
    middle_x = _middle_of(plot)[0]

    def draw(pen: Pen, drawn: float) -> None:
        end = guess.line(dot.x)
        role = sign_role((dot.x - plot.view.stats.mean_x) * (dot.y - end))
        pen.box(
            Box.around(np.array([plot.at(*dot), (middle_x, plot.y_at(end))])), role, role, 2, 0.3
        )

    return Sketch(plot.panel, draw, Layer.BACKDROP)


def side_labels(plot: DataPlot, corner: Point, width: str, height: str) -> list[Figure]:
    """Labels of the width and the height of the rectangle to this corner, outside it."""
    (x, y), (far_x, far_y) = _middle_of(plot), plot.at(*corner)
    # The other dots are dimmed meanwhile, so a label may cover them.
    labels = LabelPlacer(plot.area)
    away = (0, 1 if far_y < y else -1), (1 if far_x > x else -1, 0)
    return [
        labels.place(width, ((x + far_x) / 2, y), away[0]),
        labels.place(height, (far_x, (y + far_y) / 2), away[1]),
    ]


def quadrant_signs(plot: DataPlot) -> Figure:
    """A + or − in each quarter round the middle point: the sign of the areas there."""
    area, (x, _) = plot.area, _middle_of(plot)
    dots = plot.centres, plot.dot_radius

    def draw(pen: Pen, drawn: float) -> None:
        for is_right, edge in enumerate((area.left, area.right)):
            for is_high, y in enumerate((area.bottom - 34, area.top + 20)):
                sign = "[[positive|+]]" if is_right == is_high else "[[negative|−]]"
                # Moved only outward, it stays in its quarter.
                labels = LabelPlacer(area, (), dots, Size.FORMULA, sides=[(2 * is_right - 1, 0)])
                labels.place(sign, (x + (edge - x) * 0.55, y), (0, 0)).draw(pen)

    return Sketch(plot.panel, draw, z_index=Layer.CALLOUTS)


def _middle_of(plot: DataPlot) -> XY:
    return plot.at(plot.view.stats.mean_x, plot.view.stats.mean_y)


def widths(plot: DataPlot) -> Figure:
    """A stroke from the mean of x to each dot, or in a crowd to a few."""
    x, dots = _middle_of(plot)[0], sorted(plot.centres.tolist())
    if len(dots) > FEW_DOTS:
        dots = evenly_ranked(dots, _EXAMPLES)
    segments = [((x, y), (far, y)) for far, y in dots]
    return strokes(plot.panel, segments, "spread", plot.gap_width, layer=Layer.GUIDES)
