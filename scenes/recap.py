from fractions import Fraction

from costbowl.core.facts.recap import FITTING, MEASURING, Certainty, RecapFacts
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.inference import SlopeSign
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import eq_to
from costbowl.scenes.base.stage import GUTTER, STAGE, Size, full_height
from costbowl.scenes.drawings.recap import METHODS, Cards, link, stair
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.recall import cost_formula
from costbowl.scenes.parts.text.names import caption_names
from costbowl.scenes.parts.text.paragraph import BOTTOM, Paragraph
from costbowl.scenes.parts.text.readout import line_readouts
from costbowl.scenes.parts.text.rule import BoxedRule

say = messages("Recap")

_PLOT, _LINKS, _BOWL = STAGE.columns((7, 5.4, 9), GUTTER / 2)
_BESIDE = STAGE._replace(left=_LINKS.left + GUTTER / 2)
_LABEL, _COSTS, _RULE, _BACK, _READOUTS = _LINKS.rows((2.5, 1.5, 7, 1, 4))
_SLOPE = "$@raww = (Σ (@rawx − @rawxbar)(@y − @ybar))/(Σ (@rawx − @rawxbar)^2)$"
_CERTAINTY = {
    SlopeSign.HOLDS_ZERO: say(
        "holds_zero", "The slope's 95% interval includes 0, so the trend may be chance."
    ),
    SlopeSign.POSITIVE: say("above_zero", "The slope's 95% interval lies wholly above 0."),
    SlopeSign.NEGATIVE: say("below_zero", "The slope's 95% interval lies wholly below 0."),
    SlopeSign.NO_SCATTER: say(
        "no_scatter", "These dots do not scatter, so they show no doubt about the slope."
    ),
    SlopeSign.TOO_FEW_ROWS: say("too_few", "Two dots are too few to tell how sure the slope is."),
}


