from fractions import Fraction

from manim import AnimationGroup

from costbowl.core.facts.spread_table import SpreadTableFacts
from costbowl.core.text.messages import messages
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, Size, row_height, sides
from costbowl.scenes.drawings.spread_table.distances import Distances
from costbowl.scenes.drawings.spread_table.working import (
    DISTANCE,
    INPUT,
    SQUARE,
    mean_square,
    spread_table,
    variance_lines,
)
from costbowl.scenes.engine.figure import vanish
from costbowl.scenes.parts.charts.number_line import MEAN_TOP, SPREAD, SUM_OF_SQUARES, NumberLine
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout

say = messages("SpreadTable")

_PICTURE, _RIGHT = sides(0.555)
_RESULT, _SHEET = _RIGHT.rows((1, 4))
_MEAN, _ = _PICTURE.rows((1, 5.5))
_MEAN_DUCKED = 0.64


class SpreadTable(Clip[SpreadTableFacts]):
    """Each distance from the mean is drawn, squared and entered. The total is the spread."""

    def construct(self) -> None:
        self.set_the_stage()
        self.find_the_mean()
        self.work_row_by_row()
        self.watch_the_distances_cancel()
        self.add_the_squares()
        self.name_the_variance()
        self.move_the_inputs()

    def set_the_stage(self) -> None:
        facts, inputs = self.facts, self.facts.inputs
        self.line = NumberLine(inputs, _PICTURE)
        sheet = _SHEET._replace(bottom=self.line.level + row_height(Size.FORMULA))
        self.table = spread_table(facts, sheet)
        lanes = [label.box.middle[1] for label in self.table.labels]
        self.arrows = Distances(self.line, lanes, facts.unlisted, facts.rightward)

    def find_the_mean(self) -> None:
        inputs, line, table = self.facts.inputs, self.line, self.table
        with self.beat(
            say(
                "inputs",
                "Look at the inputs alone, as dots on a number line. Their count is @m = {count}.",
                count=inputs.count,
            ),
            say("inputs_shown", "The dots' values fly into the first column of a table."),
        ):
            self.play(line.appear(), line.dots.reveal(1.2))
            self.play(table.open_rows(), table.open_column(INPUT))
            entries = [
                cells[INPUT].grow_from(value=line.dot_at(row))
                for row, cells in enumerate(table.listed)
            ]
            self.play(self.arrows.leaders.reveal(2), AnimationGroup(*entries, lag_ratio=0.2))
        self.mean = Formula(line.mean_formula, _MEAN, Size.HEADING)
        with self.beat(
            say(
                "mean",
                "Σ means add them all. Divide by @m to get the [[mean|mean]], "
                "@xbar, where they balance.",
            ),
            say(
                "mean_shown", "The total is divided by the count, and a dashed line marks the mean."
            ),
        ):
            total, count = table.totals[INPUT], table.labels[-1]
            self.play(total.appear())
            self.play(
                self.mean.grow_from(total=total.box.middle, count=count.box.middle, run_time=1.6)
            )
            self.play(line.mean.reveal(), self.arrows.leaders.vanish())

    def enter_distance(self, row: int, pace: float) -> None:
        self.play(self.arrows.shoot(row, pace))
        cell = self.table.listed[row][DISTANCE]
        self.play(cell.grow_from(value=self.arrows.middle_of(row), run_time=pace))

    def enter_square(self, row: int, pace: float) -> None:
        self.play(self.arrows.square(row, 1.6 * pace))
        cell = self.table.listed[row][SQUARE]
        self.play(cell.grow_from(value=self.line.square_at(row), run_time=pace))

    def work_row_by_row(self) -> None:
        inputs, table, first = self.facts.inputs, self.table, self.facts.example_row
        with self.beat(
            say(
                "distance",
                "Take one row, and measure its distance from the mean: @x − @xbar.",
            ),
            say("distance_shown", "The distance from the mean to the dot goes in the table."),
        ):
            self.add(self.arrows, self.line.squares)
            self.play(table.open_column(DISTANCE))
            self.enter_distance(first, 1.2)
        with self.beat(
            say(
                "square",
                "Now [[spread|square]] it. That is the area of a square built on the distance.",
            )
        ):
            self.play(table.open_column(SQUARE))
            self.enter_square(first, 1.2)
        if inputs.count == 1:
            return
        with self.beat(
            say(
                "each_row",
                "Do the same for each row. "
                "A distance to the left is [[negative|negative]], but no area is.",
            )
            if inputs.sxx
            else say(
                "each_row_equal",
                "Do the same for each row. Here every distance is 0, and so is every square.",
            ),
            say("each_row_shown", "Row by row, a distance is entered, and then its square."),
        ):
            for done, row in enumerate(row for row in range(len(table.listed)) if row != first):
                pace = 0.35 if done else 0.5
                self.enter_distance(row, pace)
                self.enter_square(row, pace)
            if inputs.others:
                self.play(self.line.raised[-1].to(1.0))

    def watch_the_distances_cancel(self) -> None:
        arrows, line, total = self.arrows, self.line, self.table.totals[DISTANCE]
        self.play(self.mean.vanish())
        if not self.facts.inputs.sxx:
            with self.beat(
                say(
                    "why_equal",
                    "Why square? Plain distances add up to 0 on any data, as left cancels right.",
                )
            ):
                self.play(total.appear())
            return
        with self.beat(
            say("why", "Why square? Try adding the plain distances, head to tail."),
            say(
                "why_shown",
                "The arrows to the right form one chain, and those to the left an equal one.",
            ),
        ):
            self.play(line.squares.vanish())
            self.play(arrows.chained.to(1.0, 2.2), line.mean_top.to(_MEAN_DUCKED, 1.2))
        with self.beat(
            say(
                "cancel",
                "Left cancels right. The total is always 0, however far apart the inputs are.",
            )
        ):
            self.play(total.grow_from(value=arrows.chain_middle))

    def add_the_squares(self) -> None:
        inputs, table, write = self.facts.inputs, self.table, self.facts.inputs.write_square
        value = write.eq(inputs.sxx, "value:spread")
        self.result = Formula(f"{SPREAD} $= {SUM_OF_SQUARES} {value}$", _RESULT)
        with self.beat(
            say(
                "total",
                "Squares cannot cancel, so add those. "
                "Their total is the [[spread|spread]] of the inputs.",
            ),
            say(
                "total_shown",
                "The squares add up to a total, which flies into the formula for the spread.",
            ),
            teaches="spread",
        ):
            if inputs.sxx:
                self.play(self.arrows.vanish())
                self.play(self.line.squares.appear(), self.line.mean_top.to(MEAN_TOP, 0.6))
                self.play(self.line.light_each_square(2.2))
            self.play(table.totals[SQUARE].appear(), table.footnote.appear())
            self.play(self.result.grow_from(table.heads[-1], table.totals[SQUARE], run_time=1.6))
            self.wait(1.2)

    def name_the_variance(self) -> None:
        lines = variance_lines(self.facts, _SHEET)
        self.worked = [self.result, *(each for pair in lines for each in pair)]
        self.typical = mean_square(self.line, self.facts.std)
        captions = (
            say(
                "variance",
                "Divide the spread by @m, "
                "and you have the average square: the [[spread|variance]].",
            ),
            say("sample_variance", "For a sample, textbooks divide by @m − 1 instead."),
        )
        self.play(vanish(*self.table.figures))
        for caption, (name, formula) in zip(captions, lines, strict=False):
            with self.beat(caption):
                self.play(name.appear(), formula.reveal())
                if caption == captions[0]:
                    self.play(self.typical.reveal(1.2))

    def move_the_inputs(self) -> None:
        inputs, line, write = self.facts.inputs, self.line, self.facts.inputs.write_square
        real = line.apart.value
        _, slot = _MEAN.columns((3, 7), GUTTER)
        live = Readout(SPREAD, lambda: line.spread, write, slot, (), "spread", Size.FORMULA)
        if inputs.count > 1:
            with self.beat(
                say(
                    "gather",
                    "Slide the inputs together, and the squares shrink. "
                    "Only equal inputs have a spread of 0.",
                )
                if real
                else say(
                    "part",
                    "Pull any inputs apart, and squares appear. "
                    "Only equal inputs have a spread of 0.",
                ),
                say("gather_shown", "The dots slide along the line, and the spread follows them."),
            ):
                dimmed = (figure.dim_to(0.25) for figure in self.worked)
                self.play(vanish(self.typical, self.arrows), live.appear(0.4), *dimmed)
                self.play(line.apart.to(Fraction(1) - real, 3.5))
                self.wait(1.2)
        with self.beat(
            say(
                "one_best",
                "Our inputs have [[spread|spread]] {spread}. "
                "It is above 0, so just one line fits best.",
                spread=write.eq(inputs.sxx),
            )
            if real
            else say(
                "tie",
                "Our inputs have a [[spread|spread]] of 0. That is why many lines tie for best.",
            )
        ):
            if inputs.count > 1:
                self.play(line.apart.to(real, 1.6))
                self.play(live.vanish(), *(figure.dim_to(1) for figure in self.worked))
