"""The data and its surface while x is shifted and stretched, and a tally of step counts."""

from fractions import Fraction
from itertools import pairwise

from manim import Animation, AnimationGroup

from costbowl.core.facts.feature_scaling import FeatureScalingFacts, ScalingPhase
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.line import Line
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import step_count
from costbowl.scenes.base.stage import GUTTER, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch, appear
from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.engine.knob import Knob, mix
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.race import LANES, SIDE, MapLane
from costbowl.scenes.parts.surface.bowl import Bowl

say = messages("FeatureScaling", input="the letter of the input, such as x or z")

STANDARD_NAMES = "@wz", "@bz"
_SIGMA_ROOM = 18


class SlidingPlot(DataPlot):
    """A plot whose dots slide as the units of x change. `mean` and `band` mark x̄ and x̄ ± σ."""

    def __init__(self, facts: FeatureScalingFacts, panel: Box) -> None:
        super().__init__(facts.view, panel)
        self._standard, self._slides = facts.standard.units, facts.slides
        self._units, self._name = Knob(Units()), ""
        self.mean = Sketch(panel, self._draw_mean)
        self.band = Sketch(panel, self._draw_band, z_index=Layer.MEASURES)

    def shown_x(self, original: Fraction) -> Fraction:
        return self._units.value.x(super().shown_x(original))

    def in_view_units(self, line: Line) -> Line:
        """Of a line in the units that the axis now shows."""
        return self._units.value.original_line(line)

    def measure(self, name: str, units: Units) -> None:
        """Names the axis anew, and ticks it in the units that these lead from."""
        self._name, self._tick_units = name, units

    def x_at(self, x: Fraction | float) -> float:
        return super().x_at(x if self._slides else self._units.value.original_x(Fraction(x)))

    def edge_heights(self, line: Line) -> tuple[float, float]:
        return super().edge_heights(line if self._slides else self.in_view_units(line))

    def draw(self, pen: Pen) -> None:
        if self._name:
            moved = Units() if self._slides else self._units.value
            ends = map(moved.x, (self.x_scale.low, self.x_scale.high))
            low, high = map(self._tick_units.original_x, ends)
            self._ticked = Scale.between(low, high)
            self._x_rows = [f"{self._name}  {self._ticked.factor}".rstrip()]
        super().draw(pen)

    def stds_from_mean(self, count: int) -> XY:
        """The top of the plot, so many σ from the mean."""
        x = self._standard.origin + count * self._standard.unit
        return self.x_at(self._units.value.x(x)), self.area.top

    def change(
        self,
        before: ScalingPhase,
        after: ScalingPhase,
        bowl: Bowl,
        guess: Guess,
        names: tuple[str, str],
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
            bowl.reshape(after.cost, after.window, run_time, names),
            # This overrides the blend of the two surfaces, which is the surface of no data.
            bowl.cost.along(lambda t: units(t).cost(self.view.cost), run_time),
        )

    def _draw_mean(self, pen: Pen, drawn: float) -> None:
        x, bottom = self.stds_from_mean(0)[0], self.area.bottom
        pen.line([(x, bottom), (x, bottom - self.area.height * drawn)], "mean", 3, DASHED)

    def _draw_band(self, pen: Pen, drawn: float) -> None:
        x, top = self.stds_from_mean(0)
        end, area = self.stds_from_mean(1)[0], self.area
        reach = (end - x) * drawn
        pen.box(Box(x - reach, top, x + reach, area.bottom).within(area), "mean", fill_opacity=0.13)
        # The arrow takes the tallest space between the band's dots.
        near = (y for at, y in self.centres.tolist() if x - _SIGMA_ROOM <= at <= end + _SIGMA_ROOM)
        spaces = pairwise(sorted([top, *near, area.bottom]))
        y = sum(max(spaces, key=lambda space: space[1] - space[0])) / 2
        pen.arrow((x, y), (min(x + reach, area.right), y), "mean", 3)
        with pen.faded(drawn):
            pen.box(Box(x + reach / 2, y, x + reach / 2, y).grown(_SIGMA_ROOM), "background")
            pen.text("@sigma", (x + reach / 2, y - 3), Size.DETAIL)


def score(panel: Box, heading: str, rate: Fraction, steps: int, colour: str) -> Figure:
    """A card with a large count of steps, under the input and the rate that took them."""
    count = say("steps", "{count} step", "{count} steps", count=step_count(steps))

    def draw(pen: Pen, drawn: float) -> None:
        (x, y), room = panel.middle, panel.width - GUTTER / 2
        pen.box(panel.grown(-2), "panel", "grid")
        pen.text(heading, (x, y - 60), Size.TEXT, room=room)
        pen.text(f"@alpha = {written(rate)}", (x, y - 8), Size.DETAIL, room=room)
        pen.text(count, (x, y + 56), Size.LARGE, colour, room=room, kind="score")

    return Sketch(panel, draw)


class BeforeAndAfter:
    """The two surfaces from above, beside a card for each descent."""

    def __init__(self, facts: FeatureScalingFacts) -> None:
        first, last, own = facts.canyon, facts.standard, facts.own
        given = say("as_given", "@rawx as given")
        before = say("input", "input {input}", input="@x") if own else given
        after = say("standardised", "@z, standardised")
        self.lanes = (
            MapLane(first.cost, first.window, LANES[0], facts.crawl, "line", before),
            MapLane(
                last.cost, last.window, LANES[1], facts.straight, "mean", after, STANDARD_NAMES
            ),
        )
        plot = DataPlot(facts.view, SIDE)
        self.fit = [plot, plot.dots, plot.line(self.lanes[0].guess)]
        scores = [(given, own.rate, own.steps, "text")] if own else []
        scores += [
            (heading, lane.run.rate, lane.run.steps, lane.colour)
            for heading, lane in zip((before, after), self.lanes, strict=True)
        ]
        places = SIDE.rows(len(scores), GUTTER / 2)
        self.cards = [score(place, *each) for place, each in zip(places, scores, strict=True)]

    def open(self) -> Animation:
        words = (figure for lane in self.lanes for figure in lane.words())
        return AnimationGroup(*(lane.open() for lane in self.lanes), appear(*words, *self.fit))

    def race(self) -> Animation:
        steps = max(lane.run.steps for lane in self.lanes)
        return AnimationGroup(*(lane.guess.roll_to(steps, 3.5) for lane in self.lanes))
