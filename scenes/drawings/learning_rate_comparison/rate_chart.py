"""J against step for several rates at once."""

from collections.abc import Sequence

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.quadratic import excess_cost
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import RateLane
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import widest_label
from costbowl.scenes.parts.charts.step_chart import StepChart
from costbowl.scenes.parts.surface.hops import clipped_last_hop, draw_trail, path_so_far

say = messages("LearningRateComparison")

_LEAST, _STEP = say("least", "least @J"), say("step_axis", "step")


class RateChart(StepChart):
    """A low chart, so its axes are named at their sides. A curve has its lane's colour."""

    def __init__(
        self, lanes: Sequence[RateLane], cost: QuadraticCost, height: Scale, steps: int, panel: Box
    ) -> None:
        super().__init__(panel, steps, height, "@J", logarithmic=True)
        self._name = f"@J {height.factor}".strip()
        left = widest_label(height) + width_of(self._name, Size.DETAIL) + Size.LABEL
        right = width_of(_LEAST, Size.NOTE) + Size.NOTE
        self.area = panel.inset(left, Size.TICK, right, 1.5 * Size.TICK + NOTE_ROW)
        self._lanes, self._floor, self._paths = lanes, self.y_at(cost.least), []
        for lane in lanes:
            # Measured from the least cost, floats lose no digits.
            excess = np.array([*map(excess_cost(cost), lane.run.offsets)])
            shares = np.minimum(excess / float(height.span) + height.share(cost.least), 1e3)
            xs = [self.x_at(float(step)) for step in lane.run.waypoints]
            path = np.column_stack([xs, self.area.bottom - self.area.height * shares])
            self._paths.append(
                clipped_last_hop(path, self.area.grown(14))
                if lane.trial.assessment.leaves
                else path
            )
        self.lowest = self.rule(cost.least)
        self.curves = Sketch(panel, self._draw_curves, z_index=Layer.LINES)

    def _draw_names(self, pen: Pen) -> None:
        area, panel = self.area, self.panel
        y = min(self._floor, area.bottom - 8)
        pen.text(_LEAST, (panel.right - 4, y), Size.NOTE, "muted", RIGHT)
        pen.text(self._name, (panel.left + 4, area.middle[1]), Size.DETAIL, align=LEFT)
        pen.text(_STEP, (area.middle[0], panel.bottom - NOTE_ROW / 2), Size.LABEL)

    def _draw_curves(self, pen: Pen, drawn: float) -> None:
        for lane, whole in zip(self._lanes, self._paths, strict=True):
            index = lane.run.index_at(lane.guess.position)
            path = path_so_far(whole, index)
            leaving = lane.trial.assessment.leaves and index > len(whole) - 2
            draw_trail(pen, path, lane.colour, 5, arrow=leaving)
            pen.discs(path[:-1][:5], 6, lane.colour)
            pen.discs(path[-1:], 0 if leaving else 9, lane.colour)
