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
from costbowl.core.framing.window import Window, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson, WithX2
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_about, round_near, square_root
from costbowl.core.maths.two_inputs import Plane, TwoInputFit
from costbowl.core.text.column_names import brief_names
from costbowl.core.text.messages import messages
from costbowl.core.text.plane_digits import PlaneDigits

say = messages("SecondInput")

_ROLES = "slope", "second"
# A slope that changes by less than this share of itself has stayed about the same.
_SLIGHT_CHANGE = Fraction(1, 20)
# A smaller gain in R² cannot be seen.
_VISIBLE_GAIN = Fraction(1, 50)
# With 1 − r² below this, the bowl is too long to be shown whole.
_NARROW = Fraction(3, 20)
# With r² below this, the inputs hardly go together.
_UNRELATED = Fraction(1, 10)
# How far past the dots the y axis may reach for a plane's corner, in their own heights.
_CORNER_ROOM = Fraction(1, 3)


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
    """The rows that have an x2, their fits, and the frames for the dots and for the cost.

    A pair of slopes is a `Line` whose b is w2, so that it can be a point of a bowl.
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
    # The window of the cost over the two slopes, unless x2 is constant.
    window: Window | None
    # Slopes to either side of the best, which tie with them once x2 follows `collinear`.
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
    def kept_slopes(self) -> Line:
        """The best slopes if x must keep the line's."""
        w = self.line_slopes.w
        return Line(w, QuadraticCost(self.fit.for_x2(w)).bottom.w)

    @property
    def best_slopes(self) -> Line:
        """The slopes of the best plane."""
        return Line(self.fit.plane.w, self.fit.plane.w2)

    @property
    def trials(self) -> tuple[Line, Line]:
        """Steps of w alone and of w2 alone, large enough to see."""
        x, x2, y = self.box.w.span, self.box.b.span, self.box.height.span
        return Line(y / x / 5, Fraction(0)), Line(Fraction(0), y / x2 / 4)

    @property
    def tilting_helps(self) -> bool:
        """Whether `kept_slopes` fit visibly better than the line."""
        kept = self.kept_slopes
        after = self.fit.r_squared(self.fit.through_mean(kept.w, kept.b))
        return (after or 0) - (self.fit.alone.r_squared or 0) >= _VISIBLE_GAIN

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
    def is_narrow(self) -> bool:
        """Whether the inputs are so alike that their bowl is long and narrow."""
        return 1 - (self.fit.inputs.r_squared or 0) < _NARROW

    @property
    def trend(self) -> int:
        """The sign of the inputs' correlation, or 0 if they hardly go together."""
        if (self.fit.inputs.r_squared or 0) < _UNRELATED:
            return 0
        return 1 if self.fit.inputs.line.w > 0 else -1

    @property
    def walk(self) -> tuple[Fraction, Fraction]:
        """Two values of x between which the trend of x2 stays on its axis."""
        trend, middle, axis = self.fit.inputs.line, self.fit.alone.stats.mean_x, self.box.b

        def inside(x: Fraction) -> Fraction:
            while not axis.low < trend(x) < axis.high:
                x += (middle - x) / 8
            return x

        return inside(self.rows[0].x), inside(self.rows[-1].x)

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

    def cost_at(self, alike: Fraction) -> QuadraticCost:
        """The cost over the two slopes, at that share of the way."""
        return self.fit_at(alike).cost_over_slopes(self.view.cost.convention)

    @property
    def collinear_rows(self) -> list[Row]:
        """Where the rows are at the end of that way."""
        return _moved(self.rows, self.fit, self.collinear)

    @property
    def figures(self) -> dict[str, Fraction]:
        """For the manifest: the best plane, if there is just one, and its R²."""
        plane, r2 = self.fit.plane, self.fit.r_squared(self.fit.plane)
        return (plane._asdict() if self.fit.is_unique else {}) | ({} if r2 is None else {"r2": r2})


def _moved(rows: tuple[Row, ...], fit: TwoInputFit, line: Line) -> list[Row]:
    return [Row(x, line(x), y + fit.plane.w2 * (line(x) - x2)) for x, x2, y in rows]


def _collinear(rows: tuple[Row, ...], fit: TwoInputFit) -> Line:
    """The inputs' own line if they have one, or else the diagonal that they lean toward."""
    if not fit.is_unique:
        return fit.inputs.line
    values = [row.x2 for row in rows]
    first, last = (max(values), min(values))[:: 1 if fit.inputs.line.w < 0 else -1]
    return Line.through((rows[0].x, first), (last - first) / (rows[-1].x - rows[0].x))


def _box(rows: tuple[Row, ...], fit: TwoInputFit, collinear: Line) -> Window:
    """Axes that hold the dots wherever they go, and as much of the planes as is near them."""
    xs, x2s, ys = zip(*rows, *_moved(rows, fit, collinear), strict=True)
    x, x2 = Scale.around(xs, zero_within=0), Scale.around(x2s, zero_within=0)
    heights = [*ys, *map(fit.alone.line, (x.low, x.high))]
    low, high = min(heights), max(heights)
    room = (high - low) * _CORNER_ROOM
    corners = (fit.plane(*at) for at in product((x.low, x.high), (x2.low, x2.high)))
    heights += [min(high + room, max(low - room, each)) for each in corners]
    return Window(x, x2, Scale.around(heights, zero_within=0), roles=_ROLES)


def _window_and_step(
    fit: TwoInputFit, cost: QuadraticCost, box: Window, collinear: Line
) -> tuple[Window, Line]:
    """A window round the best slopes, and a step along the trough that stays well inside it."""
    plane, (ww, _, bb) = fit.plane, cost.hessian
    step = max(box.height.span / box.w.span / 4, abs(plane.w - fit.alone.line.w))
    bend = ww / 2 * max(_NARROW, 1 - (fit.inputs.r_squared or 0))
    window = window_of(cost, rise=2 * max(cost.least, bend * step**2), anchor=Fraction(0))
    half_w, across = (
        square_root((window.rim - cost.least) / each) * Fraction(21, 20) for each in (bend, ww / 2)
    )
    # The trough leaves the floor by its two ends in w, so that they are cut square.
    half_w2 = max(half_w * square_root(ww / bb), (half_w + across) / abs(collinear.w))
    w, w2 = (
        Scale.about(round_about(middle, half / 200), round_about(half, half / 200))
        for middle, half in ((plane.w, half_w), (plane.w2, half_w2))
    )
    step = round_about(half_w * Fraction(7, 10), half_w / 20)
    return replace(window, w=w, b=w2, roles=_ROLES), Line(step, -step / collinear.w)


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
    window, step = None, Line(Fraction(0), round_near(box.height.span / box.b.span / 2))
    if fit.inputs.stats.syy:
        cost = fit.cost_over_slopes(lesson.convention)
        window, step = _window_and_step(fit, cost, box, collinear)
    left, right = (Line(fit.plane.w + way * step.w, fit.plane.w2 + way * step.b) for way in (-1, 1))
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
        window,
        (left, right),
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
