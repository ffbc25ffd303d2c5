"""The facts of Logistic: a line that gives an impossible chance, and the S that mends it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.framing.outcome import Outcome, outcome_of, padded_axis, score_digits
from costbowl.core.framing.view import DataView
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.line import Line
from costbowl.core.maths.logistic import Bins, sigmoid
from costbowl.core.maths.rounding import magnitude, round_about, roundest_between
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages

say = messages("Logistic")

_HALF = Fraction(1, 2)
# The line's height at the x that is asked about: clearly over 1, and still on the plot.
_ABSURD = Fraction(106, 100), Fraction(116, 100)
# A pinned x is kept while the height is in this wider range.
_PLAINLY_OVER = Fraction(102, 100), Fraction(122, 100)
# How far past the data, as a share of its range, the axis may go to reach that x.
_FARTHEST = Fraction(3, 4)
_BINS = 500
# The fit starts where one side's pulls are about this share of the other's: plainly less.
_LOPSIDED = 0.25


@dataclass(frozen=True)
class LogisticFacts:
    """The outcome, the straight line and where it fails, and the scores of the S-curves shown."""

    view: DataView
    outcome: Outcome
    # The least-squares line through the 0s and 1s, and the x at which it is read.
    straight: Line
    probe: Fraction
    # A line that is over 1 there: the same one, unless that is too level.
    absurd: Line
    # The score of the S that has that line's slope where both are at one half.
    squashed: Line
    # Scores that show what w does, and then what b does.
    tilted: tuple[Line, ...]
    shifted: tuple[Line, ...]
    # The best score, or if the groups do not overlap, a steep one that parts them.
    fit: Line
    overlaps: bool
    right: int
    # All the rows, with x in these units.
    bins: Bins
    units: Units

    def pulls(self, score: Line) -> tuple[list[float], list[float]]:
        """The sizes of the errors of the noes, and of the yeses, each weighted by its rows.

        The two add up alike at the best score, where the log loss has no slope in b.
        """
        return _pulls(self.bins, self.units.line(score))

    @property
    def boundary(self) -> Fraction | None:
        """The x at which the fitted chance is one half, if that is on the plot."""
        fit, axis = self.fit, self.view.x_scale
        return -fit.b / fit.w if fit(axis.low) * fit(axis.high) < 0 else None

    @property
    def boundary_digits(self) -> int:
        """How many significant digits place the boundary on the x axis: four for a year."""
        return max(
            2, magnitude(self.boundary or Fraction(0)) - magnitude(self.view.x_scale.span) + 2
        )

    @property
    def fitted_chance(self) -> Fraction:
        """The fitted curve's chance at the probe."""
        return Fraction(float(sigmoid(float(self.fit(self.probe)))))

    @property
    def figures(self) -> dict[str, Fraction | float]:
        """For the manifest: the curve that the clip ends on, and what counts as yes."""
        return {"w": float(self.fit.w), "b": float(self.fit.b), "threshold": self.outcome.threshold}


def _overshoot(line: Line, low: Fraction, high: Fraction) -> Fraction | None:
    """A round x in or near this range at which the line is clearly over 1, if there is one."""
    if not line.w:
        return None
    first, last = sorted((height - line.b) / line.w for height in _ABSURD)
    for reach in (0, _FARTHEST * (high - low)):
        if (start := max(first, low - reach)) <= (end := min(last, high + reach)):
            return roundest_between(start, end)
    return None


def _pulls(bins: Bins, score: Line) -> tuple[list[float], list[float]]:
    import numpy as np

    xs, signs, weights = np.array(bins).T
    sizes = weights * sigmoid(-signs * (float(score.w) * xs + float(score.b)))
    return sizes[signs < 0].tolist(), sizes[signs > 0].tolist()


def facts(lesson: Lesson) -> LogisticFacts:
    """Fits a line and an S-curve to the outcome."""
    view, outcome, classes = outcome_of(lesson, "Logistic")
    low, high, straight = lesson.data.x[0], lesson.data.x[-1], classes.data.cost.bottom
    absurd, span = straight, high - low
    if (probe := _overshoot(straight, low, high)) is None:
        ends = (low, low + span / 8) if straight.w < 0 else (high - span / 8, high)
        probe, middle = roundest_between(*ends), (low + high) / 2
        absurd = Line.through((middle, _HALF), (Fraction(6, 5) - _HALF) / (probe - middle))
    else:
        probe = lesson.choices.choose(
            "Logistic.x", probe, lambda x: _PLAINLY_OVER[0] <= straight(x) <= _PLAINLY_OVER[1]
        )
    axis = padded_axis([low, high, probe])
    squashed = Line(4 * absurd.w, 4 * (absurd.b - _HALF))
    centre, fit = -squashed.b / squashed.w, classes.best or classes.parting_line()
    steep = round_about(20 / axis.span) * (1 if squashed.w > 0 else -1)
    steep = steep if abs(steep) > 2 * abs(squashed.w) else round_about(3 * squashed.w)

    def crossing(x: Fraction, w: Fraction) -> Line:
        return Line.through((x, Fraction(0)), w)

    def slid(share: Fraction) -> Line:
        return crossing(axis.at(share), steep * 3 / 4)

    def off_lopsided(share: Fraction) -> float:
        less, more = sorted(map(sum, _pulls(bins, classes.units.line(slid(share)))))
        return abs(less / more - _LOPSIDED)

    bins = classes.outcomes.binned(_BINS)
    rest = min((Fraction(share, 20) for share in range(4, 17)), key=off_lopsided)
    digits = score_digits(view, fit, classes.units.unit)
    return LogisticFacts(
        replace(view, x_scale=axis, digits=digits, original_digits=digits),
        outcome,
        straight,
        probe,
        absurd,
        squashed,
        tilted=tuple(crossing(centre, w) for w in (steep, steep / 8, steep * 3 / 4)),
        shifted=(slid(Fraction(4 if rest < _HALF else 1, 5)), slid(rest)),
        fit=fit,
        overlaps=classes.best is not None,
        right=classes.count_right(fit),
        bins=bins,
        units=classes.units,
    )


CLIP = Entry(
    "Logistic",
    title=say("title", "Predicting yes or no"),
    question=say("question", "What if the answer is only yes or no?"),
    teaches=say(
        "teaches",
        "A straight line gives impossible chances. Logistic regression squashes it into an S.",
    ),
    facts=facts,
)
