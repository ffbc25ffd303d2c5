"""One learning rate's colour, and its chart of the cost at each step."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from costbowl.core.facts.learning_rate_comparison import Trial
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.quadratic import excess_cost
from costbowl.core.maths.descending.run import Run
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import GUTTER, Layer, Size
from costbowl.scenes.drawings.learning_rate_comparison import verdict_words as words
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.step_chart import StepChart
from costbowl.scenes.parts.surface.hops import (
    clipped_last_hop,
    draw_trail,
    path_so_far,
)
from costbowl.scenes.parts.text.formula import Formula

say = messages("LearningRateComparison")


class RateLane(NamedTuple):
    """One trial, and the colour in which it is drawn."""

    trial: Trial
    colour: str

    @property
    def run(self) -> Run:
        """The trial's run on the whole bowl."""
        return self.trial.run


class CostChart(StepChart):
    """One trial's J against the step, under its rate and verdict, and above its `advice`."""

    def __init__(self, lane: RateLane, cost: QuadraticCost, height: Scale, slot: Box) -> None:
        trial, run, row = lane.trial, lane.run, 1.3 * Size.HEADING
        head, extent, rest = slot.split_top(row, row)
        panel, foot = rest.split_bottom(row + GUTTER / 2)
        super().__init__(panel, run.steps, height, say("cost_axis", "cost @J"))
        self._lane = lane
        # Measured from the least cost, floats lose no digits.
        excess = np.array([*map(excess_cost(cost), run.offsets)])
        shares = np.minimum(excess / float(height.span) + height.share(cost.least), 1e3)
        xs = [self.x_at(Fraction(step)) for step in run.waypoints]
        self._path = np.column_stack([xs, self.area.bottom - self.area.height * shares])
        self._leaves = bool(shares[-1] > 1)
        if self._leaves:
            inside = self._path[: int((shares > 1).argmax()) + 1]
            self._path = clipped_last_hop(inside, self.area.grown(4))
        self.lowest = self.rule(cost.least)
        self.costs = Sketch(slot, self._draw_costs, z_index=Layer.LINES)
        self.words = [
            Formula(words.heading(trial, lane.colour), head, Size.HEADING),
            Formula(words.extent(trial), extent, Size.DETAIL, colour="muted"),
        ]
        self.advice = Formula(words.advice(trial), foot, Size.HEADING, colour=lane.colour)

    def _draw_costs(self, pen: Pen, drawn: float) -> None:
        lane, last = self._lane, len(self._path) - 1
        index = lane.run.index_at(drawn * lane.run.waypoints[last])
        path, leaving = path_so_far(self._path, index), self._leaves and index > last - 1
        draw_trail(pen, path, lane.colour, 5, arrow=leaving)
        if last <= 20:
            pen.discs(path[:-1], 7, lane.colour)
        pen.discs(path[-1:], 0 if leaving else 10, lane.colour)
