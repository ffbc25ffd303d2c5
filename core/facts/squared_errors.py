"""SquaredErrors: the cost comes from the areas of the squares on the errors."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import line_on_wall, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.residuals import positive_errors
from costbowl.core.text.messages import messages

say = messages("SquaredErrors")


@dataclass(frozen=True)
class SquaredErrorsFacts:
    view: DataView
    line: Line
    closer: Line
    # The dot that `line` misses by most.
    worst: Point
    # A poor line whose errors add up to 0, and the sum of its positive ones.
    balanced: Line
    positive_errors: Fraction

    def mean_area(self, line: Line) -> Fraction:
        return self.view.cost.sum_of_squares(line) / self.view.stats.count

    @property
    def figures(self) -> dict[str, Fraction | int]:
        cost = self.view.cost
        return {"total": cost.sum_of_squares(self.closer), "cost": cost(self.closer)}


def facts(lesson: Lesson) -> SquaredErrorsFacts:
    view = view_of(lesson)
    cost = view.cost
    window = window_of(cost)
    flatter = -1 if (cost.bottom.w < 0) == (cost.stats.mean_x < 0) else 1
    line = line_on_wall(cost, window, along=0.2 * flatter, up=-0.35)
    closer = line_on_wall(cost, window, along=0.05 * flatter, up=-0.14)
    askew = line_on_wall(cost, window, along=0.55 * flatter, up=0)
    balanced = cost.through_mean(askew.w)
    return SquaredErrorsFacts(
        view.framing([line, closer, balanced]).with_room_for_squares([line, closer]),
        line,
        closer,
        worst=max(view.points, key=lambda point: abs(line.height_above(point))),
        balanced=balanced,
        positive_errors=positive_errors(lesson.data, balanced),
    )


CLIP = Entry(
    "SquaredErrors",
    title=say("title", "Squaring the errors"),
    question=say("question", "How can one number say how wrong a line is?"),
    teaches=say("teaches", "Stand a square on each error. The cost grows with their areas."),
    facts=facts,
)
