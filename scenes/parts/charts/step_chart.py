"""Charts of a value against the step of a descent, drawn as far as the descent has come."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from costbowl.core.framing.scale import Scale
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, clip_segment
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes

say = messages("chart")


class StepChart(Axes):
    """A chart of a value against the step."""

    def __init__(self, panel: Box, steps: int, scale: Scale, name: str) -> None:
        across = Scale.between(Fraction(0), Fraction(max(steps, 4)), ticks=4)
        super().__init__(panel, across, scale, say("step_axis", "step"), name)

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
