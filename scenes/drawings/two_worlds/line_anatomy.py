"""The parts of a line, and the address of a dot, drawn on the data plot."""

from fractions import Fraction
from math import ceil, floor

from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.core.text.numbers import exact_format, written
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import Box, between
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.labels import ABOVE, BELOW, EAST, WEST, Labels
from costbowl.scenes.parts.charts.plot import DataPlot


class Stair:
    """Along the line from one x to another: across, then up or down. `steps` draws it."""

    def __init__(self, plot: DataPlot, line: Line, first: Fraction, last: Fraction) -> None:
        self.start, self.end = plot.at(first, line(first)), plot.at(last, line(last))
        self.corner = self.end[0], self.start[1]
        self.run_middle = between(self.start, self.corner, 0.5)
        self.rise_middle = between(self.corner, self.end, 0.5)
        self.outside = BELOW if self.end[1] < self.start[1] else ABOVE
        self.beyond = EAST if last >= first else WEST
        upright = (plot.x_at(0), plot.area.top), (plot.x_at(0), plot.area.bottom)
        legs = (self.start, self.corner), (self.corner, self.end)
        self.strokes = [plot.ends_of(line), upright, *legs]
        self.steps = Sketch(plot.panel, self._draw, z_index=Layer.MEASURES)

    def _draw(self, pen: Pen, drawn: float) -> None:
        across, up = (stagger(drawn, index, 2) for index in range(2))
        pen.arrow(self.start, between(self.start, self.corner, across), "muted", 4)
        pen.arrow(self.corner, between(self.corner, self.end, up), "slope", 5)


class SlopeTriangle(Stair):
    def __init__(self, plot: DataPlot, line: Line, run: Fraction) -> None:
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
        super().__init__(plot, line, first, first + run)
        rise = "@w" if run == 1 else f"@w × {exact_format(run).factor(run)}"
        labels = Labels(plot.area, self.strokes)
        self.intercept_label = labels.place("@b", plot.at(0, line.b), WEST)
        self.labels = [
            labels.place(written(run), self.run_middle, self.outside),
            labels.place(rise, self.rise_middle, EAST),
        ]


class Address:
    """A ring on one dot, and guides from it to both axes."""

    def __init__(self, plot: DataPlot, dot: Point) -> None:
        self.centre = x, y = plot.at(*dot)
        self.feet = (x, plot.area.bottom), (plot.area.left, y)
        labels = plot.labels(*((self.centre, foot) for foot in self.feet))
        self.labels = [
            labels.place("@xi", self.feet[0], (1, -1)),
            labels.place("@yi", self.feet[1], (1, -1)),
        ]
        self.guides = Sketch(plot.panel, self._draw_guides, z_index=Layer.GUIDES)

    def _draw_guides(self, pen: Pen, drawn: float) -> None:
        paths = [[self.centre, between(self.centre, foot, drawn)] for foot in self.feet]
        pen.lines(paths, "muted", 2.5, DASHED)
