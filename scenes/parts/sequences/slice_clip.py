"""How the clips about slices open: a line, its cost as a height on the bowl, and the cut."""

from manim import Animation

from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.maths.slices import Slice
from costbowl.core.text.messages import messages
from costbowl.scenes.engine.knob import ease, linear, mix
from costbowl.scenes.parts.charts.slice_chart import cut_through
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.plot_clip import F

say = messages("slice", held="the parameter that is held still", free="the parameter that changes")


class SliceClip(BowlClip[F]):
    """The data on the left and the bowl on the right, both following the guess."""

    def open_on_the_cut(self, view: DataView, window: Window, cut: Slice) -> None:
        """Sets the stage, and leaves the `data_side` and the `bowl_side` on it."""
        self.set_stage(view, cut.through)
        self.set_bowl(window)
        readouts = self.readouts_for([cut.lowest])
        bowl, sheet = self.bowl, cut_through(self.bowl, cut)
        if view.cost.best_line:
            height = say("height", "That cost is the marble's height. The @star is lowest.")
            shows = say("bowl_shown", "Beside the dots, a marble sits in a bowl.")
        else:
            height = say("height_tied", "That cost is the marble's height. The bottom is level.")
            shows = say("trough_shown", "Beside the dots, a marble sits in a trough.")
        self.opening.play(readouts)
        with self.beat(height, shows, recalls="bowl"):
            self.play(self.keep_the_model())
            self.raise_the_surface(1.2, self.shadow.reveal(0.4))
        with self.beat(
            say(
                "cut",
                "Hold {held} still and change only {free}. That slice is a parabola.",
                held=f"@{cut.held}",
                free=f"@{cut.free}",
            ),
            shows=say(
                "cut_shown",
                "An upright sheet cuts the surface, and the marble swings along the cut.",
            ),
            recalls="slice",
        ):
            self.play(sheet.reveal(0.9), bowl.surface.dim_to(0.45), bowl.post.vanish())
            self.play(self._swing(cut))
        self.data_side = [*self.opening.drawn, self.model, *readouts]
        self.bowl_side = [*self.surface, self.shadow, sheet]

    def _swing(self, cut: Slice) -> Animation:
        """Over to the same height on the other side, and back."""
        start = cut.through
        across = cut.line_at(cut.value(start) - 2 * cut.offset(start))
        return self.guess.along(
            lambda share: mix(start, across, ease(1 - abs(2 * share - 1))), 2.6, linear
        )
