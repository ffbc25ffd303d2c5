"""The inputs as dots on a line, with their mean and a square on each distance from it."""

from collections import Counter
from fractions import Fraction

import numpy as np

from costbowl.core.framing.inputs import Inputs
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob, stagger
from costbowl.scenes.engine.pen import DASHED, RIGHT, Pen
from costbowl.scenes.parts.charts.axes import NAME_PITCH, ticks_across, widest_label
from costbowl.scenes.parts.charts.dots import FEW_DOTS, dot_style, draw_dots, draw_sample_note
from costbowl.scenes.parts.text.names import axis_name_rows

say = messages("chart")

SPREAD = f"[[spread|{say('spread', 'spread')}]]"
SUM_OF_SQUARES = "[[sum|Σ]][[square:spread|(@x - @xbar)^2]]"
# How far down the panel the mean's upright ends.
MEAN_TOP = 0.225
_TALLEST_STACK, _TALLEST_PILE = 70, 120


class NumberLine(Figure):
    """A number line of the inputs. Its `dots`, `mean` and `squares` are figures of their own.

    `apart` multiplies every distance from the mean. `centre` is where the mean is marked, and
    the squares are measured from.
    """

    def __init__(self, inputs: Inputs, panel: Box) -> None:
        super().__init__(panel, z_index=Layer.GUIDES)
        self.inputs, self._scale = inputs, inputs.scale
        self._names = axis_name_rows("@x", inputs.name, panel.width - 200)
        self._names[-1] += f"  {self._scale.factor}".rstrip()
        drawn = len(inputs.distances)
        self._is_sample = drawn < inputs.count
        below = Size.TICK + 26 + NAME_PITCH * len(self._names) + NOTE_ROW * self._is_sample
        self.level = panel.bottom - below
        self.mean_at = panel.middle[0]
        self._length = panel.width - widest_label(self._scale) - 8
        self.radius = dot_style(drawn)[0]

        self._offsets: Array = np.array([self.length_of(each) for each in inputs.distances])
        self._stack = _stacked(self._offsets, self.radius, _TALLEST_STACK)
        self._pile = _stacked(self._offsets * 0, self.radius, _TALLEST_PILE)

        self.apart, self.centre = Knob(Fraction(1)), Knob(inputs.mean)
        self.mean_top = Knob(MEAN_TOP)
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
    def centres(self) -> Array:
        """Where each dot is on the frame. They pile up as they all but meet."""
        piled = max(0, 1 - 6 * float(self.apart.value))
        heights = self._stack + (self._pile - self._stack) * piled
        return np.column_stack([self.mean_at + self.offsets, self.level - heights])

    @property
    def spread(self) -> Fraction:
        """The sum of squared distances from the mean, of the dots as they are now drawn."""
        return self.inputs.sxx * self.apart.value**2

    def x_at(self, x: Fraction) -> float:
        """Converts a value to pixels across the frame."""
        return self.mean_at + self.length_of(x - self.inputs.mean)

    def square_boxes(self, drawn: float = 1) -> list[Box]:
        """The square on each distance. As `drawn` goes to 1, they rise one after another."""
        centre, xs = self.x_at(self.centre.value), (self.mean_at + self.offsets).tolist()
        return [
            Box(min(x, centre), self.level - abs(x - centre) * risen, max(x, centre), self.level)
            for index, x in enumerate(xs)
            for risen in [stagger(drawn, index, len(xs), 0.3)]
        ]

    def draw(self, pen: Pen) -> None:
        """Draws the axis, its ticks and its name."""
        scale, level, half = self._scale, self.level, self._length / 2
        ticks = ticks_across(scale, self._length)
        xs = [self.x_at(tick) for tick, _ in ticks]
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
        draw_dots(pen, self.centres, self.radius, drawn)

    def _draw_mean(self, pen: Pen, drawn: float) -> None:
        x, level = self.x_at(self.centre.value), self.level
        top = level + (self.panel.at(0, self.mean_top.value)[1] - level) * drawn
        pen.line([(x, level), (x, top)], "mean", 3, DASHED)
        with pen.faded(drawn):
            pen.polygon([(x, level), (x - 12, level + 18), (x + 12, level + 18)], "mean")
            pen.text("@xbar", (x, top - 26), Size.HEADING)

    def _draw_squares(self, pen: Pen, drawn: float) -> None:
        boxes = [box for box in self.square_boxes(drawn) if box.height > 0.5]
        if len(self._offsets) <= FEW_DOTS:
            for box in boxes:
                pen.box(box, "spread", "spread", 3, 0.16, "square")
        elif boxes:
            centre = self.x_at(self.centre.value)
            corners = np.array([(box.left + box.right - centre, box.top) for box in boxes])
            with pen.faded(max(0.22, 0.9 - len(self._offsets) / 200)):
                pen.far_edges((centre, self.level), corners, "spread", 1.5)


def _stacked(offsets: Array, radius: float, tallest: float) -> Array:
    """How high each dot is lifted, so that those at one place do not hide each other."""
    seen, levels = Counter[int](), []
    for place in np.round(offsets / radius).astype(int).tolist():
        levels.append(seen[place])
        seen[place] += 1
    pitch = min(2 * radius + 2, tallest / max(*levels, 1))
    return np.array([level * pitch for level in levels])
