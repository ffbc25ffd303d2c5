"""A scatter plot on which polynomials can be drawn."""

from fractions import Fraction

import numpy as np

from costbowl.core.framing.view import DataView
from costbowl.core.maths.column import Column
from costbowl.core.maths.polynomial import Polynomial
from costbowl.scenes.engine.geometry import Array, Box, clip_segment
from costbowl.scenes.engine.pen import Colour, Pen
from costbowl.scenes.parts.charts.plot import DataPlot

# The range of the dots has so many steps, and a curve runs on for a few more at each end.
_STEPS, _BEYOND = 240, 4
# In heights of the plot. A curve that is farther off is drawn as if it were this far.
_FAR = 1000


class CurvePlot(DataPlot):
    """A `DataPlot` that draws a curve from its `heights`, which can be mixed with another's.

    They are worked out exactly at every dot's x and in between, and only then rounded. In floats, a
    high degree on years would miss the dots that it passes through.
    """

    def __init__(self, view: DataView, panel: Box) -> None:
        super().__init__(view, panel)
        xs, scale = [dot.x for dot in view.points], view.x_scale
        low, step = min(xs), (max(xs) - min(xs)) / _STEPS
        even = (low + step * each for each in range(-_BEYOND, _STEPS + _BEYOND + 1))
        grid = sorted({*xs, *(x for x in even if scale.low <= x <= scale.high)})
        places = {x: index for index, x in enumerate(grid)}
        self._grid, self._across = Column.of(grid), np.array([self.x_at(x) for x in grid])
        self._places = np.array([places[x] for x in xs])

    def heights(self, curve: Polynomial) -> Array:
        """The curve's height on the frame at each x of the plot's grid."""
        return self.area.bottom - self.rises(curve, self.y_scale.low, self.y_scale.span * _FAR)

    def rises(
        self, curve: Polynomial, above: Fraction = Fraction(0), most: Fraction | None = None
    ) -> Array:
        """How many pixels the curve is above this y, at each x of the grid, up to a limit in y."""
        first, *others = curve.coefficients
        span = self.y_scale.span
        shares = Polynomial(tuple(each / span for each in (first - above, *others)))
        values = shares.at_each(self._grid)
        tops = values.numerators
        if most:
            limit = int(most / span * values.denominator)
            tops = tuple(max(-limit, min(limit, top)) for top in tops)
        return np.array([self.area.height * (top / values.denominator) for top in tops])

    def at_dots(self, heights: Array) -> Array:
        """Those of a curve's heights that are at the dots."""
        return heights.take(self._places)

    def on_curve(self, heights: Array) -> Array:
        """The point of the curve above or below each dot, kept within the axes."""
        kept = self.at_dots(heights).clip(self.area.top, self.area.bottom)
        return np.column_stack([self._across[self._places], kept])

    def draw_curve(
        self, pen: Pen, heights: Array, colour: Colour = "line", width: float = 5, drawn: float = 1
    ) -> None:
        """Draws what is within the axes of a curve, from the left as far as `drawn`."""
        end = self._across[0] + np.ptp(self._across) * drawn
        points = np.column_stack([self._across, heights])[self._across <= end + 1e-6]
        pen.lines(parts_within(points, self.area), colour, width, kind="curve")


def parts_within(path: Array, area: Box) -> list[Array]:
    """The stretches of a path that lie between the area's top and bottom, cut at those edges."""
    sides = (path[:, 1] > area.bottom).astype(int) - (path[:, 1] < area.top)
    parts: list[Array] = []
    run, start = list[Array](), 0
    for index in np.flatnonzero(np.diff(sides)).tolist():
        before, after = (tuple(each) for each in path[index : index + 2].tolist())
        crossing = np.array(clip_segment(before, after, area) or ()).reshape(-1, 2)
        run += [path[start : index + 1] if not sides[index] else path[:0], crossing]
        start = index + 1
        if sides[start]:
            parts.append(np.vstack(run))
            run = []
    if len(path) and not sides[-1]:
        parts.append(np.vstack([*run, path[start:]]))
    return parts
