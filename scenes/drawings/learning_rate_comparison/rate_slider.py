"""A slider for the learning rate, and the first steps that it gives on a slice across the bowl."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np

from costbowl.core.facts.learning_rate_comparison import CrossSection
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import RateLane
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import Knob, mix
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.plot import DataPlot

say = messages("LearningRateComparison", limit="the largest safe rate, after its = or ≈")

STEPS = 4
# The slice is drawn this far to each side of the bottom, and the slider this far past the limit.
_HALF_WIDTH, _MOST_RATE = 1.55, Fraction(27, 20)
_RADIUS, _SLIDER_HEIGHT = 19, 160


class RateSlider:
    """Turn `rate`, and the hops on the `parabola` follow. `step` moves the marble along them."""

    def __init__(self, section: CrossSection, lanes: Sequence[RateLane], panel: Box) -> None:
        self._section, self._lanes = section, lanes
        self.rate, self.step = Knob(section.limit / 40), Knob(0.0)
        self.write = Format.significant(section.limit, 3)
        chart, slider = panel.split_bottom(_SLIDER_HEIGHT)
        self._area, self._track = chart.inset(50, 50, 40, 12), slider.inset(50, 0, 40, 0)
        self.parabola = Sketch(panel, self._draw_parabola, Layer.GUIDES)
        self.level = Sketch(panel, self._draw_level, Layer.BACKDROP)
        self.hops = Sketch(panel, self._draw_hops, Layer.MARBLE)
        self.slider = Sketch(panel, self._draw_slider, Layer.LINES)
        self.limit = Sketch(panel, self._draw_limit, Layer.MEASURES)

    def lines_on(self, plot: DataPlot) -> Figure:
        """Makes the marble's line on the data, with a faint copy for each earlier step."""

        def draw(pen: Pen, drawn: float) -> None:
            *earlier, now = map(self._section.line_at, self._positions())
            with pen.faded(0.45):
                for line in earlier:
                    plot.draw_line(pen, line, "rate", 2.5)
            plot.draw_line(pen, now, "rate")

        return Sketch(plot.panel, draw, Layer.LINES)

    def _positions(self) -> list[Fraction]:
        """The steps taken, and then where the hop under way has got to."""
        steps, done = self._section.positions(self.rate.value, STEPS + 1), int(self.step.value)
        return [*steps[: done + 1], mix(steps[done], steps[done + 1], self.step.value - done)]

    def _on_parabola(self, positions: Array) -> Array:
        shares, area = positions / _HALF_WIDTH, self._area
        xs = area.middle[0] - shares * area.width / 2
        return np.column_stack([xs, area.bottom - area.height * shares**2])

    def _draw_parabola(self, pen: Pen, drawn: float) -> None:
        curve = self._on_parabola(np.linspace(-_HALF_WIDTH, _HALF_WIDTH, 81) * drawn)
        pen.polygon(curve, "middle", fill_opacity=0.14)
        pen.line(curve, "cost", 5)
        with pen.faded(drawn):
            at = self._area.middle[0], self._area.top - 26
            pen.text(say("slice", "a slice across the valley"), at, Size.LABEL, "muted")

    def _draw_level(self, pen: Pen, drawn: float) -> None:
        (x, y), (other, _) = self._on_parabola(np.array([1.0, -1.0])).tolist()
        pen.line([(x - 60, y), (x - 60 + (other - x + 120) * drawn, y)], "muted", 2, DASHED)

    def _draw_hops(self, pen: Pen, drawn: float) -> None:
        positions = np.array(self._section.positions(self.rate.value, STEPS), float)
        points, room = self._on_parabola(positions), self._area.grown(6)
        marble: XY | None = _xy(points[0])
        for step, (start, end) in enumerate(pairwise(points)):
            if (share := min(1.0, self.step.value - step)) <= 0:
                break
            arc = _arc(start, end, share)
            inside = arc[((arc >= room[:2]) & (arc <= room[2:])).all(axis=1).cumprod() > 0]
            pen.disc(_xy(start), 8, "rate", kind="step")
            pen.line(inside, "rate", 4, kind="hop")
            marble = _xy(arc[-1]) if len(inside) == len(arc) else None
            # The head stands short of the end, where the marble would cover it.
            tip = len(inside) - 1 if marble is None else len(inside) * 2 // 3
            if tip > 3:
                _draw_head(pen, inside[tip - 1], inside[tip], float(np.hypot(*(end - start))))
            if marble is None:
                return
        if marble:
            pen.ball(marble, _RADIUS, "rate")

    def _x_at(self, rate: Fraction) -> float:
        share = float(rate / (self._section.limit * _MOST_RATE))
        return self._track.left + self._track.width * share

    def _draw_slider(self, pen: Pen, drawn: float) -> None:
        track, y, rate = self._track, self._track.middle[1] + 8, self.rate.value
        pen.line([(track.left, y), (track.right, y)], "axis", 5)
        pen.text("0", (track.left - 22, y), Size.LABEL, "muted", RIGHT)
        for lane in self._lanes:
            if (x := self._x_at(lane.run.rate)) <= track.right:
                pen.disc((x, y), 12, lane.colour, kind="rate")
        x, text = self._x_at(rate), f"@alpha {self.write.relation(rate)} {self.write.fixed(rate)}"
        pen.polygon([(x, y - 6), (x - 14, y - 30), (x + 14, y - 30)], "rate")
        half = width_of(text, Size.TEXT) / 2
        at = min(max(x, track.left + half - 30), track.right - half), y - 58
        pen.text(text, at, Size.TEXT, kind="readout")

    def _draw_limit(self, pen: Pen, drawn: float) -> None:
        limit, track = self._section.limit, self._track
        x, y = self._x_at(limit), track.middle[1] + 8
        pen.line([(x, y - 4), (x, y + 56)], "text", 4)
        label = say("limit_label", "the limit {limit}", limit=self.write.eq(limit))
        pen.text(label, (x - 16, y + 40), Size.LABEL, align=RIGHT, kind="limit")
        pen.text(say("is_diverging", "diverges"), (x + 16, y + 40), Size.LABEL, "warning", LEFT)


def _arc(start: Array, end: Array, share: float) -> Array:
    """So much of a shallow arc. It bows to its left, so a hop and its return do not coincide."""
    along = np.linspace(0, share, 41)[:, np.newaxis]
    left = (end - start)[::-1] * (1, -1)
    points: Array = start + (end - start) * along + left * along * (1 - along) * 0.3
    return points


def _draw_head(pen: Pen, behind: Array, tip: Array, hop_length: float) -> None:
    if hop_length > 90:
        forward = (tip - behind) / np.hypot(*(tip - behind))
        pen.arrow(_xy(tip - forward * 36), _xy(tip), "rate", 4)


def _xy(point: Array) -> XY:
    return float(point[0]), float(point[1])
