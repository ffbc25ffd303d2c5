"""Typesets markup as glyphs. Words, symbols and digits are compiled once and then reused."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple
from unicodedata import category, east_asian_width

from costbowl.core.errors import InputError, WordsError
from costbowl.core.lessons.asset import Asset
from costbowl.core.text.marks import COMMA, FIGURE, Marks
from costbowl.core.text.markup import Dialect, Token, TokenKind
from costbowl.core.text.messages import ids_in
from costbowl.core.text.numbers import SUPERSCRIPTS
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.lettering.glyphs import (
    GlyphCompiler,
    MissingGlyph,
    Outline,
    PlacedOutline,
    quoted,
)
from costbowl.scenes.engine.scoped import Scoped

_SPACE = 0.3
# Letters beyond Latin, Greek and Cyrillic, which the lesson's font knows better than ours do.
_OTHER_SCRIPT = re.compile("[\u0530-\u1cff\u2e80-\ud7ff\uff01-\uff5e]")
_RAISED = re.compile(f"[{SUPERSCRIPTS}]+")
_LOWER = str.maketrans(SUPERSCRIPTS, "0123456789−")
# Ideographs and their punctuation, which have one shape wherever they stand.
_SQUARE = re.compile("([\u3001-\u301f\u3400-\u9fff\uff01-\uff5e])")
_THIN_SPACE, _THIN = "\u202f", "#h(0.17em)"
_OPERATORS = "=≈+−×·<>≤≥→∂Σ"


class Glyph(NamedTuple):
    """An outline placed in a line of type, with the tag and the colour role of its part."""

    outline: Outline
    x: float
    y: float
    tag: str | None
    role: str | None


@dataclass(frozen=True, eq=False)
class TextLayout:
    """One line of type, in ems from the left end of its baseline."""

    text: str
    glyphs: tuple[Glyph, ...]
    width: float
    markup: str = ""

    @cached_property
    def ink(self) -> Box:
        """The bounding box of the glyphs."""
        return ink_of(self.glyphs)

    @cached_property
    def by_role(self) -> dict[str | None, list[Glyph]]:
        """The glyphs, grouped by colour role."""
        roles: dict[str | None, list[Glyph]] = {}
        for glyph in self.glyphs:
            roles.setdefault(glyph.role, []).append(glyph)
        return roles

    def part(self, tag: str) -> Box:
        """The bounding box of the glyphs that have this tag."""
        if not (glyphs := tuple(glyph for glyph in self.glyphs if glyph.tag == tag)):
            raise KeyError(f"No part of {self.text!r} is tagged {tag!r}")
        return ink_of(glyphs)


def ink_of(glyphs: tuple[Glyph, ...]) -> Box:
    """The bounding box of these glyphs, in ems."""
    boxes = [glyph.outline.ink.shifted(glyph.x, glyph.y) for glyph in glyphs]
    return Box.joining(boxes) if boxes else Box(0, 0, 0, 0)


class _Label(NamedTuple):
    """The tag and the colour role that a part of the markup gives its glyphs."""

    tag: str | None = None
    role: str | None = None


class _Piece(NamedTuple):
    """Typst source, and the label of each of its numbered parts."""

    source: str
    labels: tuple[_Label, ...]
    is_users: bool = False


@lru_cache(maxsize=4)
def _cached_compiler(
    font: Asset | None,
) -> Callable[[str, bool], tuple[list[PlacedOutline], float]]:
    """A function that compiles Typst in this font, with a cache that all clips share."""
    compiler = GlyphCompiler(font)

    @lru_cache(maxsize=16384)
    def compiled(source: str, is_users: bool) -> tuple[list[PlacedOutline], float]:
        own = is_users or _OTHER_SCRIPT.search(source)
        return compiler.compile_with_lesson_font(source) if own else compiler.compile(source)

    return compiled


class Typesetter:
    """Lays out markup in one clip's notation and font: `set(markup)` gives a `TextLayout`."""

    def __init__(self, dialect: Dialect, roles: frozenset[str], font: Asset | None) -> None:
        self.dialect, self._roles = dialect, roles
        self._compile = _cached_compiler(font)
        self.set = lru_cache(maxsize=2048)(self._set)
        # The markup that each wrapped row came from, which knows its messages.
        self.wrapped_from: dict[str, str] = {}

    def _set(self, markup: str) -> TextLayout:
        glyphs: list[Glyph] = []
        cursor = 0.0
        for piece in self._pieces(markup):
            placed, width = self._compile_or_explain(piece, markup) if piece else ([], _SPACE)
            for outline, x, y, part in placed:
                assert piece
                glyphs.append(Glyph(outline, cursor + x, y, *piece.labels[part]))
            cursor += width
        return TextLayout(self.dialect.plain(markup), tuple(glyphs), cursor, markup)

    def _compile_or_explain(self, piece: _Piece, markup: str) -> tuple[list[PlacedOutline], float]:
        try:
            return self._compile(piece.source, piece.is_users)
        except MissingGlyph:
            self._check_words_file(markup)
            raise InputError(
                f'The fonts cannot draw every character of "{self.dialect.plain(markup)}". '
                "In the lesson file, set `font` to a font that has them, "
                "or reword it with `x_label` and `y_label`."
            ) from None

    def _check_words_file(self, markup: str) -> None:
        """Raises `WordsError` if the fonts lack a character of the teacher's own wording here."""
        book = self.dialect.phrasebook
        for key in (key for key in ids_in(markup) if key in book.own):
            for character in dict.fromkeys("".join("".join(book.texts[key].values()).split())):
                try:
                    self._compile(f"#{quoted(character)}", False)
                except MissingGlyph:
                    raise WordsError(
                        f'In the words file, "{key}" has the character {character} '
                        f"(U+{ord(character):04X}), which the fonts cannot draw. "
                        "Reword it, or set `font` to a font that has it."
                    ) from None

    def _pieces(self, markup: str) -> Iterator[_Piece | None]:
        """Splits markup into pieces that are compiled separately. None is a space."""
        labels = [_Label()]
        tokens = self.dialect.source_tokens(markup)
        for kind, value in tokens:
            if kind is TokenKind.OPEN:
                labels.append(self._opened(value, labels[-1]))
            elif kind is TokenKind.CLOSE:
                labels.pop()
            elif kind is TokenKind.MATH:
                yield self._maths(tokens, labels[-1])
            elif kind is TokenKind.SYMBOL:
                label = self._of_symbol(value, labels[-1])
                yield _Piece(f"${self.dialect.symbol(value).typst}$", (label,))
            elif kind is TokenKind.LITERAL:
                yield _Piece(f"#{quoted(value)}", (labels[-1],), is_users=True)
            else:
                for text in _runs(self.dialect.marks.local(value).replace("\u200b", "")):
                    yield None if text in " \u00a0" else _Piece(_text_source(text), (labels[-1],))

    def _maths(self, tokens: Iterator[Token], outer: _Label) -> _Piece:
        """Consumes tokens up to a formula's end, and gives its Typst source and parts' labels."""
        labels, open_labels, source = [outer], [outer], ""
        for kind, value in tokens:
            if kind is TokenKind.MATH:
                break
            if kind is TokenKind.OPEN:
                open_labels.append(self._opened(value, open_labels[-1]))
                labels.append(open_labels[-1])
                source += _apart(source) + f"part(#{len(labels) - 1}, "
            elif kind is TokenKind.CLOSE:
                open_labels.pop()
                source += ")"
            elif kind is TokenKind.SYMBOL:
                labels.append(self._of_symbol(value, open_labels[-1]))
                symbol = self.dialect.symbol(value).typst
                source += _apart(source) + f"part(#{len(labels) - 1}, {symbol})"
            elif kind is TokenKind.LITERAL:
                source += quoted(value)
            else:
                source += maths_source(value, self.dialect.marks)
        return _Piece(f"$std.math.display(part(#0, {source}))$", tuple(labels))

    def _opened(self, name: str, outer: _Label) -> _Label:
        tag, _, role = name.partition(":")
        return _Label(tag, role or (tag if tag in self._roles else outer.role))

    def _of_symbol(self, name: str, outer: _Label) -> _Label:
        """A symbol's label: its own colour, and its name as the tag outside any part."""
        return _Label(outer.tag or name, self.dialect.symbol(name).role or outer.role)


