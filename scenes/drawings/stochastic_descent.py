"""StochasticDescent's pictures: a map that zooms, the dots' pulls on it, and the tallies."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, written
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, between, clip_segment
from costbowl.scenes.engine.knob import Knob, stagger
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen, blend
from costbowl.scenes.parts.charts.dots import FEW_DOTS, draw_residuals
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.race import MARBLE_RADIUS
from costbowl.scenes.parts.surface.light import height_colour
from costbowl.scenes.parts.surface.terrain import Terrain
from costbowl.scenes.parts.surface.trails import visible_runs

say = messages("StochasticDescent")

_RING_RATIO, _SMALLEST_RING = 0.68, 30
_MARGIN = 45
_TAIL, _LONGEST_TRAIL, _SPECKS = 12, 60, 500
# Where the tally's columns end, as shares of its width.
_COLUMNS = 0.55, 0.72, 1.0


class Camera(NamedTuple):
    """The middle of a map, as an offset from the goal, and the log of its pixels to a unit."""

    w: float
    b: float
    zoom: float


class ZoomMap(Figure):
    """A contour map with equal scales and no ticks. Turn its `camera` to zoom.

    Its rings shrink by a fixed ratio, so that there are some in view however close it comes.
    """

    def __init__(self, cost: QuadraticCost, goal: Line, panel: Box, holding: Array) -> None:
        super().__init__(panel, z_index=Layer.BACKDROP)
        self._cost, self._goal = cost, goal
        self.area = panel.inset(2, NOTE_ROW + 4, 2, NOTE_ROW + 4)
        self.wide = self.framing(holding)
        self.camera = Knob(self.wide)
        self.star = Sketch(panel, self._draw_star, Layer.DOTS)

    def framing(self, offsets: Array) -> Camera:
        """The closest camera that holds these offsets from the goal."""
        low, high, room = offsets.min(axis=0), offsets.max(axis=0), self.area.grown(-_MARGIN)
        w, b = ((low + high) / 2).tolist()
        return Camera(w, b, -log(max((high - low) / (room.width, room.height))))

    def placed(self, offsets: Array) -> Array:
        """Where these offsets from the goal are on the frame."""
        w, b, zoom = self.camera.value
        places: Array = (offsets - (w, b)) * (exp(zoom), -exp(zoom)) + self.area.middle
        return places

    def point_of(self, line: Line) -> XY:
        """Where a line is on the frame."""
        x, y = self.placed(offsets_of([line], self._goal))[0].tolist()
        return x, y

    def holds(self, places: Array) -> NDArray[np.bool_]:
        """Which of these places are far enough inside the map for a marble."""
        room = self.area.grown(-MARBLE_RADIUS)
        inside = ((places > room[:2]) & (places < room[2:])).all(axis=-1)
        return np.asarray(inside)

    def draw(self, pen: Pen) -> None:
        """Draws the rings, the frame and the names of the axes."""
        area, (w, b, zoom) = self.area, self.camera.value
        half = np.array([area.width, -area.height]) / 2
        across, up = (
            Scale.about(goal + Fraction(offset), Fraction(abs(pixels) / exp(zoom)))
            for goal, offset, pixels in ((self._goal.w, w, half[0]), (self._goal.b, b, half[1]))
        )
        # The outermost ring is as far up the steep side as the wide map is long.
        radius = area.width * exp(zoom - self.wide.zoom)
        while radius > _SMALLEST_RING:
            if radius < 2 * area.width:
                rise = self._cost.curvatures[1] * Fraction(radius / exp(zoom)) ** 2 / 2
                height = Scale.between(Fraction(0), self._cost.least + rise)
                terrain = Terrain(self._cost, Window(across, up, height))
                colour = height_colour(pen, min(1, radius / area.width))
                for region in terrain.regions(1):
                    pen.polygon(region * half + area.middle, colour, fill_opacity=0.11)
                paths = [path * half + area.middle for path in terrain.contour(1)]
                pen.lines(paths, blend(colour, pen.rgb("text"), 0.15), 2, kind="contour")
            radius *= _RING_RATIO
        pen.box(area, stroke="axis")
        below, above = area.bottom + NOTE_ROW / 2 + 3, area.top - NOTE_ROW / 2 - 3
        pen.text(say("slope_axis", "slope →"), (area.right, below), Size.LABEL, "muted", RIGHT)
        name = say("intercept_axis", "↑ intercept")
        pen.text(name, (area.left, above), Size.LABEL, "muted", LEFT)

    def _draw_star(self, pen: Pen, drawn: float) -> None:
        if self._cost.best_line and self.holds(np.array(at := self.point_of(self._goal))):
            pen.star(at, 22 * drawn)

    def arrows(self, start: Line, ends: Sequence[Line], colour: str, width: float) -> Figure:
        """Arrows from one line's point to others'. `reveal()` grows them in turn."""
        offsets = offsets_of([start, *ends], self._goal)

        def draw(pen: Pen, drawn: float) -> None:
            tail, *tips = self.placed(offsets).tolist()
            few = len(tips) <= FEW_DOTS
            with pen.faded(1 if few else 0.7):
                for index, tip in enumerate(tips):
                    tip = between(tail, tip, stagger(drawn, index, len(tips), 0.25))
                    if seen := clip_segment(tail, tip, self.area.grown(-MARBLE_RADIUS)):
                        pen.arrow(*seen, colour, width if few else width - 1.5, kind="pull")

        return Sketch(self.panel, draw, Layer.MEASURES)

    def marble(self, guess: Guess, colour: str, kept: int = 0) -> Figure:
        """The guess as a marble. Its trail is a descent's latest steps, and the `kept` first."""

        def draw(pen: Pen, drawn: float) -> None:
            now = self.point_of(guess.line)
            if guess.run:
                step, taken = guess.step, guess.run.recorded
                early = self.placed(np.array(taken[: min(step, kept, _LONGEST_TRAIL) + 1]))
                latest = self.placed(np.array(taken[max(0, step - _TAIL) : step + 1]))
                for trail in (early, np.vstack([latest, now])):
                    pen.lines(visible_runs(trail, self.holds(trail)), colour, 3, kind="trail")
                pen.discs(early[self.holds(early)] if kept else [], 5, colour)
            if self.holds(np.array(now)):
                pen.ball(now, MARBLE_RADIUS * drawn, colour)

        return Sketch(self.panel, draw, Layer.MARBLE, body_kind="marble")

    def specks(self, run: Run, position: Callable[[], float], colour: str, first: int) -> Figure:
        """A speck for a sample of the run's steps, from the `first` as far as the position."""
        steps = np.unique(np.linspace(first, run.steps, _SPECKS).astype(int))
        offsets = np.array(run.recorded)[steps]

        def draw(pen: Pen, drawn: float) -> None:
            places = self.placed(offsets[steps <= position()])
            pen.discs(places[self.holds(places)], 3.5, colour, kind="speck")

        return Sketch(self.panel, draw, Layer.LINES)


