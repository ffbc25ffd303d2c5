"""The squares about the mean and about the line as two bars, and the share that went."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.squares import ErrorSquares
from costbowl.scenes.parts.charts.stacked_bar import StackedBar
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
        guess: Guess | None = None,
    ) -> None:
        self.plot, self._cost, self._slot = plot, cost, slots[1]
        self.guess = guess or Guess(lines[-1])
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
        """A bar with each square's area as a length, into which the squares can fly."""

        def shares() -> Array:
            boxes = self.squares.boxes(line())
            areas: Array = (boxes[:, 3] - boxes[:, 1]) ** 2
            # The length is that of all rows, even if only a sample is drawn.
            return areas * float((1 - self.share_removed(line())) / (areas.sum() or 1))

        def sources() -> list[Box]:
            return [Box(*box) for box in self.squares.boxes(line()).tolist()]

        return StackedBar(slot, shares, ("gap", "gap"), sources)

    def _draw_removed(self, pen: Pen, drawn: float) -> None:
        slot, word = self._slot, say("removed", "removed")
        gone = slot.inset(left=slot.width * (1 - float(self.share_removed()) * drawn))
        pen.box(gone, "positive", "positive", 2.5, 0.3, "gone")
        with pen.faded((gone.width - width_of(word, Size.TEXT) - 16) / 16):
            pen.text(word, gone.middle, Size.TEXT)
