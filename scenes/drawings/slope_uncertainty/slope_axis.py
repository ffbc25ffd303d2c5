"""A number line of slopes, with the pile of the samples' slopes and their intervals."""

from collections import Counter
from fractions import Fraction

import numpy as np

from costbowl.core.facts.slope_uncertainty import SlopeUncertaintyFacts
from costbowl.core.framing.scale import Scale
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.drawings.slope_uncertainty.world import LONG_DASHES, TRUTH, World
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box, between
from costbowl.scenes.engine.knob import Knob, clamped, stagger
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import LEFT, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import NAME_PITCH, ticks_across
from costbowl.scenes.parts.charts.labels import draw_on_a_plate
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess

_RADIUS, _PITCH = 8, 18
# Room at each end for half a tick's label.
_OVERHANG = 50
# A slope falls onto the pile while so many more are fitted.
_FALLING = 6


class SlopeAxis(Figure):
    """The axis, along the bottom of the panel. Turn `ends` to zoom it."""

    def __init__(self, scale: Scale, name: str, panel: Box) -> None:
        super().__init__(panel, z_index=Layer.AXES)
        self._name, self.ends = name, Knob((scale.low, scale.high))
        self.area = panel.inset(_OVERHANG, NOTE_ROW + 8, _OVERHANG, Size.TICK + 24 + NAME_PITCH)

    def x_at(self, slope: Fraction) -> float:
        """Where a slope is on the frame."""
        low, high = self.ends.value
        return self.area.left + self.area.width * float((slope - low) / (high - low))

    def draw(self, pen: Pen) -> None:
        """Draws the line, its ticks and its name."""
        area, scale = self.area, Scale.between(*self.ends.value)
        ticks = [(self.x_at(tick), label) for tick, label in ticks_across(scale, area.width)]
        marks = [[(x, area.bottom), (x, area.bottom + 10)] for x, _ in ticks]
        pen.lines([[area.at(0, 1), area.at(1, 1)], *marks], "axis", 2)
        for x, label in ticks:
            self._write(pen, label, x, area.bottom + Size.TICK + 4, Size.TICK, "muted", "tick:x")
        name = f"{self._name}  {scale.factor}".rstrip()
        self._write(pen, name, area.middle[0], self.panel.bottom - NAME_PITCH / 2, Size.LABEL)

    def _write(
        self,
        pen: Pen,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: str = "text",
        kind: str = "",
    ) -> None:
        """Centred on x, as far as the panel allows."""
        half = min(width_of(text, size), self.panel.width - 8) / 2
        x = min(self.panel.right - 4 - half, max(self.panel.left + 4 + half, x))
        pen.text(text, (x, y), size, colour, room=2 * half + 1, kind=kind)

    def mark(
        self,
        slope: Fraction,
        name: str,
        colour: str = TRUTH,
        height: float = 1,
        gap: tuple[float, float] | None = None,
    ) -> Figure:
        """A dashed upright at a slope, up this share of the panel, under its name.

        It is broken between the two heights on the frame that `gap` gives, the lower first.
        """

        def draw(pen: Pen, drawn: float) -> None:
            x, area = self.x_at(slope), self.area
            if area.left <= x <= area.right:
                top = area.at(0, 1 - height * drawn)[1]
                ys = [max(y, top) for y in (area.bottom, *(gap or ()), top)]
                for low, high in zip(ys[::2], ys[1::2], strict=True):
                    pen.line([(x, low), (x, high)], colour, 4, LONG_DASHES, "marked slope")
                with pen.faded(drawn):
                    self._write(pen, name, x, top - NOTE_ROW / 2 - 4, Size.LABEL, colour)

        return Sketch(self.panel, draw, Layer.MEASURES)

    def interval(self, low: Fraction, high: Fraction, labels: tuple[str, str]) -> Figure:
        """The data's own interval, above the axis. `reveal()` opens it from its middle."""

        def draw(pen: Pen, drawn: float) -> None:
            y, ends = self.own_level, (self.x_at(low), self.x_at(high))
            middle, half = sum(ends) / 2, (ends[1] - ends[0]) / 2 * drawn
            _draw_bar(pen, middle, half, y, "line", 8, "own interval")
            widths = [width_of(label, Size.TEXT) for label in labels]
            # The labels stay side by side, however short the bar is.
            apart = max(half, (sum(widths) + 60) / 4)
            room = self.panel.inset(left=apart + widths[0] / 2, right=apart + widths[1] / 2)
            middle = min(room.right - 4, max(room.left + 4, middle))
            with pen.faded(4 * drawn - 3):
                for side, label in zip((-1, 1), labels, strict=True):
                    at = middle + side * apart, y - 50
                    draw_on_a_plate(pen, label, at, "line", self.panel)

        return Sketch(self.panel, draw, Layer.DOTS)

    @property
    def own_level(self) -> float:
        """The height on the frame of the data's own slope and interval."""
        return self.area.at(0, 0.6)[1]

    @property
    def label_band(self) -> tuple[float, float]:
        """The heights on the frame between which the interval's ends are written."""
        return self.own_level - 22, self.own_level - 78

    def bead(self, guess: Guess, level: float) -> Figure:
        """A disc at this height on the frame, which follows the slope of a moving line."""

        def draw(pen: Pen, drawn: float) -> None:
            at = self.x_at(guess.line.w), level
            pen.disc(at, 17 * drawn, "background")
            pen.disc(at, 13 * drawn, "line", "bead")

        return Sketch(self.panel, draw, Layer.MARBLE)


