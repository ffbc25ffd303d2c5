"""RSquared: squares about the mean shrink into squares about the line, and R² is what went."""

from fractions import Fraction

from manim import Animation, AnimationGroup

from costbowl.core.facts.r_squared import HIGH, Rows, RSquaredFacts, fit_of
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.statistics.patterns import ResidualPattern
from costbowl.core.text.findings import yes_or_no
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, Format
from costbowl.core.text.punctuation import labelled
from costbowl.core.text.wording import rough_percentage, roughly
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, ROW, STAGE, TEXT_ROW, Size, sides
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.area_bars import AreaBars
from costbowl.scenes.parts.charts.findings import finding
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import live_text

say = messages(
    "RSquared",
    percent='R² as a percentage, such as "about 49%"',
    score="a value of R², roughly",
)

PLOT, SIDE = sides(0.57)
SIDE = SIDE.inset(left=GUTTER / 2, right=GUTTER / 3)._replace(top=STAGE.top)
TOTAL_NAME, TOTAL_BAR, TOTAL_SUM, _, LEFT_NAME, LEFT_BAR, LEFT_SUM, BELOW = SIDE.split_top(
    TEXT_ROW, ROW, TEXT_ROW, GUTTER, TEXT_ROW, ROW, TEXT_ROW
)
WORKING, RESULT, ROOT = BELOW.rows((5, 3, 3))

_STRAY = say("stray", "Back to our own dots. The ringed one strays far, and may sway @Rsquared.")
DOUBTS = {
    ResidualPattern.LONE_X: say(
        "lone", "Back to our own dots. Their @Rsquared rests on the ringed one, far from the rest."
    ),
    ResidualPattern.CURVE: say(
        "curve", "Our own dots follow a curve too, and their @Rsquared gives no hint of it."
    ),
    ResidualPattern.OUTLIER: _STRAY,
    ResidualPattern.OUTLIERS: _STRAY,
}


