"""The 3D cost surface with the figures that stand on it: marbles, trails, pins and labels."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.floor import floor_of
from costbowl.scenes.parts.surface.surface_plot import SurfacePlot
from costbowl.scenes.parts.surface.terrain import Terrain
from costbowl.scenes.parts.surface.trails import visible_runs


class Bowl(SurfacePlot):
    """A 3D plot of the cost, with methods that each make a figure to stand on it."""

    def shadow(self, guess: Guess, colour: Colour = "line") -> Figure:
        """Makes a dot on the floor under the guess, with guides to the axes and any trail."""

        def draw(pen: Pen, drawn: float) -> None:
            view = self.view
            if not view.floor_opacity:
                return
            if guess.run:
                trail = self._trail(guess)
                with pen.faded(0.75 * view.floor_opacity):
                    pen.curves(
                        visible_runs(view.floor(trail), view.cutaway.margin_at(trail) > 0),
                        colour,
                        3,
                    )
            point = self._place(guess.line)
            centre = view.floor(point[np.newaxis])
            if np.abs(point).max() <= 1 and self.panel.holds(Box.around(centre).grown(8)):
                with pen.faded(view.floor_opacity):
                    with pen.faded(drawn):
                        floor_of(view, self._ticked.value, self.panel).draw_guides(pen, point)
                    pen.discs(centre, 8 * drawn, colour, kind="shadow")

        return Sketch(self.panel, draw, Layer.SHADING)

    def pins(
        self, lines: Callable[[], Sequence[Line]], colour: Colour = "cost", opacity: float = 0.22
    ) -> Figure:
        """Makes a pin as high as J on each line's point. `reveal()` raises them in turn.

        The stems of a crowd of pins have this `opacity`.
        """

        @lru_cache(maxsize=1)
        def placed(terrain: Terrain, count: int) -> Array:
            return np.array([self._place(line) for line in lines()])

        def draw(pen: Pen, drawn: float) -> None:
            if not (count := len(lines())):
                return
            view = self.view
            points = placed(view.terrain, count)
            shares = np.array([stagger(drawn, index, count) for index in range(count)])
            feet = view.floor(points)[shares > 0]
            heads = view.raised(points, view.terrain.height(points) * shares)[shares > 0]
            many = count >= 10
            with pen.faded(opacity if many else 0.7):
                for foot, head in zip(feet, heads, strict=True):
                    pen.curves([np.array([foot, head])], colour, 2, faint=many)
            pen.discs(heads, 4.5 if many else 7, colour)

        return Sketch(self.panel, draw, Layer.LINES)

    def cross_section(self, colour: Colour = "gap") -> Figure:
        """Makes the curve across the valley through its lowest point.

        `reveal()` swivels it until it faces `side_view`, where its steep sides can be compared
        with the gentle valley behind them.
        """

        def draw(pen: Pen, drawn: float) -> None:
            view, terrain = self.view, self.terrain
            offsets = np.linspace(-1, 1, 41) * terrain.half_width(view.cutaway.top)
            heights = terrain.height(terrain.centre + np.outer(offsets, terrain.axes[1]))
            turn = drawn * np.pi / 2
            direction = np.array([np.sin(turn) * view.shot.stretch, np.cos(turn)]) @ terrain.axes
            curve = view.raised(terrain.centre + np.outer(offsets, direction), heights)
            pen.line(curve, colour, 5, kind="section")

        return Sketch(self.panel, draw, Layer.LINES)
