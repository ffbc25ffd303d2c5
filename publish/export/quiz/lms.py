"""What the files for Moodle and Canvas share: texts as HTML, and numbers that an LMS can mark."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from html import escape

from costbowl.core.homework.variants import Variant
from costbowl.core.maths.rounding import magnitude, power, round_to
from costbowl.core.questions.question import Number
from costbowl.core.text.markup import Dialect
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import times_ten
from costbowl.publish.export.rendering import for_xml

say = messages("homework", power='a power of ten, such as "10⁻⁶"')

_CELL = 'style="border: 1px solid #888; padding: 0.2em 0.7em; text-align: right"'
_LONGEST_DECIMAL = 20


# Replies and choices recur in every variant.
@lru_cache(maxsize=512)
def as_html(dialect: Dialect, markup: str) -> str:
    """The markup as HTML text. A brace is escaped too, as it would open a gap in Moodle."""
    lines = (escape(for_xml(line), quote=False) for line in dialect.plain(markup).split("\n"))
    return "<br>".join(lines).replace("{", "&#123;")


def rows_as_html(dialect: Dialect, variant: Variant) -> str:
    """The variant's introduction and its table."""
    headings, *rows = ([as_html(dialect, cell) for cell in row] for row in variant.table)
    head = "".join(f'<th scope="col" {_CELL}>{cell}</th>' for cell in headings)
    body = "".join(f"<tr><td {_CELL}>{x}</td><td {_CELL}>{y}</td></tr>" for x, y in rows)
    return (
        f'<p>{as_html(dialect, variant.intro)}</p><table style="border-collapse: collapse">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


@dataclass(frozen=True)
class TypedNumber:
    """A key whose answer is typed in units of 10 to the `exponent`."""

    key: Number
    exponent: int

    @staticmethod
    def within(key: Number, finest: Fraction, largest: Fraction) -> "TypedNumber":
        """The key, in other units if its tolerance is too fine or its value too large."""
        fits = key.tolerance >= finest and abs(key.value) < largest
        # A multiple of three says less about the answer than its own exponent would.
        return TypedNumber(key, 0 if fits else (magnitude(key.tolerance) + 3) // 3 * 3)

    @property
    def note(self) -> str:
        """Markup to follow the question, which gives the units. It is empty for units of 1."""
        if not self.exponent:
            return ""
        unit = times_ten(self.exponent).removeprefix("× ")
        return " " + say("in_units", "Give your answer in units of {power}.", power=unit)

    @cached_property
    def _last(self) -> int:
        return magnitude(self.key.tolerance) - 2

    def rounded(self, value: Fraction) -> Fraction:
        """The value, to a hundredth of the tolerance or finer."""
        return round_to(value, power(self._last))

    def write(self, value: Fraction) -> str:
        """Writes the value in these units, as a program reads it."""
        digits, exponent = round(value / power(self._last)), self._last - self.exponent
        while digits and not digits % 10:
            digits, exponent = digits // 10, exponent + 1
        number = Decimal(f"{digits}E{exponent}" if digits else 0)
        return f"{number:f}" if len(f"{number:f}") <= _LONGEST_DECIMAL else f"{number:E}"
