"""RSquared: the share of the squares about the mean that the best line takes away."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.squares import with_room_for_squares
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Line
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, extra_digits

if TYPE_CHECKING:
    from costbowl.core.maths.statistics.patterns import ResidualPattern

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
    pattern: "ResidualPattern"

    def share(self, value: Fraction) -> Format:
        """For R² or r: four digits, and more where it would pass for a perfect fit."""
        write = Format.significant(value, 4)
        return write.finer(extra_digits(lambda more: abs(write.finer(more).round(value)) < 1, 3))

    @property
    def percent(self) -> str:
        """R² in hundredths, such as '≈ 49.2'."""
        percent = 100 * self.r_squared
        write = Format.significant(percent, self.share(self.r_squared).digits - 1)
        return write.about(percent)

    @property
    def sums(self) -> tuple[Format, Format]:
        """For `total` and `left`, fine enough that R² can be redone from them."""
        write = self.share(self.r_squared)

        def finer(extra: int) -> tuple[Format, Format]:
            total = Format.significant(self.total, 6 + extra)
            left = Format.down_to(total.last, self.left)
            return total, left if left.digits >= 4 else Format.significant(self.left, 4)

        def suffice(extra: int) -> bool:
            total, left = finer(extra)
            redone = 1 - left.round(self.left) / total.round(self.total)
            return write.round(redone) == write.round(self.r_squared)

        return finer(extra_digits(suffice, most=5))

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
    # It needs numpy, which listing the clips does not.
    from costbowl.core.maths.statistics.patterns import diagnose

    cost, fit = lesson.cost, Inference(lesson.cost)
    if not (best := cost.best_line):
        raise ImpossibleClip(
            "RSquared needs one best line, and with every x the same all slopes tie. "
            "Add a row with another x."
        )
    if fit.r_squared is None or fit.correlation is None:
        raise ImpossibleClip(
            "RSquared measures a share of the variation in y, and every y is the same. "
            "Add a row with another y."
        )
    flat = Line(Fraction(0), cost.mean_y)
    return RSquaredFacts(
        with_room_for_squares(view_of(lesson).framing([best]), [flat, best]),
        flat,
        best,
        cost.spread_y,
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
