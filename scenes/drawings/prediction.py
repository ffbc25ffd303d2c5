"""What is drawn on the plot to read the line: steps, a route to a prediction, the data's range."""

import numpy as np

from costbowl.core.facts.prediction import PredictionFacts
from costbowl.core.maths.dataset import Point
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box, clip_segment
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.dots import draw_dots
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slope_step import SlopeStep, draw_elbow


def staircase(plot: DataPlot, facts: PredictionFacts) -> Figure:
    """Equal stairs, one after another."""
    stairs = [SlopeStep(plot, facts.line, x, x + facts.run) for x in facts.steps]

    def draw(pen: Pen, drawn: float) -> None:
        for index, stair in enumerate(stairs):
            draw_elbow(pen, stair.corners, stagger(drawn, index, len(stairs)))

    return Sketch(plot.panel, draw, Layer.MEASURES)


def route(plot: DataPlot, prediction: Point) -> Figure:
    """Up from the x axis to the line, and across to the y axis."""
    x, y = plot.at(*prediction)

    def draw(pen: Pen, drawn: float) -> None:
        draw_elbow(pen, ((x, plot.area.bottom), (x, y), (plot.area.left, y)), drawn, "text")
        pen.ring((x, y), 13 * min(1, 2 * drawn), "line", 4)

    return Sketch(plot.panel, draw, Layer.POINTERS)


def _draw_range(pen: Pen, area: Box, centres: Array) -> None:
    # Wide enough to see, even where the data is a speck.
    dots = Box.around(centres).grown(3)
    pen.box(area._replace(left=dots.left, right=dots.right), "mean", fill_opacity=0.13)


def data_range(plot: DataPlot) -> Figure:
    """A band from the least x to the greatest."""
    return Sketch(plot.panel, lambda pen, _: _draw_range(pen, plot.area, plot.centres), Layer.AXES)


def zoom(old: DataPlot, new: DataPlot, facts: PredictionFacts) -> Figure:
    """The band, the line and the dots on their way from one pair of axes to another."""
    ends = [(x, facts.line(x)) for x in (facts.low, facts.high)]

    def draw(pen: Pen, drawn: float) -> None:
        def moved(start: Array, end: Array) -> Array:
            return start + (end - start) * drawn

        area = Box(*moved(np.array(old.area), np.array(new.area)).tolist())
        centres = moved(old.centres, new.centres)
        (left, start), (right, end) = moved(old.all_at(ends), new.all_at(ends)).tolist()
        _draw_range(pen, area, centres)
        if right > left:
            slope = (end - start) / (right - left)
            west, east = ((x, start + slope * (x - left)) for x in (area.left, area.right))
            pen.line(clip_segment(west, east, area) or [], "line", 5)
        draw_dots(pen, centres, new.dot_radius, 1)

    return Sketch(new.panel, draw, Layer.DOTS)


def other_trends(plot: DataPlot, facts: PredictionFacts) -> Figure:
    """Curves that follow the line through the data, and then leave it."""
    (left, start), (right, end) = plot.at(facts.high, facts.line(facts.high)), plot.at(*facts.far)

    def draw(pen: Pen, drawn: float) -> None:
        shares = np.linspace(0, drawn, 30)
        for other in facts.other_ends:
            ys = start + (end - start) * shares + (plot.y_at(other) - end) * shares**2
            pen.line(np.column_stack([left + (right - left) * shares, ys]), "warning", 4, DASHED)

    return Sketch(plot.panel, draw, Layer.GUIDES)
