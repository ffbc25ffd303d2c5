"""The first beats of most clips: the dots, a line across them, and its cost."""

from collections.abc import Sequence
from typing import Any, Self

from costbowl.core.framing.view import DataView
from costbowl.core.maths.cost import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import BESIDE_TITLE, MODEL_ROW, RIGHT_PANEL, Size
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.recall import Recall
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.names import in_a_caption
from costbowl.scenes.parts.text.real_line import RealLine

say = messages("opening")


def units_caption(view: DataView) -> str:
    """Every clip whose view has changed units must say so, and why."""
    definition = view.unit_definition
    if view.makes_canyon:
        return say(
            "making_canyon",
            "This data has no long, slanting canyon, so we make one: {definition}.",
            definition=definition,
        )
    return say(
        "rescaling",
        "For easier downhill steps, measure @rawx as {definition}.",
        definition=definition,
    )


def columns_caption(view: DataView) -> str:
    """What the data is; empty if its columns have no names."""
    if not (view.x_name or view.y_name):
        return ""
    x = in_a_caption(view.x_name) if view.x_name else "@rawx"
    y = in_a_caption(view.y_name) if view.y_name else "@y"
    return say("columns", "The dots show {y_name} against {x_name}.", x_name=x, y_name=y)


def above_readouts(markup: str) -> Formula:
    """The formula at the top of the usual left side."""
    return Formula(markup, MODEL_ROW, Size.HEADING, LEFT)


def answer(view: DataView, line: Line) -> Formula:
    """The line's equation in the file's own units, above the read-outs."""
    return above_readouts(view.original_equation(line))


class Opening:
    """Draws on the plot, and explains in `panel`, which `recall.clear()` frees again.

    Under a change of units it leaves `real_line` in `units_slot`, to stay while they are in use.
    """

    def __init__(
        self,
        clip: Clip[Any],
        plot: DataPlot,
        guess: Guess,
        panel: Box = RIGHT_PANEL,
        units_slot: Box = BESIDE_TITLE,
    ) -> None:
        self._clip, self.plot = clip, plot
        self._columns = ""
        self.line, self.gaps = plot.line(guess), plot.gaps(guess)
        self.recall = Recall(plot.view, panel)
        self.real_line = RealLine(plot.view, guess, units_slot)

    @property
    def drawn(self) -> list[Figure]:
        """What it leaves on the axes."""
        return [self.plot.dots, self.line, self.gaps]

    def name_the_columns(self) -> Self:
        """For a clip with the time to say what the data is."""
        self._columns = columns_caption(self.plot.view)
        return self

    def play(self, readouts: Sequence[Figure] = ()) -> None:
        """All its beats. The read-outs, if any, are those of w, b and J."""
        self.show_line(*readouts[:2])
        self.show_cost(*readouts[2:])

    def show_line(self, *with_it: Figure, preface: str = "", labels: Sequence[Figure] = ()) -> None:
        """The preface and the labels are about the dots, and come before the line."""
        clip, plot, view = self._clip, self.plot, self.plot.view
        dots = [plot.appear(), plot.dots.reveal(0.8), *(label.appear() for label in labels)]
        if about := " ".join(filter(None, (self._columns, preface))):
            with clip.beat(about):
                clip.play(*dots)
            dots = []
        caption = say("line", "A line has slope @w and intercept @b.")
        if view.units.changed:
            with clip.beat(units_caption(view)):
                clip.play(*dots, self.recall.units.reveal())
            dots = [self.real_line.appear(0.2)]
            caption = say("line_rescaled", "Against @x, a line has slope @w and intercept @b.")
        shows = say("line_shown", "A plot of the dots, with a line drawn across them.")
        with clip.beat(caption, shows, recalls="line"):
            line = self.line.reveal(), self.recall.show_line()
            clip.play(*dots, *line, *(figure.appear() for figure in with_it))

    def show_cost(self, *after_it: Figure) -> None:
        shows = say("cost_shown", "An upright error joins each dot to the line.")
        with self._clip.beat(self.plot.view.wording.cost_sentence, shows, recalls="cost"):
            readouts = (figure.appear() for figure in after_it)
            self._clip.play(self.gaps.reveal(1.2), self.recall.show_cost(), *readouts)
