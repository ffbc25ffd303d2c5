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
    """A poor line to score, a closer one, and lines whose errors add up to 0."""

    view: DataView
    line: Line
    closer: Line
    # The dot that `line` misses by most.
    worst: Point
    # Lines through the middle of the dots, a poor one and the best, whose errors add up to 0.
    balanced: tuple[Line, Line]
    # The sum of the first one's positive errors.
    positive_errors: Fraction

    @property
    def errors_cancel(self) -> bool:
        """Whether the poor balanced line's errors add up to 0, as its mean error does."""
        stats = self.view.stats
        return self.balanced[0](stats.mean_x) == stats.mean_y

    def mean_area(self, line: Line) -> Fraction:
        """A line's mean squared error."""
        return self.view.cost.sum_of_squares(line) / self.view.stats.count

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The closer line's sum of squares and cost, for the manifest."""
        cost = self.view.cost
        return {"total": cost.sum_of_squares(self.closer), "cost": cost(self.closer)}


def facts(lesson: Lesson) -> SquaredErrorsFacts:
    """Chooses a line that is plainly wrong, although its errors cancel."""
    view = view_of(lesson)
    cost = view.cost
    window = window_of(cost)
    flatter = -1 if (cost.bottom.w < 0) == (cost.stats.mean_x < 0) else 1
    closer = line_on_wall(cost, window, along=0.05 * flatter, up=-0.14)
    askew = line_on_wall(cost, window, along=0.55 * flatter, up=0)
    poor = max(map(cost.through_mean, (askew.w, -cost.bottom.w / 3)), key=cost)
    # With one x, every line through the middle is a best line.
    line = poor if cost.best_line else line_on_wall(cost, window, along=0.2 * flatter, up=-0.35)
    write = view.digits.cost.showing_digits(
        cost(line), cost(closer), most=3, digits=view.digits.significant
    )
    view = view.with_digits(cost=write)
    return SquaredErrorsFacts(
        view.framing([line, closer, poor, cost.bottom]).with_room_for_squares([line, closer]),
        line,
        closer,
        worst=max(view.points, key=lambda point: abs(line.height_above(point))),
        balanced=(poor, cost.bottom),
        positive_errors=positive_errors(lesson.data, poor),
    )


CLIP = Entry(
    "SquaredErrors",
    title=say("title", "Squaring the errors"),
    question=say("question", "How can one number say how wrong a line is?"),
    teaches=say("teaches", "Stand a square on each error. The cost grows with their areas."),
    facts=facts,
)
