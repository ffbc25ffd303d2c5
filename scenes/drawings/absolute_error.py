"""What AbsoluteError draws: the chart of |error|, two costs, and two fits side by side."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.facts.absolute_error import AbsoluteErrorFacts, Typo
from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import roundest_between
from costbowl.core.text.messages import messages
from costbowl.core.text.sizes import typical_y
from costbowl.scenes.base.stage import READOUTS, ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.axes import widest_label
from costbowl.scenes.parts.charts.loss_chart import LossChart
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout

say = messages("AbsoluteError")

SQUARED, ABSOLUTE = "line", "intercept"
_MOST_PULLS, _EQUAL_PULL = 20, 52
# In pixels: the half-width and height of an inset's curve, and the size of its box.
_INSET, _INSET_BOX = (110, 115), (300, 205)
# Where the dots leave no room for an inset, the plot grows upward by this share.
_HEADROOM = Fraction(3, 5)
# The chart is so many round errors wide on each side.
_REACH = Fraction(11, 5)


class AbsoluteChart(LossChart):
    """The squared error, which straightens into a V. The axis of cost changes with it.

    `steps` marks the cost of a round error and of twice that error.
    """

    def __init__(self, panel: Box, view: DataView) -> None:
        errors = [abs(view.cost.bottom.height_above(dot)) for dot in view.points]
        longest = (
            max(errors) if max(errors) > typical_y(view.stats) / 10**6 else typical_y(view.stats)
        )
        step = roundest_between(longest / _REACH, longest * 2 / 3)
        self._unit = unit = float(step)
        self._scales = [Scale.between(Fraction(0), 5 * step**power) for power in (2, 1)]
        # Both are drawn to the same height at the round error, whichever axis is showing.
        losses = (
            lambda errors: (errors / unit) ** 2 * float(self.y_scale.high / 5),
            lambda errors: np.abs(errors) / unit * float(self.y_scale.high / 5),
        )
        widest = max(self._scales, key=widest_label)
        self._is_laid_out = False
        super().__init__(panel, Scale.about(Fraction(0), _REACH * step), widest, losses)
        self._is_laid_out = True
        self.steps = Sketch(panel, self._draw_steps, Layer.GUIDES)

    @property
    def y_scale(self) -> Scale:
        """The axis of squared errors, or once the curve is nearer a V, of absolute ones."""
        return self._scales[self.bent.value > 0.5] if self._is_laid_out else self.costs.value

    @y_scale.setter
    def y_scale(self, scale: Scale) -> None:
        self.costs.value = scale

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        # No faint parabola stays behind, as the new axis would not be true of it.
        errors = np.linspace(-1, 1, 401) * self._reach * drawn
        pen.curves([self._points(errors, self.bent.value)], "cost", 6, "loss")

    def _draw_steps(self, pen: Pen, drawn: float) -> None:
        for x, y in self._points(np.array([1, 2]) * self._unit, self.bent.value).tolist():
            with pen.faded(drawn):
                corner = [(x, self.area.bottom), (x, y), (self.area.left, y)]
                pen.line(corner, "gap", 3, DASHED)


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
        self._typo, self._lines, self._colour = typo, lines, colour
        view = replace(beside.plot.view, x_name="", y_name="") if beside else typo.view
        plot = DataPlot(view, body)
        self.plot: DataPlot = plot
        if beside:
            plot.area = plot.area._replace(top=beside.plot.area.top, bottom=beside.plot.area.bottom)
        elif self._covered(self._clearest_box()):
            low, high = view.y_scale.low, view.y_scale.high
            taller = Scale.between(low, high + (high - low) * _HEADROOM)
            self.plot = plot = DataPlot(replace(view, y_scale=taller), body)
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

    def _covered(self, box: Box) -> int:
        """How many of the dots, before and after the typo, lie in or near a box."""
        xs, ys = self.plot.all_at([*self._typo.view.points, *self._typo.points]).T
        left, top, right, bottom = box.grown(16)
        return int(((left < xs) & (xs < right) & (top < ys) & (ys < bottom)).sum())

    def _clearest_box(self) -> Box:
        """The place for an inset, along the plot's top or bottom, that covers the fewest dots."""
        area, (width, height) = self.plot.area.grown(-10), _INSET_BOX
        boxes = (
            Box(left, top, left + width, top + height)
            for top in (area.top, area.bottom - height)
            for left in np.linspace(area.left, area.right - width, 7).tolist()
        )
        return min(boxes, key=self._covered)

    def inset(self, equal: bool) -> Figure:
        """Makes a small parabola, or a V if `equal`, with a mistyped dot on it and its tangent."""
        plot, row, power = self.plot, self._typo.moved[-1], 1 if equal else 2
        reach = abs(self._lines[1].height_above(self._typo.points[row])) * Fraction(5, 4)
        (wide, tall), box = _INSET, self._clearest_box()
        foot = np.array((box.middle[0], box.bottom - 22))
        name = say("inset", "the red dot's [[cost|cost]]")

        def point(share: float) -> Array:
            return np.asarray(foot + np.array((share * wide, -(abs(share) ** power) * tall)))

        def draw(pen: Pen, drawn: float) -> None:
            share = min(1.0, float(abs(self.guess.line.height_above(plot.rows.value[row])) / reach))
            along = np.array((wide, -tall * power * share ** (power - 1)))
            along *= 40 / np.hypot(*along)
            pen.box(box, "muted", fill_opacity=0.12, kind="tint")
            pen.text(name, (box.middle[0], box.top + 24), Size.LABEL, room=box.width - 12)
            pen.line(np.array([point(each) for each in np.linspace(-1, 1, 41)]), "cost", 4)
            pen.line(np.array([point(share) - along, point(share) + along]), "text", 5)
            pen.discs(np.array([point(share)]), 11, "warning")

        return Sketch(plot.panel, draw, Layer.MEASURES)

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
                    pen.arrow((x, y), (x, tip), "warning" if row in moved else "gap", 5, "pull")

        return Sketch(plot.panel, draw, Layer.MARBLE)
