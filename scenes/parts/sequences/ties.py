"""Pictures of a tie: the lines through one point, among the data and on the cost surface."""

from collections.abc import Callable

import numpy as np

from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, beside, between, clip_segment
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.surface.bowl import Bowl

# Words stand this far below a point, where a marble that rests on it leaves them clear.
_BELOW = 46
_FLOOR = Box(-1, -1, 1, 1)
_BADGE_RADIUS = 0.75 * Size.NOTE


def badge(letter: str, at: Callable[[], XY], panel: Box) -> Figure:
    """A ringed letter, which names one thing in two pictures."""
    return Sketch(panel, lambda pen, _: _draw_badge(pen, letter, at()), z_index=Layer.POINTERS)


def floor_badge(letter: str, bowl: Bowl, at: Callable[[], XY]) -> Figure:
    """A point on the floor, and its letter."""

    def below() -> XY:
        return beside(at(), down=_BELOW)

    def box() -> Box:
        return Box(*below(), *below()).grown(_BADGE_RADIUS)

    def pin(pen: Pen, drawn: float) -> None:
        with pen.faded(bowl.clear_of_marbles(Box(*at(), *at()))):
            pen.line([at(), beside(below(), down=-_BADGE_RADIUS)], "muted", 2)
            pen.disc(at(), 5, "text")
        with pen.faded(bowl.clear_of_marbles(box())):
            _draw_badge(pen, letter, below())

    figure = Sketch(bowl.panel, pin, z_index=Layer.POINTERS)
    return bowl.keep_clear(figure, box)


def _draw_badge(pen: Pen, letter: str, at: XY) -> None:
    pen.disc(at, _BADGE_RADIUS, "background")
    pen.ring(at, _BADGE_RADIUS, "muted", 2)
    pen.text(letter, at, Size.NOTE)


class Track:
    """The lines through one point lie along a straight track across the floor."""

    def __init__(self, bowl: Bowl, pivot: Point) -> None:
        self.bowl, self._pivot = bowl, pivot
        terrain, slopes = bowl.view.terrain, bowl.window.value.w
        start, end = (terrain.place(Line.through(pivot, w)) for w in (slopes.low, slopes.high))
        ends = clip_segment(start, end, _FLOOR)
        assert ends, "The window holds a line through the pivot"
        self.ends: Array = np.array(ends)

    def line(self, share: float) -> Line:
        """The line this far along the track, from 0 to 1."""
        across = float(np.interp(share, (0, 1), self.ends[:, 0]))
        return Line.through(self._pivot, self.bowl.window.value.w.at((across + 1) / 2))

    def at(self, share: float) -> XY:
        start, end = self.bowl.view.floor(self.ends).tolist()
        return between(start, end, share)

    def on_floor(self, dash: tuple[float, ...] = ()) -> Figure:
        def draw(pen: Pen, drawn: float) -> None:
            inside = clip_segment(self.at(0), self.at(drawn), self.bowl.panel.grown(-4))
            pen.line(inside or [], "text", 3.5, dash, kind="track")

        return Sketch(self.bowl.panel, draw, z_index=Layer.BACKDROP)

    def in_trough(self) -> Figure:
        """The trough's level bottom, straight above the track."""

        def draw(pen: Pen, drawn: float) -> None:
            start, end = self.bowl.view.surface(self.ends).tolist()
            pen.line([start, between(start, end, drawn)], "text", 3.5, kind="bottom")

        return Sketch(self.bowl.panel, draw, z_index=Layer.LINES)
