"""The teacher's columns in a sentence: their names, their units, and numbers in those units."""

import re
from dataclasses import dataclass
from fractions import Fraction
from textwrap import wrap

from costbowl.core.text.markup import literal
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.units import difference, is_known_unit, quantity, singular
from costbowl.core.text.wording import roughly

say = messages("columns", unit='the unit of x in the singular, such as "litre"')

_LONGEST, _MOST_LENT, _LONGEST_BRIEF = 30, 15, 17
_BRACKETED = re.compile(r"(.*?) ?[(\[]([^()\[\]]+)[)\]]")
_SHORT_BRACKET = re.compile(r"\s*[(\[][^()\[\]]{1,14}[)\]]$")
_OPEN_BRACKET = re.compile(r"(?<=\S)\s*[(\[][^()\[\]]*…$")


@dataclass(frozen=True)
class ColumnName:
    """One column's words. `name` ("Water") and `full` ("Water (litres)") are markup, never empty.

    `unit_text` is plain text, and empty unless the column surely has a unit.
    """

    name: str
    full: str
    unit_text: str

    @property
    def unit(self) -> str:
        """Markup of the unit alone, or empty."""
        return literal(self.unit_text) if self.unit_text else ""

    def amount(self, number: str) -> str:
        """Markup of a written value of the column, with its unit: '≈ 1.14 cm'."""
        return quantity(number, self.unit_text)

    def change(self, number: str) -> str:
        """Markup of a written difference between two of its values, such as an error."""
        return difference(number, self.unit_text)


@dataclass(frozen=True)
class ColumnNames:
    """What sentences call the two columns. One with no name is called by its symbol."""

    x: ColumnName
    y: ColumnName

    @staticmethod
    def of(x_name: str, y_name: str, x_unit: str = "", y_unit: str = "") -> "ColumnNames":
        """Makes them from the names on the axes, and any units of the cells or the lesson file."""
        (x, x_unit), (y, y_unit) = _split(x_name, x_unit), _split(y_name, y_unit)
        if x == y:
            # Only their units tell them apart.
            x, y = (x_name, y_name) if x else ("", "")
        # x gets some of the room that y leaves, as a date's unit is long.
        room = _LONGEST + min(max(0, _LONGEST - len(y_name)), _MOST_LENT)
        return ColumnNames(
            ColumnName(_markup(x, y, "@rawx"), _markup(x_name, y_name, "@rawx", room), x_unit),
            ColumnName(_markup(y, x, "@y"), _markup(y_name, x_name, "@y"), y_unit),
        )

    def slope_sentence(self, slope: Fraction, run: Fraction = Fraction(1), digits: int = 3) -> str:
        """Says what a slope in the file's units means, over `run` of x. It claims no cause."""
        x, y = self.x.name, self.y.name
        if not slope:
            return say(
                "flat",
                "The line predicts the same {y_name} whatever {x_name} is.",
                x_name=x,
                y_name=y,
            )
        rise = roughly(abs(slope * run), self.y.change, digits)
        if run == 1 and self.y.unit and (one := singular(self.x.unit_text)):
            if slope > 0:
                return say(
                    "each_more",
                    "Each extra {unit} of {x_name} goes with {y_change} more {y_name}.",
                    unit=literal(one),
                    x_name=x,
                    y_change=rise,
                    y_name=y,
                )
            return say(
                "each_less",
                "Each extra {unit} of {x_name} goes with {y_change} less {y_name}.",
                unit=literal(one),
                x_name=x,
                y_change=rise,
                y_name=y,
            )
        if slope > 0:
            return say(
                "higher",
                "Where {x_name} is higher by {x_change}, {y_name} tends to be {y_change} higher.",
                x_name=x,
                x_change=self.x.change(written(run)),
                y_name=y,
                y_change=rise,
            )
        return say(
            "lower",
            "Where {x_name} is higher by {x_change}, {y_name} tends to be {y_change} lower.",
            x_name=x,
            x_change=self.x.change(written(run)),
            y_name=y,
            y_change=rise,
        )


def brief_names(*columns: tuple[str, str, str]) -> list[str]:
    """Markup for each column's (name, unit, symbol), in sentences that name several columns.

    A column goes by its symbol if its name is long, empty or another's too.
    """
    stems = [_split(name, unit)[0] for name, unit, _ in columns]
    return [
        literal(stem) if 0 < len(stem) <= _LONGEST_BRIEF and stems.count(stem) == 1 else symbol
        for stem, (_, _, symbol) in zip(stems, columns, strict=True)
    ]


def _split(name: str, unit: str) -> tuple[str, str]:
    """The name without its unit, and the unit. A bracket such as "(2020)" stays in the name."""
    if not name or name == unit:
        return "", name
    if found := _BRACKETED.fullmatch(name):
        stem, aside = found.groups()
        if aside == unit or is_known_unit(aside):
            return stem, aside
        if unit and aside.endswith(f", {unit}"):
            return f"{stem} ({aside.removesuffix(f', {unit}')})", unit
        # As in "Price ($ thousands)", where the cells' own unit is only part of it.
        return name, ""
    return name, unit


def _markup(name: str, other: str, symbol: str, longest: int = _LONGEST) -> str:
    return literal(shortened(name, other, longest)) if name else symbol


def shortened(name: str, other: str = "", longest: int = _LONGEST) -> str:
    """The name cut to a length, with its closing "(unit)" and what tells it from the other name."""
    unit = found[0] if (found := _SHORT_BRACKET.search(name)) else ""
    head, room = name.removesuffix(unit), longest - len(unit)

    def cut(text: str) -> str:
        words = "".join(wrap(text, room, max_lines=1, placeholder="…"))
        # One long word leaves nothing but the ellipsis.
        return _OPEN_BRACKET.sub("", f"{text[: room - 1]}…" if words == "…" else words)

    short = cut(head)
    if len(head) > room and could_be_either(short, head, other):
        short = cut(from_difference(head, other, room // 2))
    return short + unit


def could_be_either(short: str, name: str, other: str) -> bool:
    """Whether a name was cut before the place where it differs from the other name."""
    return not other.startswith(name) and other.startswith(short.removesuffix("…"))


def from_difference(name: str, other: str, lead: int) -> str:
    """The name from the first word within `lead` characters of where it differs from the other."""
    same = next((at for at, each in enumerate(name) if each != other[at : at + 1]), len(name))
    if (start := same - lead) <= 0:
        return name
    gap = re.search("[ _]", name[start - 1 : same])
    return "…" + name[start - 1 + gap.end() if gap else start :]
