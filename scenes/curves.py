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

say = messages("Curves")

MODEL, BODY = STAGE.split_top(ROW)
PLOT, SIDE = BODY.columns(2, 2 * GUTTER)
ABOVE_CHART, CHART = SIDE.split_top(2 * TEXT_ROW)
SCORES = ABOVE_CHART.columns((1, 2))[1].inset(top=GUTTER, bottom=-GUTTER)
SUM, ERRORS = SIDE._replace(top=MODEL.top).split_top(ROW)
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
        self.chart = drawings.BendChart(facts, self.plot, CHART)
        keys = cost_key(facts.view), R_SQUARED_KEY
        self.keys = [legend(key, slot=BESIDE_TITLE, align=RIGHT)[0] for key in keys]
        self.pose_the_puzzle()
        self.add_a_square()
        self.trace_the_cost()
        self.compare_with_the_line()
        if facts.supposed_best != self.best:
            self.suppose_curved_dots()
        self.follow_one_dot()
        self.build_the_bowl()
        self.make_the_point()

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
        facts, plot, size = self.facts, self.plot, self.facts.first_bend
        line, self.model = self.model, Formula(drawings.model(facts, 2), MODEL, Size.HEADING, LEFT)
        self.numbers = MODEL._replace(left=self.model.box.right + GUTTER / 2)
        self.term = drawings.square_term(facts, plot.bend, SIDE)
        self.readout = drawings.bend_readout(facts, plot.bend, self.numbers.inset(left=2 * GUTTER))
        with self.beat(
            say("add_term", "To get a curve, we add a term in @x², with its own weight, @wtwo."),
            say(
                "add_term_shown",
                "The formula gains a term. That term curves, and so does the line.",
            ),
        ) as seconds:
            self.play(self.model.take_over_from(line, run_time=0.25 * seconds))
            self.play(appear(self.term, self.readout))
            self.play(self.bend_to(size, 0.5 * seconds))
        with self.beat(
            say("bends", "This weight bends the line up or down. We refit @w and @b to match."),
            say("other_way_shown", "The weight turns negative, and the curve bends the other way."),
            teaches="curve",
        ) as seconds:
            self.play(self.bend_to(-size, 0.75 * seconds))

    def trace_the_cost(self) -> None:
        """The viewer guesses the shape of the cost, and the marble traces it."""
        facts, chart = self.facts, self.chart
        with self.beat(
            say("which", "Which bend is best? Let's plot the cost @J of each one."),
            say("which_shown", "A chart of cost against bend opens, with a marble for our curve."),
        ) as seconds:
            self.play(
                self.bend_to(STRAIGHT, 0.35 * seconds),
                self.term.vanish(0.35 * seconds),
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
        """The line is one of the curves, so the best is no worse. The verdict says what it won."""
        facts, plot, chart = self.facts, self.plot, self.chart
        with self.beat(
            say(
                "line_is_one",
                "The line is in this bowl too, at @wtwo = 0. "
                "So the best curve never fits these dots worse.",
            ),
            say("line_is_one_shown", "The marble rolls to the line's place, which is marked."),
            id="line_in_bowl",
        ) as seconds:
            self.play(self.bend_to(STRAIGHT, 0.45 * seconds))
            self.play(plot.straight.appear(), chart.line_mark.reveal(0.25 * seconds))
        self.scores = drawings.r_squared_readouts(facts, plot, SCORES)
        self.equation = drawings.equation(facts, self.numbers)
        with self.beat(
            self.verdict(),
            say("rises_shown", "The marble rolls to the bottom, under both values of @Rsquared."),
            id="verdict",
        ) as seconds:
            self.play(vanish(self.keys[0], self.readout))
            self.play(appear(self.scores, self.keys[1]))
            self.play(self.bend_to(self.best, 0.4 * seconds))
            self.play(self.equation.reveal(0.2 * seconds))

    def verdict(self) -> str:
        """What the bend bought on this data."""
        facts = self.facts
        if facts.verdict is Verdict.NOTHING:
            return say("nothing", "Here the best curve is the line itself, so @x² buys nothing.")
        if facts.verdict is Verdict.YES_OR_NO:
            return f"{yes_or_no()} {say('nor_this', 'So is this curve.')}"
        if facts.verdict is Verdict.NEXT_TO_NOTHING:
            return say(
                "barely_rises",
                "Here the line is almost at the bottom already. "
                "@Rsquared barely rises, so the bend buys next to nothing.",
            )
        if facts.verdict is Verdict.MAYBE_LUCK:
            return say(
                "rises_by_luck",
                "At the bottom, @Rsquared is higher, but with {count} rows that could be luck.",
                count=facts.view.stats.count,
            )
        if facts.verdict is Verdict.MAYBE_ONE_DOT:
            return say(
                "rises_for_one_dot",
                "At the bottom, @Rsquared is higher, but the bend may be chasing one unusual dot.",
            )
        return say(
            "rises",
            "Here the best curve clearly costs less than the line, and @Rsquared rises. "
            "The bend is worth having.",
        )

    def move_the_dots(self, best: Fraction, run_time: float) -> Animation:
        """Bends the dots until this is their best bend. The curve follows."""
        return AnimationGroup(self.plot.best.to(best, run_time), self.bend_to(best, run_time))

    def suppose_curved_dots(self) -> None:
        """What a bend can do, for dots that have none to speak of."""
        slot = self.numbers.inset(left=2 * GUTTER)
        made_up = Formula(say("made_up", "made-up dots"), slot, Size.TEXT, LEFT, "muted")
        with self.beat(
            say(
                "if_curved", "But suppose the dots clearly curved. Then the bend would help a lot."
            ),
            say(
                "sliding_shown", "The dots move. The bowl slides, and the line is left up its side."
            ),
            id="suppose",
        ) as seconds:
            self.play(self.equation.vanish())
            moving = self.move_the_dots(self.facts.supposed_best, 0.75 * seconds)
            self.play(moving, made_up.appear())
            self.wait(1)
        self.play(made_up.vanish(0.3))

    def follow_one_dot(self) -> None:
        """One dot's prediction is weights times fixed numbers, so its error is straight in them."""
        facts, plot, chart, held = self.facts, self.plot, self.chart, self.facts.held
        self.errors = errors = drawings.ErrorChart(held, plot.extra, ERRORS)
        self.sum = drawings.prediction(facts, SUM)
        are_moved, inputs = facts.supposed_best != self.best, drawings.inputs(facts, SCORES)
        with self.beat(
            say(
                "back_to_one_dot",
                "Back to our dots. Why just one bowl? "
                "For any one dot, @x and @x² are [[mean|fixed numbers]].",
            )
            if are_moved
            else say(
                "one_dot",
                "Why just one bowl? For any one dot, @x and @x² are [[mean|fixed numbers]].",
            ),
            say("one_dot_shown", "A dot is ringed, and its numbers go into the formula."),
            id="fixed",
        ) as seconds:
            back = [self.move_the_dots(self.best, 0.2 * seconds)] if are_moved else []
            gone = self.scores, self.keys[1], self.equation, plot.straight, chart.line_mark
            self.play(vanish(*gone), *back)
            self.play(plot.errors.vanish(), plot.followed.reveal(), appear(self.keys[0], *inputs))
            self.play(self.sum.grow_from(self.model, run_time=0.3 * seconds))
            self.wait(1.5)
        with self.beat(
            say(
                "held_error",
                "Now hold @w and @b still. As @wtwo rises, "
                "this dot's [[gap|error]] traces a straight line.",
            ),
            say(
                "straight_error_shown", "A chart of that error against the bend is a straight line."
            ),
            id="why",
        ) as seconds:
            self.play(
                vanish(chart, chart.bowl, chart.marble, self.keys[0], *inputs),
                plot.extra.to(-held.reach, 0.15 * seconds),
            )
            self.play(appear(errors.errors, errors.trace, errors.tip))
            self.play(
                plot.extra.to(held.reach, 0.7 * seconds),
                errors.reached.to(held.bends[1], 0.7 * seconds),
            )

    def build_the_bowl(self) -> None:
        """The straight error is squared into a bowl, and all the dots' bowls are averaged."""
        errors = self.errors
        with self.beat(
            say("squaring", "Square that error, and the straight line becomes a bowl."),
            say("squaring_shown", "The line of errors curls up into a parabola."),
        ) as seconds:
            self.play(vanish(errors.errors, errors.tip))
            self.play(errors.squares.appear(), errors.squared.to(1, 0.8 * seconds))
            self.wait(1)
        with self.beat(
            say(
                "averaging",
                "Every dot has its own bowl. "
                "Their average is one bowl too, and so is our [[cost|cost]].",
            ),
            say("averaging_shown", "The other dots' bowls appear, and merge into one."),
        ) as seconds:
            self.play(
                errors.bowls.reveal(0.35 * seconds),
                self.sum.vanish(),
                self.plot.errors.appear(),
                self.plot.extra.to(Fraction(0), 0.35 * seconds),
            )
            self.wait(0.15 * seconds)
            self.add(errors.faint_bowls)
            self.play(errors.trace.vanish(), errors.averaged.to(1, 0.35 * seconds))
            self.play(errors.mean.appear(), errors.bowls.vanish())
            self.wait(1)

    def make_the_point(self) -> None:
        """Side by side: curved in x, and straight in the weight."""
        plot, held, squares = self.plot, self.facts.held_at_the_end, self.errors
        errors = drawings.ErrorChart(held, plot.extra, ERRORS)
        errors.reached.value = held.bends[1]
        left = MODEL._replace(right=PLOT.right)
        curved = say("curved_in_x", "curved in @x")
        if held.middle != self.best:
            curved = say("exaggerated", "curved in @x (bend exaggerated)")
        labels = (
            Formula(curved, left, Size.HEADING, colour="line"),
            Formula(say("straight_in_w", "straight in @wtwo"), SUM, Size.HEADING, colour="gap"),
        )
        with self.beat(
            say(
                "linear_in_weights",
                "The model is curved in @x, but straight in its weights. "
                "So it is still linear regression.",
            ),
            say("linear_shown", "The curve bends, beside the straight line of one dot's error."),
            id="still_linear",
            teaches="polynomial",
        ) as seconds:
            self.play(
                vanish(squares.squares, squares.mean, squares.faint_bowls, plot.errors, self.model),
                self.bend_to(held.middle, 0.1 * seconds),
            )
            self.play(appear(errors.errors, errors.trace, errors.tip, *labels))
            for share, time in ((Fraction(3, 4), 0.2), (Fraction(-3, 4), 0.3), (Fraction(0), 0.2)):
                self.play(plot.extra.to(share * held.reach, time * seconds))
