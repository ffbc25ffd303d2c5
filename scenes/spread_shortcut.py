from manim import AnimationGroup

from costbowl.core.facts.spread_shortcut import SpreadShortcutFacts
from costbowl.core.text.messages import messages
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, ROW, STAGE, Size, sides
from costbowl.scenes.drawings.spread_shortcut import shortcut_lines as lines
from costbowl.scenes.drawings.spread_shortcut.term_bars import TermBars, heads_rule
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.number_line import MEAN_TOP, NumberLine
from costbowl.scenes.parts.shapes import card
from costbowl.scenes.parts.text.formula import Formula, footnote
from costbowl.scenes.parts.text.row_table import UNROUNDED_RESULTS
from costbowl.scenes.parts.text.table import Table

say = messages("SpreadShortcut")

_PICTURE, _BESIDE = sides(0.555)
_PAGE, _FOOTNOTE = STAGE.split_bottom(0.7 * ROW)
# One line of algebra at a time, under the line that it came from.
_GIVENS, _BEFORE, _NOW, _BELOW = _PAGE.split_top(ROW, 1.4 * ROW, 1.8 * ROW)
_RESULT = _BEFORE._replace(bottom=_PAGE.middle[1] + ROW / 2).inset(left=GUTTER, right=GUTTER)
_SCALED = _RESULT._replace(top=_RESULT.bottom + GUTTER, bottom=_PAGE.bottom)


