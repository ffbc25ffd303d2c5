"""Contour maps for arrows, on which changes of the slope and the intercept add up to one."""

from math import copysign

from costbowl.core.framing.gradient_map import zoomed
from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, between
from costbowl.scenes.engine.knob import clamped
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import Segment, arrows
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.surface.light import height_colour


class RingMap(ContourMap):
    """A contour map with equal scales and unfilled rings, on which arrows stand out."""

    def __init__(self, cost: QuadraticCost, window: Window, panel: Box) -> None:
        super().__init__(cost, window, panel, equal_scales=True)
        self._cost, self._window = cost, window

    def zoom_to(self, other: "RingMap", guess: Guess) -> Figure:
        """A figure of this map with its marble, which `reveal()` zooms until it is the other."""

        def draw(pen: Pen, drawn: float) -> None:
            now = RingMap(self._cost, zoomed(self._window, other._window, drawn), self.panel)
            for figure in (now, now.rings, now.marble(guess)):
                figure.draw(pen)

        return Sketch(self.panel, draw)

    def _draw_rings(self, pen: Pen, drawn: float) -> None:
        """Draws the contours as lines, coloured by their height."""
        for level, paths in self.terrain.contours.items():
            with pen.faded(drawn):
                colour = height_colour(pen, 0.35 + 0.65 * self.terrain.share_of_rise(level))
                pen.lines([self._placed(path) for path in paths], colour, 2.5, kind="contour")


class VectorMap(RingMap):
    """A map of the vector from one line to another. Its `labels` keep off the arrows."""

    def __init__(
        self, cost: QuadraticCost, window: Window, panel: Box, tail: Line, tip: Line, *others: Line
    ) -> None:
        """`others` are lines to which the clip will draw routes of its own."""
        super().__init__(cost, window, panel)
        self.tail, self.tip = tail_at, tip_at = self.point_of(tail), self.point_of(tip)
        # The vector's direction along each axis of the frame, as 1 or −1.
        self.way = copysign(1, tip_at[0] - tail_at[0]), copysign(1, tip_at[1] - tail_at[1])
        self._corners = (tip_at[0], tail_at[1]), (tail_at[0], tip_at[1])
        ends = tip_at, *self._corners, *map(self.point_of, others)
        routes: list[Segment] = [(tail_at, end) for end in ends]
        routes += [(corner, tip_at) for corner in self._corners]
        self.labels = LabelPlacer(self.area, routes, size=Size.TEXT)

    def components(self, by_w: str, by_b: str) -> Figure:
        """A figure of the vector's two parts with these labels. `reveal()` draws one at a time."""
        middles = [between(self.tail, corner, 0.6) for corner in self._corners]
        sides: list[XY] = [(0, -1.4 * self.way[1]), (-self.way[0], 0)]
        labels = list(map(self.labels.place, (by_w, by_b), middles, sides))

        def draw(pen: Pen, drawn: float) -> None:
            for index, colour in enumerate(("slope", "intercept")):
                share = clamped(2 * drawn - index)
                pen.arrow(self.tail, between(self.tail, self._corners[index], share), colour, 6)
                with pen.faded(3 * share):
                    labels[index].draw(pen)

        return Sketch(self.panel, draw, z_index=Layer.DOTS)

    def vector(self, name: str, colour: str) -> Figure:
        """A figure of the whole vector, with its name beyond its tip."""
        label = self.labels.place(name, self.tip, (1.3 * self.way[0], 0))

        def draw(pen: Pen, drawn: float) -> None:
            with pen.faded(drawn):
                pen.lines([(corner, self.tip) for corner in self._corners], "muted", 1.5, DASHED)
                label.draw(pen)
            pen.arrow(self.tail, between(self.tail, self.tip, drawn), colour, 8, kind="vector")

        return Sketch(self.panel, draw, z_index=Layer.DOTS)

    def arrow_to(self, line: Line, colour: str) -> Figure:
        """A figure of a plain arrow from the vector's tail, which stops short of a marble here."""
        end = between(self.tail, self.point_of(line), 0.93)
        return arrows(self.panel, [(self.tail, end)], colour, 6, Layer.LINES)
