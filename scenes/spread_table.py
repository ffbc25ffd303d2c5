from fractions import Fraction

from manim import AnimationGroup

from costbowl.core.facts.spread_table import SpreadTableFacts
from costbowl.core.text.numbers import written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, Size, row_height, sides
from costbowl.scenes.drawings.spread_table.columns import DISTANCE, INPUT, SQUARE, spread_columns
from costbowl.scenes.drawings.spread_table.distances import Distances
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.charts.number_line import (
    MEAN_TOP,
    SPREAD,
    SUM_OF_SQUARES,
    NumberLine,
    mean_formula,
)
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout
from costbowl.scenes.parts.text.row_table import totals_table

_PICTURE, _RIGHT = sides(0.555)
_RESULT, _SHEET = _RIGHT.rows((1, 4))
_MEAN, _ = _PICTURE.rows((1, 5.5))
_MEAN_DUCKED = 0.64


class SpreadTable(Clip[SpreadTableFacts]):
    """Each distance from the mean is drawn, squared and entered. The total is the spread."""

    def construct(self) -> None:
        self.set_the_stage()
        self.find_the_mean()
        self.measure_the_distances()
        self.watch_them_cancel()
        self.square_them()
        self.add_the_squares()
        self.move_the_inputs()

    def set_the_stage(self) -> None:
        facts, inputs = self.facts, self.facts.inputs
        self.line = NumberLine(inputs, _PICTURE)
        sheet = _SHEET._replace(bottom=self.line.level + row_height(Size.FORMULA))
        self.table, self.footnote = totals_table(
            spread_columns(facts), inputs.count, sheet, Size.HEADING, facts.is_rounded
        )
        lanes = [label.box.middle[1] for label in self.table.labels]
        self.arrows = Distances(self.line, lanes, facts.unlisted, facts.rightward)

    def find_the_mean(self) -> None:
        inputs, line, table = self.facts.inputs, self.line, self.table
        with self.beat(
            "Look at the inputs alone. Each @x is a dot on a number line, "
            f"and their count is @m = {written(inputs.count)}.",
            shows="Dots on a number line. Their values fly into the first column of a table.",
        ):
            self.play(line.appear(), line.dots.reveal(1.2))
            self.play(table.open_rows(), table.open_column(INPUT))
            entries = [
                cells[INPUT].grow_from(value=line.dot_at(row))
                for row, cells in enumerate(table.listed)
            ]
            self.play(self.arrows.leaders.reveal(2), AnimationGroup(*entries, lag_ratio=0.2))
        markup = mean_formula("x", inputs.total, inputs.count, inputs.write_mean)
        self.mean = Formula(markup, _MEAN, Size.HEADING)
        with self.beat(
            "Σ means add them all. "
            "Divide by @m to get the [[mean|mean]], @xbar, where the dots balance.",
            shows="The column's total is divided by the count, and a dashed line marks the mean.",
        ):
            total, count = table.totals[INPUT], table.labels[-1]
            self.play(total.appear())
            self.play(
                self.mean.grow_from(total=total.box.middle, count=count.box.middle, run_time=1.6)
            )
            self.play(line.mean.reveal(), self.arrows.leaders.dim_to(0.4))

    def measure_the_distances(self) -> None:
        table, arrows = self.table, self.arrows
        with self.beat(
            "Measure each distance from the mean, @x − @xbar: "
            "[[negative|negative]] to the left, [[positive|positive]] to the right.",
            shows="Row by row, an arrow runs from the mean to a dot, and its length is entered.",
        ):
            self.add(arrows)
            self.play(table.open_column(DISTANCE), arrows.leaders.vanish())
            for row, cells in enumerate(table.listed):
                pace = 0.8 if row < 2 else 0.45
                self.play(arrows.shoot(row, pace))
                self.play(
                    cells[DISTANCE].grow_from(value=arrows.middle_of(row), run_time=pace + 0.1)
                )

    def watch_them_cancel(self) -> None:
        table, arrows, line = self.table, self.arrows, self.line
        total = table.totals[DISTANCE]
        if not self.facts.inputs.spread:
            with self.beat(
                "Here each distance is 0. But distances always add to 0: left cancels right."
            ):
                self.play(appear(total, self.footnote))
            return
        with self.beat(
            "Can we just add the distances? Lay them head to tail.",
            shows="The arrows to the right form one chain, and those to the left an equal one.",
        ):
            self.play(arrows.chained.to(1.0, 2.2), line.mean_top.to(_MEAN_DUCKED, 1.2))
        with self.beat(
            "Left cancels right. The total is always 0, however far apart the inputs are."
        ):
            self.play(total.grow_from(value=arrows.chain_middle), self.footnote.appear())
        self.play(arrows.chained.to(0.0, 1.0), line.mean_top.to(MEAN_TOP, 1.0))

    def square_them(self) -> None:
        table, line = self.table, self.line
        with self.beat(
            "So [[spread|square]] each distance. "
            "A square's area is never negative, so nothing can cancel.",
            shows="Each arrow drops to the line and raises a square, whose area is entered."
            if self.facts.inputs.spread
            else "Each row's square is entered, and each is 0.",
        ):
            self.add(line.squares)
            self.play(table.open_column(SQUARE))
            for row, cells in enumerate(table.listed):
                pace = 1.3 if row < 2 else 0.75
                self.play(self.arrows.square(row, pace))
                self.play(cells[SQUARE].grow_from(value=line.square_at(row), run_time=pace * 0.7))
            if self.facts.inputs.others:
                self.play(line.raised[-1].to(1.0))

    def add_the_squares(self) -> None:
        inputs, table, write = self.facts.inputs, self.table, self.facts.inputs.write_square
        value = f"{write.relation(inputs.spread)} [[value:spread|{write(inputs.spread)}]]"
        markup = f"{SPREAD} $= {SUM_OF_SQUARES} {value}$"
        self.result = Formula(markup, _RESULT)
        add = "Add up the whole area of every square." if inputs.spread else "Add up the squares."
        with self.beat(
            f"{add} That total is the {SPREAD} of the inputs.",
            shows="The squares add up to a total, which flies into the formula for the spread.",
        ):
            if inputs.spread:
                self.play(self.line.light_each_square(2.4))
            self.play(table.totals[SQUARE].appear())
            self.play(self.result.grow_from(table.heads[-1], table.totals[SQUARE], run_time=1.6))

    def move_the_inputs(self) -> None:
        inputs, line, write = self.facts.inputs, self.line, self.facts.inputs.write_square
        real = line.apart.value
        if inputs.count > 1:
            _, slot = _MEAN.columns((3, 7), GUTTER)
            live = Readout(SPREAD, lambda: line.spread, write, slot, (), "spread", Size.FORMULA)
            worked = [*self.table.figures, self.footnote, self.result]
            with self.beat(
                "Slide the inputs together, and the squares shrink. "
                "Only equal inputs have a spread of 0."
                if real
                else "Pull any inputs apart, and squares appear. "
                "Only equal inputs have a spread of 0.",
                shows="The dots slide along the line, and the squares and the spread follow them.",
            ):
                dimmed = (figure.dim_to(0.25) for figure in worked)
                self.play(vanish(self.mean, self.arrows), *dimmed)
                self.play(live.appear(0.4), *(knob.to(1.0, 0.4) for knob in line.raised))
                self.play(line.apart.to(Fraction(1) - real, 3.5))
                self.wait(1.2)
        verdict = (
            "It is above 0, so exactly one line fits best."
            if real
            else "That is why many lines tie for best."
        )
        with self.beat(
            f"These inputs have a {SPREAD} of {write.about(inputs.spread)}. " + verdict,
            shows="The finished table stands beside the number line, under the spread's formula.",
        ):
            if inputs.count > 1:
                self.play(line.apart.to(real, 1.6))
                self.play(live.vanish())
                self.play(self.mean.appear(), *(figure.dim_to(1) for figure in worked))
