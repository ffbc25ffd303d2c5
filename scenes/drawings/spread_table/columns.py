"""The three columns of the spread's table, in the colours of their pictures."""

from fractions import Fraction

from costbowl.core.facts.spread_table import SpreadTableFacts
from costbowl.core.lessons.theme import sign_role
from costbowl.core.text.numbers import Format

INPUT, DISTANCE, SQUARE = range(3)
_HEADS = "$@x$", "$@x - @xbar$", "$[[square:spread|(@x - @xbar)^2]]$"


def spread_columns(facts: SpreadTableFacts) -> list[list[str]]:
    """Each is its head, its cells and its total. Every number is tagged `value`."""

    def tagged(column: int, value: Fraction, write: Format, text: str) -> str:
        role = ("data", sign_role(write.round(value)), "spread")[column]
        return f"[[value:{role}|{text}]]"

    return [
        [
            _HEADS[column],
            *(tagged(column, cell, write, write.fixed(cell)) for cell in cells),
            tagged(column, total, write_total, write_total(total)),
        ]
        for column, (cells, total, write, write_total) in enumerate(facts.inputs.columns)
    ]
