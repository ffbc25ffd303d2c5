"""The inputs as dots on a line, with their mean and a square on each distance from it."""

from collections import Counter
from fractions import Fraction

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.framing.inputs import Inputs, sum_format
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, written
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.engine.knob import Knob, linear
from costbowl.scenes.engine.pen import DASHED, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import NAME_PITCH, ticks_across, widest_label
from costbowl.scenes.parts.charts.dots import dot_style, draw_dots, draw_sample_note
from costbowl.scenes.parts.text.names import axis_name_rows

say = messages("chart")

SPREAD = f"[[spread|{say('spread', 'spread')}]]"
SUM_OF_SQUARES = "[[sum|Σ]][[square:spread|(@x - @xbar)^2]]"
# How far down the panel the mean's upright ends.
MEAN_TOP = 0.22
_TALLEST_STACK, _TALLEST_PILE = 70, 220


def mean_formula(letter: str, total: Fraction, count: int, write_mean: Format) -> str:
    """The markup that works out a mean, such as 'x̄ = Σx/m = 12.8/7 ≈ 1.8286'."""
    summed, result = sum_format(total, write_mean).eq(total, "total"), write_mean.eq(total / count)
    return f"$@{letter}bar = (Σ @{letter})/@m {summed}/[[count|{written(count)}]] {result}$"