class Recap(BowlClip[RecapFacts]):
    """The data, the bowl and the rule between them; then the points to remember."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.start, _PLOT, _BESIDE)
        self.set_bowl(facts.window, full_height(_BOWL), turn=0.5, start=facts.start)
        self.opening.play()
        self.play(self.opening.recall.clear())
        picture = self.draw_the_picture()
        self.play(vanish(*picture))
        self.guess.place(facts.goal)
        # Each point is said only if the lesson has taught it.
        self.remember_the_fit()
        self.remember_the_methods()
        self.remember_the_meaning()
        self.close_on(picture)

    def draw_the_picture(self) -> list[Figure]:
        facts, bowl, guess, view = self.facts, self.bowl, self.guess, self.view
        gives = say("gives", "[[gap|errors]] give the cost @J")
        costs = link(_COSTS, "cost"), Paragraph(gives, _LABEL, anchor=BOTTOM)
        lines = [facts.start, facts.goal]
        readouts = line_readouts(guess, view.cost, view.digits, _READOUTS, lines, stacked=True)
        with self.beat(
            say("surface", "The costs of all lines form a surface. Our line is a marble on it."),
            say("surface_shown", "An arrow leads from the plot to the surface of the cost."),
        ):
            self.play(*(each.reveal() for each in costs), appear(*readouts))
            self.raise_the_surface(1.5)
        back = [
            link(_BACK, "rate", backward=True),
            *(BoxedRule(_RULE, view.digits, Size.TEXT).figures if facts.run else ()),
        ]
        with self.beat(
            say("descent", "Gradient descent steps downhill, and the line closes in on the dots.")
            if facts.run
            else say("lower", "The lower the marble, the closer the line is to the dots."),
            say("descent_shown", "Another arrow leads back to the plot. The marble rolls down."),
        ):
            shot = bowl.close(facts.run) if facts.run else bowl.close(*lines)
            self.play(*(each.reveal() for each in back), bowl.move_to(shot, 1.5))
            self.roll_down(4.5)
        return [*self.surface, *costs, *back, *readouts]

    def roll_down(self, seconds: float) -> None:
        if run := self.facts.run:
            self.guess.start(run)
            self.play(self.guess.roll_along(self.bowl.pace(run, 0), seconds))
        else:
            self.play(self.guess.move_to(self.facts.goal, seconds))

    def remember_the_fit(self) -> None:
        facts, view, cards = self.facts, self.view, Cards(_BESIDE)
        if facts.covers(MEASURING) or facts.covers(FITTING):
            least = f"{cost_formula(view)} {view.digits.cost.eq(view.cost.least)}"
            with self.beat(say("least", "Least squares picks the line with the least cost.")):
                self.play(cards.deal(say("least_name", "Least cost"), least))
        if facts.covers(FITTING):
            self.remember_the_slope(cards)
        if facts.diverging:
            self.remember_the_rate(cards, facts.diverging)
        self.turn_the_page(cards)

    def remember_the_slope(self, cards: Cards) -> None:
        facts, middle = self.facts, self.plot.mean_ring()
        if best := facts.view.cost.best_line:
            caption = say(
                "middle",
                "The best line runs through the middle point. Its slope needs spread in @rawx.",
            )
            value = facts.view.original_digits.w.eq(facts.slope)
        else:
            caption = say("tie", "With no spread in @rawx, all lines through the middle point tie.")
            value = "$= 0/0$"
        with self.beat(
            caption, say("middle_shown", "The line pivots about a ring at the middle point.")
        ):
            name = say("slope_name", "Best slope") if best else say("tie_name", "No best slope")
            self.play(middle.reveal(), cards.deal(name, f"{_SLOPE} {value}"))
            self.sway(*facts.pivoted)
        self.play(middle.vanish(0.2))

    def sway(self, *lines: Line) -> None:
        self.visit(*lines, self.facts.goal, run_time=1.1)

    def remember_the_rate(self, cards: Cards, wild: Run) -> None:
        limit = self.view.cost.stable_limit
        rate = say("limit", "limit: @alpha {rate}", rate=eq_to(limit, 4))
        with self.beat(
            say(
                "rate",
                "Too small a learning rate crawls. Past the limit, descent diverges, like this.",
            ),
            say("rate_shown", "The line swings past the dots, further each time."),
        ):
            self.play(
                cards.deal(say("rate_name", "Learning rate"), rate),
                self.guess.move_to(wild[0], 0.8),
            )
            self.guess.start(wild)
            self.play(self.guess.roll_to(wild.steps, 3.6, quicken=False))
        self.sway()

    def remember_the_methods(self) -> None:
        if not (methods := [METHODS[name] for name in self.facts.taught if name in METHODS]):
            return
        cards = Cards(_BESIDE, len(methods))
        with self.beat(say("further", "These methods all build on the same picture.")):
            for method in methods:
                self.play(cards.deal(*method))
                self.wait(0.9)
        self.turn_the_page(cards)

    def remember_the_meaning(self) -> None:
        facts, view, cards = self.facts, self.view, Cards(_BESIDE)
        if not view.cost.best_line:
            return
        if "Prediction" in facts.taught:
            step, (x_name, y_name) = stair(self.plot, facts.goal), caption_names(view)
            with self.beat(
                say(
                    "in_words",
                    "For each unit of {x_name}, the predicted {y_name} changes by @raww {w}.",
                    x_name=x_name,
                    y_name=y_name,
                    w=view.original_digits.w.eq(facts.slope),
                ),
                say("in_words_shown", "A step along the line shows how much it rises or falls."),
            ):
                no_cause = say("no_cause", "a trend, not proof of a cause")
                self.play(
                    step.reveal(1.6),
                    cards.deal(say("meaning_name", "What the slope says"), no_cause),
                )
            self.play(step.vanish(0.2))
        if "RSquared" in facts.taught and facts.r_squared is not None:
            share = eq_to(facts.r_squared, 4)
            with self.beat(
                say(
                    "explains",
                    "@Rsquared is the share of the variance in @y that the line explains.",
                ),
                say("explains_shown", "The line turns level, at the mean, and then fits again."),
            ):
                self.play(cards.deal(say("fit_name", "How well it fits"), f"@Rsquared {share}"))
                self.sway(Line(Fraction(0), view.stats.mean_y))
        if facts.certainty:
            self.remember_the_doubt(cards, facts.certainty)
        self.turn_the_page(cards)

    def remember_the_doubt(self, cards: Cards, certainty: Certainty) -> None:
        caption, slope = _CERTAINTY[certainty.sign], self.facts.slope
        value = say("no_interval", "no interval to give")
        if margin := certainty.margin:
            write = self.facts.view.original_digits.w.resolving(margin, 3)
            value = f"@raww ≈ {write.fixed(slope)} ± {write.fixed(margin)}"
        if certainty.in_doubt:
            caption += " " + say("in_doubt", "But the residuals put its assumptions in doubt.")
        ghosts = [self.plot.ghost(line) for line in certainty.extremes]
        with self.beat(caption):
            self.play(
                cards.deal(say("sure_name", "How sure we are"), value),
                *(each.appear() for each in ghosts),
            )
            self.sway(*certainty.extremes)
        if ghosts:
            self.play(vanish(*ghosts, run_time=0.2))

    def turn_the_page(self, cards: Cards) -> None:
        if cards.dealt:
            self.play(vanish(*cards.dealt, run_time=0.3))

    def close_on(self, picture: list[Figure]) -> None:
        facts, equation = self.facts, self.view.original_equation(self.facts.goal)
        with self.beat(
            say("found", "That is linear regression: {equation}.", equation=equation)
            if facts.view.cost.best_line
            else say(
                "found_tied",
                "Linear regression finds many tied lines here, such as {equation}.",
                equation=equation,
            ),
            say("found_shown", "The whole picture returns, and the marble rolls down once more."),
        ):
            self.play(appear(*picture), self.guess.move_to(facts.start, 0.6))
            self.roll_down(2.5)
