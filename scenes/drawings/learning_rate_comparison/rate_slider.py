"""A slider for the learning rate, and the first steps that it gives on a slice across the bowl."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np

from costbowl.core.facts.learning_rate_comparison import CrossSection
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format
from costbowl.core.text.punctuation import labelled
from costbowl.core.text.wording import step_label
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import RateLane
from costbowl.scenes.drawings.learning_rate_comparison.verdict_words import (
    rate_is,
    rate_label,
    score,
)
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import Knob, clamped, mix
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.surface.bowl import Bowl

say = messages("LearningRateComparison", limit="the largest safe rate, after its = or ≈")

# The slider runs this far past the limit.
MOST_RATE = Fraction(27, 20)
# How far to each side of the bottom the slice is drawn: on its own, and on the bowl.
_HALF_WIDTH, _UP_THE_BOWL = 2.5, 2.4
_RADIUS, _SLIDER_HEIGHT, _TANGENT = 21, 150, 75
_ACROSS = np.linspace(-1, 1, 81)


class RateSlider:
    """Turn `rate`, and the hops on the `parabola` follow. `step` moves the marble along them.

    `lifted` takes the parabola from its place on the bowl (0) to fill the panel (1). The labels of
    `first_steps` give the results of the lanes that have been `tried`.
    """

    def __init__(
        self, section: CrossSection, lanes: Sequence[RateLane], bowl: Bowl, panel: Box
    ) -> None:
        self._section, self._lanes, self._bowl = section, lanes, bowl
        self.rate, self.step, self.lifted = Knob(Fraction(0)), Knob(0.0), Knob(0.0)
        self.tried: Knob[tuple[RateLane, ...]] = Knob(())
        self.winner: Knob[RateLane | None] = Knob(None)
        self.write = Format.significant(section.limit, 3)
        # In a frame above the slice, the slider cannot be taken for its axis.
        slider, chart = panel.split_top(_SLIDER_HEIGHT)
        self._card = slider.inset(slider.width / 8, 2, slider.width / 8, 2)
        self._area, self._track = chart.inset(76, 28, 30, 72), self._card.inset(56, 0, 30, 0)
        # The marble starts on the same side of the slice as of the bowl.
        start, bottom = self._on_bowl(np.array([1.0, 0.0]))[:, 0]
        self._side = 1 if start > bottom else -1
        panel = Box.joining([panel, bowl.panel])
        self.parabola = Sketch(panel, self._draw_parabola, Layer.MARBLE - 0.5)
        self.level = Sketch(panel, self._draw_level, Layer.BACKDROP)
        self.tangents = Sketch(panel, self._draw_tangents, Layer.POINTERS)
        self.first_steps = Sketch(panel, self._draw_first_steps, Layer.POINTERS)
        self.hops = Sketch(panel, self._draw_hops, Layer.POINTERS + 0.5)
        self.counter = Sketch(panel, self._draw_counter, Layer.POINTERS)
        self.slider = Sketch(panel, self._draw_slider, Layer.LINES)
        self.limit = Sketch(panel, self._draw_limit, Layer.MEASURES)

    @property
    def _colour(self) -> str:
        """The colour of the marble: its lane's, while the slider is at that lane's rate."""
        rate = self.rate.value
        lanes = (lane.colour for lane in self._lanes if lane.run.rate == rate)
        return next(lanes, "rate" if rate else "line")

    def lines_on(self, plot: DataPlot) -> Figure:
        """Makes the marble's line on the data, with a faint copy for each earlier step."""

        def draw(pen: Pen, drawn: float) -> None:
            *earlier, now = map(self._section.line_at, self._positions())
            with pen.faded(0.45):
                for line in earlier:
                    plot.draw_line(pen, line, self._colour, 2.5)
            plot.draw_line(pen, now, self._colour)

        return Sketch(plot.panel, draw, Layer.LINES)

    def _positions(self) -> list[Fraction]:
        """The steps taken, and then where the hop under way has got to."""
        done = int(self.step.value)
        steps = self._section.positions(self.rate.value, done + 1)
        return [*steps[: done + 1], mix(steps[done], steps[done + 1], self.step.value - done)]

    def _on_bowl(self, positions: Array) -> Array:
        lines = (self._section.line_at(Fraction(each)) for each in positions.tolist())
        points = np.array([self._bowl.on_surface(line) for line in lines])
        room = self._bowl.panel.grown(-_RADIUS)
        clipped: Array = points.clip(room[:2], room[2:])
        return clipped

    def _on_parabola(self, positions: Array) -> Array:
        area, lifted = self._area, self.lifted.value
        shares = positions / _HALF_WIDTH
        xs = area.middle[0] + self._side * shares * area.width / 2
        points = np.column_stack([xs, area.bottom - area.height * shares**2])
        if lifted < 1:
            on_bowl = self._on_bowl(positions.clip(-_UP_THE_BOWL, _UP_THE_BOWL))
            points = on_bowl + (points - on_bowl) * lifted
        return points

    def _draw_parabola(self, pen: Pen, drawn: float) -> None:
        curve = self._on_parabola(_ACROSS * _HALF_WIDTH * drawn)
        lifted = self.lifted.value
        pen.polygon(curve, "middle", fill_opacity=0.14)
        with pen.faded(1 - lifted):
            pen.polygon(curve, "background", fill_opacity=0.45)
        pen.line(curve, "cost", 6)
        with pen.faded(4 * lifted - 3):
            area = self._area
            x, at = area.left - 30, (area.middle[0], area.bottom + 46)
            pen.arrow((x, area.bottom), (x, area.top), "axis", 4)
            pen.text(say("cut_height", "cost"), (x + 8, area.top - 28), Size.LABEL)
            pen.text(say("cut", "a cut across the bowl"), at, Size.LABEL, "muted")
            if self._bowl.cost.value.best_line:
                pen.star((self._area.middle[0], self._area.bottom), 17)

    def _draw_tangents(self, pen: Pen, drawn: float) -> None:
        """Draws the tilt of the ground at the start, and wherever the marble has landed."""
        positions = np.array(self._section.positions(self.rate.value, int(self.step.value)), float)
        positions = positions[np.abs(positions) <= _HALF_WIDTH]
        points = self._on_parabola(positions)
        for point, ahead in zip(points, self._on_parabola(positions + 0.01), strict=True):
            reach = (ahead - point) / np.hypot(*(ahead - point)) * _TANGENT * drawn
            pen.line([point - reach, point + reach], "gap", 7, kind="tangent")
        at, align = _xy(points[0] + (self._side * 40, 40)), LEFT if self._side > 0 else RIGHT
        with pen.faded(drawn):
            pen.text(say("steepness", "steepness"), at, Size.LABEL, "gap", align)

    def _draw_first_steps(self, pen: Pen, drawn: float) -> None:
        """Draws the first step at each lane's rate, as arrows stacked above the marble."""
        x, foot = _xy(self._on_parabola(np.ones(1))[0])
        for index, lane in enumerate(self._lanes):
            share, y = clamped(drawn * len(self._lanes) - index), foot - 90 - 95 * index
            landing = max(Fraction(-_HALF_WIDTH), self._section.positions(lane.run.rate, 1)[1])
            end = self._on_parabola(np.array([float(landing)]))[0, 0]
            with pen.faded(4 * share):
                pen.line([(x, y + 95 - 30 * (not index)), (x, y - 10)], "muted", 2, DASHED)
                pen.disc((x, y), 5, lane.colour)
                pen.arrow((x, y), (mix(x, end, share), y), lane.colour, 7, kind="first step")
                at, align = (x - self._side * 16, y - 36), RIGHT if self._side > 0 else LEFT
                colour = "positive" if lane is self.winner.value else "text"
                pen.text(self._label(lane), at, Size.TEXT, colour, align)

    def _label(self, lane: RateLane) -> str:
        label = rate_label(lane.trial)
        if any(lane is each for each in self.tried.value):
            label = labelled(label, score(self._section, lane.run.rate))
        return f"✓ {label}" if lane is self.winner.value else label

    def _draw_counter(self, pen: Pen, drawn: float) -> None:
        at = _xy(self._on_parabola(np.ones(1))[0] + (self._side * 40, 40))
        align = LEFT if self._side > 0 else RIGHT
        pen.text(step_label(int(self.step.value)), at, Size.TEXT, self._colour, align)

    def _draw_level(self, pen: Pen, drawn: float) -> None:
        (x, y), (other, _) = sorted(self._on_parabola(np.array([1.0, -1.0])).tolist())
        pen.line([(x - 60, y), (x - 60 + (other - x + 120) * drawn, y)], "muted", 2, DASHED)

    def _draw_hops(self, pen: Pen, drawn: float) -> None:
        steps = int(self.step.value) + 1
        positions = np.array(self._section.positions(self.rate.value, steps), float)
        colour = self._colour
        points, room = self._on_parabola(positions), self._area.grown(6)
        marble: XY | None = _xy(points[0])
        for step, (start, end) in enumerate(pairwise(points)):
            if (share := min(1.0, self.step.value - step)) <= 0:
                break
            arc = _arc(start, end, share)
            inside = arc[((arc >= room[:2]) & (arc <= room[2:])).all(axis=1).cumprod() > 0]
            pen.disc(_xy(start), 8, colour, kind="step")
            pen.line(inside, colour, 5, kind="hop")
            marble = _xy(arc[-1]) if len(inside) == len(arc) else None
            # The head stands short of the end, where the marble would cover it.
            tip = len(inside) - 1 if marble is None else len(inside) * 2 // 3
            if tip > 3:
                _draw_head(
                    pen, inside[tip - 1], inside[tip], float(np.hypot(*(end - start))), colour
                )
            if marble is None:
                return
        if marble:
            pen.ball(marble, _RADIUS, colour)

    def _x_at(self, rate: Fraction) -> float:
        share = float(min(Fraction(1), rate / (self._section.limit * MOST_RATE)))
        return self._track.left + self._track.width * share

    def _draw_slider(self, pen: Pen, drawn: float) -> None:
        card, track, rate = self._card, self._track, self.rate.value
        y, name = track.middle[1] + 6, say("slider", "learning rate")
        pen.box(card, "panel", "grid")
        pen.line([(track.left, y), (track.right, y)], "axis", 5)
        pen.text("0", (track.left - 22, y), Size.LABEL, "muted", RIGHT)
        pen.disc((self._x_at(rate), y), 13, self._colour)
        text = f"{name} @alpha {rate_is(rate) if self._is_round else self.write.eq(rate)}"
        at = card.middle[0], card.top + 34
        pen.text(text, at, Size.TEXT, room=card.width - 16, kind="readout")

    @property
    def _is_round(self) -> bool:
        """Whether the slider is at one of the lanes' rates."""
        return any(lane.run.rate == self.rate.value for lane in self._lanes)

    def _draw_limit(self, pen: Pen, drawn: float) -> None:
        limit, track = self._section.limit, self._track
        x, y = self._x_at(limit), track.middle[1] + 6
        pen.line([(x, y), (track.right, y)], "warning", 5)
        pen.line([(x, y), (x, y + 54)], "text", 4)
        label = say("limit_label", "the limit {limit}", limit=self.write.eq(limit))
        pen.text(label, (x - 16, y + 38), Size.LABEL, align=RIGHT, kind="limit")
        diverges, room = say("is_diverging", "diverges"), self._card.right - x - 18
        pen.text(diverges, (x + 12, y + 38), Size.LABEL, "warning", LEFT, room=room)


def _arc(start: Array, end: Array, share: float) -> Array:
    """So much of a shallow arc. It bows to its left, so a hop and its return do not coincide."""
    along = np.linspace(0, share, 41)[:, np.newaxis]
    left = (end - start)[::-1] * (1, -1)
    points: Array = start + (end - start) * along + left * along * (1 - along) * 0.3
    return points


def _draw_head(pen: Pen, behind: Array, tip: Array, hop_length: float, colour: str) -> None:
    if hop_length > 90:
        forward = (tip - behind) / np.hypot(*(tip - behind))
        pen.arrow(_xy(tip - forward * 36), _xy(tip), colour, 5)


def _xy(point: Array) -> XY:
    return float(point[0]), float(point[1])
