"""A plot of yes and no against x, with chances from 0% to 100% and the S-curve over them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from costbowl.core.framing.outcome import Outcome
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.maths.line import Line
from costbowl.core.maths.logistic import sigmoid
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.lettering.wrapping import wrapped
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.dots import FEW_DOTS, dot_style, draw_residuals, draw_sample_note
from costbowl.scenes.parts.text.names import x_name

say = messages("chance", value='the value of y that counts as yes, such as "pass"')

CURVE_KEY = say("curve", "chance = sigmoid(score)")
SCORE_KEY = say("score", "score = {formula}", formula="$@model$")
# By a dot's y.
OUTCOME_COLOURS = "negative", "positive"
_EVEN, _BEND = np.linspace(0, 1, 81), np.linspace(-8, 8, 65)


class PercentScale(Scale):
    """An axis of chances, which are labelled as percentages."""

    @cached_property
    def labels(self) -> list[str]:
        """The text of each tick."""
        return [f"{written(100 * tick)}%" for tick in self.ticks]


def chance_name(view: DataView, outcome: Outcome) -> str:
    """Markup such as 'chance that Growth is above 2.5 cm'."""
    y = view.names.y
    if outcome.value:
        return say(
            "that_it_is", "chance that {y_name} is {value}", y_name=y.name, value=outcome.value
        )
    amount = y.amount(written(outcome.threshold))
    return say("above", "chance that {y_name} is above {y_amount}", y_name=y.name, y_amount=amount)


class ChancePlot(Axes):
    """Axes of chance against x, with `room` beyond 0% and 100%. `dots` is a figure of its own."""

    def __init__(self, view: DataView, outcome: Outcome, panel: Box, room: Fraction) -> None:
        names = (
            x_name(view, panel.width),
            wrapped(chance_name(view, outcome), Size.LABEL, panel.width - 8),
        )
        chances = PercentScale(-room, 1 + room, Fraction(1, 2))
        super().__init__(
            panel.inset(bottom=NOTE_ROW * view.is_sample), view.x_scale, chances, *names
        )
        self.view, self.panel = view, panel
        self.centres = self.all_at(outcome.dots)
        self.is_yes = np.array([bool(y) for _, y in outcome.dots])
        self._shares = (self.centres[:, 0] - self.area.left) / self.area.width
        self.dot_radius, self._gap_width, self._strength = dot_style(len(outcome.dots))
        self.dots = Sketch(panel, lambda pen, _: self.draw_dots(pen, self.centres), Layer.DOTS)

    def draw(self, pen: Pen) -> None:
        """Draws the axes, and a note if only a sample of the dots is shown."""
        super().draw(pen)
        if self.view.is_sample:
            draw_sample_note(pen, self.panel, len(self.centres), self.view.stats.count)

    def draw_dots(
        self, pen: Pen, centres: Array, colours: Sequence[Colour] = OUTCOME_COLOURS
    ) -> None:
        """Draws the dots at these places: each no in the first colour, each yes in the second."""
        with pen.faded(self._strength):
            for which, colour in zip((~self.is_yes, self.is_yes), colours, strict=True):
                pen.discs(centres[which], self.dot_radius, colour, "dot")

    def heights(self, line: Line, shares: Array) -> Array:
        """A line's values at these shares of the way along the x axis."""
        left, right = float(line(self.x_scale.low)), float(line(self.x_scale.high))
        return left + (right - left) * shares

    def pixels(self, shares: Array, chances: Array) -> Array:
        """The points on the frame of these chances, at these shares of the way along the x axis."""
        zero, one = self.y_at(0), self.y_at(1)
        return np.column_stack(
            [self.area.left + self.area.width * shares, zero + (one - zero) * chances]
        )

    def samples(self, score: Line) -> Array:
        """Shares of the x axis that trace this score's S smoothly, however steep it is."""
        left, right = self.heights(score, np.array([0, 1]))
        bend = (_BEND - left) / (right - left) if abs(right - left) > 8 else _EVEN
        return np.union1d(_EVEN, bend.clip(0, 1))

    def curve(self, score: Callable[[], Line], colour: Colour = "line", width: float = 5) -> Figure:
        """A figure of the S-curve of a score, which may move."""

        def draw(pen: Pen, drawn: float) -> None:
            shares = self.samples(line := score())
            points = self.pixels(shares, sigmoid(self.heights(line, shares)))
            pen.line(points[shares <= drawn], colour, width, kind="line")

        return Sketch(self.panel, draw, Layer.LINES)

    def gaps(self, score: Callable[[], Line]) -> Figure:
        """A figure of the errors, from each dot to the S-curve."""

        def draw(pen: Pen, drawn: float) -> None:
            xs, ends = self.pixels(self._shares, sigmoid(self.heights(score(), self._shares))).T
            ys = self.centres[:, 1]
            with pen.faded(1 if len(xs) <= FEW_DOTS else 0.55 * self._strength**2):
                draw_residuals(pen, xs, ys, ys + (ends - ys) * drawn, self._gap_width)

        return Sketch(self.panel, draw, Layer.GUIDES)

    def rings(self, centres: Array, colour: Colour = "text") -> Figure:
        """A figure of rings round the dots at these places."""

        def draw(pen: Pen, drawn: float) -> None:
            for x, y in np.unique(centres.round(), axis=0).tolist():
                pen.ring((x, y), self.dot_radius * 1.7 * drawn, colour, self.dot_radius / 3)

        return Sketch(self.panel, draw, Layer.MARBLE)

    def mistakes(self, score: Line) -> Figure:
        """A figure of rings round the dots that this score puts on the wrong side of one half."""
        return self.rings(self.centres[(self.heights(score, self._shares) > 0) != self.is_yes])
