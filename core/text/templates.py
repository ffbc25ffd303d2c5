"""The text of a message, as a teacher writes it.

    {name}          a value
    @w              a symbol; within a word, as in me@home, the @ is text
    [[slope|text]]  text in a colour of the theme
    {{ }} @@        those characters themselves

Everything else is text, dollar signs included: formulas come as values.
"""

import re
from collections.abc import Collection, Iterator
from enum import Enum, auto

from costbowl.core.errors import did_you_mean

_PIECE = re.compile(
    r"(?P<ESCAPE>\{\{|\}\}|@@)|\{(?P<VALUE>\w*)\}|@(?P<SYMBOL>[A-Za-z]+)"
    r"|\[\[(?P<OPEN>\w*)\||(?P<CLOSE>\]\])|(?P<STRAY>[{}]|\[\[)"
    r"|(?P<TEXT>[A-Za-z][A-Za-z0-9._-]*(?:@[A-Za-z]+)?|.)",
    re.DOTALL,
)


class Piece(Enum):
    """The kinds of piece in a template."""

    TEXT = auto()
    ESCAPE = auto()
    VALUE = auto()
    SYMBOL = auto()
    OPEN = auto()
    CLOSE = auto()
    STRAY = auto()


def pieces(template: str) -> Iterator[tuple[Piece, str]]:
    """Splits a template into text, values, symbols and tags. Escapes come as text."""
    text = ""
    for found in _PIECE.finditer(template):
        kind, value = Piece[str(found.lastgroup)], found[str(found.lastgroup)]
        if kind in (Piece.TEXT, Piece.ESCAPE):
            text += value[0] if kind is Piece.ESCAPE else value
            continue
        if text:
            yield Piece.TEXT, text
        text = ""
        yield kind, value
    if text:
        yield Piece.TEXT, text


def fault_in(
    template: str, values: Collection[str], symbols: Collection[str], roles: Collection[str]
) -> str | None:
    """Describes the template's first mistake and its cure, or gives None."""
    if odd := re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff]", template):
        return f"it holds the unprintable character U+{ord(odd[0]):04X}. Delete that."
    depth = 0
    for kind, name in pieces(template):
        depth += (kind is Piece.OPEN) - (kind is Piece.CLOSE)
        if kind is Piece.VALUE and name not in values:
            hint = did_you_mean(name, values) if values else "This message has no values."
            return f"there is no value {{{name}}}. {hint}"
        if kind is Piece.SYMBOL and name not in symbols:
            return f"there is no symbol @{name}. {did_you_mean(name, symbols)} For an @, write @@."
        if kind is Piece.OPEN and name not in roles:
            return f'there is no colour "{name}". {did_you_mean(name, roles)}'
        if kind is Piece.STRAY and name != "[[":
            return f"a {name} stands alone. Write a value as {{name}}, and a brace as {name * 2}."
        if kind is Piece.STRAY or depth < 0:
            break
    else:
        if not depth:
            return None
    return "its [[ and ]] do not pair up. Write coloured text as [[slope|text]]."
