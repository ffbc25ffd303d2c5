"""Arrows from the mean to the inputs: one to a lane, then down on the line, then head to tail."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from manim import Animation, Succession

from costbowl.core.lessons.theme import sign_role
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY
from costbowl.scenes.engine.knob import Knob, mix, stagger
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.number_line import NumberLine

say = messages("SpreadTable", total="a sum of distances with its sign, = or ≈")

_Arrow = tuple[XY, XY]


class Distances(Figure):
    """`unlisted` holds the two sums that have no lane, and `length` is that of each chain."""

    def __init__(
        self,
        line: NumberLine,
        lanes: Sequence[float],
        unlisted: tuple[Fraction, Fraction],
        length: Fraction,
    ) -> None:
        super().__init__(line.panel, z_index=Layer.DOTS)
        self._line, self._lanes, self._length = line, lanes, length
        self._offsets = [*line.offsets[: len(lanes)].tolist(), *map(line.length_of, unlisted)]
        self.chain_middle = line.panel.at(0.5, 0.395)
        self._out, self._back = self.chain_middle[1] - 25, self.chain_middle[1] + 25
        self._links = self._chain()
        self._shot = [Knob(0.0) for _ in lanes]
        self._dropped = [Knob(0.0) for _ in lanes]
        self.chained = Knob(0.0)
        self.leaders = Sketch(line.panel, self._draw_leaders)

    def middle_of(self, row: int) -> XY:
        return self._line.mean_at + self._offsets[row] / 2, self._lanes[row] - 16

    def shoot(self, row: int, run_time: float) -> Animation:
        return self._shot[row].to(1.0, run_time)

    def square(self, row: int, run_time: float) -> Animation:
        """The arrow drops to the line, and a square rises from it."""
        drop = self._dropped[row].to(1.0, run_time * 0.45)
        return Succession(drop, self._line.raised[row].to(1.0, run_time * 0.55))

    def _chain(self) -> list[_Arrow]:
        """Out along the arrows that point right, and back along those that point left."""
        total = sum(offset for offset in self._offsets if offset > 0)
        shrink = min(1, (self.panel.width - 120) / total) if total else 1
        order = sorted(range(len(self._offsets)), key=lambda row: self._offsets[row] < 0)
        start = self._line.mean_at - total * shrink / 2
        joints = list(accumulate((self._offsets[row] * shrink for row in order), initial=start))
        links = {}
        for row, tail, head in zip(order, joints, joints[1:], strict=False):
            height = self._back if self._offsets[row] < 0 else self._out
            links[row] = (tail, height), (head, height)
        self._ends = start, max(joints)
        return [links[row] for row in sorted(links)]

    def _draw_leaders(self, pen: Pen, drawn: float) -> None:
        """From each dot up to its lane, and along the lane to its row of the table."""
        for row, lane in enumerate(self._lanes):
            (x, level), share = self._line.dot_at(row), stagger(drawn, row, len(self._lanes))
            corner = x, mix(level, lane, min(1, 2 * share))
            end = mix(x, self.panel.right - 2, max(0, 2 * share - 1)), corner[1]
            if share:
                pen.line([(x, level), corner, end], "axis", 1.5, DASHED)
                pen.disc(corner, 5, "muted")

    def draw(self, pen: Pen) -> None:
        line, chained = self._line, self.chained.value
        for row, lane in enumerate(self._lanes):
            shot, dropped, offset = (
                self._shot[row].value,
                self._dropped[row].value,
                self._offsets[row],
            )
            if not shot:
                continue
            y, tip = mix(lane, line.level, dropped), line.mean_at + offset
            with pen.faded(shot * (1 - 3 * chained) * 0.7):
                pen.line([(tip, line.level), (tip, y)], "axis", 1.5, DASHED)
            resting = (line.mean_at, y), (line.mean_at + offset * shot, y)
            tail, head = mix(resting, self._links[row], chained)
            with pen.faded(1 - line.raised[row].value + 4 * chained):
                pen.arrow(tail, head, sign_role(offset), 5, kind="distance")
        if chained:
            with pen.faded(chained * 4 - 3):
                self._draw_round_trip(pen)

    def _draw_round_trip(self, pen: Pen) -> None:
        listed, middle = len(self._lanes), self._line.mean_at
        for offset, (tail, head) in zip(self._offsets[listed:], self._links[listed:], strict=True):
            pen.arrow(tail, head, sign_role(offset), 5, kind="distance")
        pen.lines([[(x, self._out - 24), (x, self._back + 24)] for x in self._ends], "axis", 2)
        write = self._line.inputs.write_distance
        relation, length = write.relation(self._length), write(self._length)
        right = say("rightward", "to the right {total}", total=f"{relation} +{length}")
        left = say("leftward", "to the left {total}", total=f"{relation} −{length}")
        pen.text(right, (middle, self._out - 56), Size.TEXT, "positive")
        pen.text(left, (middle, self._back + 56), Size.TEXT, "negative")
