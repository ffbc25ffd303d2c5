"""The first beats of most clips: the dots, a line across them, and its cost."""

from collections.abc import Sequence
from typing import Any, Self

from manim import Animation

from costbowl.core.framing.view import DataView
from costbowl.core.text.messages import messages
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import RIGHT_PANEL
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.recall import Recall
from costbowl.scenes.parts.text.names import caption_names
from costbowl.scenes.parts.text.units_legend import UnitsLegend

say = messages("opening")


def units_caption(view: DataView) -> str:
    """Every clip whose view has changed units must say so, and why."""
    definition = view.unit_definition
    if view.narrows_the_bowl:
        return say(
            "making_canyon",
            "To get a bowl this long and narrow, we measure @rawx as {definition}.",
            definition=definition,
        )
    return say(
        "rescaling",
        "For easier downhill steps, measure @rawx as {definition}.",
        definition=definition,
    )


class Opening:
    """Draws on the plot, and explains in `panel`, which `recall.clear()` frees again.

    Under a change of units it leaves `units_legend` by the title, to stay while they are in use.
    """

    def __init__(
        self, clip: Clip[Any], plot: DataPlot, guess: Guess, panel: Box = RIGHT_PANEL
    ) -> None:
        self._clip, self.plot = clip, plot
        self._columns = ""
        self.line, self.gaps = plot.line(guess), plot.gaps(guess)
        self.recall = Recall(plot.view, panel)
        self.units_legend = UnitsLegend(plot.view, guess)

    @property
    def drawn(self) -> list[Figure]:
        """The axes, and what it leaves on them."""
        return [self.plot, self.plot.dots, self.line, self.gaps]

    def show(self, *figures: Figure) -> None:
        """Puts the axes, the dots and these figures on the clip's first frame."""
        self._clip.add(self.plot, self.plot.dots, self.units_legend, *figures)

    def name_the_columns(self) -> Self:
        """For a clip with the time to say what the data is."""
        if (view := self.plot.view).x_name or view.y_name:
            x, y = caption_names(view)
            self._columns = say(
                "columns", "The dots show {y_name} against {x_name}.", x_name=x, y_name=y
            )
        return self

    def play(
        self,
        readouts: Sequence[Figure] = (),
        preface: str = "",
        labels: Sequence[Figure] = (),
        marks: Sequence[Figure] = (),
    ) -> None:
        """All its beats. Any read-outs are those of w, b and J. The marks come with the line."""
        self.show_line(*readouts[:2], *marks, preface=preface, labels=labels)
        self.show_cost(*readouts[2:])

    def show_dots(self, preface: str = "", labels: Sequence[Figure] = ()) -> list[Animation]:
        """Any beats about the dots and their units. Returns what the next beat must bring on."""
        clip, plot = self._clip, self.plot
        dots = [plot.appear(), plot.dots.reveal(0.8), *(label.appear() for label in labels)]
        if about := " ".join(filter(None, (self._columns, preface))):
            with clip.beat(about):
                clip.play(*dots)
            dots = []
        if plot.view.units.changed:
            with clip.beat(units_caption(plot.view)):
                clip.play(*dots, self.recall.units.reveal())
            dots = [self.units_legend.appear(0.2)]
        return dots

    def show_line(self, *with_it: Figure, preface: str = "", labels: Sequence[Figure] = ()) -> None:
        """The preface and the labels are about the dots, and come before the line."""
        clip, dots = self._clip, self.show_dots(preface, labels)
        caption = say("line", "A line has slope @w and intercept @b.")
        if self.plot.view.units.changed:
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
