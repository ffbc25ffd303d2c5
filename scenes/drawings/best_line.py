"""What BestLine draws: errors, bars of cost, J against w or b, and the tries on the bowl."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from operator import attrgetter
from typing import Literal

import numpy as np
from manim import Animation

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.sizes import typical_y
from costbowl.scenes.base.stage import ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, beside
from costbowl.scenes.engine.knob import Knob, clamped, mix, stagger
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.charts.dots import FEW_DOTS
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.charts.parabola import ParabolaChart
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.squares import ErrorSquares, draw_squares
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.floor import ranked_ticks
from costbowl.scenes.parts.surface.label import SurfaceLabel
from costbowl.scenes.parts.text.terms import NAMED_B, NAMED_W

say = messages("BestLine", number="which try it is, counted from 1")

_NAMES = {"w": NAMED_W, "b": NAMED_B}
_PIECES, _BAR, _MARKER = 12, 110, 22
_SAMPLE = 6


def error_label(plot: DataPlot, line: Line) -> Figure:
    """The line's longest error, drawn boldly and named."""
    ends = plot.on_line(line)
    longest = int(np.abs(ends - plot.centres)[:, 1].argmax())
    sticks = list(zip(plot.centres.tolist(), ends.tolist(), strict=True))
    x, y = ((ends + plot.centres)[longest] / 2).tolist()
    labels = plot.labels(plot.ends_of(line), *sticks)
    label = labels.place(say("error", "[[gap|error]]"), (x, y), colour="gap")

    def draw(pen: Pen, drawn: float) -> None:
        plot.draw_residual(pen, plot.view.points[longest], line)
        label.draw(pen)

    return Sketch(plot.panel, draw, Layer.MEASURES)


def line_label(plot: DataPlot, line: Line) -> Figure:
    """The least-squares line's name, beside it and joined to it."""
    ends = plot.ends_of(line)
    assert ends, "The best line passes through the dots' mean"
    sticks = zip(plot.centres.tolist(), plot.on_line(line).tolist(), strict=True)
    point, name = mix(*ends, 0.5), say("least_squares", "least-squares line")
    label = plot.labels(ends, *sticks).place(name, point, (0, -1), "line", 0.6 * plot.area.width)

    def draw(pen: Pen, drawn: float) -> None:
        pen.line([point, label.box.nearest(point)], "line", 2)
        label.draw(pen)

    return Sketch(plot.panel, draw, Layer.CALLOUTS)


def many_lines(plot: DataPlot, lines: Sequence[Line]) -> Figure:
    """Faint lines over the dots. `reveal()` brings them in, in turn."""
    segments = [plot.ends_of(line) or () for line in lines]

    def draw(pen: Pen, drawn: float) -> None:
        for index, segment in enumerate(segments):
            with pen.faded(0.4 * stagger(drawn, index, len(segments), overlap=0.15)):
                pen.line(segment, "line", 2)

    return Sketch(plot.panel, draw, Layer.BACKDROP)


