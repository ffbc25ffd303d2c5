"""TwoDots' pictures: the two dots' names, and their tracks on a map that becomes a floor."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from costbowl.core.framing.objective_window import lines_through
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box, between, clip_segment
from costbowl.scenes.engine.knob import Knob, clamped, mix
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.surface.label import SurfaceLabel, shift_into
from costbowl.scenes.parts.surface.terrain import Terrain
from costbowl.scenes.parts.surface.trails import visible_runs

# Where along a track its name may go, in order of preference.
_SHARES = (0.15, 0.85, 0.25, 0.75, 0.08, 0.92, 0.35, 0.65)


class _Spot(NamedTuple):
    """A place for the name of a dot's track: a share of the way along it, and to one side."""

    # The name's box at the origin.
    extent: Box
    dot: Point
    share: float
    side: int


def hollow_dot(plot: DataPlot, dot: Point) -> Figure:
    """The outline of a dot that does not count yet."""
    at = plot.at(*dot)
    return Sketch(plot.panel, lambda pen, _: pen.ring(at, plot.dot_radius - 1, "data", 3))


def dot_name(plot: DataPlot, guess: Guess, dot: Point, letter: str, colour: str) -> Figure:
    """A dot's letter, which keeps to the side of the dot that is away from the line."""
    label = SurfaceLabel(letter, plot.at(*dot), Size.HEADING, colour)

    def draw(pen: Pen, drawn: float) -> None:
        left, right = plot.edge_heights(guess.line)
        way = np.array([plot.area.width, right - left])
        above = clamped((plot.y_at(guess.line(dot.x)) - label.at[1] - 2) / 6)
        for side, opacity in ((1, 1 - 2 * above), (-1, 2 * above - 1)):
            moved = label.moved(_aside(label.box, way, plot.dot_radius + 6) * side).kept_in(
                plot.area.grown(-6)
            )
            moved._replace(opacity=opacity).draw(pen)

    return Sketch(plot.panel, draw, Layer.CALLOUTS)


def guides(chart: ContourMap, guess: Guess) -> Figure:
    """Dashed lines from the guess's point on the map to its places on the two axes."""

    def draw(pen: Pen, drawn: float) -> None:
        x, y = chart.point_of(guess.line)
        pen.line([(x, y), (x, chart.area.bottom)], "slope", 3, DASHED)
        pen.line([(x, y), (chart.area.left, y)], "intercept", 3, DASHED)

    return Sketch(chart.panel, draw, Layer.GUIDES)


