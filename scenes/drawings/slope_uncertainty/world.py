"""An invented world on the data's plot: its true line, its samples, and their fitted lines."""

from fractions import Fraction

import numpy as np

from costbowl.core.facts.slope_uncertainty import BAND, SlopeUncertaintyFacts
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.simulation import as_residuals, normal_noise
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.engine.knob import Knob, clamped
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.fan import draw_fan
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.shapes import strokes

TRUTH = "mean"
LONG_DASHES = (18.0, 12.0)
# So many times the rows halve the standard error.
MORE_ROWS = 4
_ASIDE = 0, -0.3, 0.3, -0.6
_CANDIDATES = 12
# After so many samples, the dots would change too fast to follow.
_FOLLOWED = 14


class World:
    """The figures of the invented world, and the knobs that change it.

    `fitted` counts the samples so far. As `multiplied` goes from 0 to 1, a sample
    gains `MORE_ROWS` times its rows. `scatter` is a share of the data's own.
    """

    def __init__(self, facts: SlopeUncertaintyFacts, plot: DataPlot) -> None:
        self._facts, self._plot = facts, plot
        self.fitted, self.multiplied, self.scatter = Knob(0.0), Knob(0.0), Knob(1.0)
        self._xs, self._true = plot.centres[:, 0], plot.predictions(facts.line)
        self._sd = plot.area.height * float(facts.residual_sd / plot.y_scale.span)
        self._true_ends = np.array(plot.edge_heights(facts.line))
        ends = [plot.edge_heights(facts.line_of(sample)) for sample in facts.samples]
        self._errors = np.array(ends) - self._true_ends
        self._known_residuals: dict[tuple[int, int], Array] = {}
        self.true_line = Sketch(plot.panel, self._draw_true_line, Layer.MEASURES)
        self.band = Sketch(plot.panel, self._draw_band, Layer.BACKDROP)
        self.fan = Sketch(plot.panel, self._draw_fan)
        self.latest_dots = Sketch(plot.panel, self._draw_latest_dots, Layer.DOTS)

    @property
    def width(self) -> float:
        """The standard error now, as a share of the data's own."""
        return self.scatter.value * (1 - self.multiplied.value / 2)

    def dots(self, sample: int) -> Figure:
        """A sample's dots. `reveal()` scatters them from the true line."""
        return Sketch(
            self._plot.panel, lambda pen, drawn: self._draw_dots(pen, sample, drawn), Layer.DOTS
        )

    def _line_error(self, sample: int) -> Array:
        """How far the sample's line is from the true one, at each dot."""
        area = self._plot.area
        error: Array = np.interp(self._xs, (area.left, area.right), self._errors[sample])
        return error

    def _residuals(self, sample: int, batch: int) -> Array:
        """Of several seeded draws, the one that keeps closest to the real dots' range of y."""
        if (key := (sample, batch)) not in self._known_residuals:
            xs, real = self._xs.tolist(), self._plot.centres[:, 1]
            size = self._sd * float(self._facts.samples[sample].scatter)
            fitted = self._true + self._line_error(sample)

            def overshoot(residuals: Array) -> float:
                ys = fitted + residuals
                return float(np.abs(ys - ys.clip(real.min(), real.max())).max())

            first = (sample * MORE_ROWS + batch) * _CANDIDATES
            noises = (normal_noise(len(xs), first + each) for each in range(_CANDIDATES))
            drawn = [size * np.array(as_residuals(xs, noise)) for noise in noises]
            self._known_residuals[key] = min(drawn, key=overshoot)
        return self._known_residuals[key]

    def _draw_dots(self, pen: Pen, sample: int, drawn: float) -> None:
        area, error, more = self._plot.area, self._line_error(sample), self.multiplied.value
        radius = self._plot.dot_radius * (1 - 0.3 * more)
        for batch in range(MORE_ROWS if more else 1):
            # The later batches err by a third as much, so the fit of all four errs by half.
            share, tilt = (more, error / (MORE_ROWS - 1)) if batch else (drawn, error)
            ys = self._true + (tilt + self._residuals(sample, batch)) * share
            # Later batches move aside along the true line, so as not to hide behind the first.
            aside = _ASIDE[batch] * more * np.ptp(self._xs) / len(self._xs)
            xs = (self._xs + aside).clip(area.left, area.right)
            ys = ys + np.interp(xs, (area.left, area.right), self._true_ends) - self._true
            inside = (ys > area.top) & (ys < area.bottom)
            centres = np.column_stack([xs, ys])[inside]
            pen.discs(centres, radius * clamped(4 * share), "data", "sampled dot")

    def _draw_latest_dots(self, pen: Pen, drawn: float) -> None:
        if 0 < (count := int(self.fitted.value)) < _FOLLOWED:
            with pen.faded(2 * (1 - count / _FOLLOWED)):
                self._draw_dots(pen, count - 1, 1)

    def _draw_true_line(self, pen: Pen, drawn: float) -> None:
        if ends := self._plot.ends_of(self._facts.line):
            pen.line(ends, "background", 9)
            pen.line(ends, TRUTH, 5, LONG_DASHES)

    def _draw_band(self, pen: Pen, drawn: float) -> None:
        area = self._plot.area
        xs = np.linspace(area.left, area.right, 60)
        middle = np.interp(xs, (area.left, area.right), self._true_ends)
        for share in (1 / 3, 2 / 3, 1):
            reach = BAND * self._sd * share * drawn
            ys = np.concatenate([middle - reach, middle[::-1] + reach]).clip(area.top, area.bottom)
            edge = np.column_stack([np.concatenate([xs, xs[::-1]]), ys])
            pen.polygon(edge, TRUTH, fill_opacity=0.09, kind="band")

    def _draw_fan(self, pen: Pen, drawn: float) -> None:
        heights = self._true_ends + self._errors[: int(self.fitted.value)] * self.width
        draw_fan(pen, self._plot.area, heights, "slope", max(0.13, 0.6 - len(heights) / 80))


def level_line(plot: DataPlot) -> Figure:
    """A dashed level line at the mean of y."""
    level = [plot.horizontal_at(plot.view.stats.mean_y)]
    return strokes(plot.panel, level, "text", 4, LONG_DASHES, Layer.LINES)


def swept_wedge(plot: DataPlot, slopes: Knob[tuple[Fraction, Fraction]]) -> Figure:
    """The region between two lines through (x̄, ȳ), with these slopes."""
    area, stats = plot.area, plot.view.stats
    xs = np.sort(np.append(np.linspace(area.left, area.right, 120), plot.x_at(stats.mean_x)))

    def draw(pen: Pen, drawn: float) -> None:
        lines = (Line.through((stats.mean_x, stats.mean_y), slope) for slope in slopes.value)
        one, other = (np.interp(xs, xs[[0, -1]], plot.edge_heights(line)) for line in lines)
        ys = np.concatenate([one, other[::-1]]).clip(area.top, area.bottom)
        edge = np.column_stack([np.concatenate([xs, xs[::-1]]), ys])
        pen.polygon(edge, "line", fill_opacity=0.25, kind="wedge")

    return Sketch(plot.panel, draw)