class NumberLine(Figure):
    """A number line of the inputs. Its `dots`, `mean` and `squares` are figures of their own.

    `apart` multiplies every distance from the mean. Inputs that are all equal stand at 0 on it, and
    turning it up pulls two of them apart.
    """

    def __init__(self, inputs: Inputs, panel: Box) -> None:
        super().__init__(panel, z_index=Layer.GUIDES)
        self.inputs, self._scale = inputs, inputs.scale
        self.mean_formula = mean_formula("x", inputs.total, inputs.count, inputs.write_mean)
        self._names = axis_name_rows("@x", inputs.name, panel.width - 200)
        self._names[-1] += f"  {self._scale.factor}".rstrip()
        drawn = len(inputs.distances)
        self._is_sample = drawn < inputs.count
        below = Size.TICK + 26 + NAME_PITCH * len(self._names) + NOTE_ROW * self._is_sample
        self.level = panel.bottom - below
        self.mean_at = panel.middle[0]
        self._length = panel.width - widest_label(self._scale) - 8
        self.radius = dot_style(drawn)[0]

        parted = [-inputs.reach, inputs.reach, *inputs.distances[2:]][:drawn]
        pattern = inputs.distances if inputs.sxx else parted
        self._full_spread = inputs.sxx or 2 * inputs.reach**2
        self._offsets: Array = np.array([self.length_of(distance) for distance in pattern])
        self._stack = _stacked(self._offsets, self.radius, _TALLEST_STACK)
        self._pile = _stacked(self._offsets * 0, self.radius, _TALLEST_PILE)

        self.apart = Knob(Fraction(bool(inputs.sxx)))
        self.mean_top = Knob(MEAN_TOP)
        # One for each listed row, then one for all the others.
        self.raised = [Knob(0.0) for _ in range(len(inputs.listed) + 1)]
        # Passes from -1 to the number of listed rows, lighting each square in turn.
        self._spotlight = Knob(-1.0)
        self.dots = Sketch(panel, self._draw_dots, z_index=Layer.MARBLE)
        self.mean = Sketch(panel, self._draw_mean, z_index=Layer.LINES)
        self.squares = Sketch(panel, self._draw_squares)

    def length_of(self, distance: Fraction) -> float:
        """Converts a distance in x to pixels."""
        return self._length * float(distance / self._scale.span)

    @property
    def offsets(self) -> Array:
        """How far right of the mean each dot is drawn."""
        return self._offsets * float(self.apart.value)

    @property
    def spread(self) -> Fraction:
        """The sum of squared distances from the mean, of the dots as they are now drawn."""
        return self._full_spread * self.apart.value**2

    def dot_at(self, row: int) -> XY:
        """The point on the axis of this row's dot."""
        return self.mean_at + self.offsets[row], self.level

    def square_at(self, row: int) -> XY:
        """The centre of this row's square."""
        offset = self.offsets[row]
        return self.mean_at + offset / 2, self.level - abs(offset) / 2

    def raise_squares(self, run_time: float) -> Animation:
        """Grows the square on each distance, one after another."""
        turns = (knob.to(1.0) for knob in self.raised)
        return AnimationGroup(self.squares.appear(0.1), *turns, lag_ratio=0.2, run_time=run_time)

    def light_each_square(self, run_time: float) -> Animation:
        """Highlights each square in turn, to show that overlapping ones count in full."""
        return self._spotlight.to(len(self.inputs.listed), run_time, linear)

    def draw(self, pen: Pen) -> None:
        """Draws the axis, its ticks and its name."""
        scale, level, half = self._scale, self.level, self._length / 2
        ticks = ticks_across(scale, self._length)
        xs = [self.mean_at + self.length_of(tick - self.inputs.mean) for tick, _ in ticks]
        axis = [(self.mean_at - half, level), (self.mean_at + half, level)]
        pen.lines([axis, *([(x, level), (x, level + 12)] for x in xs)], "axis", 2)
        for x, (_, label) in zip(xs, ticks, strict=True):
            pen.text(label, (x, level + 36), Size.TICK, "muted", kind=f"tick:x{self.serial}")
        for index, name in enumerate(self._names):
            # At the end, because under the mean it would read as the mean's name.
            at = self.panel.right - 4, level + Size.TICK + 26 + NAME_PITCH * (index + 0.5)
            pen.text(name, at, Size.LABEL, align=RIGHT, room=self.panel.width - 8)
        if self._is_sample:
            draw_sample_note(pen, self.panel, len(self._offsets), self.inputs.count)

    def _draw_dots(self, pen: Pen, drawn: float) -> None:
        piled = (1 - float(self.apart.value)) ** 3
        heights = self._stack + (self._pile - self._stack) * piled
        centres = np.column_stack([self.mean_at + self.offsets, self.level - heights])
        draw_dots(pen, centres, self.radius, drawn)

    def _draw_mean(self, pen: Pen, drawn: float) -> None:
        x, level = self.mean_at, self.level
        top = level + (self.panel.at(0, self.mean_top.value)[1] - level) * drawn
        pen.line([(x, level), (x, top)], "mean", 3, DASHED)
        with pen.faded(drawn):
            pen.polygon([(x, level), (x - 12, level + 18), (x + 12, level + 18)], "mean")
            pen.text("@xbar", (x, top - 26), Size.HEADING)

    def _draw_squares(self, pen: Pen, drawn: float) -> None:
        listed, offsets = len(self.inputs.listed), self.offsets
        others = offsets[listed:]
        if len(others) and (raised := self.raised[-1].value):
            with pen.faded(max(0.22, 0.8 - len(others) / 60)):
                foot = self.mean_at, self.level
                corners = np.column_stack([others, -np.abs(others) * raised]) + foot
                pen.far_edges(foot, corners, "spread", 1.5)
        # Among many outlines, a few filled squares would seem to outweigh the rest.
        fill = 0.16 - 0.13 * self.raised[-1].value * bool(len(others))
        for row, (offset, knob) in enumerate(zip(offsets[:listed], self.raised, strict=False)):
            if knob.value and abs(offset) > 0.5:
                # A square glows while it rises, so that it stands out from those it overlaps.
                glow = fill + 1.2 * knob.value * (1 - knob.value)
                glow += 0.55 * max(0, 1 - abs(self._spotlight.value - row))
                left, right = sorted((self.mean_at, self.mean_at + offset))
                square = Box(left, self.level - abs(offset) * knob.value, right, self.level)
                pen.box(square, "spread", "spread", 3, glow, "square")


def _stacked(offsets: Array, radius: float, tallest: float) -> Array:
    """How high each dot is lifted, so that those at one place do not hide each other."""
    seen, levels = Counter[int](), []
    for place in np.round(offsets / radius).astype(int).tolist():
        levels.append(seen[place])
        seen[place] += 1
    pitch = min(2 * radius + 2, tallest / max(*levels, 1))
    return np.array([level * pitch for level in levels])
