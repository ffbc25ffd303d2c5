"""What BestLine draws: bars of cost, J against one of a line's two numbers, and marked tries."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil
from operator import attrgetter
from typing import Literal

import numpy as np
from manim import Animation

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.sizes import typical_y
from costbowl.scenes.base.stage import ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.engine.knob import Knob, mix
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.charts.parabola import ParabolaChart
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.terms import NAMED_B, NAMED_W

say = messages("BestLine", number="which try it is, counted from 1")

_NAMES = {"w": NAMED_W, "b": NAMED_B}
_PIECES, _BAR, _MARKER = 12, 130, 25


class CostBars(Figure):
    """A bar for the cost of each line tried so far, and one that follows the guess.

    `keep()` leaves the guess's bar standing and moves on to the next place. The last place is
    compared with the one before it by a dashed line.
    """

    def __init__(self, view: DataView, guess: Guess, tries: Sequence[Line], panel: Box) -> None:
        super().__init__(panel, z_index=Layer.LINES)
        self._view, self._guess, self._costs = view, guess, [view.cost(line) for line in tries]
        self._area = panel.inset(top=2 * ROW, bottom=ROW, left=4, right=4)
        self._kept, self._count = Knob(0.0), 0

    def keep(self) -> Animation:
        """Starts the next bar. The guess must be on the try whose bar is kept."""
        self._count += 1
        return self._kept.to(self._count, 0.6)

    def draw(self, pen: Pen) -> None:
        """Draws the bars, with their costs above and their names below."""
        area, kept = self._area, self._kept.value
        current, slots = ceil(kept), area.columns([1] * (len(self._costs) + 1), 0)
        costs = [*self._costs[:current], self._view.cost(self._guess.line)]
        pen.text(say("cost", "[[cost|cost]] @J"), (area.left, self.panel.top + 30), align=LEFT)
        pen.line([(area.left, area.bottom), (area.right, area.bottom)], "axis", 2)
        for index, (cost, slot) in enumerate(zip(costs, slots, strict=False)):
            top, x = self._top(cost * Fraction(self.drawn.value)), slot.middle[0]
            with pen.faded(kept - index + 1):
                bar = Box(x - _BAR / 2, top, x + _BAR / 2, area.bottom)
                pen.box(bar, "cost", fill_opacity=1 if index == current else 0.4, kind="bar")
                name = say("nth_try", "try {number}", number=index + 1)
                pen.text(name, (x, area.bottom + ROW / 2), room=slot.width - 8)
                # The last bar's figure stays above the dashed line, clear of it.
                above = min(top, self._top(costs[-2])) if index == len(self._costs) else top
                figure = self._view.digits.cost.about(cost)
                pen.text(figure, (x, above - 32), colour="cost", room=slot.width - 8, kind="score")
        if current == len(self._costs):
            y, left, right = self._top(costs[-2]), slots[-2].middle[0], slots[-1].right
            with pen.faded(kept - current + 1):
                pen.line([(left, y), (right, y)], "text", 2.5, DASHED)

    def _top(self, cost: Fraction) -> float:
        return self._area.bottom - self._area.height * min(1.0, float(cost / max(self._costs)))


def try_marker(bowl: Bowl, line: Line, number: int) -> Figure:
    """A numbered disc on the surface, where a line was tried."""

    def centre() -> XY:
        x, y = bowl.view.surface(np.array(bowl.terrain.place(line))).tolist()
        return x, y

    def box() -> Box:
        return Box(*centre(), *centre()).grown(_MARKER)

    def draw(pen: Pen, drawn: float) -> None:
        with pen.faded(bowl.clear_of_marbles(box())):
            pen.disc(centre(), _MARKER, "background")
            pen.ring(centre(), _MARKER, "line", 3)
            pen.text(written(number), centre(), Size.NOTE)

    return bowl.keep_clear(Sketch(bowl.panel, draw, Layer.CALLOUTS), box)


class NudgeChart(ParabolaChart):
    """A chart of J against the slope or the intercept, between two nudges of the best line."""

    def __init__(
        self, view: DataView, knob: Literal["w", "b"], nudges: tuple[Line, Line], panel: Box
    ) -> None:
        self._write, self.nudges, value = view.digits.cost, nudges, attrgetter(knob)
        # The curve runs on a little past each nudge.
        ends = mix(*nudges, -0.2), mix(*nudges, 1.2)
        low, high = map(value, nudges)
        top = max(view.cost(ends[0]) * Fraction(11, 10), typical_y(view.stats) ** 2 / 10)
        margin = (high - low) * Fraction(3, 4)
        scales = Scale.between(low - margin, high + margin), Scale.between(Fraction(0), top, 4)
        super().__init__(panel, scales, _NAMES[knob], view.cost, value, lambda: ends)
        curve = [self.point_of(mix(*ends, share / _PIECES)) for share in range(_PIECES + 1)]
        self._pieces = list(pairwise(curve))

    def reading(self, line: Line) -> Figure:
        """The cost of a nudge, outside the curve, or of the best line, inside it."""
        point, cost = self.point_of(line), self._cost
        way = {self.nudges[0]: -1, self.nudges[1]: 1}.get(line, 0)
        # The curve leaves more room lower down outside it, and higher up inside it.
        sides = [(way, down) for down in ((0.5, 1.5, 2.5) if way else (-2, -3, -5))]
        labels = LabelPlacer(self.area, self._pieces, sides=sides)
        text = self._write.about(cost(line))
        label = labels.place(text, point, sides[0], "cost", self.area.width / 4)

        def draw(pen: Pen, drawn: float) -> None:
            if not way:
                pen.line([point, label.box.at(0.5, 1)], "axis", 2)
            if line == cost.best_line:
                pen.star(point, 17)
            else:
                pen.disc(point, 8, "cost")
            label.draw(pen)

        return Sketch(self.panel, draw, z_index=Layer.LINES)
