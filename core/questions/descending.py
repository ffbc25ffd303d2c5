"""Questions on gradient descent."""

from collections.abc import Iterator

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Question
from costbowl.core.text.messages import messages

say = messages("questions")


def gradient_slice(lesson: Lesson) -> Iterator[Question]:
    """Questions on the factors and the indices in the gradient's formula."""
    if lesson.convention.cost == "half-mse":
        yield Question(
            say("half", "Why is there a ½ in the cost?"),
            say(
                "half_answer",
                "The derivative of a square brings down a 2, and the ½ cancels it. Halving "
                "every cost does not change which line is best.",
            ),
        )
    else:
        yield Question(
            say("two", "Where does the 2 in the gradient come from?"),
            say("two_answer", "From the square: the derivative of @e² is 2@e."),
        )
    yield Question(
        say("indices", "Some books write @xij in the gradient. What do @m, @i and @j count?"),
        say(
            "indices_answer",
            "@m is the number of dots, and @i picks one of them. @j picks a parameter: 0 "
            "for the intercept and 1 for the slope.",
        ),
    )
    yield Question(
        say(
            "leverage",
            "Why is each error multiplied by @xi for the slope, but not for the intercept?",
        ),
        say(
            "leverage_answer",
            "That is each parameter's lever arm. Raise the intercept by 1 and every "
            "prediction rises by 1; raise the slope by 1 and a prediction rises by its own "
            "@xi.",
        ),
    )


def update_rule(lesson: Lesson) -> Iterator[Question]:
    """Questions on the update's minus sign, a gradient of 0, and changing both at once."""
    yield Question(
        say("minus", "Why does the update rule subtract the gradient?"),
        say("minus_answer", "The gradient points uphill. The minus sign turns the step downhill."),
    )
    yield Question(
        say("zero_gradient", "What happens when the gradient is 0?"),
        say(
            "zero_gradient_answer",
            "The step is 0 and the line stays put. This surface is level only at its "
            "bottom, so no line has a lower cost.",
        ),
    )
    yield Question(
        say("together", "Why work out both partial derivatives before changing @w or @b?"),
        say(
            "together_answer",
            "Each depends on both parameters. Change one first, and the other derivative is"
            " taken at another place, so the step no longer follows the gradient.",
        ),
    )


def worked_step(lesson: Lesson) -> Iterator[Question]:
    """A question on what the signs of the partial derivatives say of a step."""
    yield Question(
        say(
            "both_negative",
            "Both partial derivatives are negative. What does a step do to @w and @b?",
        ),
        say(
            "both_negative_answer",
            "It raises both. The rule subtracts @alpha times each derivative, and subtracting a "
            "negative number adds.",
        ),
    )


def bowl_descent(lesson: Lesson) -> Iterator[Question]:
    """A question on whether descent can get stuck."""
    if lesson.stats.sxx:
        answer = say(
            "stuck_bowl", "No. The cost is convex: a bowl with one lowest point, and no other dip."
        )
    else:
        answer = say(
            "stuck_trough",
            "No. The cost is convex. On this data it is a trough, and every line on its "
            "floor has the same, least, cost.",
        )
    yield Question(
        say("stuck", "Could gradient descent get stuck in a dip that is not the lowest?"), answer
    )


def learning_rate_comparison(lesson: Lesson) -> Iterator[Question]:
    """A question on why the rate cannot be very large."""
    yield Question(
        say("large_rate", "A small learning rate is slow. Why not make @alpha very large?"),
        say(
            "large_rate_answer",
            "Past a limit, a step overshoots the bottom and lands higher than it began. The"
            " next step is longer still, and the descent diverges.",
        ),
    )


def recap(lesson: Lesson) -> Iterator[Question]:
    """A question on whether the rate changes the least cost."""
    yield Question(
        say("recap", "You change the learning rate @alpha. Does the least cost change?"),
        say(
            "recap_answer",
            "No. The data alone shapes the surface. The rate decides only how soon descent "
            "reaches its bottom, or whether it does.",
        ),
    )
