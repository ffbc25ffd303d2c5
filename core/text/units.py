"""Which texts are units of measurement, and how a number is written with one."""

import re

from costbowl.core.text.markup import literal
from costbowl.core.text.messages import messages

say = messages("quantity", number="a number", unit='the unit from your data, such as "cm"')

_CURRENCY = "[$€£¥₹₩]"
# English words whose singular is the same without the s.
_PLURAL = (
    r"(?:kilo|centi|milli|micro)?(?:litre|liter|metre|meter|gram|second|watt|volt|joule|calorie)s"
    r"|(?:minute|min|sec|hour|hr|day|week|month|year|yr|mile|yard|acre|hectare|gallon|ounce|pound"
    r"|lb|ton|tonne|dollar|euro|cent|point|mark|degree|unit|thousand|million|billion)s"
)
_SYMBOL = (
    rf"(?:[kMGcdmµμn]?(?:[msgVANJWKlL]|Pa|Hz|Wh|mol|cal|Ω)|{_CURRENCY}|°[CF]?|h|hr|min|sec|yr|ft|in"
    r"|mi|lb|oz|ha|mph|kph|mpg|rpm|bpm|b?hp|pp[mb]|psi|bar|dB|mmHg|cc|USD|EUR|GBP)[²³23]?"
)
_UNIT = rf"%|inches|feet|(?:sq\.? )?(?:{_PLURAL}|{_SYMBOL})(?:(?:/| per )\w+)?"
_DATE = r"\d{4}-\d\d-\d\d"
_SIGNS = re.compile(r"([=≈] )?(−?)(.*)", re.DOTALL)


def is_known_unit(text: str) -> bool:
    """Whether the text is surely a unit: "cm" and "litres" are, "2020" and "boys" are not."""
    return bool(re.fullmatch(_UNIT, text))


def singular(unit: str) -> str | None:
    """'litre' for 'litres', and None for a unit that is no plural that we know."""
    return unit[:-1] if re.fullmatch(_PLURAL, unit) else None


def quantity(number: str, unit: str) -> str:
    """Markup of a written number with its unit: '1.14 cm', '1 litre', '≈ −$950' or '12%'."""
    found = _SIGNS.fullmatch(number)
    assert found
    relation, minus, size = found.groups("")
    if unit in ("", "%", "°"):
        return number + unit
    if re.fullmatch(_CURRENCY, unit):
        return relation + minus + say("money", "{unit}{number}", unit=literal(unit), number=size)
    word = literal((size == "1" and singular(unit)) or unit)
    return relation + say("measure", "{number} {unit}", number=minus + size, unit=word)


def difference(number: str, unit: str) -> str:
    """Markup of a difference between two values in this unit.

    Two percentages differ by percentage points, and two "days since 2024-03-01" by days.
    """
    if unit == "%":
        return say("points", "{count} percentage point", "{count} percentage points", count=number)
    if re.search(_DATE, unit):
        return say("days", "{count} day", "{count} days", count=number)
    return quantity(number, unit)
