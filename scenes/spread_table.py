"""The script of SpreadTable."""

from fractions import Fraction

import numpy as np
from manim import Animation, AnimationGroup

from costbowl.core.facts.spread_table import SpreadTableFacts
from costbowl.core.text.messages import messages
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, ROW, STAGE, Size, row_height
from costbowl.scenes.drawings.spread_table import working
from costbowl.scenes.drawings.spread_table.distances import Distances
from costbowl.scenes.drawings.spread_table.wobble import Wobble
from costbowl.scenes.drawings.spread_table.working import DISTANCE, INPUT, SQUARE
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.parts.charts.number_line import MEAN_TOP, SPREAD, SUM_OF_SQUARES, NumberLine
from costbowl.scenes.parts.charts.stacked_bar import StackedBar
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import Readout

say = messages("SpreadTable")

_LEFT, _RIGHT = STAGE.columns(2)
_MARGIN = 2 * GUTTER / 3
_ABOVE, _ = _LEFT.split_top(ROW + NOTE_ROW)
_MEAN_DUCKED = 0.64
_BUNCHED = Fraction(1, 5)


class SpreadTable(Clip[SpreadTableFacts]):
    """Spread-out inputs hold a line steady. Their squared distances from the mean measure that."""

    def construct(self) -> None:
        """Plays the storyboard."""
        facts = self.facts
        self.line, self.bunched = (NumberLine(facts.inputs, side) for side in (_LEFT, _RIGHT))
        sheet = _RIGHT._replace(
            top=_RIGHT.top + ROW, bottom=self.line.level + row_height(Size.FORMULA)
        )
        self.table = working.spread_table(facts, sheet)
        self.add(self.line, self.line.dots)
        self.opening: list[Figure] = []
        if facts.inputs.sxx:
            self.wobble_two_lines()
        else:
            self.point_out_equal_inputs()
        self.measure_the_distances()
        self.watch_them_cancel()
        self.add_the_squares()
        self.name_the_variance()
        if facts.inputs.sxx:
            self.steady_the_line()
        else:
            self.tell(
                say(
                    "tie",
                    "Our inputs have a [[spread|spread]] of 0. "
                    "That is why many lines tie for best.",
                )
            )

    def wobble_two_lines(self) -> None:
        """The puzzle: the same noise on spread-out inputs and on bunched ones."""
        rounds, bunched = self.facts.readings, self.bunched
        self.ours, self.theirs = (
            Wobble(each, rounds, _ABOVE.bottom + 10) for each in (self.line, bunched)
        )
        with self.beat(
            say(
                "puzzle",
                "Are our values of {x_name} far enough apart to pin down a line? "
                "Imagine [[gap|measuring]] at each.",
                x_name=self.facts.inputs.caption_name,
            ),
            say(
                "puzzle_shown",
                "Made-up measurements rise from a number line, and a line fits them.",
            ),
        ) as seconds:
            self.play(self.ours.reveal(0.85 * seconds))
        with self.beat(
            say(
                "again",
                "Each time we measure again, noise moves the dots, but the line hardly turns.",
            ),
            say("again_shown", "The lines of several rounds form a narrow fan."),
        ) as seconds:
            self.play(self.ours.round.to(self.ours.last_round, 0.9 * seconds, linear))
        with self.beat(
            say("bunch", "If we bunch the values together, the same noise swings the line wildly."),
            say("bunch_shown", "Beside it, bunched dots give a wide fan."),
        ) as seconds:
            self.play(appear(bunched, bunched.dots, self.theirs))
            self.play(bunched.apart.to(_BUNCHED, 0.3 * seconds))
            self.play(self.theirs.round.to(self.theirs.last_round, 0.7 * seconds, linear))
        self.opening = [self.ours, self.theirs, bunched, bunched.dots]

    def point_out_equal_inputs(self) -> None:
        """The puzzle for inputs that are all the same."""
        name = self.facts.inputs.caption_name
        self.tell(
            say(
                "puzzle_equal",
                "We have only one value of {x_name}. Can that pin down a line?",
                x_name=name,
            )
        )

    def fill_column(self, column: int, run_time: float) -> Animation:
        """Writes a column of the table from top to bottom."""
        cells = (row[column].appear() for row in self.table.listed)
        filling = AnimationGroup(*cells, lag_ratio=0.5, run_time=run_time)
        return AnimationGroup(self.table.open_column(column), filling)

    def measure_the_distances(self) -> None:
        """The mean, and each input's distance from it."""
        facts, line, table = self.facts, self.line, self.table
        self.mean = Formula(working.mean_formula(facts.inputs), _ABOVE, Size.HEADING)
        with self.beat(
            say(
                "from_the_mean",
                "We want one number for how far apart our @m values are. "
                "Start from their [[mean|mean]], @xbar.",
            ),
            say("from_the_mean_shown", "A table adds up the values, and their mean is marked."),
        ) as seconds:
            self.play(table.open_rows(), *(each.vanish(0.2) for each in self.opening))
            self.play(self.fill_column(INPUT, 0.25 * seconds))
            total, count = table.totals[INPUT], table.labels[-1]
            places = {"total": total.box.middle, "count": count.box.middle}
            self.play(
                total.appear(), self.mean.grow_from(run_time=0.3 * seconds, keep=True, **places)
            )
            self.play(line.mean.reveal(0.2 * seconds))
        lanes = [label.box.middle[1] for label in table.labels]
        self.arrows = Distances(line, lanes, facts.rightward)
        with self.beat(
            say(
                "distances",
                "Then measure each value's distance from the mean: "
                "[[positive|plus]] to the right, [[negative|minus]] to the left.",
            ),
            say("distances_shown", "An arrow runs from the mean to each value."),
        ) as seconds:
            run_time = 0.85 * seconds
            self.play(self.arrows.reveal(run_time, linear), self.fill_column(DISTANCE, run_time))

    def watch_them_cancel(self) -> None:
        """The tempting answer, to add the distances, fails."""
        line, total = self.line, self.table.totals[DISTANCE]
        choices = [say("zero", "Exactly 0"), say("not_zero", "More, the further apart they are")]
        question = say("what_total", "If we add up these distances, what do we get?")
        self.ask(question, choices, choices[bool(self.facts.total_distance)])
        with self.beat(
            say(
                "cancel",
                "Exactly 0. Left cancels right on any data, so this total tells us nothing.",
            ),
            say(
                "why_shown",
                "The arrows to the right form one chain, and those to the left an equal one.",
            ),
            answers=True,
        ) as seconds:
            if self.facts.inputs.sxx:
                chaining = self.arrows.chained.to(1.0, 0.55 * seconds)
                self.play(chaining, line.mean_top.to(_MEAN_DUCKED), self.mean.vanish())
            self.play(total.grow_from(value=self.arrows.chain_middle, run_time=0.25 * seconds))

    def spread_gauge(self, line: NumberLine) -> tuple[Figure, Figure]:
        """A bar of a number line's squares, and above it their total."""
        inputs = self.facts.inputs
        label, slot, _ = line.panel.inset(left=_MARGIN, right=_MARGIN).split_top(ROW, NOTE_ROW)
        squares = np.square([float(each / inputs.reach) for each in inputs.distances])
        shares = squares / (squares.sum() or 1)
        bar = StackedBar(
            slot,
            lambda: shares * float(line.apart.value) ** 2,
            ("spread", "spread"),
            line.square_boxes,
        )
        name = f"{SPREAD} $= {SUM_OF_SQUARES}$"
        write = inputs.write_square
        return bar, Readout(name, lambda: line.spread, write, label, (), "spread", Size.HEADING)

    def add_the_squares(self) -> None:
        """Squares cannot cancel, and their total is the spread."""
        line, table = self.line, self.table
        with self.beat(
            say(
                "square_each",
                "So we [[spread|square]] each distance. "
                "An area is never negative, so nothing can cancel.",
            ),
            say("square_each_shown", "A square rises on each distance, and joins the table."),
        ) as seconds:
            self.play(vanish(self.arrows, self.mean), line.mean_top.to(MEAN_TOP, 0.5))
            run_time = 0.8 * seconds
            self.play(line.squares.reveal(run_time, linear), self.fill_column(SQUARE, run_time))
        bar, total = self.spread_gauge(line)
        with self.beat(
            say(
                "total",
                "Now we add up all the areas. Their total is our number: the [[spread|spread]].",
            ),
            say("stacked_shown", "One by one, the squares fly into a bar."),
            teaches="spread",
        ) as seconds:
            self.play(bar.reveal(0.8 * seconds, linear))
            self.play(appear(total, table.totals[SQUARE], table.footnote))

    def name_the_variance(self) -> None:
        """The spread under its textbook names."""
        lines = working.variance_lines(self.facts, _RIGHT.inset(top=ROW, bottom=ROW))
        typical = working.mean_square(self.line, self.facts.std)
        self.variances = [typical, *(each for pair in lines for each in pair)]
        with self.beat(
            say(
                "variance",
                "Divide the spread by the count, @m, "
                "and you have the average square: the [[spread|variance]].",
            ),
            say("variance_shown", "A square of the average area stands among the others."),
        ) as seconds:
            self.play(vanish(*self.table.figures))
            (name, formula), run_time = lines[0], 0.6 * seconds
            self.play(name.appear(), formula.reveal(run_time), typical.reveal(run_time))
        for name, formula in lines[1:]:
            with self.beat(
                say("sample_variance", "For a sample, textbooks divide by @m − 1 instead.")
            ) as seconds:
                self.play(name.appear(), formula.reveal(0.6 * seconds))

    def steady_the_line(self) -> None:
        """The spread follows the inputs, and the line's steadiness follows the spread."""
        line, bunched = self.line, self.bunched
        with self.beat(
            say(
                "gather",
                "Slide the values together, and the squares shrink. "
                "Only equal values have a spread of 0.",
            ),
            say("gather_shown", "The dots slide along the line, and the spread follows them."),
        ) as seconds:
            self.play(vanish(*self.variances))
            self.play(line.apart.to(Fraction(0), 0.75 * seconds))
        with self.beat(
            say(
                "steady",
                "The larger the [[spread|spread]], the more firmly the dots pin down the line.",
            ),
            say(
                "steady_shown", "As the dots move apart, the bar grows and the fan of lines closes."
            ),
            teaches="steady line",
        ) as seconds:
            self.play(vanish(line.squares, line.mean), line.apart.to(_BUNCHED, 0.7))
            beside = bunched, bunched.dots, self.theirs, *self.spread_gauge(bunched)
            self.play(appear(self.ours, *beside))
            self.play(line.apart.to(Fraction(1), 0.8 * seconds))
