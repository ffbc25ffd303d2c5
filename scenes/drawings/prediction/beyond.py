"""Beyond the data: its range, how absurd the line gets, and trends that fit as well."""

from fractions import Fraction
from math import ceil

import numpy as np

from costbowl.core.facts.prediction import PredictionFacts
from costbowl.core.maths.dataset import Point
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.drawings.prediction.zooming_plot import ZoomingPlot
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob, mix, stagger
from costbowl.scenes.engine.pen import Pen

_COLOURS = "cost", "spread"
_SAMPLES, _DASH, _BLOCK = 240, 26, 16


def data_range(plot: ZoomingPlot, facts: PredictionFacts) -> Figure:
    """A band from the least x to the greatest. `reveal()` sweeps it across."""

    def draw(pen: Pen, drawn: float) -> None:
        # Wide enough to see, even where the data is a speck.
        left, right = plot.x_at(facts.low) - 2, plot.x_at(facts.high) + 2
        band = plot.area._replace(left=left, right=mix(left, right, drawn))
        pen.box(band, "mean", fill_opacity=0.15, kind="range")

    return Sketch(plot.panel, draw, Layer.BACKDROP)


def below_zero(plot: ZoomingPlot) -> Figure:
    """A red tint over all negative y. `reveal()` lowers it from 0."""

    def draw(pen: Pen, drawn: float) -> None:
        zero = plot.y_at(0)
        tint = plot.area._replace(top=zero, bottom=mix(zero, plot.area.bottom, drawn))
        pen.box(tint, "warning", fill_opacity=0.22, kind="negative")
        pen.line(plot.horizontal_at(0), "warning", 3)

    return Sketch(plot.panel, draw, Layer.SHADING)


def stacked_heights(plot: ZoomingPlot, facts: PredictionFacts) -> Figure:
    """The tallest dot's height as a bar. `reveal()` stacks copies up to the far prediction."""
    count = ceil(facts.times_tallest or 0)

    def draw(pen: Pen, drawn: float) -> None:
        (x, top), (far_x, far_top) = plot.at(*facts.tallest), plot.at(*facts.far)
        ground = plot.y_at(0)
        bar = Box(x - _BLOCK, top, x + _BLOCK, ground)
        pen.box(bar, "warning", "warning", 2.5, 0.35)
        for index in range(count):
            end = bar.shifted(far_x - x, -index * bar.height)
            end = end._replace(top=max(end.top, far_top))
            if flown := stagger(drawn, index, count):
                pen.box(mix(bar, end, flown), "warning", "warning", 2.5, 0.35, kind="copy")

    return Sketch(plot.panel, draw, Layer.SHADING)


class RivalTrends:
    """The rivals' `curves`, the three `predictions` at x = `at`, and the `fan` between them."""

    def __init__(self, plot: ZoomingPlot, facts: PredictionFacts, at: Knob[Fraction]) -> None:
        self._plot, self._at, self._trends = plot, at, (*facts.rivals, facts.line)
        beyond = facts.far.x - facts.high
        xs = [facts.high + beyond * Fraction(step, _SAMPLES) ** 2 for step in range(_SAMPLES + 1)]
        self._paths = [
            plot.shares_of(Point(x, trend(x)) for x in (facts.low, *xs)) for trend in self._trends
        ]
        self.curves = Sketch(plot.panel, self._draw_curves, Layer.MEASURES)
        self.predictions = Sketch(plot.panel, self._draw_predictions, Layer.POINTERS)
        self.fan = Sketch(plot.panel, self._draw_fan, Layer.SHADING)

    def _up_to(self, path: Array, right: float) -> Array:
        """The path on the frame, cut off at this many pixels across."""
        xs, ys = self._plot.placed(path).T
        across = np.append(xs[xs < right], min(right, xs[-1]))
        return np.column_stack([across, np.interp(across, xs, ys)])

    def _draw_curves(self, pen: Pen, drawn: float) -> None:
        area = self._plot.area
        for index, (shares, colour) in enumerate(zip(self._paths, _COLOURS, strict=False)):
            path = self._up_to(shares, mix(area.left, area.right, stagger(drawn, index, 2)))
            inside = (area.top <= path[:, 1]) & (path[:, 1] <= area.bottom)
            path = path[np.logical_and.accumulate(inside)]
            if len(path) > 1:
                # The dashes take turns, so that all three trends show where they coincide.
                along = path[1] - path[0]
                path[0] += along * min(1, index * _DASH / (np.hypot(*along) or 1))
                pen.line(path[:2], colour, 7, (_DASH - 6, 2 * _DASH + 6))
                pen.line(path[1:], colour, 5, kind="rival")

    def _draw_predictions(self, pen: Pen, drawn: float) -> None:
        x = self._at.value
        ends = self._plot.all_at((x, trend(x)) for trend in self._trends)
        pen.line(ends[ends[:, 1].argsort()], "warning", 5, kind="disagreement")
        for end, colour, radius in zip(ends, (*_COLOURS, "line"), (17, 13, 9), strict=True):
            pen.discs([end], radius, colour)

    def _draw_fan(self, pen: Pen, drawn: float) -> None:
        right = self._plot.x_at(self._at.value)
        paths = np.array([self._up_to(path, right) for path in self._paths])
        outline = np.vstack([paths.min(axis=0), paths.max(axis=0)[::-1]])
        pen.polygon(outline, "warning", fill_opacity=0.16)
