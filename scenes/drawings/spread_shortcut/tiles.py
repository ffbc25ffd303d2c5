"""The squares of three easy numbers, cut into the mean's square, strips and corners."""

from itertools import accumulate

from costbowl.core.facts.spread_shortcut import EasyNumbers
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.knob import Knob, mix, stagger
from costbowl.scenes.engine.pen import DASHED, Pen

_FILL, _GAP, _LABEL_ROW = 0.3, 3, 60


class Tiles(Figure):
    """Three lengths with their mean marked. The squares on them are figures of their own.

    `distance_squares` and `whole_squares` are the two sums. `pieces` is the second one cut up:
    `moved` carries the spare strips into the first number's gap, `overlap` lights up the corner
    that they cover twice, `lifted` takes it out, and `removed` fades the mean's squares.
    Over the pieces, `outlines` marks the whole squares, and `distances` measures the strips.
    """

    def __init__(self, easy: EasyNumbers, panel: Box) -> None:
        super().__init__(panel, z_index=Layer.LINES)
        self._values, self._mean = easy.values, easy.mean
        widths = [self._mean + abs(value - self._mean) for value in easy.values]
        *starts, end = accumulate((width + _GAP for width in widths), initial=0)
        self._unit = (panel.height - _LABEL_ROW - 4) / max(widths)
        left = panel.middle[0] - (end - _GAP) * self._unit / 2
        self._lefts = [left + start * self._unit for start in starts]
        self._floor = panel.bottom - _LABEL_ROW
        self.moved, self.lifted, self.removed = Knob(0.0), Knob(0.0), Knob(0.0)
        self.overlap = Knob(0.0)
        self.distance_squares = Sketch(panel, self._draw_distance_squares)
        self.whole_squares = Sketch(panel, self._draw_whole_squares)
        self.pieces = Sketch(panel, self._draw_pieces)
        self.outlines = Sketch(panel, self._draw_outlines, Layer.LINES)
        self.distances = Sketch(panel, self._draw_distances, Layer.LINES)

    def _box(self, index: int, across: float, up: float, wide: float, tall: float) -> Box:
        """A rectangle in units, measured from the start of one number's length."""
        unit, left = self._unit, self._lefts[index] + across * self._unit
        bottom = self._floor - up * unit
        return Box(left, bottom - tall * unit, left + wide * unit, bottom)

    def draw(self, pen: Pen) -> None:
        """Draws each number as a length, and the mean beside it."""
        for index, value in enumerate(self._values):
            grown, y = stagger(self.drawn.value, index, len(self._values)), self._floor
            start, _, end, _ = self._box(index, 0, 0, value * grown, 0)
            mean = self._box(index, 0, 0, self._mean, 0).right
            with pen.faded(grown):
                pen.line([(start, y), (max(end, mean), y)], "axis", 2)
                pen.line([(start, y), (end, y)], "data", 6)
                pen.disc((end, y), 11, "data")
                pen.polygon([(mean, y), (mean - 9, y + 15), (mean + 9, y + 15)], "mean")
                for text, x, role in ((0, start, "muted"), (self._mean, mean, "mean")):
                    pen.text(str(text), (x, y + 40), Size.TEXT, role)
                pen.text(str(value), (end, y + 40), Size.TEXT)

    def _draw_distance_squares(self, pen: Pen, drawn: float) -> None:
        for index, value in enumerate(self._values):
            side, grown = abs(value - self._mean), stagger(drawn, index, len(self._values))
            box = self._box(index, min(value, self._mean), 0, side, side * grown)
            _tile(pen, box, "spread", side**2, grown)

    def _draw_whole_squares(self, pen: Pen, drawn: float) -> None:
        for index, value in enumerate(self._values):
            grown = stagger(drawn, index, len(self._values))
            _tile(pen, self._box(index, 0, 0, value, value * grown), "data", value**2, grown)

    def _draw_outlines(self, pen: Pen, drawn: float) -> None:
        for index, value in enumerate(self._values):
            box = self._box(index, 0, 0, value, value)
            pen.box(box, stroke="data", width=4)
            pen.text(str(value**2), (box.middle[0], box.top - 30), Size.HEADING)

    def _draw_distances(self, pen: Pen, drawn: float) -> None:
        for index, value in enumerate(self._values):
            low, high = sorted((value, self._mean))
            left, top, right, _ = self._box(index, low, 0, high - low, high)
            ends = [(left, top - 5), (left, top - 13), (right, top - 13), (right, top - 5)]
            with pen.faded(stagger(drawn, index, len(self._values))):
                pen.line(ends, "gap", 3)
                sign = "+" if value > self._mean else "−"
                pen.text(f"{sign}{high - low}", ((left + right) / 2, top - 38), Size.TEXT, "gap")

    def _draw_pieces(self, pen: Pen, drawn: float) -> None:
        mean, (short, *longer) = self._mean, self._values
        laid, lifted = stagger(drawn, 0, 2), self.lifted.value
        with pen.faded(1 - self.removed.value):
            with pen.faded(laid * (1 - lifted)):
                _tile(pen, self._box(0, 0, 0, short, short), "mean")
                left, top, right, bottom = self._box(0, 0, 0, mean, mean)
                pen.line(
                    [(left, bottom), (left, top), (right, top), (right, bottom)], "mean", 3, DASHED
                )
            with pen.faded(lifted):
                _tile(pen, self._box(0, 0, 0, mean, mean), "mean", mean**2)
            for index in range(1, len(self._values)):
                _tile(pen, self._box(index, 0, 0, mean, mean * laid), "mean", mean**2, laid)
        with pen.faded(stagger(drawn, 1, 2)):
            filled = short
            for index, value in enumerate(longer, 1):
                spare = value - mean
                _tile(pen, self._box(index, mean, mean, spare, spare), "spread", spare**2)
                with pen.faded(1 - lifted):
                    self._draw_strips(pen, index, spare, filled)
                filled += spare
        with pen.faded(self.overlap.value):
            corner, side = mix(short, mean, lifted), mean - short
            _tile(
                pen,
                self._box(0, corner, corner, side, side),
                "spread",
                side**2,
                lifted or self.overlap.value / 2,
            )

    def _draw_strips(self, pen: Pen, index: int, spare: int, filled: int) -> None:
        """One number's two strips, on their way to where the gap is filled so far."""
        mean, others = self._mean, len(self._values) - 1
        upright = self._box(index, mean, 0, spare, mean), self._box(0, filled, 0, spare, mean)
        level = self._box(index, 0, mean, mean, spare), self._box(0, 0, filled, mean, spare)
        for turn, (home, goal) in enumerate((upright, level)):
            share = stagger(self.moved.value, turn * others + index - 1, 2 * others, 0.4)
            pen.box(mix(home, goal, share), "gap", "gap", 3, _FILL, "strip")


def _tile(pen: Pen, box: Box, role: str, area: int = 0, grown: float = 1) -> None:
    """Draws a square, with its area written in it once it has grown."""
    if grown:
        pen.box(box, role, role, 3, _FILL * (0.4 if role == "data" else 1), f"tile:{role}")
    if area:
        with pen.faded(5 * grown - 4):
            pen.text(str(area), box.middle, Size.TEXT if box.width < 80 else Size.FORMULA)
