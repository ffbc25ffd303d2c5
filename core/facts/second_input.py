"""The facts of SecondInput: the line and the plane on the same rows, and inputs made collinear."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.sample import drawn_rows
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson, WithX2
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_near
from costbowl.core.maths.two_inputs import Plane, TwoInputFit
from costbowl.core.text.column_names import brief_names
from costbowl.core.text.messages import messages
from costbowl.core.text.plane_digits import PlaneDigits

say = messages("SecondInput")

_ROLES = "slope", "second"
# A slope that changes by less than this share of itself has stayed about the same.
_SLIGHT_CHANGE = Fraction(1, 20)
# A smaller fall in the squared errors, as a share of them, can hardly be seen.
_VISIBLE_GAIN = Fraction(1, 10)
# With r² below this, the inputs hardly go together.
_UNRELATED = Fraction(1, 10)
# How far past the dots the y axis may reach for a plane's corner, in their own heights.
_CORNER_ROOM = Fraction(1, 3)
# About how far a see-saw lifts the plane's furthest corner, as a share of the y axis.
_SEESAW = Fraction(3, 8)
# The longest step in x, as a share of its range.
_STEP = Fraction(2, 5)


class SlopeChange(Enum):
    """What x2 does to the slope of x."""

    SAME = auto()
    FLATTER = auto()
    STEEPER = auto()
    SIGN = auto()


class Row(NamedTuple):
    """One dot in three dimensions."""

    x: Fraction
    x2: Fraction
    y: Fraction


@dataclass(frozen=True)
class SecondInputFacts:
    """The rows that have an x2, their fits, and the frame for their dots.

    A pair of slopes is a `Line` whose b is w2, so that a `Guess` can hold it.
    """

    # Of x and y on these rows alone, with no dots.
    view: DataView
    x2_name: str
    x2_unit: str
    rows: tuple[Row, ...]
    lacking: int
    fit: TwoInputFit
    digits: PlaneDigits
    # The axes of the dots: x, x2 and y.
    box: Window
    # The line in x that x2 is made to follow, or already does.
    collinear: Line
    # Slopes to either side of the line's, which tie with them once x2 follows `collinear`.
    ties: tuple[Line, Line]

    @property
    def names(self) -> list[str]:
        """What captions call x, x2 and y."""
        view = self.view
        return brief_names(
            (view.x_name, view.x_unit, "@rawx"),
            (self.x2_name, self.x2_unit, "@xtwo"),
            (view.y_name, view.y_unit, "@y"),
        )

    @property
    def line_slopes(self) -> Line:
        """The slopes of the line, as a plane that ignores x2."""
        return Line(self.fit.alone.line.w, Fraction(0))

    @property
    def line_plane(self) -> Plane:
        """The line, as a plane that ignores x2."""
        return self.fit.through_mean(self.line_slopes.w, Fraction(0))

    @property
    def best_slopes(self) -> Line:
        """The slopes of the best plane."""
        return Line(self.fit.plane.w, self.fit.plane.w2)

    @property
    def shown_slopes(self) -> list[Line]:
        """The slopes of each plane that stays on screen."""
        return [self.line_slopes, self.best_slopes, *self.ties]

    @property
    def trials(self) -> list[Line]:
        """The best slopes, with w2 visibly too high and then too low."""
        best, step = self.best_slopes, self.box.height.span / self.box.b.span / 3
        return [Line(best.w, best.b + each) for each in (step, -step)]

    @property
    def fits_better(self) -> bool:
        """Whether the plane's errors are visibly smaller than the line's."""
        before, after = self.fit.alone.r_squared or 0, self.fit.r_squared(self.fit.plane) or 0
        return after - before > (1 - before) * _VISIBLE_GAIN

    @property
    def is_constant(self) -> bool:
        """Whether every row has the same x2."""
        return not self.fit.inputs.stats.syy

    @property
    def change(self) -> SlopeChange:
        """How the plane's slope for x compares with the line's."""
        before, after = self.fit.alone.line.w, self.fit.plane.w
        if abs(after - before) <= abs(before) * _SLIGHT_CHANGE:
            return SlopeChange.SAME
        if before * after < 0:
            return SlopeChange.SIGN
        return SlopeChange.FLATTER if abs(after) < abs(before) else SlopeChange.STEEPER

    @property
    def inputs_go_together(self) -> bool:
        """Whether x2 follows x closely enough to see."""
        return _go_together(self.fit)

    def walk(self, trend: Line, plane: Plane) -> tuple[Row, Row, Row]:
        """Three points of a plane, inside the box: a step in x, then one in x2 back to `trend`."""
        box, middle = self.box, self.fit.alone.stats.mean_x
        step = _STEP * (self.rows[-1].x - self.rows[0].x)
        while True:
            first = max(self.rows[0].x, min(middle - step / 2, self.rows[-1].x - step))
            last = first + step
            floor = (first, trend(first)), (last, trend(first)), (last, trend(last))
            start, turn, end = stops = [Row(*at, plane(*at)) for at in floor]
            if all(
                0 <= box.b.share(x2) <= 1 and 0 <= box.height.share(y) <= 1 for _, x2, y in stops
            ):
                return start, turn, end
            step /= 2

    def digits_for(self, plane: Plane) -> PlaneDigits:
        """The plane's formats, but the line's for what the plane still shares with the line."""
        line, digits = self.fit.alone.line, self.view.digits
        return replace(
            self.digits,
            w=digits.w if plane.w == line.w else self.digits.w,
            b=digits.b if plane.b == line.b else self.digits.b,
        )

    def fit_at(self, alike: Fraction) -> TwoInputFit:
        """The fit once x2 has moved this share of the way to `collinear`."""
        return self.fit.drawn_toward(self.collinear, alike) if alike else self.fit

    @property
    def collinear_rows(self) -> list[Row]:
        """Where the rows are at the end of that way. Each keeps its x and its y."""
        return _moved(self.rows, self.collinear)

    @property
    def figures(self) -> dict[str, Fraction]:
        """For the manifest: the best plane, if there is just one, and its R²."""
        plane, r2 = self.fit.plane, self.fit.r_squared(self.fit.plane)
        return (plane._asdict() if self.fit.is_unique else {}) | ({} if r2 is None else {"r2": r2})


def _go_together(fit: TwoInputFit) -> bool:
    return (fit.inputs.r_squared or 0) >= _UNRELATED


def _moved(rows: tuple[Row, ...], line: Line) -> list[Row]:
    return [row._replace(x2=line(row.x)) for row in rows]


def _collinear(rows: tuple[Row, ...], fit: TwoInputFit) -> Line:
    """The inputs' own line if they go together, or else the diagonal that they lean toward."""
    if not fit.is_unique or _go_together(fit):
        return fit.inputs.line
    values = [row.x2 for row in rows]
    first, last = (max(values), min(values))[:: 1 if fit.inputs.line.w < 0 else -1]
    return Line.through((rows[0].x, first), (last - first) / (rows[-1].x - rows[0].x))


