"""What the screening of the residuals found, traced over the dots."""

import numpy as np
from numpy.polynomial import Polynomial

from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.patterns import ResidualPattern
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Array, Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.charts.plot import DataPlot

COLOUR = "mean"
_STEPS = 120
# Of the mean size of a residual. A band so wide holds most of the dots.
_EDGE = 1.85


def outline(pattern: ResidualPattern, centres: Array, predictions: Array) -> list[Array]:
    """Paths on the frame along a curve, a band's two edges, or the two levels of yes and no."""
    xs, ys = centres.T
    across = np.linspace(xs.min(), xs.max(), _STEPS)
    if pattern is ResidualPattern.CURVE:
        heights = [Polynomial.fit(xs, ys, 2)(across)]
    elif pattern is ResidualPattern.YES_OR_NO:
        heights = [np.full(_STEPS, level) for level in (ys.min(), ys.max())]
    else:
        degree = int(pattern is ResidualPattern.FUNNEL)
        size = Polynomial.fit(xs, np.abs(ys - predictions), degree)(across).clip(0)
        line = Polynomial.fit(xs, predictions, 1)(across)
        heights = [line + side * _EDGE * size for side in (-1, 1)]
    return [np.column_stack([across, each]) for each in heights]


def draw_outline(pen: Pen, paths: list[Array], area: Box, drawn: float) -> None:
    """Draws so much of each path, from the left, leaving out what is beyond the area."""
    for path in paths:
        part = path[: round(drawn * len(path))]
        outside = np.flatnonzero((part[:, 1] < area.top) | (part[:, 1] > area.bottom))
        first, *rest = np.split(part, outside)
        pen.lines([first, *(run[1:] for run in rest)], COLOUR, 5, kind="finding")


def finding(
    plot: DataPlot, line: Line, pattern: ResidualPattern, dot: Point | None = None
) -> Figure:
    """A ring round the dot that stands out, or else the pattern's outline. `reveal()` traces it."""
    if dot:
        return plot.ring(lambda: dot)
    paths = outline(pattern, plot.centres, plot.predictions(line))
    return Sketch(
        plot.panel, lambda pen, drawn: draw_outline(pen, paths, plot.area, drawn), Layer.MEASURES
    )
