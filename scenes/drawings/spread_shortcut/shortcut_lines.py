"""The derivation of the spread's shortcut: each line of algebra, and the same line in numbers."""

from collections.abc import Sequence
from fractions import Fraction

from costbowl.core.facts.spread_shortcut import SpreadShortcutFacts
from costbowl.core.text.numbers import written
from costbowl.scenes.parts.charts.number_line import SUM_OF_SQUARES

_FIRST = "[[first:data|Σ @x^2]]"
_LAST = "[[last:positive|+ @m @xbar^2]]"

ALGEBRA = (
    f"$= {SUM_OF_SQUARES}$",
    "$= [[sum|Σ]]([[first:data|@x^2]] [[middle:negative|- 2 @xbar @x]] "
    "[[last:positive|+ @xbar^2]])$",
    f"$= {_FIRST} [[middle:negative|- 2 @xbar Σ @x]] {_LAST}$",
    f"$= {_FIRST} [[middle:negative|- 2 @m @xbar^2]] {_LAST}$",
    f"$= {_FIRST} [[middle:negative|- @m @xbar^2]]$",
    f"$= {_FIRST} [[middle:negative|- (Σ @x)^2 \\/ @m]]$",
    "$= [[first:data|@m Σ @x^2]] [[middle:negative|- (Σ @x)^2]]$",
)
# The bracket times itself, as a grid.
GRID_HEADS = "[[muted|times]]", "$@x$", "$-@xbar$"
GRID_ROWS = (
    ("$@x$", "$[[first:data|@x^2]]$", "$[[middle:negative|-@xbar @x]]$"),
    ("$-@xbar$", "$[[middle:negative|-@xbar @x]]$", "$[[last:positive|+@xbar^2]]$"),
)
# On the way to the fourth line: Σx has just been replaced.
SUBSTITUTED = f"$= {_FIRST} [[middle:negative|- 2 @xbar (@m @xbar)]] {_LAST}$"


def arithmetic(facts: SpreadShortcutFacts) -> list[str]:
    """One line for each line of `ALGEBRA`."""
    inputs, write = facts.inputs, facts.write
    first, middle, last = facts.terms
    scaled_first, squared_total, scaled_spread = facts.scaled
    squares = [distance**2 for distance in inputs.distances[: len(inputs.listed)]]
    x_squared, cross, mean_squared = facts.first_row

    def line(shown: Sequence[Fraction], result: Fraction, *terms: str) -> str:
        tags = "first:data", "middle:negative", "last:positive"
        parts = [f"[[{tag}|{term}]]" for tag, term in zip(tags, terms, strict=False)]
        return (
            f"{' '.join(parts)} {write.relation(*shown, result)} [[result:spread|{write(result)}]]"
        )

    spread, lead, count = inputs.spread, write(first), written(inputs.count)
    added = _series([write(square) for square in squares], inputs.count)
    row = write(x_squared), write.term(cross), write.term(mean_squared)
    return [
        f"[[spread|{added}]] {write.relation(*squares, spread)} [[result:spread|{write(spread)}]]",
        f"[[muted|the first]] @x[[muted|:]]  {line(facts.first_row, squares[0], *row)}",
        line(facts.terms, spread, lead, f"− {write(-middle)}", write.term(last)),
        line(facts.terms, spread, lead, f"− 2 × {write.factor(last)}", write.term(last)),
        line((first, last), spread, lead, f"− {write(last)}"),
        line((first, squared_total), spread, lead, f"− {write.factor(squared_total)} / {count}"),
        line(facts.scaled, scaled_spread, write(scaled_first), f"− {write(squared_total)}"),
    ]


def sum_of_squares(facts: SpreadShortcutFacts) -> str:
    """Markup such as 'Σx² = 0.5² + 1² + … + 3² = 28.04'."""
    inputs, write = facts.inputs, facts.write
    added = _series([f"{inputs.write_x.factor(x)}²" for x in inputs.listed], inputs.count)
    total = inputs.total_of_squares
    relation = inputs.write_x.relation(*inputs.listed)
    return f"$Σ @x^2$ {relation} {added} {write.relation(total)} [[first:data|{write(total)}]]"


def plain_sum(facts: SpreadShortcutFacts) -> str:
    """The count, Σx, and the mean as the exact fraction that the terms are worked from."""
    inputs = facts.inputs
    total = inputs.write_total.eq(inputs.total)
    mean = facts.write_mean.eq(inputs.mean)
    return f"@m = {written(inputs.count)},   $Σ @x$ {total},   $@xbar = Σ @x \\/ @m$ {mean}"


def _series(terms: list[str], count: int) -> str:
    return " + ".join(terms if count <= 3 else [*terms[:2], "…", terms[-1]])
