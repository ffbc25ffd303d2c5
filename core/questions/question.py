"""A question that can be marked: the one source for the page, the handout and the quiz.

All texts are markup, with the symbols of the file's own units.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

from costbowl.core.text.messages import ids_in
from costbowl.core.text.numbers import DIGITS, Format


class Choice(NamedTuple):
    """An answer on offer. A wrong one is a common mistake, and its `reply` says why it is wrong."""

    text: str
    reply: str = ""


class WrongNumber(NamedTuple):
    """The number that a common mistake leads to, and a reply that names the mistake."""

    value: Fraction
    reply: str


@dataclass(frozen=True)
class Choices:
    """The right choice, and the wrong ones."""

    right: str
    wrong: tuple[Choice, ...]

    @staticmethod
    def of(right: str, *wrong: Choice) -> "Choices":
        """The choices, less any wrong one that on this data reads as an earlier one does."""
        replies = {right: ""}
        for text, reply in wrong:
            replies.setdefault(text, reply)
        return Choices(right, tuple(Choice(*each) for each in replies.items())[1:])

    @property
    def offered(self) -> list[Choice]:
        """All the choices, in an order that is the same in every language and hints at nothing."""
        choices = [Choice(self.right), *self.wrong]
        texts = "".join(sorted(each.text for each in choices))
        return sorted(choices, key=lambda each: sha256((each.text + texts).encode()).digest())


@dataclass(frozen=True)
class Number:
    """A number to type. It is right, or is a known wrong one, if it is within `tolerance` of it."""

    value: Fraction
    tolerance: Fraction
    wrong: tuple[WrongNumber, ...] = ()
    digits: int = DIGITS

    @staticmethod
    def of(
        value: Fraction,
        tolerance: Fraction,
        wrong: Iterable[WrongNumber] = (),
        digits: int = DIGITS,
    ) -> "Number":
        """The number, less any wrong one that on this data is too near it or an earlier one."""
        kept = [WrongNumber(value, "")]
        for each in wrong:
            if all(abs(each.value - other.value) > 2 * tolerance for other in kept):
                kept.append(each)
        return Number(value, tolerance, tuple(kept[1:]), digits)

    @property
    def right(self) -> str:
        """The value to `digits` digits, or to more if the tolerance needs them: '≈ 1.14'."""
        write = Format.significant(self.value or Fraction(1), self.digits)
        return write.until(lambda finer: self.accepts(finer.round(self.value)), 30).about(
            self.value
        )

    def accepts(self, typed: Fraction) -> bool:
        """Whether this answer is right."""
        return abs(typed - self.value) <= self.tolerance


@dataclass(frozen=True)
class Question:
    """What is asked, the explanation or working of the right answer, and the key that marks it.

    `beat` names the beat of its clip without which a student could not answer it.
    """

    asks: str
    explanation: str
    key: Choices | Number
    beat: str = ""

    @property
    def id(self) -> str:
        """The id of the first message in `asks`, which no data, language or rewording changes."""
        return ids_in(self.asks)[0]

    @property
    def choices(self) -> list[Choice]:
        """The choices on offer, in order. A question that asks for a number has none."""
        return self.key.offered if isinstance(self.key, Choices) else []