def offsets_of(lines: Sequence[Line], goal: Line) -> Array:
    """How far each line's w and b are from the goal's."""
    return np.array([(float(line.w - goal.w), float(line.b - goal.b)) for line in lines])


def lit_dot(plot: DataPlot, guess: Guess, dot: Callable[[], Point], colour: str) -> Figure:
    """A ring round one dot, and its error. It need not be in the sample that the plot draws."""

    def draw(pen: Pen, drawn: float) -> None:
        x, y = plot.at(*dot())
        plot.draw_residual(pen, dot(), guess.line)
        pen.disc((x, y), plot.dot_radius + 1, colour, kind="lit")
        # At the left edge it keeps off the ticks.
        pen.ring((x, y), min(18, x - plot.area.left + 12), colour)

    return Sketch(plot.panel, draw, z_index=Layer.POINTERS)


def errors_read(plot: DataPlot, guess: Guess, share: Callable[[], float]) -> Figure:
    """The errors of this share of the dots, counted from the left."""
    order = np.argsort(plot.centres[:, 0], kind="stable")

    def draw(pen: Pen, drawn: float) -> None:
        rows = order[: int(share() * len(order))]
        (xs, ys), ends = plot.centres[rows].T, plot.on_line(guess.line)[rows, 1]
        draw_residuals(pen, xs, ys, ends, plot.gap_width)

    return Sketch(plot.panel, draw, z_index=Layer.GUIDES)


def _row(slot: Box, name: str, colour: str, cells: Callable[[], Sequence[str]]) -> Figure:
    def draw(pen: Pen, drawn: float) -> None:
        if name:
            pen.text(name, slot.at(0, 0.5), Size.DETAIL, colour, LEFT)
        for cell, end in zip(cells(), _COLUMNS, strict=True):
            pen.text(cell, slot.at(end, 0.5), Size.DETAIL, colour, RIGHT, kind="readout")

    return Sketch(slot.grown(4), draw, Layer.TEXT)


def tally_heads(slot: Box) -> Figure:
    """The heads of the tally's columns."""
    heads = say("dots_read", "dots read"), say("steps", "steps"), say("cost_axis", "cost @J")
    return _row(slot, "", "muted", lambda: heads)


def tally(
    slot: Box,
    name: str,
    colour: str,
    view: DataView,
    progress: Callable[[], tuple[int, int, Line]],
) -> Figure:
    """A live row of a descent's `progress`: the dots read, the steps taken, and its line's cost."""

    def cells() -> tuple[str, str, str]:
        read, steps, line = progress()
        cost = view.cost(line)
        write = Format.significant(cost, view.digits.significant) if cost else view.digits.cost
        return written(read), written(steps), write.about(cost)

    return _row(slot, name, colour, cells)


def rate_row(slot: Box, name: str, colour: str, share: Callable[[], float] = lambda: 1) -> Figure:
    """A descent's name, and a bar for the share of its first learning rate that is left."""
    left, middle = slot.at(0.85, 0.5)

    def draw(pen: Pen, drawn: float) -> None:
        pen.text(name, slot.at(0, 0.5), Size.DETAIL, colour, LEFT, room=0.6 * slot.width)
        pen.text(say("step_size", "step size"), (left - 12, middle), Size.DETAIL, align=RIGHT)
        right = left + (slot.right - left) * share()
        pen.box(Box(left, middle - 9, right, middle + 9), colour, kind="rate")

    return Sketch(slot.grown(4), draw, Layer.TEXT)
