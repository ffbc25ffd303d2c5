"""What AbsoluteError draws: a typo, one dot's cost as a parabola or a V, and two lines' totals."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.facts.absolute_error import AbsoluteErrorFacts, Typo
from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob, mix, stagger
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.charts.dots import FEW_DOTS, MANY_DOTS
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.squares import ErrorSquares, draw_squares
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout
from costbowl.scenes.parts.text.terms import NAMED_W

say = messages("AbsoluteError")

SQUARED, ABSOLUTE = "line", "intercept"
LEAST_SQUARES = say("least_squares", "least squares")
LEAST_ABSOLUTE = say("least_absolute", "least absolute error")
_MOST_ARROWS, _SQUARES_IN_A_CROWD = 10, 6
# The two costs differ in units, so the chart has no scale. At the parabola's farthest dot, they
# reach these shares of its height.
_PARABOLA_HEIGHT, _VEE_HEIGHT = 0.85, 0.42
# The farthest dot's pull on the least-squares line is drawn as this share of its error.
_LONGEST_PULL = 0.8
# In pixels.
_TANGENT, _BESIDE, _NAMED_PULL = 80, 20, 130


def marked_dot(plot: DataPlot, dot: Point) -> Figure:
    """A dot in the best line's colour, large enough to stand out in a crowd."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.disc(plot.at(*dot), 15 * drawn, ABSOLUTE)

    return Sketch(plot.panel, draw, Layer.MARBLE)


def mistyped_dots(plot: DataPlot, typo: Typo) -> Figure:
    """The dots that the typo moves, in red, wherever they are now."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.discs(plot.centres[list(typo.moved)], (plot.dot_radius + 2) * drawn, "warning")

    return Sketch(plot.panel, draw, Layer.MARBLE)


def typo_arrows(plot: DataPlot, typo: Typo) -> Figure:
    """Thin arrows from where some of those dots belong to where the typo puts them."""

    def draw(pen: Pen, drawn: float) -> None:
        for row in evenly_ranked(list(typo.moved), _MOST_ARROWS):
            x, y = typo.view.points[row]
            start, end = plot.at(x, y), plot.at(x, y + typo.shift * Fraction(drawn))
            pen.arrow(start, end, "warning", 3)
            pen.ring(start, plot.dot_radius, "warning", 2)

    return Sketch(plot.panel, draw, Layer.GUIDES)


def some_squares(plot: DataPlot, guess: Guess, typo: Typo) -> list[Figure]:
    """The errors' squares, if they fit the plot. A crowd shows a few, and one mistyped dot's."""
    squares, rows = ErrorSquares(plot, guess, [guess.line]), list(range(len(plot.centres)))
    if len(rows) > FEW_DOTS:
        others = sorted(set(rows) - set(typo.moved))
        rows = [*evenly_ranked(others, _SQUARES_IN_A_CROWD), typo.moved[-1]]

    def draw(pen: Pen, drawn: float) -> None:
        draw_squares(pen, squares.boxes(guess.line, drawn)[rows])

    return [Sketch(plot.panel, draw, Layer.SHADING)] if squares.fit else []


def _errors(plot: DataPlot, line: Line) -> Array:
    """How far each dot is above the line, in pixels."""
    errors: Array = plot.predictions(line) - plot.centres[:, 1]
    return errors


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
        name_slot, slope_slot = head.columns((1, 1), 20)
        view, self._typo, self.lines = typo.view, typo, lines
        self.plot = plot = DataPlot(replace(view, x_name="", y_name="") if beside else view, body)
        if beside:
            plot.area = plot.area._replace(top=beside.plot.area.top, bottom=beside.plot.area.bottom)
        self.guess, slopes = Guess(lines[0]), [line.w for line in lines]
        write = view.digits.of_size(max(map(abs, slopes)))
        self.figures = [
            Formula(name, name_slot, Size.HEADING, LEFT, colour),
            Readout(NAMED_W, lambda: self.guess.line.w, write, slope_slot, slopes, "slope"),
            self.plot,
            self.plot.dots,
            mistyped_dots(plot, typo),
            self.plot.ghost(lines[0], colour),
            self.plot.line(self.guess, colour),
        ]
        self.arrow = typo_arrows(plot, typo)

    def mistype(self, is_wrong: bool, run_time: float) -> Animation:
        """Moves the dots to their wrong places, or back. The fit changes in step with them."""
        points = self._typo.points if is_wrong else self._typo.view.points
        return AnimationGroup(
            self.plot.rows.to(points, run_time), self.guess.move_to(self.lines[is_wrong], run_time)
        )


class CostChart(Figure):
    """Axes for one dot's cost against its error, wide enough for the typo under either line."""

    def __init__(self, plot: DataPlot, facts: AbsoluteErrorFacts, panel: Box) -> None:
        super().__init__(panel, z_index=Layer.AXES)
        self.plot, self.typo = plot, facts.typo
        self.area = panel.inset(GUTTER, ROW, GUTTER, 2 * NOTE_ROW + GUTTER)

        def largest(line: Line) -> float:
            dots = facts.typo.points
            return max(abs(plot.y_at(line(x)) - plot.y_at(y)) for x, y in dots)

        squared, absolute = largest(facts.typo.least_squares), largest(facts.best)
        # Errors are measured in the plot's pixels.
        self.reach = 1.15 * max(squared, absolute)
        self.far = max(squared, 0.6 * self.reach)

    def place(self, errors: Array, folded: float) -> Array:
        """Where these errors are on a curve that has `folded` this far from parabola to V."""
        sizes, area = np.abs(errors) / self.far, self.area
        heights = (1 - folded) * _PARABOLA_HEIGHT * sizes**2 + folded * _VEE_HEIGHT * sizes
        xs = area.middle[0] + area.width / 2 * errors / self.reach
        return np.column_stack([xs, area.bottom - area.height * heights])

    def visible(self, errors: Array, folded: float) -> Array:
        """The places of those errors that are within the axes."""
        places = self.place(errors, folded)
        inside: Array = places[(np.abs(errors) <= self.reach) & (places[:, 1] >= self.area.top)]
        return inside

    def draw(self, pen: Pen) -> None:
        """Draws the axes and their names."""
        left, top, right, bottom = area = self.area
        pen.line([(left, top), (left, bottom), (right, bottom)], "axis", 2)
        name = say("dot_cost", "what one dot costs")
        pen.text(name, (left - 20, top - 36), Size.LABEL, align=LEFT, room=area.width)
        y = bottom + NOTE_ROW
        below, above = say("below", "dot below the line"), say("above", "dot above the line")
        for share, words in ((0.23, below), (0.5, "0"), (0.77, above)):
            pen.text(words, (area.at(share, 0)[0], y), Size.LABEL, "muted", room=0.46 * area.width)
        name = say("dot_error", "the dot's [[gap|error]]")
        pen.text(name, (area.middle[0], y + NOTE_ROW + 4), Size.LABEL, room=area.width)


