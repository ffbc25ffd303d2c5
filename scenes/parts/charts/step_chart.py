"""Charts of a value against the step of a descent, drawn as far as the descent has come."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import log1p

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.rounding import round_above
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, clip_segment
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes

say = messages("chart")


class StepChart(Axes):
    """A chart of a value against the step. If `logarithmic`, later steps stand closer together."""

    def __init__(
        self, panel: Box, steps: int, scale: Scale, name: str, logarithmic: bool = False
    ) -> None:
        across = Scale.between(Fraction(0), Fraction(max(steps, 4)), ticks=4)
        super().__init__(panel, across, scale, say("step_axis", "step"), name)
        self._logarithmic = logarithmic

    def x_at(self, x: Fraction | float) -> float:
        """Converts a step to pixels across the frame."""
        if not self._logarithmic:
            return super().x_at(x)
        return self.area.left + self.area.width * log1p(x) / log1p(self.x_scale.high)

    def _x_ticks(self) -> list[tuple[Fraction, str]]:
        if not self._logarithmic:
            return super()._x_ticks()
        last, ticks, tick = self.x_scale.high, [Fraction(0)], Fraction(1)

        def apart(left: Fraction, right: Fraction) -> bool:
            widths = sum(width_of(written(each), Size.TICK) for each in (left, right))
            return self.x_at(right) - self.x_at(left) > widths / 2 + Size.TICK

        while tick < last:
            if apart(ticks[-1], tick) and apart(tick, last):
                ticks.append(tick)
            tick = round_above(tick + 1)
        return [(tick, written(tick)) for tick in (*ticks, last)]

    def curve(
        self, steps: Sequence[int], values: Iterable[float], guess: Guess, colour: str, width: float
    ) -> Figure:
        """A figure of the values at these steps, as far as the guess has run."""
        points = zip(steps, values, strict=True)
        pieces = [clip_segment(*ends, self.area) for ends in pairwise(self.all_at(points).tolist())]

        def draw(pen: Pen, drawn: float) -> None:
            done = pieces[: bisect(steps, guess.step) - 1]
            pen.lines([piece for piece in done if piece], colour, width, kind="curve")

        return Sketch(self.panel, draw)

    def rule(self, value: Fraction | float) -> Figure:
        """A dashed horizontal line at this value."""
        return strokes(self.panel, [self.horizontal_at(value)], "muted", 2, DASHED, Layer.BACKDROP)
