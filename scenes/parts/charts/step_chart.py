"""Charts of something against the step, drawn as far as each marble has run."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import log1p

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.rounding import round_above
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box, clip_segment
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.guess import Guess

say = messages("chart")


class StepChart(Axes):
    """If `squeezed`, later steps stand closer, so the first hops and the long roll both show."""

    def __init__(
        self, panel: Box, steps: int, scale: Scale, name: str, squeezed: bool = False
    ) -> None:
        across = Scale.between(Fraction(0), Fraction(max(steps, 4)), ticks=4)
        super().__init__(panel, across, scale, say("step_axis", "step"), name)
        self._squeezed = squeezed

    def x_at(self, x: Fraction | float) -> float:
        if not self._squeezed:
            return super().x_at(x)
        return self.area.left + self.area.width * log1p(x) / log1p(self.x_scale.high)

    def _x_ticks(self) -> list[tuple[Fraction, str]]:
        if not self._squeezed:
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

    def path(
        self, values: Sequence[float], stride: int = 1, above: Fraction = Fraction(0)
    ) -> Array:
        """One value for every `stride` steps. Measured from `above`, floats lose no digits."""
        shares = np.minimum(
            np.array(values) / float(self.y_scale.span) + self.y_scale.share(above), 1e3
        )
        xs = [self.x_at(float(index * stride)) for index in range(len(values))]
        return np.column_stack([xs, self.area.bottom - self.area.height * shares])

    def curve(
        self, values: Sequence[float], guess: Guess, colour: str, width: float, stride: int = 1
    ) -> Figure:
        """The path as far as the guess has run. What is off the scale is left out."""
        area, corners = self.area, self.path(values, stride).tolist()
        pieces = [clip_segment(start, end, area) for start, end in pairwise(corners)]

        def draw(pen: Pen, drawn: float) -> None:
            done = pieces[: guess.step // stride]
            pen.lines([piece for piece in done if piece], colour, width, kind="curve")

        return Sketch(self.panel, draw)

    def level(self, value: Fraction | float) -> Figure:
        def draw(pen: Pen, drawn: float) -> None:
            left, y = self.area.left, self.y_at(value)
            pen.line([(left, y), (left + self.area.width * drawn, y)], "muted", 2, DASHED)

        return Sketch(self.panel, draw, z_index=Layer.BACKDROP)
