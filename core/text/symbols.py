"""The one table of symbols: how each is set, written and spoken in each notation."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from typing import Literal, NamedTuple

from costbowl.core.errors import did_you_mean
from costbowl.core.text.marks import COMMA
from costbowl.core.text.messages import messages

say = messages(
    "spoken",
    letter="a letter, as it is read aloud",
    first="the first of two letters",
    second="the second of them",
)

Notation = Literal["wb", "theta", "beta"]
# The teacher's own letters, as pairs such as ("cost", "L").
Letters = tuple[tuple[str, str], ...]

_LETTER = re.compile(r"([A-Za-z]{1,4}|[Α-Ωα-ωϑϕℒℓ])(?:_?([0-9])|([₀-₉])|_([a-z]))?")
_SUBSCRIPTS = dict(zip("0123456789aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))


GREEK = {
    "α": say("alpha", "alpha"),
    "β": say("beta", "beta"),
    "γ": say("gamma", "gamma"),
    "η": say("eta", "eta"),
    "θ": say("theta", "theta"),
    "λ": say("lambda", "lambda"),
    "σ": say("sigma", "sigma"),
}
# In Spanish and French, a voice would read a lone y as a word.
_NAMES = {**GREEK, "y": say("y", "y")}


class Symbol(NamedTuple):
    """A symbol as Typst mathematics, as plain text and as speech (markup), with its colour role."""

    typst: str
    plain: str
    spoken: str
    role: str | None = None


class Letter(NamedTuple):
    """A letter or a short name, and the characters of its subscript."""

    base: str
    below: str = ""

    @staticmethod
    def read(text: str) -> "Letter":
        """Parses text such as "η", "a_1" or "RSS". Raises ValueError for anything else."""
        if not (found := _LETTER.fullmatch(text)):
            raise ValueError(
                f'"{text[:20]}" cannot be a symbol. Write a letter such as "η" or "a_1", '
                'or up to four, such as "RSS"'
            )
        below = found[2] or found[3] or found[4] or ""
        return Letter(found[1], unicodedata.normalize("NFKC", below))

    def under(self, mark: str) -> "Letter":
        """The same letter with this mark added to its subscript."""
        return Letter(self.base, self.below + mark)

    def symbol(self, role: str | None = None) -> Symbol:
        """The letter as a `Symbol` in this colour role."""
        base, below = self
        typst = base if len(base) == 1 else f'upright("{base}")'
        lowered = "".join(_SUBSCRIPTS.get(mark, f"_{mark}") for mark in below)
        name = unicodedata.name(base).split()[-1].lower() if not base.isascii() else " ".join(base)
        return Symbol(
            f"{typst}_({' '.join(below)})" if below else typst,
            base + lowered,
            " ".join([_NAMES.get(base, name.replace("lamda", "lambda")), *below]),
            role,
        )


_QUANTITIES = ("slope", "intercept", "count", "cost", "rate", "momentum")
_DEFAULTS: dict[Notation, str] = {
    "wb": "w b m J α β",
    "theta": "θ₁ θ₀ n J α β",
    "beta": "β₁ β₀ n J α γ",
}
# Letters that the lesson uses in every notation.
_FIXED = {
    "x": "the input",
    "y": "the output",
    "u": "the rescaled input",
    "v": "the shifted input",
    "z": "the standardised input",
    "i": "a row's number",
    "j": "a parameter's number",
    "e": "an error",
    "r": "the correlation",
    "R": "R²",
    "s": "the residual standard deviation",
    "σ": "the standard deviation",
    "λ": "the ridge penalty",
    "Σ": "a sum",
}


def letters_of(notation: Notation, own: Letters = ()) -> dict[str, Letter]:
    """Each quantity's letter. Raises ValueError if two quantities would share one."""
    for quantity, _ in own:
        if quantity not in _QUANTITIES:
            raise ValueError(f'unknown key "{quantity}". {did_you_mean(quantity, _QUANTITIES)}')
    chosen = dict(zip(_QUANTITIES, _DEFAULTS[notation].split(), strict=True)) | dict(own)
    letters = {quantity: Letter.read(text) for quantity, text in chosen.items()}
    taken = {Letter(letter): meaning for letter, meaning in _FIXED.items()}
    if notation == "theta":
        taken[Letter("h")] = "the prediction"
    if family := _family(letters):
        taken[Letter(family)] = "the pair of slope and intercept"
    for quantity, letter in letters.items():
        if letter in taken:
            raise ValueError(
                f'"{chosen[quantity]}" would stand for both {taken[letter]} and the {quantity}. '
                "Give one of them another letter"
            )
        taken[letter] = f"the {quantity}"
    return letters


def _family(letters: dict[str, Letter]) -> str | None:
    """The letter that the two parameters share, as θ₀ and θ₁ do."""
    slope, intercept = letters["slope"], letters["intercept"]
    return slope.base if slope.base == intercept.base else None


_Y_HAT = say("y_hat", "y hat")


def _of(function: str, letter: str) -> str:
    return say("function_of", "{formula} of {letter}", formula=function, letter=letter)


def _bar(letter: str) -> str:
    return say("bar", "{letter} bar", letter=letter)


def _prediction(notation: Notation, of: Symbol, family: str | None, indexed: bool) -> Symbol:
    if notation == "theta":
        h = ("h_theta", "hθ") if family == "θ" else ("h", "h")
        return Symbol(f"{h[0]} ({of.typst})", f"{h[1]}({of.plain})", _of("h", of.spoken), "line")
    if indexed:
        return Symbol("hat(y)_i", "ŷᵢ", f"{_Y_HAT} i", "line")
    return Symbol("hat(y)", "ŷ", _Y_HAT, "line")


