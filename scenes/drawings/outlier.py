"""Dots that are mistyped or left out, how far the line follows them, and their leverages."""

from fractions import Fraction

import numpy as np
from manim import Animation

from costbowl.core.facts.outlier import Slips
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import NOTE_ROW, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import XY, Box, beside, between
from costbowl.scenes.engine.knob import Knob, mix
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, Pen
from costbowl.scenes.parts.charts.axes import Axes
from costbowl.scenes.parts.charts.dots import dot_style
from costbowl.scenes.parts.charts.labels import draw_on_a_plate
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.shapes import strokes

NEAR, FAR = "slow", "warning"
_FOLLOWED = "line"


class KeptDots(Figure):
    """The dots that may be mistyped. `others` is the figure of all the rest.

    `emphasis` grows them from the size of a crowd's dots to that of a few.
    """

    def __init__(self, plot: DataPlot, slips: Slips) -> None:
        super().__init__(plot.panel, z_index=Layer.DOTS)
        self._plot, self._slips = plot, slips
        self._lifts = [Knob(Fraction(0)) for _ in slips.dots]
        self.emphasis = Knob(0.0)
        rest = list(plot.view.points)
        for dot in slips.dots:
            rest.remove(dot)
        centres = plot.all_at(rest)
        self.others = Sketch(
            plot.panel,
            lambda pen, _: pen.discs(centres, plot.dot_radius, "data", "dot"),
            Layer.CROWD,
        )

    def at(self, row: int) -> XY:
        """Where a dot is on the frame now."""
        x, y = self._slips.dots[row]
        return self._plot.at(x, y + self._lifts[row].value)

    def lift(self, row: int, by: Fraction | int, run_time: float) -> Animation:
        """Moves a dot to this far above its real place."""
        return self._lifts[row].to(Fraction(by), run_time)

    def draw(self, pen: Pen) -> None:
        """Draws the dots where they are now."""
        count = len(self._lifts)
        radius = mix(self._plot.dot_radius, dot_style(count)[0], self.emphasis.value)
        pen.discs([self.at(row) for row in range(count)], radius, "data", "dot")

    def tag(self, row: int, letter: str, colour: str) -> Figure:
        """A ring and a letter that follow a dot. The letter keeps off the line and the middle."""
        slips, dot = self._slips, self._slips.dots[row]
        outward = 1 if dot.x > slips.fit.stats.mean_x else -1
        room = self._plot.area.inset(left=70, right=70)
        side = outward if room.left < self.at(row)[0] < room.right else -outward
        down = -1 if slips.fit.residual(dot) > 0 else 1

        def draw(pen: Pen, drawn: float) -> None:
            x, y = self.at(row)
            pen.ring((x, y), 19 * drawn, colour, 4)
            with pen.faded(drawn):
                draw_on_a_plate(
                    pen, letter, (x + side * 40, y + down * 34), colour, self._plot.area
                )

        return Sketch(self.panel, draw, Layer.CALLOUTS)

    def arrow(self, row: int, colour: str) -> Figure:
        """An arrow from a dot's real place to where the slip puts it."""
        x, y = self._slips.dots[row]
        start, end = self._plot.at(x, y), self._plot.at(x, y + self._slips.size)

        def draw(pen: Pen, drawn: float) -> None:
            pen.ring(start, 9, colour, 2.5)
            pen.arrow(start, between(start, (end[0], end[1] + 20), drawn), colour, 4)

        return Sketch(self.panel, draw, Layer.MEASURES)

    def lever(self, row: int, colour: str) -> Figure:
        """A level bar from the middle of the dots to a dot's mistyped place."""
        x, y = self._slips.dots[row]
        end = self._plot.at(x, y + self._slips.size)
        start = self._plot.x_at(self._slips.fit.stats.mean_x), end[1]

        def draw(pen: Pen, drawn: float) -> None:
            pen.line([start, between(start, end, drawn)], colour, 8, kind="lever")

        return Sketch(self.panel, draw, Layer.MEASURES)


