"""The cost of a column of dots, against the one prediction that a line makes for them."""

from fractions import Fraction

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import Cost, Line
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.guess import Guess

_PIECES = 60


class PredictionChart(Axes):
    """`curve` is a parabola, `lowest` marks its bottom, and `bead` is the guess on it."""

    def __init__(self, cost: Cost, predictions: Scale, guess: Guess, panel: Box) -> None:
        self._cost, self._guess = cost, guess
        heights = Scale.between(Fraction(0), self._cost_of(predictions.high), ticks=4)
        super().__init__(panel, predictions, heights, "the prediction @yhat at the column", "@J")
        shares = (Fraction(index, _PIECES) for index in range(_PIECES + 1))
        self._path = self.all_at((y, self._cost_of(y)) for y in map(predictions.at, shares))
        self.curve = Sketch(panel, self._draw_curve)
        self.lowest = Sketch(panel, self._draw_lowest)
        self.bead = Sketch(panel, self._draw_bead, z_index=Layer.LINES)

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self, self.curve, self.lowest, self.bead

    def _cost_of(self, prediction: Fraction) -> Fraction:
        return self._cost(Line(Fraction(0), prediction))

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        pen.line(self._path[: round(len(self._path) * drawn)], "cost", 4)

    def _draw_lowest(self, pen: Pen, drawn: float) -> None:
        x, y = self.at(self._cost.mean_y, self._cost.least)
        pen.line([(self.area.left, y), (x, y), (x, self.area.bottom)], "mean", 2.5, DASHED)
        pen.text("@ybar", (x + 24, (y + self.area.bottom) / 2), 36)

    def _draw_bead(self, pen: Pen, drawn: float) -> None:
        prediction = self._guess.line(self._cost.mean_x)
        pen.ball(self.at(prediction, self._cost_of(prediction)), 14, "line", kind="bead")
