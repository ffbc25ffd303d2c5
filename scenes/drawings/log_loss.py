"""What only LogLoss draws: one dot's cost as its chance is halved, and a cut that bends."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import log2
from typing import Any

import numpy as np
from manim import Animation

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.logistic import logit, sigmoid
from costbowl.core.maths.objective import Objective
from costbowl.core.maths.rounding import round_near
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.engine.knob import Knob, mix
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import Axes, widest_label
from costbowl.scenes.parts.charts.chance_plot import OUTCOME_COLOURS, ChancePlot
from costbowl.scenes.parts.charts.cut_chart import CutChart
from costbowl.scenes.parts.charts.labels import draw_on_a_plate
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.legend import LONGEST_ANCHOR
from costbowl.scenes.parts.text.terms import NAMED_B

say = messages("LogLoss", x="a value of x")

# The cost of one dot, from its margin.
Loss = Callable[[Any], Any]
_HUNDREDTHS = Format(-2)


class _HalvingScale(Scale):
    """An axis of log₂(chance), which is labelled with the chances."""

    @cached_property
    def labels(self) -> list[str]:
        """The text of each tick."""
        return [_percentage(Fraction(2) ** int(tick)).removeprefix("≈ ") for tick in self.ticks]


class DotCostChart(Axes):
    """Axes of one dot's cost, up to `top`, against the chance that the guess gives to it.

    Its halvings are equally spaced, so a cost that levels off looks level.
    """

    def __init__(self, panel: Box, top: Fraction, halvings: int, guess: Guess, dot: Point) -> None:
        chances = _HalvingScale(-halvings - Fraction(1, 3), Fraction(0), Fraction(1))
        self.costs = Knob(Scale(Fraction(0), top, Fraction(1)))
        self._guess, self._dot = guess, dot
        across = (
            say("halved_yes", "chance given to this yes, halved at each tick")
            if dot.y
            else say("halved_no", "chance given to this no, halved at each tick")
        )
        super().__init__(panel, chances, self.y_scale, across, say("one_dot", "cost of this dot"))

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
        return self.at(log2(chance), loss(logit(float(chance))) if chance < 1 else 0)

    def curve(self, loss: Loss, colour: str) -> Figure:
        """A figure of a loss, traced from a chance of 100% down."""

        def draw(pen: Pen, drawn: float) -> None:
            chances = 2 ** np.linspace(-1e-6, float(self.x_scale.low) * drawn - 1e-6, 120)
            costs = loss(np.log(chances / (1 - chances)))
            points = self.all_at(zip(np.log2(chances), costs, strict=True))
            pen.line(points, colour, 4, kind="loss")

        return Sketch(self.panel, draw, Layer.LINES)

    def name_under(self, markup: str, colour: str) -> Figure:
        """A figure of the name of a loss that levels off at 1, under its level part."""

        def draw(pen: Pen, drawn: float) -> None:
            at = self.area.left + 20, self.y_at(0.5)
            pen.text(markup, at, Size.TEXT, colour, LEFT, 0.36 * self.area.width)

        return Sketch(self.panel, draw, Layer.CALLOUTS)

    def key(self, markup: str, colour: str, row: int) -> Figure:
        """A figure of one row of words in the top right corner."""
        at = self.area.right - 12, self.area.top + 30 + 50 * row

        def draw(pen: Pen, drawn: float) -> None:
            pen.text(markup, at, Size.TEXT, colour, RIGHT, 0.62 * self.area.width)

        return Sketch(self.panel, draw, Layer.CALLOUTS)

    def ceiling(self) -> Figure:
        """A figure of a dashed line at a cost of 1."""

        def draw(pen: Pen, drawn: float) -> None:
            left, y = self.area.left, self.y_at(1)
            pen.line([(left, y), (left + self.area.width * drawn, y)], "gap", 3, DASHED)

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
            at = self.area.nearest(self.at(log2(max(sigmoid(margin), 1e-9)), loss(margin)))
            pen.ball(at, 10, "line", "bead")

        return Sketch(self.panel, draw, Layer.MARBLE)

    def working(self, chance: Fraction, cost: Fraction) -> Figure:
        """A figure of the working of a point of the log loss, beside it."""
        text = f"−ln({written(chance)}) {_HUNDREDTHS.eq(cost)}"

        def draw(pen: Pen, drawn: float) -> None:
            x, y = self.at(log2(chance), cost)
            pen.disc((x, y), 7, "text")
            pen.text(text, (x + 14, y - 26), Size.TEXT, "text", LEFT, self.area.right - x - 14)

        return Sketch(self.panel, draw, Layer.CALLOUTS)


class BendingCut(CutChart):
    """A cut through one cost, which turns into the same cut through another as `bent` goes to 1.

    The axis of cost stretches to hold it.
    """

    def __init__(
        self, panel: Box, costs: tuple[Objective, Objective], start: Line, end: Line
    ) -> None:
        self.bent = Knob(0.0)
        self._before, self._after = (CutChart(panel, cost, start, end) for cost in costs)
        super().__init__(panel, costs[0], start, end)
        self._other = costs[1]
        self.area = max(self._before, self._after, key=lambda cut: widest_label(cut.y_scale)).area

    @property
    def _share(self) -> float:
        """How much of the second cost is mixed in, so that the shape changes at an even pace."""
        bent = self.bent.value
        first, second = float(self._before.y_scale.span), float(self._after.y_scale.span)
        return bent * first / (bent * first + (1 - bent) * second)

    @property
    def y_scale(self) -> Scale:
        """The axis of cost as it is now."""
        first, second, share = self._before.y_scale, self._after.y_scale, self._share
        low, high = mix(first.low, second.low, share), mix(first.high, second.high, share)
        return Scale(low, high, round_near((high - low) / 4)) if share else first

    @y_scale.setter
    def y_scale(self, scale: Scale) -> None:
        """Ignores the fixed scale that `Axes` sets."""

    def heights(self) -> list[Fraction]:
        """The two costs, mixed."""
        share = self._share
        return [
            mix(old, new, share) for old, new in zip(self.costs, self._after.costs, strict=True)
        ]

    def point_of(self, line: Line) -> XY:
        """Where a line that is on the path is on the frame."""
        x, _ = super().point_of(line)
        return x, self.y_at(mix(self._cost(line), self._other(line), self._share))


def score_name(window: Window) -> str:
    """The name of the floor's second axis: the score at one x, which is b only if that x is 0."""
    if not window.anchor:
        return NAMED_B
    if len(anchor := written(window.anchor)) > LONGEST_ANCHOR:
        return say("score_at_typical", "score at a typical @x")
    return say("score_at", "score at @x = {x}", x=anchor)


def outcome_names(plot: ChancePlot) -> Figure:
    """A figure of "no" and "yes", to the right of the two rows of dots."""

    def draw(pen: Pen, drawn: float) -> None:
        for y, name in enumerate((say("no", "no"), say("yes", "yes"))):
            pen.text(
                name, (plot.area.right + 24, plot.y_at(y)), Size.TEXT, OUTCOME_COLOURS[y], LEFT
            )

    return Sketch(plot.panel.inset(right=-120), draw, Layer.CALLOUTS)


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
