"""The line swinging level, marks on the residual plot, and made-up plots to compare it with."""

from fractions import Fraction
from random import Random

import numpy as np

from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.dots import draw_dots, draw_residuals
from costbowl.scenes.parts.charts.labels import ABOVE, BELOW, Label
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.text.paragraph import Paragraph

LEVEL = Line(Fraction(0), Fraction(0))

_ACROSS = np.linspace(-1, 1, 32)
# Neighbours miss on opposite sides, so that no chance clump is read as a pattern.
_chance = Random(2)
_SIDES = [side for _ in range(16) for side in ((1, -1) if _chance.random() < 0.5 else (-1, 1))]
_NOISE = np.array([side * (0.15 + 0.85 * _chance.random()) for side in _SIDES])
BAND, CURVE, FUNNEL = (
    0.7 * _NOISE,
    1.15 * (_ACROSS**2 - 0.36) + 0.17 * _NOISE,
    (0.55 + 0.48 * _ACROSS) * _NOISE,
)


class Swing(Figure):
    """A copy of the line, its dots and its residuals, on the way from one plot to the other.

    `reveal()` carries it over and lays it level. Then `stretched` fits it to the new axis.
    """

    def __init__(self, source: DataPlot, line: Line, target: DataPlot) -> None:
        super().__init__(Box.joining([source.panel, target.panel]), z_index=Layer.DOTS)
        self._source, self._line, self._target = source, line, target
        self.stretched = Knob(0.0)

    def draw(self, pen: Pen) -> None:
        source, target, share = self._source, self._target, self.drawn.value

        def moved(start: Array, end: Array | float, share: float = share) -> Array:
            return start + (end - start) * share

        level, predictions = target.y_at(0), source.predictions(self._line)
        xs, feet = moved(source.centres[:, 0], target.centres[:, 0]), moved(predictions, level)
        lengths = source.centres[:, 1] - predictions
        heads = feet + moved(lengths, target.centres[:, 1] - level, self.stretched.value)
        # Until it is stretched, a long residual may reach past the plot.
        heads = heads.clip(min(source.area.top, target.area.top), self.panel.bottom - 12)
        draw_residuals(pen, xs, feet, heads, source.gap_width)
        slanted, flat = np.array(source.ends_of(self._line)), np.array(target.ends_of(LEVEL))
        # Where the source's axes cut the line short, it grows only once it is level.
        shares = (slanted[:, 0] - source.area.left) / source.area.width
        short = np.array([target.area.at(each, 0.5) for each in shares])
        pen.line(moved(slanted, moved(short, flat, self.stretched.value)), "line", 5)
        draw_dots(pen, np.column_stack([xs, heads]), source.dot_radius, 1)


def height_labels(plot: DataPlot, dots: tuple[Point, ...], write: Format) -> list[Label]:
    stems = [(plot.at(dot.x, 0), plot.at(*dot)) for dot in dots]
    placer = plot.labels(plot.ends_of(LEVEL), *stems, size=Size.LABEL)
    return [
        placer.place(write(dot.y), plot.at(*dot), BELOW if dot.y < 0 else ABOVE, "gap")
        for dot in dict.fromkeys(dots)
    ]


def band(plot: DataPlot, size: Fraction) -> Figure:
    """From −size to size."""

    def draw(pen: Pen, drawn: float) -> None:
        top, bottom = (plot.y_at(sign * float(size) * drawn) for sign in (1, -1))
        box = plot.area._replace(top=top, bottom=bottom)
        pen.box(box, "gap", fill_opacity=0.12)
        pen.lines([[(box.left, y), (box.right, y)] for y in (top, bottom)], "gap", 2, DASHED)

    return Sketch(plot.panel, draw, Layer.BACKDROP)


def example(name: str, heights: Array, slot: Box) -> list[Figure]:
    """A small residual plot, and its name."""
    words, box = slot.columns((1, 2), gap=20)
    inner = box.grown(-16)

    def draw(pen: Pen, drawn: float) -> None:
        (x, y), half = inner.middle, (inner.width / 2, -inner.height / 2)
        pen.box(box, "panel")
        pen.line([(box.left, y), (box.right, y)], "line", 3)
        draw_dots(pen, np.column_stack([_ACROSS, heights]) * half + (x, y), 6, drawn)

    return [Paragraph(name, words, Size.TEXT, LEFT), Sketch(box.grown(2), draw)]
