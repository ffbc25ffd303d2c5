"""What Overfitting draws: curves of each degree with their misses, and errors against degree."""

from collections.abc import Mapping
from copy import copy
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

import numpy as np
from manim import Animation, AnimationGroup
from numpy.typing import NDArray

from costbowl.core.facts.overfitting import OverfittingFacts
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.statistics.cross_validation import Split
from costbowl.core.text.messages import messages
from costbowl.core.text.punctuation import labelled
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.stage import NOTE_ROW, ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, between
from costbowl.scenes.engine.knob import Knob, clamped, mix, stagger
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import Axes, widest_label
from costbowl.scenes.parts.charts.curve_plot import CurvePlot
from costbowl.scenes.parts.charts.dots import FEW_DOTS, dot_style, draw_dots
from costbowl.scenes.parts.charts.labels import EAST, WEST, LabelPlacer

say = messages("Overfitting", degree="a curve's degree, such as 3")

TRAINING, TEST = "gap", "mean"
TRAINING_NAME, TEST_NAME = say("training", "training error"), say("test", "test error")
_RADIUS, _WIDTH, _ = dot_style(FEW_DOTS)
_ARROW, _TICK = 36, 13
Rows = NDArray[np.intp]


class ValidationPlot(CurvePlot):
    """The training dots and the test dots, with a curve that can turn into another.

    `magnified` multiplies how far the dots and the curve are from the best degree's curve.
    `nudged` moves one training dot, from −1 to 1. `zoomed` widens the y axis, from 0 to 1.
    """

    def __init__(self, facts: OverfittingFacts, panel: Box, magnified: Knob[float]) -> None:
        own = facts.view.y_scale
        self._wide = facts.zoomed_out or own
        room = max(0, widest_label(self._wide) - widest_label(own))
        super().__init__(facts.view, panel.inset(left=room))
        self.panel, self._facts, self.nudged, self.zoomed = panel, facts, Knob(0.0), Knob(0.0)
        self._magnified, dots, validation = magnified, facts.view.points, facts.validation
        self._training = np.array([dots.index(dot) for dot in validation.fit.training])
        self._responses = {
            each: self.rises(facts.response(*facts.nudge, each))
            for each in (validation.best_degree, validation.top_degree)
        }
        self._nudged_row = dots.index(facts.nudge[0])
        self.nudged_ring = Sketch(panel, self._draw_nudged_ring, Layer.MARBLE)
        self.unnudged = Sketch(panel, self._draw_unnudged, Layer.GUIDES)
        # The height of the prediction for each dot that has been left out.
        self.kept: Knob[dict[int, float]] = Knob({})
        self.kept_misses = Sketch(panel, self._draw_kept_misses, Layer.GUIDES)
        self._heights = Knob(self.heights(validation.fit.curve(1)))
        self._trend = self.heights(validation.fit.curve(validation.best_degree))
        self.degree = Knob(1.0)
        # The dot that is left out, and how much of its miss is drawn.
        self.hidden, self.missed = Knob(facts.hidden_row), Knob(0.0)
        self.hidden_dot = Sketch(panel, self._draw_hidden_dot, Layer.MARBLE)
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
        if facts.more:
            for turn, dot in enumerate(facts.more.arrivals, 1):
                twins = range(dots.index(dot), len(dots))
                self._joins[next(row for row in twins if self._joins[row] == np.inf)] = turn

    @property
    def centres(self) -> Array:
        """Where each dot is on the frame, as it is now nudged, magnified and zoomed."""
        xs, ys = super().centres.T
        lift = (
            self.area.height * float(self._facts.nudge[1] / self.y_scale.span) * self.nudged.value
        )
        ys = ys - lift * (np.arange(len(ys)) == self._nudged_row)
        ys = self._zoom(self._magnify(ys, self.at_dots(self._trend)))
        return np.column_stack([xs, ys.clip(self.area.top, self.area.bottom)])

    @property
    def _shown_scale(self) -> Scale:
        own, wide, zoomed = self.y_scale, self._wide, self.zoomed.value
        if zoomed in (0, 1):
            return wide if zoomed else own
        # The span grows by equal ratios, which the eye sees as a steady zoom.
        ratio = float(wide.span / own.span)
        share = (ratio**zoomed - 1) / (ratio - 1)
        return Scale.between(*mix((own.low, own.high), (wide.low, wide.high), share))

    def _zoom(self, heights: Array) -> Array:
        own, shown, area = self.y_scale, self._shown_scale, self.area
        if shown is own:
            return heights
        foot = area.bottom - area.height * shown.share(own.low)
        return foot + (heights - area.bottom) * float(own.span / shown.span)

    def draw(self, pen: Pen) -> None:
        """Draws the axes, as they are now zoomed."""
        shown = copy(self)
        shown.y_scale = self._shown_scale
        CurvePlot.draw(shown, pen)

    def _magnify(self, heights: Array, trend: Array) -> Array:
        return heights + (heights - trend) * (self._magnified.value - 1)

    @property
    def _curve(self) -> Array:
        heights = self._heights.value
        if nudged := self.nudged.value:
            heights = heights - nudged * self._responses[round(self.degree.value)]
        return self._zoom(self._magnify(heights, self._trend))

    def share_y_name(self) -> None:
        """Leaves the y axis's name to the plot on the left, and keeps the same area."""
        self._y_name = "@y"

    def show_fit(self, split: Split, degree: int) -> None:
        """Makes the curve the fit of this degree to a split's training rows, at once."""
        self.degree.value, self._heights.value = degree, self.heights(split.curve(degree))

    def refit(self, split: Split, degree: int, run_time: float) -> Animation:
        """Turns the curve, as it is now, into that fit."""
        start, end = self._heights.value, self.heights(split.curve(degree))
        turn = self._heights.along(lambda share: start + (end - start) * share, run_time)
        return AnimationGroup(turn, self.degree.to(degree, run_time))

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
        self.draw_curve(pen, self._curve, drawn=drawn)

    def _draw_training_dots(self, pen: Pen, drawn: float) -> None:
        draw_dots(pen, self.centres[self._training], _RADIUS, drawn)

    def _draw_training_misses(self, pen: Pen, drawn: float) -> None:
        predictions = self.at_dots(self._curve)[self._training]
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
        predictions = self.at_dots(self._curve)[rows]
        with pen.faded(0.8 * self._strength**2):
            self.draw_misses(pen, rows, predictions, TEST, self.gap_width, drawn)

    def _draw_hidden_dot(self, pen: Pen, drawn: float) -> None:
        rows, missed = np.array([self.hidden.value]), self.missed.value
        self.draw_misses(pen, rows, self.at_dots(self._curve)[rows], TEST, _WIDTH, missed)
        centre = tuple(self.centres[rows[0]].tolist())
        pen.disc(centre, (_RADIUS + 3) * drawn, "background")
        pen.ring(centre, (_RADIUS + 3) * drawn, TEST)
        pen.disc(centre, (_RADIUS + 3) * clamped(3 * missed), TEST)

    def _draw_nudged_ring(self, pen: Pen, drawn: float) -> None:
        pen.ring(tuple(self.centres[self._nudged_row].tolist()), _RADIUS + 9, TRAINING, 4)

    def _draw_unnudged(self, pen: Pen, drawn: float) -> None:
        self.draw_curve(pen, self._magnify(self._heights.value, self._trend), "muted", 2)

    def keep_miss(self) -> None:
        """Adds the hidden dot's miss to those that stay."""
        row = self.hidden.value
        self.kept.value = {**self.kept.value, row: self.at_dots(self._heights.value)[row]}

    def _draw_kept_misses(self, pen: Pen, drawn: float) -> None:
        kept = self.kept.value
        rows, ends = np.array([*kept], int), self._zoom(np.array([*kept.values()]))
        self.draw_misses(pen, rows, ends, TEST, _WIDTH, 1)
        for x, y in zip(self.centres[rows, 0], ends, strict=True):
            if self.area.top < y < self.area.bottom:
                pen.line([(x - _TICK, y), (x + _TICK, y)], TEST, _WIDTH)

    def _draw_arrivals(self, pen: Pen, drawn: float) -> None:
        radius = min(self.dot_radius, dot_style(FEW_DOTS + 1)[0])
        pen.discs(self._arrivals[: floor(self.arrived.value)], radius, "data", "arrival")


