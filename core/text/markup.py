"""The markup that captions, labels and formulas are written in.

    @w, @xbar, @model   a symbol or phrase from `symbols`, in the lesson's notation
    $...$               Typst mathematics, in which symbols and tags work too
    [[tag|...]]         a named part; a tag that is a theme role takes its colour
    [[tag:role|...]]    a named part with a colour
    literal(text)       a user's text, which nothing interprets

Everything else is plain text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from costbowl.core.text.symbols import PHRASES, Notation, Symbol, symbol_table

_TOKEN = re.compile(
    r"\ue000(?P<LITERAL>[0-9a-f]*)\ue001|@(?P<SYMBOL>[A-Za-z]+)|\[\[(?P<OPEN>[\w:]+)\|"
    r"|(?P<CLOSE>\]\])|(?P<MATH>\$)"
)


class TokenKind(Enum):
    TEXT = auto()
    LITERAL = auto()
    SYMBOL = auto()
    OPEN = auto()
    CLOSE = auto()
    MATH = auto()


class Token(NamedTuple):
    kind: TokenKind
    value: str


def literal(text: str) -> str:
    """Markup that stands for exactly this text. As hex, no character of it can act."""
    return f"\ue000{' '.join(text.split()).encode().hex()}\ue001"


@dataclass(frozen=True)
class Dialect:
    """Markup as one clip reads it: in a notation, with x or its rescaled stand-in."""

    notation: Notation = "wb"
    rescaled: bool = False

    def symbol(self, name: str) -> Symbol:
        return symbol_table(self.notation, self.rescaled)[name]

    def tokens(self, markup: str) -> Iterator[Token]:
        position = 0
        for match in _TOKEN.finditer(markup):
            if match.start() > position:
                yield Token(TokenKind.TEXT, markup[position : match.start()])
            position = match.end()
            name = str(match.lastgroup)
            kind, value = TokenKind[name], match[name]
            if kind is TokenKind.LITERAL:
                yield Token(kind, bytes.fromhex(value).decode())
            elif kind is TokenKind.SYMBOL and value in PHRASES[self.notation]:
                yield from self.tokens(PHRASES[self.notation][value])
            else:
                yield Token(kind, value)
        if position < len(markup):
            yield Token(TokenKind.TEXT, markup[position:])

    def plain(self, markup: str) -> str:
        """As Unicode text, for subtitles, transcripts and the terminal."""
        return "".join(
            self.symbol(value).plain if kind is TokenKind.SYMBOL else value
            for kind, value in self.tokens(markup)
            if kind in (TokenKind.TEXT, TokenKind.LITERAL, TokenKind.SYMBOL)
        )