class CostCurve:
    """A cost on a `CostChart`, with the plot's dots at their errors from a guess's line.

    Turn `folded` from 0, the parabola, to 1, the V. `steepness` is the tangent at the mistyped
    dots, and `pull` is an arrow on the plot whose length follows it, on one scale for both costs.
    """

    def __init__(self, chart: CostChart, guess: Guess, is_squared: bool) -> None:
        self._chart, self._plot, self._guess = chart, chart.plot, guess
        self._is_squared, self._moved = is_squared, list(chart.typo.moved)
        self._colour, self.folded = SQUARED if is_squared else ABSOLUTE, Knob(0.0)
        panel, area = chart.panel, chart.area
        squared, absolute = say("squared", "squared error"), say("unsquared", "absolute error")
        row = Box(area.at(0.25, 0)[0], area.top, area.at(0.75, 0)[0], area.top + ROW)
        slot = row.shifted(0, 0 if is_squared else 0.8 * ROW)
        self.name = Formula(squared if is_squared else absolute, slot, Size.TEXT, 0.5, self._colour)
        self.curve = Sketch(panel, self._draw_curve, Layer.LINES)
        self.dots = Sketch(panel, self._draw_dots, Layer.DOTS)
        self.mistyped = Sketch(panel, self._draw_mistyped, Layer.MARBLE)
        self.steepness = Sketch(panel, self._draw_tangent, Layer.MEASURES)
        self.pull = Sketch(self._plot.panel, self._draw_pull, Layer.POINTERS)

    @property
    def _errors(self) -> Array:
        return _errors(self._plot, self._guess.line)

    def follow(self, dot: Point) -> list[Figure]:
        """One dot's error on the plot, and the same error on the chart, under its place there."""
        chart, plot = self._chart, self._plot

        def on_plot(pen: Pen, drawn: float) -> None:
            plot.draw_residual(pen, dot, self._guess.line)

        def on_chart(pen: Pen, drawn: float) -> None:
            error = plot.y_at(self._guess.line(dot.x)) - plot.y_at(dot.y)
            for x, y in chart.visible(np.array([error]), self.folded.value).tolist():
                foot = x, chart.area.bottom
                pen.line([chart.area.at(0.5, 1), foot], "gap", 8)
                pen.line([foot, (x, y)], "muted", 2, (4, 6))
                pen.disc((x, y), 15, ABSOLUTE)

        return [
            Sketch(plot.panel, on_plot, Layer.GUIDES),
            Sketch(chart.panel, on_chart, Layer.DOTS),
        ]

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        errors = np.linspace(-1, 1, 201) * self._chart.reach * drawn
        pen.line(self._chart.visible(errors, self.folded.value), self._colour, 5)

    def _draw_dots(self, pen: Pen, drawn: float) -> None:
        places = self._chart.visible(np.delete(self._errors, self._moved), self.folded.value)
        pen.discs(places, (self._plot.dot_radius - 2) * drawn, "data")

    def _draw_mistyped(self, pen: Pen, drawn: float) -> None:
        places = self._chart.visible(self._errors[self._moved], self.folded.value)
        pen.discs(places, (self._plot.dot_radius + 2) * drawn, "warning")

    def _draw_tangent(self, pen: Pen, drawn: float) -> None:
        error = float(self._errors[self._moved].mean())
        at, further = self._chart.place(np.array([error, 1.001 * error]), self.folded.value)
        if (along := further - at)[1]:
            # Near the bottom, the tangent stops at the axis.
            room = (self._chart.area.bottom - at[1]) / abs(along[1])
            half = min(_TANGENT / np.hypot(*along), room) * drawn
            pen.line(at + np.outer((-1, 1), along * half), "text", 8)

    def _draw_pull(self, pen: Pen, drawn: float) -> None:
        error, area = float(self._errors[self._moved].mean()), self._plot.area
        x = float(self._plot.centres[self._moved, 0].mean())
        even = np.sign(error) * self._chart.far * _VEE_HEIGHT / (2 * _PARABOLA_HEIGHT)
        length = _LONGEST_PULL * drawn * (error if self._is_squared else float(even))
        x = min(x, area.right - _BESIDE) + (-_BESIDE if self._is_squared else _BESIDE)
        y = mix(*self._plot.edge_heights(self._guess.line), (x - area.left) / area.width)
        y = min(area.bottom, max(area.top, y))
        if abs(length) > 1:
            tip = min(area.bottom, max(area.top, y - length))
            pen.arrow((x, y), (x, tip), self._colour, 9, "pull")
            if self._is_squared and abs(length) > _NAMED_PULL:
                self._name_pull(pen, x, mix(y, tip, 0.7))

    def _name_pull(self, pen: Pen, x: float, y: float) -> None:
        name = say("pull", "pull")
        width = width_of(name, Size.LABEL)
        has_room = x - width - 2 * _BESIDE > self._plot.area.left
        left = x - _BESIDE - width if has_room else x + 3 * _BESIDE
        pen.box(Box(left, y - 18, left + width, y + 18).grown(6), "background", kind="plate")
        pen.text(name, (left, y), Size.LABEL, self._colour, LEFT)


