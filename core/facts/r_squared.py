"""RSquared: the share of the squares about the mean that the best line takes away."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.judging import require_best_line
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.maths.statistics.patterns import ResidualPattern, diagnose
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, about, fewest_digits

say = messages("RSquared")


@dataclass(frozen=True)
class RSquaredFacts:
    view: DataView
    flat: Line
    best: Line
    # The sums of squares about those two lines.
    total: Fraction
    left: Fraction
    r_squared: Fraction
    correlation: Fraction
    pattern: ResidualPattern

    def share(self, value: Fraction) -> Format:
        """For R² or r: four digits, and more where it would pass for a perfect fit."""
        return Format.significant(value, 4).until(lambda write: abs(write.round(value)) < 1, 3)

    @property
    def percent(self) -> str:
        """R² in hundredths, such as '≈ 49.2'."""
        return about(100 * self.r_squared, self.share(self.r_squared).digits - 1)

    @property
    def sums(self) -> tuple[Format, Format]:
        """For `total` and `left`, fine enough that R² can be redone from them."""
        write = self.share(self.r_squared)

        def finer(extra: int) -> tuple[Format, Format]:
            total = Format.significant(self.total, 6 + extra)
            left = Format.down_to(total.last, self.left)
            return total, left if left.digits >= 4 else Format.significant(self.left, 4)

        def suffice(sums: tuple[Format, Format]) -> bool:
            total, left = sums
            redone = 1 - left.round(self.left) / total.round(self.total)
            return write.round(redone) == write.round(self.r_squared)

        return fewest_digits(finer, suffice, most=5)

    @property
    def figures(self) -> dict[str, Fraction | float]:
        r = self.correlation
        return {
            "total": self.total,
            "residual": self.left,
            "r_squared": self.r_squared,
            "r": r if r * r == self.r_squared else float(r),
        }


def facts(lesson: Lesson) -> RSquaredFacts:
    cost, fit, best = lesson.cost, Inference(lesson.stats), require_best_line(lesson, CLIP.name)
    if fit.r_squared is None or fit.correlation is None:
        raise ImpossibleClip(
            "RSquared measures a share of the variation in y, and every y is the same. "
            "Add a row with another y."
        )
    flat = cost.flat_line
    return RSquaredFacts(
        view_of(lesson).framing([best]).with_room_for_squares([flat, best]),
        flat,
        best,
        cost.stats.syy,
        fit.residual_squares,
        fit.r_squared,
        fit.correlation,
        diagnose(lesson.data).pattern,
    )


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