def _degree_name(degree: int) -> str:
    return say("degree_is", "degree {degree}", degree=degree)


class Heading(Figure):
    """A plot's degree, on the row above it. After it stand either the `powers` or a `note`."""

    def __init__(self, degree: Knob[float], top: int, slot: Box) -> None:
        super().__init__(slot.grown(4), z_index=Layer.TEXT)
        self._degree, self._top, self._slot = degree, top, slot
        self._rest = slot.inset(left=width_of(_degree_name(top), Size.HEADING) + 30)
        self._text = Knob("")
        self.note = Sketch(self.panel, self._draw_note, Layer.TEXT)
        self.powers = Sketch(self.panel, self._draw_powers, Layer.TEXT)

    def draw(self, pen: Pen) -> None:
        """Writes the nearest whole degree."""
        name = _degree_name(round(self._degree.value))
        pen.text(name, self._slot.at(0, 0.5), Size.HEADING, "line", LEFT, kind="readout")

    def tell(self, text: str, run_time: float = 0.6) -> Animation:
        """Fades in this note."""
        self._text.value = text
        return self.note.appear(run_time)

    def _draw_note(self, pen: Pen, drawn: float) -> None:
        at, room = self._rest.at(0, 0.5), self._rest.width
        pen.text(self._text.value, at, Size.HEADING, TEST, LEFT, room, "readout")

    def _draw_powers(self, pen: Pen, drawn: float) -> None:
        """The powers of x, lit as far as the degree."""
        row = self._rest
        pitch = min(76, row.width / self._top)
        for index in range(self._top):
            with pen.faded(0.2 + 0.8 * clamped(self._degree.value - index)):
                at = row.left + (index + 0.5) * pitch, row.middle[1]
                pen.text(f"$@x^{index + 1}$" if index else "@x", at, Size.TEXT, room=pitch - 6)


