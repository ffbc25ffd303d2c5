"""A question on the lesson as a whole."""

from collections.abc import Iterator

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Question
from costbowl.core.text.messages import messages

say = messages("questions")


def recap(lesson: Lesson) -> Iterator[Question]:
    yield Question(
        say("recap", "You change the learning rate @alpha. Does the least cost change?"),
        say(
            "recap_answer",
            "No. The data alone shapes the surface. The rate decides only how soon descent "
            "reaches its bottom, or whether it does.",
        ),
    )


QUESTIONS = {"Recap": recap}
