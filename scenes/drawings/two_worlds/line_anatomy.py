"""The parts of a line, and the address of a dot, drawn on the data plot."""

from fractions import Fraction
from math import ceil, floor

from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.core.text.numbers import exact_format, written
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.drawings.two_worlds.working import walked
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import Box, between
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.labels import ABOVE, BELOW, EAST, WEST, Labels, Stroke
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.residual import PickedResidual


class Stair:
    """Along the line from one x to another: across, then up or down. `steps` draws it."""

    def __init__(
        self, plot: DataPlot, line: Line, first: Fraction, last: Fraction, anchor: Fraction
    ) -> None:
        self.start, self.end = plot.at(first, line(first)), plot.at(last, line(last))
        self.corner = self.end[0], self.start[1]
        self.run_middle = between(self.start, self.corner, 0.5)
        self.rise_middle = between(self.corner, self.end, 0.5)
        self.outside = BELOW if self.end[1] < self.start[1] else ABOVE
        self.beyond = EAST if last >= first else WEST
        upright = (plot.x_at(anchor), plot.area.top), (plot.x_at(anchor), plot.area.bottom)
        legs = (self.start, self.corner), (self.corner, self.end)
        self.strokes = [plot.ends_of(line), upright, *legs]
        self.steps = Sketch(plot.panel, self._draw, z_index=Layer.MEASURES)

    def _draw(self, pen: Pen, drawn: float) -> None:
        across, up = (stagger(drawn, index, 2) for index in range(2))
        pen.arrow(self.start, between(self.start, self.corner, across), "muted", 4)
        pen.arrow(self.corner, between(self.corner, self.end, up), "slope", 5)


class SlopeTriangle(Stair):
    def __init__(self, plot: DataPlot, line: Line, run: Fraction, plane: Window) -> None:
        scale = plot.x_scale
        halves = range(ceil(scale.low / run * 2), floor(scale.high / run * 2) - 1)

        def crowding(first: Fraction) -> tuple[bool, int, Fraction]:
            corners = Box.around(plot.all_at((x, line(x)) for x in (first, first + run)))
            near = corners.grown(24)
            dots = sum(near.holds(Box(x, y, x, y)) for x, y in plot.centres)
            # The rise is labelled on its right.
            return (
                not plot.area.inset(right=170).holds(corners),
                dots,
                abs(first + run / 2 - scale.at(0.5)),
            )

        first = min((half * run / 2 for half in halves), key=crowding, default=scale.low)
        super().__init__(plot, line, first, first + run, plane.anchor)
        rise = "@w" if run == 1 else f"@w × {exact_format(run).factor(run)}"
        labels = Labels(plot.area, self.strokes)
        crossing = plot.at(plane.anchor, line(plane.anchor))
        self.height_label = labels.place(plane.names[1], crossing, WEST, "intercept")
        self.labels = [
            labels.place(written(run), self.run_middle, self.outside),
            labels.place(rise, self.rise_middle, EAST),
        ]


class PredictionWalk(Stair):
    """From the height at the anchor to one dot's prediction. `names` label the dot."""

    def __init__(
        self, plot: DataPlot, line: Line, plane: Window, dot: Point, residual: PickedResidual
    ) -> None:
        super().__init__(plot, line, plane.anchor, dot.x, plane.anchor)
        placer, (across, climb) = residual.placer(*self.strokes), walked(plane.anchor)
        self.names = self.observed, self.predicted, self.error = residual.labels(placer)
        backward = -self.beyond[0], 0
        self.run_label = placer.place(across, self.run_middle, self.outside)
        self.rise_label = placer.place(climb, self.rise_middle, backward)
        self.start_label = placer.place(plane.names[1], self.start, backward, "intercept")
        self.figures = self.steps, self.start_label, self.run_label, self.rise_label


class Address:
    """Guides from a point to both axes, and a name for each of its coordinates."""

    def __init__(
        self, plot: DataPlot, point: Point, x_name: str, y_name: str, *strokes: Stroke
    ) -> None:
        self.centre = x, y = plot.at(*point)
        self.feet = (x, plot.area.bottom), (plot.area.left, y)
        labels = plot.labels(*((self.centre, foot) for foot in self.feet), *strokes)
        self.labels = [
            labels.place(x_name, self.feet[0], (1, -1)),
            labels.place(y_name, self.feet[1], (1, -1)),
        ]
        self.guides = Sketch(plot.panel, self._draw_guides, z_index=Layer.GUIDES)
        self.figures = self.guides, *self.labels

    def _draw_guides(self, pen: Pen, drawn: float) -> None:
        paths = [[self.centre, between(self.centre, foot, drawn)] for foot in self.feet]
        pen.lines(paths, "muted", 2.5, DASHED)
