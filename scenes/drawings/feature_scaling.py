"""A plot and a contour map that follow a change in the units of x, and a card for each descent."""

from fractions import Fraction
from functools import lru_cache
from math import hypot

import numpy as np

from costbowl.core.facts.feature_scaling import FACTOR, FeatureScalingFacts, Trial
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import roughly, step_count, step_label
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box, beside
from costbowl.scenes.engine.knob import Knob, clamped
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.axes import NAME_PITCH, Axes, ticks_across, widest_label
from costbowl.scenes.parts.charts.labels import BELOW, LabelPlacer, draw_on_a_plate
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.slope_step import SlopeStep
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.race import MARBLE_RADIUS, draw_ring, rate_is
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR
from costbowl.scenes.parts.surface.hops import clipped_last_hop, draw_trail, path_so_far
from costbowl.scenes.parts.surface.terrain import CIRCLE
from costbowl.scenes.parts.surface.trails import uncrowded, visible_runs

say = messages("FeatureScaling")

_RINGS = 5
# Of the cut along the valley, and of the one across it.
_CUT_COLOURS = "text", "gap"
_AXIS_NAMES = say("slope_axis", "[[slope|slope]]"), say("intercept_axis", "[[intercept|intercept]]")


class UnitsPlot(DataPlot):
    """A plot whose x axis is ticked in `units`, which `label` names. The dots never move.

    `mean` and `band` mark x̄ and x̄ ± σ, and `std` says how long σ is in those units.
    """

    def __init__(self, facts: FeatureScalingFacts, panel: Box, label: str) -> None:
        super().__init__(facts.view, panel.inset(bottom=2 * NAME_PITCH))
        self.panel, self._named = panel, (facts.awkward.units, facts.divided)
        self.units, self.label = Knob(facts.usual.units), Knob(label)
        self.mean = Sketch(panel, self._draw_mean, Layer.GUIDES)
        self.band = Sketch(panel, self._draw_band, Layer.SHADING)
        self.std = Sketch(panel, self._draw_std, Layer.CALLOUTS)

    @property
    def _x_rows(self) -> list[str]:
        return []

    def _x_ticks(self) -> list[tuple[Fraction, str]]:
        return []

    def draw(self, pen: Pen) -> None:
        """Draws the axes, with x's ticks and name in the current units."""
        super().draw(pen)
        units, area, y = self.units.value, self.area, self.area.bottom
        scale = Scale.between(units.x(self.x_scale.low), units.x(self.x_scale.high), 6)
        pen.line([(area.left, y), (area.right, y)], "mean", 3)
        for tick, label in ticks_across(scale, area.width):
            x, half = self.x_at(units.original_x(tick)), width_of(label, Size.LABEL) / 2
            pen.line([(x, y), (x, y + 12)], "mean", 3)
            if self.panel.left < x - half and x + half < self.panel.right:
                pen.text(label, (x, y + 34), Size.TICK + 2, "mean", kind="tick:ruler")
        name = f"{self.view.names.x.name}  {scale.factor}".strip()
        bottom = self.panel.bottom - NOTE_ROW * self.view.is_sample
        for row, (text, colour) in enumerate(((name, "text"), (self.label.value, "mean"))):
            at = self.panel.middle[0], bottom - (1.5 - row) * NAME_PITCH - 2
            pen.text(text, at, Size.LABEL, colour, room=self.panel.width - 8)

    def _draw_mean(self, pen: Pen, drawn: float) -> None:
        area, x = self.area, self.x_at(self.view.stats.mean_x)
        pen.line([(x, area.bottom), (x, area.bottom - area.height * drawn)], "mean", 3, DASHED)

    def _draw_band(self, pen: Pen, drawn: float) -> None:
        stats = self.view.stats
        left, right = (self.x_at(stats.mean_x + side * stats.std_x * drawn) for side in (-1, 1))
        band = self.area._replace(left=left, right=right).within(self.area)
        pen.box(band, "mean", fill_opacity=0.2)

    def _draw_std(self, pen: Pen, drawn: float) -> None:
        area, stats = self.area, self.view.stats
        # Under the line's high end, where there are fewer dots.
        side = 1 if self.view.cost.bottom.w > 0 else -1
        y = area.bottom - 20
        tail, tip = (
            area.nearest((self.x_at(stats.mean_x + n * stats.std_x), y)) for n in (0, side)
        )
        pen.arrow(tail, tip, "mean", 5)
        # A length part of the way would compete with the caption's.
        if self.units.value in self._named:
            length = roughly(stats.std_x / self.units.value.unit)
            draw_on_a_plate(pen, length, ((tail[0] + tip[0]) / 2, y - 38), "mean", area)

    def intercept_of(self, guess: Guess) -> Figure:
        """Marks the axis's 0, and there the line's height and its distance from the best line's."""

        def draw(pen: Pen, drawn: float) -> None:
            area, zero = self.area, self.units.value.origin
            (x, y), best = (
                self.at(zero, line(zero)) for line in (guess.line, self.view.cost.bottom)
            )
            pen.line([(x, area.bottom), (x, area.top)], "intercept", 3)
            pen.line([best, (x, y)], "intercept", 11)
            pen.disc((x, y), 13, "intercept", kind="intercept")
            # To the right, a rising line leaves room below it and a falling one above.
            row = area.bottom - 30 if self.view.cost.bottom.w > 0 else area.top + 20
            at = x + 24 + width_of(_AXIS_NAMES[1], Size.TEXT) / 2, row
            draw_on_a_plate(pen, _AXIS_NAMES[1], at, "intercept", area)

        return Sketch(self.panel, draw, Layer.CALLOUTS)


