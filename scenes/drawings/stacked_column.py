"""StackedColumn's pictures: marks on the column's plot, and two charts of its cost."""

from collections.abc import Callable
from fractions import Fraction
from math import atan, dist, tan

import numpy as np

from costbowl.core.facts.stacked_column import StackedColumnFacts
from costbowl.core.framing.few_dots import coordinate_format
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, beside, between
from costbowl.scenes.engine.pen import DASHED, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.dots import draw_residuals
from costbowl.scenes.parts.charts.labels import EAST, WEST
from costbowl.scenes.parts.charts.parabola import MARBLE_RADIUS, HeightChart
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR

say = messages("StackedColumn")

_ASIDE = 16
_CLEAR = 20


def gaps_abreast(plot: DataPlot, guess: Guess, mean: Point) -> Figure:
    """Gaps that step apart when the line leaves the mean, where they would hide one another."""

    def draw(pen: Pen, drawn: float) -> None:
        xs, ys = plot.centres.T
        off_mean = abs(plot.y_at(guess.line(mean.x)) - plot.y_at(mean.y))
        aside = np.linspace(-_ASIDE, _ASIDE, len(xs)) * min(1, off_mean / _CLEAR)
        ends = ys + (plot.predictions(guess.line) - ys) * drawn
        draw_residuals(pen, xs + aside, ys, ends, plot.gap_width)

    return Sketch(plot.panel, draw, z_index=Layer.GUIDES)


def error_sizes(plot: DataPlot, facts: StackedColumnFacts) -> list[Figure]:
    """Labels of the two errors of a line through the mean."""
    low, middle, high = (plot.at(*dot) for dot in facts.view.points)
    size, labels = coordinate_format(facts.gap)(facts.gap), plot.labels(size=Size.LABEL)
    sides = (EAST, WEST) if facts.steep.w > 0 else (WEST, EAST)
    return [
        labels.place(size, between(middle, end, 0.7), side, "gap")
        for end, side in zip((low, high), sides, strict=True)
    ]


def footprints(plot: DataPlot) -> Figure:
    """A hollow dot where each one stood, and an arrow to where it has gone."""
    starts = plot.centres.tolist()

    def draw(pen: Pen, drawn: float) -> None:
        for start, end in zip(starts, plot.centres.tolist(), strict=True):
            if moved := dist(start, end):
                pen.ring(start, plot.dot_radius - 1, "muted", 2)
            if moved > 2 * _CLEAR:
                clear = _CLEAR / moved
                pen.arrow(between(start, end, clear), between(end, start, clear), "axis", 2)

    return Sketch(plot.panel, draw, z_index=Layer.SHADING)


def prediction_chart(
    cost: QuadraticCost, predictions: Scale, guess: Guess, panel: Box
) -> HeightChart:
    """The cost against the one prediction that a line makes for the whole column."""
    costs = Scale.between(Fraction(0), cost(Line(Fraction(0), predictions.high)), ticks=4)
    return HeightChart(
        panel,
        (predictions, costs),
        say("prediction", "the prediction @yhat at the column"),
        cost,
        guess,
    )


def column_guide(plot: DataPlot, x: Fraction) -> Figure:
    """A dashed line that rises from the x axis through the column."""
    return strokes(plot.panel, [plot.vertical_at(x)], "muted", 2, DASHED)


def rival_line(plot: DataPlot, line: Line) -> Figure:
    """A dashed line through the mean. `reveal()` swings it evenly from flat to this slope."""
    aspect = float(plot.area.height / plot.y_scale.span * plot.x_scale.span / plot.area.width)
    angle = atan(float(line.w) * aspect)

    def draw(pen: Pen, drawn: float) -> None:
        turned = plot.view.cost.through_mean(Fraction(tan(angle * drawn) / aspect))
        pen.line(plot.ends_of(turned) or [], "line", 4, DASHED)

    return Sketch(plot.panel, draw, Layer.SHADING)


def spread_bar(plot: DataPlot) -> Figure:
    """A labelled double arrow along the x axis, from the leftmost dot to the rightmost."""
    xs, y = plot.centres[:, 0], plot.area.bottom - 16
    middle = float(xs.min() + xs.max()) / 2, y

    def draw(pen: Pen, drawn: float) -> None:
        for x in (xs.min(), xs.max()):
            pen.arrow(middle, between(middle, (x, y), drawn), "spread", 4)
        with pen.faded(drawn):
            pen.text(say("spread_label", "spread"), beside(middle, down=-30), Size.LABEL, "spread")

    return Sketch(plot.panel, draw, Layer.MEASURES)


class SlopeChart(Axes):
    """A chart of J against the slope of a line through the mean.

    `level` is its curve, which `reveal()` draws outward, and `marble` follows the guess.
    """

    def __init__(
        self,
        cost: Callable[[], QuadraticCost],
        guess: Guess,
        slopes: Scale,
        top: Fraction,
        panel: Box,
    ) -> None:
        costs = Scale.between(Fraction(0), top, ticks=4)
        super().__init__(panel, slopes, costs, say("slope_axis", "the slope @w"), "@J")

        def draw_level(pen: Pen, drawn: float) -> None:
            ws = (slopes.at(0.5 + drawn * share) for share in np.linspace(-0.5, 0.5, 41).tolist())
            points = ((w, cost()(cost().through_mean(w))) for w in ws)
            pen.line(self.all_at(points), "cost", 5, kind="curve")

        def draw_marble(pen: Pen, drawn: float) -> None:
            pen.ball(self.at(guess.line.w, cost()(guess.line)), MARBLE_RADIUS, "line")

        self.level = Sketch(panel, draw_level, Layer.LINES)
        self.marble = Sketch(panel, draw_marble, Layer.MARBLE)
        self.figures = self, self.level, self.marble

    def tie_at(self, cost: Fraction) -> Figure:
        """Makes a dashed level line at the cost of the column, with its name."""
        level = self.horizontal_at(cost)

        def draw(pen: Pen, drawn: float) -> None:
            pen.line(level, "muted", 3, DASHED)
            at = beside(level[1], down=30)
            pen.text(say("one_column", "one column"), at, Size.LABEL, "muted", RIGHT)

        return Sketch(self.panel, draw, Layer.GUIDES)

    def star_on(self, cost: QuadraticCost) -> Figure:
        """Makes a ★ at the lowest point of this cost."""
        at = self.at(cost.bottom.w, cost.least)
        return Sketch(self.panel, lambda pen, drawn: pen.star(at, LARGE_STAR * drawn), Layer.DOTS)
