"""Questions on what the line predicts and how well it fits."""

from collections.abc import Iterator
from fractions import Fraction

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.statistics.extrapolation import RangePosition, range_position
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.questions.question import Question
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import about

say = messages(
    "questions",
    change='how much the prediction changes for each extra 1 in x, such as "≈ 9450"',
    percent='R² as a percentage without the % sign, such as "≈ 49.2"',
)

_AT_ZERO = {
    RangePosition.INSIDE: say(
        "intercept_inside",
        "It is the prediction at @x = 0. That is within the range of this data, so it can be read "
        "like any other prediction.",
    ),
    RangePosition.NEAR: say(
        "intercept_near",
        "It is the prediction at @x = 0. That is just outside the range of this data, so read it "
        "with care.",
    ),
    RangePosition.FAR: say(
        "intercept_far",
        "It is the prediction at @x = 0. That is far from this data, so it only places the line, "
        "and may mean nothing in real life.",
    ),
}


def prediction(lesson: Lesson) -> Iterator[Question]:
    """Questions on what the slope and the intercept mean for this data."""
    w = lesson.cost.bottom.w
    x_name, y_name, digits = lesson.names.x.full, lesson.names.y.full, lesson.settings.digits
    if w > 0:
        answer = say(
            "slope_rises",
            "Where {x_name} is higher by 1, the predicted {y_name} is higher by {change}. "
            "That alone does not show that one causes the other.",
            x_name=x_name,
            change=about(w, digits),
            y_name=y_name,
        )
    elif w < 0:
        answer = say(
            "slope_falls",
            "Where {x_name} is higher by 1, the predicted {y_name} is lower by {change}. "
            "That alone does not show that one causes the other.",
            x_name=x_name,
            change=about(-w, digits),
            y_name=y_name,
        )
    else:
        answer = say("slope_flat", "It is 0: the line makes the same prediction at every @x.")
    yield Question(
        say("slope_means", "What does the slope of the best line say, in words?"), answer
    )
    yield Question(
        say("intercept_means", "What does the intercept @b mean for this data?"),
        _AT_ZERO[range_position(lesson.data, Fraction(0))],
    )


def r_squared(lesson: Lesson) -> Iterator[Question]:
    """Questions on what R² says about this data, and on what it cannot say."""
    share = Inference(lesson.stats).r_squared
    if lesson.stats.count == 2:
        answer = say("r_squared_two_rows", "Nothing. It is 1, as two dots always lie on a line.")
    elif not share:
        answer = say(
            "r_squared_none",
            "It is 0: the best line is flat, and does no better than the mean. "
            "A curve might still fit.",
        )
    else:
        answer = say(
            "r_squared_share",
            "The line takes away {percent}% of the squared error that guessing the mean of "
            "{y_name} leaves.",
            percent=about(100 * share, lesson.settings.digits),
            y_name=lesson.names.y.name,
        )
    yield Question(say("r_squared", "What does @Rsquared say about this data?"), answer)
    yield Question(
        say("r_squared_high", "Does a high @Rsquared prove that a line is the right model?"),
        say(
            "r_squared_high_answer",
            "No. Dots on a curve, or one dot far from the rest, can give a high @Rsquared too. "
            "Look at the dots.",
        ),
    )
