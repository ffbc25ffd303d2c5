"""The data and its surface while x is shifted and stretched, and a tally of step counts."""

from fractions import Fraction

from manim import Animation, AnimationGroup

from costbowl.core.facts.feature_scaling import FeatureScalingFacts, ScalingPhase
from costbowl.core.framing.view import DataView
from costbowl.core.maths.cost import Line
from costbowl.core.maths.units import Units
from costbowl.core.text.numbers import steps_in_words, written
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch, appear
from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.engine.knob import Knob, mix
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.race import LANES, MapLane, progress, side_rows
from costbowl.scenes.parts.surface.bowl import Bowl


class SlidingPlot(DataPlot):
    """A plot whose dots slide as the units of x change. `mean` and `band` mark x̄ and x̄ ± σ."""

    def __init__(self, view: DataView, panel: Box, standard: Units) -> None:
        super().__init__(view, panel, own_ticks=True)
        self._standard, self._units = standard, Knob(Units())
        self.mean = Sketch(panel, self._draw_mean)
        self.band = Sketch(panel, self._draw_band, z_index=Layer.BACKDROP)

    def shown_x(self, original: Fraction) -> Fraction:
        return self._units.value.x(super().shown_x(original))

    def in_view_units(self, line: Line) -> Line:
        """Of a line in the units that the axis now shows."""
        return self._units.value.original_line(line)

    def rename(self, markup: str) -> None:
        self._x_rows = [markup]

    def stds_from_mean(self, count: int) -> XY:
        """The top of the plot, so many σ from the mean."""
        x = self._standard.origin + count * self._standard.unit
        return self.x_at(self._units.value.x(x)), self.area.top

    def change(
        self, before: ScalingPhase, after: ScalingPhase, bowl: Bowl, guess: Guess
    ) -> Animation:
        """Dots, line and surface move as one, so every frame is the true picture in some units."""
        line, run_time = before.units.original_line(guess.line), 3.0

        def units(share: float) -> Units:
            between: Units = mix(before.units, after.units, share)
            return between

        return AnimationGroup(
            self._units.to(after.units, run_time),
            self.rows.along(lambda t: tuple(map(units(t).point, self.view.points)), run_time),
            guess.along(lambda t: units(t).line(line), run_time),
            bowl.reshape(after.cost, after.window, run_time),
            # This overrides the blend of the two surfaces, which is the surface of no data.
            bowl.cost.along(lambda t: units(t).cost(self.view.cost), run_time),
        )

    def _draw_mean(self, pen: Pen, drawn: float) -> None:
        x, bottom = self.stds_from_mean(0)[0], self.area.bottom
        pen.line([(x, bottom), (x, bottom - self.area.height * drawn)], "mean", 3, DASHED)

    def _draw_band(self, pen: Pen, drawn: float) -> None:
        x, top = self.stds_from_mean(0)
        reach, area = (self.stds_from_mean(1)[0] - x) * drawn, self.area
        pen.box(Box(x - reach, top, x + reach, area.bottom).within(area), "mean", fill_opacity=0.13)
        pen.arrow((x, top + 14), (min(x + reach, area.right), top + 14), "mean", 3)
        with pen.faded(drawn):
            pen.text("$σ$", (x + reach / 2, top - 14), Size.DETAIL, "mean")


def score(panel: Box, inputs: str, rate: Fraction, steps: int, colour: str) -> Figure:
    """A card with a large count of steps, under the input and the rate that took them."""

    def draw(pen: Pen, drawn: float) -> None:
        (x, y), room = panel.middle, panel.width - 36
        pen.box(panel.grown(-2), "panel", "grid")
        pen.text(f"{inputs},  @alpha = {written(rate)}", (x, y - 30), Size.LABEL, room=room)
        pen.text(steps_in_words(steps), (x, y + 26), Size.FORMULA, colour, room=room, kind="score")

    return Sketch(panel, draw)


class BeforeAndAfter:
    """The canyon and the round bowl from above, beside a card for each descent."""

    def __init__(self, facts: FeatureScalingFacts) -> None:
        canyon, bowl, own = facts.canyon, facts.standard, facts.own
        self._lanes = before, after = (
            MapLane(canyon.cost, canyon.window, LANES[0], facts.crawl, "line", "Before: a canyon"),
            MapLane(
                bowl.cost, bowl.window, LANES[1], facts.straight, "line", "After: a round bowl"
            ),
        )
        rule = "input @z = (@x − @xbar) / [[mean|$σ$]]"
        self._words = before.heading, after.heading, before.detail("input @x"), after.detail(rule)
        scores = [("@rawx as it came", own.rate, own.steps, "text")] if own else []
        scores.append(("input @x", facts.crawl.rate, facts.crawl.steps, "line"))
        scores += [
            ("input @z", run.rate, run.steps, "mean") for run in (facts.straight, facts.leap)
        ]
        places = side_rows(len(scores), footed=True)
        self._cards = [score(place, *each) for place, each in zip(places, scores, strict=True)]

    def open(self) -> Animation:
        maps = (lane.open() for lane in self._lanes)
        return AnimationGroup(*maps, appear(*self._words, *self._cards))

    def race(self) -> Animation:
        steps = max(lane.run.steps for lane in self._lanes)
        counts = appear(*(lane.status(progress) for lane in self._lanes))
        return AnimationGroup(counts, *(lane.guess.roll_to(steps, 2.5) for lane in self._lanes))
