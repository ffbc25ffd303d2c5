"""The middle of the dots, the cost of missing it, and the rectangles that reach out from it."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import Cost, Line
from costbowl.scenes.base.stage import LABEL_SIZE, SAFE, TEXT_SIZE, Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, between
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.engine.typeset import width_of
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.names import y_name

_MOST_FILLED = 16


def cross_hairs(plot: DataPlot) -> Figure:
    """The two means, named at their far ends, and a ring where they meet."""
    area, cost = plot.area, plot.view.cost
    x, y = middle = plot.at(cost.mean_x, cost.mean_y)
    ends = (x, area.top), (x, area.bottom), (area.left, y), (area.right, y)
    name = max(width_of(row, LABEL_SIZE) for row in y_name(plot.view, plot.panel.width))
    is_clear = x > area.left + name + width_of(plot.y_scale.factor, LABEL_SIZE) + 20
    label = (x, area.top - 22) if is_clear else (x + 28, area.top + 14)

    def draw(pen: Pen, drawn: float) -> None:
        pen.lines([[middle, between(middle, end, drawn)] for end in ends], "mean", 2.5, DASHED)
        with pen.faded(drawn):
            pen.ring(middle, 15, "mean", 4)
            pen.text("@xbar", label, TEXT_SIZE)
            pen.text("@ybar", (area.right + 10, y), TEXT_SIZE, align=LEFT)

    return Sketch(SAFE, draw, z_index=Layer.MARBLE)


class SlideChart(Axes):
    """J against the line's height at x̄. At every slope it is one parabola, lowest at ȳ."""

    def __init__(self, cost: Cost, guess: Guess, lines: Sequence[Line], panel: Box) -> None:
        reach = max(abs(line(cost.mean_x) - cost.mean_y) for line in lines) * Fraction(5, 4)
        floor = max(cost(Line.through((cost.mean_x, cost.mean_y), line.w)) for line in lines)
        heights = Scale.between(cost.mean_y - reach, cost.mean_y + reach)
        costs = Scale.between(Fraction(0), (floor + reach**2 / 2) * Fraction(11, 10))
        super().__init__(panel, heights, costs, "the line's height at @xbar", "@J")
        self._cost, self._guess = cost, guess
        self._rise = self.area.height * costs.share(reach**2 / 2)
        self.curve = Sketch(panel, self._draw_curve)

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        cost, line, area = self._cost, self._guess.line, self.area
        x, floor = self.at(cost.mean_y, cost(Line.through((cost.mean_x, cost.mean_y), line.w)))
        across = np.linspace(-1, 1, 41)
        pen.line([(x, area.bottom), (x, area.top + 48)], "mean", 2.5, DASHED)
        pen.text("@ybar", (x, area.top + 20), TEXT_SIZE)
        curve = np.column_stack([x + across * area.width / 2, floor - self._rise * across**2])
        pen.line(curve, "cost", 4)
        pen.ball(self.at(line(cost.mean_x), cost(line)), 14, "line")


class Rectangles(Figure):
    """One from the middle point to each dot. The first `listed` grow singly.

    `on_line` carries the far corners from the dots to the guess's line.
    """

    def __init__(self, plot: DataPlot, guess: Guess, listed: int) -> None:
        super().__init__(plot.panel, z_index=Layer.BACKDROP)
        self._plot, self._guess, self._listed = plot, guess, listed
        self.middle = plot.at(plot.view.cost.mean_x, plot.view.cost.mean_y)
        # One for each listed row, then one for all the others.
        self.grown = [Knob(0.0) for _ in range(listed + 1)]
        self.on_line = Knob(0.0)
        self.signs = Sketch(plot.panel, self._draw_signs)

    def middle_of(self, row: int) -> XY:
        return between(self.middle, self._plot.centres[row], 0.5)

    def draw(self, pen: Pen) -> None:
        plot, (x, y) = self._plot, self.middle
        xs, ys = plot.centres.T
        if on_line := self.on_line.value:
            predicted = plot.predictions(self._guess.line).clip(plot.area.top, plot.area.bottom)
            ys = ys + (predicted - ys) * on_line
        outlines: dict[str, list[XY]] = {"positive": [], "negative": []}
        for row, corner in enumerate(zip(xs.tolist(), ys.tolist(), strict=True)):
            if not (grown := self.grown[min(row, self._listed)].value):
                continue
            far_x, far_y = between(self.middle, corner, grown)
            role = "positive" if (far_x - x) * (y - far_y) >= 0 else "negative"
            if row < self._listed or len(xs) <= _MOST_FILLED:
                box = Box(min(x, far_x), min(y, far_y), max(x, far_x), max(y, far_y))
                pen.box(box, role, role, 2, 0.16 + grown * (1 - grown), "rectangle")
            else:
                outlines[role].append((far_x, far_y))
        with pen.faded(max(0.25, 0.9 - len(xs) / 100)):
            for role, corners in outlines.items():
                pen.far_edges(self.middle, np.reshape(corners, (-1, 2)), role, 1.5)

    def _draw_signs(self, pen: Pen, drawn: float) -> None:
        # Away from the corners, which is where a fitted line leaves the axes.
        area, x = self._plot.area, self.middle[0]
        for is_right, edge in enumerate((area.left, area.right)):
            for is_high, y in enumerate((area.bottom - 34, area.top + 20)):
                sign = "[[positive|+]]" if is_right == is_high else "[[negative|−]]"
                pen.text(sign, (x + (edge - x) * 0.55, y), 52)
