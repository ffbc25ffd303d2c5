"""The derivation of the spread's shortcut: each line of algebra, and its numbers."""

from fractions import Fraction

from costbowl.core.facts.spread_shortcut import SpreadShortcutFacts
from costbowl.core.text.marks import COMMA
from costbowl.core.text.numbers import written
from costbowl.scenes.parts.charts.number_line import SPREAD, SUM_OF_SQUARES

_FIRST = "[[first:data|Σ @x^2]]"
_LAST = "[[last:positive|+ @m @xbar^2]]"


def _equals(terms: str, times: str = "") -> str:
    return f"{times}[[name|{SPREAD}]] $[[is|=]] {terms}$"


DEFINITION = _equals(SUM_OF_SQUARES)
EXPANDED = _equals(
    "[[sum|Σ]]([[first:data|@x^2]] [[middle:negative|- 2 @xbar @x]] [[last:positive|+ @xbar^2]])"
)
SUMMED = _equals(f"{_FIRST} [[middle:negative|- 2 @xbar Σ @x]] {_LAST}")
SUBSTITUTED = _equals(f"{_FIRST} [[middle:negative|- 2 @xbar (@m @xbar)]] {_LAST}")
DOUBLED = _equals(f"{_FIRST} [[middle:negative|- 2 @m @xbar^2]] {_LAST}")
MERGED = _equals(f"{_FIRST} [[middle:negative|- @m @xbar^2]]")
SHORTCUT = _equals(f"{_FIRST} [[middle:negative|- (Σ @x)^2 \\/ @m]]")
SCALED = _equals("[[first:data|@m Σ @x^2]] [[middle:negative|- (Σ @x)^2]]", "@m × ")
# The bracket times itself, as a grid.
GRID_HEADS = "[[muted|×]]", "$@x$", "$-@xbar$"
GRID_ROWS = (
    ("$@x$", "$[[first:data|@x^2]]$", "$[[middle:negative|-@xbar @x]]$"),
    ("$-@xbar$", "$[[middle:negative|-@xbar @x]]$", "$[[last:positive|+@xbar^2]]$"),
)


def arithmetic(facts: SpreadShortcutFacts) -> tuple[str, str]:
    """`SHORTCUT` and `SCALED` in numbers."""
    inputs, write = facts.inputs, facts.write
    scaled_first, squared_total, scaled_spread = facts.scaled

    def line(first: Fraction, taken: str, result: Fraction) -> str:
        return (
            f"[[first:data|{write(first)}]] [[middle:negative|− {taken}]] "
            f"{write.relation(first, squared_total, result)} [[result:spread|{write(result)}]]"
        )

    share = f"{write.factor(squared_total)} / {written(inputs.count)}"
    return (
        line(inputs.total_of_squares, share, inputs.sxx),
        line(scaled_first, write(squared_total), scaled_spread),
    )


def sum_of_squares(facts: SpreadShortcutFacts) -> str:
    """Markup such as 'Σx² = 0.5² + 1² + … + 3² = 28.04'."""
    inputs, write = facts.inputs, facts.write
    terms = [f"{inputs.write_x.factor(x)}²" for x in inputs.listed]
    added = " + ".join(terms if inputs.count <= 3 else [*terms[:2], "…", terms[-1]])
    relation = inputs.write_x.relation(*inputs.listed)
    return f"$Σ @x^2$ {relation} {added} {write.eq(inputs.total_of_squares, 'first:data')}"


def givens(facts: SpreadShortcutFacts, with_mean: bool) -> str:
    """The count and Σx, and then the mean or (Σx)²."""
    inputs = facts.inputs
    mean, squared = (
        f"@xbar {facts.write_mean.eq(inputs.mean)}",
        f"$(Σ @x)^2$ {facts.write.eq(facts.scaled[1])}",
    )
    total = inputs.write_total.eq(inputs.total)
    known = f"@m = {written(inputs.count)}", f"$Σ @x$ {total}", mean if with_mean else squared
    return f"{COMMA}   ".join(known)
