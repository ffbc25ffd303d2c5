"""The lesson keys `positive` and `threshold`, checked against the values of y."""

from decimal import Decimal, InvalidOperation
from fractions import Fraction

from costbowl.core.errors import InputError
from costbowl.core.lessons.settings import Settings
from costbowl.core.maths.column import Column
from costbowl.core.maths.statistics.patterns import is_yes_or_no
from costbowl.core.reading.cells.numerals import quote
from costbowl.core.reading.cells.outcomes import OutcomeWords, as_digit
from costbowl.core.reading.table import DataTable
from costbowl.core.text.numbers import MINUS, written


def positive_value(table: DataTable, settings: Settings) -> Fraction | None:
    """The value of y that counts as yes, or None if a threshold is to say what does.

    Raises InputError if `positive` or `threshold` does not suit this y.
    """
    y, positive, threshold = table.data.y, settings.positive, settings.threshold
    if positive is not None and threshold is not None:
        raise InputError(
            "`positive` is for a y with two values, and `threshold` for any other. Set only one."
        )
    if words := table.y_words:
        if threshold is not None:
            raise InputError(
                f"`threshold` needs a y of numbers, but y is {quote(words.no)} or "
                f"{quote(words.yes)}. Leave it out: `positive` says which counts as 1."
            )
        return Fraction(1)
    if threshold is not None:
        low, high = _ends(y)
        if not low <= threshold < high:
            which = "no" if high <= threshold else "every"
            raise InputError(
                f"`threshold` is {written(threshold)}, and {which} y is above it: "
                f"y runs from {written(low)} to {written(high)}. "
                "Choose a number between those, or leave it out."
            )
        return None
    if positive is not None:
        return _named_value(y, positive)
    return _ends(y)[1] if is_yes_or_no(y) else None


def outcome_notice(table: DataTable, positive: Fraction) -> str:
    """The sentences that tell the teacher which value counts as 1, and how to swap them."""
    if words := table.y_words:
        yes, no, who = quote(words.yes), quote(words.no), ""
    else:
        other = next(each for each in _ends(table.data.y) if each != positive)
        yes, no = (written(each).replace(MINUS, "-").replace(",", "") for each in (positive, other))
        who = "in Logistic and LogLoss, "
    return (
        f"y is an outcome: {who}{yes} counts as 1, and {no} as 0. "
        f"To swap them, set the lesson key positive = {no}."
    )


def coding_note(words: OutcomeWords) -> str:
    """What follows the name of a y in words, wherever it is plotted as numbers."""
    return f" ({words.yes} = 1)"


def _ends(y: Column) -> tuple[Fraction, Fraction]:
    low, high = y.extreme_rows
    return y[low], y[high]


def _named_value(y: Column, positive: str) -> Fraction:
    """Which of y's two values `positive` names, or `InputError` if it names neither."""
    if (count := len(set(y.numerators))) != 2:
        cure = "set `threshold` in its place" if count > 2 else "add rows with another value"
        raise InputError(
            f"`positive` picks one of two values of y, but y has {count:,}. "
            f"Choose another y, or {cure}."
        )
    low, high = _ends(y)
    try:
        wanted = Decimal(as_digit(positive))
        return next(value for value in (low, high) if wanted == value)
    except (InvalidOperation, StopIteration):
        raise InputError(
            f"`positive` is {quote(positive)}, but y holds {written(low)} and {written(high)}. "
            "Set it to one of those."
        ) from None
