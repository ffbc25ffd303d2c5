"""Frames the surface of any objective: its floor from given lines, and its heights by sampling."""

from collections.abc import Iterable
from fractions import Fraction

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Objective
from costbowl.core.maths.rounding import roundest_between

_SAMPLES, _RINGS = 121, 11
# A log scale is used if half of the floor is below the first share of the heights, and lifts that
# half to about the second.
_FLAT_BELOW, _LIFTED_TO = 0.18, 0.55
# Where there are several dips, the ridges between them must show too.
_DIPS_LOST_BELOW = 0.3
_MOST_GAIN = 10**6


def floor_around(
    lines: Iterable[Line], anchor: Fraction = Fraction(0), margin: Fraction = Fraction(1, 4)
) -> tuple[Scale, Scale]:
    """Axes of the slope and of the height at `anchor`, with a margin round these lines.

    The margin is a share of the lines' own range.
    """

    def axis(values: list[Fraction]) -> Scale:
        low, high = min(values), max(values)
        room = (high - low or abs(high) or Fraction(1)) * margin
        start = roundest_between(low - room * Fraction(11, 10), low - room)
        return Scale.between(start, roundest_between(high + room, high + room * Fraction(11, 10)))

    lines = list(lines)
    return axis([line.w for line in lines]), axis([line(anchor) for line in lines])


def lines_through(dot: Point, window: Window) -> tuple[Line, ...]:
    """The two lines through a dot that are on the floor's edge. If there are none, it is empty."""
    low, high = window.w.low, window.w.high
    if run := window.anchor - dot.x:
        least, most = sorted((height - dot.y) / run for height in (window.b.low, window.b.high))
        low, high = max(low, least), min(high, most)
    elif not window.b.low <= dot.y <= window.b.high:
        return ()
    return (Line.through(dot, low), Line.through(dot, high)) if low < high else ()


def objective_window(
    objective: Objective,
    w: Scale,
    b: Scale,
    anchor: Fraction = Fraction(0),
    logarithmic: bool | None = None,
) -> Window:
    """The window over this floor that holds all of the surface, from just under its lowest point.

    Unless told otherwise, heights are on a log scale if most of the surface would look flat.
    """
    import numpy as np

    across = (np.linspace(float(axis.low), float(axis.high), _SAMPLES) for axis in (w, b))
    slopes, at_anchor = np.meshgrid(*across)
    values = np.asarray(objective.values(slopes, at_anchor - slopes * float(anchor)))
    inside = (
        line
        for line in objective.minima
        if w.low <= line.w <= w.high and b.low <= line(anchor) <= b.high
    )
    least = min([Fraction(float(values.min())), *map(objective, inside)])
    span = Fraction(float(values.max())) - least or abs(least) or Fraction(1)
    median = max(float((Fraction(float(np.median(values))) - least) / span), 1 / _MOST_GAIN)
    top = roundest_between(least + span, least + span * Fraction(51, 50))
    if logarithmic is None:
        limit = _DIPS_LOST_BELOW if len(objective.minima) > 1 else _FLAT_BELOW
        logarithmic = median < limit and values.max() > least
    if not logarithmic:
        low = roundest_between(least - span / 7, least - span / 12)
        return Window(w, b, Scale.between(low, top, _RINGS), anchor)
    gains = np.geomspace(1, _MOST_GAIN, 61)
    lifted = np.log1p(gains * median) / np.log1p(gains)
    gain = round(float(gains[np.abs(lifted - _LIFTED_TO).argmin()]))
    low = roundest_between(least - span / gain / 10, least)
    return Window(w, b, Scale.between(low, top, _RINGS), anchor, gain)
