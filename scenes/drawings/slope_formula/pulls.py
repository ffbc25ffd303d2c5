"""The errors as springs that pull on the line, and the line as a seesaw."""

from collections.abc import Sequence

import numpy as np

from costbowl.core.facts.slope_formula import SlopeFormulaFacts
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.scenes.base.stage import Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box, between
from costbowl.scenes.engine.lettering.typeset import width_of
from costbowl.scenes.engine.pen import DASHED, LEFT, Pen
from costbowl.scenes.parts.charts.dots import MANY_DOTS
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.stacked_bar import StackedBar
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.shapes import strokes
from costbowl.scenes.parts.text.names import y_name

# A spring's zigzag: how far along it each bend is, and to which side.
_ALONG = np.array([0, 0.1, *np.linspace(0.14, 0.86, 10), 0.9, 1])
_ASIDE = np.array([0, 0, *[1, -1] * 5, 0, 0])
# The turning arrows at their longest: the radius in pixels, and the angle in radians.
_ARC_RADIUS, _ARC_SWEEP = 112, 1.3
_HEAD_SWEEP = 0.3


def springs(plot: DataPlot, guess: Guess) -> Figure:
    """A spring from each dot to the line. In a crowd they are plain strokes."""
    if len(plot.view.points) > MANY_DOTS:
        return plot.gaps(guess)

    def draw(pen: Pen, drawn: float) -> None:
        (xs, ys), ends = plot.centres.T, plot.on_line(guess.line)[:, 1]
        coil = drawn * (plot.dot_radius - 3)
        paths = [zigzag(*each, coil) for each in zip(xs, ys, ends, strict=True)]
        pen.lines(paths, "gap", plot.gap_width - 1, kind="spring")

    return Sketch(plot.panel, draw, Layer.GUIDES)


def one_spring(plot: DataPlot, guess: Guess, dot: Point) -> Figure:
    """One dot and its spring, drawn boldly."""
    x, y = plot.at(*dot)

    def draw(pen: Pen, drawn: float) -> None:
        pen.line(zigzag(x, y, plot.y_at(guess.line(dot.x)), 9), "gap", 4)
        pen.disc((x, y), 12, "data")

    return Sketch(plot.panel, draw, Layer.DOTS)


def zigzag(x: float, start: float, end: float, coil: float) -> Array:
    """The points of an upright spring, whose coils reach this far to either side."""
    across = x + _ASIDE * min(coil, abs(end - start) / 4)
    return np.column_stack([across, start + _ALONG * (end - start)])


def pull_bars(
    plot: DataPlot, guess: Guess, lines: Sequence[Line], slots: Sequence[Box]
) -> list[Figure]:
    """Two bars, of the upward and the downward pulls, with room for those on all these lines."""
    stats = plot.view.stats

    def pulls(line: Line, sign: int) -> Array:
        upward = plot.predictions(line) - plot.centres[:, 1]
        # A sample of the dots is given the mean pull of all the rows.
        upward += plot.y_at(line(stats.mean_x)) - plot.y_at(stats.mean_y) - upward.mean()
        return np.maximum(0, sign * upward)

    longest = max(pulls(line, sign).sum() for line in lines for sign in (1, -1))

    def bar(slot: Box, sign: int) -> Figure:
        return StackedBar(slot, lambda: pulls(guess.line, sign) / longest, ("gap", "gap"))

    return [bar(slots[0], 1), bar(slots[1], -1)]


def cross_hairs(plot: DataPlot) -> list[Figure]:
    """Dashed lines at the two means, a ring where they meet, and their names."""
    area, stats = plot.area, plot.view.stats
    x, y = middle = plot.at(stats.mean_x, stats.mean_y)
    ends = (x, area.top), (x, area.bottom), (area.left, y), (area.right, y)
    name = max(width_of(row, Size.LABEL) for row in y_name(plot.view, plot.panel.width))
    is_clear = x > area.left + name + width_of(plot.y_scale.factor, Size.LABEL) + 20
    label = (x, area.top - 22) if is_clear else (x + 28, area.top + 14)

    def draw(pen: Pen, drawn: float) -> None:
        if not is_clear:
            pen.box(Box(*label, *label).grown(20), "background", fill_opacity=0.85 * drawn)
        with pen.faded(drawn):
            pen.text("@xbar", label, Size.TEXT)
            pen.text("@ybar", (area.right + 10, y), Size.TEXT, align=LEFT)

    lines = strokes(plot.panel, [(middle, end) for end in ends], "mean", 2.5, DASHED)
    return [lines, plot.mean_ring(), Sketch(plot.panel.inset(right=-Size.TEXT), draw, Layer.MARBLE)]


