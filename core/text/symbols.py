"""The one table of symbols: how each is set, written and spoken in each notation."""

from functools import cache
from typing import Literal, NamedTuple

Notation = Literal["wb", "theta"]


class Symbol(NamedTuple):
    typst: str
    plain: str
    spoken: str
    role: str | None = None


def _inputs(letter: str) -> dict[str, Symbol]:
    return {
        "x": Symbol(letter, letter, letter),
        "xi": Symbol(f"{letter}_i", f"{letter}ᵢ", f"{letter} i"),
        "xij": Symbol(f"{letter}_i^((j))", f"{letter}ᵢ⁽ʲ⁾", f"{letter} i j"),
        "xbar": Symbol(f"macron({letter})", f"{letter}̄", f"{letter} bar", "mean"),
    }


_COMMON = {
    "rawx": Symbol("x", "x", "x"),
    "y": Symbol("y", "y", "y"),
    "yi": Symbol("y_i", "yᵢ", "y i"),
    "ybar": Symbol("macron(y)", "ȳ", "y bar", "mean"),
    "i": Symbol("i", "i", "i"),
    "j": Symbol("j", "j", "j"),
    "z": Symbol("z", "z", "z"),
    "e": Symbol("e", "e", "e", "gap"),
    "ei": Symbol("e_i", "eᵢ", "e i", "gap"),
    "J": Symbol("J", "J", "J", "cost"),
    "gradJ": Symbol("nabla J", "∇J", "the gradient of J", "cost"),
    "alpha": Symbol("alpha", "α", "alpha", "rate"),
    "beta": Symbol("beta", "β", "beta", "rate"),
    "thetaj": Symbol("theta_j", "θⱼ", "theta j"),
    "star": Symbol('#text(font: "Libertinus Serif", "★")', "★", "star", "best"),
}


def _prediction(notation: Notation, of: Symbol, indexed: bool = False) -> Symbol:
    if notation == "theta":
        return Symbol(f"h_theta ({of.typst})", f"hθ({of.plain})", f"h of {of.spoken}", "line")
    if indexed:
        return Symbol("hat(y)_i", "ŷᵢ", "y hat i", "line")
    return Symbol("hat(y)", "ŷ", "y hat", "line")


_BY_NOTATION: dict[Notation, dict[str, Symbol]] = {
    "wb": {
        "w": Symbol("w", "w", "w", "slope"),
        "b": Symbol("b", "b", "b", "intercept"),
        "m": Symbol("m", "m", "m"),
        "Jof": Symbol("J(w, b)", "J(w, b)", "J of w and b", "cost"),
    },
    "theta": {
        "w": Symbol("theta_1", "θ₁", "theta one", "slope"),
        "b": Symbol("theta_0", "θ₀", "theta zero", "intercept"),
        "m": Symbol("n", "n", "n"),
        "Jof": Symbol("J(theta)", "J(θ)", "J of theta", "cost"),
    },
}

# Runs of symbols whose order depends on the notation.
PHRASES: dict[Notation, dict[str, str]] = {
    "wb": {"model": "@w@x + @b", "modeli": "@w@xi + @b", "pair": "(@w, @b)"},
    "theta": {"model": "@b + @w@x", "modeli": "@b + @w@xi", "pair": "(@b, @w)"},
}


@cache
def symbol_table(notation: Notation, rescaled: bool = False) -> dict[str, Symbol]:
    """Once x is measured in other units it is called u, and `rawx` is the file's own x."""
    inputs = _inputs("u" if rescaled else "x")
    return {
        **_COMMON,
        **inputs,
        **_BY_NOTATION[notation],
        "yhat": _prediction(notation, inputs["x"]),
        "yhati": _prediction(notation, inputs["xi"], indexed=True),
        "rawyhat": _prediction(notation, _COMMON["rawx"]),
    }
