"""A dot that is dragged or lifted out, and the chart of Cook's distances."""

from fractions import Fraction

import numpy as np

from costbowl.core.facts.outlier import Drag
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.statistics.influence import INFLUENTIAL_DISTANCE, NOTABLE_DISTANCE
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.shapes import arrows, strokes
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.names import x_name

_PICKED = "mean"


def track(plot: DataPlot, drag: Drag) -> Figure:
    """Arrows to where the dot is dragged."""
    ways = [(plot.at(*drag.dot), plot.at(*stop)) for stop in drag.stops]
    return arrows(plot.panel, ways, _PICKED, 3, Layer.MEASURES)


def star_mark(bowl: Bowl) -> Figure:
    """A faint ★ that stays where the bowl's is now."""
    x, y = bowl.view.surface(bowl.terrain.centre).tolist()

    def draw(pen: Pen, drawn: float) -> None:
        with pen.faded(0.6):
            pen.star((x, y), 13, "line", kind="former star")

    return Sketch(bowl.panel, draw, Layer.SURFACE + 0.5)


class DistanceChart(Axes):
    """A stem for each dot, at its x. Dashes mark the rules of thumb."""

    def __init__(self, plot: DataPlot, distances: tuple[Point, ...], name: str, panel: Box) -> None:
        self._greatest = max(distances, key=lambda dot: dot.y)
        tallest = self._greatest.y
        # Beside the rules of thumb, very short stems could not be told apart.
        top = tallest if tallest < NOTABLE_DISTANCE / 5 else max(tallest, INFLUENTIAL_DISTANCE)
        scales = plot.x_scale, Scale.between(Fraction(0), top * Fraction(6, 5), 3)
        super().__init__(panel, *scales, x_name(plot.view, panel.width), name)
        self._heads, self._width = self.all_at(distances), plot.gap_width
        self.stems = Sketch(panel, self._draw_stems, Layer.LINES)
        limits = (NOTABLE_DISTANCE, INFLUENTIAL_DISTANCE)
        rules = [self.horizontal_at(limit) for limit in limits if limit < self.y_scale.high]
        self.limits = strokes(panel, rules, "warning", 3, DASHED, Layer.GUIDES)

    def ring(self, x: Fraction) -> Figure:
        """Round the tallest stem, which is at this x."""
        at = self.at(x, self._greatest.y)
        return Sketch(self.panel, lambda pen, _: pen.ring(at, 15, _PICKED, 4), Layer.POINTERS)

    def _draw_stems(self, pen: Pen, drawn: float) -> None:
        (xs, ys), feet = self._heads.T, np.full(len(self._heads), self.area.bottom)
        ys = feet + (ys - feet) * drawn
        pen.vertical_lines(xs, feet, ys, "muted", self._width)
        pen.discs(np.column_stack([xs, ys]), 2 * self._width, "data")
