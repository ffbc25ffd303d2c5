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
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.guess import Guess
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
        """Makes a dot on the floor under the guess, with its trail during a descent."""

        def draw(pen: Pen, drawn: float) -> None:
            if self._floor_marks <= 0:
                return
            view = self.view
            if guess.run:
                trail = self._trail(guess)
                with pen.faded(0.75 * self._floor_marks):
                    pen.curves(
                        visible_runs(view.floor(trail), view.cutaway.margin_at(trail) > 0),
                        colour,
                        3,
                    )
            point = self._place(guess.line)
            centre = view.floor(point[np.newaxis])
            if np.abs(point).max() <= 1 and self.panel.holds(Box.around(centre).grown(8)):
                with pen.faded(self._floor_marks):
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
            ball = self._ball(guess, drawn)
            with pen.faded(self._marble_opacity(guess, ball)):
                foot, top = view.floor(point), view.surface(point)
                if self.panel.holds(Box.around(np.array([foot, top])).grown(1.4 * ball.radius)):
                    # With the wall cut open, a plumb line would seem to lie on the surface.
                    with pen.faded(0.8 * (1 - 3 * view.shot.cut)):
                        pen.line(np.array([foot, foot + (top - foot) * drawn]), colour, 2, (5, 6))
                    with pen.faded(self.surface.shown_share * (10 * drawn - 9)):
                        draw_contact_shadow(pen, view, point, ball.radius)
                draw_marble(pen, view, ball, spin, colour)

        figure = Sketch(self.panel, draw, Layer.MARBLE, body_kind="marble")
        return self.add_marble(figure, lambda: self._ball(guess, figure.drawn.value))

    def height_label(self, guess: Guess, write: Format) -> Figure:
        """Makes a label of J beside the marble. In a descent it is the J of the last real step."""

        @lru_cache(maxsize=1)
        def reading(terrain: Terrain, line: Line) -> str:
            cost = terrain.cost(line)
            return f"@J {write.relation(cost)} {write.fixed(cost)}"

        def label() -> SurfaceLabel:
            markup, point = reading(self.terrain, guess.reported), self._point(guess.line)
            return beside(markup, self._ball(guess), point, self.surface.shown_share > 0)

        @lru_cache(maxsize=1)
        def beside(markup: str, ball: PlacedMarble, point: XY, tinted: bool) -> SurfaceLabel:
            rise = self.terrain.share_of_rise(float(self.terrain.height(np.array(point))))
            tint = rise if tinted else None
            label = SurfaceLabel(markup, ball.centre, Size.TEXT, kind="height", tint=tint)
            # Above it, so that the panel's side cannot push it over the marble.
            aside = -self._orientation.side * (label.box.width / 2 + ball.radius * 1.2)
            return label.moved(np.array([aside, -ball.radius - 28])).kept_in(self.panel.grown(-8))

        def draw(pen: Pen, drawn: float) -> None:
            ball = self._ball(guess)
            with pen.faded(self._marble_opacity(guess, ball)):
                label()._replace(opacity=opacity_near_marbles(label().box, [ball])).draw(pen)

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

    def _ball(self, guess: Guess, lifted: float = 1) -> PlacedMarble:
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
        pen.lines(
            visible_runs(view.surface(trail), view.cutaway.margin_at(trail) >= 0),
            colour,
            size,
            kind="trail",
        )
        markers = uncrowded(view.surface(steps[view.cutaway.margin_at(steps) >= 0]))
        pen.discs(markers, size * 1.3, colour)
        pen.discs(markers, size * 0.75, (1.0, 1.0, 1.0))
