"""SpreadTable: the spread of the inputs, worked out row by row."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.spread import Inputs, column_format, inputs_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.residuals import total_above_mean
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format

say = messages("SpreadTable")


@dataclass(frozen=True)
class SpreadTableFacts:
    inputs: Inputs
    # The sum of the positive distances, over all rows.
    rightward: Fraction

    @property
    def columns(self) -> list[tuple[list[Fraction], Fraction, Format, Format]]:
        """For x, the distance and its square: the cells, the total, and how each is written."""
        inputs = self.inputs
        distances = list(inputs.distances[: len(inputs.listed)])
        squares = [distance**2 for distance in distances]
        write_square = column_format([*squares, inputs.spread], inputs.write_square)
        write_distance = column_format(distances, inputs.write_distance)
        return [
            (list(inputs.listed), inputs.total, inputs.write_x, inputs.write_total),
            (distances, Fraction(0), write_distance, write_distance),
            (squares, inputs.spread, write_square, write_square),
        ]

    @property
    def is_rounded(self) -> bool:
        return not all(
            write.is_exact(cell) for cells, _, write, _ in self.columns for cell in cells
        )

    @property
    def unlisted(self) -> tuple[Fraction, Fraction]:
        """The sums of the positive and of the negative distances that the table leaves out."""
        listed = self.inputs.distances[: len(self.inputs.listed)]
        right = sum(distance for distance in listed if distance > 0)
        return self.rightward - right, right - sum(listed) - self.rightward

    @property
    def figures(self) -> dict[str, Fraction | int]:
        inputs = self.inputs
        return {"sum_x": inputs.total, "mean_x": inputs.mean, "spread": inputs.spread}


def facts(lesson: Lesson) -> SpreadTableFacts:
    return SpreadTableFacts(inputs_of(lesson), total_above_mean(lesson.data.x))


CLIP = Entry(
    "SpreadTable",
    title=say("title", "The spread of the inputs"),
    question=say("question", "How can one number say how spread out the inputs are?"),
    teaches=say(
        "teaches", "Square each input's distance from the mean, and add. Only equal inputs give 0."
    ),
    facts=facts,
)
