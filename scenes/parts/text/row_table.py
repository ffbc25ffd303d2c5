"""A table of the data's rows with their totals, cut short in the middle if it is long."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from manim import Animation, AnimationGroup

from costbowl.core.framing.inputs import listed_rows
from costbowl.core.lessons.theme import sign_role
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, written
from costbowl.scenes.base.stage import Size, row_height
from costbowl.scenes.engine.figure import appear
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.text.formula import footnote
from costbowl.scenes.parts.text.table import Table

say = messages("table")

_ROW = f"[[muted|{say('row', 'row')}]]"
_TOTAL = say("total", "total")
UNROUNDED_RESULTS = say("unrounded_results", "Results use unrounded values.")


class RowTable(Table):
    """A table of the data's rows that have these numbers, with ⋮ wherever some are left out.

    Each column is its head, a cell for each number and, with `total`, its total.
    `listed[row][column]` and `totals[column]` leave out the row numbers, which are `labels`.
    """

    def __init__(
        self,
        columns: Sequence[Sequence[str]],
        numbers: Sequence[int],
        panel: Box,
        head: str = _ROW,
        total: bool = False,
    ) -> None:
        labels = [f"[[muted|{label}]]" for label in (*map(written, numbers), *[_TOTAL] * total)]
        heads, *rows = zip([head, *labels], *columns, strict=True)
        skips = [row for row, pair in enumerate(pairwise([0, *numbers])) if pair[1] > pair[0] + 1]
        for row in reversed(skips):
            rows.insert(row, ("[[muted|$⋮$]]",) * len(heads))
        super().__init__(heads, rows, panel, Size.HEADING, total)
        body = list(self.cells)
        self._skipped = [body.pop(row) for row in skips]
        self._numbering = [row[0] for row in (self.heads, *self.cells)]
        self.totals = body.pop()[1:] if total else []
        self.labels = [row[0] for row in body]
        self.listed = [row[1:] for row in body]

    def open_rows(self) -> Animation:
        """Shows the rules and the row numbers."""
        return AnimationGroup(self.rules.reveal(0.6), appear(*self._numbering))

    def open_column(self, column: int) -> Animation:
        """Shows a column's head, and its ⋮ for the rows that are left out."""
        return appear(*(row[column + 1] for row in (self.heads, *self._skipped)))


class TotalsTable(RowTable):
    """A table of data rows with a row of totals, and a `footnote` on what the totals use.

    Without `rows`, it lists those of `listed_rows`.
    """

    def __init__(
        self,
        columns: Sequence[Sequence[str]],
        count: int,
        rows: Sequence[int],
        panel: Box,
        rounded: bool,
    ) -> None:
        numbers, foot = [row + 1 for row in rows or listed_rows(count)], row_height(Size.NOTE)
        super().__init__(columns, numbers, panel.inset(bottom=foot), total=True)
        is_cut = len(numbers) < count
        note = say("all_rows", "Totals use all {count} rows.", count=count) if is_cut else ""
        if rounded and is_cut:
            note = say("all_rows_unrounded", "Totals use all {count} rows, unrounded.", count=count)
        elif rounded:
            note = say("unrounded", "Totals use unrounded values.")
        self.footnote = footnote(note, panel._replace(top=self.box.bottom).split_top(foot)[0])
        self.figures.append(self.footnote)


def number_cells(cells: Sequence[Fraction], write: Format, tag: str, role: str | None) -> list[str]:
    """The markup of a column's numbers. Without a role, each takes the colour of its sign."""
    return [
        f"[[{tag}:{role or sign_role(write.round(cell))}|{write.fixed(cell)}]]" for cell in cells
    ]
