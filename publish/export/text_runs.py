"""Markup as the runs of text and symbols that the handout's template sets."""

import re

from costbowl.core.errors import printable
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import TEXT_ROLES
from costbowl.core.text.markup import Dialect, TokenKind
from costbowl.scenes.engine.lettering.glyphs import GlyphCompiler, MissingGlyph, quoted


class TextRuns:
    """Converts markup to runs, and remembers every character that it has met.

    A run has a colour `role`, and either `text` or the `maths` of one of our symbols.
    """

    def __init__(self, style: Style) -> None:
        self._style = style
        self._characters: set[str] = set()

    def __call__(self, markup: str, dialect: Dialect | None = None) -> list[dict[str, str | None]]:
        dialect = dialect or self._style.dialect()
        runs: list[dict[str, str | None]] = []
        roles: list[str | None] = [None]
        for kind, value in dialect.tokens(markup):
            if kind is TokenKind.OPEN:
                role = value.rpartition(":")[2]
                roles.append(role if role in TEXT_ROLES else roles[-1])
            elif kind is TokenKind.CLOSE:
                roles.pop()
            elif kind is TokenKind.SYMBOL:
                symbol = dialect.symbol(value)
                runs.append({"maths": symbol.typst, "role": symbol.role or roles[-1]})
            elif kind is not TokenKind.MATH:
                text = printable(value)
                self._characters.update("".join(text.split()))
                # A symbol, its sign and its value stay on one line.
                runs.append({"text": re.sub(" ([=≈×]) ", "\xa0\\1\xa0", text), "role": roles[-1]})
        return runs

    def missing_character(self) -> str | None:
        """The first character met that no font has, which Typst would print as an empty box."""
        compiler = GlyphCompiler(self._style.font)
        for character in sorted(each for each in self._characters if not each.isascii()):
            try:
                compiler.compile_with_lesson_font(f"#{quoted(character)}")
            except MissingGlyph:
                return character
        return None
