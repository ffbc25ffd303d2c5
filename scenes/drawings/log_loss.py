"""What only LogLoss draws: the cost of one dot, against the chance given to what happened."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np
from manim import Animation

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.logistic import logit, sigmoid
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import RIGHT, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.chance_plot import ChancePlot
from costbowl.scenes.parts.guess import Guess

say = messages("LogLoss")

# The margins at which a dot is given 90%, and 0.1%, for what happened.
RIGHT_MARGIN, HOPELESS_MARGIN = logit(0.9), logit(0.001)
# The axis runs against the margin, so that worse is further right.
_MARGINS = Scale(Fraction(-5), Fraction(15, 2), Fraction(1))
_CHANCES = [Fraction(each, 1000) for each in (990, 900, 500, 100, 10, 1)]
_ALONG = -np.linspace(float(_MARGINS.low), float(_MARGINS.high), 120)


class MarginChart(Axes):
    """Axes of one dot's cost, up to `top`. The chances are spaced by their scores."""

    def __init__(self, panel: Box, top: Fraction, dot: Point) -> None:
        self.costs = Knob(Scale(Fraction(0), top, Fraction(1)))
        across = [
            say("given_yes", "chance that the S gave to this yes")
            if dot.y
            else say("given_no", "chance that the S gave to this no"),
            say("stretched", "from sure and right to sure and wrong (ends stretched)"),
        ]
        super().__init__(
            panel,
            _MARGINS,
            self.y_scale,
            across,
            say("one_dot", "cost of this dot"),
        )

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

    def _x_ticks(self) -> list[tuple[Fraction, str]]:
        return [(Fraction(-logit(float(each))), f"{written(100 * each)}%") for each in _CHANCES]

    def curve(self, loss: Callable[[Any], Any], name: str, colour: str, beside: float) -> Figure:
        """A figure of a loss, traced from left to right, and named above it at this margin."""

        def draw(pen: Pen, drawn: float) -> None:
            points = self.all_at(zip(-_ALONG, loss(_ALONG), strict=True))
            x, y = self.at(-beside, loss(beside))
            pen.line(points[: 1 + round(drawn * len(points))], colour, 5, kind="loss")
            with pen.faded(4 * drawn - 3):
                pen.text(name, (x - 24, y - 52), Size.TEXT, colour, RIGHT, x - self.area.left - 32)

        return Sketch(self.panel, draw, Layer.LINES)

    def bead(self, loss: Callable[[Any], Any], guess: Guess, dot: Point) -> Figure:
        """A figure of a bead on a loss's curve, where the guess puts this dot."""

        def draw(pen: Pen, drawn: float) -> None:
            margin = float(guess.line(dot.x) * (2 * dot.y - 1))
            x, y = self.area.nearest(self.at(-margin, loss(margin)))
            pen.line([(x, self.area.bottom), (x, y)], "muted", 2, (5, 6), "grid")
            pen.ball((x, y), 15, "line", "bead")

        return Sketch(self.panel, draw, Layer.MARBLE)

    def price(self, chance: float, cost: str) -> Figure:
        """A figure of a point on the log loss, labelled with its cost."""

        def draw(pen: Pen, drawn: float) -> None:
            x, y = self.at(-logit(chance), -np.log(chance))
            pen.disc((x, y), 9, "cost")
            pen.text(cost, (x - 22, y - 38), Size.TEXT, "text", RIGHT)

        return Sketch(self.panel, draw, Layer.CALLOUTS)


def one_error(plot: ChancePlot, guess: Guess, dot: Point) -> Figure:
    """A figure of one dot's error, in bold, from the dot to the S-curve."""

    def draw(pen: Pen, drawn: float) -> None:
        on_curve = plot.at(dot.x, sigmoid(float(guess.line(dot.x))))
        pen.line([plot.at(*dot), on_curve], "gap", 7)
        pen.ring(plot.at(*dot), 19, "text", 4)
        pen.disc(on_curve, 9, "line")

    return Sketch(plot.panel, draw, Layer.MARBLE)
