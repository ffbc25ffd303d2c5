"""J against one of a line's two numbers, around its best value."""

from fractions import Fraction
from typing import Literal

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.maths.cost import Line
from costbowl.scenes.base.stage import LABEL_SIZE, Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, beside
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import CENTRE, LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.guess import Guess

_NAMES = {"w": "[[slope|slope]] @w", "b": "[[intercept|intercept]] @b"}
# The curve runs on a little past each nudge.
_SHARES = [index / 40 for index in range(-8, 49)]


class NudgeChart(Axes):
    """`curve` is a figure, and so is what the methods make."""

    def __init__(
        self, view: DataView, knob: Literal["w", "b"], nudges: tuple[Line, Line], panel: Box
    ) -> None:
        self._view, self._knob, self.nudges = view, knob, nudges
        lines = [mix(*nudges, share) for share in _SHARES]
        low, high = map(self._value, nudges)
        top = max(view.cost(lines[0]) * Fraction(11, 10), view.cost.y_size**2 / 10)
        margin = (high - low) * Fraction(3, 5)
        across, up = Scale.between(low - margin, high + margin), Scale.between(Fraction(0), top, 3)
        super().__init__(panel, across, up, _NAMES[knob], "@J")
        path = [self.point_of(line) for line in lines]
        self.curve = Sketch(panel, lambda pen, _: pen.line(path, "cost", 4))

    def point_of(self, line: Line) -> XY:
        return self.at(self._value(line), self._view.cost(line))

    def marble(self, guess: Guess) -> Figure:
        return Sketch(self.panel, lambda pen, _: pen.ball(self.point_of(guess.line), 14, "line"), 4)

    def reading(self, line: Line) -> Figure:
        """The cost of a nudge, outside the curve, or of the best line, inside it."""
        point, cost = self.point_of(line), self._view.cost
        places = {self.nudges[0]: (-22, 16, RIGHT), self.nudges[1]: (22, 16, LEFT)}
        right, down, align = places.get(line, (0, -52, CENTRE))
        text, room = f"@J {self._view.digits.cost.eq(cost(line))}", self.area.width * 0.245

        def draw(pen: Pen, drawn: float) -> None:
            if line == cost.best_line:
                pen.star(point, 17)
            else:
                pen.disc(point, 8, "cost")
            pen.text(text, beside(point, right, down), LABEL_SIZE, align=align, room=room)

        return Sketch(self.panel, draw, z_index=Layer.LINES)

    def _value(self, line: Line) -> Fraction:
        return line.w if self._knob == "w" else line.b
