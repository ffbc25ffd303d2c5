"""Prediction: what the slope and the intercept say, and where a prediction can be trusted."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from costbowl.core.framing.judging import require_best_line
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_near, round_to, roundest_between
from costbowl.core.maths.statistics.extrapolation import RangePosition, range_position
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.maths.statistics.patterns import ResidualPattern, diagnose
from costbowl.core.text.digits import Digits
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, fewest_digits
from costbowl.core.text.sizes import typical_y

say = messages("Prediction")

# A step of 1 is drawn only if at most so many cross the plot.
_MOST_STEPS = 12


@dataclass(frozen=True)
class PredictionFacts:
    view: DataView
    # The same on axes that reach x = 0, and on axes that reach the far prediction.
    zero_view: DataView
    far_view: DataView
    line: Line
    low: Fraction
    high: Fraction
    # The slope's steps are `run` wide, and begin at these x.
    run: Fraction
    steps: tuple[Fraction, ...]
    inside: Point
    far: Point
    # Where made-up trends that leave the line past the data would be at the far x.
    other_ends: tuple[Fraction, ...]
    zero_position: RangePosition
    residual_sd: Fraction | None
    pattern: ResidualPattern

    @property
    def rise(self) -> Fraction:
        return self.line.w * self.run

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {
            **self.view.line_figures(self.line),
            "inside_x": self.inside.x,
            "inside_y": self.inside.y,
            "far_x": self.far.x,
            "far_y": self.far.y,
        }


def facts(lesson: Lesson) -> PredictionFacts:
    data, view, line = lesson.data, view_of(lesson), require_best_line(lesson, CLIP.name)
    low, high = (data.x[row] for row in data.x.extreme_rows)
    span = high - low

    def on_line(nearest: int, farthest: int) -> Point:
        """At a round x, so many hundredths of the way across the data; whole if every x is."""
        x = roundest_between(low + span * nearest / 100, low + span * farthest / 100)
        x = round_to(x, Fraction(1)) if data.x.denominator == 1 else x
        return Point(x, line(x))

    inside, far = on_line(55, 85), on_line(200, 260)
    one_shows = span >= 1 and view.x_scale.span <= _MOST_STEPS
    run = Fraction(1) if one_shows else round_near(span / 4)
    view = replace(view.framing([line]), digits=_redoable(view.digits, line, run, inside, far))
    bend = max(abs(far.y - line(high)), 2 * typical_y(view.stats))
    bend *= -1 if line.w < 0 else 1
    other_ends = far.y - bend * Fraction(9, 10), far.y + bend / 2
    first = ceil(low / run) * run
    first = first if first + run <= high else low
    return PredictionFacts(
        view,
        _reaching(view, Fraction(0), line.b),
        _reaching(view, far.x, *other_ends),
        line,
        low,
        high,
        run,
        tuple(first + run * step for step in range((high - first) // run)),
        inside,
        far,
        other_ends,
        range_position(data, Fraction(0)),
        Inference(view.stats).residual_sd,
        diagnose(data).pattern,
    )


def _reaching(view: DataView, x: Fraction, *ys: Fraction) -> DataView:
    across, up = view.x_scale, view.y_scale
    if across.low <= x <= across.high and all(up.low <= y <= up.high for y in ys):
        return view
    return view.holding(Point(x, y) for y in ys)


def rise_format(rise: Fraction) -> Format:
    return Format.significant(rise, 4)


def _redoable(digits: Digits, line: Line, run: Fraction, *predictions: Point) -> Digits:
    """A prediction is rough, so it has few digits, and w and b have enough to give those."""
    write = Format.down_to(digits.y.last + 2, max(abs(y) for _, y in predictions))
    rise = rise_format(line.w * run).round

    def finer(extra: int) -> Digits:
        return replace(digits, y=write, w=digits.w.finer(extra), b=digits.b.finer(extra))

    def suffice(digits: Digits) -> bool:
        shown = digits.rounded(line)
        predicts = all(write.round(shown(x)) == write.round(y) for x, y in predictions)
        return predicts and rise(shown.w * run) == rise(line.w * run)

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
