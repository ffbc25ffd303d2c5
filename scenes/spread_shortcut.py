from manim import AnimationGroup

from costbowl.core.facts.spread_shortcut import SpreadShortcutFacts
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, PAGE, STAGE, Size, row_height, sides
from costbowl.scenes.drawings.spread_shortcut.shortcut_lines import (
    ALGEBRA,
    GRID_HEADS,
    GRID_ROWS,
    SUBSTITUTED,
    arithmetic,
    plain_sum,
    sum_of_squares,
)
from costbowl.scenes.drawings.spread_shortcut.term_bars import TermBars, heads_rule, outline
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.pen import LEFT, RIGHT
from costbowl.scenes.parts.charts.number_line import MEAN_TOP, SPREAD, NumberLine, mean_formula
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.table import Table

_PICTURE, _BESIDE = sides(0.555)
_, _BARS = STAGE.inset(bottom=GUTTER / 3).rows((7, 8))
_, _GRID = STAGE.rows((5, 9))
_SUMS, _LINES, _BELOW = PAGE.rows((1.6, len(ALGEBRA), 2.9))
_FOOTNOTE, _ = _BELOW.split_top(row_height(Size.NOTE))
_ROWS = _LINES.rows(len(ALGEBRA))
_SUBJECTS, _ALGEBRA, _NUMBERS = (
    column.rows(len(ALGEBRA)) for column in _LINES.columns((1, 2.2, 4.1), GUTTER / 2)
)


