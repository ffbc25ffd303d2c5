"""Tables with a row for each dot, filled in column by column."""

from typing import NamedTuple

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
    """A column's head, its numbers, their colour role, and whether its sum is shown."""

    head: str
    tally: SummedColumn
    role: str = "text"
    is_summed: bool = False


class DotTable(Table):
    """A table with a row for each dot, whose columns are entered by name."""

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

    def open_with(self, **places: Array | None) -> Animation:
        """Shows the rules, and enters these columns from their places."""
        columns = (self.enter(name, each) for name, each in places.items())
        return AnimationGroup(self.rules.reveal(0.6), *columns)

    def enter(self, name: str, places: Array | None = None, run_time: float = 1.4) -> Animation:
        """Fills a column, from these places if there are any, and then shows its sum."""
        head, *cells, total = self._columns[name]
        flights = [cell.appear(0.8) for cell in cells]
        if places is not None:
            pairs = zip(cells, places.tolist(), strict=True)
            flights = [cell.grow_from(cell=(x, y), run_time=0.8) for cell, (x, y) in pairs]
        note = [self._note.appear(0.3)] if name == self._first_rounded else []
        return AnimationGroup(
            head.appear(), *flights, total.appear(), *note, lag_ratio=0.3, run_time=run_time
        )

    def total(self, name: str) -> XY:
        """Where a column's sum is on the frame."""
        return self._columns[name][-1].box.at(0, 0.5)


def errors(facts: WorkedStepFacts, line: Scoring, panel: Box) -> DotTable:
    """The table of each dot's prediction and error."""
    return DotTable(
        panel,
        x=TableColumn("@x", facts.xs),
        y=TableColumn("@y", facts.ys),
        prediction=TableColumn("@yhat", line.predictions, "line"),
        error=TableColumn(f"@e = {facts.view.wording.error('@yhat', '@y')}", line.errors, "gap"),
    )


def squares(line: Scoring, panel: Box) -> DotTable:
    """The table of the errors and their squares."""
    squared = TableColumn("@e²", line.squares, "cost", is_summed=True)
    return DotTable(panel, error=TableColumn("@e", line.errors, "gap"), square=squared)


def gradient(facts: WorkedStepFacts, panel: Box) -> DotTable:
    """The table of the errors, plain and multiplied by x, with their sums."""
    return DotTable(
        panel,
        x=TableColumn("@x", facts.xs),
        error=TableColumn("@e", facts.before.errors, "gap", is_summed=True),
        weighted=TableColumn("@e × @x", facts.weighted, "slope", is_summed=True),
    )


def raises(facts: WorkedStepFacts, panel: Box) -> Table:
    """The table of ever smaller raises of b, what each does to J, and the ratio of the two."""
    heads = (
        f"[[intercept|{say('raise_in_b', 'raise in @b')}]]",
        say("change_in_cost", "change in @J"),
        say("per_unit", "per unit of @b"),
    )
    of_size = facts.view.digits.of_size
    rows = [
        (written(size), of_size(change)(change), f"[[intercept|{facts.by_b.write(change / size)}]]")
        for size, _, change in facts.raises
    ]
    return Table(heads, rows, panel, Size.HEADING)
