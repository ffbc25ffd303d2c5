"""TwoWorlds: a line among the dots is a point in the plane of slope and intercept."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count, product
from typing import NamedTuple

from costbowl.core.framing.sample import drawn_rows
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude, round_below, round_near, round_to
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format
from costbowl.core.text.sizes import typical_y

say = messages("TwoWorlds")

_LONGEST_TABLE = 9
# The lattice of lines, in ticks of the plane from the clip's own line.
_ACROSS, _UP = range(-2, 3), range(-1, 3)
_TOUR = ((2, -1), (-2, 2), (1, 1))
_MARGIN = Fraction(3, 5)


class NumberedDot(NamedTuple):
    """A dot and its place in the data, counted from 1."""

    number: int
    dot: Point


@dataclass(frozen=True)
class TwoWorldsFacts:
    view: DataView
    listed: tuple[NumberedDot, ...]
    chosen: NumberedDot
    line: Line
    # The plane of all lines is this window's floor.
    plane: Window
    # How far the triangle under the line runs.
    run: Fraction

    def nudged(self, across: int, up: int) -> Line:
        plane = self.plane
        w, height = plane.coordinates(self.line)
        return plane.line_at(w + across * plane.w.step, height + up * plane.b.step)

    @property
    def lattice(self) -> list[Line]:
        return [self.nudged(*ticks) for ticks in product(_ACROSS, _UP)]

    @property
    def slides(self) -> list[Line]:
        return [self.nudged(0, up) for up in (_UP[-1], _UP[0], 0)]

    @property
    def pivots(self) -> list[Line]:
        return [self.nudged(across, 0) for across in (_ACROSS[-1], _ACROSS[0], 0)]

    @property
    def tour(self) -> list[Line]:
        return [*(self.nudged(*ticks) for ticks in _TOUR), self.line]

    @property
    def plane_formats(self) -> list[Format]:
        """For the plane's two axes: one digit finer than a tick."""
        return [
            Format.down_to(magnitude(axis.step) - 1, max(-axis.low, axis.high))
            for axis in (self.plane.w, self.plane.b)
        ]

    @property
    def figures(self) -> dict[str, Fraction | int]:
        cost, dot = self.view.cost, self.chosen.dot
        error = cost.error(self.line, dot)
        return {"count": cost.stats.count, "prediction": self.line(dot.x), "error": error}


def facts(lesson: Lesson) -> TwoWorldsFacts:
    data, view = lesson.data, view_of(lesson)
    window = window_of(view.cost)
    anchor, y_size = window.anchor, typical_y(view.stats)
    # The line's height is measured at the anchor, so the picture reaches that far.
    xs = [anchor, *(point.x for point in view.points)]
    x_scale = Scale.around(xs)
    by_w, by_height = round_near(y_size * 3 / 2 / x_scale.span), round_near(y_size * 2 / 3)
    line = _rough_line(view, anchor, by_w, by_height)
    plane = replace(window, w=_axis(line.w, by_w, _ACROSS), b=_axis(line(anchor), by_height, _UP))
    heights = [line(min(xs)), line(max(xs)), *plane.b.ticks]
    view = view.holding(Point(anchor, height) for height in heights)
    rows = [
        NumberedDot(row + 1, dot) for row, dot in zip(drawn_rows(data), view.points, strict=True)
    ]
    chosen = max(rows, key=lambda row: _clarity(line, anchor, row.dot))
    last = len(data) - 1
    shown = range(len(data)) if last < _LONGEST_TABLE else {0, 1, 2, chosen.number - 1, last}
    listed = tuple(NumberedDot(row + 1, data[row]) for row in sorted(shown))
    run = round_below(x_scale.span * 2 / 5)
    if x_scale.span / 8 <= 1 <= x_scale.span / 2:
        run = Fraction(1)
    return TwoWorldsFacts(view, listed, chosen, line, plane, run)


def _axis(middle: Fraction, step: Fraction, ticks: range) -> Scale:
    return Scale(middle + (ticks[0] - _MARGIN) * step, middle + (ticks[-1] + _MARGIN) * step, step)


def _clarity(line: Line, anchor: Fraction, dot: Point) -> tuple[Fraction, Fraction]:
    """A good example has a long walk out to it and a long error, clear of the climb to the line."""
    error, walk = line.height_above(dot), dot.x - anchor
    clear = error * line.w * walk < 0
    return abs(error * walk) * (4 if clear else 1), abs(error)


def _rough_line(view: DataView, anchor: Fraction, by_w: Fraction, by_height: Fraction) -> Line:
    """Near the dots but off them, with round numbers, and a slope and a height to point at."""
    cost = view.cost
    w = round_to(cost.bottom.w * 3 / 5, by_w) or (-by_w if cost.bottom.w < 0 else by_w)
    # On this side of the dots, an error carries on where the climb to the line stops.
    side = 1 if w * (cost.stats.mean_x - anchor) < 0 else -1
    centred = cost.through_mean(w)
    nearest = round_to(centred(anchor) + side * by_height / 2, by_height)
    lines = (Line.through((anchor, nearest + side * ticks * by_height), w) for ticks in count())
    return next(
        line
        for line in lines
        if line(anchor)
        and any(side * line.height_above(dot) >= typical_y(cost.stats) for dot in view.points)
    )


CLIP = Entry(
    "TwoWorlds",
    title=say("title", "Every line is a point"),
    question=say("question", "What describes a line, and how far does it miss?"),
    teaches=say(
        "teaches", "A slope and an intercept fix a line. At each dot, the line has an error."
    ),
    facts=facts,
)
