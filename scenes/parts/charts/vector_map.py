"""Contour maps for arrows, on which changes of the slope and the intercept add up to one."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import copysign

import numpy as np

from costbowl.core.framing.gradient_map import zoomed
from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, between
from costbowl.scenes.engine.knob import clamped, mix
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import Segment
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.surface.light import height_colour
from costbowl.scenes.parts.surface.terrain import CORNERS
from costbowl.scenes.parts.text.terms import NAMED_B, NAMED_W

say = messages("map")

_MARBLE_ROOM = 24
# Contours beyond the window's rim, in multiples of the rim's distance from the bottom.
_OUTER_RINGS = 1.15, 1.35, 1.6, 2, 2.5, 3.2, 4, 5


class RingMap(ContourMap):
    """A contour map with equal scales, dimly shaded by height so that arrows stand out."""

    def __init__(self, cost: QuadraticCost, window: Window, panel: Box) -> None:
        super().__init__(cost, window, panel, (NAMED_W, NAMED_B), equal_scales=True)
        self._cost, self._window = cost, window

    def zoom_to(self, other: "RingMap", guess: Guess) -> Figure:
        """A figure of this map with its marble, which `reveal()` zooms until it is the other."""

        def draw(pen: Pen, drawn: float) -> None:
            now = RingMap(self._cost, zoomed(self._window, other._window, drawn), self.panel)
            # Its ticks are marked with this number, which must not vary from draw to draw.
            now.serial = self.serial
            for figure in (now, now.rings, now.marble(guess)):
                figure.draw(pen)

        return Sketch(self.panel, draw)

    def placer(self, visited: Sequence[Line], routes: Sequence[Segment] = ()) -> LabelPlacer:
        """A placer of labels that avoids the ★, these routes, and a marble at these lines."""
        marbles = np.array([self.point_of(line) for line in visited])
        x, y = self._placed(self.terrain.centre).tolist()
        star = Box(x, y, x, y).grown(self.star_radius)
        across = (star.at(0, 0), star.at(1, 1)), (star.at(0, 1), star.at(1, 0))
        return LabelPlacer(self.area, [*routes, *across], (marbles, _MARBLE_ROOM))

    def heights(self, labels: LabelPlacer) -> Figure:
        """A figure that names the low ground and the high, with the ★ if it is on the map."""
        terrain = self.terrain
        has_star = self._cost.best_line is not None and np.abs(terrain.centre).max() < 0.9
        grid = np.array(list(product(np.linspace(-0.85, 0.85, 9), repeat=2)))
        ranked = grid[np.argsort(terrain.height(grid), kind="stable")]
        low, high = self._placed(np.array([terrain.centre if has_star else ranked[0], ranked[-1]]))
        bottom = low[0], low[1]
        words = say("lowest", "lowest cost") if has_star else say("low", "low cost")
        names = [
            labels.place(words, bottom, (-1.4, 0)),
            labels.place(say("high", "high cost"), (high[0], high[1]), (0, 0)),
        ]

        def draw(pen: Pen, drawn: float) -> None:
            for name in names:
                name.draw(pen)
            if has_star:
                pen.line([names[0].box.nearest(bottom), bottom], "text", 2)
                self._draw_star(pen, drawn)

        return Sketch(self.panel, draw, z_index=Layer.LINES)

    @cached_property
    def _bands(self) -> list[tuple[list[Array], list[Array]]]:
        """The ground below each contour that is on the map, and the contour, highest first."""
        terrain, top = self.terrain, self.terrain.height(CORNERS).max()
        outer = (mix(terrain.lowest, 1.0, times**2) for times in _OUTER_RINGS)
        levels = (level for level in (*terrain.contours, *outer) if level < top)
        return [(terrain.regions(level), terrain.contour(level)) for level in levels][::-1]

    def _draw_rings(self, pen: Pen, drawn: float) -> None:
        """Draws the bands between the contours, from the highest down."""
        with pen.faded(drawn):
            for rank, (regions, paths) in enumerate([([CORNERS], []), *self._bands]):
                colour = pen.dimmed(height_colour(pen, 1 - rank / max(1, len(self._bands))), 0.6)
                for region in regions:
                    pen.polygon(self._placed(region), colour, kind="surface")
                pen.lines([self._placed(path) for path in paths], "background", 2, kind="contour")


class VectorMap(RingMap):
    """A map of the vector from one line to another. Its `labels` keep off the arrows."""

    def __init__(
        self, cost: QuadraticCost, window: Window, panel: Box, tail: Line, tip: Line, opposite: Line
    ) -> None:
        """`opposite` is a line straight behind the tail, for `turned_round`."""
        super().__init__(cost, window, panel)
        self.tail, self.tip = tail_at, tip_at = self.point_of(tail), self.point_of(tip)
        # The vector's direction along each axis of the frame, as 1 or −1.
        self.way = copysign(1, tip_at[0] - tail_at[0]), copysign(1, tip_at[1] - tail_at[1])
        self._corners = (tip_at[0], tail_at[1]), (tail_at[0], tip_at[1])
        self._opposite = self.point_of(opposite)
        ends = tip_at, *self._corners, self._opposite
        routes: list[Segment] = [(tail_at, end) for end in ends]
        routes += [(corner, tip_at) for corner in self._corners]
        self.labels = self.placer([mix(opposite, tip, n / 20) for n in range(17)], routes)

    def components(self, by_w: str, by_b: str) -> Figure:
        """A figure of the vector's two parts with these labels. `reveal()` draws one at a time."""
        middles = [between(self.tail, corner, 0.75) for corner in self._corners]
        sides: list[XY] = [(0, -1.15 * self.way[1]), (-self.way[0], 0)]
        labels = list(map(self.labels.place, (by_w, by_b), middles, sides))

        def draw(pen: Pen, drawn: float) -> None:
            for index, colour in enumerate(("slope", "intercept")):
                share = clamped(2 * drawn - index)
                pen.arrow(self.tail, between(self.tail, self._corners[index], share), colour, 6)
                with pen.faded(3 * share):
                    pen.line([self._corners[index], self.tip], colour, 2, DASHED)
                    labels[index].draw(pen)

        return Sketch(self.panel, draw, z_index=Layer.DOTS)

    def vector(self, name: str, colour: str) -> Figure:
        """A figure of the whole vector, with its name beyond its tip."""
        label = self.labels.place(name, self.tip, (self.way[0], 0))

        def draw(pen: Pen, drawn: float) -> None:
            with pen.faded(drawn):
                label.draw(pen)
            pen.arrow(self.tail, between(self.tail, self.tip, drawn), colour, 8, kind="vector")

        return Sketch(self.panel, draw, z_index=Layer.DOTS)

    def turned_round(self, name: str, colour: str) -> Figure:
        """A figure of a named arrow to the opposite line. `reveal()` swings it from the vector."""
        label = self.labels.place(name, self._opposite, (-1.3 * self.way[0], 0))
        tail, end = complex(*self.tail), complex(*self._opposite)

        def draw(pen: Pen, drawn: float) -> None:
            tip = tail + 0.93 * (end - tail) * 1j ** (2 * drawn - 2)
            pen.arrow(self.tail, self.area.nearest((tip.real, tip.imag)), colour, 8, kind="step")
            with pen.faded(5 * drawn - 4):
                label.draw(pen)

        return Sketch(self.panel, draw, z_index=Layer.DOTS)
