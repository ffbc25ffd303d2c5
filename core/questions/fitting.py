"""Questions on when one line is best, and which."""

from collections.abc import Iterator

from costbowl.core.framing.view import view_of
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Question
from costbowl.core.text.messages import messages

say = messages("questions")


def one_dot(lesson: Lesson) -> Iterator[Question]:
    """A question on how many lines fit one dot."""
    yield Question(
        say("one_dot", "How many lines fit a single dot perfectly?"),
        say(
            "one_dot_answer",
            "Endlessly many. Choose any slope, and one intercept puts the line through the dot.",
        ),
    )


def two_dots(lesson: Lesson) -> Iterator[Question]:
    """A question on how many lines fit two dots."""
    yield Question(
        say("two_dots", "Two dots have different @x. How many lines have a cost of 0?"),
        say(
            "two_dots_answer",
            "Exactly one: the line through both. Any other misses at least one of them.",
        ),
    )


def best_line(lesson: Lesson) -> Iterator[Question]:
    """A question on whether the cost can be 0 on this data."""
    if lesson.cost.least:
        answer = say(
            "zero_cost_no",
            "No. No straight line passes through every dot, and the least cost is @J {cost}.",
            cost=view_of(lesson).digits.cost.eq(lesson.cost.least),
        )
    elif lesson.stats.sxx:
        answer = say(
            "zero_cost_yes",
            "Yes. Every dot lies on the least-squares line, so every residual is 0.",
        )
    else:
        answer = say(
            "zero_cost_tie",
            "Yes. The data holds just one point, and every line through it costs nothing.",
        )
    yield Question(say("zero_cost", "Can any line bring @J down to 0 on this data?"), answer)


def stacked_column(lesson: Lesson) -> Iterator[Question]:
    """A question on whether dots with one x have one best line."""
    yield Question(
        say("column", "A hundred dots all have the same @x. Is there one best line?"),
        say(
            "column_answer",
            "No. The inputs have no spread, so every line through the mean of the column "
            "has the same, least, cost. They tie, and the cost surface is a trough.",
        ),
    )


def spread_table(lesson: Lesson) -> Iterator[Question]:
    """A question on when Sxx is 0."""
    yield Question(
        say("no_spread", "When is the spread of the inputs 0?"),
        say(
            "no_spread_answer",
            "Only when every @x is the same. A square is never negative, so a sum of "
            "squares is 0 only if each of them is.",
        ),
    )


def slope_formula(lesson: Lesson) -> Iterator[Question]:
    """A question on the point that the best line passes through."""
    if lesson.stats.sxx:
        yield Question(
            say("middle", "Which point does the best line always pass through?"),
            say(
                "middle_answer",
                "The middle point, (@xbar, @ybar). So once the slope is known, @b = @ybar − "
                "@w@xbar.",
            ),
        )
    else:
        yield Question(
            say("tied_middle", "Many lines tie for best on this data. What do they share?"),
            say(
                "tied_middle_answer",
                "They all pass through the middle point, (@xbar, @ybar). With no spread, the "
                "formula for the slope is 0/0, and picks none of them.",
            ),
        )
