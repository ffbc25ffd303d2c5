"""Questions on the penalty."""

from collections.abc import Iterator

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Question
from costbowl.core.text.messages import messages

say = messages("questions")


def ridge(lesson: Lesson) -> Iterator[Question]:
    if not lesson.cost.spread:
        answer = say(
            "ridge_tie",
            "Every @x here is the same, so at @lambda = 0 all slopes tie. Any @lambda above 0 "
            "picks the flat line at the mean of @y.",
        )
    elif not lesson.cost.co_spread:
        answer = say("ridge_flat", "Nothing. The best line is flat already, so it pays no penalty.")
    else:
        answer = say(
            "ridge_shrinks",
            "Its slope shrinks toward 0, but never gets there. It pivots on (@xbar, @ybar), and "
            "comes ever closer to the flat line at the mean of @y.",
        )
    yield Question(say("ridge_grows", "What happens to the ridge line as @lambda grows?"), answer)
    yield Question(
        say("ridge_units", "Does the same @lambda do the same if @x is measured in other units?"),
        say(
            "ridge_units_answer",
            "In general, no. The size of a slope depends on the units of @x, and so does its "
            "penalty. That is why inputs are usually standardised before ridge regression.",
        ),
    )


QUESTIONS = {"Ridge": ridge}
