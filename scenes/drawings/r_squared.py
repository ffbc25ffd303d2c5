"""The squares poured into a bar, the share that went, and the scale of the correlation."""

from fractions import Fraction

import numpy as np

from costbowl.core.lessons.theme import sign_role
from costbowl.core.maths.line import Line
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import SAFE, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, beside
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.dots import MANY_DOTS, staggered_progress
from costbowl.scenes.parts.charts.squares import ErrorSquares, draw_squares

_CLOUD = np.array([(-30, 12), (-22, -20), (-4, 24), (4, -10), (24, 16), (30, -16)])


def area_bar(squares: ErrorSquares, slot: Box, line: Line | None = None) -> Figure:
    """Each square's area as a length; those about the mean fill the slot.

    It follows the guess unless given a line. `reveal()` flies the squares in from the plot.
    """
    cost, order = squares.plot.view.cost, np.argsort(squares.plot.centres[:, 0], kind="stable")

    def draw(pen: Pen, drawn: float) -> None:
        now = line or squares.guess.line
        starts, count = squares.boxes(now)[order], len(order)
        areas = (starts[:, 3] - starts[:, 1]) ** 2
        # The length is that of all rows, even if only a sample is drawn.
        length = slot.width * float(cost.sum_of_squares(now) / cost.stats.syy)
        edges = slot.left + length * np.append(0, areas.cumsum()) / (areas.sum() or 1)
        ends = np.array([slot] * count, float)
        ends[:, 0], ends[:, 2] = edges[:-1], edges[1:]
        flown = staggered_progress(drawn, count)
        if drawn < 1 or count <= MANY_DOTS:
            draw_squares(pen, (starts + (ends - starts) * flown)[flown[:, 0] > 0], count)
        with pen.faded(5 * drawn - 4):
            pen.box(slot._replace(right=slot.left + length), "gap", "gap", 2.5, 0.25, "bar")

    return Sketch(SAFE, draw, Layer.POINTERS)


def share_gone(slot: Box, share: Fraction) -> Figure:
    """The end of the slot that the bar has left empty."""

    def draw(pen: Pen, drawn: float) -> None:
        gone = slot.inset(left=slot.width * (1 - float(share) * drawn))
        pen.box(gone, "positive", "positive", 2.5, 0.55, "gone")

    return Sketch(slot.grown(4), draw, Layer.SHADING)


def correlation_scale(slot: Box, correlation: Fraction) -> Figure:
    """From −1 to 1, with a small line of that sign over each mark. `reveal()` slides r from 0."""
    axis = slot.inset(left=Size.LARGE, right=Size.LARGE)

    def draw(pen: Pen, drawn: float) -> None:
        with pen.faded(4 * drawn):
            pen.line([axis.at(0, 0.5), axis.at(1, 0.5)], "axis", 3)
            for sign in (-1, 0, 1):
                at = axis.at((sign + 1) / 2, 0.5)
                pen.line([beside(at, down=-10), beside(at, down=10)], "axis", 3)
                pen.text(written(sign), beside(at, down=44), Size.TEXT, "muted")
                ends = np.array([(-36, 22 * sign - 64), (36, -22 * sign - 64)]) + at
                pen.line(ends, "line", 3)
                dots = np.linspace(ends[0], ends[1], 4) if sign else ends.mean(axis=0) + _CLOUD
                pen.discs(dots, 5, "data")
            marker = axis.at((float(correlation) * drawn + 1) / 2, 0.5)
            pen.disc(marker, 14, sign_role(correlation), "correlation")

    return Sketch(slot, draw, Layer.DOTS)
