"""Logistic: a straight line gives impossible chances, so it is squashed into an S."""

from fractions import Fraction

from costbowl.core.facts.logistic import LogisticFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, STAGE, TEXT_ROW, Size, full_height
from costbowl.scenes.drawings.logistic import (
    SCORE,
    BendingLine,
    SigmoidChart,
    SortingDots,
    guess_zones,
    impossible_zones,
    levels,
    percentage_in_words,
    probe,
    pull_totals,
    pulls,
    question_mark,
    sigmoid_reading,
    yes_and_no_zones,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.parts.charts.chance_plot import SCORE_KEY, ChancePlot, chance_name
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.centred import Centred
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import line_readouts

say = messages(
    "Logistic",
    chance='what is predicted, such as "chance that Mark is above 50"',
    value='the value of y that counts as yes, such as "pass"',
    x="a value of x",
    formula="a formula",
    percent='a chance, such as "about 107%"',
    fitted='the S-curve\'s chance, such as "about 98%"',
    right="how many rows are guessed rightly",
    rows="how many rows there are",
)

PLOT, SIDE = STAGE.columns((4, 3), gap=2 * GUTTER)
_UPPER, _FOOT = full_height(SIDE).split_bottom(2 * TEXT_ROW)
SIGMOID, CHART = _UPPER.split_top(2 * TEXT_ROW)
MODEL, PARAMETERS = _FOOT.rows(2)
# The scores at which the sigmoid is read on its own, far to each side.
_LOW_SCORE, _HIGH_SCORE = Fraction(-6), Fraction(6)
_ROOM = Fraction(7, 20)


class Logistic(Clip[LogisticFacts]):
    """A line through yes and no passes 100%. The sigmoid bends it into a curve of chances."""

    def construct(self) -> None:
        facts = self.facts
        self.view, self.guess = facts.view, Guess(facts.squashed)
        self.plot = ChancePlot(facts.view, facts.outcome, PLOT, _ROOM)
        self.line = BendingLine(self.plot, facts.straight, self.guess)
        self.x = Knob(facts.view.stats.mean_x)
        self.probe, self.levels = (
            probe(self.plot, self.line, self.x),
            levels(self.plot, facts.absurd.w > 0),
        )
        self.mark = question_mark(self.plot, lambda: self.x.value)
        self.impossible = impossible_zones(self.plot)
        self.middle = Centred(PLOT)
        self.middle.add(self.plot, self.line, self.probe, self.levels, self.mark, self.impossible)
        self.sort_into_yes_and_no()
        self.try_a_straight_line()
        self.squash_it()
        self.show_the_sigmoid()
        self.feed_it_scores()
        self.turn_the_knobs()
        self.fit()
        self.guess_yes_or_no()
        self.read_it_again()

    def sort_into_yes_and_no(self) -> None:
        view, outcome, plot = self.view, self.facts.outcome, self.plot
        before = plot if outcome.value else DataPlot(view, PLOT)
        dots = SortingDots(plot, before.centres)
        zones = yes_and_no_zones(before, outcome.threshold)
        self.middle.add(before, dots, zones)
        self.add(before, dots)
        with self.beat(
            say(
                "puzzle",
                "Can {x_name} tell us the {chance}?",
                x_name=view.names.x.name,
                chance=chance_name(view, outcome),
            ),
            say("puzzle_shown", "The dots turn green where the answer is yes, and red where not."),
        ) as seconds:
            marking = self.levels if outcome.value else zones
            self.play(marking.reveal(0.5 * seconds))
            self.play(dots.coloured.to(1, 0.35 * seconds))
        with self.beat(
            say("levels", "Each row is just a yes or a no. We count yes as 100%, and no as 0%."),
            say("levels_shown", "Every yes lies along the top, and every no along the bottom."),
        ) as seconds:
            if outcome.value:
                for which in (plot.is_yes, ~plot.is_yes):
                    rings = plot.rings(plot.centres[which])
                    self.middle.add(rings)
                    self.play(rings.reveal(0.3 * seconds))
                    self.play(rings.vanish(0.12 * seconds))
            else:
                self.play(vanish(before, zones, run_time=0.12 * seconds))
                self.play(plot.appear(0.2 * seconds), dots.flown.to(1, 0.45 * seconds))
                self.play(self.levels.reveal(0.3 * seconds))

    def try_a_straight_line(self) -> None:
        facts, line = self.facts, self.line
        with self.beat(
            say(
                "try_line", "Let's fit a straight line, as before, and read its height as a chance."
            ),
            say("mark_shown", "The middle of a line is drawn, and a question mark beyond it."),
        ) as seconds:
            line.drawn.value = 0
            self.add(line)
            self.play(line.drawn.to(0.3, 0.45 * seconds))
            self.play(self.mark.appear(0.15 * seconds), self.x.to(facts.probe, 0.45 * seconds))
        choices = (
            say("under", "Under 100%"),
            say("exactly", "Exactly 100%"),
            say("over", "Over 100%"),
        )
        height, x = facts.straight(facts.probe), written(facts.probe)
        question = say("ask_height", "What will this line say at @x = {x}?", x=x)
        self.ask(question, choices, choices[(height >= 1) + (height > 1)])
        self.absurd = percentage_in_words(facts.absurd(facts.probe))
        is_steep = facts.absurd == facts.straight
        with self.beat(
            say(
                "impossible",
                "It says {percent}, but no chance can be over 100%. "
                "A sloping line never levels off.",
                percent=self.absurd,
            )
            if is_steep
            else say("possible", "Here it says {percent}.", percent=percentage_in_words(height)),
            say("line_shown", "The line grows across the plot, and a bead on it reads its height."),
            id="impossible",
            answers=True,
        ) as seconds:
            self.play(self.mark.vanish(), line.drawn.to(1, 0.4 * seconds))
            self.play(self.probe.appear(0.15 * seconds))
            if is_steep:
                self.play(self.impossible.reveal(0.3 * seconds))
        if not is_steep:
            self.suppose_a_stronger_trend()

    def suppose_a_stronger_trend(self) -> None:
        with self.beat(
            say(
                "stronger",
                "But suppose the trend were stronger. Then it says {percent}, "
                "and no chance can be over 100%.",
                percent=self.absurd,
            ),
            say("stronger_shown", "The line tilts until it climbs past 100%, into a red zone."),
        ) as seconds:
            self.play(self.line.straight.to(self.facts.absurd, 0.55 * seconds))
            self.play(self.impossible.reveal(0.3 * seconds))

    def squash_it(self) -> None:
        with self.beat(
            say("squash_into_s", "So we squash the line into an S that fits between 0% and 100%."),
            say("squash_shown", "Both ends of the line bend inward, and level off."),
            id="squash",
        ) as seconds:
            self.play(self.line.bent.to(1, 0.7 * seconds))
            self.play(self.impossible.vanish(0.2 * seconds))

    def show_the_sigmoid(self) -> None:
        self.chart = chart = SigmoidChart(self.plot, CHART)
        fraction = f"$display(1/(1 + e^(-{SCORE})))$"
        written_out = say("sigmoid_is", "sigmoid(score) = {formula}", formula=fraction)
        formula, score = Formula(written_out, SIGMOID, Size.HEADING), Knob(_LOW_SCORE)
        self.sigmoid = chart, chart.curve, formula
        marks = chart.bead(lambda: score.value), sigmoid_reading(lambda: score.value, PARAMETERS)
        with self.beat(
            say(
                "sigmoid",
                "This function, the sigmoid, does the squashing. "
                "It turns any score, however low or high, into a chance.",
            ),
            say("sigmoid_shown", "A bead on the sigmoid goes from near 0% to near 100%."),
            teaches="sigmoid",
        ) as seconds:
            self.play(self.probe.vanish(0.2))
            self.play(self.middle.move_home(self.mobjects, 0.1 * seconds))
            self.play(appear(chart, formula), chart.curve.reveal(0.2 * seconds))
            self.play(appear(*marks))
            for stop in (Fraction(0), _HIGH_SCORE):
                self.wait(0.08 * seconds)
                self.play(score.to(stop, 0.22 * seconds))
        self.play(vanish(*marks, run_time=0.2))

    def score(self) -> Fraction:
        return self.guess.line(self.x.value)

    def feed_it_scores(self) -> None:
        facts, axis = self.facts, self.view.x_scale
        centre = -facts.squashed.b / facts.squashed.w
        marks = self.chart.bead(self.score), sigmoid_reading(self.score, PARAMETERS), self.probe
        with self.beat(
            say(
                "scores",
                "Each @x gets its score from a line's formula, {formula}. "
                "The sigmoid of that score is the height of our S.",
                formula="$@model$",
            ),
            say("scores_shown", "Beads on the S and on the sigmoid keep level as @x changes."),
            id="score",
        ) as seconds:
            self.play(Formula(SCORE_KEY, MODEL, Size.TEXT).appear(), appear(*marks))
            low = min(axis.at(0.95), max(axis.at(0.05), 2 * centre - facts.probe))
            self.wait(0.15 * seconds)
            self.play(self.x.to(low, 0.4 * seconds))
            self.play(self.x.to(min(axis.high, max(axis.low, centre)), 0.25 * seconds))
        self.play(vanish(*marks))

    def visit(self, scores: tuple[Line, ...], seconds: float) -> None:
        for score in scores:
            self.play(self.guess.move_to(score, seconds / len(scores)))

    def turn_the_knobs(self) -> None:
        facts, view = self.facts, self.view
        scores = [*facts.tilted, *facts.shifted, facts.fit]
        w, b = line_readouts(
            self.guess, view.cost, view.digits, PARAMETERS.inset(left=3 * GUTTER), scores, "wb"
        )
        with self.beat(
            say(
                "steepness",
                "Hold the 50% point still. The slope @w then makes the S steeper or gentler.",
            ),
            say("steepness_shown", "The S sharpens, and then flattens."),
        ) as seconds:
            self.play(w.appear(0.3))
            self.visit(facts.tilted, seconds)
        with self.beat(
            say("slide", "The intercept @b shifts every score, which slides the S sideways."),
            say("slide_shown", "The S moves from side to side, and keeps its shape."),
        ) as seconds:
            self.play(b.appear(0.3))
            self.visit(facts.shifted, 0.9 * seconds)

    def fit(self) -> None:
        facts, guess = self.facts, self.guess
        arrows, fit = pulls(self.plot, guess), facts.fit
        totals = pull_totals(facts, guess, CHART.inset(bottom=GUTTER))
        with self.beat(
            say("pulls", "Which S fits best? Each yes pulls it up, and each no pulls it down."),
            say("pulls_shown", "Arrows pull the S toward the dots, and two bars add them up."),
        ) as seconds:
            self.play(vanish(*self.sigmoid), arrows.reveal(0.45 * seconds))
            self.play(totals.reveal(0.45 * seconds))
        if facts.overlaps:
            with self.beat(
                say(
                    "balance", "Logistic regression slides and tilts the S until the pulls balance."
                ),
                say("balance_shown", "The S settles, and the two bars end level."),
                id="fit",
                teaches="logistic regression",
            ) as seconds:
                self.play(guess.move_to(fit, 0.8 * seconds))
                self.wait(1.5)
        else:
            with self.beat(
                say(
                    "no_best",
                    "Logistic regression follows the pulls. Here yes and no do not overlap, "
                    "so steeper is always better, and we just stop.",
                ),
                say("no_best_shown", "The S steepens toward a step between the two groups."),
                teaches="logistic regression",
            ) as seconds:
                self.visit((Line(fit.w / 3, fit.b / 3), fit), 0.9 * seconds)
        self.play(vanish(arrows, totals))

    def guess_yes_or_no(self) -> None:
        facts, view = self.facts, self.view
        right, rows = written(facts.right), written(view.stats.count)
        if (boundary := facts.boundary) is None:
            caption = say(
                "one_side",
                "This S stays on one side of 50%, so we guess the same for every row. "
                "That gets {right} of {rows} right.",
                right=right,
                rows=rows,
            )
            if not (facts.fit.w or facts.fit.b):
                caption = say(
                    "coin", "Here it is flat at 50%: @x is no help, and half our guesses are wrong."
                )
        else:
            caption = say(
                "boundary",
                "It crosses 50% where @x is {x_amount}. Guessing by that gets "
                "{right} of {rows} rows right. Any misses are ringed.",
                x_amount=roughly(boundary, view.names.x.amount, facts.boundary_digits),
                right=right,
                rows=rows,
            )
        self.zones = guess_zones(self.plot, facts.fit, boundary), self.plot.mistakes(facts.fit)
        with self.beat(
            caption,
            say("boundary_shown", "A tint shows each guess, and the wrong dots are ringed."),
            id="boundary",
        ) as seconds:
            self.play(self.zones[0].reveal(0.55 * seconds), appear(*self.sigmoid))
            self.play(self.zones[1].reveal(0.2 * seconds))

    def read_it_again(self) -> None:
        facts, axis = self.facts, self.view.x_scale
        with self.beat(
            say(
                "point",
                "Where a line said {percent}, the S says {fitted}. "
                "Its chances always stay between 0% and 100%.",
                percent=self.absurd,
                fitted=percentage_in_words(facts.fitted_chance, is_bounded=True),
            ),
            say("point_shown", "A bead runs along the S, under the faint straight line."),
        ) as seconds:
            ghost = BendingLine(self.plot, facts.absurd, self.guess)
            self.x.value = axis.at(0.05 if facts.absurd.w > 0 else 0.95)
            self.play(vanish(*self.zones), ghost.appear(opacity=0.6), self.probe.appear())
            self.play(self.x.to(facts.probe, 0.65 * seconds))
            self.play(probe(self.plot, ghost, Knob(facts.probe)).appear())
