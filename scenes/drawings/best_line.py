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
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.sizes import typical_y
from costbowl.scenes.base.stage import ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, beside
from costbowl.scenes.engine.knob import Knob, clamped, mix
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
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


class SomeSquares(ErrorSquares):
    """The squared errors. In a crowd, only those of the `hit` dots and of three between them."""

    def __init__(
        self, plot: DataPlot, guess: Guess, lines: Sequence[Line], hit: Sequence[Point]
    ) -> None:
        super().__init__(plot, guess, lines)
        dots, xs = plot.view.points, plot.centres[:, 0]
        self.is_sample, self._rows = len(dots) > FEW_DOTS, list(range(len(dots)))
        if self.is_sample:
            between = np.abs(xs - np.linspace(xs.min(), xs.max(), 5)[1:-1, np.newaxis])
            self._rows = sorted({*map(dots.index, hit), *between.argmin(axis=1).tolist()})

    def draw(self, pen: Pen) -> None:
        """Draws the squares."""
        draw_squares(pen, self.boxes(self.guess.line, self.drawn.value)[self._rows])


class CostBars(Figure):
    """A bar for the cost of each try, and a last one that follows the guess.

    `score()` raises the next bar. The last is compared with the one before it by a dashed line.
    """

    def __init__(self, view: DataView, guess: Guess, tries: Sequence[Line], panel: Box) -> None:
        super().__init__(panel, z_index=Layer.LINES)
        self._view, self._guess, self._costs = view, guess, [view.cost(line) for line in tries]
        self._area = panel.inset(top=2 * ROW, bottom=ROW, left=4, right=4)
        self._raised, self._count = Knob(0.0), 0

    def score(self, run_time: float = 1.0) -> Animation:
        """Raises the next bar."""
        self._count += 1
        return self._raised.to(self._count, run_time)

    def draw(self, pen: Pen) -> None:
        """Draws the bars, with their costs above and their names below."""
        area, raised, last = self._area, self._raised.value, len(self._costs)
        slots = area.columns([1] * (last + 1), 0)
        costs = [*self._costs, self._view.cost(self._guess.line)] if raised > last else self._costs
        pen.text(say("cost", "[[cost|cost]] @J"), (area.left, self.panel.top + 30), align=LEFT)
        pen.line([(area.left, area.bottom), (area.right, area.bottom)], "axis", 2)
        for index, (cost, slot) in enumerate(zip(costs, slots, strict=False)):
            grown = clamped(raised - index)
            top, x = mix(area.bottom, self._top(cost), grown), slot.middle[0]
            with pen.faded(3 * grown):
                bar = Box(x - _BAR / 2, top, x + _BAR / 2, area.bottom)
                pen.box(bar, "cost", fill_opacity=1 - 0.6 * clamped(raised - index - 1), kind="bar")
                name = say("nth_try", "try {number}", number=index + 1)
                pen.text(name, (x, area.bottom + ROW / 2), room=slot.width - 8)
                # The last bar's figure stays above the dashed line, clear of it.
                above = min(top, self._top(costs[-2])) if index == last else top
                figure = self._view.digits.cost.about(cost)
                pen.text(figure, (x, above - 32), colour="cost", room=slot.width - 8, kind="score")
        with pen.faded(raised - last):
            y, left, right = self._top(self._costs[-1]), slots[-2].middle[0], slots[-1].right
            pen.line([(left, y), (right, y)], "text", 2.5, DASHED)

    def _top(self, cost: Fraction) -> float:
        return self._area.bottom - self._area.height * min(1.0, float(cost / max(self._costs)))


def standing_bar(bowl: Bowl, line: Line) -> Figure:
    """A try's bar of cost, on its point of the floor. `reveal()` raises it."""

    def draw(pen: Pen, drawn: float) -> None:
        foot, tip = bowl.on_floor(line), bowl.on_surface(line)
        pen.line([foot, mix(foot, tip, drawn)], "cost", 11, kind="pin")
        pen.disc(foot, 8, "line")

    return Sketch(bowl.panel, draw, Layer.MEASURES)


def try_marker(bowl: Bowl, line: Line, number: int, earlier: Sequence[Line]) -> Figure:
    """A numbered disc on the surface where a line was tried, clear of the `earlier` ones' discs."""

    def centre() -> XY:
        at = np.add(bowl.on_surface(line), (0, -_MARKER))
        taken = [(beside(bowl.on_surface(each), 0, -_MARKER), _MARKER + 2.0) for each in earlier]
        # It also makes room for the marble, at rest on the bottom.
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
            if line == cost.best_line:
                pen.star(point, 17)
            else:
                pen.disc(point, 8, "cost")
            label.draw(pen)

        return Sketch(self.panel, draw, z_index=Layer.LINES)
