"""What every 3D plot has: a camera that moves, marbles with trails, and labels that avoid them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from math import inf

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Objective
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import Easing, Knob, linear
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.height_field import HeightField
from costbowl.scenes.parts.surface.label import SurfaceLabel, shift_into
from costbowl.scenes.parts.surface.label_layout import LabelLayout
from costbowl.scenes.parts.surface.marble import (
    PlacedMarble,
    ball_at,
    draw_contact_shadow,
    draw_marble,
    opacity_near_marbles,
    spin_along,
    spin_at,
)
from costbowl.scenes.parts.surface.projection import Projection
from costbowl.scenes.parts.surface.shots import CameraShot
from costbowl.scenes.parts.surface.trails import marked_steps, uncrowded, visible_runs

_LABEL_FADE_SECONDS = 0.3
# A marble that flies over the rim has faded out this far beyond it.
_FADE_HEIGHT = 0.22


def smoothstep(share: float) -> float:
    """An easing for the camera, gentler at its fastest than `ease`."""
    return share * share * (3 - 2 * share)


@lru_cache(maxsize=8)
def _escape_step(terrain: HeightField, run: Run) -> float:
    """The step at which a run that ends far over the rim has left the picture for good."""
    gone = terrain.overshoot(terrain.steps(run)) >= _FADE_HEIGHT
    return run.waypoints[int(gone.argmax())] if gone[-1] and not gone[0] else inf


class Plot3D(ABC):
    """A surface in a panel, seen in the camera's `shot`. A subclass draws the surface itself."""

    shot: Knob[CameraShot]

    def __init__(self, panel: Box) -> None:
        self.panel = panel
        self._least_radius = max(15.0, min(25.0, panel.width / 36))
        self._moving = Knob(0.0)
        self._last_placed: tuple[HeightField, Line, XY] | None = None
        self._marbles: list[tuple[Figure, Callable[[], PlacedMarble]]] = []
        self._reserved: list[tuple[Figure, Callable[[], Box]]] = []

    @property
    @abstractmethod
    def terrain(self) -> HeightField:
        """The geometry of the surface as it is now."""

    @property
    @abstractmethod
    def view(self) -> Projection:
        """The projection for the current shot."""

    @property
    @abstractmethod
    def shown_share(self) -> float:
        """How fully the surface shows, from 0 to 1."""

    @property
    def _lowered(self) -> float:
        """How much of the walls' height the shot leaves out."""
        return 0

    def on_surface(self, line: Line) -> XY:
        """Where a line's point on the surface is on the frame."""
        x, y = self.view.surface(self._place(line)).tolist()
        return x, y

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
                    with pen.faded(0.8 * view.plumb_opacity):
                        pen.line(np.array([foot, foot + (top - foot) * drawn]), colour, 2, (5, 6))
                    with pen.faded(self.shown_share * (10 * drawn - 9)):
                        draw_contact_shadow(pen, view, point, ball.radius)
                draw_marble(pen, view, ball, spin, colour)

        figure = Sketch(self.panel, draw, Layer.MARBLE, body_kind="marble")
        return self.add_marble(figure, lambda: self.marble_at(guess, figure.drawn.value))

    def height_label(self, guess: Guess, write: Format, exact: Objective | None = None) -> Figure:
        """Makes a label of J above the surface, with a leader to the marble.

        In a descent it is the J of the last real step. Give the `exact` cost if the surface is
        drawn from bins.
        """

        @lru_cache(maxsize=1)
        def reading(terrain: HeightField, line: Line) -> str:
            cost = (exact or terrain.cost)(line)
            return f"@J {write.relation(cost)} {write.fixed(cost)}"

        def label() -> SurfaceLabel:
            markup, raised = reading(self.terrain, guess.reported), self.shown_share
            return above(markup, self.marble_at(guess), self.view, raised)

        @lru_cache(maxsize=1)
        def above(markup: str, ball: PlacedMarble, view: Projection, raised: float) -> SurfaceLabel:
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
        beyond = float(self.terrain.overshoot(self._place(guess.line))) + self._lowered
        return min(1 - beyond / _FADE_HEIGHT, min(*room, panel.bottom - box.bottom) / 6)

    def _draw_trail(self, pen: Pen, guess: Guess, colour: Colour) -> None:
        """Draws the visible part of a descent's path so far, with markers at its steps."""
        assert guess.run
        view, size = self.view, self.marble_radius**0.5
        trail, steps = self._trail(guess), marked_steps(view.terrain, guess.run, guess.step)
        pen.lines(
            visible_runs(view.surface(trail), view.sees(trail)),
            colour,
            size,
            kind="trail",
        )
        markers = uncrowded(view.surface(steps[view.sees(steps)]))
        pen.discs(markers, size * 1.3, colour)
        pen.discs(markers, size * 0.75, (1.0, 1.0, 1.0))

    def pace(self, run: Run, first: int) -> Callable[[float], float]:
        """A function from a share of the time to a position in the run, from step `first` on.

        The marble covers ground evenly however small the steps become, then slows to rest.
        """
        index = int(run.index_at(first))
        steps, points = np.array(run.waypoints[index:], float), self.terrain.steps(run)[index:]
        covered = np.append(0, np.hypot(*np.diff(points.clip(-1, 1), axis=0).T).cumsum())
        waited = np.log((steps + 1) / (steps[0] + 1))
        shares = 0.6 * covered / max(covered[-1], 1e-12) + 0.4 * waited / max(waited[-1], 1e-12)
        return lambda share: float(np.interp(share * shares[-1], shares, steps))

    def move_to(
        self, shot: CameraShot, run_time: float = 2.5, easing: Easing = smoothstep
    ) -> Animation:
        """Flies the camera to a shot."""
        return AnimationGroup(self.shot.to(shot, run_time, easing), self._mark_moving(run_time))

    def keep_clear(self, figure: Figure, box: Callable[[], Box]) -> Figure:
        """Fades the plot's own labels away from this box while the figure shows."""
        self._reserved.append((figure, box))
        return figure

    def note(self, markup: str, at: Callable[[], XY], colour: str = "text") -> Figure:
        """Makes a label on a plate. It gives way to a marble, and the plot's own labels to it."""

        label = SurfaceLabel(markup, (0, 0), Size.DETAIL, colour)
        # Measured once, as the plot's other figures ask for its box at every frame.
        extent = label.box

        def centre() -> Array:
            point = at()
            return point + shift_into(extent.shifted(*point), self.panel.grown(-10))

        def box() -> Box:
            return extent.shifted(*centre().tolist())

        def draw(pen: Pen, drawn: float) -> None:
            label.moved(centre())._replace(opacity=self.clear_of_marbles(box())).draw(pen)

        return self.keep_clear(Sketch(self.panel, draw, Layer.CALLOUTS), box)

    def clear_of_marbles(self, box: Box) -> float:
        """An opacity for words in this box, which falls to 0 as a marble reaches them."""
        return opacity_near_marbles(
            box, [ball() for each, ball in self._marbles if each.visibility.value > 0]
        )

    def add_marble(self, marble: Figure, ball: Callable[[], PlacedMarble]) -> Figure:
        """Registers a marble, so that all words on the surface keep off it."""
        self._marbles.append((marble, ball))
        return self.keep_clear(marble, lambda: ball().box)

    def _mark_moving(self, run_time: float) -> Animation:
        """Marks the view as moving, the only time when labels may be partly faded."""
        ramps = run_time / _LABEL_FADE_SECONDS
        return self._moving.along(
            lambda share: min(1.0, share * ramps, (1 - share) * ramps), run_time, linear
        )

    def _place(self, line: Line) -> Array:
        return np.array(self._point(line))

    def _point(self, line: Line) -> XY:
        # A frame asks for one line many times, and to hash its fractions is slow.
        terrain, last = self.terrain, self._last_placed
        if not (last and last[0] is terrain and last[1] is line):
            p, q = (min(1e3, max(-1e3, each)) for each in terrain.place(line))
            last = self._last_placed = terrain, line, (p, q)
        return last[2]

    def _giving_way(self, layout: LabelLayout) -> list[SurfaceLabel]:
        """A layout's labels, faded near marbles and whatever else is kept clear."""
        taken = tuple(box() for each, box in self._reserved if each.visibility.value > 0)
        return layout.around(taken, self._moving.value)

    @property
    def marble_radius(self) -> float:
        """The radius, in pixels, of a marble at the bottom."""
        return ball_at(self.view, tuple(self.terrain.centre), self._least_radius).radius

    def _star_at(self, point: Array) -> PlacedMarble:
        """Where a ★ goes: low on a marble that rests there, so that both are seen."""
        (x, y), radius = self.view.surface(point).tolist(), self.marble_radius
        return PlacedMarble((x, y + radius * 0.2), 8 + radius * 0.45)
