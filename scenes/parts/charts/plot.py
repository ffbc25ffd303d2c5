"""The data: its axes, its dots, a line, and the gaps between them."""

from fractions import Fraction

import numpy as np

from costbowl.core.framing.view import DataView
from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, clip_segment
from costbowl.scenes.engine.knob import Knob, stagger
from costbowl.scenes.engine.pen import RIGHT, Colour, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.names import x_name, y_name

_NOTE_ROW = 30
_WAVES = 12


class DataPlot(Axes):
    """The axes of a view. `dots`, `line(guess)` and `gaps(guess)` are figures of their own.

    Turn `rows` to move the dots.
    """

    def __init__(self, view: DataView, panel: Box) -> None:
        above = panel.inset(bottom=_NOTE_ROW * view.is_sample)
        names = x_name(view, panel.width), y_name(view, panel.width)
        super().__init__(above, view.x_scale, view.y_scale, *names)
        self.view, self.panel = view, panel
        self.rows: Knob[tuple[Point, ...]] = Knob(view.points)
        self._placed: tuple[object, Array] = (None, np.empty(0))
        crowd = len(view.points)
        self.dot_radius = 11.0 if crowd <= 12 else 8.0 if crowd <= 60 else 5.5
        self.gap_width = 4.0 if crowd <= 12 else 3.0 if crowd <= 60 else 2.0
        self._strength = 1.0 if crowd <= 60 else 0.8
        # A crowd of dots goes under the line, which it would hide.
        self.dots = Sketch(
            panel, self._draw_dots, z_index=Layer.DOTS if crowd <= 60 else Layer.CROWD
        )

    @property
    def centres(self) -> Array:
        """Where each dot is on the frame."""
        rows = self.rows.value
        if self._placed[0] is not rows:
            self._placed = rows, self.all_at(rows)
        return self._placed[1]

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if self.view.is_sample:
            note = (
                f"showing {len(self.view.points)} of {written(self.view.cost.count)} dots; "
                "figures use all"
            )
            at = self.panel.right - 4, self.panel.bottom - _NOTE_ROW / 2
            pen.text(note, at, 24, "muted", RIGHT, room=self.panel.width - 8)

    def _draw_dots(self, pen: Pen, drawn: float) -> None:
        centres = self.centres
        waves = np.array_split(centres[np.argsort(centres[:, 0], kind="stable")], _WAVES)
        waves = [wave for wave in waves if len(wave)]
        with pen.faded(self._strength):
            for index, wave in enumerate(waves):
                radius = self.dot_radius * stagger(drawn, index, len(waves))
                pen.discs(wave, radius, "data", kind="dot")

    def ends_of(self, line: Line) -> tuple[XY, XY] | None:
        """The part of a line that is within the axes."""
        left, right = self._heights(line)
        return clip_segment((self.area.left, left), (self.area.right, right), self.area)

    def draw_line(
        self,
        pen: Pen,
        line: Line,
        colour: Colour = "line",
        width: float = 5,
        dash: tuple[float, ...] = (),
        drawn: float = 1,
    ) -> None:
        if (ends := self.ends_of(line)) and drawn > 0:
            start, end = np.array(ends)
            pen.line(np.array([start, start + (end - start) * drawn]), colour, width, dash, "line")

    def line(self, guess: Guess, colour: Colour = "line") -> Figure:
        return Sketch(
            self.panel, lambda pen, drawn: self.draw_line(pen, guess.line, colour, drawn=drawn), 2
        )

    def predictions(self, line: Line) -> Array:
        """The height on the frame of the line at each dot, which may be far outside the axes."""
        left, right = self._heights(line)
        return left + (right - left) * (self.centres[:, 0] - self.area.left) / self.area.width

    def gaps(self, guess: Guess) -> Figure:
        def draw(pen: Pen, drawn: float) -> None:
            xs, ys = self.centres.T
            ends = self.predictions(guess.line).clip(self.area.top, self.area.bottom)
            with pen.faded(self._strength**2):
                pen.uprights(xs, ys, ys + (ends - ys) * drawn, "gap", self.gap_width, "gap")

        return Sketch(self.panel, draw, z_index=Layer.GUIDES)

    def _heights(self, line: Line) -> tuple[float, float]:
        def height(x: Fraction) -> float:
            return self.area.bottom - self.area.height * self.y_scale.share(line(x))

        return height(self.x_scale.low), height(self.x_scale.high)
