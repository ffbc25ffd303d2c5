"""Leaves out the rows of numbers that are not observations: codes and summaries."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from costbowl.core.errors import listed
from costbowl.core.reading.options import NO_CODE, ReadOptions
from costbowl.core.reading.refusals import SuspectedCode, SuspectedSummary
from costbowl.core.reading.rows.codes import rows_with_codes, suspected_code
from costbowl.core.reading.rows.labels import Label
from costbowl.core.reading.rows.scan import Skipped, why_missing
from costbowl.core.reading.rows.summaries import (
    Summaries,
    labelled_summaries,
    unlabelled_summaries,
)
from costbowl.core.reading.rows.values import Values

T = TypeVar("T")
# More rows than this in one message would make its option too long to copy.
_MOST_DOUBTS = 20


@dataclass
class Observations:
    """The rows that are still to be fitted, and those that have been skipped.

    `coded` has the index and the label of each of x and y that could hold a code: dates cannot.
    """

    values: Values
    skipped: list[Skipped]
    options: ReadOptions
    coded: Mapping[int, str]
    # The indices that each skip took out, as the rows then stood.
    _removed: list[set[int]] = field(default_factory=list)

    def kept(self, items: list[T]) -> list[T]:
        """Of one item for each row that there was at first, those whose rows are left."""
        for rows in filter(None, self._removed):
            items = [item for row, item in enumerate(items) if row not in rows]
        return items

    def skip_codes(self) -> None:
        """Skips the rows that hold a code which `missing` names."""
        lacking: dict[int, list[str]] = {}
        for axis in self.coded:
            for row in rows_with_codes(self.values.columns[axis], self.options.missing):
                lacking.setdefault(row, []).append("xy"[axis])
        self._skip({row: why_missing(names) for row, names in lacking.items()})

    def skip_summaries(self, labels: Mapping[int, Label], apart: int | None) -> None:
        """Skips totals and other statistics, and refuses any that might be observations.

        `labels` are by line, and `apart` is the first line of rows that stand below the rest.
        """
        lines, chosen = self.values.lines, self.options.lines
        found = {
            row: label
            for line, label in labels.items()
            if (row := bisect_left(lines, line)) < len(lines)
            and lines[row] == line
            and not chosen.names_alone(line)
        }
        if found:
            below = len(lines) if apart is None else bisect_left(lines, apart)
            summaries = labelled_summaries(self.values, found, below)
            self._settle(summaries, "may be a total or a mean, or working below one")
        self._settle(unlabelled_summaries(self.values), "holds the sum or the mean of other rows")

    def _settle(self, summaries: Summaries, doubt: str) -> None:
        lines, chosen = self.values.lines, self.options.lines
        doubtful: Sequence[int] = [lines[row] for row in summaries.doubtful]
        if doubtful := [line for line in doubtful if not chosen.ends_at(line)][:_MOST_DOUBTS]:
            which = "each of lines" if len(doubtful) > 1 else "line"
            raise SuspectedSummary(f"{which} {listed(map(str, doubtful))} {doubt}.", doubtful)
        rows = [row for row in summaries.certain if not chosen.names_alone(lines[row])]
        self._skip(dict.fromkeys(rows, "it sums up other rows"))

    def refuse_suspected_codes(self, units: Sequence[str]) -> None:
        """Raises if a value looks like a code for "missing" that `missing` does not settle."""
        if NO_CODE in self.options.missing:
            return
        for axis, label in self.coded.items():
            column = self.values.columns[axis]
            if found := suspected_code(column, f"{label} {units[axis]}"):
                row, code = found
                times = column.numerators.count(column.numerators[row])
                often = f", here and {times - 1:,} more," * (times > 1)
                raise SuspectedCode(
                    f"line {self.values.lines[row]}, {label}: {code}{often} lies far from the "
                    'other values, and looks like a code for "missing".',
                    self.values.lines[row],
                    code,
                )

    def _skip(self, reasons: Mapping[int, str]) -> None:
        self.skipped += [Skipped(self.values.lines[row], why) for row, why in reasons.items()]
        self.values = self.values.without(reasons)
        self._removed.append(set(reasons))
