"""A map that is turned so that the valley lies level, and steps on it split into their parts."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from costbowl.core.facts.momentum import MomentumFacts
from costbowl.core.maths.descending.run import Run
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, beside, between
from costbowl.scenes.engine.knob import Knob, clamped, stagger
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.sequences.race import MARBLE_RADIUS, TRACK, Lane, draw_ring, progress
from costbowl.scenes.parts.shapes import Segment
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR
from costbowl.scenes.parts.surface.hops import draw_trail, path_so_far
from costbowl.scenes.parts.text.readout import live_text

say = messages("Momentum", percent="the share of the last step that is kept, as a percentage")

# How far a map reaches above and below the valley, where the start is 1 above it.
_ABOVE, _BELOW = 1.25, 2.35
# In pixels, how far the start must be from the goal: across the valley, and along it.
_LEAST_ZIGZAG, _LEAST_JOURNEY = 36, 260
_RINGS, _MARKED_STEPS = 9, 30
# The marble starts on the first of these rings, and the whole bowl ends at the second.
_START_RING, _RIM_RING = 4, 5
_LABEL_ROOM = 200
FIRST_STEPS = 8
_NEW_STEP = say("new_step", "new step")


class MapShot(NamedTuple):
    """How a valley is framed: its area, where its goal is, and its pixels to a unit each way.

    At a `tilt` of 1 it is seen from the side. With no `surroundings`, it is a bowl with a rim.
    """

    area: Box
    goal: XY
    scales: XY
    tilt: float = 0.0
    surroundings: float = 1.0

    def placed(self, parts: Array) -> Array:
        """Where places along the valley and across it are on the frame, seen from above."""
        placed: Array = parts * self.scales * (1, -1) + self.goal
        return placed

    def tipped(self, points: Array, ring: float | Array) -> Array:
        """Where points of the map are once it tips, if they are as high as this ring."""
        y, lift = self.goal[1], 0.4 - 0.72 * (ring / _RIM_RING) ** 2
        ys = y + (points[:, 1] - y) * (1 - 0.65 * self.tilt) + self.tilt * self.area.height * lift
        return np.column_stack([points[:, 0], ys])


def _draw_tag(pen: Pen, text: str, at: XY, colour: str, align: float, area: Box) -> None:
    """Draws a label on a plate that hides the rings, as near `at` as the area allows."""
    width, half = width_of(text, Size.LABEL) + 16, 0.62 * Size.LABEL
    x, y = area.inset(4, half + 4, width + 4, half + 4).nearest((at[0] - align * width, at[1]))
    pen.box(Box(x, y - half, x + width, y + half), "panel", fill_opacity=0.9)
    pen.text(text, (x + 8, y), Size.LABEL, colour, LEFT)


class ValleyLane(Lane):
    """One descent on a contour map whose valley runs from left to right, with equal scales.

    Its `shot` starts `in_lane`. The others fill the track: the bowl from the `side` and `whole`
    from above, a `large` map, and a `close` one of the first steps. If the zigzag would be too
    flat or too short to see, the map is stretched, and `scale_note` then says so.
    """

    def __init__(self, facts: MomentumFacts, run: Run, panel: Box, colour: str, name: str) -> None:
        super().__init__(panel, run, colour)
        self._cost, self._name, self._path = facts.view.cost, name, np.array(facts.path(run))
        self._rise = float(self._cost(run[0]) - self._cost.least)
        area, (along, across) = self.body.grown(-2), facts.path(facts.plain)[0]
        tallest = area.height / (_ABOVE + _BELOW) / across
        scale = min(tallest, (area.width - 260) / -along) if along else tallest
        scales, self._distortion = (scale, scale), ""
        if across * scale < _LEAST_ZIGZAG:
            scales = scale, 2 * _LEAST_ZIGZAG / across
            self._distortion = say("widened", "not to scale: the bowl is much narrower")
        elif facts.follows_a_valley and 0 < -along * scale < _LEAST_JOURNEY:
            scales = 2 * _LEAST_JOURNEY / -along, scale
            self._distortion = say("lengthened", "not to scale: stretched along the valley")
        self._frame(facts, area, scales)
        self.shot = Knob(self.in_lane)
        status = self.head_row.columns(2, 0)[1]
        self.heading = Sketch(TRACK, self._draw_heading, Layer.TEXT)
        self.status = live_text(lambda: progress(self.guess), status, Size.TEXT, RIGHT)
        self.map = Sketch(TRACK, self._draw_map, Layer.BACKDROP)
        self.labels, self.close_labels = self._labels(RIGHT), self._labels(LEFT)
        self.scale_note = Sketch(TRACK, self._draw_scale_note, Layer.SHADING)
        self.marble = Sketch(TRACK, self._draw_marble, Layer.MARBLE)

    def _frame(self, facts: MomentumFacts, lane: Box, scales: XY) -> None:
        """Works out the shots, which all stretch the map in the same proportion."""
        first = np.array(facts.path(facts.plain)[: FIRST_STEPS + 1]) * scales
        journey, height = -float(first[0, 0]), float(first[0, 1])
        track = TRACK.inset(top=self.head_row.height).grown(-2)

        def shot(area: Box, zoom: float, x: float, raised: float = 0) -> MapShot:
            y = area.middle[1] - raised * zoom * height * (_BELOW - _ABOVE) / 2
            return MapShot(area, (x, y), (zoom * scales[0], zoom * scales[1]))

        self.in_lane = shot(lane, 1, lane.middle[0] - 70 + journey / 2, 1)
        tallest = track.height / (_ABOVE + _BELOW) / height
        zoom = min(tallest, (track.width - 260) / max(journey, 1))
        self.large = shot(track, zoom, track.middle[0] - 70 + zoom * journey / 2)
        zoom = min(tallest, (track.width - 440) / max(float(np.ptp(first[:, 0])), 1))
        self.close = shot(track, zoom, track.left + 340 + zoom * journey, 1)
        wide, tall = self._reaches(_RIM_RING, scales)
        zoom = min(0.4 * track.height / tall, 0.42 * track.width / wide if wide else np.inf)
        self.whole = shot(track, zoom, track.middle[0])._replace(surroundings=0.0)
        self.side = self.whole._replace(tilt=1.0)

    def _reaches(self, ring: float, scales: XY) -> XY:
        """Half a ring's length and half its width. The length is 0 if the valley has no ends."""
        along, across = (
            scale * ring / _START_RING * (2 * self._rise / float(each)) ** 0.5 if each else 0.0
            for each, scale in zip(self._cost.curvatures, scales, strict=True)
        )
        return along, across

    def step(self, number: int) -> Segment:
        """Where the step with this number begins and ends on the frame, in the current shot."""
        (x, y), (next_x, next_y) = self.shot.value.placed(self._path[number - 1 :][:2]).tolist()
        return (x, y), (next_x, next_y)

    def _draw_heading(self, pen: Pen, drawn: float) -> None:
        area = self.shot.value.area
        at = area.left + 4, area.top - 2 - self.head_row.height / 2
        pen.text(self._name, at, Size.TEXT, self.colour, LEFT, area.width / 2)

    def _draw_map(self, pen: Pen, drawn: float) -> None:
        shot = self.shot.value
        area, (x, y) = shot.area, shot.goal
        with pen.faded(shot.surroundings):
            pen.box(area, "panel", "grid")
        with pen.faded(3 * shot.tilt - 2):
            self._draw_wall(pen, shot, drawn)
        for third in range(3 * _RINGS, 0, -1):
            ring = third / 3
            # From the side, more rings fill in the bowl's wall.
            shown = (shot.tilt / 2 if third % 3 else 1) * clamped(3 * drawn * _RINGS - third + 1)
            with pen.faded(shown * (shot.surroundings if ring > _RIM_RING else 1)):
                if pen.shows:
                    self._draw_ring(pen, shot, ring)
        with pen.faded(0.6 * shot.surroundings):
            pen.line([(area.left, y), (min(x, area.right), y)], "muted", 2, DASHED)
        if self._cost.best_line and x < area.right - LARGE_STAR:
            ((x, y),) = shot.tipped(np.array([shot.goal]), 0)
            pen.star((x, y), LARGE_STAR * drawn)

    def _draw_ring(self, pen: Pen, shot: MapShot, ring: float) -> None:
        area, (x, y), (wide, tall) = shot.area, shot.goal, self._reaches(ring, shot.scales)
        wide = wide or np.inf
        # A ring that is cut off closes just outside the map.
        left, right = max(area.left - 0.1, x - wide), min(area.right + 0.1, x + wide)
        if left < right:
            xs = left + (right - left) * (1 - np.cos(np.linspace(0, np.pi, 60))) / 2
            half = tall * np.sqrt(np.maximum(0, 1 - ((xs - x) / wide) ** 2))
            outline = np.column_stack([[*xs, *xs[::-1]], [*(y - half), *(y + half[::-1])]])
            draw_ring(pen, shot.tipped(outline, ring), ring / _RINGS, area)

    def _draw_wall(self, pen: Pen, shot: MapShot, drawn: float) -> None:
        """The bowl's outline from the side, and an arrow that says what its height means."""
        area, (x, y), wide = shot.area, shot.goal, self._reaches(_RIM_RING, shot.scales)[0]
        if pen.shows and wide:
            shares = np.linspace(-1, 1, 61) * clamped(drawn * _RINGS / _RIM_RING)
            points = np.column_stack([x + wide * shares, np.full(len(shares), y)])
            pen.line(shot.tipped(points, _RIM_RING * shares), "cost", 4)
        pen.arrow(area.at(0.03, 0.9), area.at(0.03, 0.04), "axis", 4)
        at = area.left + 4, area.top - 16
        pen.text(say("height_axis", "worse fit"), at, Size.LABEL, align=LEFT)

    def _labels(self, align: float) -> Figure:
        def draw(pen: Pen, drawn: float) -> None:
            (area, (_, y), *_), side = self.shot.value, say("side", "steep side")
            for text, at in (side, area.top), (say("valley", "valley"), y), (side, area.bottom):
                _draw_tag(pen, text, (area.at(align, 0)[0], at), "text", align, area)

        return Sketch(TRACK, draw, Layer.SHADING)

    def _draw_scale_note(self, pen: Pen, drawn: float) -> None:
        if self._distortion:
            # Across from the labels.
            align = RIGHT if self.shot.value == self.close else LEFT
            at = self.shot.value.area.inset(14, 0, 14, 24).at(align, 1)
            pen.text(self._distortion, at, Size.NOTE, align=align)

    def _draw_marble(self, pen: Pen, drawn: float) -> None:
        shot = self.shot.value
        path = shot.placed(path_so_far(self._path, self.run.index_at(self.guess.position)))
        path = shot.tipped(path, _START_RING).clip(shot.area[:2], shot.area[2:])
        draw_trail(pen, path, self.colour, 4)
        pen.discs(path[:-1][:_MARKED_STEPS], 5, self.colour)
        pen.ball((path[-1, 0], path[-1, 1]), (MARBLE_RADIUS + 2) * drawn, self.colour)


