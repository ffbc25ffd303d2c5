"""Two descents side by side, each on its own map, with a column to their left."""

from collections.abc import Callable

from manim import Animation, AnimationGroup

from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.maths.convergence import TOLERANCE
from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.descent import Run
from costbowl.core.text.numbers import counted, written
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch, appear
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.pen import CENTRE, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.text.formula import Formula

SIDE = Box(70, 150, 620, 924)
TRACK = Box(650, 120, 1866, 924)
LANES = TRACK.columns(2, gap=24)
FINISH = f"{written((1 - TOLERANCE) * 100)}%"
_HEAD, _FOOT = 162, 100


def side_rows(count: int, footed: bool, gap: float = 14) -> list[Box]:
    """The left column in equal rows, above `original_line` if it is to have that."""
    pitch = (SIDE.height - _FOOT * footed + gap) / count
    tops = [SIDE.top + pitch * row for row in range(count)]
    return [Box(SIDE.left, top, SIDE.right, top + pitch - gap) for top in tops]


def map_caption(cost: Cost) -> str:
    if cost.best_line:
        return "On these maps each point is a line, each ring joins equal costs, and @star is best."
    return "On these maps each point is a line. With one value of @x, the valley is level."


class Lane:
    """A heading, a row of detail and a live row, above a map on which one marble runs."""

    def __init__(
        self, cost: Cost, window: Window, panel: Box, run: Run, colour: str, heading: str
    ) -> None:
        self.panel, self.colour, self.run = panel, colour, run
        self.map = ContourMap(cost, window, panel.inset(top=_HEAD))
        self.guess = Guess(run[0])
        self.guess.start(run)
        self.marble = self.map.marble(self.guess, colour, radius=11)
        # The marble ends on the ★, whose points must still show.
        self.star = Sketch(panel, self.draw_star, z_index=Layer.DOTS)
        self._x, self._room = self.map.area.middle[0], self.map.area.width
        self.heading = self.headed(heading)

    def headed(self, markup: str) -> Formula:
        return Formula(markup, (self._x, self.panel.top + 30), 44, CENTRE, self.colour, self._room)

    def detail(self, markup: str) -> Formula:
        return Formula(markup, (self._x, self.panel.top + 88), 34, room=self._room)

    def note(self, markup: str) -> Formula:
        """Words that stand still where the status was."""
        return Formula(markup, (self._x, self.panel.top + 140), 34, room=self._room)

    def status(self, words: Callable[[Guess], str]) -> Figure:
        def draw(pen: Pen, drawn: float) -> None:
            at = self._x, self.panel.top + 140
            pen.text(words(self.guess), at, 34, room=self._room, kind="readout")

        return Sketch(self.panel, draw, z_index=Layer.TEXT)

    def footprints(self) -> Figure:
        """A bead for every step so far, so that their spacing shows the speed."""
        places = self.places()
        return Sketch(
            self.panel, lambda pen, _: pen.discs(places[: self.guess.step + 1], 3.5, self.colour), 2
        )

    def places(self) -> Array:
        """Where each step is on the frame."""
        area = self.map.area
        return self.map.terrain.steps(self.run) * (area.width / 2, -area.height / 2) + area.middle

    def open(self) -> Animation:
        """Shows the map, with its marble at the start."""
        return AnimationGroup(
            appear(self.map), self.map.rings.reveal(1.4), self.star.reveal(), self.marble.reveal()
        )

    def draw_star(self, pen: Pen, drawn: float) -> None:
        if (best := self.map.terrain.cost.best_line) and drawn > 0:
            pen.star(self.map.point_of(best), 25 * drawn)


def progress(guess: Guess) -> str:
    """The status of a run that ends at the finish line."""
    assert guess.run
    if guess.step < guess.run.steps:
        return f"step {written(guess.step)}"
    return f"arrived in {counted(guess.step, 'step')}"


def original_line(view: DataView, goal: Line) -> Figure:
    """At the foot of the left column, the line at the bottom in the units of the file."""

    def draw(pen: Pen, drawn: float) -> None:
        x, which = SIDE.middle[0], "best" if view.cost.best_line else "a tied"
        pen.text(f"{which} line, in the original units", (x, SIDE.bottom - 66), 26, "muted")
        pen.text(view.original_equation(goal), (x, SIDE.bottom - 24), 36, room=SIDE.width - 4)

    return Sketch(SIDE, draw)