def slope_working(plot: UnitsPlot, step: SlopeStep, run: Fraction) -> Figure:
    """Labels for a step along the best line: its rise, and its run and slope in current units."""
    eq, slope, area = plot.view.digits.eq, plot.view.cost.bottom.w, plot.area
    rise = say("fall", "fall") if slope < 0 else say("rise", "rise")

    def slope_in(unit: Fraction) -> str:
        return f"{_AXIS_NAMES[0]} {eq(slope * unit)}"

    placer = LabelPlacer(area, step.strokes, (plot.all_at(plot.view.points), 16))
    corner = area.at(0 if slope > 0 else 1, 0 if step.start[1] > area.at(0, 0.3)[1] else 1)
    slope_at = placer.place(slope_in(Fraction(1, FACTOR)), corner, BELOW).box.middle

    def draw(pen: Pen, drawn: float) -> None:
        unit, side = plot.units.value.unit, step.outside[1]
        at = beside(step.rise_middle, 20 + width_of(rise, Size.TEXT) / 2, -10 * side)
        draw_on_a_plate(pen, rise, at, "slope", plot.panel)
        at = beside(step.run_middle, 0, 50 * side)
        draw_on_a_plate(pen, f"{say('run', 'run')} {eq(run / unit)}", at, "text", area)
        draw_on_a_plate(pen, slope_in(unit), slope_at, "text", area)

    return Sketch(plot.panel, draw, Layer.CALLOUTS)


def _placed(
    facts: FeatureScalingFacts, units: Units, offsets: Array, area: Box, zoom: Units | None = None
) -> Array:
    """Where offsets (w, b) from the best line, in the view's units, are on a map in `units`.

    The map has the scale that fits its rings, or those of the units `zoom`.
    """
    w, b = offsets.T
    moved = np.column_stack([w * float(units.unit), -(b + w * float(units.origin))])
    pixels: Array = moved / float(_scales(facts, zoom or units)[0].span) * area.width
    # Shortened, a far point keeps its direction.
    pixels /= np.maximum(1, np.abs(pixels).max(axis=1, keepdims=True) / 1e5)
    return pixels + area.middle


_scales = lru_cache(maxsize=8)(FeatureScalingFacts.map_scales)


def _tipped(points: Array, height: float | Array, area: Box, tilt: float) -> Array:
    """Points of a map at this share of the rim's height, as the view tips from above (0) to 1."""
    middle = area.middle[1]
    ys = middle + (points[:, 1] - middle) * (1 - 0.93 * tilt)
    return np.column_stack([points[:, 0], ys + tilt * area.height * (0.4 - 0.78 * height)])


