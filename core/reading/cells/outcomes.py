"""Reads a column of two words, such as pass and fail, as 1 and 0."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from costbowl.core.errors import InputError
from costbowl.core.maths.column import Column
from costbowl.core.reading.cells.column import Cells, MarkFinder, Quantity
from costbowl.core.reading.cells.kinds import Kind
from costbowl.core.reading.cells.numerals import folded, quote

_YES = re.compile(
    r"y(?:es)?|t(?:rue)?|p(?:ass(?:ed)?)?|success(?:ful)?|pos(?:itive)?|w(?:in|on)|present|on|hit"
    r"|admit(?:ted)?|accept(?:ed)?|approved|survived|alive|correct|s[ií]|oui|ja|verdadero|vrai|wahr"
    r"|aprobado|réussi|admis|bestanden|是|及格|合格|通过"
)
_NO = re.compile(
    r"no?|f(?:alse)?|fail(?:ed|ure)?|neg(?:ative)?|los[est]|absent|off|miss|reject(?:ed)?|denied"
    r"|died|dead|incorrect|wrong|non|nein|falso|faux|falsch|suspenso|échoué|durchgefallen|否"
    r"|(?:no[nt]?|nicht|did not)[ _-].+|[不未].+"
)


class OutcomeWords(NamedTuple):
    """The word that counts as 0 and the one that counts as 1, as the file spells them."""

    no: str
    yes: str


@dataclass(frozen=True, eq=False)
class OutcomeKind(Kind):
    """The kind of one column, whose cells are these two words."""

    words: OutcomeWords = OutcomeWords("", "")  # noqa: RUF009

    def fits(self, cell: str) -> bool:
        """Whether the cell is one of the two words."""
        return bool(self.matches(cell))


def leaning(word: str) -> int:
    """1 for a word that usually means yes, −1 for one that means no, and 0 for any other."""
    key = folded(word)
    return 1 if _YES.fullmatch(key) else -1 if _NO.fullmatch(key) else 0


def as_digit(word: str) -> str:
    """The word without its case, or "1" for true and "0" for false, which `positive` may mix."""
    return {"true": "1", "false": "0"}.get(folded(word), folded(word))


def outcome_kind(found: Sequence[str], label: str, positive: str | None) -> OutcomeKind:
    """The kind of a column that holds these two words.

    The one that counts as 1 is `positive`, or the one that means yes, or the later in the alphabet.
    """
    no, yes = sorted(found, key=lambda word: (leaning(word), folded(word)))
    if positive is not None and as_digit(positive) != as_digit(yes):
        if as_digit(positive) != as_digit(no):
            raise InputError(
                f"`positive` is {quote(positive)}, but {label} holds {quote(no)} and {quote(yes)}. "
                "Set it to one of those."
            )
        no, yes = yes, no
    words, codes = OutcomeWords(no, yes), {folded(no): 0, folded(yes): 1}
    return OutcomeKind(
        "two words", lambda cell: folded(cell) in codes, partial(_read, words, codes), words
    )


def _read(words: OutcomeWords, codes: dict[str, int], cells: Cells, _: MarkFinder) -> Quantity:
    spellings: dict[str, int] = {}
    for cell in dict.fromkeys(cells.texts):
        if folded(cell) not in codes:
            raise cells.is_not(cells.texts.index(cell), f"{quote(words.yes)} or {quote(words.no)}")
        spellings[cell] = codes[folded(cell)]
    return Quantity(Column(tuple(map(spellings.__getitem__, cells.texts)), 1))
