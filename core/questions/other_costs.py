"""Questions on the absolute error and on local minima."""

from collections.abc import Iterator

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Question
from costbowl.core.text.messages import messages

say = messages("questions")


def absolute_error(lesson: Lesson) -> Iterator[Question]:
    """Questions on a dot that moves further out, and on the surface's creases."""
    yield Question(
        say(
            "absolute_typo",
            "A dot lies above the line of least absolute error. "
            "What happens to that line if the dot moves further up?",
        ),
        say(
            "absolute_typo_answer",
            "Nothing. Each dot off the line pulls equally hard, so only its side counts. "
            "The least-squares line would follow the dot.",
        ),
    )
    yield Question(
        say("absolute_crease", "What is a crease in the surface of the absolute error?"),
        say(
            "absolute_crease_answer",
            "All the lines that pass through one dot, where its error changes sign. The bottom "
            "has a corner where creases meet, so a best line passes through two dots.",
        ),
    )


def local_minima(lesson: Lesson) -> Iterator[Question]:
    """Questions on a descent that has stopped, and on what to do about it."""
    yield Question(
        say("stopped", "Descent has stopped in a dip. Has it found the best line?"),
        say(
            "stopped_answer",
            "Yes, if the cost is convex, as the squared error is. Otherwise it may be in a local "
            "minimum, which is only the lowest point nearby.",
        ),
    )
    yield Question(
        say("escape", "What can find a lower dip: more steps, or another start?"),
        say(
            "escape_answer",
            "Another start. At a local minimum the gradient is 0, so more steps go nowhere. "
            "Try several starts, and keep the line of least cost.",
        ),
    )
