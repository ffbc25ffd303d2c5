"""Logistic: a straight line gives impossible chances, so it is squashed into an S."""

from fractions import Fraction

from costbowl.core.facts.logistic import LogisticFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import roughly
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, STAGE, TEXT_ROW, Size
from costbowl.scenes.drawings.logistic import (
    BendingLine,
    ScoreChart,
    SortingDots,
    guess_zones,
    impossible_zones,
    levels,
    percentage_in_words,
    probe,
    pulls,
    question_mark,
    yes_and_no_zones,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.knob import Knob
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.chance_plot import CURVE_KEY, ChancePlot, chance_name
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
    percent='a chance, such as "about 107%"',
    fitted='the S-curve\'s chance, such as "about 98%"',
    right="how many rows are guessed rightly",
    rows="how many rows there are",
)

PLOT, SIDE = STAGE.columns((4, 3), gap=2 * GUTTER)
CHART, _FOOT = SIDE.split_bottom(3 * TEXT_ROW)
PARAMETERS, MODEL = _FOOT.inset(left=2 * GUTTER).split_bottom(TEXT_ROW)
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
        facts, guess, axis = self.facts, self.guess, self.view.x_scale
        with self.beat(
            say(
                "squash",
                "So we squash the line until it fits between 0% and 100%. "
                "This S is called a sigmoid.",
            ),
            say("squash_shown", "Both ends of the line bend inward, and level off."),
            teaches="sigmoid",
        ) as seconds:
            self.play(self.line.bent.to(1, 0.7 * seconds))
            self.play(self.impossible.vanish(0.2 * seconds))
        chart = ScoreChart(axis, CHART)
        bead, centre = chart.bead(guess, self.x), -facts.squashed.b / facts.squashed.w
        with self.beat(
            say(
                "score",
                "Behind the S is a new straight line, which gives each @x a score. "
                "The sigmoid turns that score into a chance.",
            ),
            say("score_shown", "A bead slides along a line of scores, and another along the S."),
        ) as seconds:
            model = Formula(CURVE_KEY, MODEL, Size.TEXT, LEFT)
            self.play(self.middle.move_home(self.mobjects, 0.12 * seconds))
            self.play(
                appear(chart, chart.ruler(), model, bead), chart.line(guess).reveal(0.18 * seconds)
            )
            low = min(axis.at(0.95), max(axis.at(0.05), 2 * centre - facts.probe))
            self.wait(0.1 * seconds)
            self.play(self.x.to(low, 0.35 * seconds))
            self.play(self.x.to(min(axis.high, max(axis.low, centre)), 0.25 * seconds))
            self.wait(1)
        self.play(vanish(bead, self.probe))

    def visit(self, scores: tuple[Line, ...], seconds: float) -> None:
        for score in scores:
            self.play(self.guess.move_to(score, seconds / len(scores)))

    def turn_the_knobs(self) -> None:
        facts, view = self.facts, self.view
        scores = [*facts.tilted, *facts.shifted, facts.fit]
        w, b = line_readouts(
            self.guess, view.cost, view.digits, PARAMETERS, scores, "wb", stacked=True
        )
        with self.beat(
            say(
                "steepness",
                "Hold the 50% point still. The slope @w then makes the S steeper or gentler.",
            ),
            say("steepness_shown", "The line tilts, and the S sharpens and then flattens."),
        ) as seconds:
            self.play(w.appear(0.3))
            self.visit(facts.tilted, seconds)
        with self.beat(
            say(
                "slide", "The intercept @b lowers or raises the line, which slides the S sideways."
            ),
            say("slide_shown", "The line moves up and down, and the S from side to side."),
        ) as seconds:
            self.play(b.appear(0.3))
            self.visit(facts.shifted, 0.9 * seconds)

    def fit(self) -> None:
        facts = self.facts
        gaps, fit = pulls(self.plot, self.guess), facts.fit
        with self.beat(
            say(
                "fit",
                "Each yes pulls the S up, and each no pulls it down. "
                "Logistic regression looks for the S at which the pulls balance.",
            ),
            say("fit_shown", "Arrows pull the S toward the dots, and it settles between them."),
            teaches="logistic regression",
        ) as seconds:
            self.play(gaps.reveal(0.2 * seconds))
            first = fit if facts.overlaps else Line(fit.w / 3, fit.b / 3)
            self.play(self.guess.move_to(first, 0.65 * seconds))
        if not facts.overlaps:
            with self.beat(
                say(
                    "no_best",
                    "But here yes and no do not overlap, so a steeper S is always better. "
                    "We stop at this one.",
                ),
                say("no_best_shown", "The S steepens toward a step between the two groups."),
            ) as seconds:
                self.play(self.guess.move_to(fit, 0.8 * seconds))
        self.play(gaps.vanish())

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
            self.play(self.zones[0].reveal(0.55 * seconds))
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
