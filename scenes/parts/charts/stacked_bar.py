"""A horizontal bar that adds up lengths or areas, piece by piece."""

from collections.abc import Callable

import numpy as np

from costbowl.scenes.base.stage import PAGE, Layer
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import clamped, ease, mix
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.dots import FEW_DOTS, MANY_DOTS

_FILL = 0.45
# The share of a piece's turn for which it lights up in its own place.
_LIT = 0.35


class StackedBar(Figure):
    """A bar of `pieces` laid end to end, each a share of the slot's width.

    Negative pieces come last and shorten it. They take the second of the `colours`. With `sources`,
    `reveal` flies each piece in from its own box, which needs a linear easing.
    """

    def __init__(
        self,
        slot: Box,
        pieces: Callable[[], Array],
        colours: tuple[str, str],
        sources: Callable[[], list[Box]] | None = None,
    ) -> None:
        super().__init__(PAGE if sources else slot.grown(8), z_index=Layer.MEASURES)
        self._slot, self._pieces, self._colours, self._sources = slot, pieces, colours, sources

    def _span(self, start: float, end: float) -> Box:
        left, right = sorted(self._slot.at(clamped(share), 0)[0] for share in (start, end))
        return self._slot._replace(left=left, right=right)

    def draw(self, pen: Pen) -> None:
        """Draws the pieces that have landed, and those on their way."""
        pieces, drawn, slot = self._pieces(), self.drawn.value, self._slot
        order = np.argsort(pieces < 0, kind="stable")
        joints = np.concatenate([[0], np.cumsum(pieces[order])])
        end = joints[-1] * drawn
        turns = np.ones(len(pieces))
        if self._sources and drawn < 1:
            turn = max(1 / len(pieces), 0.28 if len(pieces) <= FEW_DOTS else 0.16)
            turns = (drawn - np.linspace(0, 1 - turn, len(pieces))) / turn
            end = joints[np.count_nonzero(turns >= 1)]
        pen.line([(slot.left, slot.top - 6), (slot.left, slot.bottom + 6)], "axis", 2)
        colour = self._colours[0]
        pen.box(self._span(0, end), colour, colour, 2, _FILL, "bar")
        if len(pieces) <= MANY_DOTS:
            xs = slot.left + slot.width * joints[(joints > 0) & (joints < end)]
            pen.vertical_lines(xs, xs * 0 + slot.top, xs * 0 + slot.bottom, colour, 2)
        flying = np.flatnonzero((turns > 0) & (turns < 1)).tolist()
        sources = self._sources() if self._sources and flying else []
        for place in flying:
            row, share = order[place], float(turns[place])
            flown = ease(clamped((share - _LIT) / (1 - _LIT)))
            box = mix(sources[row], self._span(*joints[place : place + 2]), flown)
            colour = self._colours[int(pieces[row] < 0)]
            with pen.faded(2 * share / _LIT):
                pen.box(box, colour, colour, 2, _FILL * min(1, FEW_DOTS / 4 / len(flying)))
