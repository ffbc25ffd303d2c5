"""Every word that a student sees or hears is a message: an id, its English, and named values.

    say = messages("BowlDescent", rest="the cost at which the marble stops")
    say("rests", "It rests where @J is {rest}.", rest=write(cost))
    say("took", "It took {count} step.", "It took {count} steps.", count=steps)

`say` gives markup that holds the message unworded. A `Dialect` words it, so constants and facts
may hold messages, and nothing depends on a current language.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Protocol

from costbowl.core.text.numbers import written

# Templates by plural category. One without a plural has "other" alone.
Forms = Mapping[str, str]

_OPEN, _NEXT, _CLOSE = "\ue010", "\ue011", "\ue012"
_INNERMOST = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_ID = re.compile(f"{_OPEN}([^{_NEXT}]*)")


class Say(Protocol):
    """The function with which a file declares and uses its messages."""

    def __call__(
        self, name: str, english: str, plural: str = "", /, **values: str | int | Fraction
    ) -> str:
        """Markup of the message with this name, English and values.

        Values are markup, or numbers to write in full. `count` chooses the plural.
        """


def messages(scope: str, /, **explained: str) -> Say:
    """Makes the `say` of one file, whose message ids begin with `scope`.

    `explained` tells a teacher of values that the glossary lacks.
    """

    def say(name: str, english: str, plural: str = "", /, **values: str | int | Fraction) -> str:
        named = (
            f"{key}={value if isinstance(value, str) else written(value)}"
            for key, value in values.items()
        )
        return _OPEN + _NEXT.join((f"{scope}.{name}", english, plural, *named)) + _CLOSE

    return say


def ids_in(markup: str) -> list[str]:
    """The ids of the messages in this markup, outermost first."""
    return _ID.findall(markup)


@dataclass(frozen=True)
class Phrasebook:
    """A language, and the texts by message id that replace our English.

    `own` has the ids that the teacher reworded, and `replaced` our translations of those. `missing`
    and `stale` are the messages that the teacher's file lacks, or made from an older English.
    `retired` are the teacher's texts whose message has gone.
    """

    language: str = "en"
    texts: Mapping[str, Forms] = field(default_factory=dict, hash=False)
    own: tuple[str, ...] = ()
    replaced: Mapping[str, Forms] = field(default_factory=dict, hash=False, repr=False)
    missing: tuple[str, ...] = ()
    stale: tuple[str, ...] = ()
    # The ids that `resolve` has met, by which a build knows which clips a rewording reaches.
    used: set[str] = field(default_factory=set, compare=False, repr=False)
    retired: tuple[str, ...] = ()

    def without_own(self) -> "Phrasebook":
        """A copy with our texts in place of the teacher's."""
        ours = {key: forms for key, forms in self.texts.items() if key not in self.own}
        return Phrasebook(self.language, {**ours, **self.replaced})

    def resolve(self, markup: str, fill: Callable[[str, dict[str, str], bool], str]) -> str:
        """Replaces each message in the markup by its text in this language.

        `fill` makes markup of a template and its values, told whether it is in mathematics.
        """

        def worded(found: re.Match[str]) -> str:
            """One message in this language, in the form for its count, with its values in."""
            key, english, plural, *named = found[1].split(_NEXT)
            values = dict(pair.split("=", 1) for pair in named)
            count = values.get("count", "")
            self.used.add(key)
            if forms := self.texts.get(key):
                template = forms.get(self._category(count)) if len(forms) > 1 else None
                template = forms["other"] if template is None else template
            else:
                template = plural if plural and count != "1" else english
            return fill(template, values, found.string.count("$", 0, found.start()) % 2 == 1)

        while _OPEN in markup:
            markup = _INNERMOST.sub(worded, markup)
        return markup

    def _category(self, count: str) -> str:
        from babel import Locale

        if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", digits := count.replace(",", "")):
            return "other"
        return Locale.parse(self.language, sep="-").plural_form(Decimal(digits))
