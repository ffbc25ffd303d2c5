"""The 3D cost surface with the figures that stand on it: marbles, trails, pins and labels."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf

import numpy as np

from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.camera import View
from costbowl.scenes.parts.surface.floor import floor_of
from costbowl.scenes.parts.surface.label import SurfaceLabel
from costbowl.scenes.parts.surface.marble import (
    PlacedMarble,
    ball_at,
    draw_contact_shadow,
    draw_marble,
    opacity_near_marbles,
    spin_along,
    spin_at,
)
from costbowl.scenes.parts.surface.shots import CUT_SLACK
from costbowl.scenes.parts.surface.surface_plot import SurfacePlot
from costbowl.scenes.parts.surface.terrain import Terrain
from costbowl.scenes.parts.surface.trails import marked_steps, uncrowded, visible_runs

# A marble that flies over the rim has faded out this far beyond it.
_FADE_HEIGHT = 0.22


@lru_cache(maxsize=8)
def _escape_step(terrain: Terrain, run: Run) -> float:
    """The step at which a run that ends far over the rim has left the picture for good."""
    gone = terrain.height(terrain.steps(run)) >= 1 + _FADE_HEIGHT
    return run.waypoints[int(gone.argmax())] if gone[-1] and not gone[0] else inf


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

    def marble(self, guess: Guess, colour: Colour = "line") -> Figure:
        """Makes the marble, its plumb line and its trail. `reveal()` lifts it from the floor."""

        def draw(pen: Pen, drawn: float) -> None:
            view, point = self.view, self._place(guess.line)
            if guess.run:
                self._draw_trail(pen, guess, colour)
                spin = spin_along(view.terrain, guess.run, guess.position)
            else:
                spin = spin_at(view.terrain, point)
            ball = self.marble_at(guess, drawn)
            with pen.faded(self._marble_opacity(guess, ball)):
                foot, top = view.floor(point), view.surface(point)
                if self.panel.holds(Box.around(np.array([foot, top])).grown(1.4 * ball.radius)):
                    # With the wall cut open, a plumb line would seem to lie on the surface.
                    with pen.faded(0.8 * max(view.floor_opacity, view.flatness)):
                        pen.line(np.array([foot, foot + (top - foot) * drawn]), colour, 2, (5, 6))
                    with pen.faded(self.surface.shown_share * (10 * drawn - 9)):
                        draw_contact_shadow(pen, view, point, ball.radius)
                draw_marble(pen, view, ball, spin, colour)

        figure = Sketch(self.panel, draw, Layer.MARBLE, body_kind="marble")
        return self.add_marble(figure, lambda: self.marble_at(guess, figure.drawn.value))

    def height_label(self, guess: Guess, write: Format) -> Figure:
        """Makes a label of J above the surface, with a leader to the marble.

        In a descent it is the J of the last real step.
        """

        @lru_cache(maxsize=1)
        def reading(terrain: Terrain, line: Line) -> str:
            cost = terrain.cost(line)
            return f"@J {write.relation(cost)} {write.fixed(cost)}"

        def label() -> SurfaceLabel:
            markup, raised = reading(self.terrain, guess.reported), self.surface.shown_share
            return above(markup, self.marble_at(guess), self.view, raised)

        @lru_cache(maxsize=1)
        def above(markup: str, ball: PlacedMarble, view: View, raised: float) -> SurfaceLabel:
            x, y = ball.centre
            lowest = y - ball.radius
            y = lowest + min(0, view.summit - lowest) * raised - 32
            label = SurfaceLabel(markup, (x, y), Size.TEXT, kind="height")
            return label.kept_in(self.panel.grown(-8))

        def draw(pen: Pen, drawn: float) -> None:
            ball, box = self.marble_at(guess), label().box
            (x, y), clear = ball.centre, opacity_near_marbles(box, [ball])
            with pen.faded(self._marble_opacity(guess, ball) * clear):
                if y - ball.radius - box.bottom > 20:
                    leader = [(x, box.bottom + 6), (x, y - ball.radius - 4)]
                    pen.line(leader, "text", 2, (2, 6), "grid")
                label().draw(pen)

        return self.keep_clear(Sketch(self.panel, draw, Layer.CALLOUTS), lambda: label().box)

    def pins(self, lines: Callable[[], Sequence[Line]], colour: Colour = "cost") -> Figure:
        """Makes a pin as high as J on each line's point. `reveal()` raises them in turn."""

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
            with pen.faded(0.22 if many else 0.7):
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

    def marble_at(self, guess: Guess, lifted: float = 1) -> PlacedMarble:
        """Where the guess's marble is on the frame, lifted this far from floor to surface."""
        return ball_at(self.view, self._point(guess.line), self._least_radius, lifted)

    def _trail(self, guess: Guess) -> Array:
        assert guess.run
        return self.terrain.trail(
            guess.run, min(guess.position, _escape_step(self.terrain, guess.run))
        )

    def _marble_opacity(self, guess: Guess, ball: PlacedMarble) -> float:
        """Beyond the rim a marble fades, and it is gone before it can reach the panel's edge."""
        if guess.run and guess.position >= _escape_step(self.terrain, guess.run):
            return 0
        box, panel = ball.box, self.panel.grown(-1)
        room = box.left - panel.left, panel.right - box.right, box.top - panel.top
        beyond = float(self.terrain.height(self._place(guess.line))) - self.view.cutaway.top
        return min(1 - beyond / _FADE_HEIGHT, min(*room, panel.bottom - box.bottom) / 6)

    def _draw_trail(self, pen: Pen, guess: Guess, colour: Colour) -> None:
        assert guess.run
        view, size = self.view, self.marble_radius**0.5
        trail, steps = self._trail(guess), marked_steps(view.terrain, guess.run, guess.step)
        # From the side, a trail in front of the cut is still at its true height.
        slack = CUT_SLACK + 2 * view.flatness
        pen.lines(
            visible_runs(view.surface(trail), view.cutaway.margin_at(trail, slack) >= 0),
            colour,
            size,
            kind="trail",
        )
        markers = uncrowded(view.surface(steps[view.cutaway.margin_at(steps, slack) >= 0]))
        pen.discs(markers, size * 1.3, colour)
        pen.discs(markers, size * 0.75, (1.0, 1.0, 1.0))