def written_miss(facts: OverfittingFacts, row: int, degree: int) -> str:
    """Markup of how far a degree misses a dot that it has not seen."""
    return labelled(say("miss", "miss"), roughly(abs(facts.miss(row, degree))))


def score(facts: OverfittingFacts, degree: int) -> str:
    """Markup of how a degree does on the first split: its one miss, or else its test error."""
    if facts.validation.leaves_one_out:
        return written_miss(facts, facts.hidden_row, degree)
    return written_test_error(facts, facts.validation.test_errors[degree])


def written_test_error(facts: OverfittingFacts, error: Fraction) -> str:
    """Markup such as 'test error ≈ 5.44'."""
    return f"{TEST_NAME} {facts.view.digits.eq(error)}"


class DegreeChart(Axes):
    """Both errors against the degree. An error that is off the chart is an arrow at its top.

    `training` is traced from degree 1 up to `trained`, and `test` up to `tested`.
    """

    def __init__(self, facts: OverfittingFacts, degree: Knob[float], panel: Box) -> None:
        validation, self._degree = facts.validation, degree
        across = Scale(Fraction(1, 2), validation.top_degree + Fraction(1, 2), Fraction(1))
        names = say("degree_axis", "degree"), say("error_axis", "mean squared error")
        super().__init__(panel, across, facts.error_scale, *names, headroom=NOTE_ROW)
        self._best, self._validation = validation.best_degree, validation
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
        self.trained, self.tested = Knob(1.0), Knob(1.0)
        self.training = Sketch(panel, self._draw_training, Layer.LINES)
        self.test = Sketch(panel, self._draw_test, Layer.MEASURES)
        self.cursor = Sketch(panel, self._draw_cursor, Layer.BACKDROP)
        self.star = Sketch(panel, self._draw_star, Layer.POINTERS)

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
        off = [each for each, point in self._test.items() if each <= tested and self._is_off(point)]
        with pen.faded(drawn):
            self._trace(pen, self._test, 1, tested, TEST)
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

    def sides(self) -> list[Figure]:
        """Labels for the two ends of the test error, where it is well above its least."""
        traces = self._training.values(), self._test.values()
        strokes = [stroke for trace in traces for stroke in pairwise(trace)]
        placer, labels = LabelPlacer(self.area, strokes), list[Figure]()
        if self._validation.simplest_good_degree > 1:
            labels.append(placer.place(say("too_stiff", "too stiff"), self._test[1], EAST))
        if self._validation.overfits:
            end = self._test[self._validation.top_degree]
            labels.append(placer.place(say("overfits", "overfits"), end, WEST, "warning"))
        return labels