def _contour(
    facts: FeatureScalingFacts, units: Units, area: Box, share: float, zoom: Units | None = None
) -> Array:
    """The contour at this share of the way to the rim: the same set of lines in any units."""
    cost = facts.view.cost
    radii = float(cost.slope_shift(facts.rise)), float(cost.intercept_shift(facts.rise))
    turn, shift = (CIRCLE * radii).T
    rim = np.column_stack([turn, shift - turn * float(cost.stats.mean_x)])
    return _placed(facts, units, rim * share, area, zoom)


class UnitsMap(Axes):
    """A contour map with equal scales, which reshapes as its `units` change.

    As `tilt` goes from 0 to 1, the rings rise to their heights and the bowl is seen from the side.
    Its scale fits the rings of the units `zoom`. `ghost` is the outer ring in the usual units.
    """

    def __init__(self, facts: FeatureScalingFacts, guess: Guess, panel: Box) -> None:
        shown = facts.usual.units, facts.awkward.units, facts.divided, facts.standard.units
        w, b = (
            max(each, key=widest_label) for each in zip(*map(facts.map_scales, shown), strict=True)
        )
        super().__init__(panel, w, b, *_AXIS_NAMES, square=True)
        self._facts, self._guess = facts, guess
        self.units, self.colour, self.tilt = Knob(facts.usual.units), Knob("line"), Knob(1.0)
        self.zoom = Knob(facts.usual.units)
        self.ghost = Sketch(panel, self._draw_ghost, Layer.BACKDROP)
        self.cuts = Sketch(panel, self._draw_cuts, Layer.GUIDES)
        self.way = Sketch(panel, self._draw_way, Layer.GUIDES)
        self.rings = Sketch(panel, self._draw_rings, Layer.BACKDROP)
        self.marble = Sketch(panel, self._draw_marble, Layer.MARBLE)
        self.star = Sketch(panel, self._draw_star, Layer.DOTS)

    def draw(self, pen: Pen) -> None:
        """Draws the axes, ticked for the current units, or from the side an arrow of cost."""
        half = _scales(self._facts, self.zoom.value)[0].span / 2
        bottom = self.units.value.line(self._facts.view.cost.bottom)
        self.x_scale, self.y_scale = Scale.about(bottom.w, half), Scale.about(bottom.b, half)
        area, tilt = self.area, self.tilt.value
        with pen.faded(clamped(1 - 3 * tilt)):
            if pen.shows:
                super().draw(pen)
        with pen.faded(clamped(3 * tilt - 2)):
            pen.arrow(area.at(0, 0.9), area.at(0, 0.05), "axis", 4)
            pen.text(say("cost_axis", "cost"), area.at(0, 0), Size.LABEL, align=LEFT)

    def _draw_rings(self, pen: Pen, drawn: float) -> None:
        tilt, count = self.tilt.value, 4 * _RINGS
        if tilt:
            with pen.faded(clamped(3 * tilt - 2)):
                self._draw_wall(pen, drawn)
        for ring in range(count, 0, -1):
            share = ring / count
            # From the side, more rings fill in the bowl's wall.
            if shown := clamped(drawn * count - ring + 1) * (tilt / 2 if ring % 4 else 1):
                outline = _contour(self._facts, self.units.value, self.area, share, self.zoom.value)
                with pen.faded(shown):
                    draw_ring(pen, _tipped(outline, share**2, self.area, tilt), share)

    def _draw_ghost(self, pen: Pen, drawn: float) -> None:
        area = self.area
        ring = _contour(self._facts, self._facts.usual.units, area, 1, self.zoom.value)
        ring = np.vstack([ring, ring[:1]])
        inside = (ring == ring.clip(area[:2], area[2:])).all(axis=1)
        pen.lines(visible_runs(ring, inside), "muted", 2, DASHED)

    def _draw_cuts(self, pen: Pen, drawn: float) -> None:
        """Two strokes through the start, along the valley and across it."""
        facts, area = self._facts, self.area
        (start,) = _placed(facts, facts.awkward.units, _offsets(facts.awkward.run)[:1], area)
        for mode, colour in zip(facts.modes, _CUT_COLOURS, strict=True):
            way = np.array([mode.w, -mode.b], float)
            ends = start + np.outer([-1, 1], way) * 56 * drawn / hypot(*way)
            pen.line(ends.clip(area[:2], area[2:]), colour, 6)

    def _draw_way(self, pen: Pen, drawn: float) -> None:
        """The way from the star to the marble: a change of slope, and then of intercept."""
        line, bottom, area = self._guess.line, self._facts.view.cost.bottom, self.area
        offset = np.array([[line.w - bottom.w, line.b - bottom.b]], float)
        ((x, y),) = _placed(self._facts, self.units.value, offset, area, self.zoom.value)
        pen.line([area.middle, (x, area.middle[1])], "slope", 7)
        pen.line([(x, area.middle[1]), (x, y)], "intercept", 7)

    def _draw_wall(self, pen: Pen, drawn: float) -> None:
        """The bowl's outline from the side, through the ends of its rings."""
        rim = _contour(self._facts, self.units.value, self.area, 1)
        end, middle = rim[rim[:, :1].argmax()], np.array(self.area.middle)
        shares = np.linspace(-drawn, drawn, 61)
        points = middle + np.outer(shares, end - middle)
        outline = _tipped(points, shares**2, self.area, self.tilt.value)
        pen.polygon(outline, "middle", fill_opacity=0.14)
        pen.line(outline, "cost", 4)

    def _draw_star(self, pen: Pen, drawn: float) -> None:
        ((x, y),) = _tipped(np.array([self.area.middle]), 0, self.area, self.tilt.value)
        pen.star((x, y), LARGE_STAR * drawn)

    def _draw_marble(self, pen: Pen, drawn: float) -> None:
        facts, guess, units, colour = self._facts, self._guess, self.units.value, self.colour.value
        if run := guess.run:
            steps = _placed(facts, units, _offsets(run), self.area, self.zoom.value)
            path = path_so_far(steps, run.index_at(guess.position))
        else:
            line, bottom = guess.line, facts.view.cost.bottom
            offset = np.array([[line.w - bottom.w, line.b - bottom.b]], float)
            height = float((facts.view.cost(line) - facts.view.cost.least) / facts.rise)
            path = _placed(facts, units, offset, self.area, self.zoom.value)
            path = _tipped(path, height, self.area, self.tilt.value)
        gone = not self.area.holds(Box.around(path[-1:]))
        draw_trail(pen, clipped_last_hop(path, self.area) if gone else path, colour, 4, gone)
        pen.discs(uncrowded(path[:-1]), 6, colour)
        if not gone:
            pen.ball((path[-1, 0], path[-1, 1]), (MARBLE_RADIUS + 2) * drawn, colour)


