"""One step with momentum, close up: a share of the last step and a plain step, tip to tail."""

from collections.abc import Sequence
from fractions import Fraction
from math import log10

import numpy as np
from manim import Animation, AnimationGroup, Succession

from costbowl.core.facts.momentum import Hop
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.descending.convergence import TOLERANCE
from costbowl.core.maths.rounding import power
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import TEXT_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, beside, between
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.step_chart import StepChart
from costbowl.scenes.parts.sequences.race import MapLane
from costbowl.scenes.parts.shapes import Segment, arrows
from costbowl.scenes.parts.text.formula import Formula

say = messages("Momentum")

# Arrows that lie along one line stand this far apart.
_ASIDE = 30


class HopDiagram:
    """The arrows, above the rule that they add up to. Each term flies out of its arrow."""

    def __init__(self, hop: Hop, panel: Box) -> None:
        self.panel, self._step = panel, hop.step
        self._frame = panel.inset(top=10, bottom=3 * TEXT_ROW + 30, left=2, right=2)
        last, whole = np.array(hop.last), np.array(hop.whole)
        tips = np.array([(0, 0), last, hop.carried, whole]) * (1, -1)
        room = self._frame.inset(70, 100, 70, 90)
        tips /= (np.ptp(tips, axis=0) / (room.width, room.height)).max()
        tips += np.array(room.middle) - Box.around(tips).middle
        self._tail, self._last, self._carried, self._whole = ((x, y) for x, y in tips.tolist())
        along, (x, y) = (tips[1] - tips[0]) / np.hypot(*(tips[1] - tips[0])), tips[3] - tips[0]
        flat = abs(along[0] * y - along[1] * x) < _ASIDE / 2
        self._aside = (along[1] * _ASIDE * flat, -along[0] * _ASIDE * flat)
        self.frame = Sketch(panel, self._draw_frame, z_index=Layer.BACKDROP)
        self.last = Sketch(panel, self._draw_last)
        self.figures: list[Figure] = [self.frame, self.last]

    def carry(self) -> Animation:
        """The last step shrinks to its share."""
        ends = self._tail, self._carried
        return self._term(0, say("kept", "@beta × the last step"), ends, "rate", 7, self._last)

    def push(self) -> Animation:
        ends = beside(self._carried, *self._aside), beside(self._whole, *self._aside)
        return self._term(1, say("added", "+ a plain step"), ends, "line", 4, ends[0])

    def add_up(self) -> Animation:
        other_side = -self._aside[0], -self._aside[1]
        ends = beside(self._tail, *other_side), beside(self._whole, *other_side)
        return self._term(2, say("sum", "= the new step"), ends, "text", 10, ends[0])

    def _term(
        self, row: int, markup: str, ends: Segment, colour: str, width: float, first_tip: XY
    ) -> Animation:
        def draw(pen: Pen, drawn: float) -> None:
            pen.arrow(ends[0], between(first_tip, ends[1], drawn), colour, width)

        slot = self.panel.inset(left=10).split_bottom(3 * TEXT_ROW)[1].rows(3)[row]
        arrow, start = Sketch(self.panel, draw, z_index=Layer.GUIDES), slot.at(0, 0.5)
        sample = arrows(self.panel, [(start, beside(start, 60))], colour, width)
        term = Formula(f"[[term:{colour}|{markup}]]", slot.inset(left=80), Size.TEXT, LEFT)
        self.figures += [arrow, sample, term]
        naming = term.grow_from(term=between(*ends, 0.5), run_time=1), sample.appear(1)
        return Succession(arrow.reveal(1.1), AnimationGroup(*naming))

    def _draw_frame(self, pen: Pen, drawn: float) -> None:
        pen.box(self._frame, "panel", "grid")
        at = self._frame.middle[0], self._frame.top + 38
        pen.text(say("close_up", "step {step}, close up", step=self._step), at, Size.LABEL, "muted")

    def _draw_last(self, pen: Pen, drawn: float) -> None:
        tip = between(self._tail, self._last, drawn)
        pen.line([self._tail, between(self._tail, tip, 0.95)], "muted", 3, DASHED)
        pen.arrow(between(self._tail, tip, 0.9), tip, "muted", 3)
        pen.text(
            say("last", "dashed: the last step"), self._frame.at(0.5, 0.94), Size.NOTE, "muted"
        )
        pen.ball(self._tail, 13, "rate")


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
        super().__init__(panel, steps, scale, say("left", "share of the drop to go"))
        self.finish = self.rule(finish)

    def drop(self, shares: Sequence[float], lane: MapLane, width: float) -> Figure:
        """The shares are those at the waypoints of the lane's run."""
        # A step may land on the bottom exactly, and 0 has no logarithm.
        floor = 10 ** float(self.y_scale.low)
        heights = (log10(max(share, floor)) for share in shares)
        return self.curve(lane.run.waypoints, heights, lane.guess, lane.colour, width)


def footprints(lane: MapLane) -> Figure:
    """A bead for every step so far, so that their spacing shows the speed."""
    places = lane.map.steps_of(lane.run)

    def draw(pen: Pen, drawn: float) -> None:
        pen.discs(places[: int(lane.run.index_at(lane.guess.step)) + 1], 3.5, lane.colour)

    return Sketch(lane.panel, draw, Layer.LINES)