def _runs(text: str) -> Iterator[str]:
    """Splits text into words and exponents, to be shaped whole, and single other characters.

    A new number is then made of digits that are already compiled.
    """

    def kind(character: str) -> str:
        if character in SUPERSCRIPTS:
            return "exponent"
        in_word = category(character)[0] in "LM" or character in "'’\u200c\u200d"
        is_wide = east_asian_width(character) in ("W", "F")
        return "word" if (in_word or is_wide) and character != "Σ" else ""

    for whole, run in groupby(text, kind):
        characters = "".join(run)
        yield from filter(None, _SQUARE.split(characters)) if whole else characters


def _apart(source: str) -> str:
    return " " if source[-1:].isalnum() else ""


@lru_cache(maxsize=256)
def _text_source(text: str) -> str:
    """The Typst source of one piece of plain text: a word, an operator or an exponent."""
    if _RAISED.fullmatch(text):
        return f'$""^({text.translate(_LOWER)})$'
    if text == _THIN_SPACE:
        return f"{_THIN}#box()"
    if _SQUARE.fullmatch(text):
        # At the end of a line, Typst would halve a punctuation mark.
        return f"#{quoted(text)}#box()"
    if text in _OPERATORS:
        return f"${text}$"
    return f"#{quoted(text)}"


def maths_source(text: str, marks: Marks) -> str:
    """Rewrites the numbers in a formula so that Typst's mathematics sets them properly."""

    def figure(found: re.Match[str]) -> str:
        if re.fullmatch(r"\d+\.\d+", local := marks.local(found[0])):
            return local
        # A space parts it from a name before it, but after a sign it would show.
        space = "" if text[: found.start()].endswith(("−", "+", "(")) else " "
        # As mathematics, a comma would have a gap after it.
        return f'{space}std.math.class("normal", {quoted(local)})'

    text = FIGURE.sub(figure, text).replace(COMMA, "," if marks.comma == "," else "\\;")
    return _RAISED.sub(lambda raised: f"^({raised[0].translate(_LOWER)})", text)


TYPESETTER: Scoped[Typesetter] = Scoped("typesetter")


def typeset(markup: str) -> TextLayout:
    """Sets markup in the notation and fonts of the clip being played."""
    return TYPESETTER.get().set(markup)


def width_of(markup: str, size: float) -> float:
    """The width of the markup at this type size, in pixels."""
    return typeset(markup).width * size
