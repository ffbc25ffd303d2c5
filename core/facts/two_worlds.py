"""TwoWorlds: a line among the dots is a point in the plane of slope and intercept."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from costbowl.core.framing.sample import drawn_rows
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Line
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.rounding import magnitude, round_below, round_near, round_to
from costbowl.core.text.numbers import Format

_LONGEST_TABLE = 9
# The lattice of lines, in notches of each knob from the clip's own line.
_W_NOTCHES, _B_NOTCHES = range(-2, 3), range(-1, 3)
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
    # One notch of each knob.
    notch: Line
    # How far the triangle under the line runs.
    run: Fraction

    def nudged(self, w_notches: int | Fraction, b_notches: int | Fraction) -> Line:
        return Line(self.line.w + w_notches * self.notch.w, self.line.b + b_notches * self.notch.b)

    @property
    def lattice(self) -> list[Line]:
        return [
            self.nudged(w_notches, b_notches)
            for w_notches in _W_NOTCHES
            for b_notches in _B_NOTCHES
        ]

    @property
    def slides(self) -> list[Line]:
        return [self.nudged(0, b_notches) for b_notches in (_B_NOTCHES[-1], _B_NOTCHES[0], 0)]

    @property
    def pivots(self) -> list[Line]:
        return [self.nudged(w_notches, 0) for w_notches in (_W_NOTCHES[-1], _W_NOTCHES[0], 0)]

    @property
    def tour(self) -> list[Line]:
        return [*(self.nudged(*notches) for notches in _TOUR), self.line]

    @property
    def plane(self) -> tuple[Scale, Scale]:
        """The axes of slope and of intercept."""
        low = self.nudged(_W_NOTCHES[0] - _MARGIN, _B_NOTCHES[0] - _MARGIN)
        high = self.nudged(_W_NOTCHES[-1] + _MARGIN, _B_NOTCHES[-1] + _MARGIN)
        return Scale(low.w, high.w, self.notch.w), Scale(low.b, high.b, self.notch.b)

    @property
    def knob_formats(self) -> list[Format]:
        """For the slope and the intercept: one digit finer than a notch."""
        return [
            Format.down_to(magnitude(axis.step) - 1, max(-axis.low, axis.high))
            for axis in self.plane
        ]

    @property
    def prediction(self) -> Fraction:
        return self.line(self.chosen.dot.x)

    @property
    def error(self) -> Fraction:
        return self.view.cost.error(self.line, self.chosen.dot)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {"count": self.view.cost.count, "prediction": self.prediction, "error": self.error}


def facts(lesson: Lesson) -> TwoWorldsFacts:
    data = lesson.data
    view = view_of(lesson)
    # The intercept stands at x = 0, so the picture reaches that far.
    xs = [Fraction(0), *(point.x for point in view.points)]
    x_scale, y_size = Scale.around(xs), view.cost.y_size
    notch = Line(round_near(y_size * 3 / 2 / x_scale.span), round_near(y_size * 2 / 3))
    line = _rough_line(view, notch)
    heights = [
        line(min(xs)),
        line(max(xs)),
        *(line.b + b_notches * notch.b for b_notches in _B_NOTCHES),
    ]
    y_scale = Scale.around([*heights, *(point.y for point in view.points)])
    rows = [
        NumberedDot(row + 1, dot) for row, dot in zip(drawn_rows(data), view.points, strict=True)
    ]
    chosen = max(rows, key=lambda row: _clarity(line, row.dot))
    last = len(data) - 1
    shown = range(len(data)) if last < _LONGEST_TABLE else {0, 1, 2, chosen.number - 1, last}
    listed = tuple(NumberedDot(row + 1, data[row]) for row in sorted(shown))
    run = round_below(x_scale.span * 2 / 5)
    if x_scale.span / 8 <= 1 <= x_scale.span / 2:
        run = Fraction(1)
    view = replace(view, x_scale=x_scale, y_scale=y_scale)
    return TwoWorldsFacts(view, listed, chosen, line, notch, run)


def _clarity(line: Line, dot: Point) -> tuple[Fraction, Fraction]:
    """A good example has a long walk out to it and a long error, clear of the climb to the line."""
    error = line.height_above(dot)
    clear = error * line.w * dot.x < 0
    return abs(error * dot.x) * (4 if clear else 1), abs(error)


def _rough_line(view: DataView, notch: Line) -> Line:
    """Near the dots but off them, with round numbers, and a slope and an intercept to point at."""
    cost = view.cost
    w = round_to(cost.bottom.w * 3 / 5, notch.w) or (-notch.w if cost.bottom.w < 0 else notch.w)
    # On this side of the dots, an error carries on where the climb to the line stops.
    side = 1 if w * cost.mean_x < 0 else -1
    centred = Line.through((cost.mean_x, cost.mean_y), w)
    nearest = round_to(centred.b + side * notch.b / 2, notch.b)
    lines = (Line(w, nearest + side * notches * notch.b) for notches in count())
    return next(
        line
        for line in lines
        if line.b and any(side * line.height_above(dot) >= cost.y_size for dot in view.points)
    )


CLIP = Entry(
    "TwoWorlds",
    title="Every line is a point",
    question="What does it take to describe a line, and how far does it miss a dot?",
    teaches="A slope and an intercept fix a line. Its error at a dot is a signed gap.",
    facts=facts,
)