def _named_arrow(
    lane: ValleyLane, arrow: Segment, colour: str, name: str, at: XY, align: float
) -> Figure:
    """An arrow on the lane's map, which grows when revealed, and then has its name at `at`."""
    area = lane.shot.value.area

    def draw(pen: Pen, drawn: float) -> None:
        pen.arrow(arrow[0], between(*arrow, drawn), colour, 8, kind="step")
        with pen.faded(3 * drawn - 1):
            _draw_tag(pen, name, at, colour, align, area)

    return Sketch(TRACK, draw, Layer.MEASURES)


def step_arrows(lane: ValleyLane, kept: Segment, downhill: Segment, percent: str) -> list[Figure]:
    """The named arrows of a step with momentum: what is kept, the step downhill, and their sum."""
    (here, _), (_, end) = kept, downhill
    left, right = (here[0] - 20, between(*kept, 0.5)[1]), (end[0] + 12, between(*downhill, 0.4)[1])
    share = say("kept", "kept: {percent}", percent=percent)
    return [
        _named_arrow(lane, kept, "gap", share, left, RIGHT),
        _named_arrow(lane, downhill, "line", say("downhill", "downhill"), right, LEFT),
        _named_arrow(lane, (here, end), lane.colour, _NEW_STEP, beside(end, 20, -40), LEFT),
    ]


