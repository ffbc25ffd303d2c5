"""Charts of something against the step, drawn as far as each marble has run."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import log10

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.convergence import TOLERANCE
from costbowl.core.maths.rounding import power
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, clip_segment
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.guess import Guess

_KEY_SIZE, _KEY_PITCH = 28, 36


class StepChart(Axes):
    def __init__(self, panel: Box, steps: int, scale: Scale, name: str) -> None:
        across = Scale.between(Fraction(0), Fraction(max(steps, 4)), ticks=4)
        super().__init__(panel, across, scale, "step", name)

    def curve(
        self, values: Sequence[float], guess: Guess, colour: str, width: float, stride: int = 1
    ) -> Figure:
        """One value for every `stride` steps. What is off the scale is left out."""
        area, low, span = self.area, float(self.y_scale.low), float(self.y_scale.span)
        xs = area.left + np.arange(len(values)) * stride * area.width / float(self.x_scale.span)
        ys = area.bottom - (np.array(values) - low) / span * area.height
        corners = list(zip(xs.tolist(), ys.tolist(), strict=True))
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

    def key(self, *curves: tuple[str, str, float], lower: float = 0) -> Figure:
        """The name, colour and width of each curve, in the top right corner."""

        def draw(pen: Pen, drawn: float) -> None:
            x, top = self.area.right - 150, self.area.top + lower
            pen.box(
                Box(x - 62, top, self.area.right, top + 8 + len(curves) * _KEY_PITCH), "background"
            )
            for row, (name, colour, width) in enumerate(curves):
                y = top + 22 + row * _KEY_PITCH
                pen.line([(x - 50, y), (x - 12, y)], colour, width)
                pen.text(name, (x, y), _KEY_SIZE, colour, LEFT, room=146)

        return Sketch(self.panel, draw, z_index=Layer.BACKDROP)


class _Percentages(Scale):
    """Powers of ten, labelled as the percentages that they are."""

    @property
    def labels(self) -> list[str]:
        return [f"{written(power(int(tick) + 2))}%" for tick in self.ticks]


class DropChart(StepChart):
    """How much of the drop in J is left, on a scale where each rule is a tenth of the last."""

    def __init__(self, panel: Box, steps: int) -> None:
        finish = round(log10(TOLERANCE))
        scale = _Percentages(finish - Fraction(4, 5), Fraction(1, 5), Fraction(1))
        super().__init__(panel, steps, scale, "height still to lose  [[muted|(dashed: arrived)]]")
        self.finish = self.level(finish)

    def drop(self, shares: Sequence[float], guess: Guess, colour: str, width: float) -> Figure:
        # A step may land on the bottom exactly, and 0 has no logarithm.
        floor = 10 ** float(self.y_scale.low)
        return self.curve([log10(max(share, floor)) for share in shares], guess, colour, width)