class SpreadShortcut(Clip[SpreadShortcutFacts]):
    """The spread's square is expanded, summed and simplified, each line with its numbers."""

    def construct(self) -> None:
        facts = self.facts
        self.bars = TermBars(facts, _BELOW)
        self.givens = Formula(lines.givens(facts, with_mean=True), _GIVENS, Size.HEADING)
        self.footnote = footnote(UNROUNDED_RESULTS if facts.is_rounded else "", _FOOTNOTE)
        self.before: list[Figure] = []
        self.markup = lines.DEFINITION
        self.now = Formula(self.markup, _BESIDE.band(0.63), Size.DISPLAY)
        self.recall_the_spread()
        self.expand_and_add()
        self.merge_two_terms()
        self.remove_the_mean()
        self.state_the_shortcut()

    def write_line(self, markup: str, *sources: Formula, run_time: float = 1.5) -> None:
        """The line moves up and dims, and the next grows out of it."""
        before = Formula(self.markup, _BEFORE, Size.LARGE)
        self.play(before.take_over_from(self.now, run_time=0.6), vanish(*self.before, run_time=0.2))
        self.markup, self.now, self.before = markup, Formula(markup, _NOW, Size.DISPLAY), [before]
        self.play(self.now.grow_from(before, *sources, run_time=run_time), before.dim_to(0.55, 1))

    def recall_the_spread(self) -> None:
        line = NumberLine(self.facts.inputs, _PICTURE)
        mean = Formula(line.mean_formula, _BESIDE.band(0.33), Size.LARGE)
        with self.beat(
            say(
                "mean",
                "The [[mean|mean]] of the inputs, @xbar, is their sum, Σ@x, over their count, @m.",
            ),
            say(
                "mean_shown",
                "The inputs are dots on a number line, and a dashed line marks their mean.",
            ),
            recalls="spread",
        ):
            self.play(line.appear(), line.dots.reveal())
            self.play(line.mean.reveal())
            self.play(mean.grow_from(xbar=_PICTURE.at(0.5, MEAN_TOP)))
        with self.beat(
            say(
                "spread",
                "The [[spread|spread]] adds up their squared distances from @xbar. "
                "Row by row, that is slow work.",
            ),
            say("spread_shown", "The squared distances become the formula for the spread."),
        ):
            self.play(line.raise_squares(2))
            self.play(self.now.grow_from(square=line.square_at(0), run_time=1.5))
        self.before = [line, line.dots, line.mean, line.squares, mean]

    def expand_and_add(self) -> None:
        grid = Table(lines.GRID_HEADS, lines.GRID_ROWS, _BELOW.inset(top=GUTTER), size=Size.HUGE)
        (_, *upper), (_, *lower) = grid.cells
        rule, definition = heads_rule(grid), Formula(lines.DEFINITION, _NOW, Size.DISPLAY)
        with self.beat(
            say(
                "expand",
                "Multiply out the bracket. Two of the four pieces match, which leaves three terms.",
            ),
            say(
                "expand_shown",
                "A grid multiplies the bracket by itself, and its cells fly into the formula.",
            ),
        ):
            self.play(vanish(*self.before), definition.take_over_from(self.now))
            self.now = definition
            self.play(grid.open(), appear(rule, *(row[0] for row in grid.cells)))
            self.play(AnimationGroup(*(cell.appear() for cell in upper + lower), lag_ratio=0.7))
            self.write_line(lines.EXPANDED, *upper, *lower, run_time=1.8)
            self.wait(0.8)
        with self.beat(
            say(
                "add",
                "Add each term over the rows. "
                "The last is the same in every row, so it comes @m times.",
            )
        ):
            self.play(vanish(rule, *grid.figures))
            self.write_line(lines.SUMMED)
        squares = Formula(lines.sum_of_squares(self.facts), _BELOW, Size.LARGE)
        with self.beat(say("squares", "For Σ@x², square each input first, and then add.")):
            self.play(vanish(*self.before), squares.reveal(1.6))
        with self.beat(
            say("numbers", "With our numbers, the three terms do add up to the [[spread|spread]]."),
            say("numbers_shown", "Three bars, forward, back and forward again, end at the spread."),
        ):
            self.play(squares.vanish(), self.givens.appear())
            self.play(self.bars.reveal(4), self.footnote.appear(4))

    def merge_two_terms(self) -> None:
        with self.beat(
            say(
                "twice",
                "A sum is the count times the mean: Σ@x = @m@xbar. "
                "So the middle term is twice the size of the last.",
            ),
            say(
                "twice_shown",
                "The middle bar splits into two halves, each as long as the last bar.",
            ),
        ):
            self.play(self.givens.vanish())
            self.write_line(lines.SUBSTITUTED)
            self.wait(1.2)
            self.write_line(lines.DOUBLED)
            self.play(self.bars.halved.to(1.0, 1.2))
        with self.beat(
            say("merge", "Take it away twice and add it back once: that is taking it away once."),
            say("merge_shown", "The last bar cancels one half of the middle bar."),
        ):
            self.play(self.bars.merged.to(1.0, 2.6))
            self.write_line(lines.MERGED)
        if self.facts.nearly_cancels:
            with self.beat(
                say(
                    "close",
                    "Here the two terms nearly cancel, so keep every digit until you subtract.",
                )
            ):
                self.play(vanish(*self.before))

    def remove_the_mean(self) -> None:
        self.sums = Formula(lines.givens(self.facts, with_mean=False), _BELOW.band(0.3))
        self.numbers = Formula(lines.arithmetic(self.facts)[0], _BELOW.band(0.65), Size.DISPLAY)
        with self.beat(
            say(
                "no_mean",
                "Write @xbar as Σ@x / @m, and the mean is gone. "
                "Take care: (Σ@x)² adds first, and then squares.",
            )
        ):
            self.play(vanish(self.bars, self.footnote))
            self.write_line(lines.SHORTCUT)
            self.play(self.sums.appear())
            self.play(self.numbers.reveal(1.4))

    def state_the_shortcut(self) -> None:
        facts, numbers = self.facts, lines.arithmetic(self.facts)
        result, worked, scaled, scaled_worked = (
            Formula(markup, slot.inset(left=GUTTER, right=GUTTER).band(down), size)
            for markup, slot, down, size in (
                (lines.SHORTCUT, _RESULT, 0.3, Size.HUGE),
                (numbers[0], _RESULT, 0.75, Size.LARGE),
                (lines.SCALED, _SCALED, 0.3, Size.LARGE),
                (numbers[1], _SCALED, 0.7, Size.FORMULA),
            )
        )
        with self.beat(
            say(
                "scaled",
                "To clear the fraction, multiply by @m. That gives @m times the [[spread|spread]].",
            )
        ):
            self.play(vanish(*self.before, self.sums))
            self.play(result.take_over_from(self.now), worked.take_over_from(self.numbers))
            self.play(scaled.reveal(1.4), scaled_worked.reveal(1.4))
        with self.beat(
            say(
                "shortcut",
                "The count and two sums, Σ@x and Σ@x², "
                "are all it takes: [[spread|spread]] {spread}.",
                spread=facts.write.eq(facts.inputs.sxx),
            ),
            say(
                "shortcut_shown",
                "The shortcut is boxed: the sum of the squares, "
                "less the squared sum over the count.",
            ),
        ):
            outline = card(_RESULT, "spread", "spread", 0.08)
            self.play(outline.appear(), scaled.dim_to(0.6), scaled_worked.dim_to(0.6))
