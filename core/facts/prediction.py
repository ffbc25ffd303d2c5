"""Prediction: what the line predicts, and why that cannot be trusted far from the data."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.judging import padded_view, require_best_line
from costbowl.core.framing.view import DataView
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.residuals import positive_errors
from costbowl.core.maths.rounding import round_near, round_to, roundest_between
from costbowl.core.maths.statistics.extrapolation import BentTrend, RangePosition, range_position
from costbowl.core.maths.statistics.patterns import ResidualPattern, diagnose
from costbowl.core.text.digits import Digits
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, fewest_digits
from costbowl.core.text.sizes import typical_y

say = messages("Prediction")

# A step of 1 is drawn only if at most so many cross the plot.
_MOST_STEPS = 12
# Where to look for a round x to predict at, in hundredths of the way across the data.
_INSIDE = ((55, 85), (45, 55), (35, 45))
# How many times the range of x the far prediction lies from the data's start.
_FAR = 8, 12


@dataclass(frozen=True)
class PredictionFacts:
    """The best line, a prediction among the data, one far from it, and two rival trends."""

    view: DataView
    # The same on axes that reach x = 0, a little past the data, and the far prediction.
    zero_view: DataView
    near_view: DataView
    far_view: DataView
    line: Line
    # The least and the greatest x.
    low: Fraction
    high: Fraction
    # The width of the step that shows the slope.
    run: Fraction
    inside: Point
    far: Point
    rivals: tuple[BentTrend, BentTrend]
    zero_position: RangePosition
    mean_miss: Fraction
    pattern: ResidualPattern
    stray: Point | None

    @property
    def tallest(self) -> Point:
        """The dot with the greatest y."""
        return max(self.view.points, key=lambda dot: dot.y)

    @property
    def turns_negative(self) -> bool:
        """Whether the far prediction is below 0, although no row is."""
        return self.far.y < 0 <= min(dot.y for dot in self.view.points)

    @property
    def times_tallest(self) -> Fraction | None:
        """The far prediction over the greatest y, if that is positive and at least doubled."""
        return _times(self.far.y, self.tallest.y)

    @property
    def rivals_tie(self) -> bool:
        """Whether the rival trends make the line's own prediction for every dot."""
        return all(rival(x) == self.line(x) for rival in self.rivals for x, _ in self.view.points)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The line and its two predictions, for the manifest."""
        return {
            **self.view.line_figures(self.line),
            "inside_x": self.inside.x,
            "inside_y": self.inside.y,
            "far_x": self.far.x,
            "far_y": self.far.y,
        }


def facts(lesson: Lesson) -> PredictionFacts:
    """Chooses where to predict, and the axes that show each prediction."""
    data, line = lesson.data, require_best_line(lesson, CLIP.name)
    low, high = (data.x[row] for row in data.x.extreme_rows)
    least, greatest = (data.y[row] for row in data.y.extreme_rows)
    choose, far_x = lesson.choices.choose, _far_x(data, line, low, high, least)
    xs = (
        choose("Prediction.inside_x", _inside_x(data, low, high), lambda x: low < x < high),
        choose("Prediction.far_x", far_x, lambda x: 2 * high - low <= x <= 3 * far_x - 2 * high),
    )
    inside, far = (Point(x, line(x)) for x in xs)
    mean_miss = 2 * positive_errors(data, line) / len(data)
    ends = [Point(x, line(x)) for x in (low, high)]
    margin = [Point(inside.x, inside.y + side * mean_miss) for side in (-1, 1)]
    view = padded_view(lesson, *ends, *margin)
    digits = _redoable(view.digits, line, inside, far)
    view = view.with_digits(y=digits.y, w=digits.w, b=digits.b)
    rivals = _rivals(line, high, far, least, greatest, typical_y(view.stats))

    def reaching(x: Fraction, *also: Point) -> DataView:
        # The rivals may peak on the way.
        way = (high + (x - high) * step / 8 for step in range(9))
        passed = (Point(at, trend(at)) for at in way for trend in (line, *rivals))
        return view.holding([*ends, *passed, *also])

    ground = [Point(far.x, Fraction(0))] if _times(far.y, greatest) else []
    one_shows = high - low >= 2 and view.x_scale.span <= _MOST_STEPS
    found = diagnose(data)
    stray = None if found.row is None else data[found.row]
    if stray:
        view = view.including(stray)
    shows_zero = view.x_scale.low < 0 < view.x_scale.high and 0 < view.y_scale.share(line.b) < 1
    return PredictionFacts(
        view,
        view if shows_zero else view.holding([*ends, Point(Fraction(0), line.b)]),
        reaching(high + (far.x - high) / 7),
        reaching(far.x, *ground),
        line,
        low,
        high,
        Fraction(1) if one_shows else round_near((high - low) / 4),
        inside,
        far,
        rivals,
        range_position(data, Fraction(0)),
        mean_miss,
        found.pattern,
        stray,
    )


def _times(prediction: Fraction, greatest: Fraction) -> Fraction | None:
    return prediction / greatest if 0 < 2 * greatest <= prediction else None


def _round_x(data: Dataset, low: Fraction, high: Fraction) -> Fraction:
    """A round x in about this range, which is whole if every row's is."""
    x = roundest_between(low, high)
    return round_to(x, Fraction(1)) if data.x.denominator == 1 else x


