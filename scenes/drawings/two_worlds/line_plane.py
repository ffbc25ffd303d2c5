"""The plane of slope and intercept, in which every point is a line."""

from collections.abc import Sequence

import numpy as np

from costbowl.core.framing.window import Window
from costbowl.core.maths.line import Line
from costbowl.core.text.digits import Digits
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.stage import GUTTER, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, between
from costbowl.scenes.engine.knob import clamped, stagger
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.text.readout import Readout
from costbowl.scenes.parts.text.terms import NAMED_B, NAMED_W

_MOST_SPECKS = 30


class LinePlane(Axes):
    """Axes with a line's slope across, and its intercept or its height at the anchor up."""

    def __init__(self, panel: Box, window: Window) -> None:
        self._window, self._height = window, f"[[intercept|{window.names[1]}]]"
        super().__init__(
            panel, window.w, window.b, NAMED_W, self._height if window.anchor else NAMED_B
        )

    def dials(
        self, guess: Guess, formats: Sequence[Format], row: Box, digits: Digits
    ) -> list[Readout]:
        """Read-outs of the guess's two coordinates."""
        anchor, size = self._window.anchor, Size.HEADING
        row = row if anchor else row.inset(left=5 * GUTTER)
        for_w, for_b = digits.in_order(*row.columns(digits.in_order(3, 4), GUTTER))
        return [
            Readout("@w", lambda: guess.line.w, formats[0], for_w, (), "slope", size),
            Readout(
                self._height, lambda: guess.line(anchor), formats[1], for_b, (), "intercept", size
            ),
        ]

    def point(self, guess: Guess) -> Figure:
        """The guess as a point. `reveal()` runs a guide from each axis, and they meet at it."""

        def draw(pen: Pen, drawn: float) -> None:
            x, y = self.at(*self._window.coordinates(guess.line))
            feet = (x, self.area.bottom), (self.area.left, y)
            for foot, colour in zip(feet, ("slope", "intercept"), strict=True):
                pen.line([foot, between(foot, (x, y), clamped(1.4 * drawn))], colour, 3, DASHED)
                pen.disc(foot, 7, colour)
            pen.ball((x, y), 17 * clamped(4 * drawn - 3), "line")

        return Sketch(self.panel, draw, z_index=Layer.MARBLE, body_kind="marble")

    def trail(self, start: Line, guess: Guess) -> Figure:
        """A ring where the point started, and a stroke from there to where it is now."""

        def draw(pen: Pen, drawn: float) -> None:
            ends = self.all_at(map(self._window.coordinates, (start, guess.line)))
            with pen.faded(0.6):
                pen.line(ends, "line", 6)
                pen.ring(self.at(*self._window.coordinates(start)), 15, "line")

        return Sketch(self.panel, draw, z_index=Layer.MEASURES)

    def miniatures(self, plot: DataPlot, lines: Sequence[Line]) -> Figure:
        """A small copy of the plot on each line's point. `reveal()` deals them out."""
        cell = np.array(
            [self.x_scale.step / self.x_scale.span, self.y_scale.step / self.y_scale.span], float
        )
        card = cell * (self.area.width * 0.84, self.area.height * 0.72)
        zoom, middle = card / (plot.area.width, plot.area.height), plot.area.middle
        specks = plot.centres[:: 1 + len(plot.centres) // _MOST_SPECKS] - middle
        places = self.all_at(map(self._window.coordinates, lines))
        ends = [np.reshape(plot.ends_of(line) or (), (-1, 2)) - middle for line in lines]

        def draw(pen: Pen, drawn: float) -> None:
            for index, (centre, segment) in enumerate(zip(places, ends, strict=True)):
                if grown := stagger(drawn, index, len(places), overlap=0.7):
                    size, half = zoom * grown, card * grown / 2
                    pen.box(Box(*(centre - half), *(centre + half)), "panel", "grid")
                    pen.discs(centre + specks * size, 2, "axis")
                    pen.line(centre + segment * size, "line")

        return Sketch(self.panel, draw, z_index=Layer.SHADING)
