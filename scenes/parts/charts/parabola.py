"""Charts of J along a straight path in parameter space, where it is a parabola."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.pen import DASHED, Colour, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.guess import Guess

ALONG = np.linspace(-1, 1, 61)
MARBLE_RADIUS = 15
_FAR = Fraction(1000)


class ParabolaChart(Axes):
    """A chart of J against the `value` of a line, between two `ends`, which may move.

    `curve` is a figure of its own, as is what the methods make.
    """

    def __init__(
        self,
        panel: Box,
        scales: tuple[Scale, Scale],
        name: str,
        cost: QuadraticCost,
        value: Callable[[Line], Fraction],
        ends: Callable[[], tuple[Line, Line]],
        colour: Colour = "cost",
    ) -> None:
        super().__init__(panel, *scales, name, "@J")
        self._cost, self._value, self._ends, self._colour = cost, value, ends, colour
        self._coefficients = lru_cache(maxsize=1)(self._fit)
        self.curve = Sketch(panel, self._draw_curve, z_index=Layer.LINES)

    def point_of(self, line: Line) -> XY:
        """The point on the parabola for this line's value, in pixels."""
        x, y = self._on_curve(np.array([self.share_of(line)]))[0].tolist()
        return x, y

    def marble(self, guess: Guess, colour: Colour = "line") -> Figure:
        """A marble that follows the guess on the parabola, with a dashed line to the axis."""

        def draw(pen: Pen, drawn: float) -> None:
            if abs(self.share_of(guess.line)) <= 1:
                x, y = self.point_of(guess.line)
                with pen.faded(0.7):
                    pen.line([(x, y), (x, self.area.bottom)], colour, 2, (5, 6))
                pen.ball((x, y), MARBLE_RADIUS * drawn, colour)

        return Sketch(self.panel, draw, z_index=Layer.MARBLE, body_kind="marble")

    def share_of(self, line: Line) -> float:
        """How far along the parabola a line is: −1 at the first end, and 1 at the second."""
        low, high = map(self._value, self._ends())
        return float(max(-_FAR, min(_FAR, (2 * self._value(line) - low - high) / (high - low))))

    def _fit(self, ends: tuple[Line, Line]) -> Array:
        lines = ends[0], Line((ends[0].w + ends[1].w) / 2, (ends[0].b + ends[1].b) / 2), ends[1]
        low, middle, high = self.all_at((self._value(line), self._cost(line)) for line in lines)
        return np.array([middle, (high - low) / 2, (high + low) / 2 - middle])

    def _on_curve(self, shares: Array) -> Array:
        return np.vander(shares, 3, increasing=True) @ self._coefficients(self._ends())

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        pen.line(self._on_curve(ALONG[: round(len(ALONG) * drawn)]), self._colour, 5)


class HeightChart(ParabolaChart):
    """A chart of J against the height at x̄ of a line with the guess's slope.

    `lowest` marks ȳ, where J is least.
    """

    def __init__(
        self, panel: Box, scales: tuple[Scale, Scale], name: str, cost: QuadraticCost, guess: Guess
    ) -> None:
        def at_height(y: Fraction) -> Line:
            return Line.through((cost.stats.mean_x, y), guess.line.w)

        def draw_lowest(pen: Pen, drawn: float) -> None:
            (x, y), area = self.point_of(at_height(cost.stats.mean_y)), self.area
            pen.line([(area.left, y), (x, y)], "mean", 2.5, DASHED)
            pen.line([(x, area.bottom), (x, area.top + 1.3 * Size.TEXT)], "mean", 2.5, DASHED)
            pen.text("@ybar", (x, area.top + Size.TEXT / 2), Size.TEXT)

        def ends() -> tuple[Line, Line]:
            return at_height(scales[0].low), at_height(scales[0].high)

        super().__init__(panel, scales, name, cost, lambda line: line(cost.stats.mean_x), ends)
        self.lowest, self.guess_marble = Sketch(panel, draw_lowest), self.marble(guess)
        self.figures = self, self.curve, self.lowest, self.guess_marble