def middle_line(plot: DataPlot, x: Fraction, name: str) -> Figure:
    """A dashed upright at the mean x, with its name at the top."""
    foot, head = plot.vertical_at(x)

    def draw(pen: Pen, drawn: float) -> None:
        pen.line([foot, between(foot, head, drawn)], "mean", 3, DASHED)
        with pen.faded(drawn):
            draw_on_a_plate(pen, name, (head[0], head[1] + NOTE_ROW / 2), "mean", plot.area)

    return Sketch(plot.panel, draw, Layer.MEASURES)


def dashed_line(plot: DataPlot, line: Line, layer: float = Layer.GUIDES) -> Figure:
    """A line that stays for comparison."""
    ends = plot.ends_of(line)
    return strokes(plot.panel, [ends] if ends else [], "text", 3, DASHED, layer)


def left_out_mark(plot: DataPlot, dot: Point) -> Figure:
    """A cross over a dot that is left out."""
    centre, reach = np.array(plot.at(*dot)), np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])

    def draw(pen: Pen, drawn: float) -> None:
        pen.disc(plot.at(*dot), (plot.dot_radius + 1) * drawn, "background")
        pen.lines(centre + 15 * drawn * reach, FAR, 5, kind="left out")

    return Sketch(plot.panel, draw, Layer.POINTERS)


class LeverageChart(Axes):
    """A stem for each kept dot, at its x. `heights` holds a knob for each."""

    def __init__(self, plot: DataPlot, slips: Slips, names: tuple[str, str], panel: Box) -> None:
        top = min(Fraction(21, 20), slips.leverage(slips.far) * Fraction(13, 10))
        super().__init__(panel, plot.x_scale, Scale.between(Fraction(0), top, 3), *names)
        self._plot, self._slips = plot, slips
        self.heights = [Knob(Fraction(0)) for _ in slips.dots]
        self.stems = Sketch(panel, self._draw_stems, Layer.LINES)

    def _draw_stems(self, pen: Pen, drawn: float) -> None:
        colours = {self._slips.near: NEAR, self._slips.far: FAR}
        for row, (dot, height) in enumerate(zip(self._slips.dots, self.heights, strict=True)):
            if height.value:
                head = self.at(dot.x, height.value)
                pen.line([self.at(dot.x, 0), head], _FOLLOWED, 8, kind="stem")
                pen.disc(head, 11, colours.get(row, "data"))

    def followed(self, row: int, label: str) -> tuple[Figure, Figure]:
        """A labelled bar as long as the line moved at a dot, and a copy of the bar.

        The copy's `reveal()` carries it to the dot's stem.
        """
        slips, plot, x = self._slips, self._plot, self._slips.dots[row].x
        # Beside the slip's arrow, toward the middle.
        side = 1 if x < slips.fit.stats.mean_x else -1
        lines = slips.fit.line, slips.line_with(row)
        foot, head = (beside(plot.area.nearest(plot.at(x, line(x))), 20 * side) for line in lines)
        stem = self.at(x, 0), self.at(x, slips.leverage(row))
        at = beside(between(foot, head, 0.5), side * (width_of(label, Size.TEXT) / 2 + 20))

        def draw(pen: Pen, drawn: float) -> None:
            pen.line([foot, between(foot, head, drawn)], _FOLLOWED, 12, kind="followed")
            with pen.faded(4 * drawn - 3):
                draw_on_a_plate(pen, label, at, _FOLLOWED, plot.area)

        def carry(pen: Pen, drawn: float) -> None:
            pen.line(mix((foot, head), stem, drawn), _FOLLOWED, 8)

        both = Box.joining([plot.panel, self.panel])
        return Sketch(plot.panel, draw, Layer.POINTERS), Sketch(both, carry, Layer.MEASURES)
