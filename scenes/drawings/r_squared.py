"""The squares about the mean and about the line as two bars, and the share that went."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import SAFE, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.dots import MANY_DOTS, staggered_progress
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.squares import ErrorSquares, draw_squares
from costbowl.scenes.parts.guess import Guess

say = messages("RSquared")


class AreaBars:
    """A plot's `line`, `gaps` and `squares`, with the squares' areas laid end to end.

    The `total` bar is of those about the mean, and fills its slot. The `left` bar follows the
    guess, and `removed` fills the rest of that slot. `cost` gives that of the plot's rows now.
    """

    def __init__(
        self,
        plot: DataPlot,
        lines: Sequence[Line],
        cost: Callable[[], QuadraticCost],
        slots: tuple[Box, Box],
    ) -> None:
        self.plot, self.guess, self._cost, self._slot = plot, Guess(lines[-1]), cost, slots[1]
        self.line, self.gaps = plot.line(self.guess), plot.gaps(self.guess)
        self.squares = ErrorSquares(plot, self.guess, lines)
        self.total = self._bar(slots[0], lambda: cost().flat_line)
        self.left = self._bar(slots[1], lambda: self.guess.line)
        self.removed = Sketch(slots[1].grown(4), self._draw_removed, Layer.SHADING)

    @property
    def figures(self) -> list[Figure]:
        """All that it draws, with the plot and its dots."""
        on_plot = self.plot, self.plot.dots, self.line, self.gaps, self.squares
        return [*on_plot, self.total, self.left, self.removed]

    def share_removed(self, line: Line | None = None) -> Fraction:
        """The share of the squares about the mean that this line, or the guess, takes away."""
        cost = self._cost()
        return 1 - cost.sum_of_squares(line or self.guess.line) / cost.stats.syy

    def _bar(self, slot: Box, line: Callable[[], Line]) -> Figure:
        """Each square's area as a length. `reveal()` flies the squares in from the plot."""

        def draw(pen: Pen, drawn: float) -> None:
            starts = self.squares.boxes(line())
            count, areas = len(starts), (starts[:, 3] - starts[:, 1]) ** 2
            # The length is that of all rows, even if only a sample is drawn.
            length = slot.width * float(1 - self.share_removed(line()))
            edges = slot.left + length * np.append(0, areas.cumsum()) / (areas.sum() or 1)
            ends = np.array([slot] * count, float)
            ends[:, 0], ends[:, 2] = edges[:-1], edges[1:]
            if drawn < 1 or count <= MANY_DOTS:
                flown = staggered_progress(drawn, count)
                draw_squares(pen, (starts + (ends - starts) * flown)[flown[:, 0] > 0], count)
            with pen.faded(5 * drawn - 4):
                pen.box(slot._replace(right=slot.left + length), "gap", "gap", 2.5, 0.25, "bar")

        return Sketch(SAFE, draw, Layer.POINTERS)

    def _draw_removed(self, pen: Pen, drawn: float) -> None:
        slot, word = self._slot, say("removed", "removed")
        gone = slot.inset(left=slot.width * (1 - float(self.share_removed()) * drawn))
        pen.box(gone, "positive", "positive", 2.5, 0.3, "gone")
        with pen.faded((gone.width - width_of(word, Size.TEXT) - 16) / 16):
            pen.text(word, gone.middle, Size.TEXT)
