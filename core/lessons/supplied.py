"""The words that a lesson gets where its files have none: a title, and units for times."""

from costbowl.core.text.markup import literal
from costbowl.core.text.messages import messages

say = messages("supplied", date="the earliest date in the column, such as 2024-03-01")

TITLE = say("title", "Fitting a line")
_UNITS = {"seconds": say("seconds", "seconds"), "years": say("years", "years")}


def unit_words(unit: str) -> str:
    """Markup for a unit that the reader chose."""
    if (date := unit.removeprefix("days since ")) != unit:
        return say("days_since", "days since {date}", date=literal(date))
    return _UNITS.get(unit, literal(unit))
