"""The kinds of cell: how each is recognised, and how a column of it becomes numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from costbowl.core.reading.cells import dates, durations, measures
from costbowl.core.reading.cells.column import Cells, MarkFinder, Quantity
from costbowl.core.reading.cells.numerals import UNSAVED, is_missing, is_number, without_flag
from costbowl.core.reading.refusals import RowError

SAVE_FORMULAS = "Open the workbook in a spreadsheet program, recalculate it and save it."


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of cell, such as numbers or dates, with the functions that match and read it."""

    noun: str
    matches: Callable[[str], object]
    read: Callable[[Cells, MarkFinder], Quantity] | None = None

    @property
    def has_values(self) -> bool:
        """Whether a column of this kind can be x or y."""
        return self.read is not None

    def fits(self, cell: str) -> bool:
        """Whether the cell is of this kind."""
        return holds(cell) is self


def _is_plain_or_marked(cell: str) -> bool:
    """A letter may be a unit as well as a flag, so only its column can tell: see `kind_of`."""
    return is_number(cell if cell[-1].isalpha() else without_flag(cell))


# A cell is of the first kind that it matches.
_KINDS = (
    NOTHING := Kind("no numbers", is_missing),
    NUMBER := Kind("numbers", _is_plain_or_marked, measures.read_numbers),
    DURATION := Kind("durations", durations.DURATION.fullmatch, durations.read_durations),
    DATE := Kind("dates", partial(re.fullmatch, dates.DATE), dates.read_dates),
    MEASURE := Kind("numbers with units", measures.split_measure, measures.read_measures),
    FORMULA := Kind("formulas with no saved value", UNSAVED.__eq__, measures.read_numbers),
    TEXT := Kind("text", bool),
)


@lru_cache(maxsize=1 << 16)
def holds(cell: str) -> Kind:
    """The kind of one cell."""
    return next(kind for kind in _KINDS if kind.matches(cell))


def is_value(cell: str) -> bool:
    """Whether the cell is a number, a date or anything else that can be fitted."""
    return holds(cell).has_values


def is_words(cell: str, among: Kind = NUMBER) -> bool:
    """Whether the cell is text, and not a mistyped number such as '2.4.5' or '1O'.

    '2020 sales' is words, unless it stands among other numbers with units.
    """
    if holds(cell) is not TEXT and (holds(cell) is not MEASURE or among is MEASURE):
        return False
    return without_flag(cell) == cell and (
        sum(map(str.isalpha, cell)) >= 3
        or not any(map(str.isdigit, cell))
        or re.match(r"[^\W\dlIoO]", cell) is not None
    )


def kind_of(cells: Iterable[str], name: str = "") -> Kind:
    """The kind of a column. A few mistyped cells leave it numeric, so that they are reported."""
    filled = [cell for cell in cells if holds(cell) is not NOTHING]
    votes = Counter(map(holds, filled))
    if votes[NUMBER] and all(
        without_flag(each) != each for each in filled if holds(each) is MEASURE
    ):
        votes[NUMBER] += votes.pop(MEASURE, 0)
    kind = max((kind for kind in _KINDS if kind.has_values), key=votes.__getitem__)
    if filled and kind is NUMBER and dates.are_dates(name, filled):
        return DATE
    if 0 < votes[kind] >= sum(is_words(cell, kind) for cell in filled):
        return kind
    return TEXT if filled else NOTHING


def read_cells(cells: Cells, kind: Kind, mark_of: MarkFinder) -> Quantity:
    """Converts a column of cells of this kind to numbers."""
    if UNSAVED in cells.texts:
        line = cells.lines[cells.texts.index(UNSAVED)]
        raise RowError(
            f"line {line}, {cells.label} is a formula with no saved value. {SAVE_FORMULAS}", line
        )
    quantity = (kind.read or measures.read_numbers)(cells, mark_of)
    note = f"{cells.label[:1].upper()}{cells.label[1:]} {quantity.note}"
    return quantity._replace(note=note) if quantity.note else quantity