def pivot(plot: DataPlot, middle: Point) -> Figure:
    """A seesaw's triangular support, under the middle point."""
    x, y = plot.at(*middle)

    def draw(pen: Pen, drawn: float) -> None:
        foot = min(plot.area.bottom, y + 46 * drawn)
        pen.polygon([(x, y), (x - 26 * drawn, foot), (x + 26 * drawn, foot)], "mean")

    return Sketch(plot.panel, draw, Layer.GUIDES)


def pull_arrows(plot: DataPlot, guess: Guess, tips: Sequence[Point]) -> Figure:
    """Arrows that ride on the line, and reach these tips while it is level."""

    def draw(pen: Pen, drawn: float) -> None:
        for x, y in tips:
            foot = guess.line(x)
            tail, head = plot.at(x, foot), plot.at(x, foot + y - plot.view.stats.mean_y)
            pen.arrow(tail, between(tail, head, drawn), "gap", 8, kind="pull")

    return Sketch(plot.panel, draw, Layer.POINTERS)


def turning_arrows(plot: DataPlot, guess: Guess, facts: SlopeFormulaFacts) -> Figure:
    """Two arrows that curl from the line round the middle point, as long as the turning."""
    (x, y), area = plot.at(*facts.middle), plot.area
    radius = min(_ARC_RADIUS, x - area.left, area.right - x, y - area.top, area.bottom - y)
    most = max(abs(facts.view.stats.sxy), abs(facts.turning(facts.partway)))

    def draw(pen: Pen, drawn: float) -> None:
        sweep = _ARC_SWEEP * drawn * float(facts.turning(guess.line) / most)
        if not sweep:
            return
        further = facts.middle.x + plot.view.x_scale.span
        far_x, far_y = plot.at(further, guess.line(further))
        neck = sweep - np.clip(sweep, -_HEAD_SWEEP, _HEAD_SWEEP)
        angles = np.arctan2(y - far_y, far_x - x) + np.append(np.linspace(0, neck, 9), sweep)
        for side in (radius, -radius):
            arc = np.column_stack([x + side * np.cos(angles), y - side * np.sin(angles)])
            pen.line(arc[:-1], "text", 5, kind="turning")
            pen.arrow(tuple(arc[-2]), tuple(arc[-1]), "text", 5, kind="turning")

    return Sketch(plot.panel, draw, Layer.POINTERS)


def walk_to_intercept(plot: DataPlot) -> list[Figure]:
    """An arrow along the best line from the middle point to x = 0, and its triangle's sides."""
    stats = plot.view.stats
    start, end = plot.at(stats.mean_x, stats.mean_y), plot.at(0, plot.view.cost.bottom.b)

    def draw(pen: Pen, drawn: float) -> None:
        tip = between(start, end, drawn)
        pen.line([start, (tip[0], start[1])], "mean", 6)
        pen.line([(tip[0], start[1]), tip], "slope", 6)
        pen.arrow(start, tip, "intercept", 8)
        pen.disc(end, 9 * drawn, "intercept", "intercept")

    corner, down = (end[0], start[1]), 1 if end[1] > start[1] else -1
    sides = [(start, end), (start, corner), (corner, end)]
    labels = LabelPlacer(plot.area, sides, (plot.centres, plot.dot_radius), Size.HEADING)
    return [
        Sketch(plot.panel, draw, Layer.POINTERS),
        labels.place("@bfit", end, (1, down)),
        labels.place("$@wfit @xbar$", between(corner, end, 0.35), (1, 0)),
        labels.place("@xbar", between(start, corner, 0.5), (0, -down)),
    ]
