"""SpreadShortcut: the spread from two sums, with no distances."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from costbowl.core.framing.inputs import Inputs, inputs_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.rounding import magnitude, power
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, fewest_digits

say = messages("SpreadShortcut")

_DIGITS_WORTH_EXACTNESS = 4
_CLOSE_CALL = 100

Terms = tuple[Fraction, Fraction, Fraction]


@dataclass(frozen=True)
class SpreadShortcutFacts:
    inputs: Inputs

    @property
    def terms(self) -> Terms:
        """Σx², −2x̄Σx and m·x̄²."""
        inputs = self.inputs
        last = inputs.count * inputs.mean**2
        return inputs.total_of_squares, -2 * inputs.mean * inputs.total, last

    @property
    def scaled(self) -> Terms:
        """m·Σx², (Σx)², and their difference, which is m times the spread."""
        inputs = self.inputs
        return inputs.count * inputs.total_of_squares, inputs.total**2, inputs.count * inputs.sxx

    @cached_property
    def write(self) -> Format:
        """Every term down to the spread's last digit, however many leading digits cancel."""
        inputs = self.inputs
        sums = inputs.total_of_squares, inputs.total**2
        last = fewest_digits(
            lambda extra: inputs.write_square.last - extra,
            lambda last: not any(total % power(last) for total in sums),
            _DIGITS_WORTH_EXACTNESS,
        )
        return Format.down_to(last, 2 * self.scaled[0] or Fraction(1))

    @property
    def write_mean(self) -> Format:
        """Fine enough to be multiplied by twice the total."""
        inputs = self.inputs
        last = min(self.write.last - magnitude(2 * inputs.total), inputs.write_mean.last)
        return Format.down_to(last, max(abs(inputs.mean), inputs.reach))

    @property
    def is_rounded(self) -> bool:
        shown = *self.terms, *self.scaled, self.inputs.sxx
        return not all(map(self.write.is_exact, shown))

    @property
    def nearly_cancels(self) -> bool:
        """Whether the subtraction loses its leading digits."""
        return 0 < self.inputs.sxx * _CLOSE_CALL < self.inputs.total_of_squares

    @property
    def figures(self) -> dict[str, Fraction | int]:
        inputs = self.inputs
        return {
            "sum_x": inputs.total,
            "sum_xx": inputs.total_of_squares,
            "spread": inputs.sxx,
            "count_times_spread": self.scaled[2],
        }


def facts(lesson: Lesson) -> SpreadShortcutFacts:
    return SpreadShortcutFacts(inputs_of(lesson))


CLIP = Entry(
    "SpreadShortcut",
    title=say("title", "A shortcut to the spread"),
    question=say("question", "Can we find the spread without measuring every distance?"),
    teaches=say(
        "teaches",
        "Expand the square and two terms merge. The spread needs only the count, Σ@x and Σ@x².",
    ),
    facts=facts,
)
