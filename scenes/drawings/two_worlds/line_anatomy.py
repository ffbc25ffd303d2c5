"""The parts of a line, and the address of a dot, drawn on the data plot."""

from fractions import Fraction
from math import ceil, floor

from costbowl.core.framing.window import Window
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.numbers import exact_format, written
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.drawings.two_worlds.working import walked
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import DASHED
from costbowl.scenes.parts.charts.labels import EAST, WEST, LabelPlacer, Stroke
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.residual import PickedResidual
from costbowl.scenes.parts.charts.slope_step import SlopeStep
from costbowl.scenes.parts.shapes import strokes


class SlopeTriangle(SlopeStep):
    """The slope's step, clear of the dots, with its `labels` and one for the line's height."""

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
        super().__init__(plot, line, first, first + run)
        rise = "@w" if run == 1 else f"@w × {exact_format(run).factor(run)}"
        labels = LabelPlacer(plot.area, [*self.strokes, plot.vertical_at(plane.anchor)])
        crossing = plot.at(plane.anchor, line(plane.anchor))
        self.height_label = labels.place(plane.names[1], crossing, WEST, "intercept")
        self.labels = [
            labels.place(written(run), self.run_middle, self.outside),
            labels.place(rise, self.rise_middle, EAST),
        ]


class PredictionWalk(SlopeStep):
    """Arrows from the height at the anchor to a dot's prediction. `names` label the dot."""

    def __init__(
        self, plot: DataPlot, line: Line, plane: Window, dot: Point, residual: PickedResidual
    ) -> None:
        super().__init__(plot, line, plane.anchor, dot.x)
        placer = residual.placer(*self.strokes, plot.vertical_at(plane.anchor))
        self.names = self.observed, self.predicted, self.error = residual.labels(placer)
        (across, climb), backward = walked(plane.anchor), WEST if dot.x >= plane.anchor else EAST
        self.run_label = placer.place(across, self.run_middle, self.outside)
        self.rise_label = placer.place(climb, self.rise_middle, backward)
        self.start_label = placer.place(plane.names[1], self.start, backward, "intercept")
        self.figures = self, self.start_label, self.run_label, self.rise_label


class Address:
    """Guides from a point to both axes, and a name for each of its coordinates."""

    def __init__(
        self, plot: DataPlot, point: Point, x_name: str, y_name: str, line: Stroke
    ) -> None:
        x, y = plot.at(*point)
        down, across = ((x, y), (x, plot.area.bottom)), ((x, y), (plot.area.left, y))
        placer = plot.labels(down, across, line)
        self.labels = (
            placer.place(x_name, down[1], (1, -1)),
            placer.place(y_name, across[1], (1, -1)),
        )
        self.guides = strokes(plot.panel, [down, across], "muted", 2.5, DASHED, Layer.GUIDES)
        self.figures = self.guides, *self.labels
