"""Questions on how wrong a line is."""

from collections.abc import Iterator

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Question
from costbowl.core.text.messages import messages

say = messages("questions")


def two_worlds(lesson: Lesson) -> Iterator[Question]:
    """Questions on a point of parameter space, and on an error's sign."""
    yield Question(
        say("point", "What does one point in the plane of @w and @b stand for?"),
        say("point_answer", "One whole line: the one with that slope and that intercept."),
    )
    if lesson.convention.sign > 0:
        answer = say(
            "sign_negative", "Negative. The error is @yhat − @y, and the line predicts too little."
        )
    else:
        answer = say(
            "sign_positive", "Positive. The error is @y − @yhat, and the line predicts too little."
        )
    yield Question(say("sign", "A dot lies above the line. What is the sign of its error?"), answer)


def squared_errors(lesson: Lesson) -> Iterator[Question]:
    """Questions on why errors are squared, and on doubling the rows."""
    yield Question(
        say("why_square", "Why square the errors, and not just add them?"),
        say(
            "why_square_answer",
            "Signed errors cancel, so a poor line could score 0. Squares cannot cancel, "
            "and they make a large miss count for more.",
        ),
    )
    if lesson.convention.cost == "sse":
        answer = say(
            "copied_rows_sum",
            "It doubles, since every square is now in the sum twice. Which line is best "
            "does not change.",
        )
    else:
        answer = say(
            "copied_rows_mean",
            "Nothing. The sum of the squares doubles, and so does the count @m that divides it.",
        )
    yield Question(
        say("copied_rows", "You copy every row of the data once. What happens to @J?"), answer
    )
