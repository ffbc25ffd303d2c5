"""Curves: a term in x² bends the line, and the fit is still linear regression."""

from fractions import Fraction

from manim import Animation, AnimationGroup

from costbowl.core.facts.curves import CurvesFacts, Verdict
from costbowl.core.text.findings import yes_or_no
from costbowl.core.text.messages import messages
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import BESIDE_TITLE, GUTTER, ROW, STAGE, TEXT_ROW, Size
from costbowl.scenes.drawings import curves as drawings
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.pen import LEFT, RIGHT
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import cost_key, legend

say = messages(
    "Curves",
    gain='a share of the squared errors, such as "about 74%"',
)

MODEL, BODY = STAGE.split_top(ROW)
PLOT, SIDE = BODY.columns(2, 2 * GUTTER)
ABOVE_CHART, _, CHART = SIDE.split_top(3 * TEXT_ROW, GUTTER / 2)
SUMS = ABOVE_CHART.inset(left=GUTTER)
TABLE = SIDE.inset(left=GUTTER).rows(3)[1]
R_SQUARED_KEY = labelled(
    "@Rsquared", say("r_squared_key", "the share of variation in @y explained")
)
STRAIGHT = Fraction(0)


class Curves(Clip[CurvesFacts]):
    """A term in x² bends the line. Its cost is still one bowl, and it never fits worse."""

    def construct(self) -> None:
        """Plays the clip."""
        facts = self.facts
        self.plot, self.best = drawings.BendingPlot(facts, PLOT), facts.bending.best
        self.rows = drawings.SampleRows(facts)
        self.chart = drawings.BendChart(facts, self.plot, CHART)
        keys = cost_key(facts.view), R_SQUARED_KEY
        self.keys = [legend(key, slot=BESIDE_TITLE, align=RIGHT)[0] for key in keys]
        self.pose_the_puzzle()
        self.add_a_square()
        self.trace_the_cost()
        self.compare_with_the_line()
        if facts.supposed_best != self.best:
            self.suppose_curved_dots()
        self.explain_the_bowl()

    def bend_to(self, bend: Fraction, run_time: float) -> Animation:
        """Bends the curve, which stays the best one that has each bend on the way."""
        return self.plot.bend.to(bend, run_time)

    def pose_the_puzzle(self) -> None:
        """The best line, and its errors."""
        plot, names = self.plot, self.facts.view.names
        self.model = Formula(drawings.model(self.facts, 1), MODEL, Size.HEADING, LEFT)
        self.add(plot, plot.dots, self.model)
        with self.beat(
            say(
                "puzzle",
                "This straight line best predicts {y_name} from {x_name}. Would a curve do better?",
                x_name=names.x.name,
                y_name=names.y.name,
            ),
            say("puzzle_shown", "The best line is drawn, with an upright error at each dot."),
        ) as seconds:
            self.play(plot.curve.reveal(0.4 * seconds))
            self.play(plot.errors.reveal(0.4 * seconds))

    def add_a_square(self) -> None:
        """The model gains a term in x², whose weight bends it."""
        facts, plot, (left, right) = self.facts, self.plot, TABLE.columns(2, GUTTER)
        self.inputs, self.squares = self.rows.inputs(left), self.rows.squares(right)
        model = Formula(drawings.model(facts, 2), MODEL, Size.HEADING, LEFT)
        with self.beat(
            say("square", "To get a curve, we square each @x, and give @x² its own weight, @wtwo."),
            say("square_shown", "Three dots' values of @x are squared. The formula gains a term."),
        ) as seconds:
            step = 0.27 * seconds
            self.play(plot.rings.reveal(step), *(row.reveal(step) for row in self.inputs))
            self.play(*(row.reveal(step) for row in self.squares))
            self.play(model.take_over_from(self.model, run_time=step))
        numbers = MODEL._replace(left=model.box.right + GUTTER / 2)
        size = facts.first_bend
        with self.beat(
            say("bends", "This weight bends the line up or down. We refit @w and @b to match."),
            say("bends_shown", "The line bends one way and then the other. Its equation follows."),
            teaches="curve",
        ) as seconds:
            self.play(drawings.equation(facts, plot.bend, numbers).appear(0.3))
            self.play(self.bend_to(size, 0.3 * seconds))
            self.play(self.bend_to(-size, 0.5 * seconds))

    def trace_the_cost(self) -> None:
        """The viewer guesses the shape of the cost, and the marble traces it."""
        facts, chart = self.facts, self.chart
        with self.beat(
            say("which", "Which bend is best? Let's plot the cost @J of each one."),
            say("which_shown", "A chart of cost against bend opens, with a marble for our curve."),
        ) as seconds:
            self.play(
                self.bend_to(STRAIGHT, 0.35 * seconds),
                vanish(self.plot.rings, *self.inputs, *self.squares),
            )
            self.play(appear(chart, self.keys[0]), chart.marble.reveal(0.45 * seconds))
        wavy, bowl = say("wavy", "Wavy, with several dips"), say("one_bowl", "A bowl, with one dip")
        question = say("ask", "What shape will the cost have?")
        self.ask(question, [wavy, bowl], bowl if facts.has_one_bottom else wavy)
        low, high = facts.tried_bends
        with self.beat(
            say(
                "bowl",
                "We try every bend, and the cost traces one bowl, just as it does for lines.",
            ),
            say("bowl_shown", "As the curve bends, the marble traces a parabola."),
            answers=True,
        ) as seconds:
            self.add(chart.bowl)
            self.play(self.bend_to(low, 0.25 * seconds))
            chart.traced.value = low, STRAIGHT
            self.play(self.bend_to(high, 0.55 * seconds))
            chart.traced.value = low, high

    def compare_with_the_line(self) -> None:
        """The line is one of the curves, so R² cannot fall. The verdict says what the bend won."""
        facts, plot, chart = self.facts, self.plot, self.chart
        scores = drawings.r_squared_readouts(facts, plot.bend, SUMS)
        with self.beat(
            say(
                "line_in_bowl",
                "The line is in this bowl too, at @wtwo = 0. "
                "So the bottom is never worse, and @Rsquared cannot fall.",
            ),
            say("line_in_bowl_shown", "The marble rolls from the line's place to the bottom."),
        ) as seconds:
            step = 0.3 * seconds
            self.play(self.keys[0].vanish(), self.bend_to(STRAIGHT, step))
            self.play(appear(plot.straight, scores, self.keys[1]), chart.line_mark.reveal(step / 2))
            self.play(self.bend_to(self.best, step))
            self.play(chart.star.reveal(step / 2))
        self.bars = bars = drawings.ErrorBars(facts, plot.best, SUMS)
        with self.beat(
            self.verdict(),
            say("removed_shown", "Two bars compare the squared errors of the line and the curve."),
            id="verdict",
        ) as seconds:
            self.play(vanish(scores, self.keys[1]))
            self.play(bars.reveal(0.3 * seconds))
            self.play(bars.removed.to(1, 0.45 * seconds))

    def verdict(self) -> str:
        """What the bend bought on this data."""
        facts = self.facts
        if facts.verdict is Verdict.NOTHING:
            return say("nothing", "Here the best curve is the line itself, so @x² buys nothing.")
        if facts.verdict is Verdict.YES_OR_NO:
            return f"{yes_or_no()} {say('nor_this', 'So is this curve.')}"
        if facts.verdict is Verdict.UNDER_ONE_PERCENT:
            return say(
                "under_one_percent",
                "Here the bend removes less than 1% of the [[gap|squared errors]]. "
                "It buys next to nothing.",
            )
        gain = drawings.percentage(facts.bending.gain)
        if facts.verdict is Verdict.NEXT_TO_NOTHING:
            return say(
                "next_to_nothing",
                "Here the bend removes only {gain} of the [[gap|squared errors]]. "
                "It buys next to nothing.",
                gain=gain,
            )
        if facts.verdict is Verdict.MAYBE_LUCK:
            return say(
                "maybe_luck",
                "The bend removes {gain} of the [[gap|squared errors]], "
                "but with {count} rows that could be luck.",
                gain=gain,
                count=facts.view.stats.count,
            )
        if facts.verdict is Verdict.MAYBE_ONE_DOT:
            return say(
                "maybe_one_dot",
                "The bend removes {gain} of the [[gap|squared errors]], "
                "but it may be chasing one unusual dot.",
                gain=gain,
            )
        return say(
            "worth_having",
            "Here the bend removes {gain} of the [[gap|squared errors]], so it is worth having.",
            gain=gain,
        )

    def move_the_dots(self, best: Fraction, run_time: float) -> Animation:
        """Bends the dots until this is their best bend. The curve follows."""
        return AnimationGroup(self.plot.best.to(best, run_time), self.bend_to(best, run_time))

    def suppose_curved_dots(self) -> None:
        """What a bend can do, for dots that have none to speak of."""
        with self.beat(
            say(
                "if_curved", "But suppose the dots clearly curved. Then the bend would help a lot."
            ),
            say("suppose_shown", "The dots move. The bowl slides sideways, and the bars follow."),
            id="suppose",
        ) as seconds:
            self.play(self.move_the_dots(self.facts.supposed_best, 0.75 * seconds))

    def explain_the_bowl(self) -> None:
        """A prediction is a weighted sum of fixed numbers, which is the point."""
        facts, plot, (left, right) = self.facts, self.plot, SUMS.columns(2, GUTTER)
        inputs, squares = self.rows.inputs(left), self.rows.squares(right)
        are_moved = facts.supposed_best != self.best
        with self.beat(
            say(
                "back_to_fixed",
                "Back to our dots. Why just one bowl? "
                "However we bend, each @x and @x² stays fixed.",
            )
            if are_moved
            else say("fixed", "Why just one bowl? However we bend, each @x and @x² stays fixed."),
            say("fixed_shown", "Three dots' values of @x and @x² hold still as the curve bends."),
            id="fixed",
        ) as seconds:
            back = [self.move_the_dots(self.best, 0.2 * seconds)] if are_moved else []
            self.play(vanish(self.bars, plot.straight, self.chart.line_mark), *back)
            self.play(appear(plot.rings, self.keys[0], *inputs, *squares))
            self.play(self.bend_to(facts.bend_on_the_wall, 0.55 * seconds))
        with self.beat(
            say(
                "weighted_sum",
                "So a prediction adds up weights times fixed numbers. "
                "As for a line, squaring its error makes a bowl.",
            ),
            say("why_shown", "Three predictions are written as sums. Only the weights change."),
            id="why",
        ) as seconds:
            rows = zip(self.rows.sums(SUMS), inputs, squares, strict=True)
            self.play(
                *(new.take_over_from(*old, run_time=0.3 * seconds) for new, *old in rows),
                plot.predicted.reveal(0.3 * seconds),
            )
            self.play(self.bend_to(2 * self.best - facts.bend_on_the_wall, 0.6 * seconds))
        with self.beat(
            say(
                "still_linear",
                "Such a sum is all that “linear” means. "
                "So fitting this curve is still linear regression.",
            ),
            say("still_linear_shown", "The marble rolls to the bottom, and the curve settles."),
            teaches="polynomial",
        ) as seconds:
            self.play(self.bend_to(self.best, 0.7 * seconds))
