"""A ruler and a contour map that follow a change in the units of x, and a card for each descent."""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from costbowl.core.facts.feature_scaling import FeatureScalingFacts, Trial
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.units import Units
from costbowl.core.text.marks import COMMA
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import step_count
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob, clamped
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import NAME_PITCH, Axes, ticks_across, widest_label
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.race import MARBLE_RADIUS, draw_ring, rate_is
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR
from costbowl.scenes.parts.surface.hops import clipped_last_hop, draw_trail, path_so_far
from costbowl.scenes.parts.surface.terrain import CIRCLE
from costbowl.scenes.parts.surface.trails import uncrowded

say = messages("FeatureScaling", input="the input in symbols, such as x, 10x or z")

RULER_HEIGHT = 146
_RINGS = 5
_AXIS_NAMES = say("slope_axis", "[[slope|slope]]"), say("intercept_axis", "[[intercept|intercept]]")


class Ruler(Figure):
    """A second x axis under the plot, in the `units` that descent is given, written as `input`.

    `inputs` drops the dots onto it. `mean` and `band` mark x̄ and x̄ ± σ.
    """

    def __init__(self, plot: DataPlot, panel: Box, units: Units, name: str) -> None:
        super().__init__(panel, z_index=Layer.LINES)
        self._plot, self._y = plot, panel.top + 34
        self.units, self.input = Knob(units), Knob(name)
        both = Box.joining([plot.panel, panel])
        self.inputs = Sketch(both, self._draw_inputs, Layer.DOTS)
        self.mean = Sketch(both, self._draw_mean, Layer.GUIDES)
        self.band = Sketch(both, self._draw_band, Layer.SHADING)

    def draw(self, pen: Pen) -> None:
        """Draws the axis, its ticks in the current units, and its name."""
        plot, units, y = self._plot, self.units.value, self._y
        scale = Scale.between(units.x(plot.x_scale.low), units.x(plot.x_scale.high), 6)
        pen.line([(plot.area.left, y), (plot.area.right, y)], "mean", 3)
        for tick, label in ticks_across(scale, plot.area.width):
            x, half = plot.x_at(units.original_x(tick)), width_of(label, Size.LABEL) / 2
            pen.line([(x, y), (x, y + 12)], "mean", 3)
            if self.panel.left < x - half and x + half < self.panel.right:
                pen.text(label, (x, y + 34), Size.TICK + 2, "mean", kind="tick:ruler")
        name = say("fed", "descent sees {input}", input=self.input.value)
        at = self.panel.middle[0], y + 82
        pen.text(f"{name} {scale.factor}".strip(), at, Size.DETAIL, room=self.panel.width - 8)

    def _draw_inputs(self, pen: Pen, drawn: float) -> None:
        xs, ys = self._plot.centres.T
        pen.discs(np.column_stack([xs, ys + (self._y - ys) * drawn]), 6, "mean")

    def _draw_mean(self, pen: Pen, drawn: float) -> None:
        area, x = self._plot.area, self._plot.x_at(self._plot.view.stats.mean_x)
        pen.line([(x, area.top), (x, area.top + area.height * drawn)], "mean", 3, DASHED)
        with pen.faded(drawn):
            pen.polygon([(x, self._y - 6), (x - 12, self._y - 28), (x + 12, self._y - 28)], "mean")

    def _draw_band(self, pen: Pen, drawn: float) -> None:
        plot, stats = self._plot, self._plot.view.stats
        left, right = (plot.x_at(stats.mean_x + side * stats.std_x * drawn) for side in (-1, 1))
        band = plot.area._replace(left=left, right=right).within(plot.area)
        for box in (band, band._replace(top=self._y - 28, bottom=self._y)):
            pen.box(box, "mean", fill_opacity=0.2)


def _placed(facts: FeatureScalingFacts, units: Units, offsets: Array, area: Box) -> Array:
    """Where offsets (w, b) from the best line, in the view's units, are on a map in `units`."""
    w, b = offsets.T
    moved = np.column_stack([w * float(units.unit), -(b + w * float(units.origin))])
    pixels: Array = moved / float(_scales(facts, units)[0].span) * area.width
    # Shortened, a far point keeps its direction.
    pixels /= np.maximum(1, np.abs(pixels).max(axis=1, keepdims=True) / 1e5)
    return pixels + area.middle


_scales = lru_cache(maxsize=8)(FeatureScalingFacts.map_scales)


def _draw_rings(
    pen: Pen, facts: FeatureScalingFacts, units: Units, area: Box, count: int, drawn: float = 1
) -> None:
    """Draws the contours, each of which is the same set of lines in any units."""
    cost = facts.view.cost
    turn, shift = (CIRCLE * (cost.slope_shift(facts.rise), cost.intercept_shift(facts.rise))).T
    rim = np.column_stack([turn, shift - turn * cost.stats.mean_x]).astype(float)
    for ring in range(count, 0, -1):
        with pen.faded(clamped(drawn * count - ring + 1)):
            draw_ring(pen, _placed(facts, units, rim * ring / count, area), ring / count)


