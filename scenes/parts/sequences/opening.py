"""The first beats of most clips: the dots, a line across them, and its cost."""

from collections.abc import Sequence
from typing import Any, Self

from costbowl.core.framing.view import DataView
from costbowl.core.maths.cost import Line
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import MODEL_ROW, RIGHT_PANEL, Size
from costbowl.scenes.engine.figure import Figure, appear
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.recall import Recall
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.names import in_brackets

_LINE = "A line predicts @yhat = @model, with a slope @w and an intercept @b."
_COST = "Its cost @J is {} of the squared errors: the [[gap|gaps]] from line to dots."


def units_caption(view: DataView) -> str:
    """Every clip whose view has changed units must say so."""
    return f"To keep the picture in proportion, we measure the input as {view.unit_definition}."


def above_readouts(markup: str) -> Formula:
    """The formula at the top of the usual left side."""
    return Formula(markup, MODEL_ROW, Size.HEADING, LEFT)


def answer(view: DataView, line: Line) -> Formula:
    """The line's equation in the file's own units, above the read-outs."""
    note = "  [[muted|(original units)]]" if view.units.changed else ""
    return above_readouts(view.original_equation(line) + note)


class Opening:
    """Draws on the plot, and explains in `panel`, which `recall.clear()` frees again."""

    def __init__(
        self, clip: Clip[Any], plot: DataPlot, guess: Guess, panel: Box = RIGHT_PANEL
    ) -> None:
        self._clip, self.plot = clip, plot
        self._about_the_dots = [units_caption(plot.view)] * plot.view.units.changed
        self.line, self.gaps = plot.line(guess), plot.gaps(guess)
        self.recall = Recall(plot.view, panel)

    @property
    def drawn(self) -> list[Figure]:
        """What it leaves on the axes."""
        return [self.plot.dots, self.line, self.gaps]

    def name_the_columns(self) -> Self:
        """For a clip with the time to say what the data is."""
        x, y = in_brackets(self.plot.view.x_name), in_brackets(self.plot.view.y_name)
        if x or y:
            self._about_the_dots.insert(0, f"The dots show @y{y} against @rawx{x}.")
        return self

    def play(self, readouts: Sequence[Figure] = ()) -> None:
        """All its beats. The read-outs, if any, are those of w, b and J."""
        self.show_line(*readouts[:2])
        self.show_cost(*readouts[2:])

    def show_line(self, *with_it: Figure, preface: str = "", labels: Sequence[Figure] = ()) -> None:
        """The preface and the labels are about the dots, and come before the line."""
        clip, plot, rescaled = self._clip, self.plot, self.plot.view.units.changed
        dots = plot.appear(), plot.dots.reveal(0.8)
        if self._about_the_dots:
            with clip.beat(" ".join(self._about_the_dots)):
                clip.play(*dots, *[self.recall.units.reveal()] * rescaled)
        shows = "A plot of the dots, with a line drawn across them."
        with clip.beat(f"{preface} {_LINE}".strip(), shows):
            if not self._about_the_dots:
                clip.play(*dots)
            if labels:
                clip.play(appear(*labels))
            clip.play(self.line.reveal(), self.recall.show_line(), *(f.appear() for f in with_it))

    def show_cost(self, *after_it: Figure) -> None:
        with self._clip.beat(
            _COST.format(self.plot.view.wording.cost_is),
            shows="An upright gap joins each dot to the line.",
        ):
            self._clip.play(self.gaps.reveal(1.2), self.recall.show_cost())
            if after_it:
                self._clip.play(appear(*after_it))