class SpreadShortcut(Clip[SpreadShortcutFacts]):
    """The spread's square is expanded, summed and simplified, each line beside its numbers."""

    def construct(self) -> None:
        self.write_up()
        self.recall_the_spread()
        self.expand_and_add()
        self.merge_two_terms()
        self.remove_the_mean()
        self.state_the_shortcut()

    def write_up(self) -> None:
        facts, lines = self.facts, arithmetic(self.facts)
        self.algebra, self.numbers = (
            [Formula(line, row, Size.HEADING, LEFT) for line, row in zip(*column, strict=True)]
            for column in ((ALGEBRA, _ALGEBRA), (lines, _NUMBERS))
        )
        self.subject = Formula(SPREAD, _SUBJECTS[0], Size.HEADING, RIGHT)
        upper, lower = _SUMS._replace(left=_NUMBERS[0].left).rows(2)
        self.sums = Formula(plain_sum(facts), upper, Size.DETAIL, LEFT)
        self.squares = Formula(sum_of_squares(facts), lower, Size.DETAIL, LEFT)
        self.bars = TermBars(facts.terms[0], facts.terms[2], _BARS)

    def recall_the_spread(self) -> None:
        inputs = self.facts.inputs
        line = NumberLine(inputs, _PICTURE)
        markup = mean_formula("x", inputs.total, inputs.count, inputs.write_mean)
        mean = Formula(markup, _BESIDE.band(0.33), Size.LARGE)
        spread = Formula(f"{SPREAD} {ALGEBRA[0]}", _BESIDE.band(0.63), Size.DISPLAY)
        with self.beat(
            "Add up the inputs, Σ@x, and divide by their count, @m. That is their mean, @xbar.",
            shows="The inputs are dots on a number line, and a dashed line marks their mean.",
        ):
            self.play(line.appear(), line.dots.reveal())
            self.play(line.mean.reveal())
            self.play(mean.grow_from(xbar=_PICTURE.at(0.5, MEAN_TOP)))
        with self.beat(
            f"The {SPREAD} adds up their squared distances from @xbar. "
            "Row by row, that is slow work.",
            shows="The squared distances become the formula for the spread.",
        ):
            self.play(line.raise_squares(2))
            self.play(spread.grow_from(square=line.square_at(0), run_time=1.5))
        self.play(vanish(line, line.dots, line.mean, line.squares, mean))
        self.play(self.algebra[0].take_over_from(spread), self.subject.grow_from(spread))
        self.play(appear(self.sums, self.numbers[0]))

    def expand_and_add(self) -> None:
        algebra, numbers = self.algebra, self.numbers
        grid = Table(GRID_HEADS, GRID_ROWS, _GRID, size=Size.HUGE)
        (_, *upper), (_, *lower) = grid.cells
        rule = heads_rule(grid)
        with self.beat(
            "Multiply out the bracket. Two of the four pieces match, which leaves three terms.",
            shows="A derivation grows line by line, with algebra on the "
            "left and numbers on the right.",
        ):
            self.play(grid.open(), appear(rule, *(row[0] for row in grid.cells)))
            self.play(AnimationGroup(*(cell.appear() for cell in upper + lower), lag_ratio=0.7))
            self.play(algebra[1].grow_from(algebra[0], *upper, *lower, run_time=1.8))
            self.play(numbers[1].reveal(1.4))
        with self.beat(
            "Add each term over the rows. "
            "As @xbar is the same in every row, the last term comes @m times.",
            shows="Three bars, forward, back and forward again, end at the spread.",
        ):
            self.play(algebra[2].grow_from(algebra[1], run_time=1.6), vanish(rule, *grid.figures))
            self.play(self.squares.reveal())
            self.play(numbers[2].grow_from(self.squares), self.bars.reveal(3.5))

    def step_to(self, row: int) -> None:
        self.play(self.algebra[row].grow_from(self.algebra[row - 1], run_time=1.5))
        self.play(self.numbers[row].grow_from(self.numbers[row - 1]))

    def merge_two_terms(self) -> None:
        algebra, numbers, bars = self.algebra, self.numbers, self.bars
        substituted = Formula(SUBSTITUTED, _ALGEBRA[3], Size.HEADING, LEFT)
        with self.beat(
            "A total is the count times the mean: Σ@x = @m@xbar. "
            "So the middle term is twice the size of the last.",
            shows="The middle bar splits into two halves, each as long as the last bar.",
        ):
            self.play(substituted.grow_from(algebra[2], run_time=1.5))
            self.wait(1.2)
            self.play(algebra[3].take_over_from(substituted))
            self.play(numbers[3].grow_from(numbers[2]), bars.halved.to(1.0, 1.2))
        with self.beat(
            "Take it away twice and add it back once: that is taking it away once.",
            shows="The last bar cancels one half of the middle bar.",
        ):
            self.play(bars.merged.to(1.0, 2.6), bars.ceiling.to(_ROWS[5].middle[1], 2.6))
            self.step_to(4)

    def remove_the_mean(self) -> None:
        with self.beat(
            "Write @xbar as Σ@x / @m, and the mean is gone. "
            "Mind the brackets: (Σ@x)² adds first, then squares."
        ):
            self.play(self.bars.ceiling.to(_FOOTNOTE.bottom, 0.7))
            self.step_to(5)
            self.bars.last_name = "$-(Σ @x)^2 \\/ @m$"
        with self.beat(f"Multiply by @m to clear the fraction. This is @m times the {SPREAD}."):
            scaled = Formula(f"@m × {SPREAD}", _SUBJECTS[6], Size.HEADING, RIGHT)
            self.play(scaled.grow_from(self.subject))
            self.step_to(6)

    def state_the_shortcut(self) -> None:
        facts = self.facts
        if facts.nearly_cancels:
            with self.beat(
                "Here the two terms nearly cancel, so keep every digit until you have subtracted."
            ):
                self.play(self.bars.reveal(2))
        frame = outline(_ROWS[5])
        subject = Formula(SPREAD, _SUBJECTS[5], Size.HEADING, RIGHT)
        note = "Results use unrounded values." if facts.is_rounded else ""
        footnote = Formula(note, _FOOTNOTE, Size.NOTE, RIGHT, "muted")
        with self.beat(
            "The count and two sums, Σ@x and Σ@x², are all it takes: "
            f"the {SPREAD} is {facts.write.about(facts.inputs.spread)}.",
            shows="The shortcut is boxed: the sum of the squares, less "
            "the squared sum over the count.",
        ):
            working = (figure.dim_to(0.6) for figure in self.algebra[1:5] + self.numbers[1:5])
            self.play(subject.grow_from(self.subject), appear(frame, footnote), *working)
