"""Outlier: how far one mistyped row can move the best line, and whether a real row stands out."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from costbowl.core.framing.judging import padded_view, require_inference, with_slope_digits
from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.framing.view import DataView
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_above
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.maths.statistics.influence import cooks_distance, with_dot_raised, without_dot
from costbowl.core.maths.statistics.patterns import (
    FEWEST_ROWS_TO_TEST,
    ResidualPattern,
    diagnose,
)
from costbowl.core.text.messages import messages
from costbowl.core.text.sizes import typical_y

say = messages("Outlier")

# Among more rows than this, no slip of one is easy to see, so only a few are kept.
_MOST_ROWS, _KEPT_ROWS = 12, 8
# The least slip, as a share of the range of y.
_SLIP = Fraction(4, 5)
# Shares of the y axis: room for a ring round a dot, and for a label above the middle one.
_MARGIN, _HEADROOM = 0.04, Fraction(1, 5)


@dataclass(frozen=True)
class Slips:
    """A few rows, in order of x, and an amount by which any of them may be typed too high."""

    dots: tuple[Point, ...]
    size: Fraction

    @cached_property
    def fit(self) -> Inference:
        """The fit of the rows as they really are."""
        return Inference(Dataset.of(self.dots).stats)

    def distance(self, row: int) -> Fraction:
        """How far a row's x is from the mean of these rows."""
        return abs(self.dots[row].x - self.fit.stats.mean_x)

    @cached_property
    def far(self) -> int:
        """The row of greatest leverage."""
        return max(range(len(self.dots)), key=self.distance)

    @cached_property
    def near(self) -> int:
        """The row of least leverage among those at another x."""
        edge = self.dots[self.far].x
        rows = (row for row, dot in enumerate(self.dots) if dot.x != edge)
        return min(rows, key=self.distance)

    def leverage(self, row: int) -> Fraction:
        """The share of a row's slip that the line follows."""
        return self.fit.leverage(self.dots[row].x)

    def line_with(self, row: int) -> Line:
        """The best line once this row has slipped."""
        return with_dot_raised(self.fit, self.dots[row], self.size).line


