"""The stage of most clips: a plot of the dots, and one moving line."""

from collections.abc import Iterable
from typing import TypeVar

from manim import Animation

from costbowl.core.framing.view import DataView
from costbowl.core.maths.line import Line
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import LEFT_PLOT, MODEL_ROW, READOUTS, RIGHT_PANEL, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.sequences.recall import MODEL
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout, line_readouts

F = TypeVar("F")


def above_readouts(markup: str) -> Formula:
    """The formula at the top of the usual left side."""
    return Formula(markup, MODEL_ROW, Size.HEADING, LEFT)


class PlotClip(Clip[F]):
    """`set_stage` makes the `plot` of a `view`, the `guess` on it, and their `opening`."""

    def set_stage(
        self, view: DataView, start: Line | Guess, slot: Box = LEFT_PLOT, side: Box = RIGHT_PANEL
    ) -> None:
        """The opening explains itself on the `side`."""
        self.view, self.plot = view, DataPlot(view, slot)
        self.guess = start if isinstance(start, Guess) else Guess(start)
        self.opening = Opening(self, self.plot, self.guess, side)

    def readouts_for(
        self, expecting: Iterable[Line], slot: Box = READOUTS, which: str = "wbJ"
    ) -> list[Readout]:
        return line_readouts(self.guess, self.view.cost, self.view.digits, slot, expecting, which)

    def visit(self, *lines: Line, run_time: float = 1.2, pause: float = 0) -> None:
        for line in lines:
            self.play(self.guess.move_to(line, run_time))
            if pause:
                self.wait(pause)

    def visit_leaving_ghosts(
        self, *lines: Line, run_time: float, pause: float = 0.4
    ) -> list[Figure]:
        ghosts = [self.plot.ghost(line) for line in lines]
        for line, ghost in zip(lines, ghosts, strict=True):
            self.visit(line, run_time=run_time, pause=pause)
            self.add(ghost)
        return ghosts

    def keep_the_model(self) -> Animation:
        """Frees the side. The line's formula shrinks into `model`, above the read-outs."""
        self.model = above_readouts(MODEL)
        return self.opening.recall.clear(into=self.model)

    def write_the_answer(self, view: DataView, line: Line) -> Animation:
        """`model` turns into the line's equation, in the file's own units."""
        return above_readouts(view.original_equation(line)).take_over_from(self.model)