class Pile(Figure):
    """A disc for the slope of each sample so far, stacked where they crowd.

    As `lined_up` goes to 1, the samples that get intervals move to rows of their own and the
    rest fade. Then `opened` gives them their arms, which are `reach` standard errors long.
    """

    def __init__(self, facts: SlopeUncertaintyFacts, world: World, axis: SlopeAxis) -> None:
        super().__init__(axis.panel, z_index=Layer.LINES)
        self._facts, self._world, self._area = facts, world, axis.area
        self._middle = axis.x_at(facts.line.w)
        self._unit = axis.x_at(facts.line.w + facts.standard_error) - self._middle
        self._offsets = self._unit * np.array([float(each.slope_error) for each in facts.samples])
        wide, narrow = _stacked(self._offsets), _stacked(self._offsets / 2)
        self._bar_level = axis.area.top + NOTE_ROW / 2
        rise = min(_PITCH - 1, (axis.area.height - 2 * NOTE_ROW) / (narrow[:, 1].max() + 1))
        foot = self._middle, axis.area.bottom - _RADIUS - 2
        self._wide, self._narrow = (each * (_PITCH, -rise) + foot for each in (wide, narrow))
        self.lined_up, self.opened, self.reach = Knob(0.0), Knob(0.0), Knob(Fraction(1))
        self.width_bar = Sketch(axis.panel, self._draw_width_bar, Layer.MEASURES)

    def flight(self, sample: int, plot: DataPlot) -> Figure:
        """A sample's slope, which `reveal()` carries from its line on the plot onto the pile."""
        x, y = self._wide[sample].tolist()
        ends = plot.ends_of(self._facts.line_of(self._facts.samples[sample]))
        start = ends[1] if ends else plot.area.middle

        def draw(pen: Pen, drawn: float) -> None:
            pen.disc(between(start, (x, y), drawn), _RADIUS * (2 - drawn), "slope")

        return Sketch(Box.joining([plot.panel, self.panel]), draw, Layer.MARBLE)

    def draw(self, pen: Pen) -> None:
        """Draws the discs, and any intervals."""
        fitted, lined_up = self._world.fitted.value, self.lined_up.value
        narrowed = 2 * (1 - self._world.width)
        centres = (self._wide + (self._narrow - self._wide) * narrowed)[: int(fitted)]
        # The first are carried in one by one, and the last have landed when the count ends.
        falling = min(_FALLING, fitted - 2, len(self._wide) - fitted)
        if falling > 0:
            left = (1 - (fitted - 1 - np.arange(len(centres))) / falling).clip(0, 1)
            left[:2] = 0
            centres[:, 1] += (self._area.at(0, 0.3)[1] - centres[:, 1]) * left**2
        # The full width stays in view, for comparison.
        with pen.faded(0.2 * clamped(3 * narrowed)):
            pen.discs(self._wide, _RADIUS, "muted")
        with pen.faded(1 - 2 * lined_up):
            pen.discs(centres, _RADIUS, "slope", "slope")
        if lined_up:
            self._draw_intervals(pen, lined_up)

    def _draw_intervals(self, pen: Pen, lined_up: float) -> None:
        facts, area, count = self._facts, self._area, len(self._facts.with_intervals)
        for row, index in enumerate(facts.with_intervals):
            sample, y = facts.samples[index], area.at(0, (row + 0.5) / (count + 0.3))[1]
            x = self._middle + self._offsets[index]
            colour, opened = "slope", stagger(self.opened.value, row, count)
            if opened == 1:
                colour = "positive" if sample.clearance(self.reach.value) > 0 else "negative"
            if half := self._unit * float(self.reach.value * sample.scatter) * opened:
                ends = max(area.left, x - half), min(area.right, x + half)
                pen.line([(end, y) for end in ends], colour, 5, kind="interval")
            start = self._wide[index].tolist()
            pen.disc(between(start, (x, y), lined_up), _RADIUS, colour)

    def _draw_width_bar(self, pen: Pen, drawn: float) -> None:
        half, middle = self._unit * self._world.width * drawn, self._middle
        box = Box(middle - half, self._bar_level, middle + half, self._area.bottom)
        pen.box(box, "line", fill_opacity=0.14, kind="standard error")
        for side in (-1, 1):
            tip = middle + side * half
            pen.arrow((middle + side * min(6, half), box.top), (tip, box.top), "line", 5)
            size = self._facts.write_error(self._facts.standard_error * Fraction(self._world.width))
            text, align = (f"+{size}", LEFT) if side > 0 else (f"−{size}", RIGHT)
            with pen.faded(4 * drawn - 3):
                pen.text(text, (tip + side * 12, box.top + 6), Size.LABEL, "line", align)


def _stacked(offsets: Array) -> Array:
    """The column of each offset, and how many before it fell in that column."""
    heights, places = Counter[int](), []
    for column in np.round(offsets / _PITCH).astype(int).tolist():
        places.append((column, heights[column]))
        heights[column] += 1
    return np.array(places, float)


def _draw_bar(
    pen: Pen, middle: float, half: float, y: float, colour: str, width: float, kind: str
) -> None:
    ends = middle - half, middle + half
    pen.line([(x, y) for x in ends], colour, width, kind=kind)
    pen.lines([[(x, y - 18), (x, y + 18)] for x in ends], colour, 5)