class TippingMap:
    """The dots' `tracks` and their `names`, on a map that `tipped` lays onto the bowl's floor."""

    def __init__(
        self,
        chart: ContourMap,
        bowl: Bowl,
        dots: Sequence[Point],
        names: Sequence[str],
        colours: Sequence[str],
    ) -> None:
        self._chart, self._bowl, self._dots = chart, bowl, dots
        self._panel = Box.joining([chart.panel, bowl.panel])
        self.tipped = Knob(0.0)
        self.grid = Sketch(self._panel, self._draw_grid, Layer.AXES)
        labels = [
            SurfaceLabel(name, (0, 0), Size.NOTE, colour)
            for name, colour in zip(names, colours, strict=True)
        ]
        self.tracks = [self._track(*each) for each in zip(dots, colours, strict=True)]
        self._named: list[_Spot] = []
        for dot, label in zip(dots, labels, strict=True):
            spots = (_Spot(label.box, dot, *each) for each in product(_SHARES, (-1, 1)))
            self._named.append(min(spots, key=self._crowding))
        self.names = [self._name(*each) for each in zip(labels, self._named, strict=True)]

    def point(self, guess: Guess) -> Figure:
        """The guess as a point, which tips with the map."""

        def draw(pen: Pen, drawn: float) -> None:
            ((x, y),) = self._at([guess.line], self.tipped.value).tolist()
            pen.ball((x, y), 14 * drawn, "line")

        return Sketch(self._panel, draw, Layer.MARBLE, body_kind="marble")

    def _at(self, lines: Sequence[Line], tipped: float) -> Array:
        upright = np.array([self._chart.point_of(line) for line in lines])
        flat = np.array([self._bowl.on_floor(line) for line in lines])
        places: Array = upright + (flat - upright) * tipped
        return places

    def _ends(self, dot: Point, tipped: float) -> Array:
        """The ends of a track, which lengthens as it tips if the floor is deeper than the map."""
        upright = self._at(lines_through(dot, self._chart.terrain.window), 0)
        flat = self._at(lines_through(dot, self._bowl.window.value), 1)
        return upright + (flat - upright) * tipped

    def _track(self, dot: Point, colour: str) -> Figure:
        def draw(pen: Pen, drawn: float) -> None:
            start, end = self._ends(dot, self.tipped.value).tolist()
            if inside := clip_segment(start, end, self._panel.grown(-4)):
                pen.line([inside[0], between(*inside, drawn)], colour, 5, kind="track")

        return Sketch(self._panel, draw, Layer.LINES)

    def _name(self, label: SurfaceLabel, spot: _Spot) -> Figure:
        def box() -> Box:
            return self._box(spot, self.tipped.value)

        def draw(pen: Pen, drawn: float) -> None:
            moved = label.moved(np.subtract(box().middle, spot.extent.middle))
            moved._replace(opacity=self._bowl.clear_of_marbles(box())).draw(pen)

        return self._bowl.keep_clear(Sketch(self._panel, draw, Layer.CALLOUTS), box)

    def _box(self, spot: _Spot, tipped: float) -> Box:
        start, end = self._ends(spot.dot, tipped)
        at = start + (end - start) * spot.share + _aside(spot.extent, end - start, 12) * spot.side
        box, room = spot.extent.shifted(*at), mix(self._chart.area, self._bowl.panel, tipped)
        return box.shifted(*shift_into(box, room.grown(-8)))

    def _crowding(self, spot: _Spot) -> int:
        """How badly a name there meets the tracks, the other name, or the first dot's trough."""
        crowding = 0
        for tipped in (0, 1):
            box = self._box(spot, tipped).grown(6)
            tracks = [self._ends(dot, tipped).tolist() for dot in self._dots]
            crowding += 3 * sum(bool(clip_segment(start, end, box)) for start, end in tracks)
            crowding += 9 * sum(
                box.overlaps(self._box(other, tipped).grown(12)) for other in self._named
            )
        return crowding + 2 * bool(box.top < tracks[0][0][1])

    def _draw_grid(self, pen: Pen, drawn: float) -> None:
        window, tipped = self._chart.terrain.window, self.tipped.value
        w, b = window.w, window.b
        ends = [[(tick, b.low), (tick, b.high)] for tick in (w.low, *w.ticks, w.high)]
        ends += [[(w.low, tick), (w.high, tick)] for tick in (b.low, *b.ticks, b.high)]
        for pair in ends:
            start, end = self._at([window.line_at(*each) for each in pair], tipped).tolist()
            inside = clip_segment(start, end, self._panel.grown(-4))
            pen.line(inside or [], pen.dimmed("axis", 0.6), 2, kind="grid")


def bent_track(bowl: Bowl, dot: Point, colour: str) -> Figure:
    """A dot's track where it lies on the surface, so that it bends as the surface does."""
    start, end = (bowl.terrain.place(line) for line in lines_through(dot, bowl.window.value))
    points = np.linspace(start, end, 161)

    def draw(pen: Pen, drawn: float) -> None:
        view = bowl.view
        runs = visible_runs(view.surface(points), view.terrain.height(points) <= 1)
        for shade, width in (("background", 12), (colour, 7)):
            pen.lines(runs, shade, width, kind="bent")

    return Sketch(bowl.panel, draw, Layer.MEASURES)


def outline(bowl: Bowl, cost: QuadraticCost) -> Figure:
    """The dashed edge of another cost's surface, to show where the surface used to be."""
    terrain = Terrain(cost, bowl.window.value)
    edge = terrain.lifted(terrain.region(1))

    def draw(pen: Pen, drawn: float) -> None:
        with pen.faded(0.5):
            pen.line(bowl.view.project(np.vstack([edge, edge[:1]])), "muted", 2, DASHED, "grid")

    return Sketch(bowl.panel, draw, Layer.SHADING)


def _aside(box: Box, way: Array, gap: float) -> Array:
    """The shift that takes a box clear of a line that runs this way through it, to its right."""
    normal = np.array([-way[1], way[0]]) / np.hypot(*way)
    shift: Array = normal * (np.abs(normal) @ (box.width, box.height) / 2 + gap)
    return shift
