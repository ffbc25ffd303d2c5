"""What AbsoluteError draws: the chart of |error|, two costs, and two fits side by side."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.facts.absolute_error import AbsoluteErrorFacts, Typo
from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import roundest_between
from costbowl.core.text.messages import messages
from costbowl.core.text.sizes import typical_y
from costbowl.scenes.base.stage import READOUTS, ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.loss_chart import LossChart
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout

say = messages("AbsoluteError", error="a round size of error")

SQUARED, ABSOLUTE = "line", "intercept"
_MOST_PULLS, _EQUAL_PULL = 12, 52
# The chart is so many round errors wide on each side.
_REACH = Fraction(11, 5)


class AbsoluteChart(LossChart):
    """The squared error, which straightens into a V. Both cost 1 at one round error.

    `steps` marks the cost of that error and of twice that error.
    """

    def __init__(self, panel: Box, view: DataView) -> None:
        errors = [abs(view.cost.bottom.height_above(dot)) for dot in view.points]
        longest = (
            max(errors) if max(errors) > typical_y(view.stats) / 10**6 else typical_y(view.stats)
        )
        step = roundest_between(longest / _REACH, longest * 2 / 3)
        self._unit = unit = float(step)
        losses = (lambda errors: (errors / unit) ** 2, lambda errors: np.abs(errors) / unit)
        costs = Scale(Fraction(0), Fraction(5), Fraction(1))
        name = say("relative_cost", "[[cost|cost]], if an error of {error} costs 1", error=step)
        super().__init__(panel, Scale.about(Fraction(0), _REACH * step), costs, losses, name)
        self.steps = Sketch(panel, self._draw_steps, Layer.GUIDES)

    def _draw_steps(self, pen: Pen, drawn: float) -> None:
        for x, y in self._points(np.array([1, 2]) * self._unit, self.bent.value).tolist():
            with pen.faded(drawn):
                corner = [(x, self.area.bottom), (x, y), (self.area.left, y)]
                pen.line(corner, "gap", 3, DASHED)


def cost_labels(facts: AbsoluteErrorFacts) -> list[Formula]:
    """The mean absolute errors of the least-squares line and of the best line, in their colours."""
    costs = (facts.of_least_squares, SQUARED), (facts.least, ABSOLUTE)
    return [
        Formula(f"@J {facts.write.eq(cost, f'value:{colour}')}", slot, Size.TEXT, LEFT)
        for (cost, colour), slot in zip(costs, READOUTS.columns(2, 20), strict=True)
    ]


class FitPanel:
    """A named plot of the dots with one best line, which follows the `typo` from start to end.

    `pulls` are arrows from the line toward some dots: as long as the errors, or all `equal`.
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
        view, self._typo, self._lines, self._colour = typo.view, typo, lines, colour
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
            self.plot.rows.to(points, run_time), self.guess.move_to(self._lines[is_wrong], run_time)
        )

    def _draw_marks(self, pen: Pen, drawn: float) -> None:
        moved = self.plot.centres[list(self._typo.moved)]
        pen.discs(moved, (self.plot.dot_radius + 5) * drawn, "warning")

    def _draw_arrow(self, pen: Pen, drawn: float) -> None:
        plot, typo = self.plot, self._typo
        for row in evenly_ranked(list(typo.moved), _MOST_PULLS // 2):
            x, y = typo.view.points[row]
            pen.arrow(plot.at(x, y), plot.at(x, y + typo.shift * Fraction(drawn)), "warning", 3)

    def pulls(self, equal: bool) -> Figure:
        """Makes the arrows. A dot that is on the line has none."""
        plot, moved = self.plot, self._typo.moved
        rows = {*evenly_ranked(list(range(len(plot.view.points))), _MOST_PULLS), moved[-1]}

        def draw(pen: Pen, drawn: float) -> None:
            ends, line = plot.on_line(self.guess.line).tolist(), self.guess.line
            for row in sorted(rows):
                (x, y), error = ends[row], line.height_above(plot.rows.value[row])
                gap = float(plot.centres[row, 1]) - y
                length = (_EQUAL_PULL if error > 0 else -_EQUAL_PULL) if equal else gap
                tip = min(max(y + length * drawn, plot.area.top - 12), plot.area.bottom + 12)
                if error and abs(gap) > 0.01:
                    pen.arrow((x, y), (x, tip), "gap", 5, "pull")

        return Sketch(plot.panel, draw, Layer.MARBLE)
