"""What LocalMinima draws: the band of cheap dots round a line, the cap's chart, and the costs."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from manim import Animation, Succession

from costbowl.core.framing.scale import Scale
from costbowl.core.maths.capped_error import CappedError, capped
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import READOUTS, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.engine.pen import DASHED, RIGHT, Pen
from costbowl.scenes.parts.charts.loss_chart import LossChart
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.terrain import cut_polygon
from costbowl.scenes.parts.text.readout import Readout

say = messages("LocalMinima")

COLOURS = ("line", "intercept", "slope")
# In caps. Beyond it a dot costs over 0.89.
_BAND = Fraction(3, 2)
_TOP = Fraction(8, 5)


def lit_dot(plot: DataPlot, dot: Point) -> Figure:
    """One dot at full strength, to stand over the others while they are dimmed."""

    def draw(pen: Pen, drawn: float) -> None:
        pen.disc(plot.at(*dot), plot.dot_radius * drawn, "data", "dot")

    return Sketch(plot.panel, draw, Layer.MARBLE)


def band(plot: DataPlot, guess: Guess, cap: Fraction) -> Figure:
    """A tint round the guess's line, within which a dot costs clearly less than 1."""
    area = plot.area

    def draw(pen: Pen, drawn: float) -> None:
        half = area.height * float(_BAND * cap / plot.y_scale.span) * drawn
        ends = np.column_stack([(area.left, area.right), plot.edge_heights(guess.line)])
        outline = np.concatenate([ends - (0, half), ends[::-1] + np.array((0, half))])
        for normal, limit in (((0, 1), area.bottom), ((0, -1), -area.top)):
            if len(outline):
                outline = cut_polygon(outline, np.array(normal), limit)
        if len(outline):
            pen.polygon(outline, "line", fill_opacity=0.16, kind="tint")

    return Sketch(plot.panel, draw, Layer.SHADING)


def halos(plot: DataPlot, cost: CappedError, guesses: Sequence[Guess]) -> Figure:
    """Rings, in each line's colour, round the dots that are within a cap of it."""
    centres = plot.all_at(cost.points)
    radius = plot.dot_radius + 6

    def draw(pen: Pen, drawn: float) -> None:
        for (x, y), dot in zip(centres.tolist(), cost.points, strict=True):
            lines = zip(guesses, COLOURS, strict=False)
            near = [colour for each, colour in lines if abs(each.line.height_above(dot)) < cost.cap]
            for index, colour in enumerate(near):
                pen.ring((x, y), (radius + 6 * index) * drawn, colour, 4)

    return Sketch(plot.panel, draw, Layer.MEASURES)


class CapChart(LossChart):
    """The squared error, which bends under a `ceiling` of 1. Its `band` is the plot's."""

    def __init__(self, panel: Box, cost: CappedError, best: Line, slid: Line) -> None:
        cap, size = cost.cap, float(cost.cap)

        def with_cap(errors: Array) -> Array:
            return np.asarray(capped(errors / size))

        first, last = (
            max(abs(each.height_above(dot)) for dot in cost.points) for each in (best, slid)
        )
        errors = Scale.about(Fraction(0), max(last + cap / 3, 3 * cap), 6)
        costs = Scale.between(Fraction(0), max(_TOP, (first / cap) ** 2 * Fraction(11, 10)))
        name = say("in_caps", "what the dot [[cost|costs]], as a multiple of the cap")
        super().__init__(
            panel, errors, costs, (lambda errors: (errors / size) ** 2, with_cap), name
        )
        self._half_band = _BAND * cap
        self.ceiling = Sketch(panel, self._draw_ceiling, Layer.GUIDES)
        self.band = Sketch(panel, self._draw_band, Layer.SHADING)

    def bend(self, run_time: float) -> Animation:
        """Bends the curve under the ceiling, and zooms in on what is left."""
        costs = self.costs.value

        def zoomed(share: float) -> Scale:
            return Scale.between(Fraction(0), mix(costs.high, _TOP, share))

        zoom = self.costs.along(zoomed, 0.35 * run_time)
        return Succession(self.bent.to(1, 0.65 * run_time), zoom)

    def _draw_ceiling(self, pen: Pen, drawn: float) -> None:
        with pen.faded(drawn):
            pen.line(self.horizontal_at(1), "text", 2.5, DASHED)
            at = self.area.right - 8, self.y_at(1) - 48
            pen.text(say("the_cap", "the cap"), at, Size.TEXT, align=RIGHT)

    def _draw_band(self, pen: Pen, drawn: float) -> None:
        left, right = (self.x_at(way * float(self._half_band) * drawn) for way in (-1, 1))
        pen.box(self.area._replace(left=left, right=right), "line", fill_opacity=0.16, kind="tint")


def cost_readouts(plot: DataPlot, cost: CappedError, guesses: Sequence[Guess]) -> list[Readout]:
    """Each marble's capped error, in its colour."""
    write = plot.view.digits.of_size(Fraction(1, 2))

    def readout(guess: Guess, slot: Box, colour: str) -> Readout:
        return Readout("@J", lambda: cost(guess.reported), write, slot, colour=colour)

    slots = READOUTS.columns(len(COLOURS), 20)
    return list(map(readout, guesses, slots, COLOURS))
