"""A slice of the cost surface, drawn as a cut through the bowl and as a flat chart."""

from fractions import Fraction
from math import hypot

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.framing.slice_view import SliceView
from costbowl.core.maths.line import Line
from costbowl.core.maths.slices import Slice
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box, clip_segment
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.charts.parabola import ALONG, ParabolaChart
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.readout import Readout
from costbowl.scenes.parts.text.terms import NAMED_B, NAMED_W

KNOB_COLOURS = {"w": "slope", "b": "intercept"}


def _floor_points(bowl: Bowl, cut: Slice, reach: float) -> Array:
    terrain, axis = bowl.view.terrain, "wb".index(cut.free)
    span = (terrain.window.w, terrain.window.b)[axis].span
    points = np.tile(terrain.place(cut.lowest), (len(ALONG), 1))
    points[:, axis] = (points[:, axis] + ALONG * 2 * reach / float(span)).clip(-1, 1)
    return points


def cut_through(bowl: Bowl, cut: Slice) -> Figure:
    """A figure of the vertical plane that slices the bowl, with the parabola along its top."""
    reach, colour = float(cut.reach(bowl.window.value.rim)), KNOB_COLOURS[cut.free]

    def draw(pen: Pen, drawn: float) -> None:
        points = _floor_points(bowl, cut, reach)[: 2 + int(drawn * len(ALONG))]
        curve, foot = bowl.view.surface(points), bowl.view.floor(points[[-1, 0]])
        pen.polygon(np.vstack([curve, foot]), colour, fill_opacity=0.2)
        pen.line(foot, colour, 3)
        with pen.faded(0.6):
            pen.line(curve, "background", 9)
        pen.line(curve, colour, 5)

    return Sketch(bowl.panel, draw, z_index=Layer.LINES)


class SliceChart(ParabolaChart):
    """A chart of J against one parameter, while the other is held."""

    def __init__(
        self, view: SliceView, panel: Box, colour: Colour | None = None, name: str = ""
    ) -> None:
        cut = self.cut = view.cut
        self.view = view
        low, high = (cut.line_at(cut.value(cut.lowest) + way * view.reach) for way in (-1, 1))
        scales, colour = (view.across, view.height), colour or KNOB_COLOURS[cut.free]
        super().__init__(
            panel, scales, name or f"@{cut.free}", cut.cost, cut.value, lambda: (low, high), colour
        )
        self._bottom = np.array(self.point_of(cut.lowest))
        self._extent = np.array(self.point_of(high)) - self._bottom
        self._outline = self._origin = self._on_curve(ALONG)

    def lift_from(self, bowl: Bowl) -> Animation:
        """Adds the chart, the parabola flying in from where it now lies on the bowl."""
        self._origin = bowl.view.surface(_floor_points(bowl, self.cut, float(self.view.reach)))
        return AnimationGroup(self.curve.reveal(1.6), self.appear(0.8), lag_ratio=0.5)

    def _draw_curve(self, pen: Pen, drawn: float) -> None:
        pen.line(self._origin + (self._outline - self._origin) * drawn, self._colour, 5)


class TangentChart(SliceChart):
    """A slice chart with the guess's marble, its tangent and a read-out of the partial derivative.

    While the knob `held` has a line, the tangent and the read-out stay with that line instead.
    """

    def __init__(self, view: SliceView, panel: Box, guess: Guess, digits: int) -> None:
        super().__init__(view, panel, name={"w": NAMED_W, "b": NAMED_B}[view.cut.free])
        self.held: Knob[Line | None] = Knob(None)
        self._guess = guess
        self.ball, self.readout = self.marble(guess), self._partial_readout(digits)
        self.tangent = Sketch(panel, self._draw_tangent, z_index=Layer.DOTS)
        self.figures = self, self.curve, self.ball, self.tangent, self.readout

    def show_tangent(self) -> Animation:
        """Reveals the marble, its tangent and the read-out."""
        return AnimationGroup(self.ball.reveal(), self.tangent.reveal(), self.readout.appear(1))

    def _draw_tangent(self, pen: Pen, drawn: float) -> None:
        self.draw_tangent(pen, self.held.value or self._guess.line, drawn)

    def draw_tangent(self, pen: Pen, touched: Line, drawn: float) -> None:
        """Draws the tangent at this line's point, at this share of its usual length."""
        if abs(share := self.share_of(touched)) > 1:
            return
        across, down = (self._extent * (1, 2 * share)).tolist()
        half = drawn * min(self.area.width * 0.3, 190) / hypot(across, down)
        x, y = self.point_of(touched)
        ends = (x - across * half, y - down * half), (x + across * half, y + down * half)
        pen.line(clip_segment(*ends, self.area) or [], "text", 4, kind="tangent")

    def _partial_readout(self, digits: int) -> Readout:
        """The read-out of the partial derivative, above the chart."""
        cut, write = self.cut, self.view.partial_format(digits)
        label, steepest = f"∂@J/∂@{cut.free}", -cut.curvature * self.view.reach
        name = width_of(f"@J  {self.y_scale.factor}", Size.LABEL)
        left = max(self.area.middle[0] - 170, self.area.left + name - 10)
        slot = self.panel._replace(left=left, bottom=self.area.top - 12)

        def partial() -> Fraction:
            return cut.partial(cut.line_at(cut.value(self.held.value or self._guess.line)))

        return Readout(label, partial, write, slot, [steepest], size=Size.HEADING)
