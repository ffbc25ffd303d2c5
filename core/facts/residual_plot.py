"""ResidualPlot: with the line laid level, a pattern in what it misses is plain to see."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from math import ceil

from costbowl.core.framing.judging import padded_view, require_inference
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.residuals import exact_errors, positive_errors
from costbowl.core.maths.rounding import round_about
from costbowl.core.maths.statistics.patterns import Diagnosis, ResidualPattern, diagnose
from costbowl.core.maths.statistics.simulation import as_residuals, even_noise
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format

say = messages("ResidualPlot")

_MOST_LABELLED = 8
_HEADROOM = Fraction(6, 5)
# Fewer dots than this do not look like a funnel or a band.
_FEWEST_MADE_UP = 48
# Made-up dots keep the data's own x, unless a gap in those is over this share of their range.
_WIDEST_GAP = Fraction(1, 3)


@dataclass(frozen=True)
class ResidualPlotFacts:
    """The data's residuals, and made-up dots whose best line is the same."""

    view: DataView
    line: Line
    # The same dots, each as high as its residual.
    levelled: DataView
    # The dot whose residual is worked out, and the format of that sum.
    example: Point
    write: Format
    # Those of the levelled dots that have their height written beside them: all, or none.
    labelled: tuple[Point, ...]
    # Whether the dots miss the line by more than a file's rounding.
    has_scatter: bool
    residual_sd: Fraction
    # How many rows miss by less than that.
    within_sd: int
    # The sum of the positive residuals.
    total_above: Fraction
    # In order of x. The curve has as many dots as the view.
    curve: tuple[Point, ...]
    funnel: tuple[Point, ...]
    band: tuple[Point, ...]
    diagnosis: Diagnosis
    # The dot that the diagnosis is about, if any.
    suspect: Point | None

    @property
    def tallest_stack(self) -> Fraction:
        """The greater sum of the positive residuals, of the dots that are drawn or of the curve."""
        sets = self.view.points, self.curve
        return max(
            sum(abs(self.line.height_above(dot)) for dot in dots) / Fraction(2) for dots in sets
        )

    @property
    def figures(self) -> dict[str, Fraction | float]:
        """The key figures, for the manifest."""
        return {"residual_sd": float(self.residual_sd)}


def _evenly_spaced(xs: list[Fraction], count: int) -> list[Fraction]:
    return [xs[0] + (xs[-1] - xs[0]) * index / (count - 1) for index in range(count)]


def _made_up(
    xs: list[Fraction], shape: ResidualPattern, line: Line, size: Fraction
) -> tuple[Point, ...]:
    """Dots at these x, whose residuals from the line have this shape and standard deviation."""
    # From −1 to 1, toward the line's high end, where wider scatter keeps clear of 0.
    way = -1 if line.w < 0 else 1
    across = [way * float(2 * (x - xs[0]) / (xs[-1] - xs[0]) - 1) for x in xs]
    pairs = zip(across, even_noise(len(xs)), strict=True)
    if shape is ResidualPattern.CURVE:
        values = [x * x + noise / (8 if len(xs) > _MOST_LABELLED else 40) for x, noise in pairs]
    else:
        widening = 0.92 * (shape is ResidualPattern.FUNNEL)
        values = [(1 + widening * x) * noise for x, noise in pairs]
    heights = (Fraction(round(each * 10**4), 10**4) for each in as_residuals(across, values))
    return tuple(Point(x, line(x) + size * height) for x, height in zip(xs, heights, strict=True))


def facts(lesson: Lesson) -> ResidualPlotFacts:
    """The clip's facts."""
    fit, data = require_inference(lesson, CLIP.name), lesson.data
    line, diagnosis, residual_sd = fit.line, diagnose(data), fit.residual_sd or Fraction(0)
    suspects = [] if diagnosis.row is None else [data[diagnosis.row]]
    plain = padded_view(lesson).including(*suspects)
    xs = sorted(dot.x for dot in plain.points)
    if max(after - before for before, after in pairwise(xs)) > _WIDEST_GAP * (xs[-1] - xs[0]):
        xs = _evenly_spaced(xs, len(xs))
    many = _evenly_spaced(xs, max(len(xs), _FEWEST_MADE_UP))
    # Rounding noise, magnified, would pass for a pattern.
    size = round_about(residual_sd if fit.has_scatter else plain.y_scale.span / 8)
    curve = _made_up(xs, ResidualPattern.CURVE, line, size)
    funnel = _made_up(many, ResidualPattern.FUNNEL, line, size * Fraction(4, 5))
    band = _made_up(many, ResidualPattern.NONE_FOUND, line, size * Fraction(3, 5))
    view = padded_view(lesson, *curve, *funnel, *band).including(*suspects).framing([line])
    dots = tuple(Point(dot.x, fit.residual(dot)) for dot in view.points)
    reach = _HEADROOM * max(abs(fit.residual(dot)) for dot in (*view.points, *curve, *funnel))
    errors, denominator = exact_errors(data, line)
    limit = ceil(residual_sd * denominator)
    return ResidualPlotFacts(
        view,
        line,
        levelled=replace(view, points=dots, y_name="", y_scale=Scale.between(-reach, reach, 6)),
        example=max(view.points, key=fit.residual),
        write=view.digits.y.resolving(residual_sd if fit.has_scatter else Fraction(0), 3),
        labelled=dots if fit.has_scatter and len(dots) <= _MOST_LABELLED else (),
        has_scatter=fit.has_scatter,
        residual_sd=residual_sd,
        within_sd=sum(abs(error) < limit for error in errors),
        total_above=positive_errors(data, line),
        curve=curve,
        funnel=funnel,
        band=band,
        diagnosis=diagnosis,
        suspect=suspects[0] if suspects else None,
    )


CLIP = Entry(
    "ResidualPlot",
    title=say("title", "What the line misses"),
    question=say("question", "Is a straight line the right shape for this data?"),
    teaches=say(
        "teaches", "A residual plot lays the line level, so a curve, a funnel or a stray dot shows."
    ),
    facts=facts,
)
