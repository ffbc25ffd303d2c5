"""Recap's points to remember. Each is said only if the lesson has taught it."""

from fractions import Fraction

from costbowl.core.facts.recap import FITTING, MEASURING, Certainty, RecapFacts
from costbowl.core.maths.cost import Line
from costbowl.core.maths.descending.descent import Run
from costbowl.core.maths.statistics.inference import SlopeSign
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.drawings.recap.cards import METHODS, Cards, stair
from costbowl.scenes.engine.figure import vanish
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.recall import cost_formula
from costbowl.scenes.parts.text.names import in_a_caption

say = messages("Recap")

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


class Points:
    """Each deals a card into the panel, and is acted out on the plot."""

    def __init__(self, clip: Clip[RecapFacts], plot: DataPlot, guess: Guess, panel: Box) -> None:
        self.clip, self.facts = clip, clip.facts
        self.plot, self.guess, self.panel = plot, guess, panel

    def remember_the_fit(self) -> None:
        facts, view, cards = self.facts, self.facts.view, Cards(self.panel)
        if facts.covers(MEASURING) or facts.covers(FITTING):
            least = f"{cost_formula(view)} {view.digits.cost.eq(view.cost.least)}"
            with self.clip.beat(say("least", "Least squares picks the line with the least cost.")):
                self.clip.play(cards.deal(say("least_name", "Least cost"), least))
        if facts.covers(FITTING):
            self.remember_the_slope(cards)
        if facts.wild:
            self.remember_the_rate(cards, facts.wild)
        self.turn_the_page(cards)

    def remember_the_slope(self, cards: Cards) -> None:
        facts, middle = self.facts, self.plot.middle_mark()
        if best := facts.view.cost.best_line:
            caption = say(
                "middle",
                "The best line runs through the middle point. Its slope needs spread in @rawx.",
            )
            value = facts.view.original_digits.w.eq(facts.slope)
        else:
            caption = say("tie", "With no spread in @rawx, all lines through the middle point tie.")
            value = "$= 0/0$"
        with self.clip.beat(
            caption, say("middle_shown", "The line pivots about a ring at the middle point.")
        ):
            name = say("slope_name", "Best slope") if best else say("tie_name", "No best slope")
            self.clip.play(middle.reveal(), cards.deal(name, f"{_SLOPE} {value}"))
            self.sway(*facts.pivoted)
        self.clip.play(middle.vanish(0.2))

    def sway(self, *lines: Line) -> None:
        for line in (*lines, self.facts.goal):
            self.clip.play(self.guess.move_to(line, 1.1))

    def remember_the_rate(self, cards: Cards, wild: Run) -> None:
        limit = self.facts.view.cost.stable_limit
        rate = say("limit", "limit: @alpha {rate}", rate=Format.significant(limit, 4).eq(limit))
        with self.clip.beat(
            say(
                "rate",
                "Too small a learning rate crawls. Past the limit, descent diverges, like this.",
            ),
            say("rate_shown", "The line swings past the dots, further each time."),
        ):
            self.clip.play(
                cards.deal(say("rate_name", "Learning rate"), rate),
                self.guess.move_to(wild[0], 0.8),
            )
            self.guess.start(wild)
            self.clip.play(self.guess.roll_to(wild.steps, 3.6, quicken=False))
        self.sway()

    def remember_the_methods(self) -> None:
        if not (methods := [METHODS[name] for name in self.facts.taught if name in METHODS]):
            return
        cards = Cards(self.panel, len(methods))
        with self.clip.beat(say("further", "These methods all build on the same picture.")):
            for method in methods:
                self.clip.play(cards.deal(*method))
                self.clip.wait(0.9)
        self.turn_the_page(cards)

    def remember_the_meaning(self) -> None:
        facts, view, cards = self.facts, self.facts.view, Cards(self.panel)
        if not view.cost.best_line:
            return
        if "Prediction" in facts.taught:
            step = stair(self.plot, facts.goal)
            with self.clip.beat(
                say(
                    "in_words",
                    "For each unit of {x_name}, the predicted {y_name} changes by @raww {w}.",
                    x_name=in_a_caption(view.x_name) if view.x_name else "@rawx",
                    y_name=in_a_caption(view.y_name) if view.y_name else "@y",
                    w=view.original_digits.w.eq(facts.slope),
                ),
                say("in_words_shown", "A step along the line shows how much it rises or falls."),
            ):
                no_cause = say("no_cause", "a trend, not proof of a cause")
                self.clip.play(
                    step.reveal(1.6),
                    cards.deal(say("meaning_name", "What the slope says"), no_cause),
                )
            self.clip.play(step.vanish(0.2))
        if "RSquared" in facts.taught and facts.r_squared is not None:
            share = Format.significant(facts.r_squared or Fraction(1), 4).eq(facts.r_squared)
            with self.clip.beat(
                say(
                    "explains",
                    "@Rsquared is the share of the variance in @y that the line explains.",
                ),
                say("explains_shown", "The line turns level, at the mean, and then fits again."),
            ):
                self.clip.play(
                    cards.deal(say("fit_name", "How well it fits"), f"@Rsquared {share}")
                )
                self.sway(Line(Fraction(0), view.cost.mean_y))
        if facts.certainty:
            self.remember_the_doubt(cards, facts.certainty)
        self.turn_the_page(cards)

    def remember_the_doubt(self, cards: Cards, certainty: Certainty) -> None:
        caption, slope = _CERTAINTY[certainty.sign], self.facts.slope
        value = say("no_interval", "no interval to give")
        if margin := certainty.margin:
            write = self.facts.interval_format(margin)
            value = f"@raww ≈ {write.fixed(slope)} ± {write.fixed(margin)}"
        if certainty.in_doubt:
            caption += " " + say("in_doubt", "But the residuals put its assumptions in doubt.")
        ghosts = [self.plot.ghost(line) for line in certainty.extremes]
        with self.clip.beat(caption):
            self.clip.play(
                cards.deal(say("sure_name", "How sure we are"), value),
                *(each.appear() for each in ghosts),
            )
            self.sway(*certainty.extremes)
        if ghosts:
            self.clip.play(vanish(*ghosts, run_time=0.2))

    def turn_the_page(self, cards: Cards) -> None:
        if cards.dealt:
            self.clip.play(vanish(*cards.dealt, run_time=0.3))
