"""RSquared: the share of the squares about the mean that the best line takes away."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.judging import padded_view, require_best_line, share_format
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.maths.statistics.patterns import ResidualPattern, diagnose
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, fewest_digits

say = messages("RSquared")

Rows = tuple[Point, ...]
# An R² that students take to be high.
HIGH = Fraction(9, 10)
# The made-up dots' scatter, at x = 1, 2, 3…
_SCATTER = (8, -18, 22, -6, -24, 14, 25, -14, 3, -22, 19, -3)


@dataclass(frozen=True)
class Examples:
    """Made-up rows on one pair of unnamed axes, each set with the same x."""

    view: DataView
    no_trend: Rows
    rising: Rows
    falling: Rows
    curved: Rows


@dataclass(frozen=True)
class RSquaredFacts:
    """The sums of squares about the mean and about the best line, and made-up rows to compare."""

    view: DataView
    flat: Line
    best: Line
    # The sums of squares about those two lines.
    total: Fraction
    left: Fraction
    r_squared: Fraction
    correlation: Fraction
    pattern: ResidualPattern
    stray: Point | None
    examples: Examples

    @property
    def curve_r_squared(self) -> Fraction:
        """The R² of the made-up dots that lie on a curve."""
        return fit_of(self.examples.curved).r_squared or Fraction(0)

    def share(self, value: Fraction) -> Format:
        """The format of R² or r, with more digits where it would pass for a perfect fit."""
        return share_format(value, self.view.digits.significant)

    @property
    def percent_digits(self) -> int:
        """How many digits R² needs in a caption: two, or more where it would read as 100%."""
        return share_format(self.r_squared, 2, most=5).digits

    @property
    def sums(self) -> tuple[Format, Format]:
        """The formats of `total` and `left`, fine enough that R² can be redone from them."""
        write, of_size = self.share(self.r_squared), self.view.digits.of_size

        def finer(extra: int) -> tuple[Format, Format]:
            return of_size(self.total).finer(extra), of_size(self.left or self.total).finer(extra)

        def suffice(sums: tuple[Format, Format]) -> bool:
            total, left = sums
            redone = 1 - left.round(self.left) / total.round(self.total)
            return write.round(redone) == write.round(self.r_squared)

        return fewest_digits(finer, suffice, most=6)

    @property
    def figures(self) -> dict[str, Fraction | float]:
        """The two sums, R² and r, for the manifest."""
        r = self.correlation
        return {
            "total": self.total,
            "residual": self.left,
            "r_squared": self.r_squared,
            "r": r if r * r == self.r_squared else float(r),
        }


def fit_of(rows: Rows) -> Inference:
    """The least-squares fit of some made-up rows."""
    return Inference(Dataset.of(rows).stats)


def facts(lesson: Lesson) -> RSquaredFacts:
    """Measures the best line against the mean. Raises `ImpossibleClip` if y never varies."""
    cost, fit, best = lesson.cost, Inference(lesson.stats), require_best_line(lesson, CLIP.name)
    if fit.r_squared is None or fit.correlation is None:
        raise ImpossibleClip(
            "RSquared measures a share of the variation in y, and every y is the same. "
            "Add a row with another y."
        )
    flat, found = cost.flat_line, diagnose(lesson.data)
    view = padded_view(lesson).framing([best]).with_room_for_squares([flat, best])
    return RSquaredFacts(
        view,
        flat,
        best,
        cost.stats.syy,
        fit.residual_squares,
        fit.r_squared,
        fit.correlation,
        found.pattern,
        None if found.row is None else lesson.data[found.row],
        _examples(lesson),
    )


def _examples(lesson: Lesson) -> Examples:
    drawn = tuple(Point(Fraction(x), Fraction(y, 10)) for x, y in enumerate(_SCATTER, 1))
    fit = fit_of(drawn)

    def about(w: Fraction, scatter: Fraction) -> Rows:
        # Residuals have no trend of their own, so the best line has exactly this slope.
        line = Line.through((fit.stats.mean_x, Fraction(5)), w)
        return tuple(Point(dot.x, line(dot.x) + scatter * fit.residual(dot)) for dot in drawn)

    no_trend = about(Fraction(0), Fraction(1))
    rising, falling = (about(Fraction(sign * 3, 5), Fraction(1, 5)) for sign in (1, -1))
    curved = tuple(Point(x, 2 + (len(drawn) - x) ** 2 / 17) for x, _ in drawn)
    view = replace(
        view_of(lesson, Dataset.of(no_trend)),
        x_scale=Scale.between(Fraction(0), Fraction(len(drawn) + 1)),
        y_scale=Scale.between(Fraction(0), Fraction(10)),
        x_name="",
        y_name="",
    )
    return Examples(view, no_trend, rising, falling, curved)


CLIP = Entry(
    "RSquared",
    title=say("title", "How good is the fit?"),
    question=say("question", "How much better is the line than just guessing the mean?"),
    teaches=say(
        "teaches",
        "@Rsquared is the share of the squared error about the mean that the line takes away.",
    ),
    facts=facts,
)
