"""The cost surface in 3D, bowl and trough alike, and the things that sit on it."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import Animation, AnimationGroup
from numpy.typing import NDArray

from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import Cost, Line
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import Knob, ease, stagger, steady
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl_scales import draw_floor, draw_post, margins
from costbowl.scenes.parts.surface.ground import contour_colour, marked_steps, spaced, stretches
from costbowl.scenes.parts.surface.projection import Fit, Projection, side_of
from costbowl.scenes.parts.surface.terrain import Terrain, cut_paths, cut_polygon, refined
from costbowl.scenes.parts.surface.walls import draw_wall

# A marble that flies over the rim has faded out by this height.
_GONE = 1.22


class Bowl:
    """`floor`, `post` (the J scale), `rings`, `surface` and `star` are figures; so is what the
    methods make. `surface.reveal()` grows it from the bottom.

    The camera is at `turn`, from 0 to 1. Turn `cost` to change the surface's shape.
    """

    def __init__(self, cost: Cost, window: Window, panel: Box, turn: float = 0.0) -> None:
        self.panel = panel
        self.cost, self.window, self.turn = Knob(cost), Knob(window), Knob(turn)
        self._ticked, self._ticks_shown = Knob(window), Knob(1.0)
        terrain = Terrain(cost, window)
        self._area = Knob(panel.inset(*margins(window, side_of(terrain))))
        self._view = Projection(terrain, Fit.of(terrain, self._area.value), turn)
        self.marble_radius = max(12.0, min(18.0, panel.width / 52))
        self.floor = Sketch(panel, self._draw_floor, z_index=-2)
        self.post = Sketch(panel, self._draw_post, z_index=-2)
        self.rings = Sketch(panel, self._draw_rings, z_index=-1)
        self.surface = Sketch(panel, self._draw_surface, z_index=1)
        self.star = Sketch(panel, self._draw_star, z_index=3)

    @property
    def scenery(self) -> tuple[Figure, ...]:
        """All but the ★, for a clip that shows them at once."""
        return self.floor, self.post, self.rings, self.surface

    @property
    def view(self) -> Projection:
        cost, window, turn = self.cost.value, self.window.value, self.turn.value
        terrain, fit = self._view.terrain, self._view.fit
        if cost is not terrain.cost or window is not terrain.window:
            terrain = Terrain(cost, window)
            fit = Fit.of(terrain, self._area.value)
        if terrain is not self._view.terrain or turn != self._view.turn:
            self._view = Projection(terrain, fit, turn)
        return self._view

    def on_floor(self, line: Line) -> XY:
        x, y = self.view.floor(self._place(line)).tolist()
        return x, y

    def turn_to(self, turn: float, run_time: float) -> Animation:
        return self.turn.to(turn, run_time, steady)

    def reshape(self, cost: Cost, window: Window, run_time: float = 2.5) -> Animation:
        """Morphs into another surface in another window. The ticks change while they are faded."""
        before = self._ticked.value
        area = self.panel.inset(*margins(window, side_of(Terrain(cost, window))))
        changes = before != window
        return AnimationGroup(
            self.cost.to(cost, run_time),
            self.window.to(window, run_time),
            self._area.to(area, run_time),
            self._ticked.along(lambda share: before if share < 0.5 else window, run_time),
            self._ticks_shown.along(
                lambda share: max(0, abs(2 * share - 1) * 3 - 2) if changes else 1, run_time, steady
            ),
        )

    def shadow(self, guess: Guess, colour: Colour = "line") -> Figure:
        """The guess as a point on the floor, with its trail during a descent."""

        def draw(pen: Pen, drawn: float) -> None:
            view = self.view
            if guess.run:
                trail = view.terrain.trail(guess.run, guess.position)
                with pen.faded(0.75):
                    pen.lines(stretches(view.floor(trail), _on_the_floor(trail)), colour, 3)
            if _on_the_floor(point := self._place(guess.line)):
                pen.discs(view.floor(point[np.newaxis]), 8 * drawn, colour, kind="shadow")

        return Sketch(self.panel, draw, z_index=0)

    def marble(self, guess: Guess, colour: Colour = "line") -> Figure:
        """The marble, its plumb line and its trail. `reveal()` lifts it from the floor."""

        def draw(pen: Pen, drawn: float) -> None:
            view, point = self.view, self._place(guess.line)
            if guess.run:
                self._draw_trail(pen, guess, colour)
            height = float(view.terrain.height(point))
            if height >= _GONE:
                return
            foot, top = view.floor(point), view.surface(point)
            radius = self.marble_radius * (0.45 + 0.55 * drawn)
            centre = foot + (view.resting(point, radius) - foot) * drawn
            x, y = centre.tolist()
            # Over the rim it fades before it can reach the panel's edge.
            room = self.panel.grown(-radius)
            inside = min(x - room.left, room.right - x, y - room.top, room.bottom - y) / 12
            with pen.faded(1 if height <= 1 else min((_GONE - height) / (_GONE - 1), inside)):
                if _on_the_floor(point):
                    with pen.faded(0.8):
                        pen.line(np.array([foot, foot + (top - foot) * drawn]), colour, 2, (5, 6))
                pen.ball((x, y), radius, colour)

        return Sketch(self.panel, draw, z_index=4, body_kind="marble")

    def pins(self, lines: Callable[[], Sequence[Line]], colour: Colour = "cost") -> Figure:
        """A pin as high as J on each line's point. `reveal()` raises them one after another."""

        def draw(pen: Pen, drawn: float) -> None:
            if not (points := [self._place(line) for line in lines()]):
                return
            feet, tops = self.view.floor(np.array(points)), self.view.surface(np.array(points))
            shares = np.array([stagger(drawn, index, len(feet)) for index in range(len(feet))])
            heads = (feet + (tops - feet) * shares[:, np.newaxis])[shares > 0]
            feet = feet[shares > 0]
            with pen.faded(0.7 if len(points) < 10 else 0.22):
                pen.uprights(feet[:, 0], feet[:, 1], heads[:, 1], colour, 2)
            pen.discs(heads, 7 if len(points) < 10 else 4.5, colour)

        return Sketch(self.panel, draw, z_index=2)

    def _place(self, line: Line) -> Array:
        return np.array(self.view.terrain.place(line)).clip(-1e3, 1e3)

    def _draw_trail(self, pen: Pen, guess: Guess, colour: Colour) -> None:
        assert guess.run
        view, terrain = self.view, self.view.terrain

        def inside(points: Array) -> NDArray[np.bool_]:
            return (terrain.height(points) <= 1) & _on_the_floor(points)

        trail, steps = terrain.trail(guess.run, guess.position), marked_steps(terrain, guess)
        # The trail is the path of the marble's centre, which keeps it clear of the bowl's outline.
        path = view.resting(trail, self.marble_radius)
        pen.lines(stretches(path, inside(trail)), colour, 4.5, kind="trail")
        beads = spaced(view.resting(steps[inside(steps)], self.marble_radius))
        pen.discs(beads, self.marble_radius / 3 + 1, colour)
        pen.discs(beads, self.marble_radius / 3 - 1.5, (1.0, 1.0, 1.0))

    def _draw_floor(self, pen: Pen, drawn: float) -> None:
        draw_floor(pen, self.view, self._ticked.value, self._ticks_shown.value, self.floor)

    def _draw_post(self, pen: Pen, drawn: float) -> None:
        shown = self._ticks_shown.value
        draw_post(pen, self.view, self._ticked.value, shown, self.post.serial)

    def _draw_rings(self, pen: Pen, drawn: float) -> None:
        view = self.view
        for level, paths in view.terrain.contours.items():
            with pen.faded(ease(min(1, max(0, (drawn * 1.2 - level) * 5)))):
                colour = contour_colour(pen, view.terrain, level)
                pen.lines([view.floor(path) for path in paths], colour, 2)

    def _draw_surface(self, pen: Pen, drawn: float) -> None:
        view, terrain = self.view, self.view.terrain
        top = 1 if drawn == 1 else terrain.lowest + (1 - terrain.lowest) * drawn
        region = terrain.region(top)
        if drawn == 0 or len(region) < 3:
            return
        normal, limit = view.horizon
        for near in (False, True):
            half = (normal, limit) if near else (-normal, -limit)
            draw_wall(pen, view, refined(cut_polygon(region, *half)), near)
            rings = [
                view.raised(path, level)
                for level in terrain.levels
                if level < top
                for path in cut_paths(terrain.contours[level], *half)
            ]
            with pen.faded(0.16 if near else 0.5):
                pen.lines(rings, "contour", 1.8)
        with pen.faded(0.9):
            pen.polygon(view.surface(region), stroke="contour", width=2.5)

    def _draw_star(self, pen: Pen, drawn: float) -> None:
        terrain = self.view.terrain
        if terrain.cost.best_line and drawn > 0:
            x, y = self.view.surface(terrain.centre).tolist()
            pen.star((x, y + 4), self.marble_radius * 1.45 * drawn)
            x, y = self.view.floor(terrain.centre).tolist()
            pen.star((x, y), self.marble_radius * 0.75 * drawn)


def _on_the_floor(points: Array) -> NDArray[np.bool_]:
    return np.asarray(np.abs(points).max(axis=-1) <= 1)
