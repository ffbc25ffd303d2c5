"""SpreadTable: the spread of the inputs, worked out row by row."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.inputs import Inputs, inputs_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.residuals import total_above_mean
from costbowl.core.maths.rounding import square_root
from costbowl.core.text.messages import messages

say = messages("SpreadTable")


@dataclass(frozen=True)
class SpreadTableFacts:
    inputs: Inputs
    # The sum of the positive distances, over all rows.
    rightward: Fraction

    @property
    def is_rounded(self) -> bool:
        return not all(
            write.is_exact(cell) for cells, _, write, _ in self.inputs.columns for cell in cells
        )

    @property
    def example_row(self) -> int:
        """The first listed row whose square is large enough to see well."""
        lengths = [abs(distance) for distance in self.inputs.listed_distances]
        return next(row for row, length in enumerate(lengths) if 3 * length >= 2 * max(lengths))

    @property
    def unlisted(self) -> tuple[Fraction, Fraction]:
        """The sums of the positive and of the negative distances that the table leaves out."""
        listed = self.inputs.listed_distances
        right = sum(distance for distance in listed if distance > 0)
        return self.rightward - right, right - sum(listed) - self.rightward

    @property
    def variances(self) -> list[Fraction]:
        """The spread over m, and then over m − 1 unless that is 0."""
        count = self.inputs.count
        return [self.inputs.sxx / divisor for divisor in (count, count - 1) if divisor]

    @property
    def std(self) -> Fraction:
        return square_root(self.variances[0])

    @property
    def figures(self) -> dict[str, Fraction | int]:
        inputs = self.inputs
        return {"sum_x": inputs.total, "mean_x": inputs.mean, "spread": inputs.sxx}


def facts(lesson: Lesson) -> SpreadTableFacts:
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
