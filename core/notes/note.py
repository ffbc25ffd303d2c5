"""What the handout says of one clip. All texts are markup."""

from dataclasses import dataclass
from typing import NamedTuple


class Formula(NamedTuple):
    """A formula's name, and its equations as Typst mathematics without the dollar signs."""

    name: str
    equations: tuple[str, ...]


class Working(NamedTuple):
    """A calculation: its heading, the steps before its table, the table, and the steps after.

    The table's first row is its headings. `input` is the letter that @x shows.
    """

    heading: str
    given: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    steps: tuple[str, ...] = ()
    input: str = "x"


@dataclass(frozen=True)
class Note:
    """A clip's explanation, the formulas that it teaches, and its worked sums.

    `needs` are formulas that it builds on, which are printed here unless an earlier note has them.
    """

    text: str
    formulas: tuple[Formula, ...] = ()
    needs: tuple[Formula, ...] = ()
    workings: tuple[Working, ...] = ()
