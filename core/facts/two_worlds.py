"""TwoWorlds: a line among the dots is a point in the plane of slope and intercept."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count, product

from costbowl.core.framing.examples import pinned_row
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

# The lattice of lines, in ticks of the plane from the clip's own line.
_ACROSS, _UP = range(-2, 3), range(-1, 3)
_TRIES = ((2, -1), (-1, 1))
_MARGIN = Fraction(3, 5)


@dataclass(frozen=True)
class TwoWorldsFacts:
    """A rough line with round numbers, a dot to test it on, and the plane of lines around it."""

    view: DataView
    dot: Point
    line: Line
    # The plane of all lines is this window's floor.
    plane: Window
    # How far the triangle under the line runs.
    run: Fraction

    def nudged(self, across: int, up: int) -> Line:
        """The line that is so many ticks of the plane away from the clip's own."""
        plane = self.plane
        w, height = plane.coordinates(self.line)
        return plane.line_at(w + across * plane.w.step, height + up * plane.b.step)

    @property
    def lattice(self) -> list[Line]:
        """The lines at the plane's ticks."""
        return [self.nudged(*ticks) for ticks in product(_ACROSS, _UP)]

    @property
    def raised(self) -> Line:
        """The line whose point is straight above that of the clip's own."""
        return self.nudged(0, _UP[-1])

    @property
    def pivots(self) -> list[Line]:
        """The lines whose points are to either side of the raised one's."""
        return [self.nudged(across, _UP[-1]) for across in (1, -1)]

    @property
    def tries(self) -> list[Line]:
        """Two lines to try on the way to a better one."""
        return [self.nudged(*ticks) for ticks in _TRIES]

    @property
    def found(self) -> Line:
        """The best line in round numbers, or the best of the lattice if that is off the plane."""
        plane, cost = self.plane, self.view.cost
        for_w, for_height = self.plane_formats
        w = for_w.round(cost.bottom.w)
        height = for_height.round(cost.through_mean(w)(plane.anchor))
        is_shown = plane.w.low < w < plane.w.high and plane.b.low < height < plane.b.high
        return min([*self.lattice, *[plane.line_at(w, height)] * is_shown], key=cost)

    @property
    def plane_formats(self) -> list[Format]:
        """The formats of the plane's two axes: one digit finer than a tick."""
        return [
            Format.down_to(magnitude(axis.step) - 1, max(-axis.low, axis.high))
            for axis in (self.plane.w, self.plane.b)
        ]

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The count of rows, and the chosen dot's prediction and error, for the manifest."""
        cost, dot = self.view.cost, self.dot
        error = cost.error(self.line, dot)
        return {"count": cost.stats.count, "prediction": self.line(dot.x), "error": error}


def facts(lesson: Lesson) -> TwoWorldsFacts:
    """Chooses a line that misses the dots clearly, and a plane of round ticks about it."""
    view = view_of(lesson)
    window = window_of(view.cost)
    anchor, y_size = window.anchor, typical_y(view.stats)
    # The line's height is measured at the anchor, so the picture reaches that far.
    xs = [anchor, *(point.x for point in view.points)]
    x_scale = Scale.around(xs)
    by_w, by_height = round_near(y_size * 3 / 2 / x_scale.span), round_near(y_size * 2 / 3)
    rough = _rough_line(view, anchor, by_w, by_height)

    def is_near(line: Line) -> bool:
        return 0 < line.w / rough.w <= 3 and 0 < line(anchor) / rough(anchor) <= 3

    line = lesson.choices.choose("TwoWorlds.line", rough, is_near)
    plane = replace(window, w=_axis(line.w, by_w, _ACROSS), b=_axis(line(anchor), by_height, _UP))
    heights = [line(min(xs)), line(max(xs)), *plane.b.ticks]
    view = view.holding(Point(anchor, height) for height in heights)
    clearest = max(view.points, key=lambda dot: _clarity(line, anchor, dot))
    dot = pinned_row(lesson, "TwoWorlds.dot", clearest)
    if dot not in view.points or not line.height_above(dot):
        dot = clearest
    run = round_below(x_scale.span * 2 / 5)
    if x_scale.span / 8 <= 1 <= x_scale.span / 2:
        run = Fraction(1)
    return TwoWorldsFacts(view, dot, line, plane, run)


def _axis(middle: Fraction, step: Fraction, ticks: range) -> Scale:
    return Scale(middle + (ticks[0] - _MARGIN) * step, middle + (ticks[-1] + _MARGIN) * step, step)


def _clarity(line: Line, anchor: Fraction, dot: Point) -> tuple[Fraction, Fraction]:
    """How well a dot serves as the example: a long walk, and a long error clear of the climb."""
    error, walk = line.height_above(dot), dot.x - anchor
    clear = error * line.w * walk < 0
    return abs(error * walk) * (4 if clear else 1), abs(error)


def _rough_line(view: DataView, anchor: Fraction, by_w: Fraction, by_height: Fraction) -> Line:
    """A line near the dots but off them, whose slope and height are round and not 0."""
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
