"""Finds a y that is an outcome in words: a column of text with just two values."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from costbowl.core.errors import InputError, listed
from costbowl.core.reading.cells.kinds import NUMBER, TEXT, holds, is_value, kind_of
from costbowl.core.reading.cells.numerals import folded, quote
from costbowl.core.reading.cells.outcomes import leaning, outcome_kind
from costbowl.core.reading.layout.choice import (
    columns_named,
    find_column,
    is_index,
    why_never_chosen,
)
from costbowl.core.reading.layout.detection import Layout
from costbowl.core.reading.layout.where import data_rows
from costbowl.core.reading.options import ReadOptions
from costbowl.core.reading.sheet import Row, Sheet

# With a few slips it is still an outcome, so that they are reported by their lines.
_LEAST_SHARE = 0.85


def with_outcome(
    sheet: Sheet, layout: Layout, options: ReadOptions, fixed: Collection[int]
) -> Layout:
    """The layout with a column of two words made readable, if it is named as y or must be y.

    `fixed` columns hold one value only, since `--where` names them.
    """
    # The kinds come from the rows with the most numbers, so one number among words misleads them.
    kinds = [
        TEXT if kind is NUMBER and kind_of(row.cell(at) for row in layout.sample) is TEXT else kind
        for at, kind in enumerate(layout.kinds)
    ]
    retyped = replace(layout, kinds=kinds)
    if options.y is None:
        second = [] if options.x2 is None else columns_named(layout, options.x2)
        found = _only_candidate(sheet, retyped, options.x, [*fixed, *second])
    else:
        column = find_column(layout, options.y)
        found = _outcome_in(sheet, retyped, column, is_all_text=layout.kinds[column] is TEXT)
    if not found:
        return layout
    (column, words), kinds = found, list(layout.kinds)
    kinds[column] = outcome_kind(words, layout.label(column), options.positive)
    return replace(layout, kinds=kinds)


def _outcome_in(
    sheet: Sheet, layout: Layout, column: int, is_all_text: bool
) -> tuple[int, list[str]] | None:
    """The column that was chosen as y, with its two words, or None if it is no such outcome."""
    if layout.kinds[column] is not TEXT or not layout.numeric:
        return None
    if len(words := _words_in(sheet, layout, column)) == 1 and is_all_text:
        raise InputError(
            f"{layout.label(column)} holds only {quote(words[0])}, and an outcome needs two "
            "values. Add rows with the other one, or choose another y."
        )
    return (column, words) if len(words) == 2 else None


def _only_candidate(
    sheet: Sheet, layout: Layout, x: str | None, fixed: Collection[int]
) -> tuple[int, list[str]] | None:
    """The one column of two words, in a table that has numbers for x but none for y."""
    across = None if x is None else find_column(layout, x)

    def may_be_chosen(column: int) -> bool:
        return column not in fixed and not why_never_chosen(layout, column)

    numeric = [each for each in layout.numeric if each == across or may_be_chosen(each)]
    if len([each for each in numeric if each == across or not is_index(layout, each)]) != 1:
        return None
    candidates = []
    for column in filter(may_be_chosen, layout.columns_of(TEXT)):
        if column != across and len(words := _words_in(sheet, layout, column)) == 2:
            # Unless the words mean yes or no, one that occurs once is a name or a label.
            uses = Counter(folded(row.cell(column)) for row in layout.sample)
            repeat = all(uses[folded(word)] != 1 for word in words)
            if any(map(leaning, words)) or (len(numeric) == 1 and repeat):
                candidates.append((column, words))
    if len(candidates) > 1 and len(numeric) == 1:
        labels = listed(layout.label(column) for column, _ in candidates)
        raise InputError(f"several columns hold two words each: {labels}. Choose one with --y.")
    return candidates[0] if len(candidates) == 1 else None


def _words_in(sheet: Sheet, layout: Layout, column: int) -> list[str]:
    """A column's one or two words, or none if it has more."""
    cells = list(_beside_numbers(layout.sample, layout, column))
    common = Counter(map(folded, cells)).most_common(2)
    if sum(count for _, count in common) < _LEAST_SHARE * len(cells):
        return []
    words = [min(cell for cell in cells if folded(cell) == key) for key, _ in common]
    if len(words) == 1:
        # In a table that is sorted by its outcome, the other word comes far down.
        seen = set(cells)
        later = (row for row in data_rows(sheet, layout) if row.cell(column) not in seen)
        others = (
            cell for cell in _beside_numbers(later, layout, column) if folded(cell) != common[0][0]
        )
        words += filter(None, [next(others, "")])
    return words


def _beside_numbers(rows: Iterable[Row], layout: Layout, column: int) -> Iterator[str]:
    """The column's cells of text, but for those of notes and repeated headers."""
    for row in rows:
        is_data = any(is_value(row.cell(each)) for each in layout.numeric)
        if is_data and holds(row.cell(column)) is TEXT:
            yield row.cell(column)
