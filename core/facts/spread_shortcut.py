"""SpreadShortcut: the spread from two sums, with no distances."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from costbowl.core.framing.inputs import Inputs, inputs_of
from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.rounding import power
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, fewest_digits

say = messages("SpreadShortcut")

_DIGITS_WORTH_EXACTNESS = 4
_CLOSE_CALL = 100
_MOST_CHECKPOINTS = 60


class Totals(NamedTuple):
    """The count, Σx and Σx² of the rows so far, and the last x among them."""

    last: Fraction
    rows: int
    total: Fraction
    total_of_squares: Fraction


@dataclass(frozen=True)
class EasyNumbers:
    """Whole numbers with a whole mean, of which only the first is below it."""

    values: tuple[int, ...] = (2, 6, 7)

    @property
    def mean(self) -> int:
        """Their mean."""
        return sum(self.values) // len(self.values)

    @property
    def squares(self) -> list[int]:
        """Each x²."""
        return [value**2 for value in self.values]

    @property
    def distances(self) -> list[int]:
        """Each x − x̄."""
        return [value - self.mean for value in self.values]

    @property
    def squared_distances(self) -> list[int]:
        """Each (x − x̄)²."""
        return [distance**2 for distance in self.distances]

    @property
    def mean_squares_over(self) -> int:
        """How many times x̄² goes into what Σx² has beyond the spread."""
        return (sum(self.squares) - sum(self.squared_distances)) // self.mean**2


@dataclass(frozen=True)
class SpreadShortcutFacts:
    """The inputs, their running totals, and an example in whole numbers."""

    inputs: Inputs
    running: tuple[Totals, ...]
    easy: EasyNumbers = EasyNumbers()

    @property
    def newcomers(self) -> tuple[Fraction, int]:
        """Where made-up rows arrive, and how many: enough to move the mean visibly."""
        inputs = self.inputs
        ends = (inputs.drawn[-1], inputs.drawn[0]) if inputs.sxx else (inputs.mean + inputs.reach,)
        return max(ends, key=lambda x: abs(x - inputs.mean)), ceil(inputs.count / 4)

    @property
    def moved_mean(self) -> Fraction:
        """The mean once the newcomers are in."""
        x, count = self.newcomers
        return (self.inputs.total + count * x) / (self.inputs.count + count)

    @cached_property
    def write(self) -> Format:
        """The format of Σx²: down to the spread's last digit, however many digits cancel."""
        inputs = self.inputs
        last = fewest_digits(
            lambda extra: inputs.write_square.last - extra,
            lambda last: not inputs.total_of_squares % power(last),
            _DIGITS_WORTH_EXACTNESS,
        )
        return Format.down_to(last, inputs.total_of_squares or Fraction(1))

    @property
    def nearly_cancels(self) -> bool:
        """Whether the subtraction loses its leading digits."""
        return 0 < self.inputs.sxx * _CLOSE_CALL < self.inputs.total_of_squares

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The figures for the manifest."""
        inputs = self.inputs
        return {
            "sum_x": inputs.total,
            "sum_xx": inputs.total_of_squares,
            "spread": inputs.sxx,
            "count_times_spread": inputs.count * inputs.sxx,
        }


def facts(lesson: Lesson) -> SpreadShortcutFacts:
    """The facts of the lesson's x column, with its totals at evenly ranked rows."""
    xs, unit = lesson.data.x.numerators, Fraction(1, lesson.data.x.denominator)
    sums, squares = list(accumulate(xs)), list(accumulate(x * x for x in xs))
    running = tuple(
        Totals(xs[row] * unit, row + 1, sums[row] * unit, squares[row] * unit**2)
        for row in evenly_ranked(list(range(len(xs))), _MOST_CHECKPOINTS)
    )
    return SpreadShortcutFacts(inputs_of(lesson), running)


CLIP = Entry(
    "SpreadShortcut",
    title=say("title", "A shortcut to the spread"),
    question=say("question", "Can we find the spread without measuring every distance?"),
    teaches=say(
        "teaches",
        "Σ@x² is the spread plus @m squares of the mean, so the count and two totals are enough.",
    ),
    facts=facts,
)