@lru_cache(maxsize=8)
def _offsets(run: Run) -> Array:
    return np.array(run.offsets)


class Cut(Figure):
    """The awkward bowl's ground near the start, cut across its valley or along it.

    Both cuts have the same scales, and the marble takes its true steps on each.
    """

    def __init__(
        self, facts: FeatureScalingFacts, across: bool, guess: Guess, colour: Knob[str], panel: Box
    ) -> None:
        super().__init__(panel)
        self._guess, self._marble_colour, self._across = guess, colour, across
        self._mode, steep = facts.modes[across], facts.modes[1]
        self._area = area = panel.inset(24, 76, 24, 24)
        # Pixels to the start's offset and to its height, which across the valley fill the cut.
        self._wide = 0.2 * area.width * hypot(self._mode.w, self._mode.b) / hypot(steep.w, steep.b)
        self._tall = 0.55 * area.height * float(self._mode.excess / steep.excess)
        # Across, the marble sets off the same way as on the map.
        mirrored = across and steep.w > 0
        self._wide *= -1 if mirrored else 1
        self._start = area.at(0.7 if mirrored else 0.3, 0.45 if across else 0.6)
        self._safe = facts.awkward.run

    def _ground(self, gone: Array) -> Array:
        """The points of the cut at these shares of the way from the start to its lowest."""
        return np.column_stack([gone * self._wide, gone * (2 - gone) * self._tall]) + self._start

    def draw(self, pen: Pen) -> None:
        """Draws the frame, its name, the ground, and the marble with its steps so far."""
        panel, area, colour = self.panel, self._area, _CUT_COLOURS[self._across]
        pen.box(panel.grown(-2), "panel", "grid")
        if self._across:
            name = say("across", "across the valley: steep")
        else:
            name = say("along", "along the valley: almost flat")
        pen.text(name, (panel.middle[0], panel.top + 34), Size.LABEL, colour, room=panel.width - 16)
        xs = np.linspace(area.left, area.right, 241) - self._start[0]
        ground = self._ground(xs / self._wide)
        ground = ground[(area.top <= ground[:, 1]) & (ground[:, 1] <= area.bottom + 1)]
        pen.line(ground, colour, 4)
        run, position = self._guess.run, self._guess.position
        factor = float(1 - run.rate * self._mode.curvature) if run else 1.0
        if run is not self._safe and not self._across:
            position = 0
        steps = self._ground(1 - factor ** np.arange(2 if factor < -1 else int(position) + 2))
        # A leap's true end may be far outside the frame.
        steps = steps.clip(area[:2], area[2:])
        path, colour = path_so_far(steps, position), self._marble_colour.value
        gone = factor < -1 and position >= 1
        draw_trail(pen, path, colour, 4, gone)
        pen.discs(uncrowded(path[:-1]), 6, colour)
        if not gone:
            pen.ball((path[-1, 0], path[-1, 1]), MARBLE_RADIUS + 2, colour)


