"""Marks on the plot of a column of three dots."""

from fractions import Fraction

import numpy as np
from manim import Animation

from costbowl.core.facts.stacked_column import StackedColumnFacts
from costbowl.core.framing.few_dots import coordinate_format, relation_of
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, beside, between
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.dots import draw_residuals
from costbowl.scenes.parts.charts.labels import EAST, WEST
from costbowl.scenes.parts.charts.parabola import HeightChart
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.ties import Track
from costbowl.scenes.parts.text.formula import Formula

say = messages("StackedColumn")

_ASIDE = np.array([-8.0, 0, 8])
_CLEAR = 20


def gaps_abreast(plot: DataPlot, guess: Guess, mean: Point) -> Figure:
    """Gaps that step apart when the line leaves the mean, where they would hide one another."""

    def draw(pen: Pen, drawn: float) -> None:
        xs, ys = plot.centres.T
        off_mean = abs(plot.y_at(guess.line(mean.x)) - plot.y_at(mean.y))
        aside = _ASIDE * min(1, off_mean / _CLEAR)
        ends = ys + (plot.predictions(guess.line) - ys) * drawn
        draw_residuals(pen, xs + aside, ys, ends, plot.gap_width)

    return Sketch(plot.panel, draw, z_index=Layer.GUIDES)


class LeastCost:
    """The `sizes` of the errors about the mean, and the `formula` that makes J of them."""

    def __init__(self, plot: DataPlot, facts: StackedColumnFacts, slot: Box) -> None:
        view, gap = facts.view, facts.gap
        low, middle, high = (plot.at(*dot) for dot in view.points)
        self._places = between(middle, low, 0.7), middle, between(middle, high, 0.7)
        size, factor = coordinate_format(gap)(gap), coordinate_format(gap).factor(gap)
        labels = plot.labels(size=Size.LABEL)
        self.sizes = (
            labels.place(size, self._places[0], EAST, "gap"),
            labels.place(size, self._places[2], WEST, "gap"),
        )
        squares = f"[[below:gap|{factor}^2]] + [[middle:gap|0^2]] + [[above:gap|{factor}^2]]"
        cost = view.wording.cost_of(squares, view.stats.count)
        exact = f"= {least}" if (least := facts.least_as_fraction) else ""
        value = f"[[cost|{view.digits.cost.eq(view.cost.least)}]]"
        self.formula = Formula(
            f"$@J {relation_of([gap])} {cost} {exact}$ {value}", slot, Size.LARGE
        )

    def assemble(self) -> Animation:
        below, middle, above = self._places
        return self.formula.grow_from(below=below, middle=middle, above=above, run_time=2)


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


def footing(track: Track) -> Figure:
    """A wall from J = 0 up to the trough's bottom, to show how high that is."""

    def draw(pen: Pen, drawn: float) -> None:
        view = track.bowl.view
        base = view.raised(track.ends, 0.0)
        top = view.raised(track.ends, view.terrain.lowest * drawn)
        pen.polygon(np.vstack([base, top[::-1]]), "cost", fill_opacity=0.22)
        pen.line(base, "cost", 2.5, dash=(9, 7))
        for share in (0.04, 0.96):
            low, high = (between(edge[0], edge[1], share) for edge in (base, top))
            pen.arrow(low, high, "cost", 3)

    return Sketch(track.bowl.panel, draw, Layer.SHADING)
