"""Keys and wording that the questions of several clips share."""

from collections.abc import Iterable
from fractions import Fraction

from costbowl.core.questions.question import Choice, Choices, Number, WrongNumber
from costbowl.core.text.marks import COMMA
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written

say = messages("questions")

YES, NO = say("yes", "Yes"), say("no", "No")


def yes_no(is_yes: bool, reply: str) -> Choices:
    """The key of a question that is answered yes or no. `reply` meets the wrong one."""
    right, wrong = (YES, NO) if is_yes else (NO, YES)
    return Choices.of(right, Choice(wrong, reply))


def number_key(value: Fraction | int, *wrong: tuple[Fraction | int, str]) -> Number:
    """The key of a question whose answer is a number, which may be typed to two decimal places.

    Each of `wrong` is a mistake's result and its reply. One that is the right answer is dropped.
    """
    mistakes = (WrongNumber(Fraction(number), reply) for number, reply in wrong)
    return Number.of(Fraction(value), Fraction(1, 200), mistakes)


def listed(values: Iterable[Fraction | int]) -> str:
    """Markup of '2, −4, 8'."""
    return f"{COMMA} ".join(map(written, values))


def as_factor(value: Fraction | int) -> str:
    """Writes a round value, in brackets if it is negative: '4' or '(−4)'."""
    return f"({written(value)})" if value < 0 else written(value)
