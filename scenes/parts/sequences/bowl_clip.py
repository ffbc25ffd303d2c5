"""The stage of the clips that raise the cost surface beside the plot."""

from collections.abc import Sequence

from manim import Animation

from costbowl.core.framing.window import Window
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import RIGHT_PANEL
from costbowl.scenes.engine.figure import Figure, appear
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.sequences.plot_clip import F, PlotClip
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.units_legend import below_units_legend


class BowlClip(PlotClip[F]):
    """A `PlotClip` with a `bowl`, on which the guess has a `marble` and a `shadow`."""

    def set_bowl(
        self,
        window: Window,
        slot: Box = RIGHT_PANEL,
        turn: float = 0,
        start: Line | None = None,
        cost: QuadraticCost | None = None,
        holding: Sequence[QuadraticCost] = (),
    ) -> None:
        """Makes the bowl, its marble and its shadow: of the view's cost, unless given another."""
        view, guess, panel = self.view, self.guess, below_units_legend(slot, self.view)
        self.bowl = bowl = Bowl(
            cost or view.cost, window, panel, turn, start=start, holding=holding
        )
        self.marble, self.shadow = bowl.marble(guess), bowl.shadow(guess)

    def height_label(self) -> Figure:
        """Makes a label of the guess's cost, which floats above its marble."""
        return self.bowl.height_label(self.guess, self.view.digits.cost)

    @property
    def surface(self) -> list[Figure]:
        """What `raise_the_surface` shows."""
        return [*self.bowl.parts, self.bowl.star, self.marble]

    def raise_the_surface(self, run_time: float, *with_the_marble: Animation) -> None:
        """Plays the floor and the surface coming in, and then the ★ and the marble."""
        bowl = self.bowl
        rising = bowl.rings.reveal(run_time), bowl.surface.reveal(run_time)
        self.play(appear(bowl.floor, bowl.post), *rising)
        self.play(bowl.star.reveal(), self.marble.reveal(), *with_the_marble)
