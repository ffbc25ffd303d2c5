"""The squares on the errors, laid out to be added up and averaged."""

from collections.abc import Callable
from fractions import Fraction
from math import isqrt

import numpy as np

from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import ROW, SAFE, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box, beside
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.dots import staggered_progress
from costbowl.scenes.parts.charts.squares import ErrorSquares, draw_squares

say = messages("SquaredErrors")


class SquareTray(Figure):
    """Copies of the squares in rows. `reveal()` flies them in from the plot.

    Turn `evened` to share their area equally, `doubled` to lay out a second set, and `gathered`
    to pile them into one square of the size that it would have in the plot.
    """

    def __init__(self, squares: ErrorSquares, mean_area: Fraction, zone: Box) -> None:
        super().__init__(SAFE, z_index=Layer.POINTERS)
        self.evened, self.doubled, self.gathered = Knob(0.0), Knob(0.0), Knob(0.0)
        self._squares, self._order = squares, np.argsort(squares.plot.centres[:, 0])
        self._zone, self._mean_side = zone, squares.side_of(mean_area)
        self._pile = Box(*zone.middle, *zone.middle).grown(self._mean_side / 2)
        longest = squares.longest[self._order]
        count = len(longest)

        def zoom_with(rows: int) -> float:
            uneven, even = (self._laid_out(sides, rows) for sides in (longest, self._even))
            width, height = np.maximum(
                2 * uneven[:, 2:].max(axis=0), (2, 4.3) * even[:, 2:].max(axis=0)
            )
            return float(min(1, zone.width / width, zone.height / height))

        self._even = np.full(count, self._mean_side)
        self._rows = max(range(1, isqrt(count) + 1), key=zoom_with)
        self._zoom = zoom_with(self._rows)

    def _laid_out(self, sides: Array, rows: int) -> Array:
        """Boxes standing side by side on shelves, centred on the origin."""
        gap, floor, shelves = self._mean_side / 7, 0.0, []
        for shelf in np.array_split(sides, rows):
            rights = np.cumsum(shelf + gap) - gap
            rights -= rights[-1] / 2
            floor += shelf.max() + gap
            floors = np.full(len(shelf), floor)
            shelves.append(np.column_stack([rights - shelf, floors - shelf, rights, floors]))
        boxes = np.vstack(shelves)
        boxes[:, 1::2] -= (floor + gap) / 2
        return boxes

    def draw(self, pen: Pen) -> None:
        """Draws the copies, wherever the knobs have them."""
        starts = self._squares.boxes(self._squares.guess.line)[self._order]
        count, evened, gathered = len(starts), self.evened.value, self.gathered.value
        # Areas, not sides, are blended, so the total holds while they even out.
        sides = np.sqrt((starts[:, 2] - starts[:, 0]) ** 2 * (1 - evened) + self._even**2 * evened)
        slots = self._laid_out(sides, self._rows) * self._zoom + np.tile(self._zone.middle, 2)
        apart = np.array([0, 1, 0, 1]) * self._zone.height / 4 * self.doubled.value
        flown = staggered_progress(self.drawn.value, count)
        boxes = starts + (slots - apart - starts) * flown
        with pen.faded(1 - gathered * (1 - 1 / count)):
            draw_squares(pen, (boxes + (np.array(self._pile) - boxes) * gathered)[flown[:, 0] > 0])
        if self.doubled.value:
            with pen.faded(self.doubled.value * 2):
                draw_squares(pen, slots + apart)


def mean_square(
    squares: ErrorSquares, area: Callable[[], Fraction], zone: Box, halved: bool
) -> Figure:
    """The square of mean area, at the plot's scale. `reveal()` fills the part that is J."""

    def draw(pen: Pen, drawn: float) -> None:
        box = Box(*zone.middle, *zone.middle).grown(squares.side_of(area()) / 2)
        draw_squares(pen, np.array([box]))
        with pen.faded(drawn):
            above = beside(box.at(0.5, 0), down=-Size.TEXT)
            pen.text(say("mean_square", "mean area"), above, Size.TEXT, "gap")
            filled = box.inset(left=box.width * (1 - drawn / (2 if halved else 1)))
            pen.box(filled, "cost", "cost", 2.5, 0.6, kind="cost")

    return Sketch(zone.inset(top=-ROW), draw, z_index=Layer.POINTERS)
