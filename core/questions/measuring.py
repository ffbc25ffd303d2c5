"""Questions on how wrong a line is."""

from collections.abc import Iterator
from fractions import Fraction

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.common import as_factor, listed, number_key
from costbowl.core.questions.question import Choice, Choices, Question
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written

say = messages(
    "questions",
    predicted="a line's prediction",
    observed="a dot's y",
    errors='a list of errors, such as "2, −4, 8"',
)


def two_worlds(lesson: Lesson) -> Iterator[Question]:
    """Questions on a point of parameter space, and on an error's sign."""
    yield Question(
        say("point", "What does one point in the plane of @w and @b stand for?"),
        say("point_answer", "One whole line: the one with that slope and that intercept."),
        Choices.of(
            say("point_right", "One line"),
            Choice(
                say("point_dot", "One dot of the data"),
                say("point_dot_why", "Dots have an @x and a @y. This map has other axes."),
            ),
            Choice(
                say("point_prediction", "One prediction"),
                say("point_prediction_why", "A prediction needs an @x too, and the map has none."),
            ),
        ),
        beat="on_the_map",
    )
    predicted, observed = 5, 8
    error = lesson.convention.sign * (predicted - observed)
    working = f"@yhat − @y = {predicted} − {observed}"
    if lesson.convention.sign < 0:
        working = f"@y − @yhat = {observed} − {predicted}"
    yield Question(
        say(
            "error",
            "A line predicts {predicted} for a dot whose @y is {observed}. What is the error @e?",
            predicted=predicted,
            observed=observed,
        ),
        f"@e = {working} = {written(error)}",
        number_key(error, (-error, say("error_flipped", "Check the order of the subtraction."))),
        beat="error",
    )


def squared_errors(lesson: Lesson) -> Iterator[Question]:
    """Questions on why errors are squared, and on the cost of three errors."""
    yield Question(
        say("why_square", "Why square the errors, and not just add them?"),
        say(
            "why_square_answer",
            "Signed errors cancel, so a poor line could score 0. Squares cannot cancel, "
            "and they make a large miss count for more.",
        ),
        Choices.of(
            say("why_square_right", "So that they cannot cancel"),
            Choice(
                say("why_square_less", "So that large errors count for less"),
                say("why_square_less_why", "Twice the error has four times the square."),
            ),
            Choice(
                say("why_square_more", "So that every error gets larger"),
                say("why_square_more_why", "Not every one does: the square of 0.5 is 0.25."),
            ),
        ),
        beat="squares",
    )
    errors = 2, -4, 8
    count, total = len(errors), sum(error**2 for error in errors)
    divisor = lesson.convention.divisor(count)
    cost, working = Fraction(total, divisor), " + ".join(f"{as_factor(error)}²" for error in errors)
    if divisor > 1:
        working = f"({working}) / {count if divisor == count else f'(2 × {count})'}"
    divided = {
        "half-mse": say("cost_half_mse", "Here @J is half the mean of the squares."),
        "mse": say("cost_mse", "Here @J is the mean of the squares."),
        "sse": say("cost_sse", "Here @J is the plain sum of the squares."),
    }[lesson.convention.cost]
    square_first = say("cost_square_first", "Square each error first, and then add.")
    negative = say("cost_negative", "The square of a negative error is positive.")
    yield Question(
        say(
            "cost",
            "A line's errors on three dots are {errors}. What is its cost @J?",
            errors=listed(errors),
        ),
        f"@J = {working} = {written(cost)}",
        number_key(
            cost,
            *((Fraction(total, other), divided) for other in (1, 2, count, 2 * count)),
            *((Fraction(sum(errors) ** power, divisor), square_first) for power in (1, 2)),
            (Fraction(sum(error * abs(error) for error in errors), divisor), negative),
        ),
        beat="add_areas",
    )
