"""Pictures of a tie: the lines through one point, among the data and on the cost surface."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.scenes.base.stage import LABEL_SIZE, SAFE, Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, between, clip_segment
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import CENTRE, LEFT, Pen, fitted, place, scaled
from costbowl.scenes.engine.typeset import Layout, typeset
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.projection import heading

_FLOOR = Box(-1, -1, 1, 1)
_FAN_LINES = 17


def label(
    plot: DataPlot, markup: str, at: XY, lean: int, colour: str = "text", clear: float = 18
) -> Figure:
    """Words to the left (−1) or right (1) of a place. A moving line passes behind them."""
    layout, area = typeset(markup), plot.area
    room = (area.right - at[0] if lean > 0 else at[0] - area.left) - clear - 8
    size = fitted(layout, LABEL_SIZE, room)
    width = layout.width * size
    left = at[0] + clear if lean > 0 else at[0] - clear - width
    left = max(area.left + 8, min(left, area.right - width - 8))
    origin = place(layout, (left, at[1]), size, LEFT)

    def draw(pen: Pen, drawn: float) -> None:
        _draw_on_plate(pen, layout, origin, size, colour)

    return Sketch(plot.panel, draw, z_index=Layer.MEASURES)


def badge(letter: str, at: Callable[[], XY]) -> Figure:
    """A ringed letter, which names one thing in two pictures."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.disc(at(), 19, "background")
        pen.ring(at(), 19, "muted", 2)
        pen.text(letter, at(), 26)

    return Sketch(SAFE, draw, z_index=Layer.POINTERS)


def ghost(plot: DataPlot, line: Line) -> Figure:
    """What the moving line leaves behind where it has paused."""

    def draw(pen: Pen, drawn: float) -> None:
        with pen.faded(0.6):
            plot.draw_line(pen, line, width=2.5)

    return Sketch(plot.panel, draw)


def fan(plot: DataPlot, pivot: Point, first: Fraction, last: Fraction) -> Figure:
    """Many lines through the pivot, from one slope to another. `reveal()` opens it."""
    slopes = [first + (last - first) * index / (_FAN_LINES - 1) for index in range(_FAN_LINES)]
    ends = [plot.ends_of(Line.through(pivot, w)) for w in slopes]

    def draw(pen: Pen, drawn: float) -> None:
        for index, segment in enumerate(ends):
            with pen.faded(0.3 * stagger(drawn, index, len(ends), overlap=0.15)):
                pen.line(segment or [], "line", 2)

    return Sketch(plot.panel, draw, z_index=Layer.BACKDROP)


def popping(plot: DataPlot, dot: Point) -> Figure:
    """A dot that arrives with a ripple when it is `reveal`ed."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.disc(plot.at(*dot), plot.dot_radius * min(1, 2 * drawn), "data")
        with pen.faded(1 - drawn):
            pen.ring(plot.at(*dot), plot.dot_radius + 36 * drawn, "data")

    return Sketch(plot.panel, draw, z_index=Layer.DOTS)


def intercept_mark(plot: DataPlot, guess: Guess) -> Figure:
    """A diamond where the line crosses x = 0."""

    def draw(pen: Pen, drawn: float) -> None:
        x, y = plot.at(0, guess.line.b)
        if plot.area.top <= y <= plot.area.bottom:
            pen.polygon([(x - 10, y), (x, y - 12), (x + 10, y), (x, y + 12)], "intercept")

    return Sketch(plot.panel, draw, z_index=Layer.MEASURES)


class Track:
    """The lines through one point lie along a straight track across the floor."""

    def __init__(self, bowl: Bowl, pivot: Point) -> None:
        self._bowl, self._pivot = bowl, pivot
        terrain, slopes = bowl.view.terrain, bowl.window.value.w
        start, end = (terrain.place(Line.through(pivot, w)) for w in (slopes.low, slopes.high))
        ends = clip_segment(start, end, _FLOOR)
        assert ends, "The window holds a line through the pivot"
        self._ends: Array = np.array(ends)

    def line(self, share: float) -> Line:
        """The line this far along the track, from 0 to 1."""
        across = float(np.interp(share, (0, 1), self._ends[:, 0]))
        return Line.through(self._pivot, self._bowl.window.value.w.at((across + 1) / 2))

    def level_turn(self) -> float:
        """The camera's turn from which the track looks most nearly level."""
        terrain, along = self._bowl.view.terrain, self._ends[1] - self._ends[0]
        turns = np.linspace(0, 1, 21).tolist()
        return float(min(turns, key=lambda turn: abs((along @ heading(terrain, turn))[1])))

    def at(self, share: float) -> XY:
        start, end = self._bowl.view.floor(self._ends).tolist()
        return between(start, end, share)

    def on_floor(self, dash: tuple[float, ...] = ()) -> Figure:
        def draw(pen: Pen, drawn: float) -> None:
            pen.line([self.at(0), self.at(drawn)], "text", 3.5, dash, kind="track")

        return Sketch(self._bowl.panel, draw, z_index=Layer.BACKDROP)

    def in_trough(self) -> Figure:
        """The trough's level bottom, straight above the track."""

        def draw(pen: Pen, drawn: float) -> None:
            start, end = self._bowl.view.surface(self._ends).tolist()
            pen.line([start, between(start, end, drawn)], "text", 3.5, kind="bottom")

        return Sketch(self._bowl.panel, draw, z_index=Layer.LINES)

    def tag(self, markup: str, share: float) -> Figure:
        """Words this far along the trough's bottom."""
        layout = typeset(markup)

        def draw(pen: Pen, drawn: float) -> None:
            start, end = self._bowl.view.surface(self._ends).tolist()
            origin = place(layout, between(start, end, share), 30, CENTRE)
            pen.box(scaled(layout.ink, origin, 30).grown(11), "background", "text")
            pen.words(layout, origin, 30)

        return Sketch(self._bowl.panel, draw, z_index=Layer.MEASURES)

    def footing(self) -> Figure:
        """A wall from J = 0 up to the trough's bottom, to show how high that is."""
        zero = typeset("@J = 0")

        def draw(pen: Pen, drawn: float) -> None:
            view = self._bowl.view
            base = view.raised(self._ends, 0.0)
            top = view.raised(self._ends, view.terrain.lowest * drawn)
            pen.polygon(np.vstack([base, top[::-1]]), "cost", fill_opacity=0.22)
            pen.line(base, "cost", 2.5, dash=(9, 7))
            for share in (0.04, 0.96):
                low, high = (between(edge[0], edge[1], share) for edge in (base, top))
                pen.arrow(low, high, "cost", 3)
            x, y = between(base[0].tolist(), base[1].tolist(), 0.2)
            with pen.faded(drawn):
                _draw_on_plate(pen, zero, place(zero, (x, y + 26), 28, CENTRE), 28, "cost")

        return Sketch(self._bowl.panel, draw, z_index=Layer.SHADING)


def _draw_on_plate(pen: Pen, layout: Layout, origin: XY, size: float, colour: str) -> None:
    pen.box(scaled(layout.ink, origin, size).grown(5), "background")
    pen.words(layout, origin, size, colour)
