"""A map that is turned so that the valley lies level, and steps on it split into their parts."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from costbowl.core.facts.momentum import MomentumFacts
from costbowl.core.maths.descending.run import Run
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, between
from costbowl.scenes.engine.knob import clamped, stagger
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.sequences.race import MARBLE_RADIUS, Lane, draw_ring, progress
from costbowl.scenes.parts.shapes import Segment
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR
from costbowl.scenes.parts.surface.hops import draw_trail, path_so_far
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import live_text

say = messages("Momentum")

# How far a map reaches above and below the valley, where the start is 1 above it.
_ABOVE, _BELOW = 1.25, 2.35
# In pixels, how far the start must be from the goal: across the valley, and along it.
_LEAST_ZIGZAG, _LEAST_JOURNEY = 36, 260
_RINGS, _MARKED_STEPS = 9, 30
_LABEL_ROOM = 200


class ValleyLane(Lane):
    """One descent on a contour map whose valley runs from left to right, with equal scales.

    If the zigzag would be too flat or too short to see, the map is stretched, and `scale_note`
    then says so.
    """

    def __init__(self, facts: MomentumFacts, run: Run, panel: Box, colour: str, name: str) -> None:
        super().__init__(panel, run, colour)
        self._cost, self.area = facts.view.cost, self.body.grown(-2)
        area, (along, across) = self.area, facts.path(facts.plain)[0]
        tallest = area.height / (_ABOVE + _BELOW) / across
        scale = min(tallest, (area.width - 260) / -along) if along else tallest
        self._scales, self._distortion = (scale, scale), ""
        if across * scale < _LEAST_ZIGZAG:
            self._scales = scale, 2 * _LEAST_ZIGZAG / across
            self._distortion = say("widened", "not to scale: the bowl is much narrower")
        elif facts.follows_a_valley and 0 < -along * scale < _LEAST_JOURNEY:
            self._scales = 2 * _LEAST_JOURNEY / -along, scale
            self._distortion = say("lengthened", "not to scale: stretched along the valley")
        spare = area.height - (_ABOVE + _BELOW) * across * self._scales[1]
        top = area.top + spare / 2 + _ABOVE * across * self._scales[1]
        self._goal = area.middle[0] - 70 - along * self._scales[0] / 2, top
        self.steps: Array = np.array(facts.path(run)) * self._scales * (1, -1) + self._goal
        self._rise = float(self._cost(run[0]) - self._cost.least)
        title, status = self.head_row.columns(2, 0)
        self.heading = Formula(name, title, Size.TEXT, LEFT, colour)
        self.status = live_text(lambda: progress(self.guess), status, Size.TEXT, RIGHT)
        self.map = Sketch(panel, self._draw_map, Layer.BACKDROP)
        self.labels = Sketch(panel, self._draw_labels, Layer.SHADING)
        self.scale_note = Sketch(panel, self._draw_scale_note, Layer.SHADING)
        self.marble = Sketch(panel, self._draw_marble, Layer.MARBLE)

    def step(self, number: int) -> Segment:
        """Where the step with this number begins and ends on the frame."""
        (x, y), (next_x, next_y) = self.steps[number - 1 : number + 1].tolist()
        return (x, y), (next_x, next_y)

    def _draw_map(self, pen: Pen, drawn: float) -> None:
        area, (x, y) = self.area, self._goal
        gentle, steep = (
            float(each) / scale**2
            for each, scale in zip(self._cost.curvatures, self._scales, strict=True)
        )
        pen.box(area, "panel", "grid")
        for ring in range(_RINGS, 0, -1):
            height = 2 * self._rise * (ring / 4) ** 2
            reach = (height / gentle) ** 0.5 if gentle else area.width
            # A ring that is cut off closes just outside the map.
            left, right = max(area.left - 0.1, x - reach), min(area.right + 0.1, x + reach)
            xs = left + (right - left) * (1 - np.cos(np.linspace(0, np.pi, 60))) / 2
            half = np.sqrt(np.maximum(0, height - gentle * (xs - x) ** 2) / steep)
            outline = np.column_stack([[*xs, *xs[::-1]], [*(y - half), *(y + half[::-1])]])
            with pen.faded(clamped(drawn * _RINGS - ring + 1)):
                draw_ring(pen, outline, ring / _RINGS, area)
        with pen.faded(0.6 * drawn):
            pen.line([(area.left, y), (x, y)], "muted", 2, DASHED)
        if self._cost.best_line:
            pen.star(self._goal, LARGE_STAR * drawn)

    def _draw_labels(self, pen: Pen, drawn: float) -> None:
        area, side = self.area.inset(14, 24, 14, 24), say("side", "steep side")
        words = (side, area.top), (say("valley", "valley"), self._goal[1]), (side, area.bottom)
        for text, y in words:
            pen.text(text, (area.right, y), Size.LABEL, align=RIGHT)

    def _draw_scale_note(self, pen: Pen, drawn: float) -> None:
        if self._distortion:
            at = self.area.left + 14, self.area.bottom - 24
            pen.text(self._distortion, at, Size.NOTE, align=LEFT)

    def _draw_marble(self, pen: Pen, drawn: float) -> None:
        path = path_so_far(self.steps, self.run.index_at(self.guess.position))
        path = path.clip(self.area[:2], self.area[2:])
        draw_trail(pen, path, self.colour, 4)
        pen.discs(path[:-1][:_MARKED_STEPS], 5, self.colour)
        pen.ball((path[-1, 0], path[-1, 1]), (MARBLE_RADIUS + 2) * drawn, self.colour)


class ArrowSum(Figure):
    """The parts of some arrows across the valley, or along it, set tip to tail in a close-up.

    `reveal()` flies each part in from its arrow on the map, and then draws their sum,
    whose name and colour are `total`.
    """

    def __init__(
        self,
        arrows: Sequence[Segment],
        colours: Sequence[str],
        total: tuple[str, str],
        across: bool,
        slot: Box,
        map_: Box,
    ) -> None:
        super().__init__(Box.joining([slot, map_]), z_index=Layer.POINTERS)
        self._colours, self._total, axis = colours, total, int(across)
        self._sources = [(a, (a[0], b[1]) if across else (b[0], a[1])) for a, b in arrows]
        tips = np.array([0, *accumulate(b[axis] - a[axis] for a, b in arrows)])
        room = slot.inset(40, NOTE_ROW + 26, _LABEL_ROOM, NOTE_ROW + 26)
        low, length = (room.top, room.height) if across else (room.left, room.width)
        tips = low + (tips - tips.min()) / (np.ptp(tips) or 1) * length
        count = len(arrows) + 1
        pitch = min(80, (room.width if across else room.height) / count)
        lanes = room.middle[1 - axis] + (np.arange(count) - (count - 1) / 2) * pitch

        def point(tip: float, lane: float) -> XY:
            return (lane, tip) if across else (tip, lane)

        ends = [*pairwise(tips), (tips[0], tips[-1])]
        self._places = [
            (point(tail, lane), point(tip, lane))
            for (tail, tip), lane in zip(ends, lanes, strict=True)
        ]
        self._links = [(one[1], other[0]) for one, other in pairwise(self._places[:-1])]
        self._links.append((self._places[-2][1], self._places[-1][1]))
        self._slot, self._across = slot.grown(-2), across
        self.frame = Sketch(slot, self._draw_frame, Layer.BACKDROP)

    def _draw_frame(self, pen: Pen, drawn: float) -> None:
        slot, room = self._slot, self._slot.width - 16
        pen.box(slot, "panel", "grid")
        if self._across:
            heading, outcome = (
                say("across", "across the valley"),
                say("cancel", "they partly cancel"),
            )
        else:
            heading, outcome = say("along", "along it, close up"), say("add", "they add up")
        pen.text(heading, (slot.middle[0], slot.top + 30), Size.LABEL, "muted", room=room)
        with pen.faded(10 * self.drawn.value - 9):
            pen.text(outcome, (slot.middle[0], slot.bottom - 32), Size.DETAIL, room=room)

    def draw(self, pen: Pen) -> None:
        """Draws the parts, on their way or in place, and then their sum."""
        drawn, count = self.drawn.value, len(self._sources)
        for index, (source, place) in enumerate(zip(self._sources, self._places, strict=False)):
            share = stagger(clamped(drawn / 0.75), index, count)
            tail, tip = (between(*ends, share) for ends in zip(source, place, strict=True))
            pen.arrow(tail, tip, self._colours[index], 6, kind="part")
        summed, (tail, tip) = clamped(4 * drawn - 3), self._places[-1]
        name, colour = self._total
        with pen.faded(summed):
            pen.lines(self._links, "axis", 2, DASHED)
            at = max(tail[0], tip[0]) + 20, (tail[1] + tip[1]) / 2
            pen.text(name, at, Size.LABEL, colour, LEFT, self._slot.right - at[0] - 4)
        pen.arrow(tail, between(tail, tip, summed), colour, 8, kind="sum")
