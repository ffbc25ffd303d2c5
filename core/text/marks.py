"""A language's decimal, grouping and percent marks. Markup holds numbers as English does."""

import re
from dataclasses import dataclass
from functools import cache

# Stands before a mark that a person typed, which no rule then touches.
TYPED = "\ue004"
# Between two figures or coordinates: a comma, or a semicolon where the comma is decimal.
COMMA = "\ue005,"
# Not a length in Typst, such as 0.5em.
FIGURE = re.compile(
    r"(?<![0-9.])(?:[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]+\.[0-9]+)(?![0-9]|em\b|pt\b)"
)
_PERCENTAGE = re.compile(r"([0-9][0-9,.]*)%")


def as_typed(text: str) -> str:
    """Protects the points, commas and percent signs of typed text from being localised."""
    return re.sub(r"(?=[.,])|(?<=[0-9])(?=%)", TYPED, text)


@dataclass(frozen=True)
class Marks:
    """How a language punctuates numbers.

    `sizes` are the digits in the last group and in each before it.
    """

    point: str = "."
    group: str = ","
    sizes: tuple[int, int] = (3, 3)
    percent: str = "{}%"

    @property
    def comma(self) -> str:
        """What separates two numbers: a semicolon where the decimal mark is a comma."""
        return ";" if self.point == "," else ","

    def local(self, text: str) -> str:
        """Rewrites the text's numbers from English marks to these."""
        if self != ENGLISH:
            text = _PERCENTAGE.sub(lambda found: self.percent.format(found[1]), text)
            text = FIGURE.sub(lambda found: self._figure(found[0]), text)
        return text.replace(COMMA, self.comma).replace(TYPED, "")

    def _figure(self, figure: str) -> str:
        whole, point, part = figure.partition(".")
        if "," in whole:
            last, others = self.sizes
            gaps = rf"\B(?=(?:\d{{{others}}})*\d{{{last}}}$)"
            whole = re.sub(gaps, self.group, whole.replace(",", ""))
        return whole + (point and self.point) + part


ENGLISH = Marks()


@cache
def marks_of(language: str) -> Marks:
    """The language's marks for the digits 0 to 9, from CLDR."""
    if language == "en":
        return ENGLISH
    from babel import Locale

    locale = Locale.parse(language, sep="-")
    symbols, percent = locale.number_symbols["latn"], locale.percent_formats[None]
    return Marks(
        symbols["decimal"],
        symbols["group"],
        locale.decimal_formats[None].grouping,
        f"{percent.prefix[0]}{{}}{percent.suffix[0]}",
    )
