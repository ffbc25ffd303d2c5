"""Tables with a row for each dot, filled in column by column."""

from typing import NamedTuple

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.facts.worked_step import Scoring, WorkedStepFacts
from costbowl.core.text.handwork import SummedColumn
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import NOTE_ROW, Size
from costbowl.scenes.engine.geometry import XY, Array, Box
from costbowl.scenes.parts.text.formula import Formula, footnote
from costbowl.scenes.parts.text.row_table import number_cells
from costbowl.scenes.parts.text.table import Table

say = messages("WorkedStep")


class TableColumn(NamedTuple):
    head: str
    tally: SummedColumn
    role: str = "text"
    is_summed: bool = False


class DotTable(Table):
    """Its columns go by their names here."""

    def __init__(self, panel: Box, **columns: TableColumn) -> None:
        texts = []
        for head, tally, role, is_summed in columns.values():
            write, total = tally.write, tally.total
            summed = f"Σ {write.relation(total)} [[{role}|{write.fixed(total)}]]" * is_summed
            texts.append([head, *number_cells(tally.cells, write, "cell", role), summed])
        heads, *rows = zip(*texts, strict=True)
        super().__init__(heads, rows, panel.inset(bottom=NOTE_ROW), Size.FORMULA, any(rows[-1]))
        self._columns: dict[str, tuple[Formula, ...]] = dict(
            zip(columns, zip(self.heads, *self.cells, strict=True), strict=True)
        )
        under = panel._replace(top=self.box.bottom).split_top(NOTE_ROW)[0]
        self._note = footnote(say("rounded", "Values are rounded."), under)
        self.figures.append(self._note)
        rounded = (name for name, column in columns.items() if not column.tally.is_exact)
        self._first_rounded = next(rounded, None)

    def open_with(self, **places: Array) -> Animation:
        """The rules, and these columns."""
        columns = (self.enter(name, each) for name, each in places.items())
        return AnimationGroup(self.rules.reveal(0.6), *columns)

    def enter(self, name: str, places: Array) -> Animation:
        """A column's cells fly out of these places, and then its sum appears."""
        head, *cells, total = self._columns[name]
        flights = [
            cell.grow_from(cell=(x, y), run_time=0.8)
            for cell, (x, y) in zip(cells, places.tolist(), strict=True)
        ]
        note = [self._note.appear(0.3)] if name == self._first_rounded else []
        return AnimationGroup(head.appear(), *flights, total.appear(), *note, lag_ratio=0.3)

    def places(self, name: str) -> Array:
        return np.array([cell.box.at(0, 0.5) for cell in self._columns[name][1:-1]])

    def total(self, name: str) -> XY:
        return self._columns[name][-1].box.at(0, 0.5)


def errors(facts: WorkedStepFacts, line: Scoring, panel: Box) -> DotTable:
    return DotTable(
        panel,
        x=TableColumn("@x", facts.xs),
        y=TableColumn("@y", facts.ys),
        prediction=TableColumn("@yhat", line.predictions, "line"),
        error=TableColumn(f"@e = {facts.view.wording.error('@yhat', '@y')}", line.errors, "gap"),
    )


def squares(line: Scoring, panel: Box) -> DotTable:
    squared = TableColumn("@e²", line.squares, "cost", is_summed=True)
    return DotTable(panel, error=TableColumn("@e", line.errors, "gap"), square=squared)


def gradient(facts: WorkedStepFacts, panel: Box) -> DotTable:
    return DotTable(
        panel,
        x=TableColumn("@x", facts.xs),
        error=TableColumn("@e", facts.before.errors, "gap", is_summed=True),
        weighted=TableColumn("@e × @x", facts.weighted, "slope", is_summed=True),
    )


def conversions(facts: WorkedStepFacts, panel: Box) -> Table:
    """Each x of the file, beside its value in the units of the descent."""
    view, xs = facts.view, facts.xs
    rows = [(written(view.units.original_x(x)), xs.write.fixed(x)) for x in xs.cells]
    return Table(("@rawx", view.unit_definition), rows, panel, Size.FORMULA)
