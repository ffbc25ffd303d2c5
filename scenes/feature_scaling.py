from costbowl.core.facts.feature_scaling import FeatureScalingFacts
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.units import Units
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import step_count
from costbowl.scenes.base.stage import ABOVE_GAUGES, GUTTER, LEFT_PLOT, LEFT_SIDE, Size
from costbowl.scenes.drawings.feature_scaling import STANDARD_NAMES, BeforeAndAfter, SlidingPlot
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.sequences.race import FINISH
from costbowl.scenes.parts.surface.hops import leaping_marble
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import rate_gauge, step_counter

say = messages(
    "FeatureScaling",
    mean="the symbol of the input's mean",
    given="how many steps descent takes on the data as given",
)

RULE, FIGURES = LEFT_SIDE._replace(bottom=LEFT_PLOT.top).columns((3, 5), GUTTER)
MEAN, STD = FIGURES.rows(2)


class FeatureScaling(BowlClip[FeatureScalingFacts]):
    """Standardising x turns a canyon, where no rate suits both directions, into a round bowl."""

    plot: SlidingPlot

    def construct(self) -> None:
        facts = self.facts
        self.view, self.plot = facts.view, SlidingPlot(facts, LEFT_PLOT)
        self.guess = Guess(facts.crawl[0])
        self.opening = Opening(self, self.plot, self.guess)
        self.set_bowl(facts.canyon.window, ABOVE_GAUGES, turn=0.3)
        self.riders = self.marble, self.shadow
        self.opening.units_legend.line = lambda: self.plot.in_view_units(self.guess.reported)
        self.opening.play()
        self.play(self.opening.recall.clear())
        self.overshoot()
        self.crawl()
        self.standardise()
        self.roll_straight_down()
        self.compare_from_above()

    def overshoot(self) -> None:
        facts, bowl, bold = self.facts, self.bowl, self.facts.diverging
        with self.beat(
            say("canyon", "The costs of all lines form a canyon, lowest at the @star.")
            if facts.has_canyon
            else say("bowl", "The costs of all lines form a bowl, lowest at the @star."),
            say("surface_shown", "Beside the dots rises a surface, with a marble on its wall."),
        ):
            self.raise_the_surface(2, self.shadow.reveal())
        with self.beat(
            say(
                "too_large",
                "If the learning rate @alpha is too large for the walls, descent diverges.",
            ),
            say("too_large_shown", "The marble leaps from wall to wall, and out over the rim."),
        ):
            gauges = self.set_off(bold)
            readouts = self.readouts_for([bold[-1]], which="J")
            leaping = leaping_marble(bowl, self.guess, bold, "line", escapes=True)
            self.play(bowl.move_to(bowl.wide() if facts.is_needle else bowl.head_on(bold), 1.6))
            self.play(appear(leaping, *readouts, run_time=0.2), vanish(*self.riders, run_time=0.2))
            self.play(self.guess.roll_to(bold.steps, 3.4, quicken=False))
        self.play(vanish(*gauges, *readouts, leaping, run_time=0.3))

    def crawl(self) -> None:
        bowl, crawl = self.bowl, self.facts.crawl
        with self.beat(
            say(
                "too_small",
                "A rate that is safe on the steep walls is too small for the gentle valley.",
            )
            if self.facts.crawl_assessment.long_valley
            else say("safe", "A smaller rate is safe on the walls."),
            say("crawl_shown", "The marble hops down the walls, then rolls on to the bottom."),
        ):
            self.guess.place(crawl[0])
            self.play(bowl.move_to(bowl.wide() if self.facts.is_needle else bowl.close(crawl), 1.2))
            gauges = self.set_off(crawl)
            self.play(self.guess.roll_along(bowl.pace(crawl, 0), 5))
        with self.beat(
            say(
                "converges",
                "It takes {count} step to converge, which means to get {share} of the way down.",
                "It takes {count} steps to converge, which means to get {share} of the way down.",
                count=step_count(crawl.steps),
                share=FINISH,
            )
        ):
            self.wait(1)
            self.play(bowl.move_to(bowl.wide(), 2.5))
        self.play(vanish(*gauges, *self.riders, run_time=0.3))

    def set_off(self, run: Run) -> list[Figure]:
        gauges = [rate_gauge(run.rate), step_counter(self.guess)]
        self.guess.start(run)
        self.play(appear(*gauges), *(figure.dim_to(1) for figure in self.riders))
        return gauges

    def standardise(self) -> None:
        facts, plot, view, units = self.facts, self.plot, self.view, self.facts.standardiser
        if view.makes_canyon:
            x, xbar, write, ticked = "@x", "@xbar", view.digits.x, Units()
        else:
            x, xbar, write = "@rawx", "@rawxbar", view.original_digits.x
            ticked = Units(unit=view.units.unit)
        top = f"[[top|{x} - {xbar}]]"
        shift = Formula(f"${top}$", RULE, Size.LARGE, LEFT)
        rule = Formula(f"$@z = {top} / @sigma$", RULE, Size.FORMULA, LEFT)
        mean = Formula(f"{xbar} {write.eq(units.origin)}", MEAN, Size.TEXT, LEFT)
        sigma = Formula(f"@sigma {write.eq(units.unit)}", STD, Size.TEXT, LEFT)
        with self.beat(
            say(
                "centre",
                "Now subtract the mean, {mean}, from every input. That centres the dots on 0.",
                mean=xbar,
            ),
            say("centre_shown", "The dots' mean becomes 0, and the surface changes shape."),
        ):
            if view.makes_canyon:
                plot.measure(x, ticked)
            self.guess.place(facts.crawl[0])
            self.play(plot.mean.reveal(0.6), appear(*self.riders))
            self.play(shift.grow_from(top=plot.stds_from_mean(0)), mean.appear(1.2))
            plot.measure(f"{x} − {xbar}", ticked)
            names = "@w", say("height_at_mean", "@yhat at {mean}", mean=xbar)
            self.play(plot.change(facts.canyon, facts.centred, self.bowl, self.guess, names))
        with self.beat(
            say(
                "divide",
                "Divide by the standard deviation, @sigma. This standardises the input, as @z.",
            ),
            say(
                "divide_shown", "A band marks the dots' typical distance from 0. It is scaled to 1."
            ),
        ):
            self.play(plot.band.reveal(0.6))
            self.play(
                rule.grow_from(shift, keep=False, sigma=plot.stds_from_mean(1)), sigma.appear(1.2)
            )
            plot.measure("@z", Units())
            self.play(
                plot.change(facts.centred, facts.standard, self.bowl, self.guess, STANDARD_NAMES)
            )
        self.working = [rule, mean, sigma, plot.mean, plot.band]

    def roll_straight_down(self) -> None:
        straight, leap, bowl = self.facts.straight, self.facts.leap, self.bowl
        with self.beat(
            say(
                "straight",
                "The bowl is round, so one rate suits every direction. It is a straight roll down.",
            ),
            say("straight_shown", "From the same line as before, it takes the shortest way down."),
        ):
            gauges = self.set_off(straight)
            self.play(bowl.move_to(bowl.close(straight), 1.6))
            self.play(self.guess.roll_to(straight.steps, 3.6, quicken=False))
        self.play(vanish(*gauges, *self.riders, run_time=0.3))
        rate = f"= {written(leap.rate)}"
        with self.beat(
            say("leap", "With @alpha {rate}, a single step lands on the @star.", rate=rate)
        ):
            gauges = self.set_off(leap)
            self.play(self.guess.hop(1.2))
        self.play(vanish(*gauges, *self.surface, self.shadow, *self.working, *self.opening.drawn))

    def compare_from_above(self) -> None:
        facts, maps = self.facts, BeforeAndAfter(self.facts)
        self.opening.units_legend.line = lambda: facts.crawl.goal
        with self.beat(
            say(
                "same_line",
                "Both descents lead to the same line: {equation}.",
                equation=facts.view.original_equation(facts.crawl.goal),
            ),
            say(
                "same_line_shown", "From above: the first path, and a straight one across circles."
            ),
        ):
            self.play(maps.open())
            self.play(maps.race())
        steps, given = step_count(facts.straight.steps), step_count(facts.given.steps)
        with self.beat(
            say(
                "pays",
                "With feature scaling it takes {count} step, against {given} without it.",
                "With feature scaling it takes {count} steps, against {given} without it.",
                count=steps,
                given=given,
            )
            if facts.speeds_up
            else say(
                "not_needed",
                "This data needs no feature scaling: as given, it takes only {count} step.",
                "This data needs no feature scaling: as given, it takes only {count} steps.",
                count=given,
            )
        ):
            self.play(vanish(*maps.fit))
            self.play(appear(*maps.cards))
