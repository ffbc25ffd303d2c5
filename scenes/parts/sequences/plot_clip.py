"""The stage of most clips: a plot of the dots, and one moving line."""

from collections.abc import Iterable
from typing import TypeVar

from costbowl.core.framing.view import DataView
from costbowl.core.maths.line import Line
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import LEFT_PLOT, MODEL_ROW, READOUTS, Size
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout, line_readouts

F = TypeVar("F")


def above_readouts(markup: str) -> Formula:
    """The formula at the top of the usual left side."""
    return Formula(markup, MODEL_ROW, Size.HEADING, LEFT)


class PlotClip(Clip[F]):
    """A clip with the `plot` of a `view`, a `guess` on it and their `opening`: see `set_stage`."""

    def set_stage(self, view: DataView, start: Line | Guess, slot: Box = LEFT_PLOT) -> None:
        """Makes the plot in this slot, the guess and the opening. It shows nothing yet."""
        self.view, self.plot = view, DataPlot(view, slot)
        self.guess = start if isinstance(start, Guess) else Guess(start)
        self.opening = Opening(self, self.plot, self.guess)

    def readouts_for(
        self, expecting: Iterable[Line], slot: Box = READOUTS, which: str = "wbJ"
    ) -> list[Readout]:
        """Makes read-outs of the guess's w, b and J, with room for these lines' values."""
        return line_readouts(self.guess, self.view.cost, self.view.digits, slot, expecting, which)

    def visit(self, *lines: Line, run_time: float = 1.2, pause: float = 0) -> None:
        """Moves the guess to each line in turn."""
        for line in lines:
            self.play(self.guess.move_to(line, run_time))
            if pause:
                self.wait(pause)
