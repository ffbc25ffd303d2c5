"""A caption as it is read aloud."""

import re

from costbowl.core.text.markup import Dialect, TokenKind
from costbowl.core.text.numbers import SUPERSCRIPTS

_SMALL = [
    *["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
    *["eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"],
    "nineteen",
]
_TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_LARGE = {10**12: "trillion", 10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
_LOWER = str.maketrans(SUPERSCRIPTS, "0123456789−")
_SIGNS = {
    ":=": "colon equals",
    "=": "equals",
    "≈": "is about",
    "−": "minus",
    "+": "plus",
    "±": "plus or minus",
    "×": "times",
    "·": "times",
    "/": "over",
    "÷": "divided by",
    "<": "is less than",
    ">": "is more than",
    "≤": "is at most",
    "≥": "is at least",
    "→": "to",
    "²": "squared",
    "½": "one half",
    "Σ": "sigma",
    "σ": "sigma",
    "∂": "d",
    "√": "the root of",
    "%": "percent",
}
# These keep a symbol whole while the signs around it become words.
_OPEN, _CLOSE = "\ue002", "\ue003"


def whole_number(number: int) -> str:
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return _TENS[number // 10] + (f"-{_SMALL[number % 10]}" if number % 10 else "")
    size = next(size for size in _LARGE if number >= size)
    count, rest = divmod(number, size)
    return f"{whole_number(count)} {_LARGE[size]}" + (f" {whole_number(rest)}" if rest else "")


def _number(found: re.Match[str]) -> str:
    whole, _, part = found[0].replace(",", "").partition(".")
    decimals = " ".join(_SMALL[int(digit)] for digit in part)
    return f" {whole_number(int(whole))} " + (f"point {decimals} " if part else "")


def spoken(markup: str, dialect: Dialect) -> str:
    """'x̄ ≈ −1.55' is 'x bar is about minus one point five five'."""
    text = "".join(
        f"{_OPEN}{dialect.symbol(value).spoken}{_CLOSE}" if kind is TokenKind.SYMBOL else value
        for kind, value in dialect.tokens(markup)
        if kind in (TokenKind.TEXT, TokenKind.LITERAL, TokenKind.SYMBOL)
    )
    text = re.sub(
        f"× 10([{SUPERSCRIPTS}]+)", lambda power: f"× 10 to the {power[1].translate(_LOWER)}", text
    )
    text = re.sub(rf"(?<=[\d){_CLOSE}])(?=[{_OPEN}(])", " × ", text)
    text = re.sub(rf"Σ(?=[{_OPEN}(])", " the sum of ", text)
    text = re.sub(r"\|([^|]+)\|", r"the size of \1", text)
    text = re.sub(r"\)(?=²)", ", all", text)
    text = re.sub(r"(?<=\S )\(([^()]*[−+][^()]*)\)(?= [/×])", r"\1, all", text)
    text = re.sub(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?", _number, text)
    text = re.sub("|".join(map(re.escape, _SIGNS)), lambda sign: f" {_SIGNS[sign[0]]} ", text)
    # Piper reads [[…]] as phonemes, so square brackets go with the round ones.
    text = re.sub(rf"[“”()\[\]{_OPEN}{_CLOSE}]", " ", text)
    return re.sub(r" (?=[.,:;?!'’]|-\w)", "", " ".join(text.split()))


def sentences(speech: str) -> list[str]:
    return re.split(r"(?<=[.?!]) ", speech)
