"""The line swinging level, dots shown on both plots at once, their stacks, and small copies."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
from manim import Animation

from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.patterns import ResidualPattern
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.knob import Knob, KnobAnimation, clamped, ease, linear, mix
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.dots import (
    dot_style,
    draw_dots,
    draw_residuals,
    staggered_progress,
)
from costbowl.scenes.parts.charts.findings import draw_outline, outline
from costbowl.scenes.parts.charts.labels import ABOVE, BELOW, Label
from costbowl.scenes.parts.charts.plot import DataPlot

LEVEL = Line(Fraction(0), Fraction(0))
SIDES = {1: "positive", -1: "negative"}
_MOST_IN_A_COPY = 60


class Swing(Figure):
    """A copy of the line, its dots and its residuals, on the way from one plot to the other.

    `reveal()` carries it over and lays it level. Then `stretched` fits it to the new axis.
    """

    def __init__(self, source: DataPlot, line: Line, target: DataPlot) -> None:
        super().__init__(Box.joining([source.panel, target.panel]), z_index=Layer.DOTS)
        self._source, self._line, self._target = source, line, target
        self.stretched = Knob(0.0)

    def draw(self, pen: Pen) -> None:
        """Draws the copy where it has got to."""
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


class LinkedDots:
    """One set of dots, drawn with their residuals on the data's plot and on the residual plot.

    `move_to` turns them into other dots. Where the two counts differ, dots split or merge.
    """

    def __init__(self, plot: DataPlot, line: Line, level: DataPlot) -> None:
        self._plot, self._line, self._level = plot, line, level
        self._stretch = (level.area.height / plot.area.height) * float(
            plot.y_scale.span / level.y_scale.span
        )
        # Their places on the data's plot, and the radius of a dot.
        self._state = Knob(self._state_of(plot.view.points))
        self.on_data = Sketch(plot.panel, self._draw_on_data, Layer.CROWD)
        self.on_level = Sketch(level.panel, self._draw_on_level, Layer.CROWD)

    def _state_of(self, dots: tuple[Point, ...]) -> tuple[Array, float]:
        return self._plot.all_at(sorted(dots)), dot_style(len(dots))[0]

    @property
    def centres(self) -> Array:
        """Where the dots are on the data's plot."""
        return self._state.value[0]

    def _predictions(self, centres: Array) -> Array:
        area, heights = self._plot.area, self._plot.edge_heights(self._line)
        return np.interp(centres[:, 0], (area.left, area.right), heights)

    def levelled(self, places: Array) -> Array:
        """Where places on the data's plot fall on the residual plot."""
        source, target = self._plot.area, self._level.area
        xs = target.left + (places[:, 0] - source.left) * target.width / source.width
        heights = (places[:, 1] - self._predictions(places)) * self._stretch
        return np.column_stack([xs, self._level.y_at(0) + heights])

    def move_to(self, dots: tuple[Point, ...], run_time: float) -> Animation:
        """Moves the dots to these, in order of x."""
        end = self._state_of(dots)

        def begin() -> Callable[[float], tuple[Array, float]]:
            start = self._state.value
            count = max(len(start[0]), len(end[0]))
            first, last = (each[np.arange(count) * len(each) // count] for each, _ in (start, end))
            return lambda share: (
                end
                if share == 1
                else (first + (last - first) * share, mix(start[1], end[1], share))
            )

        return KnobAnimation(self._state, begin, run_time, ease)

    def trace(
        self, pattern: ResidualPattern, dots: tuple[Point, ...], on_data: bool = True
    ) -> Figure:
        """The outline of these dots' pattern, on the residual plot and perhaps on the data's."""
        centres = self._plot.all_at(dots)
        paths = outline(pattern, centres, self._predictions(centres))

        def draw(pen: Pen, drawn: float) -> None:
            draw_outline(pen, paths if on_data else [], self._plot.area, drawn)
            draw_outline(pen, list(map(self.levelled, paths)), self._level.area, drawn)

        return Sketch(Box.joining([self._plot.panel, self._level.panel]), draw, Layer.MEASURES)

    def _draw(self, pen: Pen, centres: Array, feet: Array) -> None:
        radius, (_, _, strength) = self._state.value[1], dot_style(len(centres))
        with pen.faded(strength**2):
            draw_residuals(pen, centres[:, 0], feet, centres[:, 1], 0.36 * radius)
        with pen.faded(strength):
            pen.discs(centres, radius, "data", "dot")

    def _draw_on_data(self, pen: Pen, drawn: float) -> None:
        area = self._plot.area
        self._draw(pen, self.centres, self._predictions(self.centres).clip(area.top, area.bottom))

    def _draw_on_level(self, pen: Pen, drawn: float) -> None:
        centres = self.levelled(self.centres)
        self._draw(pen, centres, np.full(len(centres), self._level.y_at(0)))


class Stacks(Figure):
    """The residuals above 0 laid end to end, beside those below. They follow the dots.

    `stack(side)` flies one side's from the residual plot, shrunk by as much as fits the slot.
    """

    def __init__(self, dots: LinkedDots, level: DataPlot, slot: Box, tallest: Fraction) -> None:
        super().__init__(Box.joining([level.panel, slot]), z_index=Layer.MEASURES)
        slot = slot._replace(bottom=level.area.bottom)
        self._dots, self._level, self._slot = dots, level, slot
        height = level.area.height * float(tallest / level.y_scale.span)
        self._shrink = min(1, (slot.height - 4) / height)
        self._flown = {side: Knob(0.0) for side in SIDES}

    @property
    def top(self) -> float:
        """The height on the frame that the stacks reach."""
        ys = self._dots.levelled(self._dots.centres)[:, 1]
        return self._slot.bottom - self._shrink * float(np.abs(ys - self._level.y_at(0)).sum()) / 2

    def stack(self, side: int, run_time: float) -> Animation:
        """Stacks the residuals above 0, for a side of 1, or those below, for −1."""
        return self._flown[side].to(1.0, run_time, linear)

    def draw(self, pen: Pen) -> None:
        """Draws each residual, on its way or in its stack."""
        zero, slot = self._level.y_at(0), self._slot
        xs, ys = self._dots.levelled(self._dots.centres).T
        # A sample's residuals do not quite cancel. Those of all the rows, which it stands for, do.
        shared = np.abs(zero - ys).sum() / 2 if self._level.view.is_sample else None
        for (side, colour), across in zip(SIDES.items(), (0.3, 0.7), strict=True):
            mine = side * (zero - ys) > 0.01
            if not (mine.any() and (flown := self._flown[side].value)):
                continue
            lengths = np.abs(zero - ys[mine])
            lengths *= self._shrink * (shared / lengths.sum() if shared else 1)
            tops = slot.bottom - np.cumsum(lengths)
            shares = staggered_progress(flown, len(lengths))[:, 0]
            there = np.column_stack(
                [xs[mine], np.minimum(zero, ys[mine]), np.maximum(zero, ys[mine])]
            )
            here = np.column_stack(
                [np.full(len(tops), slot.at(across, 0)[0]), tops, tops + lengths]
            )
            x, top, bottom = (there + (here - there) * shares[:, None]).T
            # A slit shows where one residual ends and the next begins.
            top += np.where(bottom - top > 8, 2, 0)
            width = mix(self._level.gap_width + 3, 40, max(0, 5 * flown - 4))
            pen.vertical_lines(x, top, bottom, colour, width, f"stack:{colour}")
            if side < 0 and flown == 1:
                level = [(slot.left + 10, tops[-1]), (slot.right - 10, tops[-1])]
                pen.line(level, "text", 3, DASHED)


class SmallCopy(Figure):
    """A small residual plot of these dots. It starts as large as the real one: turn `box`."""

    def __init__(self, dots: tuple[Point, ...], line: Line, level: DataPlot, panel: Box) -> None:
        super().__init__(panel.grown(4), z_index=Layer.POINTERS)
        stride = -(-len(dots) // _MOST_IN_A_COPY)
        centres = level.all_at((dot.x, -line.height_above(dot)) for dot in dots[::stride])
        area = level.area
        self._full, self._shares = area, (centres - area[:2]) / (area.width, area.height)
        # When small, the dots fill the box, however little of the plot they took.
        self._zoom = 0.42 / np.abs(self._shares[:, 1] - 0.5).max()
        self.box = Knob(area)

    def draw(self, pen: Pen) -> None:
        """Draws the copy in its box."""
        box = self.box.value
        small = clamped(1.5 * (1 - box.height / self._full.height))
        across, down = self._shares.T
        down = 0.5 + (down - 0.5) * mix(1, self._zoom, small)
        with pen.faded(small):
            pen.box(box, "panel")
        pen.line([box.at(0, 0.5), box.at(1, 0.5)], "line", 3)
        centres = np.column_stack([across, down]) * (box.width, box.height) + box[:2]
        radius = dot_style(len(centres))[0] * min(1, 0.25 + box.width / self._full.width * 0.75)
        pen.discs(centres, radius, "data")


def height_labels(plot: DataPlot, dots: tuple[Point, ...], write: Format) -> list[Label]:
    """The residual of each of these levelled dots, written beside it."""
    stems = [(plot.at(dot.x, 0), plot.at(*dot)) for dot in dots]
    placer = plot.labels(plot.ends_of(LEVEL), *stems, size=Size.LABEL)
    return [
        placer.place(write(dot.y), plot.at(*dot), BELOW if dot.y < 0 else ABOVE, "gap")
        for dot in dict.fromkeys(dots)
    ]


def band(plot: DataPlot, low: Fraction, high: Fraction, colour: str, edged: bool) -> Figure:
    """A tint between two residuals. `reveal()` opens it from 0."""

    def draw(pen: Pen, drawn: float) -> None:
        top, bottom = (plot.y_at(float(end) * drawn) for end in (high, low))
        box = plot.area._replace(top=top, bottom=bottom)
        pen.box(box, colour, fill_opacity=0.14, kind="band")
        if edged:
            pen.lines([[(box.left, y), (box.right, y)] for y in (top, bottom)], colour, 2, DASHED)

    return Sketch(plot.panel, draw, Layer.BACKDROP)
