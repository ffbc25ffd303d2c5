"""A review's questions as its template and script need them, and the words around them."""

from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from costbowl.core.lessons.lesson import Lesson
from costbowl.core.questions.by_clip import questions_of
from costbowl.core.questions.question import Choice, Number, Question
from costbowl.core.text.messages import ids_in, messages
from costbowl.publish.manifest import ClipRecord

say = messages(
    "review",
    right="how many questions have been answered rightly",
    total="how many questions there are",
    example="a number, written as this language does",
)

WORDS = {
    "your_answer": say("your_answer", "Your answer"),
    "check": say("check", "Check"),
    "right": say("right", "Right."),
    "wrong": say("wrong", "Not yet. Try again."),
    "choose": say("choose", "Choose an answer first."),
    "unreadable": say("unreadable", "Type just a number, such as {example}.", example="−12.5"),
    "show": say("show", "Show the answer"),
    "rewatch": say("rewatch", "Watch again"),
}


class Item(NamedTuple):
    """A question, and the clip that prepares for it."""

    question: Question
    clip: ClipRecord

    @property
    def name(self) -> str:
        """What its answer is stored under. An LMS has little room, so the scope is left off."""
        return self.question.id.partition(".")[2]

    @property
    def choices(self) -> dict[str, Choice]:
        """Its choices in order, by a short code that outlasts rewording. A number has none."""
        return {_code(choice.text): choice for choice in self.question.choices}

    @property
    def right(self) -> str:
        """The right choice's code, or the right number as a fraction."""
        key = self.question.key
        return str(key.value) if isinstance(key, Number) else _code(key.right)

    @property
    def replies(self) -> dict[str, str]:
        """The reply to each known wrong answer, which is written as `right` is."""
        if isinstance(key := self.question.key, Number):
            return {str(value): reply for value, reply in key.wrong}
        return {_code(text): reply for text, reply in key.wrong}


def _code(text: str) -> str:
    """A hash of a choice's message id, or of the whole of one that holds figures or no message."""
    ids = ids_in(text)
    is_just_words = ids and not any(map(str.isdigit, text))
    return f"{crc32((' '.join(ids) if is_just_words else text).encode()):x}"


def review_items(lesson: Lesson, clips: Iterable[ClipRecord]) -> list[Item]:
    """The questions of these clips. One that several share comes once, with the first."""
    items: dict[str, Item] = {}
    for clip in clips:
        for question in questions_of(lesson, clip.name, clip.base):
            items.setdefault(question.id, Item(question, clip))
    return list(items.values())


def tallies(total: int) -> list[str]:
    """The words for each number of right answers, from none to all."""
    return [
        say("tally", "{right} of {total} right", right=right, total=total)
        for right in range(total + 1)
    ]