def _inside_x(data: Dataset, low: Fraction, high: Fraction) -> Fraction:
    """A round x among the data, and if possible one that no row has."""
    hundredth = (high - low) / 100
    xs = [_round_x(data, *(low + hundredth * end for end in ends)) for ends in _INSIDE]
    return next((x for x in xs if x * data.x.denominator not in data.x.numerators), xs[0])


def _far_x(data: Dataset, line: Line, low: Fraction, high: Fraction, least: Fraction) -> Fraction:
    """A round x far past the data. It is nearer if the line soon takes a positive y below 0."""
    span = high - low
    nearest, farthest = (low + span * times for times in _FAR)
    if line.w < 0 <= least and line(nearest) < 0:
        crossing = max(high, -line.b / line.w)
        past = max(span, (crossing - low) / 2)
        nearest, farthest = crossing + past, crossing + past * 3 / 2
    return _round_x(data, nearest, farthest)


def _rivals(
    line: Line, start: Fraction, far: Point, least: Fraction, greatest: Fraction, size: Fraction
) -> tuple[BentTrend, BentTrend]:
    """A trend that levels off and one that turns back. From a level line, two that climb.

    Neither ends below 0 unless a row does.
    """
    decay, height = (far.x - start) / 4, line(start)
    level, back = line(start + decay), least if line.w > 0 else greatest
    if abs(far.y - height) < 2 * size:
        level, back = (max(height, far.y) + times * size for times in (2, 4))
    elif level < 0 <= least:
        level = height / 2 if height > 0 else least
        decay = max((level - height) / line.w, decay / 20)
    return BentTrend(line, start, decay, far.x, level), BentTrend(line, start, decay, far.x, back)


def _redoable(digits: Digits, line: Line, *predictions: Point) -> Digits:
    """Formats in which a prediction has one digit fewer, and w and b enough to give those."""
    write = Format.rounding_to(digits.y.last + 1, max(abs(y) for _, y in predictions))

    def finer(extra: int) -> Digits:
        return replace(digits, y=write, w=digits.w.finer(extra), b=digits.b.finer(extra))

    def suffice(digits: Digits) -> bool:
        shown = digits.rounded(line)
        return all(write.round(shown(x)) == write.round(y) for x, y in predictions)

    return fewest_digits(finer, suffice, most=4)


CLIP = Entry(
    "Prediction",
    title=say("title", "Reading the line"),
    question=say("question", "What does the line predict, and where can we trust it?"),
    teaches=say(
        "teaches",
        "The slope is a step, the intercept is the prediction at 0, and far from the data "
        "a prediction is only a guess.",
    ),
    facts=facts,
)
