"""The markup that captions, labels and formulas are written in.

    @w, @xbar, @model   a symbol or phrase from `symbols`, in the lesson's notation
    $...$               Typst mathematics, in which symbols and tags work too
    [[tag|...]]         a named part; a tag that is a theme role takes its colour
    [[tag:role|...]]    a named part with a colour
    literal(text)       a user's text, which nothing interprets
    say(id, text)       a message, which the lesson's phrasebook may replace: see `messages`

Everything else is plain text, in which numbers are written as in English: see `marks`.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from costbowl.core.text.breaks import SPARE_SPACE
from costbowl.core.text.marks import Marks, as_typed, marks_of
from costbowl.core.text.messages import Phrasebook
from costbowl.core.text.symbols import Letters, Notation, Symbol, phrases, symbol_table
from costbowl.core.text.templates import Piece, pieces

_TOKEN = re.compile(
    r"\ue000(?P<LITERAL>[0-9a-f]*)\ue001|@(?P<SYMBOL>[A-Za-z]+)|\[\[(?P<OPEN>[\w:]+)\|"
    r"|(?P<CLOSE>\]\])|(?P<MATH>\$)"
)


class TokenKind(Enum):
    """The kinds of token in markup."""

    TEXT = auto()
    LITERAL = auto()
    SYMBOL = auto()
    OPEN = auto()
    CLOSE = auto()
    MATH = auto()


class Token(NamedTuple):
    """One piece of markup: text, a symbol's name, a tag's start or end, or a $."""

    kind: TokenKind
    value: str


def literal(text: str) -> str:
    """Markup that stands for exactly this text. As hex, no character of it can act."""
    return _verbatim(" ".join(text.split()))


def _verbatim(text: str) -> str:
    return f"\ue000{text.encode().hex()}\ue001"


def _filled(template: str, values: dict[str, str], in_maths: bool) -> str:
    return "".join(values.get(name, markup) for name, markup in _compiled(template, in_maths))


@lru_cache(maxsize=4096)
def _compiled(template: str, in_maths: bool) -> list[tuple[str, str]]:
    """Splits a template into pairs of a value's name or of markup, the other being empty."""

    def text(words: str) -> str:
        if in_maths:
            return _verbatim(words)
        return re.sub("[$@]", lambda sign: _verbatim(sign[0]), as_typed(words))

    forms = {Piece.SYMBOL: "@{}", Piece.OPEN: "[[{}|"}
    compiled = []
    for kind, value in pieces(" ".join(filter(None, re.split(r"[ \t\r\n]", template)))):
        markup = text(value) if kind is Piece.TEXT else forms.get(kind, "{}").format(value)
        compiled.append((value, "") if kind is Piece.VALUE else ("", markup))
    return compiled


@dataclass(frozen=True)
class Dialect:
    """Interprets markup in one notation and language. `input` is the letter that @x shows."""

    notation: Notation = "wb"
    input: str = "x"
    letters: Letters = ()
    phrasebook: Phrasebook = field(default_factory=Phrasebook)

    def symbol(self, name: str) -> Symbol:
        """The symbol that @name stands for."""
        return symbol_table(self.notation, self.input, self.letters)[name]

    def worded(self, markup: str) -> str:
        """The same markup with its messages put into words."""
        return SPARE_SPACE.sub("", self.phrasebook.resolve(markup, _filled))

    @property
    def marks(self) -> Marks:
        """The language's marks in numbers."""
        return marks_of(self.phrasebook.language)

    def tokens(self, markup: str) -> Iterator[Token]:
        """Splits markup into tokens, with its messages worded and its numbers localised."""
        for kind, value in self.source_tokens(markup):
            yield Token(kind, self.marks.local(value) if kind is TokenKind.TEXT else value)

    def source_tokens(self, markup: str) -> Iterator[Token]:
        """As `tokens`, but with numbers still in English marks."""
        markup, runs = self.worded(markup), phrases(self.notation)
        position = 0
        for match in _TOKEN.finditer(markup):
            if match.start() > position:
                yield Token(TokenKind.TEXT, markup[position : match.start()])
            position = match.end()
            name = str(match.lastgroup)
            kind, value = TokenKind[name], match[name]
            if kind is TokenKind.LITERAL:
                yield Token(kind, bytes.fromhex(value).decode())
            elif kind is TokenKind.SYMBOL and value in runs:
                yield from self.source_tokens(runs[value])
            else:
                yield Token(kind, value)
        if position < len(markup):
            yield Token(TokenKind.TEXT, markup[position:])

    def plain(self, markup: str, write: Callable[[Symbol], str] = attrgetter("plain")) -> str:
        """The markup as Unicode text, for subtitles, transcripts and the terminal."""
        return "".join(
            write(self.symbol(value)) if kind is TokenKind.SYMBOL else value
            for kind, value in self.tokens(markup)
            if kind in (TokenKind.TEXT, TokenKind.LITERAL, TokenKind.SYMBOL)
        )
