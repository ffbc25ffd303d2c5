"""One hop with momentum, close up: a share of the last hop and a plain step, tip to tail."""

from collections.abc import Callable

import numpy as np
from manim import Animation, AnimationGroup, Succession

from costbowl.core.facts.momentum import Hop
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, beside, between
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.text.formula import Formula

_ROW, _RULE_SIZE = 62, 40
# Arrows that lie along one line stand this far apart.
_ASIDE = 30


class HopDiagram:
    """The arrows, above the rule that they add up to. Each term flies out of its arrow."""

    def __init__(self, hop: Hop, panel: Box) -> None:
        self.panel, self._step = panel, hop.step
        self._frame = panel.inset(top=10, bottom=3 * _ROW + 30, left=2, right=2)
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
        """The last hop shrinks to its share."""

        def draw(pen: Pen, drawn: float) -> None:
            pen.arrow(self._tail, between(self._last, self._carried, drawn), "rate", 7)

        middle = between(self._tail, self._carried, 0.5)
        return self._term(0, "@beta × last hop", draw, middle, "rate", 7)

    def push(self) -> Animation:
        start, end = beside(self._carried, *self._aside), beside(self._whole, *self._aside)

        def draw(pen: Pen, drawn: float) -> None:
            pen.arrow(start, between(start, end, drawn), "line", 4)

        return self._term(1, "+ a plain step", draw, between(start, end, 0.5), "line", 4)

    def add_up(self) -> Animation:
        other_side = -self._aside[0], -self._aside[1]
        start, end = beside(self._tail, *other_side), beside(self._whole, *other_side)

        def draw(pen: Pen, drawn: float) -> None:
            pen.arrow(start, between(start, end, drawn), "text", 10)

        return self._term(2, "= the new hop", draw, between(start, end, 0.5), "text", 10)

    def _term(
        self,
        row: int,
        markup: str,
        draw: Callable[[Pen, float], None],
        source: XY,
        colour: str,
        width: float,
    ) -> Animation:
        x, y = self.panel.left + 70, self.panel.bottom - _ROW * (2.6 - row)
        arrow = Sketch(self.panel, draw, z_index=Layer.GUIDES)
        sample = Sketch(self.panel, lambda pen, _: pen.arrow((x, y), (x + 80, y), colour, width))
        term = Formula(f"[[term:{colour}|{markup}]]", (x + 110, y), _RULE_SIZE, LEFT)
        self.figures += [arrow, sample, term]
        naming = AnimationGroup(term.grow_from(term=source, run_time=1), sample.appear(1))
        return Succession(arrow.reveal(1.1), naming)

    def _draw_frame(self, pen: Pen, drawn: float) -> None:
        pen.box(self._frame, "panel", "grid")
        at = self._frame.middle[0], self._frame.top + 38
        pen.text(f"step {self._step}, close up", at, 32, "muted")

    def _draw_last(self, pen: Pen, drawn: float) -> None:
        tip = between(self._tail, self._last, drawn)
        pen.line([self._tail, between(self._tail, tip, 0.95)], "muted", 3, DASHED)
        pen.arrow(between(self._tail, tip, 0.9), tip, "muted", 3)
        pen.text("dashed: the last hop", self._frame.at(0.5, 0.94), 26, "muted")
        pen.ball(self._tail, 13, "rate")
