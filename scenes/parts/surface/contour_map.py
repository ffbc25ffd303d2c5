"""A contour map: the surface of any objective, from straight above."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Objective
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.height_field import HeightField
from costbowl.scenes.parts.surface.light import height_colour
from costbowl.scenes.parts.surface.sampled_field import SampledField
from costbowl.scenes.parts.surface.terrain import Terrain
from costbowl.scenes.parts.surface.trails import (
    contour_colour,
    marked_steps,
    uncrowded,
    visible_runs,
)

# Its points show round a marble that lands on it.
LARGE_STAR = 32


class ContourMap(Axes):
    """An objective's contour map on axes of w and b. `rings` and `star` are figures of their own.

    The star marks the lowest known minimum.
    With `equal_scales`, a unit of w is as long as a unit of b, so that a narrow bowl looks narrow
    and the gradient crosses the rings at right angles; the window is widened to fill the panel. A
    square window always has equal scales.
    """

    def __init__(
        self,
        cost: Objective,
        window: Window,
        panel: Box,
        names: tuple[str, str] | None = None,
        equal_scales: bool = False,
    ) -> None:
        names = names or window.names
        if equal_scales:
            window = _widened(window, Axes(panel, window.w, window.b, *names).area)
        super().__init__(panel, window.w, window.b, *names)
        if equal_scales or window.w.span == window.b.span:
            area, aspect = self.area, float(window.w.span / window.b.span)
            wide = max(0, area.width - area.height * aspect) / 2
            tall = max(0, area.height - area.width / aspect) / 2
            self.area = area.inset(wide, tall, wide, tall)
        self.terrain, self.star_radius = _height_field(cost, window), 20
        self.rings = Sketch(panel, self._draw_rings, z_index=Layer.BACKDROP)
        self.star = Sketch(panel, self._draw_star, z_index=Layer.DOTS)

    def point_of(self, line: Line) -> XY:
        """Where a line is on the frame."""
        return self.at(*self.terrain.window.coordinates(line))

    def marble(self, guess: Guess, colour: Colour = "line", radius: float = 14) -> Figure:
        """The guess as a point, with its trail during a descent."""

        @lru_cache(maxsize=1)
        def steps_taken(run: Run, step: int) -> tuple[Array, Array]:
            steps = marked_steps(self.terrain, run, step)
            markers = uncrowded(self._placed(steps[np.abs(steps).max(axis=1) <= 1]))
            return self.terrain.trail(run, step), markers

        def draw(pen: Pen, drawn: float) -> None:
            if guess.run:
                taken, markers = steps_taken(guess.run, guess.step)
                ahead = self.terrain.trail(guess.run, guess.position)[len(taken) - 1 :]
                # As two marks, only the step under way is repainted.
                for trail in (taken, np.concatenate([taken[-1:], ahead])):
                    inside = np.abs(trail).max(axis=1) <= 1
                    pen.lines(visible_runs(self._placed(trail), inside), colour, 3, kind="trail")
                pen.discs(markers, 5, colour)
            if max(map(abs, self.terrain.place(guess.line))) <= 1:
                pen.ball(self.point_of(guess.line), radius * drawn, colour)

        return Sketch(self.panel, draw, z_index=Layer.MARBLE, body_kind="marble")

    def star_on(self, line: Line) -> Figure:
        """Makes a ★ at a line's point."""

        def draw(pen: Pen, drawn: float) -> None:
            pen.star(self.point_of(line), self.star_radius * drawn)

        return Sketch(self.panel, draw, z_index=Layer.DOTS)

    def _placed(self, points: Array) -> Array:
        return points * (self.area.width / 2, -self.area.height / 2) + self.area.middle

    def _draw_rings(self, pen: Pen, drawn: float) -> None:
        """Draws the contours up to the height `drawn`, and tints the regions inside them."""
        terrain = self.terrain
        levels = [level for level in terrain.contours if level <= drawn]
        for level in reversed(levels):
            for region in terrain.regions(level):
                share = (level - terrain.lowest) / (1 - terrain.lowest)
                colour = height_colour(pen, share)
                if isinstance(terrain, SampledField):
                    # It has many rings, whose tints would add up to one muddy colour.
                    pen.polygon(self._placed(region), pen.dimmed(colour, 0.72), kind="surface")
                else:
                    pen.polygon(self._placed(region), colour, fill_opacity=0.2)
        for level in levels:
            paths = [self._placed(path) for path in terrain.contours[level]]
            pen.lines(paths, contour_colour(pen, terrain, level), 2)

    def _draw_star(self, pen: Pen, drawn: float) -> None:
        if (minima := self.terrain.cost.minima) and drawn > 0:
            pen.star(self.point_of(minima[0]), self.star_radius * drawn)


def _widened(window: Window, area: Box) -> Window:
    """The window with one axis lengthened about its middle, to have the shape of the area."""
    width, height = round(area.width), round(area.height)
    unit = max(window.w.span / width, window.b.span / height)
    w, b = (
        Scale.about(scale.at(Fraction(1, 2)), unit * length / 2)
        for scale, length in ((window.w, width), (window.b, height))
    )
    return replace(window, w=w, b=b)


def _height_field(cost: Objective, window: Window) -> HeightField:
    """The objective over the window: in closed form if it is quadratic, or else sampled."""
    return Terrain(cost, window) if isinstance(cost, QuadraticCost) else SampledField(cost, window)
