"""One learning rate's marble, its card, and its chart of the cost at each step."""

from fractions import Fraction

import numpy as np

from costbowl.core.facts.learning_rate_comparison import Trial
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.quadratic import excess_cost
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import step_label
from costbowl.scenes.base.stage import GUTTER, Layer, Size
from costbowl.scenes.drawings.learning_rate_comparison import verdict_words as words
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.step_chart import StepChart
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import card
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.hops import (
    clipped_last_hop,
    draw_trail,
    leaping_marble,
    path_so_far,
)
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import live_text

say = messages("LearningRateComparison")

CARD_HEIGHT = 166


class RateLane:
    """One trial: its `guess`, and a `card` with its `rate`, step `counter` and `verdict`."""

    def __init__(self, trial: Trial, slot: Box, colour: str) -> None:
        self.trial, self.run, self.colour = trial, trial.run, colour
        self.guess = Guess(self.run[0])
        self.guess.start(self.run)
        top, middle, bottom = slot.inset(8, 8, 8, 8).rows(3, 0)
        self.card = card(slot.grown(-2), edge=colour)
        self.rate = Formula(words.rate_label(trial), top, Size.HEADING)
        self.counter = live_text(lambda: step_label(self.guess.step), middle, Size.LABEL)
        self.verdict = Formula(words.verdict(trial), bottom, Size.TEXT, colour=colour)

    @property
    def overshoots(self) -> bool:
        """Whether its steps cross the valley."""
        return self.trial.assessment.verdict not in (Verdict.SLOW, Verdict.GOOD)

    def marble_on(self, bowl: Bowl) -> Figure:
        """Makes its marble, which leaps if it overshoots, and otherwise rolls."""
        if not self.overshoots:
            return bowl.marble(self.guess, self.colour)
        return leaping_marble(bowl, self.guess, self.run, self.colour, self.trial.assessment.leaves)


def valley_route(bowl: Bowl, start: Line, foot: Line, bottom: Line) -> Figure:
    """A dashed way down the bowl's side, and along its valley to the bottom."""

    def leg(first: Line, last: Line) -> Array:
        return np.array([bowl.on_surface(mix(first, last, n / 20)) for n in range(21)])

    def draw(pen: Pen, drawn: float) -> None:
        way = np.vstack([leg(start, foot), leg(foot, bottom)[1:]])
        pen.line(path_so_far(way, drawn * (len(way) - 1)), "text", 5, DASHED, kind="route")

    return Sketch(bowl.panel, draw, Layer.POINTERS)


class CostChart(StepChart):
    """One trial's J against the step, under its rate and outcome, and above its `advice`."""

    def __init__(self, lane: RateLane, cost: QuadraticCost, height: Scale, slot: Box) -> None:
        trial, run, row = lane.trial, lane.run, 1.3 * Size.HEADING
        head, outcome, rest = slot.split_top(row, row)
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
            Formula(words.outcome(trial), outcome, Size.DETAIL, colour="muted"),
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
