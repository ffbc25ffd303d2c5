"""What only LogLoss draws: the cost of one dot, against the chance given to what happened."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np
from manim import Animation

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.logistic import logit, sigmoid
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.chance_plot import ChancePlot, PercentScale
from costbowl.scenes.parts.charts.cut_chart import CutChart
from costbowl.scenes.parts.charts.labels import draw_on_a_plate
from costbowl.scenes.parts.guess import Guess

say = messages("LogLoss")

# The cost of one dot, from its margin.
Loss = Callable[[Any], Any]
_CHANCES = PercentScale(Fraction(0), Fraction(1), Fraction(1, 4))
_MARGINS = np.linspace(9, -9, 361)
_HUNDREDTHS = Format(-2)


class DotCostChart(Axes):
    """Axes of one dot's cost, up to `top`, against the chance that the guess gives to it."""

    def __init__(self, panel: Box, top: Fraction, guess: Guess, dot: Point) -> None:
        self.costs = Knob(Scale(Fraction(0), top, Fraction(1)))
        self._guess, self._dot = guess, dot
        across = (
            say("given_yes", "chance that the S gave to this yes")
            if dot.y
            else say("given_no", "chance that the S gave to this no")
        )
        super().__init__(panel, _CHANCES, self.y_scale, across, say("one_dot", "cost of this dot"))

    @property
    def y_scale(self) -> Scale:
        """The axis of cost as it is now."""
        return self.costs.value

    @y_scale.setter
    def y_scale(self, scale: Scale) -> None:
        self.costs.value = scale

    def zoom_to(self, top: Fraction, run_time: float) -> Animation:
        """Animates the top of the axis of cost."""
        return self.costs.to(replace(self.y_scale, high=top), run_time)

    def _on(self, loss: Loss, chance: Fraction) -> XY:
        return self.at(chance, loss(logit(float(chance))) if chance < 1 else 0)

    def curve(self, loss: Loss, colour: str) -> Figure:
        """A figure of a loss, traced from a chance of 100% down."""

        def draw(pen: Pen, drawn: float) -> None:
            points = self.all_at(zip(sigmoid(_MARGINS), loss(_MARGINS), strict=True))
            points = points[points[:, 1] >= self.area.top]
            along = np.cumsum(np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T))
            pen.line(points[along <= drawn * along[-1]], colour, 4, kind="loss")

        return Sketch(self.panel, draw, Layer.LINES)

    def key(self, markup: str, colour: str, height: float) -> Figure:
        """A figure of a loss's key, on the right, at this share of the chart's height."""
        x, y = self.area.at(1, 1 - height)

        def draw(pen: Pen, drawn: float) -> None:
            ink = pen.text(markup, (x - 12, y), Size.TEXT, colour, RIGHT, 0.7 * self.area.width)
            pen.line([(ink.left - 64, y), (ink.left - 16, y)], colour, 4)

        return Sketch(self.panel, draw, Layer.CALLOUTS)

    def ceiling(self) -> Figure:
        """A figure of a dashed line at a cost of 1."""

        def draw(pen: Pen, drawn: float) -> None:
            pen.line([self.at(0, 1), self.at(drawn, 1)], "gap", 3, DASHED)

        return Sketch(self.panel, draw, Layer.GUIDES)

    def stair(self, loss: Loss, chance: Fraction, colour: str) -> Figure:
        """A figure of one halving: a tread across to this chance, and a bold rise in cost."""

        def draw(pen: Pen, drawn: float) -> None:
            (right, low), (left, high) = self._on(loss, 2 * chance), self._on(loss, chance)
            across, up = min(1, 2 * drawn), max(0, 2 * drawn - 1)
            pen.line([(right, low), (right + (left - right) * across, low)], "muted", 2, DASHED)
            if up:
                pen.arrow((left, low), (left, low + (high - low) * up), colour, 6, "rise")

        return Sketch(self.panel, draw, Layer.MEASURES)

    def bead(self, loss: Loss) -> Figure:
        """A figure of a bead on a loss's curve, where the guess puts the dot."""

        def draw(pen: Pen, drawn: float) -> None:
            margin = float(self._guess.line(self._dot.x) * (2 * self._dot.y - 1))
            at = self.area.nearest(self.at(sigmoid(margin), loss(margin)))
            pen.ball(at, 10, "line", "bead")

        return Sketch(self.panel, draw, Layer.MARBLE)

    def tag(self, chance: Fraction, cost: Fraction, is_worked: bool) -> Figure:
        """A figure of a label beside a point of the log loss: its chance, or its working."""
        text = f"ln({written(chance)})"
        text = f"−{text} {_HUNDREDTHS.eq(cost)}" if is_worked else _percentage(chance)

        def draw(pen: Pen, drawn: float) -> None:
            x, y = self.at(chance, cost)
            with pen.faded(8 * drawn - 7):
                pen.text(text, (x + 24, y - 26), Size.TEXT, "text", LEFT)

        return Sketch(self.panel, draw, Layer.CALLOUTS)


def _percentage(chance: Fraction) -> str:
    percent = 100 * chance
    is_short = percent.denominator <= 4
    return f"{written(percent) if is_short else Format(-1).about(percent)}%"


def plateau_tag(chart: CutChart, line: Line) -> Figure:
    """A figure of the plateau's name, over the marble that rests at this line."""
    x, y = chart.point_of(line)

    def draw(pen: Pen, drawn: float) -> None:
        draw_on_a_plate(pen, say("plateau_name", "plateau"), (x, y - 70), "line", chart.panel)

    return Sketch(chart.panel, draw, Layer.CALLOUTS)


def one_error(plot: ChancePlot, guess: Guess, dot: Point) -> Figure:
    """A figure of one dot's error, in bold, and of the chance that the S-curve gives to it."""
    up = 1 if dot.y else -1

    def draw(pen: Pen, drawn: float) -> None:
        score = float(guess.line(dot.x))
        x, y = plot.at(dot.x, sigmoid(score))
        pen.line([plot.at(*dot), (x, y)], "gap", 7)
        pen.ring(plot.at(*dot), 19, "text", 4)
        pen.disc((x, y), 9, "line")
        # A halving's chance is exact, but for the rounding of its score.
        chance = Fraction(float(sigmoid(up * score))).limit_denominator(10**6)
        if chance < 0.6:
            at = x - 88 * up * np.sign(float(guess.line.w)), y - 48 * up
            draw_on_a_plate(pen, _percentage(chance), at, "text", plot.area)

    return Sketch(plot.panel, draw, Layer.CALLOUTS)
