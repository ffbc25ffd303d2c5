"""The parts of a line, and of its miss at one dot, drawn on the data plot."""

from fractions import Fraction
from math import ceil, floor

from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.core.text.numbers import exact_format, written
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, between
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.callouts import ABOVE, BELOW, EAST, WEST, Callouts
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess


def intercept_mark(plot: DataPlot, guess: Guess) -> Figure:
    """The upright x = 0, and on it the line's height."""

    def draw(pen: Pen, drawn: float) -> None:
        x, ground = plot.x_at(0), min(plot.area.bottom, max(plot.area.top, plot.y_at(0)))
        top = between((x, ground), plot.at(0, guess.line.b), drawn)
        with pen.faded(drawn * 3):
            pen.line([(x, plot.area.top), (x, plot.area.bottom)], "axis", 2)
            # A bar from the edge of the plot would be shorter than b.
            if ground == plot.y_at(0):
                pen.line([(x, ground), top], "intercept", 7)
            pen.disc(top, 10, "intercept", kind="intercept")

    return Sketch(plot.panel, draw, z_index=Layer.MARBLE)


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
        callouts = Callouts(plot, self.strokes, avoid_dots=False)
        self.intercept_label = callouts.label("@b", plot.at(0, line.b), WEST)
        self.labels = [
            callouts.label(written(run), self.run_middle, self.outside),
            callouts.label(rise, self.rise_middle, EAST),
        ]


class Address:
    """A ring on one dot, and guides from it to both axes."""

    def __init__(self, plot: DataPlot, dot: Point) -> None:
        self.centre = x, y = plot.at(*dot)
        self.feet = (x, plot.area.bottom), (plot.area.left, y)
        callouts = Callouts(plot, [(self.centre, foot) for foot in self.feet])
        self.labels = [
            callouts.label("@xi", self.feet[0], (1, -1)),
            callouts.label("@yi", self.feet[1], (1, -1)),
        ]
        self.guides = Sketch(plot.panel, self._draw_guides, z_index=Layer.GUIDES)

    def _draw_guides(self, pen: Pen, drawn: float) -> None:
        paths = [[self.centre, between(self.centre, foot, drawn)] for foot in self.feet]
        pen.lines(paths, "muted", 2.5, DASHED)


class Miss:
    """One dot picked out, the line's prediction for it, and the signed error between them."""

    def __init__(self, plot: DataPlot, line: Line, dot: Point) -> None:
        self.observed, self.predicted = plot.at(*dot), plot.at(dot.x, line(dot.x))
        self.middle = between(self.observed, self.predicted, 0.5)
        self._plot, self._line = plot, line
        self.ring = Sketch(plot.panel, self._draw_ring, z_index=Layer.POINTERS)
        self.bead = Sketch(plot.panel, self._draw_bead, z_index=Layer.POINTERS)
        self.segment = Sketch(plot.panel, self._draw_segment, z_index=Layer.MARBLE)

    def callouts(self, *strokes: tuple[XY, XY] | None) -> Callouts:
        own = self._plot.ends_of(self._line), (self.observed, self.predicted)
        return Callouts(self._plot, [*own, *strokes])

    def labels(self, callouts: Callouts) -> tuple[Figure, Figure, Figure]:
        """Of the observation, the prediction and the error."""
        x, y = self.observed
        return (
            callouts.label("@yi", (x + 10, y)),
            callouts.label("@yhati", self.predicted, (1 if self._line.w < 0 else -1, -1)),
            callouts.label("@ei", self.middle, WEST if self._line.w < 0 else EAST),
        )

    def others(self) -> Figure:
        """The errors at the other dots, drawn more lightly."""
        plot = self._plot
        ends = zip(plot.centres.tolist(), plot.predictions(self._line).tolist(), strict=True)
        pairs = [((x, y), (x, end)) for (x, y), end in ends if (x, y) != self.observed]

        def draw(pen: Pen, drawn: float) -> None:
            paths = [[dot, between(dot, end, drawn)] for dot, end in pairs]
            with pen.faded(0.8):
                pen.lines(paths, "error", plot.gap_width * 0.7, DASHED)

        return Sketch(plot.panel, draw, z_index=Layer.GUIDES)

    def _draw_ring(self, pen: Pen, drawn: float) -> None:
        with pen.faded(drawn):
            pen.disc(self.observed, self._plot.dot_radius, "data")
            pen.ring(self.observed, self._plot.dot_radius + 7, "data", 2.5)

    def _draw_bead(self, pen: Pen, drawn: float) -> None:
        pen.disc(self.predicted, 11 * drawn, "line")
        pen.disc(self.predicted, 5 * drawn, "background")

    def _draw_segment(self, pen: Pen, drawn: float) -> None:
        end = between(self.observed, self.predicted, drawn)
        pen.line([self.observed, end], "error", 5, DASHED, kind="error")
