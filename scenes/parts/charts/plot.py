"""The scatter plot of the data, with a line and its residuals."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from costbowl.core.framing.view import DataView
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, between, clip_segment
from costbowl.scenes.engine.knob import Knob, mix
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.charts.axes import NAME_PITCH, TICK_ROW, Axes, ticks_across
from costbowl.scenes.parts.charts.dots import (
    MANY_DOTS,
    dot_style,
    draw_dots,
    draw_residuals,
    draw_sample_note,
)
from costbowl.scenes.parts.charts.labels import LabelPlacer, Stroke
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.names import x_name, y_name

_DIAMOND = np.array([(-11, 0), (0, -13), (11, 0), (0, 13)])


class DataPlot(Axes):
    """A scatter plot's axes. `dots`, `line(guess)` and `gaps(guess)` are figures of their own.

    Turn `rows` to move the dots. Ticks and names are the file's, whatever the view's units.
    """

    def __init__(self, view: DataView, panel: Box, y_symbol: str = "@y") -> None:
        above = panel.inset(bottom=NOTE_ROW * view.is_sample)
        names = x_name(view, panel.width), y_name(view, panel.width, y_symbol)
        self._ticked = view.original_x_scale
        self._tick_units, self._free_rows = view.units, 0
        super().__init__(above, self._ticked, view.y_scale, *names)
        self.view, self.panel, self.x_scale = view, panel, view.x_scale
        self.rows: Knob[tuple[Point, ...]] = Knob(view.points)
        self._placed: tuple[object, Array] = (None, np.empty(0))
        crowd = len(view.points)
        self.dot_radius, self.gap_width, self._strength = dot_style(crowd)
        # A crowd of dots goes under the line, which it would hide.
        self.dots = Sketch(
            panel, self._draw_dots, Layer.DOTS if crowd <= MANY_DOTS else Layer.CROWD
        )

    @property
    def centres(self) -> Array:
        """Where each dot is on the frame."""
        rows = self.rows.value
        if self._placed[0] is not rows:
            self._placed = rows, self.all_at(rows)
        return self._placed[1]

    def free_row(self) -> float:
        """Makes room for a row between the x ticks and their name, and gives its y on the frame.

        Call it before anything is placed on the plot.
        """
        self._free_rows, self.area = 1, self.area.inset(bottom=NAME_PITCH)
        return self.area.bottom + TICK_ROW + NAME_PITCH / 2 - 4

    @property
    def _x_rows(self) -> list[str]:
        return [""] * self._free_rows + super()._x_rows

    def _x_ticks(self) -> list[tuple[Fraction, str]]:
        ticks = ticks_across(self._ticked, self.area.width)
        return [(self._tick_units.x(tick), label) for tick, label in ticks]

    def shown_x(self, original: Fraction) -> Fraction:
        """Converts an x in the file's units to the view's."""
        return self.view.units.x(original)

    def c2p(self, x: Fraction | float, y: Fraction | float) -> Array:
        """The Manim point at these coordinates in the file's units, whatever the axis shows."""
        return super().c2p(self.shown_x(Fraction(str(x))), y)

    def draw(self, pen: Pen) -> None:
        """Draws the axes, and a note if only a sample of the dots is shown."""
        super().draw(pen)
        if self.view.is_sample:
            draw_sample_note(pen, self.panel, len(self.view.points), self.view.stats.count)

    def _draw_dots(self, pen: Pen, drawn: float) -> None:
        with pen.faded(self._strength):
            order = np.argsort(self.centres[:, 0], kind="stable")
            draw_dots(pen, self.centres[order], self.dot_radius, drawn)

    def labels(self, *strokes: Stroke, size: float = Size.TEXT) -> LabelPlacer:
        """A placer of labels that keep off the dots, and off these strokes."""
        return LabelPlacer(self.area, strokes, (self.centres, self.dot_radius), size)

    def ends_of(self, line: Line) -> tuple[XY, XY] | None:
        """The ends, in pixels, of the part of a line within the axes. None if it misses them."""
        left, right = self.edge_heights(line)
        return clip_segment((self.area.left, left), (self.area.right, right), self.area)

    def draw_line(
        self, pen: Pen, line: Line, colour: Colour = "line", width: float = 5, drawn: float = 1
    ) -> None:
        """Draws the part of a line that is within the axes, from the left as far as `drawn`."""
        if (ends := self.ends_of(line)) and drawn > 0:
            pen.line([ends[0], between(*ends, drawn)], colour, width, kind="line")

    def line(self, guess: Guess, colour: Colour = "line") -> Figure:
        """A figure of the line that follows the guess."""

        def draw(pen: Pen, drawn: float) -> None:
            self.draw_line(pen, guess.line, colour, drawn=drawn)

        return Sketch(self.panel, draw, Layer.LINES)

    def predictions(self, line: Line) -> Array:
        """The height on the frame of the line at each dot, which may be far outside the axes."""
        left, right = self.edge_heights(line)
        return left + (right - left) * (self.centres[:, 0] - self.area.left) / self.area.width

    def ghost(self, line: Line, colour: Colour = "line") -> Figure:
        """A faint, fixed copy of a line, to show where the moving line has been."""

        def draw(pen: Pen, drawn: float) -> None:
            with pen.faded(0.6):
                self.draw_line(pen, line, colour, width=2.5)

        return Sketch(self.panel, draw)

    def ring(self, point: Callable[[], Point], radius: float | None = None) -> Figure:
        """A ring that highlights a point, which may move. It is wide enough to hold a dot."""

        def draw(pen: Pen, drawn: float) -> None:
            # The casing makes it show in a crowd of dots.
            for colour, width in (("background", 9), ("mean", 4)):
                pen.ring(self.at(*point()), (radius or self.dot_radius + 8) * drawn, colour, width)

        return Sketch(self.panel, draw, Layer.MARBLE)

    def mean_ring(self) -> Figure:
        """A ring round the mean of x and the mean of y."""
        return self.ring(lambda: Point(self.view.stats.mean_x, self.view.stats.mean_y), 17)

    def intercept(self, guess: Guess, measured: bool = False, at: Fraction = Fraction(0)) -> Figure:
        """A diamond where the line crosses x = `at`, if in view; if `measured`, a bar up to it."""

        def draw(pen: Pen, drawn: float) -> None:
            if not self.x_scale.low <= at <= self.x_scale.high:
                return
            area, (x, ground) = self.area, self.at(at, 0)
            y = mix(min(area.bottom, max(area.top, ground)), self.y_at(guess.line(at)), drawn)
            with pen.faded(drawn * 3):
                if measured:
                    pen.line(self.vertical_at(at), "axis", 2)
                if area.top <= y <= area.bottom:
                    # A bar from the edge of the plot would be shorter than b.
                    if measured and area.top <= ground <= area.bottom:
                        pen.line([(x, ground), (x, y)], "intercept", 7)
                    pen.polygon(_DIAMOND + np.array((x, y)), "intercept", kind="intercept")

        return Sketch(self.panel, draw, z_index=Layer.MEASURES)

    def gaps(self, guess: Guess, signed: bool = False) -> Figure:
        """A figure of the residuals, from each dot to the guess's line or the axes' edge."""

        def draw(pen: Pen, drawn: float) -> None:
            (xs, ys), ends = self.centres.T, self.on_line(guess.line)[:, 1]
            if signed and self.view.cost.convention.sign < 0:
                ys, ends = ends, ys
            with pen.faded(self._strength**2):
                draw_residuals(pen, xs, ys, ys + (ends - ys) * drawn, self.gap_width, signed)

        return Sketch(self.panel, draw, z_index=Layer.GUIDES)

    def draw_residual(self, pen: Pen, dot: Point, line: Line, drawn: float = 1) -> None:
        """Draws one dot's residual boldly. The dot need not be in the sample that is shown."""
        (x, y), end = self.at(*dot), self.y_at(line(dot.x))
        end = mix(y, min(self.area.bottom, max(self.area.top, end)), drawn)
        draw_residuals(pen, np.array([x]), np.array([y]), np.array([end]), 6)

    def on_line(self, line: Line) -> Array:
        """The point on the line above or below each dot, in pixels, kept within the axes."""
        heights = self.predictions(line).clip(self.area.top, self.area.bottom)
        return np.column_stack([self.centres[:, 0], heights])

    def edge_heights(self, line: Line) -> tuple[float, float]:
        """The heights on the frame of a line at the left and right edges of the axes."""

        def height(x: Fraction) -> float:
            return self.area.bottom - self.area.height * self.y_scale.share(line(x))

        return height(self.x_scale.low), height(self.x_scale.high)
