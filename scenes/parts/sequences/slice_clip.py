"""The stage of a clip that cuts a slice through the cost surface."""

from manim import Animation, AnimationGroup

from costbowl.core.framing.slice_view import SliceView
from costbowl.scenes.engine.figure import vanish
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.charts.slice_chart import TangentChart, cut_through
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.plot_clip import F


class SliceClip(BowlClip[F]):
    """A `BowlClip` whose surface is cut by a `sheet`, from which a flat `chart` is lifted."""

    def set_slice(self, view: SliceView, slot: Box) -> None:
        """Makes the sheet through the bowl, and the chart of its parabola in this slot."""
        self.sheet = cut_through(self.bowl, view.cut)
        self.chart = TangentChart(view, slot, self.guess, self.view.digits.significant)

    def cut_the_bowl(self) -> Animation:
        """Draws the sheet, and dims the surface so that the cut shows."""
        bowl = self.bowl
        return AnimationGroup(self.sheet.reveal(0.9), bowl.surface.dim_to(0.45), bowl.post.vanish())

    def lift_the_slice(self) -> Animation:
        """Flies the parabola from the surface to the chart, as the surface fades out."""
        return AnimationGroup(self.chart.lift_from(self.bowl), vanish(*self.surface, self.sheet))