@dataclass(frozen=True)
class OutlierFacts:
    """The slips that are tried, and what the screening finds in the real rows."""

    view: DataView
    slips: Slips
    pattern: ResidualPattern
    # The row that stands out, if any.
    suspect: Point | None
    # The rows that are left out in turn. Those that tilt the line most each way are among them.
    left_out: tuple[Point, ...]
    # The suspect, or else the row of greatest Cook's distance.
    most_influential: Point

    @property
    def fit(self) -> Inference:
        """The fit of all the rows."""
        return Inference(self.view.stats)

    @property
    def sets_rows_aside(self) -> bool:
        """Whether the slips are tried on only some of the rows."""
        return len(self.slips.dots) < self.view.stats.count

    @property
    def set_aside(self) -> Point | None:
        """The suspect, if it alone is set aside while the slips are tried."""
        return self.suspect if self.sets_rows_aside and not self.is_crowded else None

    @property
    def is_crowded(self) -> bool:
        """Whether there are so many rows that most are set aside."""
        return self.view.stats.count > _MOST_ROWS

    @property
    def crowd_holds_the_line(self) -> bool:
        """Whether the far row has much less leverage among all the rows than among those kept."""
        slips = self.slips
        return 3 * self.fit.leverage(slips.dots[slips.far].x) < 2 * slips.leverage(slips.far)

    @property
    def is_screened(self) -> bool:
        """Whether there are enough rows to test for an outlier."""
        return self.view.stats.count >= FEWEST_ROWS_TO_TEST

    def line_without(self, dot: Point) -> Line | None:
        """The best line of all the other rows, or None if they share one x."""
        rest = without_dot(self.fit, dot)
        return rest.line if rest.stats.sxx else None

    @property
    def line_of_others(self) -> Line | None:
        """The best line of the kept rows but the far one, if it is well in view at that row."""
        dot = self.slips.dots[self.slips.far]
        rest = without_dot(self.slips.fit, dot)
        is_in_view = _MARGIN < self.view.y_scale.share(rest.line(dot.x)) < 1 - _MARGIN
        return rest.line if rest.stats.sxx and is_in_view else None

    @property
    def line_with_far_slip(self) -> Line:
        """The best line of all the rows, once the kept row of greatest leverage has slipped."""
        return with_dot_raised(self.fit, self.slips.dots[self.slips.far], self.slips.size).line

    @property
    def slope_range(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest slope with one of `left_out` left out."""
        slopes = [line.w for line in map(self.line_without, self.left_out) if line]
        return min(slopes), max(slopes)

    @property
    def ties(self) -> list[Line]:
        """Some lines that fit equally well once a suspect with a leverage of 1 is left out."""
        rest = without_dot(self.fit, self.most_influential).stats
        diagonal = self.view.y_scale.span / self.view.x_scale.span
        slopes = (self.fit.line.w + diagonal * share / 2 for share in (1, -1, -2))
        return [Line.through((rest.mean_x, rest.mean_y), slope) for slope in slopes]

    @property
    def figures(self) -> dict[str, Fraction]:
        """The key figures, for the manifest."""
        fit, dot = self.fit, self.most_influential
        without = self.line_without(dot)
        distance = cooks_distance(fit, dot) if fit.has_scatter else None
        return {
            "w": fit.line.w,
            "leverage": max(fit.leverage(each.x) for each in self.view.points),
            **({"w_without": without.w} if without else {}),
            **({"cooks_distance": distance} if distance else {}),
        }


def facts(lesson: Lesson) -> OutlierFacts:
    """The clip's facts."""
    # Listing the clips must not wait for numpy.
    from costbowl.core.maths.statistics.screening import screening_of

    fit, data = require_inference(lesson, CLIP.name), lesson.data
    diagnosis, screening = diagnose(data), screening_of(data)
    suspect = None if diagnosis.row is None else data[diagnosis.row]
    dots = sorted(padded_view(lesson).points)
    # A lone x stays, since without it no dot might be at an edge.
    if suspect in dots and diagnosis.pattern is not ResidualPattern.LONE_X:
        dots.remove(suspect)
    kept = dots if len(data) <= _MOST_ROWS else evenly_ranked(dots, _KEPT_ROWS)
    low, high = (data.y[row] for row in data.y.extreme_rows)
    size = round_above(_SLIP * (high - low) or typical_y(fit.stats))
    size = lesson.choices.choose("Outlier.mistake", size, lambda own: 1 / 3 <= own / size <= 3)
    slips = Slips(tuple(kept), size)
    tilting = [data[row] for row in screening.most_tilting_rows] if fit.has_scatter else []
    left_out = [suspect] if suspect else sorted({*kept, *tilting})
    raised = [Point(dot.x, dot.y + slips.size) for dot in kept]
    x, y = raised[slips.near]
    raised.append(Point(x, y + _HEADROOM * (y - low)))
    view = padded_view(lesson, *raised).including(*left_out).framing([fit.line])
    influential = screening.most_influential_row if fit.has_scatter else data.x.extreme_rows[0]
    found = OutlierFacts(
        view, slips, diagnosis.pattern, suspect, tuple(left_out), suspect or data[influential]
    )
    changes = [abs(line.w - fit.line.w) for line in map(found.line_without, left_out) if line]
    change = max(changes, default=Fraction(0)) if fit.has_scatter else Fraction(0)
    return replace(found, view=with_slope_digits(view, change, 1))


CLIP = Entry(
    "Outlier",
    title=say("title", "The pull of one dot"),
    question=say("question", "How much can a single dot move the best line?"),
    teaches=say(
        "teaches", "An outlier swings the line most where it has leverage: far out to the side."
    ),
    facts=facts,
)
