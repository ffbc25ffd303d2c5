"""Pictures of a tie: the lines through one point, among the data and on the cost surface."""

from collections.abc import Callable

import numpy as np

from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.scenes.base.stage import LABEL_SIZE, NOTE_SIZE, TICK_SIZE, Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, between, clip_segment
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.labels import BELOW, Labels
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.projection import heading

_FLOOR = Box(-1, -1, 1, 1)


def badge(letter: str, at: Callable[[], XY], panel: Box) -> Figure:
    """A ringed letter, which names one thing in two pictures."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.disc(at(), 19, "background")
        pen.ring(at(), 19, "muted", 2)
        pen.text(letter, at(), NOTE_SIZE)

    return Sketch(panel, draw, z_index=Layer.POINTERS)


class Track:
    """The lines through one point lie along a straight track across the floor."""

    def __init__(self, bowl: Bowl, pivot: Point) -> None:
        self._bowl, self._pivot = bowl, pivot
        terrain, slopes = bowl.view.terrain, bowl.window.value.w
        start, end = (terrain.place(Line.through(pivot, w)) for w in (slopes.low, slopes.high))
        ends = clip_segment(start, end, _FLOOR)
        assert ends, "The window holds a line through the pivot"
        self._ends: Array = np.array(ends)

    def line(self, share: float) -> Line:
        """The line this far along the track, from 0 to 1."""
        across = float(np.interp(share, (0, 1), self._ends[:, 0]))
        return Line.through(self._pivot, self._bowl.window.value.w.at((across + 1) / 2))

    def level_turn(self) -> float:
        """The camera's turn from which the track looks most nearly level."""
        terrain, along = self._bowl.view.terrain, self._ends[1] - self._ends[0]
        turns = np.linspace(0, 1, 21).tolist()
        return float(min(turns, key=lambda turn: abs((along @ heading(terrain, turn))[1])))

    def at(self, share: float) -> XY:
        start, end = self._bowl.view.floor(self._ends).tolist()
        return between(start, end, share)

    def on_floor(self, dash: tuple[float, ...] = ()) -> Figure:
        def draw(pen: Pen, drawn: float) -> None:
            pen.line([self.at(0), self.at(drawn)], "text", 3.5, dash, kind="track")

        return Sketch(self._bowl.panel, draw, z_index=Layer.BACKDROP)

    def in_trough(self) -> Figure:
        """The trough's level bottom, straight above the track."""

        def draw(pen: Pen, drawn: float) -> None:
            start, end = self._bowl.view.surface(self._ends).tolist()
            pen.line([start, between(start, end, drawn)], "text", 3.5, kind="bottom")

        return Sketch(self._bowl.panel, draw, z_index=Layer.LINES)

    def tag(self, markup: str, share: float) -> Figure:
        """Words this far along the trough's bottom."""

        def draw(pen: Pen, drawn: float) -> None:
            start, end = self._bowl.view.surface(self._ends).tolist()
            at = between(start, end, share)
            ink = Pen(pen.palette).text(markup, at, LABEL_SIZE)
            pen.box(ink.grown(11), "background", "text")
            pen.text(markup, at, LABEL_SIZE)

        return Sketch(self._bowl.panel, draw, z_index=Layer.MEASURES)

    def footing(self) -> Figure:
        """A wall from J = 0 up to the trough's bottom, to show how high that is."""

        def draw(pen: Pen, drawn: float) -> None:
            view = self._bowl.view
            base = view.raised(self._ends, 0.0)
            top = view.raised(self._ends, view.terrain.lowest * drawn)
            pen.polygon(np.vstack([base, top[::-1]]), "cost", fill_opacity=0.22)
            pen.line(base, "cost", 2.5, dash=(9, 7))
            for share in (0.04, 0.96):
                low, high = (between(edge[0], edge[1], share) for edge in (base, top))
                pen.arrow(low, high, "cost", 3)
            x, y = between(base[0].tolist(), base[1].tolist(), 0.2)
            with pen.faded(drawn):
                Labels(self._bowl.panel, size=TICK_SIZE).place(
                    "@J = 0", (x, y), BELOW, "cost"
                ).draw(pen)

        return Sketch(self._bowl.panel, draw, z_index=Layer.SHADING)
