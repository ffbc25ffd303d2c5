"""The words file: messages by id, as `costbowl script` prints them and a teacher rewords them."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path
from textwrap import fill
from typing import Any

from costbowl.core.errors import InputError, did_you_mean
from costbowl.core.lessons.settings import read_toml
from costbowl.core.lessons.theme import TEXT_ROLES
from costbowl.core.text.extraction import Message
from costbowl.core.text.messages import Forms, Phrasebook
from costbowl.core.text.symbols import phrases, symbol_table
from costbowl.core.text.templates import fault_in

FORMAT = 1
_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_LONGEST = 2000
_HEADING = ("title", "question", "teaches")
_SYMBOLS = [*symbol_table("wb"), *phrases("wb")]
_HEADER = f"""\
# Every word of the lesson. Save this as words.toml, set words = "words.toml" in lesson.toml, and
# reword what you like. Delete the rest, so that it follows later versions of costbowl.
#   {{name}}           a figure or a name from your data; each is explained above its message
#   @w @b @J @alpha  a symbol, in the lesson's notation and colour
#   [[slope|text]]   text in a colour of the theme
#   {{{{ }}}} @@         those characters themselves
# Some messages are for other data or settings than yours, such as a tie or another cost.
format = {FORMAT}
"""


def read_words(path: Path, known: Mapping[str, Message]) -> dict[str, Forms]:
    scopes = read_toml(path)
    if scopes.pop("format", FORMAT) != FORMAT:
        raise InputError(f"{path} is in a format that this costbowl does not know. Upgrade it.")
    texts: dict[str, Forms] = {}
    for scope, table in scopes.items():
        named = table.items() if isinstance(table, dict) else [("", table)]
        for name, text in named:
            key = f"{scope}.{name}".strip(".")
            if key not in known:
                raise InputError(f'{path}: there is no message "{key}". {_hint(key, known)}')
            forms = text if isinstance(text, dict) else {"other": text}
            if fault := fault_in_forms(forms, known[key]):
                raise InputError(f'{path}: in "{key}", {fault}')
            texts[key] = forms
    return texts


def _hint(key: str, known: Iterable[str]) -> str:
    offer = did_you_mean(key, known)
    return offer if offer.startswith("Did") else "`costbowl script` prints them all."


def fault_in_forms(forms: Mapping[str, Any], message: Message) -> str | None:
    if not all(isinstance(form, str) and form.strip() for form in forms.values()):
        return "write some text, between quotes."
    if "other" not in forms or not forms.keys() <= set(_CATEGORIES):
        return 'write plurals like this: { one = "{count} step", other = "{count} steps" }'
    if len(forms) > 1 and "count" not in message.values:
        return "there is no {count} to choose a plural by. Write one text."
    if max(map(len, forms.values())) > _LONGEST:
        return f"the text is over {_LONGEST} characters long. Shorten it."
    faults = (fault_in(form, message.values, _SYMBOLS, TEXT_ROLES) for form in forms.values())
    return next(filter(None, faults), None)


def script_of(messages: Iterable[Message], phrasebook: Phrasebook, order: Iterable[str]) -> str:
    """The words as they now stand. The clips in `order` come first, then the shared parts."""
    from tomli_w import dumps

    rank = {scope: index for index, scope in enumerate(order)}

    def place(message: Message) -> tuple[int, str]:
        scope = message.id.partition(".")[0]
        return rank.get(scope, len(rank) + scope[0].isupper()), scope

    def heading_first(message: Message) -> int:
        return [*_HEADING, name := message.id.partition(".")[2]].index(name)

    lines = [_HEADER]
    for (_, scope), members in groupby(sorted(messages, key=place), place):
        lines.append(f"[{scope}]")
        for message in sorted(members, key=heading_first):
            for value, meaning in message.values.items():
                note = f"{{{value}}}: {meaning}"
                lines.append(fill(note, 100, initial_indent="# ", subsequent_indent="#   "))
            forms, name = (
                phrasebook.texts.get(message.id, message.english),
                message.id.split(".")[1],
            )
            for category, text in forms.items():
                key = f"{name}.{category}" if len(forms) > 1 else name
                lines.append(key + dumps({"_": text})[1:-1])
        lines.append("")
    return "\n".join(lines)


def in_ascii(script: str) -> str:
    """The same TOML, in characters that no code page can garble."""
    return "".join(
        each
        if each.isascii()
        else f"\\u{code:04X}"
        if (code := ord(each)) <= 0xFFFF
        else f"\\U{code:08X}"
        for each in script
    )
