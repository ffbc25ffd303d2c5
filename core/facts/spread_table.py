"""SpreadTable: the spread of the inputs, worked out row by row."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import linear_regression
from typing import NamedTuple

from costbowl.core.framing.inputs import Inputs, inputs_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.residuals import total_above_mean
from costbowl.core.maths.rounding import square_root
from costbowl.core.text.messages import messages

say = messages("SpreadTable")


_SLOPES = (0.1, 0.5, -0.5, 0.3, -0.25)


class Readings(NamedTuple):
    """Made-up heights at the inputs, and how far their least-squares line rises over the reach."""

    heights: tuple[float, ...]
    rise: float


@dataclass(frozen=True)
class SpreadTableFacts:
    """The inputs, and the sums that measure how far apart they are."""

    inputs: Inputs
    # The sum of the positive distances, over all rows.
    rightward: Fraction

    @property
    def is_rounded(self) -> bool:
        """Whether the table rounds any of its cells."""
        return not all(
            write.is_exact(cell) for cells, _, write, _ in self.inputs.columns for cell in cells
        )

    @property
    def total_distance(self) -> Fraction:
        """Σ(x − x̄), over all rows."""
        return self.inputs.total - self.inputs.count * self.inputs.mean

    @property
    def readings(self) -> list[Readings]:
        """Several rounds of made-up measurements at the drawn inputs, which must differ."""
        offsets = [float(distance / self.inputs.reach) for distance in self.inputs.distances]
        chance, rounds = Random(0), []
        for slope in _SLOPES:
            noise = [2 * chance.random() - 1 for _ in offsets]
            fit = linear_regression(offsets, noise)
            # The noise's own slope fades with the count, so each round is given one that shows.
            pairs = zip(offsets, noise, strict=True)
            heights = [each - fit.intercept + (slope - fit.slope) * x for x, each in pairs]
            rounds.append(Readings(tuple(heights), slope))
        return rounds

    @property
    def variances(self) -> list[Fraction]:
        """The spread over m, and then over m − 1 unless that is 0."""
        count = self.inputs.count
        return [self.inputs.sxx / divisor for divisor in (count, count - 1) if divisor]

    @property
    def std(self) -> Fraction:
        """The side of the average square."""
        return square_root(self.variances[0])

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The figures for the manifest."""
        inputs = self.inputs
        return {"sum_x": inputs.total, "mean_x": inputs.mean, "spread": inputs.sxx}


def facts(lesson: Lesson) -> SpreadTableFacts:
    """The facts of the lesson's x column."""
    return SpreadTableFacts(inputs_of(lesson), total_above_mean(lesson.data.x))


CLIP = Entry(
    "SpreadTable",
    title=say("title", "The spread of the inputs"),
    question=say("question", "How can one number say how spread out the inputs are?"),
    teaches=say(
        "teaches",
        "Square each input's distance from the mean, and add. Over @m, that is the variance.",
    ),
    facts=facts,
)
