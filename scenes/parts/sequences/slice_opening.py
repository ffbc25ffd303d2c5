"""How the clips about slices open: a line, its cost as a height on the bowl, and the cut."""

from typing import Any

from manim import Animation

from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.maths.slices import Slice
from costbowl.core.text.messages import messages
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import BESIDE_TITLE, LEFT_PLOT, LEFT_SIDE, READOUTS, RIGHT_PANEL
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import ease, mix, steady
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slice_chart import cut_through
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening, above_readouts
from costbowl.scenes.parts.sequences.recall import MODEL
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.readout import line_readouts
from costbowl.scenes.parts.text.real_line import below_real_line

say = messages("slice", held="the parameter that is held still", free="the parameter that changes")


class SliceOpening(Opening):
    """The data on the left and the bowl on the right, both following `guess`."""

    def __init__(
        self,
        clip: Clip[Any],
        view: DataView,
        window: Window,
        cut: Slice,
        units_slot: Box = BESIDE_TITLE,
    ) -> None:
        self.view, self.cut, self.guess = view, cut, Guess(cut.through)
        super().__init__(clip, DataPlot(view, LEFT_PLOT), self.guess, units_slot=units_slot)
        self.model = above_readouts(MODEL)
        row, lines = READOUTS._replace(right=LEFT_SIDE.right), [cut.lowest]
        self.readouts = line_readouts(self.guess, view.cost, view.digits, row, lines)
        self.bowl = Bowl(view.cost, window, below_real_line(RIGHT_PANEL, view, units_slot))
        self.marble, self.shadow = self.bowl.marble(self.guess), self.bowl.shadow(self.guess)
        self.sheet = cut_through(self.bowl, cut)

    @property
    def data_side(self) -> list[Figure]:
        return [self.plot, *self.drawn, self.model, *self.readouts]

    @property
    def bowl_side(self) -> list[Figure]:
        return [*self.bowl.scenery, self.bowl.star, self.marble, self.shadow, self.sheet]

    def play_to_the_cut(self) -> None:
        clip, bowl, cut, recall = self._clip, self.bowl, self.cut, self.recall
        w, b, cost = self.readouts
        if self.view.cost.best_line:
            height = say("height", "That cost is the marble's height. The @star is lowest.")
            shows = say("bowl_shown", "Beside the dots, a marble sits in a bowl.")
        else:
            height = say("height_tied", "That cost is the marble's height. The bottom is level.")
            shows = say("trough_shown", "Beside the dots, a marble sits in a trough.")
        self.show_line(w, b)
        self.show_cost(cost)
        with clip.beat(height, shows, recalls="bowl"):
            clip.play(recall.clear(into=self.model))
            clip.play(appear(bowl.floor, bowl.post), bowl.rings.reveal(), bowl.surface.reveal(1.2))
            clip.play(bowl.star.reveal(0.6), self.shadow.reveal(0.4), self.marble.reveal())
        with clip.beat(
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
            clip.play(self.sheet.reveal(0.9), bowl.surface.dim_to(0.45), bowl.post.vanish())
            clip.play(self._swing(2.6))

    def clear(self, run_time: float = 0.6) -> Animation:
        return vanish(*self.data_side, *self.bowl_side, run_time=run_time)

    def _swing(self, run_time: float) -> Animation:
        """Over to the same height on the other side, and back."""
        start, offset = self.cut.through, self.cut.offset(self.cut.through)
        across = self.cut.line_at(self.cut.value(start) - 2 * offset)
        return self.guess.along(
            lambda share: mix(start, across, ease(1 - abs(2 * share - 1))), run_time, steady
        )