def _typical_rows(areas: Array, xs: Array) -> list[int]:
    """A row from each stretch of x, such that their mean area is near that of all the rows.

    `areas` has each row's squared error, for each of several lines.
    """
    shares = areas / np.maximum(areas.mean(axis=0), 1e-9)
    stretches = np.array_split(np.argsort(xs, kind="stable"), _SAMPLE)
    rows = [int(stretch[len(stretch) // 2]) for stretch in stretches]
    for index, stretch in 3 * list(enumerate(stretches)):
        totals = shares[rows].sum(axis=0) - shares[rows[index]] + shares[stretch]
        rows[index] = int(stretch[np.square(totals - _SAMPLE).sum(axis=1).argmin()])
    return rows


class SomeSquares(ErrorSquares):
    """The squared errors. In a crowd, only a few, whose area follows the cost of the `lines`."""

    def __init__(self, plot: DataPlot, guess: Guess, lines: Sequence[Line]) -> None:
        super().__init__(plot, guess, lines)
        xs, ys = plot.centres.T
        self.is_sample, self._rows = len(xs) > FEW_DOTS, list(range(len(xs)))
        if self.is_sample:
            errors = np.column_stack([plot.predictions(line) - ys for line in lines])
            self._rows = _typical_rows(errors**2, xs)

    def draw(self, pen: Pen) -> None:
        """Draws the squares."""
        draw_squares(pen, self.boxes(self.guess.line, self.drawn.value)[self._rows])

    def poured(self, line: Line, bar: Box) -> Figure:
        """Copies of a line's squares. `reveal()` stacks them into the bar, each by its area."""
        squares = self.boxes(line)[self._rows]
        areas = np.append(0, np.cumsum((squares[:, 2] - squares[:, 0]) ** 2))
        levels = bar.bottom - bar.height * areas / (areas[-1] or 1)
        layers = np.array([(bar.left, top, bar.right, foot) for foot, top in pairwise(levels)])

        def draw(pen: Pen, drawn: float) -> None:
            shares = np.array([[stagger(drawn, i, len(layers))] for i in range(len(layers))])
            draw_squares(pen, squares + (layers - squares) * shares)

        return Sketch(Box.joining([self.panel, bar.grown(4)]), draw, Layer.MEASURES)


class CostBars(Figure):
    """A bar for the cost of each try, and a last one that follows the guess.

    `score()` raises the next bar.
    """

    def __init__(self, view: DataView, guess: Guess, tries: Sequence[Line], panel: Box) -> None:
        super().__init__(panel, z_index=Layer.LINES)
        self._view, self._guess, self._costs = view, guess, [view.cost(line) for line in tries]
        self._area = panel.inset(top=2 * ROW, bottom=ROW, left=4, right=4)
        self._slots = self._area.columns([1] * (len(tries) + 1), 0)
        self._raised, self._count = Knob(0.0), 0

    def score(self, run_time: float = 1.0) -> Animation:
        """Raises the next bar."""
        self._count += 1
        return self._raised.to(self._count, run_time)

    def box_of(self, index: int) -> Box:
        """Where a try's bar stands once it is raised."""
        x = self._slots[index].middle[0]
        return Box(x - _BAR / 2, self._top(self._costs[index]), x + _BAR / 2, self._area.bottom)

    def draw(self, pen: Pen) -> None:
        """Draws the bars, with their costs above and their names below."""
        area, raised, last = self._area, self._raised.value, len(self._costs)
        costs = [*self._costs, self._view.cost(self._guess.line)] if raised > last else self._costs
        pen.text(say("cost", "[[cost|cost]] @J"), (area.left, self.panel.top + 30), align=LEFT)
        pen.line([(area.left, area.bottom), (area.right, area.bottom)], "axis", 2)
        for index, (cost, slot) in enumerate(zip(costs, self._slots, strict=False)):
            grown = clamped(raised - index)
            top, x = mix(area.bottom, self._top(cost), grown), slot.middle[0]
            with pen.faded(3 * grown):
                bar = Box(x - _BAR / 2, top, x + _BAR / 2, area.bottom)
                pen.box(bar, "cost", fill_opacity=1 - 0.6 * clamped(raised - index - 1), kind="bar")
                name = say("nth_try", "try {number}", number=index + 1)
                pen.text(name, (x, area.bottom + ROW / 2), room=slot.width - 8)
                figure = self._view.digits.cost.about(cost)
                pen.text(figure, (x, top - 32), colour="cost", room=slot.width - 8, kind="score")

    def _top(self, cost: Fraction) -> float:
        return self._area.bottom - self._area.height * min(1.0, float(cost / max(self._costs)))


def standing_bar(bowl: Bowl, line: Line) -> Figure:
    """A try's bar of cost, on its point of the floor. `reveal()` raises it."""

    def draw(pen: Pen, drawn: float) -> None:
        foot, tip = bowl.on_floor(line), bowl.on_surface(line)
        pen.line([foot, mix(foot, tip, drawn)], "cost", 11, kind="pin")
        pen.disc(foot, 8, "line")

    return Sketch(bowl.panel, draw, Layer.MEASURES)


def try_marker(bowl: Bowl, line: Line, number: int, earlier: Sequence[Line] | None) -> Figure:
    """A numbered disc on the surface where a line was tried, clear of the `earlier` ones' discs.

    With None for those, it is the disc at the bottom, for which all the others make room.
    """

    def centre() -> XY:
        at = np.add(bowl.on_surface(line), (0, -_MARKER))
        if earlier is None:
            return beside(bowl.on_surface(line), 0, -_MARKER)
        taken = [(beside(bowl.on_surface(each), 0, -_MARKER), _MARKER + 2.0) for each in earlier]
        bottom = beside(bowl.on_surface(bowl.terrain.cost.bottom), 0, -_MARKER / 2)
        for other, radius in (*taken, (bottom, 2 * bowl.marble_radius)):
            away = at - other - (0, 1e-3)
            at = at + away * max(0, (radius + _MARKER) / np.hypot(*away) - 1)
        return bowl.panel.grown(-_MARKER - 3).nearest(tuple(at.tolist()))

    def box() -> Box:
        x, y = centre()
        return Box(x, y, x, y).grown(_MARKER)

    def draw(pen: Pen, drawn: float) -> None:
        at = centre()
        with pen.faded(bowl.clear_of_marbles(box())):
            pen.line([bowl.on_surface(line), at], "line", 3)
            pen.disc(at, _MARKER, "background")
            pen.ring(at, _MARKER, "line", 3)
            pen.text(written(number), at, Size.NOTE)

    return bowl.keep_clear(Sketch(bowl.panel, draw, Layer.CALLOUTS), box)


def large_star(bowl: Bowl) -> Figure:
    """The ★ at the bottom of the bowl, large enough to end on. `reveal()` grows it."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.star(bowl.on_surface(bowl.terrain.cost.bottom), 36 * drawn)

    return Sketch(bowl.panel, draw, Layer.CALLOUTS)


def height_axis(bowl: Bowl, least: str) -> Figure:
    """For a side view: an upright axis of J, and the `least` cost written by its dashed line."""

    def draw(pen: Pen, drawn: float) -> None:
        view, heights = bowl.view, bowl.window.value.height
        side, room = view.orientation.side, bowl.panel.grown(-6)
        near, far = view.section_ends[::side]
        (x, bottom), (_, top) = view.raised(np.array([near, near]), np.array([0, 1])).tolist()
        pen.line([(x, bottom), (x, top)], "axis", 2)
        SurfaceLabel("@J", (x, top - 44), Size.TEXT).kept_in(room).draw(pen, plate=False)
        for share, text in ranked_ticks(heights, heights, whole=True):
            y = mix(bottom, top, share)
            tick = SurfaceLabel(text, (x, y), Size.TICK, "muted", "tick:J")
            pen.line([(x, y), (x - side * 8, y)], "axis", 2)
            tick.moved(np.array([-side * (tick.box.width / 2 + 14), 0])).kept_in(room).draw(pen)
        x, y = view.raised(far, view.terrain.lowest).tolist()
        label = SurfaceLabel(f"@J {least}", (x, y - 30), Size.NOTE, kind="least")
        label = label.moved(np.array([-side * label.box.width / 2, 0])).kept_in(room)
        label._replace(opacity=bowl.clear_of_marbles(label.box)).draw(pen)

    return Sketch(bowl.panel, draw, Layer.CALLOUTS)


class NudgeChart(ParabolaChart):
    """A chart of J against the slope or the intercept, between two nudges of the best line."""

    def __init__(
        self, view: DataView, knob: Literal["w", "b"], nudges: tuple[Line, Line], panel: Box
    ) -> None:
        self._write, self.nudges, value = view.digits.cost, nudges, attrgetter(knob)
        # The curve runs on a little past each nudge.
        ends = mix(*nudges, -0.2), mix(*nudges, 1.2)
        low, high = map(value, nudges)
        top = max(view.cost(ends[0]) * Fraction(11, 10), typical_y(view.stats) ** 2 / 10)
        margin = (high - low) * Fraction(3, 4)
        scales = Scale.between(low - margin, high + margin), Scale.between(Fraction(0), top, 4)
        super().__init__(panel, scales, _NAMES[knob], view.cost, value, lambda: ends)
        curve = [self.point_of(mix(*ends, share / _PIECES)) for share in range(_PIECES + 1)]
        self._pieces = list(pairwise(curve))

    def reading(self, line: Line) -> Figure:
        """The cost of a nudge, outside the curve, or of the best line, inside it."""
        point, cost = self.point_of(line), self._cost
        way = {self.nudges[0]: -1, self.nudges[1]: 1}.get(line, 0)
        # The curve leaves more room lower down outside it, and higher up inside it.
        sides = [(way, down) for down in ((0.5, 1.5, 2.5) if way else (-2, -3, -5))]
        labels = LabelPlacer(self.area, self._pieces, sides=sides)
        text = self._write.about(cost(line))
        label = labels.place(text, point, sides[0], "cost", self.area.width / 4)

        def draw(pen: Pen, drawn: float) -> None:
            if not way:
                pen.line([point, label.box.at(0.5, 1)], "axis", 2)
            pen.disc(point, 8, "cost")
            label.draw(pen)

        return Sketch(self.panel, draw, z_index=Layer.LINES)