class RSquared(Clip[RSquaredFacts]):
    """R² on the lesson's dots, then on made-up ones that show what it can and cannot say."""

    def construct(self) -> None:
        facts = self.facts
        self.view, self.names = facts.view, facts.view.names
        plot, lines = DataPlot(facts.view, PLOT), [facts.flat, facts.best]
        self.ours = AreaBars(plot, lines, lambda: facts.view.cost, (TOTAL_BAR, LEFT_BAR))
        self.add(plot, plot.dots)
        self.guess_the_mean()
        self.add_up_the_squares()
        self.tilt_to_the_best_line()
        self.measure_what_went()
        self.try_other_dots()
        self.take_the_root()
        self.bend_the_dots()
        self.return_to_our_dots()

    def guess_the_mean(self) -> None:
        """Poses the puzzle, and sets up the guess that ignores x."""
        ours, x, y = self.ours, self.names.x, self.names.y
        with self.beat(
            say(
                "puzzle",
                "How much does knowing {x_name} help us to predict {y_name}?",
                x_name=x.name,
                y_name=y.name,
            ),
            say("puzzle_shown", "The best line is drawn through the dots."),
        ) as seconds:
            self.play(ours.line.reveal(0.75 * seconds))
        with self.beat(
            say(
                "without_x",
                "If we ignore {x_name}, our best guess for every dot is the mean, {y_amount}.",
                x_name=x.name,
                y_amount=roughly(self.view.stats.mean_y, y.amount, self.view.digits.significant),
            ),
            say("mean_shown", "A flat line crosses the dots at their mean height."),
        ) as seconds:
            self.play(ours.guess.move_to(self.facts.flat, 0.7 * seconds))

    def add_up_the_squares(self) -> None:
        """Scores the mean by its total sum of squares."""
        facts, ours = self.facts, self.ours
        with self.beat(
            say(
                "squares",
                "That guess misses. To score it, we stand a square on each [[gap|error]].",
            ),
            say("squares_shown", "A square grows between each dot and the flat line."),
        ) as seconds:
            self.play(ours.gaps.reveal(0.35 * seconds))
            self.play(ours.squares.reveal(0.5 * seconds))
        name = Formula(
            labelled("@TSS", say("about_mean", "squares about the mean")),
            TOTAL_NAME,
            Size.TEXT,
            LEFT,
        )
        total = Formula(f"[[gap|{facts.sums[0].about(facts.total)}]]", TOTAL_SUM, Size.TEXT, LEFT)
        self.numbers: list[Figure] = [total]
        with self.beat(
            say(
                "total", "Pour all their area into one bar. This total, @TSS, is the score to beat."
            ),
            say("total_shown", "The squares fly into one long bar."),
        ) as seconds:
            self.play(ours.total.reveal(0.65 * seconds, linear), name.appear())
            self.play(total.appear())

    def tilt_to_the_best_line(self) -> None:
        """Lets the line use x, while a second bar follows its squares."""
        facts, ours, (for_total, for_left) = self.facts, self.ours, self.facts.sums

        def area_left() -> str:
            area = self.view.cost.sum_of_squares(ours.guess.line)
            return f"[[gap|{(for_left if area == facts.left else for_total).about(area)}]]"

        name = Formula(
            labelled("@RSS", say("about_line", "squares about the line")),
            LEFT_NAME,
            Size.TEXT,
            LEFT,
        )
        self.numbers.append(live_text(area_left, LEFT_SUM, Size.TEXT, LEFT))
        self.ghost = ours.plot.ghost(facts.flat)
        with self.beat(
            say(
                "tilt",
                "Now use {x_name}, and tilt to the best line. The area shrinks, "
                "and we call what is left @RSS.",
                x_name=self.names.x.name,
            )
            if facts.r_squared
            else say(
                "stays", "Now use @x. But the best line is this flat one, so nothing shrinks."
            ),
            say("tilt_shown", "A second bar follows the squares about the best line."),
            id="tilt",
        ) as seconds:
            self.play(appear(name, ours.left, self.numbers[-1], self.ghost))
            self.play(ours.guess.move_to(facts.best, 0.75 * seconds))

    def measure_what_went(self) -> None:
        """Names the share of the bar that the line removed."""
        facts, ours = self.facts, self.ours
        ratio = f"$@Rsquared = 1 {MINUS} [[gap|@RSS]]/[[gap|@TSS]]$"
        self.numbers.append(_share_readout(ours, facts.share(facts.r_squared)))
        self.percent = rough_percentage(facts.r_squared, facts.percent_digits)
        with self.beat(
            say(
                "share_removed",
                "The line has [[positive|removed]] {percent} of the area. "
                "That share is called @Rsquared.",
                percent=self.percent,
            ),
            say("share_shown", "The part that the second bar has lost is filled in."),
            teaches="r squared",
        ) as seconds:
            self.play(ours.removed.reveal(0.4 * seconds))
            self.play(Formula(ratio, WORKING, Size.FORMULA).reveal(0.3 * seconds))
            self.play(self.numbers[-1].appear())

    def try_other_dots(self) -> None:
        """Takes R² from 0 to nearly 1 on made-up dots."""
        examples = self.facts.examples
        plot, flat = DataPlot(examples.view, PLOT), examples.view.cost.flat_line
        self.made_up = made_up = AreaBars(
            plot, [flat], lambda: Dataset.of(plot.rows.value).cost, (TOTAL_BAR, LEFT_BAR)
        )
        self.write = self.view.digits.of_size(HIGH)
        self.score = _share_readout(made_up, self.write)
        with self.beat(
            say(
                "no_trend",
                "Try some made-up dots. With no trend, the line removes nothing, "
                "so @Rsquared is 0.",
            ),
            say("no_trend_shown", "Scattered dots have a flat best line, and the bars are equal."),
        ) as seconds:
            self.play(vanish(*self.ours.figures, self.ghost, *self.numbers))
            self.play(appear(plot, made_up.line, made_up.gaps, made_up.squares), plot.dots.reveal())
            self.play(made_up.total.reveal(0.25 * seconds, linear))
            self.play(made_up.left.reveal(0.25 * seconds, linear))
            self.play(appear(made_up.removed, self.score))
        with self.beat(
            say(
                "tight",
                "The closer the dots come to a sloping line, the closer @Rsquared gets to 1.",
            ),
            say("tight_shown", "The dots line up, and the second bar nearly empties."),
        ) as seconds:
            self.play(self.move_dots(examples.rising, 0.8 * seconds))

    def take_the_root(self) -> None:
        """Shows that the correlation has a direction, which R² lacks."""
        rows = self.made_up.plot.rows
        self.root = live_text(
            lambda: _correlation(fit_of(rows.value).correlation or Fraction(0), self.write),
            ROOT,
            Size.HEADING,
        )
        with self.beat(
            say(
                "signed_root",
                "A falling trend scores the same. The correlation, @r, is "
                "the square root of @Rsquared, with the slope's sign.",
            ),
            say(
                "signed_root_shown", "The trend turns from rising to falling, and @r changes sign."
            ),
        ) as seconds:
            self.play(self.root.appear())
            self.play(self.move_dots(self.facts.examples.falling, 0.65 * seconds))

    def bend_the_dots(self) -> None:
        """Refutes the idea that a high R² means a straight line."""
        facts, made_up = self.facts, self.made_up
        yes, no = say("yes", "Yes, they must"), say("no", "No, not always")
        question = say(
            "ask_straight",
            "If @Rsquared is above {score}, must the dots follow a straight line?",
            score=HIGH,
        )
        self.ask(question, [yes, no], no if facts.curve_r_squared > HIGH else yes)
        with self.beat(
            say(
                "curve_scores",
                "No. These dots lie on a curve, and still score {score}. "
                "So always look at the dots too.",
                score=roughly(facts.curve_r_squared),
            ),
            say("curve_shown", "The dots bend into a curve, and the second bar stays short."),
            answers=True,
        ) as seconds:
            self.play(self.move_dots(facts.examples.curved, 0.45 * seconds))
            curve = finding(made_up.plot, made_up.guess.line, ResidualPattern.CURVE)
            self.play(curve.reveal(0.3 * seconds))
        self.play(vanish(*made_up.figures, curve, self.score, self.root))

    def return_to_our_dots(self) -> None:
        """Gives any doubt about the lesson's own dots, and then the point."""
        facts, ours = self.facts, self.ours
        squares = ours.gaps, ours.squares, self.ghost
        self.play(appear(*(each for each in ours.figures if each not in squares), *self.numbers))
        self.raise_a_doubt()
        r = _correlation(facts.correlation, facts.share(facts.correlation))
        with self.beat(
            say(
                "moral",
                "So @Rsquared is the share of squared error that the line removes, or “explains”. "
                "For our own dots, it is {percent}.",
                percent=self.percent,
            ),
            say("moral_shown", "The line tilts from flat to best again, and the share fills in."),
        ) as seconds:
            self.play(appear(*squares), ours.guess.move_to(facts.flat, 0.2 * seconds))
            self.play(ours.guess.move_to(facts.best, 0.55 * seconds))
            self.play(Formula(r, ROOT, Size.HEADING).appear())

    def raise_a_doubt(self) -> None:
        """Shows what the screening found, if it makes this R² misleading."""
        facts = self.facts
        doubts = {**DOUBTS, ResidualPattern.YES_OR_NO: yes_or_no(self.names.y.name)}
        if self.view.stats.count == 2:
            self.tell(
                say(
                    "two_rows", "Two dots always fit a line, so our own @Rsquared tells us nothing."
                )
            )
        elif caption := doubts.get(facts.pattern):
            found = finding(self.ours.plot, facts.best, facts.pattern, facts.stray)
            shows = say("doubt_shown", "What the line fails to follow is marked on the dots.")
            with self.beat(caption, shows, id="doubt") as seconds:
                self.play(found.reveal(0.7 * seconds))
            self.play(found.vanish())

    def move_dots(self, rows: Rows, run_time: float) -> Animation:
        """Moves the made-up dots to these rows. The line stays their best line all the way."""
        return AnimationGroup(
            self.made_up.plot.rows.to(rows, run_time),
            self.made_up.guess.move_to(fit_of(rows).line, run_time),
        )


def _share_readout(bars: AreaBars, write: Format) -> Figure:
    def words() -> str:
        return f"@Rsquared [[positive|{write.eq(bars.share_removed())}]]"

    return live_text(words, RESULT, Size.DISPLAY)


def _correlation(r: Fraction, write: Format) -> str:
    return f"{say('correlation', 'correlation')} @r [[slope|{write.eq(r)}]]"
