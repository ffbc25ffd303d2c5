"""Pictures of a tie: the lines through one point, among the data and on the cost surface."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box, beside, between, clip_segment
from costbowl.scenes.engine.knob import stagger
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.surface.bowl import Bowl

# Words stand this far below a point, where a marble that rests on it leaves them clear.
_BELOW = 46
_FLOOR = Box(-1, -1, 1, 1)
_FAN_LINES = 17
_BADGE_RADIUS = 0.75 * Size.NOTE


def fan(
    plot: DataPlot, pivot: Point, first: Fraction, last: Fraction, colour: str = "line"
) -> Figure:
    """Many lines through the pivot, from one slope to another. `reveal()` opens it."""
    slopes = [first + (last - first) * index / (_FAN_LINES - 1) for index in range(_FAN_LINES)]
    ends = [plot.ends_of(Line.through(pivot, w)) for w in slopes]

    def draw(pen: Pen, drawn: float) -> None:
        for index, segment in enumerate(ends):
            with pen.faded(0.4 * stagger(drawn, index, len(ends), overlap=0.15)):
                pen.line(segment or [], colour, 2)

    return Sketch(plot.panel, draw, z_index=Layer.BACKDROP)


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
    """The straight track across a bowl's floor on which the lines through one point lie."""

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
        """Where the point this far along the track is on the frame."""
        start, end = self.bowl.view.floor(self.ends).tolist()
        return between(start, end, share)

    def on_floor(self) -> Figure:
        """The track, drawn on the floor from one end as it is revealed."""

        def draw(pen: Pen, drawn: float) -> None:
            inside = clip_segment(self.at(0), self.at(drawn), self.bowl.panel.grown(-4))
            pen.line(inside or [], "text", 3.5, kind="track")

        return Sketch(self.bowl.panel, draw, z_index=Layer.BACKDROP)
