"""A chart of what one dot costs against its error, on which the dots ride."""

from collections.abc import Callable

import numpy as np

from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, RIGHT_PANEL, ROW, Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.dots import MANY_DOTS, dot_style
from costbowl.scenes.parts.guess import Guess

say = messages("loss_chart")

Loss = Callable[[Array], Array]
LOSS_PANEL = RIGHT_PANEL.inset(left=GUTTER, top=2 * ROW, right=GUTTER)
_COST = say("cost", "what the dot [[cost|costs]]")
_SPARE = 30


class LossChart(Axes):
    """Axes of error and cost. As `bent` goes from 0 to 1, its `curve` turns into another loss.

    The first loss stays behind as a faint line. The axis of errors is centred on 0.
    """

    def __init__(
        self, panel: Box, errors: Scale, costs: Scale, losses: tuple[Loss, Loss], name: str = _COST
    ) -> None:
        self.costs, self.bent = Knob(costs), Knob(0.0)
        names = say("error", "a dot's [[gap|error]]"), name
        # A zoomed axis has longer labels.
        super().__init__(panel.inset(left=_SPARE), errors, costs, *names)
        self.panel = panel
        self._losses, self._reach = losses, float(errors.high)
        self.curve = Sketch(panel, self._draw_curve, Layer.LINES)

    @property
    def y_scale(self) -> Scale:
        """The axis of cost as it is now. Turn `costs` to zoom."""
        return self.costs.value

    @y_scale.setter
    def y_scale(self, scale: Scale) -> None:
        self.costs.value = scale

    def _points(self, errors: Array, bent: float) -> Array:
        """Where these errors are on the curve, in pixels, less those that are off the chart."""
        before, after = (loss(errors) for loss in self._losses)
        costs = (before + (after - before) * bent) / float(self.y_scale.high)
        area = self.area
        xs = area.middle[0] + errors / self._reach * area.width / 2
        points = np.column_stack([xs, area.bottom - costs * area.height])
        inside: Array = points[(costs <= 1) & (np.abs(errors) <= self._reach)]
        return inside

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        errors = np.linspace(-1, 1, 401) * self._reach * drawn
        with pen.faded(0.3):
            pen.curves([self._points(errors, 0)], "cost", 3)
        pen.curves([self._points(errors, self.bent.value)], "cost", 6, "loss")

    def riders(self, view: DataView, guess: Guess) -> Figure:
        """Makes a dot on the curve for each of the view's errors from the guess's line."""
        dots = evenly_ranked(list(view.points), MANY_DOTS)
        radius, sign = dot_style(len(dots))[0], view.cost.convention.sign

        def draw(pen: Pen, drawn: float) -> None:
            errors = np.array([sign * guess.line.height_above(dot) for dot in dots], float)
            points = self._points(errors, self.bent.value)
            with pen.faded(0.45 * drawn):
                feet = np.full(len(points), self.area.bottom)
                pen.vertical_lines(points[:, 0], points[:, 1], feet, "cost", 2)
            pen.discs(points, radius * drawn, "data", "rider")

        return Sketch(self.panel, draw, Layer.DOTS)