def _second_slope(letters: dict[str, Letter]) -> Letter:
    """The slope's letter with the first subscript from 2 that is free: w₂, θ₂ or β₂."""
    numbered = (Letter(letters["slope"].base, digit) for digit in "23456789")
    return next(letter for letter in numbered if letter not in letters.values())


def _fitted(notation: Notation, letter: Letter, role: str) -> Symbol:
    """A parameter's symbol for its value in the best line, which in `beta` wears a hat."""
    bare, whole = Letter(letter.base).symbol(), letter.symbol(role)
    if notation != "beta":
        return whole
    return Symbol(
        whole.typst.replace(bare.typst, f"hat({bare.typst})", 1),
        whole.plain.replace(bare.plain, f"{bare.plain}\N{COMBINING CIRCUMFLEX ACCENT}", 1),
        say("hat", "{letter} hat", letter=whole.spoken),
        role,
    )


def _sums_of_squares(notation: Notation, taken: Collection[Letter]) -> dict[str, Symbol]:
    """The residual and total sums of squares and the residual standard error, by their names.

    Where the teacher uses one of a notation's names for something else, the other names serve.
    """
    usual, other = ("SSE", "SST", "s"), ("RSS", "TSS", "RSE")
    if notation == "beta":
        usual, other = other, usual
    names = other if any(Letter(name) in taken for name in usual) else usual
    return {
        key: Letter(name).symbol() for key, name in zip(("RSS", "TSS", "RSE"), names, strict=True)
    }


def phrases(notation: Notation) -> dict[str, str]:
    """The markup of `@model`, `@pair` and their like, whose order depends on the notation."""

    def model(w: str, x: str, b: str) -> str:
        return f"@{w}@{x} + @{b}" if notation == "wb" else f"@{b} + @{w}@{x}"

    return {
        "model": model("w", "x", "b"),
        "modeli": model("w", "xi", "b"),
        "modelfit": model("wfit", "x", "bfit"),
        "rawmodelfit": model("rawwfit", "rawx", "rawbfit"),
        "pair": f"(@w{COMMA} @b)" if notation == "wb" else f"(@b{COMMA} @w)",
    }


@cache
def symbol_table(notation: Notation, input: str = "x", own: Letters = ()) -> dict[str, Symbol]:
    """Every symbol of a notation, by the name that follows @ in markup.

    While x is measured in other units `input` is its letter, and marks the slope and intercept.
    `rawx`, `raww`, `rawb` and `rawyhat` are always those of the file's own units.
    """
    letters, mark = letters_of(notation, own), "" if input == "x" else input
    slope, intercept, family = letters["slope"], letters["intercept"], _family(letters)
    w, b = slope.under(mark).symbol("slope"), intercept.under(mark).symbol("intercept")
    x, xi, raw = Letter(input).symbol(), Letter(input, "i").symbol(), Letter("x").symbol()
    cost = letters["cost"].symbol("cost")
    parameters = (
        [Letter(family, mark).symbol()] if family else [w, b][:: 1 if notation == "wb" else -1]
    )
    both = parameters[0].spoken
    if len(parameters) > 1:
        both = say("both", "{first} and {second}", first=both, second=parameters[1].spoken)
    return {
        **{letter: Letter(letter).symbol() for letter in "yijuvzrs"},
        "x": x,
        "xi": xi,
        "xij": Symbol(f"{input}_i^((j))", f"{input}ᵢ⁽ʲ⁾", f"{input} i j"),
        "xbar": Symbol(f"macron({input})", f"{input}̄", _bar(input), "mean"),
        "yi": Letter("y", "i").symbol(),
        "ybar": Symbol("macron(y)", "ȳ", _bar(_NAMES["y"]), "mean"),
        "yhat": _prediction(notation, x, family, indexed=False),
        "yhati": _prediction(notation, xi, family, indexed=True),
        "w": w,
        "b": b,
        "rawx": raw,
        "rawxbar": Symbol("macron(x)", "x̄", _bar("x"), "mean"),
        "raww": slope.symbol("slope"),
        "rawb": intercept.symbol("intercept"),
        "rawyhat": _prediction(notation, raw, family, indexed=False),
        "wfit": _fitted(notation, slope.under(mark), "slope"),
        "bfit": _fitted(notation, intercept.under(mark), "intercept"),
        "rawwfit": _fitted(notation, slope, "slope"),
        "rawbfit": _fitted(notation, intercept, "intercept"),
        **_sums_of_squares(notation, letters.values()),
        "xtwo": Letter("x", "2").symbol(),
        "wtwo": _second_slope(letters).symbol("second"),
        "wz": slope.under("z").symbol("slope"),
        "bz": intercept.under("z").symbol("intercept"),
        "thetaj": Letter(family or "θ", "j").symbol(),
        "m": letters["count"].symbol(),
        "e": Letter("e").symbol("gap"),
        "ei": Letter("e", "i").symbol("gap"),
        "J": cost,
        "Jof": Symbol(
            f"{cost.typst} ({', '.join(each.typst for each in parameters)})",
            f"{cost.plain}({', '.join(each.plain for each in parameters)})",
            _of(cost.spoken, both),
            "cost",
        ),
        "gradJ": Symbol(
            f"∇{cost.typst}",
            f"∇{cost.plain}",
            say("gradient", "the gradient of {letter}", letter=cost.spoken),
            "cost",
        ),
        "alpha": letters["rate"].symbol("rate"),
        "beta": letters["momentum"].symbol("rate"),
        "lambda": Letter("λ").symbol("rate"),
        "sigma": Letter("σ").symbol("mean"),
        "Rsquared": Symbol("R^2", "R²", say("r_squared", "R squared")),
        "star": Symbol('#text(font: "Libertinus Serif", "★")', "★", say("star", "star"), "best"),
    }
