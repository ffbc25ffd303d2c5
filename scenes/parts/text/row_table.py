"""A table of the data's rows with their totals, cut short in the middle if it is long."""

from collections.abc import Sequence

from manim import Animation, AnimationGroup

from costbowl.core.framing.spread import listed_rows
from costbowl.core.text.numbers import written
from costbowl.scenes.engine.figure import appear
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.table import Table


class RowTable(Table):
    """Each column is its head, a cell for each of `listed_rows`, and its total.

    `listed[row][column]` and `totals[column]` leave out the row numbers, which are `labels`.
    """

    def __init__(
        self, columns: Sequence[Sequence[str]], count: int, panel: Box, size: float, rounded: bool
    ) -> None:
        numbers = [written(row + 1) for row in listed_rows(count)]
        labels = [f"[[muted|{label}]]" for label in ("row", *numbers, "total")]
        heads, *rows = zip(labels, *columns, strict=True)
        is_cut = len(numbers) < count
        if is_cut:
            rows.insert(-2, ("[[muted|$⋮$]]",) * len(heads))
        super().__init__(heads, rows, panel.inset(bottom=44), size, total=True)
        *body, (self.total_label, *self.totals) = self.cells
        self._skipped = body.pop(-2) if is_cut else []
        self.labels = [row[0] for row in body]
        self.listed = [row[1:] for row in body]
        note = f"Totals use all {written(count)} rows." if is_cut else ""
        if rounded:
            used = f"all {written(count)} rows, unrounded" if is_cut else "unrounded values"
            note = f"Cells are rounded. Totals use {used}."
        at = self.box.middle[0], self.box.bottom + 24
        self.footnote = Formula(note, at, 26, colour="muted", room=panel.width)

    def open_rows(self) -> Animation:
        """Shows the rules and the row numbers."""
        labels = self.heads[0], *self.labels, *self._skipped[:1], self.total_label
        return AnimationGroup(self.rules.reveal(0.6), appear(*labels))

    def open_column(self, column: int) -> Animation:
        return appear(self.heads[column + 1], *self._skipped[column + 1 : column + 2])