class UnitsMap(Axes):
    """A contour map with equal scales, which reshapes and zooms as its `units` change."""

    def __init__(self, facts: FeatureScalingFacts, guess: Guess, panel: Box) -> None:
        shown = facts.usual.units, facts.awkward.units, facts.centred, facts.standard.units
        w, b = (
            max(each, key=widest_label) for each in zip(*map(facts.map_scales, shown), strict=True)
        )
        super().__init__(panel, w, b, *_AXIS_NAMES, square=True)
        self._facts, self._guess = facts, guess
        self.units, self.colour = Knob(facts.usual.units), Knob("line")
        self.rings = Sketch(panel, self._draw_rings, Layer.BACKDROP)
        self.marble = Sketch(panel, self._draw_marble, Layer.MARBLE)
        self.best_slope = Sketch(panel, self._draw_best_slope, Layer.TEXT)
        self.star = Sketch(
            panel, lambda pen, drawn: pen.star(self.area.middle, LARGE_STAR * drawn), Layer.DOTS
        )

    def draw(self, pen: Pen) -> None:
        """Draws the axes, ticked for the current units."""
        self.x_scale, self.y_scale = _scales(self._facts, self.units.value)
        super().draw(pen)

    def _draw_rings(self, pen: Pen, drawn: float) -> None:
        _draw_rings(pen, self._facts, self.units.value, self.area, _RINGS, drawn)

    def _draw_best_slope(self, pen: Pen, drawn: float) -> None:
        view = self._facts.view
        slope = view.digits.eq(self.units.value.line(view.cost.bottom).w)
        text = say("best_slope", "@star has [[slope|slope]] {w}", w=slope)
        at = self.area.right, self.area.top - 18 - NAME_PITCH / 2
        pen.text(text, at, Size.LABEL, align=RIGHT, kind="readout")

    def _draw_marble(self, pen: Pen, drawn: float) -> None:
        facts, guess, units, colour = self._facts, self._guess, self.units.value, self.colour.value
        if run := guess.run:
            steps = _placed(facts, units, _offsets(run), self.area)
            path = path_so_far(steps, run.index_at(guess.position))
        else:
            line, bottom = guess.line, facts.view.cost.bottom
            offset = np.array([[line.w - bottom.w, line.b - bottom.b]], float)
            path = _placed(facts, units, offset, self.area)
        gone = not self.area.holds(Box.around(path[-1:]))
        draw_trail(pen, clipped_last_hop(path, self.area) if gone else path, colour, 4, gone)
        pen.discs(uncrowded(path[:-1]), 6, colour)
        if not gone:
            pen.ball((path[-1, 0], path[-1, 1]), (MARBLE_RADIUS + 2) * drawn, colour)


@lru_cache(maxsize=8)
def _offsets(run: Run) -> Array:
    return np.array(run.offsets)


class ScoreCard(Figure):
    """One descent's input and rate, a small map of its bowl, and its live count of steps.

    `path` draws the descent on the small map.
    """

    def __init__(
        self,
        facts: FeatureScalingFacts,
        trial: Trial,
        name: str,
        colour: str,
        guess: Guess,
        panel: Box,
    ) -> None:
        super().__init__(panel)
        self._facts, self._guess = facts, guess
        self.trial, self.input, self.colour = trial, name, colour
        self._map = Box(*panel.middle, *panel.middle).grown(panel.height / 2 - 50)
        self.path = Sketch(panel, self._draw_path, Layer.MARBLE)

    def draw(self, pen: Pen) -> None:
        """Draws the card."""
        panel, run, guess = self.panel, self.trial.run, self._guess
        x, room = panel.middle[0], panel.width - 16
        pen.box(panel.grown(-2), "panel", self.colour)
        heading = f"{self.input}{COMMA}  {rate_is(run)}"
        pen.text(heading, (x, panel.top + 30), Size.DETAIL, room=room)
        _draw_rings(pen, self._facts, self.trial.units, self._map, 2)
        steps = step_count(guess.step if guess.run is run else run.steps)
        count = say("steps", "{count} step", "{count} steps", count=steps)
        pen.text(count, (x, panel.bottom - 32), Size.HEADING, self.colour, room=room, kind="score")

    def _draw_path(self, pen: Pen, drawn: float) -> None:
        run = self.trial.run
        steps = _placed(self._facts, self.trial.units, _offsets(run), self._map)
        path = path_so_far(steps, run.index_at(float(Fraction(drawn) ** 3 * run.steps)))
        pen.star(self._map.middle, 15)
        draw_trail(pen, path, self.colour, 3)
        pen.ball((path[-1, 0], path[-1, 1]), 6, self.colour)
