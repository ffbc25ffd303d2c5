"""Turns a caption into the words that a voice reads aloud."""

import re
from collections.abc import Callable
from functools import cache, partial

from costbowl.core.text.markup import Dialect, literal
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import SUPERSCRIPTS
from costbowl.core.text.symbols import GREEK

say = messages(
    "speech",
    number="a number",
    whole="the part of a number before its decimal mark, in words",
    digits="the digits after it, in words, one by one",
    exponent="the power of ten",
)

_LOWER = str.maketrans(SUPERSCRIPTS, "0123456789−")
_TIMES = say("times", "times")
_SIGNS = {
    ":=": say("becomes", "colon equals"),
    "=": say("equals", "equals"),
    "≈": say("about", "is about"),
    "−": say("minus", "minus"),
    "+": say("plus", "plus"),
    "±": say("plus_or_minus", "plus or minus"),
    "×": _TIMES,
    "·": _TIMES,
    "/": say("over", "over"),
    "÷": say("divided_by", "divided by"),
    "<": say("less", "is less than"),
    ">": say("more", "is more than"),
    "≤": say("at_most", "is at most"),
    "≥": say("at_least", "is at least"),
    "→": say("arrow", "to"),
    "²": say("squared", "squared"),
    "½": say("half", "one half"),
    "∂": say("partial", "d"),
    "√": say("root", "the root of"),
    "%": say("percent_sign", "percent"),
    "Σ": GREEK["σ"],
    **GREEK,
}
# These keep a symbol whole while the signs around it become words.
_OPEN, _CLOSE = "\ue002", "\ue003"
# CLDR's rules spell out nothing from here on.
_UNSPELT = 10**18


@cache
def _speller(language: str) -> Callable[[int], str]:
    """A function that spells out a whole number; where CLDR has no rules, it leaves digits."""
    from unicode_rbnf import RbnfEngine

    family = language.partition("-")[0]
    if family not in RbnfEngine.get_supported_languages():
        return str
    engine = RbnfEngine.for_language(family)

    def spell(number: int) -> str:
        if number >= _UNSPELT:
            return " ".join(spell(int(digit)) for digit in str(number))
        words = engine.format_number(number)
        # Chinese numbers pages with 〇, but counts with 零.
        return words.text_by_ruleset.get("spellout-cardinal", words.text)

    return spell


def spoken(markup: str, dialect: Dialect) -> str:
    """The markup as words: 'x̄ ≈ −1.55' is 'x bar is about minus one point five five'."""
    plain, marks = dialect.plain, dialect.marks
    spell = _speller(dialect.phrasebook.language)
    figure = rf"[0-9]+(?:{re.escape(marks.group)}[0-9]{{2,3}}(?![0-9]))*"
    figure += rf"(?:{re.escape(marks.point)}[0-9]+)?"

    def number(found: re.Match[str]) -> str:
        digits, _, part = found[0].replace(marks.group, "").partition(marks.point)
        whole, decimals = spell(int(digits)), " ".join(spell(int(digit)) for digit in part)
        if not part:
            return whole
        return say("decimal", "{whole} point {digits}", whole=whole, digits=decimals)

    def said(words: Callable[[re.Match[str]], str], found: re.Match[str]) -> str:
        return f" {plain(words(found))} "

    def power(found: re.Match[str]) -> str:
        exponent = found[1].translate(_LOWER)
        return say("power", "times ten to the {exponent}", exponent=exponent)

    text = plain(markup, lambda symbol: _OPEN + plain(symbol.spoken) + _CLOSE)
    rules: dict[str, Callable[[re.Match[str]], str]] = {
        f"× 10([{SUPERSCRIPTS}]+)": power,
        rf"(?<=[\d){_CLOSE}])(?=[{_OPEN}(])": lambda _: "×",
        rf"Σ(?=[{_OPEN}(])": lambda _: say("sum_of", "the sum of"),
        r"\|([^|]+)\|": lambda m: say("size_of", "the size of {formula}", formula=literal(m[1])),
        r"\)²": lambda _: say("all_squared", ", all squared"),
        r"(?<=\S )\(([^()]*[−+][^()]*)\)(?= +[/×])": lambda m: say(
            "bracketed", "{formula}, all", formula=literal(m[1])
        ),
        rf"%({figure})|({figure})\s?%": lambda m: say(
            "percent", "{number} percent", number=literal(m[1] or m[2])
        ),
        rf"([$€£¥₹₩])({figure})": lambda m: literal(f"{m[2]} {m[1]}"),
        rf"−({figure})": lambda m: say("negative", "minus {number}", number=literal(m[1])),
        figure: number,
        "|".join(map(re.escape, _SIGNS)): lambda sign: _SIGNS[sign[0]],
    }
    for pattern, words in rules.items():
        text = re.sub(pattern, partial(said, words), text)
    # Piper reads [[…]] as phonemes, so square brackets go with the round ones.
    text = re.sub(rf"[“”„«»()（）\[\]{_OPEN}{_CLOSE}]", " ", text)
    text = re.sub(r" (?=[.,:;?!'’]|-\w)", "", " ".join(text.split()))
    return re.sub("(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff\uff00-\uffef])", "", text)


def sentences(speech: str) -> list[str]:
    """Splits spoken text into its sentences."""
    return re.split(r"(?<=[.?!]) |(?<=[。？！]) ?(?=.)", speech)
