"""Marks on the plot of a column of three dots."""

import numpy as np

from costbowl.core.maths.dataset import Point
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import beside
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess

_ASIDE = np.array([-8.0, 0, 8])
_CLEAR = 20


def gaps_abreast(plot: DataPlot, guess: Guess, mean: Point) -> Figure:
    """Gaps that step apart when the line leaves the mean, where they would hide one another."""

    def draw(pen: Pen, drawn: float) -> None:
        xs, ys = plot.centres.T
        off_mean = abs(plot.y_at(guess.line(mean.x)) - plot.y_at(mean.y))
        aside = _ASIDE * min(1, off_mean / _CLEAR)
        ends = ys + (plot.predictions(guess.line) - ys) * drawn
        pen.uprights(xs + aside, ys, ends, "gap", plot.gap_width, "gap")

    return Sketch(plot.panel, draw, z_index=Layer.GUIDES)


def mean_ring(plot: DataPlot, mean: Point) -> Figure:
    return Sketch(
        plot.panel, lambda pen, _: pen.ring(plot.at(*mean), 18, "mean"), z_index=Layer.DOTS
    )


def footprints(plot: DataPlot) -> Figure:
    """A hollow dot where each one stood, and an arrow to where it has gone."""
    starts = plot.centres.tolist()

    def draw(pen: Pen, drawn: float) -> None:
        for start, end in zip(starts, plot.centres.tolist(), strict=True):
            moved = end[0] - start[0]
            if moved:
                pen.ring(start, plot.dot_radius - 1, "muted", 2)
            if abs(moved) > 2 * _CLEAR:
                clear = np.copysign(_CLEAR, moved)
                pen.arrow(beside(start, clear), beside(end, -clear), "axis", 2)

    return Sketch(plot.panel, draw, z_index=Layer.SHADING)
