"""The stage and the opening that the clips about one, two and three dots share."""

from collections.abc import Sequence
from typing import TypeVar

from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import BESIDE_TITLE, RIGHT_PANEL, Size, row_height
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.text.formula import Formula

say = messages("few_dots", height='the name of the floor\'s second axis, such as "ŷ at 1970"')

F = TypeVar("F")

# The surface leaves a row above itself for the clip's finding.
SURFACE = RIGHT_PANEL.inset(top=row_height(Size.LABEL))


def headline(markup: str, slot: Box = BESIDE_TITLE) -> Formula:
    return Formula(markup, slot, Size.HEADING)


def floor_caption(window: Window) -> str:
    if not window.anchor:
        return say("floor", "Each line is one point, @pair, on this floor.")
    return say(
        "floor_anchored",
        "Each line is one point on this floor, placed by its slope @w and by {height}.",
        height=window.names[1],
    )


class FewDotsClip(Clip[F]):
    """A plot on the left, whose line and cost are recalled on the right."""

    def set_stage(self, view: DataView, panel: Box, line: Line) -> None:
        self.guess = Guess(line)
        self.plot = DataPlot(view, panel)
        self.opening = Opening(self, self.plot, self.guess)

    def open_on_the_dots(
        self, caption: str, labels: Sequence[Figure], readouts: Sequence[Figure], *marks: Figure
    ) -> None:
        """The dots, then the line with its marks, then the cost. Read-outs are of w, b and J."""
        w, b, cost = readouts
        self.opening.show_line(w, b, *marks, preface=caption, labels=labels)
        self.opening.show_cost(cost)

    def mark_the_anchor(self, window: Window) -> None:
        """Marks the height that the floor measures, unless that is the intercept."""
        if window.anchor:
            self.play(self.plot.intercept(self.guess, at=window.anchor).reveal(0.6))

    def visit(self, *lines: Line, run_time: float = 1.2, pause: float = 0.4) -> None:
        for line in lines:
            self.play(self.guess.move_to(line, run_time))
            self.wait(pause)
