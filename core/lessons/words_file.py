"""The words file: messages by id, as `costbowl script` prints them and a teacher rewords them."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from textwrap import fill
from typing import Any

from costbowl.core.errors import InputError, did_you_mean
from costbowl.core.lessons.released_words import released_messages
from costbowl.core.lessons.settings import read_toml
from costbowl.core.lessons.theme import TEXT_ROLES
from costbowl.core.text.extraction import Message
from costbowl.core.text.messages import Forms, Phrasebook
from costbowl.core.text.symbols import phrases, symbol_table
from costbowl.core.text.templates import fault_in

FORMAT = 1
_STAMPS = "made_from"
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


def stamp_of(message: Message) -> str:
    """A short hash of the message's English, by which a change to it is noticed."""
    return _stamp(message.english)


def _stamp(forms: Forms) -> str:
    return hashlib.sha256("\n".join(forms.values()).encode()).hexdigest()[:6]


@dataclass(frozen=True)
class WordsFile:
    """A words file's texts by id. `stamps` say which English each was made from.

    Two kinds of text are kept out of `texts`. `unedited` has the languages in which a text is just
    an older one of ours, and `retired` the ids of the teacher's texts that no longer appear.
    """

    texts: dict[str, Forms]
    stamps: dict[str, str]
    unedited: dict[str, list[str]] = field(default_factory=dict)
    retired: tuple[str, ...] = ()

    @staticmethod
    def read(path: Path) -> "WordsFile":
        """Parses the file without checking its texts."""
        scopes = read_toml(path)
        if scopes.pop("format", FORMAT) != FORMAT:
            raise InputError(f"{path} is in a format that this costbowl does not know. Upgrade it.")
        stamps = scopes.pop(_STAMPS, {})
        texts: dict[str, Forms] = {
            key: text if isinstance(text, dict) else {"other": text} for key, text in _by_id(scopes)
        }
        return WordsFile(texts, dict(_by_id(stamps)) if isinstance(stamps, dict) else {})

    def missing(self, known: Mapping[str, Message]) -> Iterator[str]:
        """The ids that it does not translate. A whole sentence left in English is one."""
        for key, message in known.items():
            is_sentence = len(re.findall(r"(?<![{@\w])[A-Za-z]{2,}", message.english["other"])) > 2
            if key not in self.texts or (is_sentence and self.texts[key] == message.english):
                yield key

    def stale(self, known: Mapping[str, Message]) -> Iterator[str]:
        """The ids whose English has changed since their text was made."""
        for key, stamp in self.stamps.items():
            if key in self.texts and key in known and stamp != stamp_of(known[key]):
                yield key


def _by_id(scopes: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for scope, table in scopes.items():
        for name, value in table.items() if isinstance(table, dict) else [("", table)]:
            yield f"{scope}.{name}".strip("."), value


def read_words(path: Path, known: Mapping[str, Message]) -> WordsFile:
    """Reads a teacher's words file. Raises InputError for an unknown id or a bad text.

    A text that was right for the last release is never an error. It is retired if its message has
    gone, or has lost a value that the text uses.
    """
    words, released = WordsFile.read(path), released_messages()
    texts, unedited, retired = {}, {}, []
    for key, forms in words.texts.items():
        now, then = known.get(key), released.get(key)
        if not (now or then):
            raise InputError(f'{path}: there is no message "{key}". {_hint(key, known)}')
        fault = fault_in_forms(forms, now.values) if now else None
        if then and not fault_in_forms(forms, then.values):
            stamp = _stamp(forms)
            if languages := [language for language, old in then.stamps.items() if old == stamp]:
                unedited[key] = languages
                continue
        elif fault:
            raise InputError(f'{path}: in "{key}", {fault}')
        if now and not fault:
            texts[key] = forms
        else:
            retired.append(key)
    unedited = {key: languages for key, languages in unedited.items() if key in known}
    return WordsFile(texts, words.stamps, unedited, tuple(retired))


def _hint(key: str, known: Iterable[str]) -> str:
    offer = did_you_mean(key, known)
    return offer if offer.startswith("Did") else "`costbowl script` prints them all."


def fault_in_forms(forms: Mapping[str, Any], values: Collection[str]) -> str | None:
    """Describes the first mistake in a text with these values and its cure, or gives None."""
    if not all(isinstance(form, str) and form.strip() for form in forms.values()):
        return "write some text, between quotes."
    if "other" not in forms or not forms.keys() <= set(_CATEGORIES):
        return 'write plurals like this: { one = "{count} step", other = "{count} steps" }'
    if len(forms) > 1 and "count" not in values:
        return "there is no {count} to choose a plural by. Write one text."
    if max(map(len, forms.values())) > _LONGEST:
        return f"the text is over {_LONGEST} characters long. Shorten it."
    faults = (fault_in(form, values, _SYMBOLS, TEXT_ROLES) for form in forms.values())
    return next(filter(None, faults), None)


def script_of(messages: Iterable[Message], phrasebook: Phrasebook, order: Iterable[str]) -> str:
    """The words file that `costbowl script` prints: every message as it now stands.

    The clips in `order` come first, then the shared parts.
    """
    known = {message.id: message for message in messages}
    texts = {key: phrasebook.texts.get(key, each.english) for key, each in known.items()}
    # Printing a stale text again does not bring it up to date.
    stamps = {key: stamp_of(each) for key, each in known.items()}
    stamps |= dict.fromkeys(phrasebook.stale, "older")

    def notes(message: Message) -> Iterator[str]:
        if message.id in phrasebook.missing:
            yield "NOT TRANSLATED"
        if message.id in phrasebook.stale:
            stamp = stamp_of(message)
            yield f'OUT OF DATE. Revise it, and under [{_STAMPS}] set its line to "{stamp}".'
        if texts[message.id] != message.english:
            yield f"English: {message.english['other']}"
        yield from (f"{{{value}}}: {meaning}" for value, meaning in message.values.items())

    every_note = {key: list(notes(each)) for key, each in known.items()}
    return as_toml(_HEADER, WordsFile(texts, stamps), known, order, every_note)


def as_toml(
    header: str,
    words: WordsFile,
    known: Iterable[str],
    order: Iterable[str],
    notes: Mapping[str, list[str]],
) -> str:
    """Writes a words file, with each message's notes as comments above it."""
    from tomli_w import dumps

    rank = {scope: index for index, scope in enumerate(order)}

    def place(key: str) -> tuple[int, str, int]:
        scope, name = key.split(".")
        heading_first = [*_HEADING, name].index(name)
        return rank.get(scope, len(rank) + scope[0].isupper()), scope, heading_first

    keys = sorted((key for key in known if key in words.texts), key=place)
    lines = [header]
    for scope, members in groupby(keys, lambda key: key.partition(".")[0]):
        lines.append(f"[{scope}]")
        for key in members:
            for note in notes.get(key, ()):
                lines.append(fill(note, 100, initial_indent="# ", subsequent_indent="#   "))
            forms, name = words.texts[key], key.split(".")[1]
            for category, text in forms.items():
                left = f"{name}.{category}" if len(forms) > 1 else name
                lines.append(left + dumps({"_": text})[1:-1])
        lines.append("")
    lines += ["# Which English each text was made from, so that a change is reported."]
    lines += [f"[{_STAMPS}]", *(f'{key} = "{words.stamps[key]}"' for key in keys), ""]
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