def _box(rows: tuple[Row, ...], fit: TwoInputFit, collinear: Line) -> Window:
    """Axes that hold the dots wherever they go, and as much of the planes as is near them."""
    xs, x2s, ys = zip(*rows, *_moved(rows, collinear), strict=True)
    x, x2 = Scale.around(xs, zero_within=0), Scale.around(x2s, zero_within=0)
    heights = [*ys, *map(fit.alone.line, (x.low, x.high))]
    low, high = min(heights), max(heights)
    room = (high - low) * _CORNER_ROOM
    corners = (fit.plane(*at) for at in product((x.low, x.high), (x2.low, x2.high)))
    heights += [min(high + room, max(low - room, each)) for each in corners]
    return Window(x, x2, Scale.around(heights, zero_within=0), roles=_ROLES)


def _ties(line: Line, box: Window, collinear: Line) -> tuple[Line, Line]:
    """The slopes of two planes that agree with this line wherever x2 follows `collinear`."""
    corners = product((box.w.low, box.w.high), (box.b.low, box.b.high))
    reach = max(abs(x2 - collinear(x)) for x, x2 in corners)
    step = round_near(_SEESAW * box.height.span / reach)
    left, right = (Line(line.w - w2 * collinear.w, w2) for w2 in (-step, step))
    return left, right


def _required_x2(lesson: Lesson) -> WithX2:
    if not (second := lesson.with_x2):
        raise ImpossibleClip(
            "SecondInput needs a third column of numbers. Name it with --x2, "
            "or with `x2` in a lesson file."
        )
    if not second.data.fit.alone.stats.sxx:
        raise ImpossibleClip(
            "SecondInput starts from one best line, and every row that has an x2 has the same x. "
            "Add a row with another x, or leave the clip out."
        )
    return second


def facts(lesson: Lesson) -> SecondInputFacts:
    """Fits the line and the plane to the rows that have an x2, and frames them."""
    data, x2_name, x2_unit = _required_x2(lesson)
    lacking, fit = len(lesson.data) - len(data), data.fit
    flat = Dataset(data.x, data.y) if lacking else lesson.data
    drawn = drawn_rows(flat, also=data.x2.extreme_rows)
    rows = tuple(Row(data.x[row], data.x2[row], data.y[row]) for row in drawn)
    collinear = _collinear(rows, fit)
    box = _box(rows, fit, collinear)
    return SecondInputFacts(
        replace(view_of(lesson, flat), points=()),
        x2_name,
        x2_unit,
        rows,
        lacking,
        fit,
        PlaneDigits.of(data, lesson.settings.digits, lesson.style.notation),
        box,
        collinear,
        _ties(fit.alone.line, box, collinear),
    )


CLIP = Entry(
    "SecondInput",
    title=say("title", "A second input"),
    question=say("question", "What happens to a slope when another input joins the fit?"),
    teaches=say(
        "teaches",
        "With two inputs the line becomes a plane, and each slope is measured with the other "
        "input held still. Collinear inputs make many planes tie.",
    ),
    facts=facts,
)
