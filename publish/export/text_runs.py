"""Markup as the runs of text and symbols that the handout's template sets."""

import re
from collections.abc import Iterator

from costbowl.core.errors import printable
from costbowl.core.lessons.style import Style
from costbowl.core.lessons.theme import TEXT_ROLES
from costbowl.core.text.markup import Dialect, Token, TokenKind
from costbowl.scenes.engine.lettering.glyphs import GlyphCompiler, MissingGlyph, quoted
from costbowl.scenes.engine.lettering.typeset import maths_source


class TextRuns:
    """Converts markup to runs, and remembers every character that it has met.

    A run has a colour `role`, and either `text` or the `maths` of a symbol or a formula.
    """

    def __init__(self, style: Style) -> None:
        self._style = style
        self._characters: set[str] = set()

    def __call__(self, markup: str, dialect: Dialect | None = None) -> list[dict[str, str | None]]:
        """Splits markup into runs of text and of maths, each with its colour role."""
        dialect = dialect or self._style.dialect()
        runs: list[dict[str, str | None]] = []
        roles: list[str | None] = [None]
        tokens = dialect.source_tokens(markup)
        for kind, value in tokens:
            if kind is TokenKind.OPEN:
                role = value.rpartition(":")[2]
                roles.append(role if role in TEXT_ROLES else roles[-1])
            elif kind is TokenKind.CLOSE:
                roles.pop()
            elif kind is TokenKind.SYMBOL:
                symbol = dialect.symbol(value)
                runs.append({"maths": symbol.typst, "role": symbol.role or roles[-1]})
            elif kind is TokenKind.MATH:
                runs.append({"maths": self._formula(tokens, dialect), "role": roles[-1]})
            elif value:
                text = printable(dialect.marks.local(value) if kind is TokenKind.TEXT else value)
                self._characters.update("".join(text.split()))
                # A symbol, its sign and its value stay on one line.
                text = re.sub(" ([=≈×]) ", "\xa0\\1\xa0", text).replace("∂", "∂\N{WORD JOINER}")
                runs.append({"text": text, "role": roles[-1]})
        return runs

    def _formula(self, tokens: Iterator[Token], dialect: Dialect) -> str:
        """Typst mathematics of the tokens up to the closing $. A user's text is a string in it."""
        source = ""
        for kind, value in tokens:
            if kind is TokenKind.MATH:
                break
            if kind is TokenKind.SYMBOL:
                symbol = dialect.symbol(value)
                gap = " " * source[-1:].isalnum()
                source += f'{gap}tinted(#"{symbol.role or "text"}", {symbol.typst})'
            elif kind is TokenKind.LITERAL:
                self._characters.update("".join(printable(value).split()))
                source += quoted(printable(value))
            elif kind is TokenKind.TEXT:
                source += maths_source(value, dialect.marks)
            elif kind is TokenKind.OPEN:
                # A part stays one term, as in the clips, so that it can be a numerator.
                source += " " * source[-1:].isalnum() + 'tinted(#"text", '
            else:
                source += ")"
        return source

    def missing_character(self) -> str | None:
        """The first character met that no font has, which Typst would print as an empty box."""
        compiler = GlyphCompiler(self._style.font)
        for character in sorted(each for each in self._characters if not each.isascii()):
            try:
                compiler.compile_with_lesson_font(f"#{quoted(character)}")
            except MissingGlyph:
                return character
        return None
