"""Axes that leave room for a square on each error."""

from dataclasses import replace
from fractions import Fraction

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.maths.cost import Line

# A side of at most this share of the y axis fits beside its dot in a plot wider than it is tall.
_LONGEST_SIDE = Fraction(11, 20)


def with_room_for_squares(view: DataView, lines: list[Line]) -> DataView:
    longest = max(abs(line.height_above(point)) for line in lines for point in view.points)
    scale = view.y_scale
    lacking = longest / _LONGEST_SIDE - scale.span
    if lacking <= 0:
        return view
    below = lacking / 2 if scale.low else 0
    return replace(view, y_scale=Scale.between(scale.low - below, scale.high + lacking - below))
