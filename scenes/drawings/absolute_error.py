"""What AbsoluteError draws: two costs, two fits side by side, and a mistyped dot's pull."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.facts.absolute_error import AbsoluteErrorFacts, Typo
from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import READOUTS, ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.charts.loss_chart import LossChart
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout, live_text

say = messages("AbsoluteError", steepness="a figure with its sign of equality")

SQUARED, ABSOLUTE = "line", "intercept"
_MOST_ARROWS = 10
# In pixels.
_EQUAL_PULL, _TANGENT = 70, 90


def marked_dot(plot: DataPlot, dot: Point) -> Figure:
    """A dot in the best line's colour, large enough to stand out in a crowd."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.disc(plot.at(*dot), 15 * drawn, ABSOLUTE)

    return Sketch(plot.panel, draw, Layer.MARBLE)


def cost_labels(facts: AbsoluteErrorFacts) -> list[Formula]:
    """The mean absolute errors of the least-squares line and of the best line, in their colours."""
    costs = (facts.of_least_squares, SQUARED), (facts.least, ABSOLUTE)
    return [
        Formula(f"@J {facts.write.eq(cost, f'value:{colour}')}", slot, Size.TEXT, LEFT)
        for (cost, colour), slot in zip(costs, READOUTS.columns(2, 20), strict=True)
    ]


class FitPanel:
    """A named plot of the dots with one best line, which follows the `typo` from start to end.

    A panel `beside` another lines up with it, and does not repeat the columns' names.
    """

    def __init__(
        self,
        typo: Typo,
        lines: tuple[Line, Line],
        name: str,
        colour: str,
        slot: Box,
        beside: "FitPanel | None" = None,
    ) -> None:
        head, body = slot.split_top(ROW)
        name_slot, slope_slot = head.columns((3, 2), 20)
        view, self.slot, self._typo, self.lines = typo.view, slot, typo, lines
        self.plot = plot = DataPlot(replace(view, x_name="", y_name="") if beside else view, body)
        if beside:
            plot.area = plot.area._replace(top=beside.plot.area.top, bottom=beside.plot.area.bottom)
        self.guess, slopes = Guess(lines[0]), [line.w for line in lines]
        write = view.digits.of_size(max(map(abs, slopes)))
        self.figures = [
            Formula(name, name_slot, Size.HEADING, LEFT, colour),
            Readout("@w", lambda: self.guess.line.w, write, slope_slot, slopes, "slope"),
            self.plot,
            self.plot.dots,
            self.plot.ghost(lines[0], colour),
            self.plot.line(self.guess, colour),
        ]
        self.marks = Sketch(body, self._draw_marks, Layer.MEASURES)
        self.arrow = Sketch(body, self._draw_arrow, Layer.GUIDES)

    def mistype(self, is_wrong: bool, run_time: float) -> Animation:
        """Moves the dots to their wrong places, or back. The fit changes in step with them."""
        points = self._typo.points if is_wrong else self._typo.view.points
        return AnimationGroup(
            self.plot.rows.to(points, run_time), self.guess.move_to(self.lines[is_wrong], run_time)
        )

    def _draw_marks(self, pen: Pen, drawn: float) -> None:
        moved = self.plot.centres[list(self._typo.moved)]
        pen.discs(moved, (self.plot.dot_radius + 5) * drawn, "warning")

    def _draw_arrow(self, pen: Pen, drawn: float) -> None:
        plot, typo = self.plot, self._typo
        for row in evenly_ranked(list(typo.moved), _MOST_ARROWS):
            x, y = typo.view.points[row]
            pen.arrow(plot.at(x, y), plot.at(x, y + typo.shift * Fraction(drawn)), "warning", 3)


class PullChart(LossChart):
    """What one mistyped dot costs, squared or not, with its tangent and its steepness.

    Its `figures` include an arrow on the fit's plot, whose length follows that steepness.
    """

    def __init__(self, typo: Typo, fit: FitPanel, slot: Box, is_squared: bool) -> None:
        self._fit, self._row, self._power = fit, typo.moved[-1], 2 if is_squared else 1
        farthest = abs(fit.lines[1].height_above(typo.points[self._row]))
        reach = farthest * Fraction(5, 4)
        costs = Scale.between(Fraction(0), reach**self._power)
        head, body = slot.split_top(ROW)

        def loss(errors: Array) -> Array:
            return np.abs(errors) ** self._power

        super().__init__(body, Scale.about(Fraction(0), reach), costs, (loss, loss))
        write = typo.view.digits.of_size(self._steepness(farthest))

        def pull() -> str:
            steepness = write.eq(self._steepness(self._error), "value:warning")
            return say("pull", "[[warning|pull]] = steepness {steepness}", steepness=steepness)

        self.figures = [
            self,
            self.curve,
            Sketch(body, self._draw_dot, Layer.DOTS),
            Sketch(fit.plot.panel, self._draw_pull, Layer.MARBLE),
            live_text(pull, head, Size.HEADING),
        ]

    @property
    def _error(self) -> Fraction:
        fit = self._fit
        above = fit.guess.line.height_above(fit.plot.rows.value[self._row])
        return fit.plot.view.cost.convention.sign * above

    def _steepness(self, error: Fraction) -> Fraction:
        return self._power * abs(error) ** (self._power - 1) if error else Fraction(0)

    def _draw_dot(self, pen: Pen, drawn: float) -> None:
        error = self._error
        at = np.array(self.at(error, abs(error) ** self._power))
        ahead = self.at(2 * error, (1 + self._power) * abs(error) ** self._power)
        along = ahead - at
        if along[1]:
            length = float(np.hypot(*along))
            # Near the bottom, the tangent stops at the axis.
            half = min(_TANGENT / length, (self.area.bottom - at[1]) / abs(along[1]))
            pen.line(at + np.outer((-1, 1), along * half), "text", 4)
        pen.discs(np.array([at]), 14, "warning")

    def _draw_pull(self, pen: Pen, drawn: float) -> None:
        plot = self._fit.plot
        x, y = plot.on_line(self._fit.guess.line)[self._row].tolist()
        if gap := float(plot.centres[self._row, 1]) - y:
            length = 0.8 * gap if self._power == 2 else float(np.copysign(_EQUAL_PULL, gap))
            pen.arrow((x, y), (x, y + length), "warning", 8, "pull")