def error_totals(plot: DataPlot, facts: AbsoluteErrorFacts, panel: Box) -> list[Sequence[Figure]]:
    """For each line, a named total and a bar. `reveal()` lays its errors end to end in the bar."""
    frame = Box.joining([plot.panel, panel])

    def total(name: str, colour: str, line: Line, length: Fraction, slot: Box) -> list[Figure]:
        above, row = slot.split_top(ROW)
        share = float(length / facts.of_least_squares) if length else 0

        def draw(pen: Pen, drawn: float) -> None:
            sizes, y = np.abs(_errors(plot, line)), row.top + GUTTER
            cuts = np.append(0, sizes.cumsum()) / (sizes.sum() or 1) * share * row.width + row.left
            pen.line([(row.right, y - 24), (row.right, y + 24)], "axis", 3)
            crack = 4 * (len(sizes) <= MANY_DOTS)
            for index, stick in enumerate(np.stack([plot.centres, plot.on_line(line)], axis=1)):
                start, end = cuts[index : index + 2]
                laid = np.array([(start, y), (max(start, end - crack), y)])
                done = stagger(drawn, index, len(sizes))
                ends = stick + (laid - stick) * done
                if (size := np.hypot(*(along := ends[1] - ends[0]))) > 0:
                    side = along[::-1] * (1, -1) / size * mix(2.0, 16.0, done**4)
                    pen.polygon([*(ends + side), *(ends - side)[::-1]], colour)

        value = f"{say('total', 'total length')} {facts.write.eq(length, f'value:{colour}')}"
        label = Formula(labelled(f"[[{colour}|{name}]]", value), above, Size.HEADING, LEFT)
        return [Sketch(frame, draw, Layer.MEASURES), label]

    _, upper, lower, _ = panel.inset(left=GUTTER, right=GUTTER).rows(4)
    return [
        total(LEAST_SQUARES, SQUARED, facts.view.cost.bottom, facts.of_least_squares, upper),
        total(LEAST_ABSOLUTE, ABSOLUTE, facts.best, facts.least, lower),
    ]
