"""Questions on the absolute error and on local minima."""

from collections.abc import Iterator

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.question import Choice, Choices, Question
from costbowl.core.text.messages import messages

say = messages("questions")


def absolute_error(lesson: Lesson) -> Iterator[Question]:
    """Questions on a dot that moves further out, and on the surface's creases."""
    yield Question(
        say(
            "absolute_typo",
            "A dot lies above the line of least absolute error. "
            "What does that line do if the dot moves further up?",
        ),
        say(
            "absolute_typo_answer",
            "Each dot off the line pulls equally hard, so only its side counts.",
        ),
        Choices.of(
            say("absolute_typo_stays", "It stays where it is"),
            Choice(
                say("absolute_typo_follows", "It follows the dot"),
                say(
                    "absolute_typo_follows_reply",
                    "The least-squares line would. Without squares, a farther dot pulls no harder.",
                ),
            ),
        ),
        beat="even_pull",
    )
    yield Question(
        say("absolute_crease", "Which lines lie along a crease of the absolute error's surface?"),
        say(
            "absolute_crease_answer",
            "There one dot's error changes sign. The bottom has a corner where creases meet, "
            "so a best line passes through two dots.",
        ),
        Choices.of(
            say("absolute_crease_dot", "Those that pass through one dot"),
            Choice(
                say("absolute_crease_ring", "Those that cost the same"),
                say("absolute_crease_ring_reply", "Those form a ring. A crease climbs and falls."),
            ),
        ),
        beat="pivot",
    )


def local_minima(lesson: Lesson) -> Iterator[Question]:
    """Questions on a descent that has stopped, and on what to do about it."""
    yield Question(
        say("stopped", "Descent has stopped in a dip. When can you be sure that it is the lowest?"),
        say(
            "stopped_answer",
            "A convex cost, such as the squared error, has no second dip. On any other, "
            "descent may be in a local minimum, which is only the lowest point nearby.",
        ),
        Choices.of(
            say("stopped_convex", "When the cost is convex"),
            Choice(
                say("stopped_level", "When the gradient is 0"),
                say("stopped_level_reply", "The gradient is 0 at the bottom of every dip."),
            ),
        ),
        beat="convex",
    )
    yield Question(
        say("escape", "Descent is stuck in a local minimum. What could find a lower dip?"),
        say("escape_answer", "Try several starts, and keep the line of least cost."),
        Choices.of(
            say("escape_start", "Another start"),
            Choice(
                say("escape_steps", "More steps"),
                say("escape_steps_reply", "The gradient is 0 there, so more steps go nowhere."),
            ),
            Choice(
                say("escape_rate", "A smaller learning rate"),
                say("escape_rate_reply", "Smaller steps still only go downhill, into this dip."),
            ),
        ),
        beat="point",
    )
