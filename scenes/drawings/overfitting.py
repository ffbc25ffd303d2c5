"""What Overfitting draws: curves of each degree with their misses, and errors against degree."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import ceil, floor

import numpy as np
from manim import Animation
from numpy.typing import NDArray

from costbowl.core.facts.overfitting import OverfittingFacts
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.polynomial import Polynomial
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, between
from costbowl.scenes.engine.knob import Knob, clamped
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.curve_plot import CurvePlot
from costbowl.scenes.parts.charts.dots import FEW_DOTS, dot_style, draw_dots

say = messages("Overfitting", degree="a curve's degree, such as 3")

TRAINING, TEST = "gap", "mean"
_RADIUS, _WIDTH, _ = dot_style(FEW_DOTS)
_ARROW = 36
Rows = NDArray[np.intp]


class ValidationPlot(CurvePlot):
    """The training dots and the test dots, with a curve that can turn into another."""

    def __init__(self, facts: OverfittingFacts, panel: Box) -> None:
        super().__init__(facts.view, panel)
        self._facts, dots = facts, facts.view.points
        self._training = np.array([dots.index(dot) for dot in facts.validation.fit.training])
        self._heights = Knob(self.heights(facts.validation.fit.curve(1)))
        self._arrivals = self.all_at(facts.more.arrivals if facts.more else ())
        self.arrived = Knob(0.0)
        self.curve = Sketch(panel, self._draw_curve, Layer.LINES)
        self.training_dots = Sketch(panel, self._draw_training_dots, Layer.DOTS + 0.1)
        self.training_misses = Sketch(panel, self._draw_training_misses, Layer.GUIDES)
        self.test_dots = Sketch(panel, self._draw_test_dots, self.dots.z_index)
        self.test_misses = Sketch(panel, self._draw_test_misses, Layer.GUIDES)
        self.arrivals = Sketch(panel, self._draw_arrivals, Layer.CROWD)
        # When each dot stops being a test dot, in rows that have arrived.
        self._joins = np.full(len(dots), np.inf)
        self._joins[self._training] = 0
        if facts.more and not facts.more.are_made_up:
            for turn, dot in enumerate(facts.more.arrivals, 1):
                twins = range(dots.index(dot), len(dots))
                self._joins[next(row for row in twins if self._joins[row] == np.inf)] = turn

    def turn_into(self, curve: Polynomial, run_time: float) -> Animation:
        """Turns the curve, as it is now, into this one."""
        start, end = self._heights.value, self.heights(curve)
        return self._heights.along(lambda share: start + (end - start) * share, run_time)

    def ghost_of(self, curve: Polynomial) -> Figure:
        """A faint, fixed curve."""
        heights = self.heights(curve)

        def draw(pen: Pen, drawn: float) -> None:
            self.draw_curve(pen, heights, pen.dimmed("muted", 0.6), 3, drawn)

        return Sketch(self.panel, draw)

    def draw_misses(
        self, pen: Pen, rows: Rows, predictions: Array, colour: str, width: float, drawn: float
    ) -> None:
        """Draws the errors at these dots. Of a few, one that leaves the plot ends in an arrow."""
        (xs, ys), kept = self.centres[rows].T, predictions.clip(*self.area[1::2])
        ends = ys + (kept - ys) * drawn
        is_arrow = (kept != predictions) & (width == _WIDTH)
        pen.vertical_lines(xs[~is_arrow], ys[~is_arrow], ends[~is_arrow], colour, width, "miss")
        for x, y, end in zip(xs[is_arrow], ys[is_arrow], ends[is_arrow], strict=True):
            pen.arrow((x, y), (x, end), colour, width, "miss")

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        self.draw_curve(pen, self._heights.value, drawn=drawn)

    def _draw_training_dots(self, pen: Pen, drawn: float) -> None:
        draw_dots(pen, self.centres[self._training], _RADIUS, drawn)

    def _draw_training_misses(self, pen: Pen, drawn: float) -> None:
        predictions = self.at_dots(self._heights.value)[self._training]
        self.draw_misses(pen, self._training, predictions, TRAINING, _WIDTH, drawn)

    @property
    def _test_rows(self) -> Rows:
        return np.flatnonzero(self._joins > self.arrived.value)

    def _draw_test_dots(self, pen: Pen, drawn: float) -> None:
        centres = self.centres[self._test_rows]
        with pen.faded(self._strength):
            pen.discs(centres[: round(drawn * len(centres))], self.dot_radius, TEST, "test dot")

    def _draw_test_misses(self, pen: Pen, drawn: float) -> None:
        rows = self._test_rows
        predictions = self.at_dots(self._heights.value)[rows]
        with pen.faded(0.8 * self._strength**2):
            self.draw_misses(pen, rows, predictions, TEST, self.gap_width, drawn)

    def _draw_arrivals(self, pen: Pen, drawn: float) -> None:
        radius = min(self.dot_radius, dot_style(FEW_DOTS + 1)[0])
        pen.discs(self._arrivals[: floor(self.arrived.value)], radius, "data", "arrival")


class LeftOutCurves(Figure):
    """For each row in `done`, the curve that was fitted without it, and its miss at that row."""

    def __init__(self, facts: OverfittingFacts, plot: ValidationPlot, degree: Knob[float]) -> None:
        super().__init__(plot.panel, z_index=Layer.GUIDES)
        self._plot, self._degree, validation = plot, degree, facts.validation
        self._heights = {
            each: np.array([plot.heights(split.curve(each)) for split in validation.tests])
            for each in validation.test_errors
        }
        self.done: Knob[tuple[int, ...]] = Knob(())
        self.hidden, self.missed = Knob(facts.first_left_out), Knob(0.0)
        self.hidden_dot = Sketch(plot.panel, self._draw_hidden_dot, Layer.MARBLE)

    def _now(self) -> Array:
        degree = min(self._degree.value, len(self._heights))
        lower, higher = self._heights[floor(degree)], self._heights[ceil(degree)]
        return lower + (higher - lower) * (degree % 1)

    def _draw_misses(self, pen: Pen, rows: tuple[int, ...], drawn: float) -> None:
        heights = self._now()
        predictions = np.array([self._plot.at_dots(heights[row])[row] for row in rows])
        self._plot.draw_misses(pen, np.array(rows, int), predictions, TEST, _WIDTH, drawn)

    def draw(self, pen: Pen) -> None:
        """Draws the curves faintly, and their misses."""
        heights = self._now()
        for row in self.done.value:
            self._plot.draw_curve(pen, heights[row], pen.dimmed("line", 0.55), 2.5)
        self._draw_misses(pen, self.done.value, 1)

    def _draw_hidden_dot(self, pen: Pen, drawn: float) -> None:
        row, missed = self.hidden.value, self.missed.value
        x, y = self._plot.centres[row].tolist()
        self._draw_misses(pen, (row,), missed)
        pen.disc((x, y), (_RADIUS + 3) * drawn, "background")
        pen.ring((x, y), (_RADIUS + 3) * drawn, TEST)
        pen.disc((x, y), (_RADIUS + 3) * clamped(3 * missed), TEST)


def powers(degree: Knob[float], top: int, slot: Box) -> Figure:
    """The degree, and a row of the powers of x, lit as far as that."""
    labels = ["@x", *(f"$@x^{each}$" for each in range(2, top + 1))]

    def name(value: int) -> str:
        return say("degree_is", "degree {degree}", degree=value)

    row = slot.inset(left=width_of(name(top), Size.HEADING) + 30)
    pitch = min(76, row.width / top)

    def draw(pen: Pen, drawn: float) -> None:
        now = degree.value
        pen.text(name(round(now)), slot.at(0, 0.5), Size.HEADING, "line", LEFT, kind="readout")
        for index, label in enumerate(labels):
            with pen.faded(0.2 + 0.8 * clamped(now - index)):
                at = row.left + (index + 0.5) * pitch, row.middle[1]
                pen.text(label, at, Size.TEXT, room=pitch - 6)

    return Sketch(slot.grown(4), draw, Layer.TEXT)


class DegreeChart(Axes):
    """Both errors against the degree. An error that is off the chart is an arrow at its top.

    `training` is traced from degree 1 up to `trained`, and `test` from the top down to `tested`.
    """

    def __init__(self, facts: OverfittingFacts, degree: Knob[float], panel: Box) -> None:
        validation, self._degree = facts.validation, degree
        across = Scale(Fraction(1, 2), validation.top_degree + Fraction(1, 2), Fraction(1))
        names = say("degree_axis", "degree"), say("error_axis", "mean squared error")
        super().__init__(panel, across, facts.error_scale, *names, headroom=NOTE_ROW)
        self._best, self._top = validation.best_degree, validation.top_tested
        self._training = self._placed(validation.training_errors)
        self._test = self._placed(validation.test_errors)
        labels = {
            each: facts.view.digits.of_size(error)(error)
            for each, error in validation.test_errors.items()
            if self._is_off(self._test[each])
        }
        # Longer figures are left to the read-out.
        room = self.x_at(2) - self.x_at(1) - 12
        fit = all(width_of(label, Size.NOTE) <= room for label in labels.values())
        self._labels = labels if fit else {}
        self.trained, self.tested = Knob(1.0), Knob(float(self._top))
        self.training = Sketch(panel, self._draw_training, Layer.LINES)
        self.test = Sketch(panel, self._draw_test, Layer.MEASURES)
        self.cursor = Sketch(panel, self._draw_cursor, Layer.BACKDROP)
        self.star = Sketch(panel, self._draw_star, Layer.POINTERS)
        self.gap = Sketch(panel, self._draw_gap, Layer.POINTERS)

    def _placed(self, errors: Mapping[int, Fraction]) -> dict[int, XY]:
        return {
            each: self.at(each, min(error, self.y_scale.high)) for each, error in errors.items()
        }

    def _is_off(self, point: XY) -> bool:
        return point[1] <= self.y_at(self.y_scale.high)

    def _trace(self, pen: Pen, points: dict[int, XY], low: float, high: float, colour: str) -> None:
        """Draws the errors from one degree to another, which need not be whole."""
        for degree in range(floor(low), ceil(high)):
            ends = points[degree], points[degree + 1]
            if not all(map(self._is_off, ends)):
                part = [between(*ends, clamped(at - degree)) for at in (low, high)]
                pen.line(part, colour, 4, DASHED if any(map(self._is_off, ends)) else ())
        for degree in range(ceil(low), floor(high) + 1):
            x, y = points[degree]
            if self._is_off((x, y)):
                pen.polygon([(x - 12, y + 10), (x + 12, y + 10), (x, y - 14)], colour)
            else:
                pen.disc((x, y), 9, colour)

    def _draw_training(self, pen: Pen, drawn: float) -> None:
        with pen.faded(drawn):
            self._trace(pen, self._training, 1, self.trained.value, TRAINING)

    def _draw_test(self, pen: Pen, drawn: float) -> None:
        tested, y = self.tested.value, self.area.top - _ARROW
        off = [each for each, point in self._test.items() if each >= tested and self._is_off(point)]
        with pen.faded(drawn):
            self._trace(pen, self._test, tested, self._top, TEST)
            if self._labels:
                for degree in off:
                    pen.text(self._labels[degree], (self.x_at(degree), y), Size.NOTE, TEST)
            elif off:
                note = say("off_the_chart", "off the chart")
                pen.text(note, (self.area.right, y), Size.NOTE, TEST, RIGHT)

    def _draw_cursor(self, pen: Pen, drawn: float) -> None:
        x, half = self.x_at(self._degree.value), min(26, (self.x_at(2) - self.x_at(1)) / 2)
        pen.box(self.area._replace(left=x - half, right=x + half), "line", fill_opacity=0.16)

    def _draw_star(self, pen: Pen, drawn: float) -> None:
        pen.star(self._test[self._best], 24 * drawn)

    def _draw_gap(self, pen: Pen, drawn: float) -> None:
        """An arrow from the highest tested degree's training error up to its test error."""
        (x, low), (_, high) = self._training[self._top], self._test[self._top]
        if low - high > _ARROW:
            start = x, low - 14
            pen.arrow(start, between(start, (x, high + 14), drawn), "warning", 5)


def error_readout(
    facts: OverfittingFacts, name: str, colour: str, error: Callable[[], Fraction | None], slot: Box
) -> Figure:
    """A named error that follows the picture, and is blank while there is none."""

    def draw(pen: Pen, drawn: float) -> None:
        if (value := error()) is not None:
            text = f"{name} {facts.view.digits.eq(value)}"
            pen.text(text, slot.at(0, 0.5), Size.HEADING, colour, LEFT, slot.width, "readout")

    return Sketch(slot.grown(4), draw, Layer.TEXT)
