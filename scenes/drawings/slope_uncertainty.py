"""Resamples: the dots that one has drawn, the fan of their lines, and the pile of their slopes."""

from collections import Counter
from fractions import Fraction

import numpy as np

from costbowl.core.facts.slope_uncertainty import SlopeUncertaintyFacts
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.shapes import strokes

_LINES_A_STROKE = 8


def picked(plot: DataPlot, times: tuple[int, ...]) -> Figure:
    """The dots of a resample, with a ring for each repeat."""

    def draw(pen: Pen, drawn: float) -> None:
        counts, radius = np.array(times), plot.dot_radius
        for repeat in reversed(range(min(max(times, default=0), 4))):
            centres, outer = plot.centres[counts > repeat], radius * (1 + 0.65 * repeat) * drawn
            pen.discs(centres, outer, "slope", "picked")
            if repeat:
                pen.discs(centres, outer - 0.3 * radius, "background")

    return Sketch(plot.panel, draw, Layer.MARBLE)


def fan(plot: DataPlot, lines: tuple[Line, ...], fitted: Knob[float]) -> Figure:
    """The first so many lines, faint, so that they add up where they crowd."""
    ends = [plot.ends_of(line) for line in lines]

    def draw(pen: Pen, drawn: float) -> None:
        shown = [each for each in ends[: int(fitted.value)] if each]
        with pen.faded(max(0.14, 0.6 - len(shown) / 80)):
            for first in range(0, len(shown), _LINES_A_STROKE):
                pen.lines(shown[first : first + _LINES_A_STROKE], "slope", 2, kind="fan")

    return Sketch(plot.panel, draw)


class Histogram(Axes):
    """Of the first so many slopes. The best line's is an upright in its colour."""

    def __init__(
        self, facts: SlopeUncertaintyFacts, fitted: Knob[float], names: tuple[str, str], panel: Box
    ) -> None:
        self._facts, self._fitted, self._bins = facts, fitted, facts.bins
        tallest = max(Counter(self._bins).values())
        counts = Scale.between(Fraction(0), tallest * Fraction(13, 10), 3)
        super().__init__(panel, facts.slope_scale, counts, *names)
        self.bars = Sketch(panel, self._draw_bars, Layer.SHADING)
        zero = [self.vertical_at(0)] if self.x_scale.low <= 0 <= self.x_scale.high else []
        self.zero = strokes(panel, zero, "text", 3, DASHED, Layer.LINES)
        # Half the length of `bracket`.
        self.reach = Knob(Fraction(0))
        self.bracket = Sketch(panel, self._draw_bracket, Layer.MEASURES)

    def _draw_bars(self, pen: Pen, drawn: float) -> None:
        width, area = self._facts.bin_width, self.area
        for index, count in Counter(self._bins[: int(self._fitted.value)]).items():
            left, right = self.x_at(index * width), self.x_at((index + 1) * width)
            box = Box(left + 1, self.y_at(count), right - 1, area.bottom)
            pen.box(box.within(area), "slope", fill_opacity=0.8, kind="bar")
        pen.line(self.vertical_at(self._facts.interval.centre), "line", 4)

    def _draw_bracket(self, pen: Pen, drawn: float) -> None:
        centre, reach, y = self._facts.interval.centre, self.reach.value, self.area.at(0, 0.1)[1]
        ends = self.x_at(centre - reach), self.x_at(centre + reach)
        pen.line([(x, y) for x in ends], "line", 7, kind="interval")
        pen.lines([[(x, y - 14), (x, y + 14)] for x in ends], "line", 5)
