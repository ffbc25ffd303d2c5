"""Reads wide tables, whose series are rows, such as those with the years across the top."""

from itertools import islice

from costbowl.core.errors import InputError, did_you_mean, listed
from costbowl.core.reading.cells.column import Cells
from costbowl.core.reading.cells.kinds import DATE, TEXT, holds
from costbowl.core.reading.cells.measures import without_unit
from costbowl.core.reading.cells.numerals import folded, is_censored, is_missing, quote
from costbowl.core.reading.layout.choice import columns_named, why_never_chosen
from costbowl.core.reading.layout.detection import Layout
from costbowl.core.reading.layout.header import YEAR_AS_NAME
from costbowl.core.reading.layout.where import data_rows, values_in
from costbowl.core.reading.refusals import AmbiguousRow
from costbowl.core.reading.rows.labels import Clarity, says_summary
from costbowl.core.reading.rows.scan import Skipped, why_missing
from costbowl.core.reading.sheet import Row, Sheet

_MOST_NAMESAKES = 10

Series = tuple[str, Cells]


def periods(layout: Layout) -> dict[int, str]:
    """The years or dates across the top, by column."""
    found = {
        column: year[1] if year else name
        for column, name in enumerate(layout.names)
        if (year := YEAR_AS_NAME.fullmatch(name)) or holds(name) is DATE
    }
    return found if len(found) > 1 else {}


def wide_table_hint(layout: Layout) -> str:
    """A sentence on how to fit a row, if the table has times across the top."""
    if not periods(layout) or TEXT not in layout.kinds:
        return ""
    name = layout.sample[0].cell(layout.kinds.index(TEXT))
    return f"To fit one row against the times across the top, name it: --y {quote(name)}."


def read_wide_table(
    sheet: Sheet, layout: Layout, x: str | None, y: str | None, x2: str | None = None
) -> tuple[list[Series], list[Skipped]] | None:
    """The name and cells of x, of y and of any x2, or None unless y is a row."""
    times = periods(layout)
    if any(name is not None and columns_named(layout, name) for name in (x, y)):
        return None
    if y is not None:
        up = _row_named(sheet, layout, y) if times or x is not None else None
    else:
        up = _only_row(sheet, layout) if len(times) > 2 else None
    if up is None:
        return None
    if times and (x is None or folded(x) in ("year", "years", "date", "time")):
        name = "Date" if DATE in map(holds, times.values()) else "Year"
        top = [times.get(column, "") for column in range(len(layout.names))]
        across: tuple[str, Row] | None = (name, Row(layout.header.line, top))
    else:
        across = _row_named(sheet, layout, x or "")
    if across is None:
        return None
    if across == up:
        raise InputError(f"x and y are both row {quote(up[0])}. Choose two different rows.")
    named = [across, up]
    if x2 is not None:
        if (second := _row_named(sheet, layout, x2)) is None or second in named:
            raise InputError(f"x and y are rows, so x2 must name a third row, not {quote(x2)}.")
        named.append(second)
    kept, skipped = [], []
    for column in times or layout.numeric:
        label = layout.label(column)
        if reason := why_never_chosen(layout, column):
            skipped.append(Skipped(up[1].line, f"{label} {reason}"))
        elif says_summary(layout.names[column], Clarity.BARE):
            skipped.append(Skipped(up[1].line, f"{label} sums up other columns"))
        elif gaps := [row for _, row in (across, up) if is_missing(row.cell(column))]:
            reason = why_missing([label], is_censored(gaps[0].cell(column)))
            skipped.append(Skipped(gaps[0].line, reason))
        else:
            kept.append(column)
    return [
        (name, Cells(f"row {quote(name)}", list(map(row.cell, kept)), [row.line] * len(kept), True))
        for name, row in named
    ], skipped


def _only_row(sheet: Sheet, layout: Layout) -> tuple[str, Row] | None:
    row, *others = islice(data_rows(sheet, layout), 2)
    return None if others else (next(map(row.cell, layout.columns_of(TEXT)), ""), row)


def _row_named(sheet: Sheet, layout: Layout, wanted: str) -> tuple[str, Row] | None:
    """The label and the row that match `wanted`, with or without a unit. Several are an error."""
    labels, key = layout.columns_of(TEXT), folded(wanted)
    exact: list[tuple[str, Row]] = []
    bare: list[tuple[str, Row]] = []
    for row in data_rows(sheet, layout) if labels else ():
        for name in map(row.cell, labels):
            if key in (folded(name), folded(without_unit(name))):
                matches = exact if key == folded(name) else bare
                matches += [(name, row)] * (len(matches) < _MOST_NAMESAKES)
                break
    if len(found := exact or bare) > 1:
        raise AmbiguousRow(
            f"several rows are named {quote(wanted)}, as on lines "
            f"{listed(str(row.line) for _, row in found)}. Pick one with --where COL=VALUE.",
            [row.line for _, row in found],
        )
    if not found and labels and periods(layout):
        hint = did_you_mean(wanted, values_in(sheet, layout, labels))
        raise InputError(f"there is no column or row {quote(wanted)}. {hint}")
    return found[0] if found else None