class ScoreCard(Figure):
    """One descent's units in words, its rate, and the step it is at, or at last its total."""

    def __init__(self, trial: Trial, name: str, colour: str, guess: Guess, panel: Box) -> None:
        super().__init__(panel)
        self.trial, self.label, self.colour, self.guess = trial, name, colour, guess

    def draw(self, pen: Pen) -> None:
        """Draws the card."""
        run, guess = self.trial.run, self.guess
        total = say("steps", "{count} step", "{count} steps", count=step_count(run.steps))
        is_under_way = guess.run is run and guess.step < run.steps
        self.draw_with(pen, run, step_label(guess.step) if is_under_way else total)

    def draw_with(self, pen: Pen, run: Run, score: str) -> None:
        """Draws the card with this run's rate, and this score."""
        panel = self.panel
        x, room = panel.middle[0], panel.width - 16
        pen.box(panel.grown(-2), "panel", self.colour)
        pen.text(self.label, (x, panel.top + 44), Size.TEXT, self.colour, room=room)
        pen.text(rate_is(run), (x, panel.bottom - 112), Size.DETAIL, room=room)
        pen.text(score, (x, panel.bottom - 48), Size.HEADING, self.colour, room=room, kind="score")


def thrown_card(card: ScoreCard, run: Run) -> Figure:
    """Stands in the card's place, and says that this run diverges in the card's units."""

    def draw(pen: Pen, drawn: float) -> None:
        card.draw_with(pen, run, say("is_diverging", "diverges"))

    return Sketch(card.panel, draw, Layer.LINES)


def card_map(facts: FeatureScalingFacts, card: ScoreCard) -> Figure:
    """A map of the card's bowl in the middle of the card, with its descent so far."""
    panel, units, run = card.panel, card.trial.units, card.trial.run
    area = Box(*panel.middle, *panel.middle).shifted(0, -30).grown(panel.width / 2 - 6)
    steps = _placed(facts, units, _offsets(run), area)

    def draw(pen: Pen, drawn: float) -> None:
        for ring in range(_RINGS, 0, -1):
            draw_ring(pen, _contour(facts, units, area, ring / _RINGS), ring / _RINGS)
        path = path_so_far(steps, run.index_at(card.guess.position))
        pen.star(area.middle, LARGE_STAR)
        draw_trail(pen, path, card.colour, 4)
        pen.ball((path[-1, 0], path[-1, 1]), 9, card.colour)

    return Sketch(panel, draw, Layer.MARBLE)