def step_parts(lane: ValleyLane, count: int, across: bool) -> Figure:
    """The parts of the lane's first steps across the valley, or along it, revealed in turn."""
    steps, area = [lane.step(n + 1) for n in range(count)], lane.shot.value.area
    corners = [(start, (start[0], end[1]), end) for start, end in steps]
    below = corners[0][1][1] + 48
    if across:
        name, colour = say("wasted", "across: to and fro"), "warning"
    else:
        name, colour, below = say("onward", "along: always onward"), "text", below + 52

    def draw(pen: Pen, drawn: float) -> None:
        for index, (start, corner, end) in enumerate(corners):
            tail, tip = (start, corner) if across else (corner, end)
            pen.arrow(tail, between(tail, tip, clamped(drawn * count - index)), colour, 8)
        with pen.faded(drawn * count):
            _draw_tag(pen, name, (steps[0][0][0] - 8, below), colour, LEFT, area)

    return Sketch(TRACK, draw, Layer.MEASURES)


class ArrowSum(Figure):
    """The parts of some arrows across the valley, or along it, set tip to tail in a close-up.

    `reveal()` flies each part in from its arrow on the map, and then draws their sum.
    """

    def __init__(
        self, arrows: Sequence[Segment], colours: Sequence[str], across: bool, slot: Box
    ) -> None:
        """`colours` has one for each arrow, and then one for their sum."""
        super().__init__(Box.joining([slot, TRACK]), z_index=Layer.POINTERS)
        self._colours, axis = colours, int(across)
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
        name, colour = _NEW_STEP, self._colours[-1]
        with pen.faded(summed):
            pen.lines(self._links, "axis", 2, DASHED)
            at = max(tail[0], tip[0]) + 20, (tail[1] + tip[1]) / 2
            pen.text(name, at, Size.LABEL, colour, LEFT, self._slot.right - at[0] - 4)
        pen.arrow(tail, between(tail, tip, summed), colour, 8, kind="sum")
