"""The scores of some lines, and J against one of a line's two numbers around its best value."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from operator import attrgetter
from typing import Literal

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.sizes import typical_y
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.charts.parabola import ParabolaChart
from costbowl.scenes.parts.sequences.recall import NAMED_B, NAMED_W
from costbowl.scenes.parts.text.score_table import ScoreTable

say = messages("BestLine")

_NAMES = {"w": NAMED_W, "b": NAMED_B}
_PIECES = 12


def score_table(view: DataView, tries: Sequence[Line], panel: Box) -> ScoreTable:
    """A row for each try, and one for the least cost."""
    lines = {written(row + 1): line for row, line in enumerate(tries)}
    last = say("best", "@star best") if view.cost.best_line else say("lowest", "lowest")
    heads = say("try", "try"), NAMED_W, NAMED_B, say("cost", "[[cost|cost]] @J")
    return ScoreTable(view, heads, {**lines, last: view.cost.bottom}, panel, Size.FORMULA, True)


class NudgeChart(ParabolaChart):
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
