"""A straight cut through any cost surface, seen from the side."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Objective
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, beside
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.guess import Guess

say = messages("cut_chart")

# How far a cut runs past its two ends, as a share of the way between them.
BEYOND = 0.375
_SHARES = np.linspace(-BEYOND, 1 + BEYOND, 141).tolist()
_MARBLE = 20


class CutChart(Axes):
    """The cost along the straight path from one line to another. `curve` is a figure of its own."""

    def __init__(self, panel: Box, cost: Objective, start: Line, end: Line) -> None:
        self._cost, self._ends = cost, (start, end)
        self.costs = costs = [cost(mix(start, end, share)) for share in _SHARES]
        room = (max(costs) - min(costs)) / 4
        heights = Scale.between(max(Fraction(0), min(costs) - room), max(costs) + room, ticks=4)
        along = Scale.between(Fraction(-BEYOND), Fraction(1 + BEYOND))
        names = say("along", "the way along the cut"), say("cost", "cost @J")
        super().__init__(panel, along, heights, *names)

        def draw(pen: Pen, drawn: float) -> None:
            points = self.all_at(zip(_SHARES, self.heights(), strict=True))
            if len(top := points[: round(drawn * len(points))]) > 1:
                feet = [(x, self.area.bottom) for x in top[[-1, 0], 0]]
                pen.polygon(np.vstack([top, feet]), "cost", fill_opacity=0.16, kind="tint")
                pen.line(top, "cost", 6)

        self.curve = Sketch(panel, draw, Layer.LINES)

    def heights(self) -> list[Fraction]:
        """The heights of the curve as it is drawn now, from left to right."""
        return self.costs

    @property
    def hilltop(self) -> float:
        """The share of the path at which the cost first falls, or 1 if it never does."""
        steps = zip(_SHARES, pairwise(self.costs), strict=False)
        return next((share for share, (here, ahead) in steps if share > 0.02 and ahead < here), 1)

    def _x_ticks(self) -> list[tuple[Fraction, str]]:
        return []

    def point_of(self, line: Line) -> XY:
        """Where a line that is on the path is on the frame."""
        start, end = self._ends
        if end.w != start.w:
            return self.at((line.w - start.w) / (end.w - start.w), self._cost(line))
        return self.at((line.b - start.b) / (end.b - start.b), self._cost(line))

    def marble(self, guess: Guess, colour: str = "line") -> Figure:
        """Makes the marble of a guess that keeps to the path."""

        def draw(pen: Pen, drawn: float) -> None:
            pen.ball(beside(self.point_of(guess.line), down=-_MARBLE), _MARBLE, colour)

        return Sketch(self.panel, draw, Layer.MARBLE)

    def star(self) -> Figure:
        """Makes a ★ at the path's end."""
        at = self.point_of(self._ends[1])
        return Sketch(self.panel, lambda pen, drawn: pen.star(at, 24 * drawn), Layer.DOTS)

    def name_tag(self, markup: str, colour: str = "line") -> Figure:
        """Makes a label under the path's start."""
        at, room = beside(self.point_of(self._ends[0]), down=44), 0.4 * self.area.width

        def draw(pen: Pen, drawn: float) -> None:
            pen.text(markup, at, Size.TEXT, colour, room=room)

        return Sketch(self.panel, draw, Layer.CALLOUTS)
