"""A question's answer as a key prints it."""

from string import ascii_uppercase

from costbowl.core.maths.rounding import magnitude
from costbowl.core.questions.question import Number, Question
from costbowl.core.text.numbers import Format


def answer_and_margin(question: Question) -> tuple[str, str]:
    """Markup of the right number and its tolerance, or of the right choice's letter and text."""
    key = question.key
    if not isinstance(key, Number):
        return ascii_uppercase[[each.text for each in key.offered].index(key.right)], key.right
    if not key.tolerance:
        return key.right, ""
    write = Format.down_to(magnitude(key.tolerance) - 1, key.value or key.tolerance)
    return key.right, f"±\xa0{write(key.tolerance)}"