class ErrorTable(Figure):
    """Both errors of each degree, for few rows: their test errors differ too much for one axis."""

    def __init__(self, facts: OverfittingFacts, degree: Knob[float], panel: Box) -> None:
        super().__init__(panel.grown(4), z_index=Layer.TEXT)
        self._facts, self._degree, count = facts, degree, facts.validation.top_degree + 2
        spare = max(0, panel.height - 1.3 * ROW * count) / 2
        *self._rows, self._foot = panel.inset(top=spare, bottom=spare).rows(count)
        self.cursor = Sketch(self.panel, self._draw_cursor, Layer.BACKDROP)
        self.star = Sketch(self.panel, self._draw_star, Layer.POINTERS)

    def draw(self, pen: Pen) -> None:
        """Writes the names, and then a row for each degree."""
        validation, digits = self._facts.validation, self._facts.view.digits
        errors = validation.training_errors, validation.test_errors
        table = [(say("degree_axis", "degree"), TRAINING_NAME, TEST_NAME)] + [
            (str(degree), *(digits.of_size(each[degree])(each[degree]) for each in errors))
            for degree in validation.test_errors
        ]
        for index, (texts, row) in enumerate(zip(table, self._rows, strict=True)):
            cells = row.inset(right=44).columns((2, 5, 4), gap=10)
            with pen.faded(stagger(self.drawn.value, index, len(table), 0.25)):
                for text, cell, colour in zip(texts, cells, ("line", TRAINING, TEST), strict=True):
                    size = Size.HEADING if index else Size.TEXT
                    pen.text(text, cell.middle, size, colour, room=cell.width, kind="cell")
        note = say(
            "over_all", "Each test error is over all {count} dots.", count=len(validation.tests)
        )
        with pen.faded(4 * self.drawn.value - 3):
            pen.text(note, self._foot.middle, Size.NOTE, "muted", room=self._foot.width)

    def _draw_cursor(self, pen: Pen, drawn: float) -> None:
        first = self._rows[0]
        down = (self._rows[1].top - first.top) * self._degree.value
        pen.box(first.shifted(0, down), "line", fill_opacity=0.16)

    def _draw_star(self, pen: Pen, drawn: float) -> None:
        x, y = self._rows[self._facts.validation.best_degree].at(1, 0.5)
        pen.star((x - 34, y), 22 * drawn)


def error_readout(
    facts: OverfittingFacts,
    name: str,
    colour: str,
    errors: Mapping[int, Fraction],
    degree: Knob[float],
    slot: Box,
) -> Figure:
    """A named error, which is that of the nearest whole degree."""

    def draw(pen: Pen, drawn: float) -> None:
        text = f"{name} {facts.view.digits.eq(errors[round(degree.value)])}"
        pen.text(text, slot.at(0, 0.5), Size.HEADING, colour, LEFT, slot.width, "readout")

    return Sketch(slot.grown(4), draw, Layer.TEXT)
