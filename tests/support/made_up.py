"""A made-up language, as long as German, that shows which words on screen are not messages.

Every vowel is doubled and gets two dots, so a word with a bare vowel was written in code.
"""

import re

from tomli_w import dumps

from costbowl.core.text.extraction import our_messages
from costbowl.core.text.markup import TokenKind

FILE = "made-up.toml"
_VOWELS = {
    bare: dotted + dotted.lower() for bare, dotted in zip("aeiouAEIOU", "äëïöüÄËÏÖÜ", strict=True)
}
_LETTERS = str.maketrans({**_VOWELS, "y": "ÿ", "Y": "Ÿ"})
_MARKUP = re.compile(r"(\{\w+\}|@[A-Za-z]+|\[\[\w+\|)")
# Symbols side by side, as in wx or uy.
_PRODUCT = re.compile(r"(?!by$|my$)[wbxyuvzmnJ]+")


def made_up(template):
    parts = _MARKUP.split(template)
    parts[::2] = [text.translate(_LETTERS) for text in parts[::2]]
    return "".join(parts)


def words_file():
    scopes = {}
    for key, message in our_messages().items():
        scope, name = key.split(".")
        forms = {category: made_up(text) for category, text in message.english.items()}
        scopes.setdefault(scope, {})[name] = forms
    return dumps(scopes)


def prose_of(markup, dialect):
    """What is set as text: in mathematics, that is only what stands between quotes."""
    in_maths, texts = False, []
    for kind, value in dialect.tokens(markup):
        in_maths ^= kind is TokenKind.MATH
        if kind is TokenKind.TEXT and in_maths:
            texts += re.findall(r'(?<!: )"([^"]*)"', value)
        elif kind in (TokenKind.TEXT, TokenKind.LITERAL):
            texts.append(value)
    return " ".join(texts)


def english_in(text, names=()):
    """`names` are the teacher's own, which no message holds."""
    theirs = set(re.findall(r"[^\W\d_]+", " ".join(names)))
    return [
        word
        for word in re.findall(r"[^\W\d_]+", text)
        if word.isascii() and re.search("[aeiouy]", word, re.IGNORECASE)
        if (len(word) > 1 or word in "aA") and word not in theirs and not _PRODUCT.fullmatch(word)
    ]
