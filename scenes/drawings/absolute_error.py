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
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout

say = messages("AbsoluteError")

SQUARED, ABSOLUTE = "line", "intercept"
_MOST_ARROWS = 10
# In pixels.
_EQUAL_PULL, _TANGENT = 56, 90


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
        view, self._typo, self.lines = typo.view, typo, lines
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


class PullChart(Axes):
    """What one mistyped dot costs against its distance from a fit's line, squared or not.

    Its tangent has a faint twin from before the typo. Its `figures` include that distance and an
    arrow on the fit's plot, whose length follows the tangent's steepness.
    """

    def __init__(self, typo: Typo, fit: FitPanel, slot: Box, is_squared: bool) -> None:
        self._fit, self._row, self._power = fit, typo.moved[-1], 2 if is_squared else 1
        self._before = abs(fit.lines[0].height_above(typo.view.points[self._row]))
        reach = abs(fit.lines[1].height_above(typo.points[self._row])) * Fraction(5, 4)
        scales = (Scale.between(Fraction(0), reach**power) for power in (1, self._power))
        distance = say("distance", "the red dot's [[gap|distance from the line]]")
        squared = say("squared_cost", "its [[cost|cost]]: the distance squared")
        plain = say("plain_cost", "its [[cost|cost]]: just the distance")
        body = slot.split_top(ROW)[1]
        super().__init__(body, *scales, distance, squared if is_squared else plain)
        self._curve = self.all_at(
            (each, each**self._power) for each in (reach * step / 60 for step in range(61))
        )
        self.pull = Sketch(fit.plot.panel, self._draw_pull, Layer.MARBLE)
        self.figures = [self, Sketch(body, self._draw_cost, Layer.DOTS), self.pull]

    def _draw_tangent(self, pen: Pen, distance: Fraction) -> None:
        at = np.array(self.at(distance, distance**self._power))
        along = self.at(2 * distance, (1 + self._power) * distance**self._power) - at
        if along[1]:
            # Near the bottom, the tangent stops at the axis.
            half = min(_TANGENT / np.hypot(*along), (self.area.bottom - at[1]) / abs(along[1]))
            pen.line(at + np.outer((-1, 1), along * half), "text", 6)
        pen.discs(np.array([at]), 14, "warning")

    def _draw_cost(self, pen: Pen, drawn: float) -> None:
        fit = self._fit
        distance = abs(fit.guess.line.height_above(fit.plot.rows.value[self._row]))
        pen.line(self._curve, "cost", 4)
        pen.line([self.at(0, 0), self.at(distance, 0)], "gap", 8)
        with pen.faded(0.45):
            self._draw_tangent(pen, self._before)
        self._draw_tangent(pen, distance)

    def _draw_pull(self, pen: Pen, drawn: float) -> None:
        plot = self._fit.plot
        x, y = plot.on_line(self._fit.guess.line)[self._row].tolist()
        top = float(plot.centres[self._row, 1])
        if gap := top - y:
            length = 0.7 * gap if self._power == 2 else float(np.copysign(_EQUAL_PULL, gap))
            pen.line([(x, y), (x, top)], "gap", 4)
            pen.arrow((x, y), (x, y + length), "warning", 10, "pull")
        pen.discs(np.array([(x, top)]), 14, "warning")
