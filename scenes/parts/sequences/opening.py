"""What most clips start with: the dots, a line across them, and its errors."""

from typing import Any

from costbowl.core.text.messages import messages
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.rescaling import explain_any_rescaling
from costbowl.scenes.parts.text.units_legend import UnitsLegend

say = messages("opening")


class Opening:
    """A plot's axes and dots, with the guess's `line` and its errors, `gaps`.

    If x is rescaled, `units_legend` stands by the title and defines it.
    """

    def __init__(self, clip: Clip[Any], plot: DataPlot, guess: Guess) -> None:
        self._clip, self.plot = clip, plot
        self.line, self.gaps = plot.line(guess), plot.gaps(guess)
        self.units_legend = UnitsLegend(plot.view, guess)

    @property
    def drawn(self) -> list[Figure]:
        """The axes, the dots, the line and its errors."""
        return [self.plot, self.plot.dots, self.line, self.gaps]

    def show(self, *figures: Figure) -> None:
        """Puts the axes, the dots and these figures on the clip's first frame."""
        self._clip.add(self.plot, self.plot.dots, self.units_legend, *figures)

    def play(self) -> None:
        """Shows the dots, then plays a beat on the line and one on its cost."""
        clip, view = self._clip, self.plot.view
        self.show()
        explain_any_rescaling(clip, self.plot)
        caption = say("line", "A line has slope @w and intercept @b.")
        if view.units.changed:
            caption = say("line_rescaled", "Against @x, a line has slope @w and intercept @b.")
        shows = say("line_shown", "A plot of the dots, with a line drawn across them.")
        with clip.beat(caption, shows, id="line", recalls="line") as seconds:
            clip.play(self.line.reveal(0.7 * seconds))
        shows = say("cost_shown", "An upright error joins each dot to the line.")
        with clip.beat(view.wording.cost_sentence, shows, id="cost", recalls="cost") as seconds:
            clip.play(self.gaps.reveal(0.7 * seconds))
