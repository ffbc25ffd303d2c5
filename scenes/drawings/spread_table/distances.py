"""Arrows from the mean to the inputs: one to a lane, and then head to tail."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from costbowl.core.lessons.theme import sign_role
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Array
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.dots import FEW_DOTS, MANY_DOTS, staggered_progress
from costbowl.scenes.parts.charts.number_line import NumberLine

say = messages("SpreadTable", total="a sum of distances with its sign, = or ≈")


class Distances(Figure):
    """An arrow for each distance from the mean. `chained` lays them head to tail.

    `lanes` are the heights of the listed rows' arrows, and `length` is the sum of each chain.
    """

    def __init__(self, line: NumberLine, lanes: Sequence[float], length: Fraction) -> None:
        super().__init__(line.panel, z_index=Layer.DOTS)
        self._line, self._length, self._offsets = line, length, line.offsets
        self._lanes = np.interp(range(len(self._offsets)), line.inputs.places, lanes)
        self.chain_middle = line.panel.at(0.5, 0.395)
        self._out, self._back = self.chain_middle[1] - 25, self.chain_middle[1] + 25
        self._half = min(line.length_of(length), line.panel.width - 120) / 2
        self.chained = Knob(0.0)

    def _links(self) -> Array:
        """The tail and head of each arrow: out along those that point right, and back."""
        links = np.full((len(self._offsets), 2, 2), self.chain_middle)
        for sign, height in ((1, self._out), (-1, self._back)):
            which = sign * self._offsets > 0
            shares = self._offsets[which] / (self._offsets[which].sum() or 1)
            heads = self._line.mean_at + sign * self._half * (2 * np.cumsum(shares) - 1)
            links[which, :, 0] = np.column_stack([heads - sign * 2 * self._half * shares, heads])
            links[which, :, 1] = height
        return links

    def draw(self, pen: Pen) -> None:
        """Draws the arrows, which grow one after another."""
        line, chained, count = self._line, self.chained.value, len(self._offsets)
        tips = line.mean_at + self._offsets * staggered_progress(self.drawn.value, count)[:, 0]
        arrows = np.stack([[tips * 0 + line.mean_at, self._lanes], [tips, self._lanes]])
        arrows = arrows.transpose(2, 0, 1)
        if count <= FEW_DOTS:
            with pen.faded(0.7 - 3 * chained):
                drops = [
                    [head, (head[0], line.level)] for tail, head in arrows if head[0] != tail[0]
                ]
                pen.lines(drops, "axis", 1.5, DASHED)
        arrows += (self._links() - arrows) * chained
        for sign in (1, -1):
            side = arrows[sign * self._offsets > 0]
            if count > MANY_DOTS:
                pen.lines(side, sign_role(sign), 1.5 + 4 * chained, kind="distance")
                continue
            for tail, head in side.tolist():
                pen.arrow(tail, head, sign_role(sign), 5 if count <= FEW_DOTS else 3, "distance")
        with pen.faded(chained * 4 - 3):
            self._draw_totals(pen)

    def _draw_totals(self, pen: Pen) -> None:
        line, middle = self._line, self._line.mean_at
        ends = middle - self._half, middle + self._half
        pen.lines([[(x, self._out - 24), (x, self._back + 24)] for x in ends], "axis", 2)
        write = line.inputs.write_distance
        relation, length = write.relation(self._length), write(self._length)
        right = say("rightward", "to the right {total}", total=f"{relation} +{length}")
        left = say("leftward", "to the left {total}", total=f"{relation} −{length}")
        pen.text(right, (middle, self._out - 56), Size.TEXT, "positive")
        pen.text(left, (middle, self._back + 56), Size.TEXT, "negative")
        if line.length_of(self._length) > 2 * self._half:
            note = say("shrunk", "arrows shrunk to fit")
            pen.text(note, (middle, self._out - 112), Size.NOTE, "muted")
