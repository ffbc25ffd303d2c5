from costbowl.core.facts.feature_scaling import FeatureScalingFacts
from costbowl.core.maths.descent import Run
from costbowl.core.text.numbers import counted, steps_in_words, written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import (
    ABOVE_GAUGES,
    GUTTER,
    LEFT_PLOT,
    LEFT_SIDE,
    READOUTS,
    Size,
)
from costbowl.scenes.drawings.feature_scaling import BeforeAndAfter, SlidingPlot, score
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.sequences.race import FINISH, original_line
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.hops import leaping_marble
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import line_readouts, rate_gauge, step_counter
from costbowl.scenes.parts.text.real_line import below_real_line

SIGMA = "[[sigma:mean|σ]]"
ABOVE_PLOT = LEFT_SIDE._replace(bottom=LEFT_PLOT.top)
RULE, FIGURES = ABOVE_PLOT.columns((4, 5), GUTTER)
MEAN, STD = FIGURES.rows(2)


class FeatureScaling(Clip[FeatureScalingFacts]):
    """Standardising x turns a canyon, where no rate suits both directions, into a round bowl."""

    def construct(self) -> None:
        facts = self.facts
        self.guess = Guess(facts.crawl[0])
        self.plot = SlidingPlot(facts.view, LEFT_PLOT, facts.standard.units)
        panel = below_real_line(ABOVE_GAUGES, facts.view)
        self.bowl = Bowl(facts.canyon.cost, facts.canyon.window, panel, turn=0.3)
        self.marble = self.bowl.marble(self.guess), self.bowl.shadow(self.guess)
        opening = Opening(self, self.plot, self.guess)
        self.data = opening.drawn
        opening.real_line.line = lambda: self.plot.in_view_units(self.guess.reported)
        opening.play()
        self.play(opening.recall.clear())
        self.crawl_down_the_canyon()
        self.standardise()
        self.roll_straight_down()
        self.compare_from_above()

    def crawl_down_the_canyon(self) -> None:
        facts, bowl = self.facts, self.bowl
        with self.beat(
            "Give every line, @pair, its cost as a height. A canyon forms, lowest at the @star.",
            shows="Beside the dots rises a long, narrow surface, with a marble on its wall.",
        ):
            self.play(appear(bowl.floor, bowl.post), bowl.surface.reveal(2), bowl.rings.reveal(2))
            self.play(bowl.star.reveal(), *(figure.reveal() for figure in self.marble))
        with self.beat(
            "Each step is a rate @alpha times the steepness. With too large an @alpha, "
            "the marble overshoots, and @J grows."
        ):
            view, lines = facts.view, [facts.bold[-1]]
            gauges = self.set_off(facts.bold)
            readouts = line_readouts(self.guess, view.cost, view.digits, READOUTS, lines)
            leaping = leaping_marble(bowl, self.guess, facts.bold, "line", escapes=True)
            self.play(bowl.move_to(bowl.head_on(facts.bold), 1.6))
            self.play(appear(leaping, *readouts, run_time=0.2), vanish(*self.marble, run_time=0.2))
            self.play(self.guess.roll_to(facts.bold.steps, 4, quicken=False))
        self.play(vanish(*gauges, *readouts, leaping, run_time=0.3), bowl.move_to(bowl.wide(), 1.3))
        with self.beat(
            "A rate that the steep walls can bear is far too small for the gentle valley."
            if facts.crawl_assessment.long_valley
            else "A rate that the steep walls can bear still zigzags between them.",
            shows="The marble zigzags between the walls, then creeps along the valley.",
        ):
            gauges = self.set_off(facts.crawl)
            self.play(self.guess.roll_to(facts.crawl.steps // 8, 2.5, quicken=False))
            self.play(self.guess.roll_to(facts.crawl.steps, 2.5))
        self.count_the_steps()
        self.play(vanish(*gauges, *self.marble, run_time=0.3))

    def count_the_steps(self) -> None:
        crawl, own = self.facts.crawl, self.facts.own
        card = score(ABOVE_PLOT, "input @x", crawl.rate, crawl.steps, "line")
        with self.beat(f"It takes {counted(crawl.steps, 'step')} to get {FINISH} of the way down."):
            self.play(card.appear())
        if own:
            shape = "the canyon is narrower still" if own.narrower else "the bowl is rounder"
            with self.beat(f"With @rawx as it came, {shape}: {steps_in_words(own.steps)}."):
                self.play(card.vanish())
                card = score(ABOVE_PLOT, "@rawx as it came", own.rate, own.steps, "text")
                self.play(card.appear())
        self.play(card.vanish(0.3))

    def set_off(self, run: Run) -> list[Figure]:
        gauges = [rate_gauge(run.rate), step_counter(self.guess)]
        back = self.guess.move_to(run[0], 0.6)
        self.play(back, appear(*gauges), *(figure.dim_to(1) for figure in self.marble))
        self.guess.start(run)
        return gauges

    def standardise(self) -> None:
        facts, plot = self.facts, self.plot
        units, write = facts.standard.units, facts.view.digits.x
        shift = Formula("$[[top|@x - [[mean|@xbar]]]]$", RULE, Size.LARGE, LEFT)
        rule = Formula(
            "$@z = [[top|@x - [[mean|@xbar]]]] / [[sigma:mean|σ]]$", RULE, Size.FORMULA, LEFT
        )
        mean = Formula(f"[[mean|@xbar]] {write.eq(units.origin)}", MEAN, Size.TEXT, LEFT)
        sigma = Formula(f"[[sigma:mean|$σ$]] {write.eq(units.unit)}", STD, Size.TEXT, LEFT)
        with self.beat(
            "The cure: subtract the mean, @xbar, from every input. The canyon untwists.",
            shows="The dots slide until their mean is at zero, and the canyon turns and shortens.",
        ):
            self.play(
                plot.mean.reveal(0.6), self.guess.move_to(facts.crawl[0], 0.6), appear(*self.marble)
            )
            self.play(shift.grow_from(mean=plot.stds_from_mean(0)), mean.appear(1.2))
            plot.rename("@x − @xbar")
            self.play(plot.change(facts.canyon, facts.centred, self.bowl, self.guess))
        with self.beat(
            f"Then divide by {SIGMA}, the inputs' typical distance from their mean. "
            "This standardised input, @z, has a round bowl.",
            shows="A band marks how far the inputs stray. It is scaled until that is one.",
        ):
            self.play(plot.band.reveal(0.6))
            self.play(
                rule.grow_from(shift, keep=False, sigma=plot.stds_from_mean(1)), sigma.appear(1.2)
            )
            plot.rename("@z")
            self.play(plot.change(facts.centred, facts.standard, self.bowl, self.guess))
        self.working = [rule, mean, sigma, plot.mean, plot.band]

    def roll_straight_down(self) -> None:
        straight, leap, bowl = self.facts.straight, self.facts.leap, self.bowl
        with self.beat(
            "Now one rate suits every direction. The same start rolls straight to the @star.",
            shows="From the same line as before, the marble rolls straight to the bottom.",
        ):
            gauges = self.set_off(straight)
            self.play(self.guess.roll_to(straight.steps, 3.6, quicken=False))
        self.play(vanish(*gauges, *self.marble, run_time=0.3))
        with self.beat(f"With @alpha = {written(leap.rate)}, a single step lands on it."):
            gauges = self.set_off(leap)
            self.play(self.guess.hop(1.2))
        surface = *bowl.scenery, bowl.star, *self.marble
        self.play(vanish(*gauges, *surface, *self.working, self.plot, *self.data))

    def compare_from_above(self) -> None:
        facts, own = self.facts, self.facts.own
        maps, before = BeforeAndAfter(facts), own if own and own.narrower else facts.crawl
        with self.beat(
            "With @z, the same best line has a new @w and @b. Descent finds it in "
            f"{counted(facts.straight.steps, 'step')}, against {steps_in_words(before.steps)}.",
            shows="From above: a zigzag down thin rings, and a straight path across circles.",
        ):
            self.play(maps.open())
            self.play(maps.race(), original_line(facts.view, facts.crawl.goal).appear())
