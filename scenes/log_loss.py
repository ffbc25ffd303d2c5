"""LogLoss: squared error strands an S-curve on a plateau, and log loss rolls it home."""

from fractions import Fraction

from manim import Animation

from costbowl.core.facts.log_loss import LogLossFacts, Surface
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.logistic import log_loss, squared_error
from costbowl.core.text.marks import COMMA
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, written
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import (
    ABOVE_GAUGES,
    GUTTER,
    LEFT_PLOT,
    LEGEND,
    READOUTS,
    RIGHT_PANEL,
    STAGE,
    Size,
)
from costbowl.scenes.drawings.log_loss import (
    BendingCut,
    DotCostChart,
    one_error,
    outcome_names,
    plateau_tag,
    score_name,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.chance_plot import CURVE_KEY, SCORE_KEY, ChancePlot, chance_name
from costbowl.scenes.parts.charts.cut_chart import CutChart
from costbowl.scenes.parts.charts.dots import FEW_DOTS
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.landscape.landscape import Landscape
from costbowl.scenes.parts.sequences.centred import Centred
from costbowl.scenes.parts.surface.plot3d import smoothstep
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import cost_key, legend
from costbowl.scenes.parts.text.readout import step_counter
from costbowl.scenes.parts.text.terms import NAMED_W

say = messages(
    "LogLoss",
    chance='what is predicted, such as "chance that Mark is above 50"',
    wrong="how many rows the curve gets wrong",
    rows="how many rows there are",
)

CHART = RIGHT_PANEL._replace(top=STAGE.top).inset(left=GUTTER)
MODEL, COST = LEGEND.rows(2)
MODEL_KEY = f"{CURVE_KEY}{COMMA} {SCORE_KEY}"
_ROOM, _LOW_TOP, _HIGH_TOP = Fraction(1, 10), Fraction(8, 7), Fraction(16, 3)
# How many halvings the first beat shows, and which one has its log loss worked out.
_FIRST_HALVINGS, _WORKED = 3, 2
_OTHER_COLOURS = "slope", "intercept"


class LogLoss(Clip[LogLossFacts]):
    """One bad S-curve descends two costs: it crawls on squared error, and rolls on log loss."""

    def construct(self) -> None:
        facts = self.facts
        self.view, self.start = facts.view, facts.squared.run[0]
        self.guess = Guess(facts.gentle)
        self.plot = ChancePlot(facts.view, facts.outcome, LEFT_PLOT, _ROOM)
        self.gaps = self.plot.gaps(lambda: self.guess.line)
        self.set_landscape()
        self.pose_the_puzzle()
        self.try_squared_error()
        self.show_the_plateau()
        self.halve_one_chance()
        self.charge_each_halving()
        self.bend_the_cut()
        self.raise_the_log_loss()
        self.roll_down()
        self.start_elsewhere()

    def set_landscape(self) -> None:
        squared, log = self.facts.squared, self.facts.log
        self.land = Landscape(
            squared.drawn,
            squared.window,
            ABOVE_GAUGES,
            holding=[squared.run, self.facts.gentle],
            later=[(log.drawn, log.window, [log.run, *self.facts.others])],
            names=(NAMED_W, score_name(squared.window)),
        )
        self.block = self.land.surface, self.land.floor
        self.marble, self.counter = self.land.marble(self.guess), step_counter(self.guess)

    def height_label(self, surface: Surface, write: Format) -> Figure:
        return self.land.height_label(self.guess, write, surface.cost)

    def pose_the_puzzle(self) -> None:
        facts, view, plot = self.facts, self.view, self.plot
        self.keys = [*legend(MODEL_KEY, slot=MODEL), *legend(cost_key(view), slot=COST)]
        curve, mistakes = plot.curve(lambda: self.guess.line), plot.mistakes(self.start)
        self.middle = Centred(LEFT_PLOT)
        names = outcome_names(plot)
        self.middle.add(plot, plot.dots, curve, mistakes, self.gaps, names)
        self.add(plot, plot.dots, curve, names, self.keys[0])
        with self.beat(
            say(
                "puzzle",
                "How can a computer find the best S-curve for the {chance}?",
                chance=chance_name(view, facts.outcome),
            ),
            say("puzzle_shown", "An S-curve swings over dots that lie at 0% and 100%."),
        ) as seconds:
            # An S looks much the same once it is steep, so most of the time goes to gentle ones.
            self.play(self.guess.move_to(self.start, 0.9 * seconds, lambda share: share**3))
        with self.beat(
            say(
                "bad_start",
                "Say it starts here: very sure of itself, and wrong on {wrong} of {rows} rows.",
                wrong=written(facts.wrong),
                rows=written(view.stats.count),
            ),
            say("bad_start_shown", "Long errors join the dots to the curve."),
        ) as seconds:
            if facts.wrong <= FEW_DOTS:
                self.play(mistakes.reveal(0.25 * seconds))
            self.play(self.gaps.reveal(0.6 * seconds))
        self.play(vanish(mistakes, names, run_time=0.2))
        self.play(self.middle.move_home(self.mobjects, 0.8))

    def try_squared_error(self) -> None:
        squared, land, guess = self.facts.squared, self.land, self.guess
        self.reading = self.height_label(
            squared, self.view.digits.of_size(squared.cost(self.start))
        )
        with self.beat(
            say(
                "slope_and_score",
                "A slope and one score give an S. "
                "This surface shows its cost @J, from squared [[gap|errors]].",
            ),
            say("squared_shown", "A marble crosses a surface of terraces as the S swings."),
            id="squared",
        ) as seconds:
            self.play(appear(*self.block, self.keys[1], run_time=0.12 * seconds))
            self.play(self.marble.reveal(0.12 * seconds))
            self.play(self.reading.appear(0.3))
            for score in (self.facts.gentle, self.start):
                self.play(guess.move_to(score, 0.36 * seconds, smoothstep))
        choices = say("fast", "Fast, as its errors are huge"), say("slow", "It will barely move")
        self.ask(say("ask_speed", "Now let the marble roll downhill. How will it go?"), choices, 2)
        with self.beat(
            say(
                "crawls",
                "After {count} step it has barely moved.",
                "After {count} steps it has barely moved.",
                count=squared.run.steps,
            ),
            say("crawls_shown", "The steps, taken with @x standardised, hardly stir the marble."),
            answers=True,
        ):
            guess.start(squared.run)
            self.play(self.counter.appear(0.3))
            self.play(
                guess.roll_to(squared.run.steps, 3, quicken=False),
                land.move_to(land.orbited(elevation=-12), 3),
            )

    def show_the_plateau(self) -> None:
        facts, here = self.facts, self.guess.line
        path = self.land.curve([here, facts.end], "text", 5)
        chart = CutChart(CHART, facts.squared.cost, here, facts.end)
        marks = chart.marble(self.guess), plateau_tag(chart, here)
        with self.beat(
            say(
                "flat",
                "Cut the surface open. The marble is on a plateau: high up, but almost flat.",
            ),
            say(
                "flat_shown", "In a cut through the surface, the ground under the marble is level."
            ),
            id="plateau",
            teaches="plateau",
        ) as seconds:
            self.play(path.reveal(0.25 * seconds))
            self.play(vanish(*self.block, path, self.marble, self.reading, self.counter))
            self.play(appear(chart, marks[0]), chart.curve.reveal(0.4 * seconds))
            self.play(marks[1].appear())
        self.cut: tuple[Figure, ...] = chart, chart.curve, *marks

    def halve(self, chance: Fraction, seconds: float, *figures: Figure) -> None:
        """Slides the S until it gives the traced dot this chance, and draws these meanwhile."""
        self.play(
            self.guess.move_to(self.facts.giving(chance), 0.7 * seconds),
            *(figure.reveal(0.7 * seconds) for figure in figures),
        )
        self.wait(0.3 * seconds)

    def halve_one_chance(self) -> None:
        facts, guess, dot = self.facts, self.guess, self.facts.culprit
        self.chart = chart = DotCostChart(CHART, _LOW_TOP, len(facts.halvings), guess, dot)
        self.error, squares = one_error(self.plot, guess, dot), chart.curve(squared_error, "gap")
        name = chart.name_under(say("squared_name", "squared error"), "gap")
        bead, ceiling = chart.bead(squared_error), chart.ceiling()
        stairs = [
            (chance, chart.stair(squared_error, chance, "gap")) for chance, _ in facts.halvings
        ]
        with self.beat(
            say(
                "halve",
                "Why so flat? Take one dot, and keep halving the chance that the S gives it.",
            ),
            say("halve_shown", "The S slides away from the dot, whose squared error steps up."),
        ) as seconds:
            self.play(vanish(*self.cut, self.gaps, *self.keys), self.error.appear(0.4))
            self.play(appear(chart, squares, name), guess.move_to(facts.sure, 0.8))
            self.play(bead.appear(0.2))
            for chance, stair in stairs[:_FIRST_HALVINGS]:
                self.halve(chance, 0.26 * seconds, stair)
        with self.beat(
            say(
                "levels_off",
                "The S gets ever worse, but a squared error levels off at 1. That makes a plateau.",
            ),
            say("levels_off_shown", "The steps up dwindle to nothing, under a ceiling at 1."),
            id="capped",
        ) as seconds:
            for chance, stair in stairs[_FIRST_HALVINGS:]:
                self.halve(chance, 0.2 * seconds, stair)
            self.play(ceiling.reveal(0.15 * seconds))
        self.squares, self.squared_marks = (squares, name), (bead, ceiling, *(s for _, s in stairs))

    def charge_each_halving(self) -> None:
        facts, guess, chart = self.facts, self.guess, self.chart
        stairs = [chart.stair(log_loss, chance, "cost") for chance, _ in facts.halvings]
        working = chart.working(*facts.halvings[_WORKED])
        logs = chart.curve(log_loss, "cost")
        keys = (
            chart.key(say("yes_costs", "log loss of a yes: −ln(chance)"), "cost", 0),
            chart.key(say("no_costs", "of a no: −ln(1 − chance)"), "cost", 1),
        )
        with self.beat(
            say("same_amount", "We want no plateau. So let every halving add the same cost."),
            say("equal_steps_shown", "Equal steps climb far past the squared error."),
            id="equal_steps",
        ):
            self.play(vanish(*self.squared_marks))
            self.play(chart.zoom_to(_HIGH_TOP, 0.8), guess.move_to(facts.sure, 0.8))
            for (chance, _), stair in zip(facts.halvings, stairs, strict=True):
                self.halve(chance, 0.6, stair)
        with self.beat(
            say("ramp", "A logarithm does just that. We call this cost the log loss."),
            say("ramp_shown", "A straight ramp runs through the steps, and never levels off."),
            id="log_loss",
            teaches="log loss",
        ) as seconds:
            self.play(logs.reveal(0.35 * seconds))
            self.play(appear(*keys, run_time=0.2 * seconds))
            self.play(working.appear(1), guess.move_to(facts.giving(facts.halvings[_WORKED][0]), 1))
            self.wait(1.5)
        self.play(
            vanish(chart, logs, *keys, self.error, *self.squares, *stairs, working),
            guess.move_to(self.start, 0.6),
        )

    def bend_the_cut(self) -> None:
        facts = self.facts
        cut = BendingCut(CHART, (facts.squared.cost, facts.log.cost), self.start, facts.end)
        key = labelled(say("cost", "cost @J"), say("mean_log_loss", "mean log loss"))
        self.cut, tag = (cut, cut.curve, cut.marble(self.guess)), plateau_tag(cut, self.start)
        with self.beat(
            say(
                "bends",
                "Now make @J the mean log loss. Its scale is new, and our plateau becomes a ramp.",
            ),
            say("bends_shown", "In the same cut as before, the ground under the marble tilts."),
        ) as seconds:
            self.play(appear(*self.cut, self.gaps, *self.keys, tag))
            self.wait(0.1 * seconds)
            self.play(vanish(tag, self.keys[1], run_time=0.3))
            self.play(
                cut.bent.to(1.0, 0.55 * seconds, smoothstep),
                legend(key, slot=COST)[0].appear(0.3 * seconds),
            )

    def raise_the_log_loss(self) -> None:
        log, land = self.facts.log, self.land
        self.reading = self.height_label(log, self.view.digits.cost)
        with self.beat(
            say("one_bowl", "The whole surface becomes one smooth bowl.")
            if self.facts.overlaps
            else say("one_slope", "The whole surface becomes one smooth slope."),
            say("convex_shown", "The terraces melt into one smooth surface, with no flat top."),
            id="convex",
        ):
            self.play(vanish(*self.cut, run_time=0.3))
            self.play(appear(*self.block, self.marble))
            self.play(land.morph_to(log.drawn, log.window, 2))
            self.play(land.move_to(land.home, 1), land.star.reveal(1))
            self.play(self.reading.appear(0.3))

    def roll(self, guess: Guess, run: Run, first: int, seconds: float) -> Animation:
        """Rolls a guess from this step of its run to the last."""
        return guess.roll_along(self.land.pace(run, first), seconds)

    def roll_down(self) -> None:
        facts, guess, run = self.facts, self.guess, self.facts.log.run
        trial = facts.squared.run.steps
        with self.beat(
            say(
                "rolls_far",
                "From the same start, {count} step now takes the marble far downhill.",
                "From the same start, {count} steps now take the marble far downhill.",
                count=trial,
            ),
            say("rolls_shown", "The marble runs down, and the curve swings round toward the dots."),
            id="rolls",
        ) as seconds:
            guess.start(run)
            self.play(self.counter.appear(0.3))
            self.play(self.roll(guess, run.up_to(trial), 0, 0.9 * seconds))
        cost = self.view.digits.cost.eq(facts.end_cost)
        if facts.arrives:
            caption = say(
                "best",
                "It slows as the ground flattens, and stops at the @star: "
                "the best S, with @J {cost}.",
                cost=cost,
            )
        elif facts.overlaps:
            caption = say(
                "slow_floor",
                "The bottom is gentle, so it is still on its way to the best S, "
                "the @star, where @J {cost}.",
                cost=cost,
            )
        else:
            caption = say(
                "no_bottom",
                "Here yes and no do not overlap, so a steeper S is always better. "
                "There is no bottom: it rolls on for ever.",
            )
        with self.beat(
            caption, say("end_shown", "The marble slows, and the curve follows it."), id="end"
        ) as seconds:
            self.play(self.roll(guess, run, trial, 0.75 * seconds))
            if facts.overlaps:
                best = f"@star {self.view.digits.parameters(facts.end)}"
                self.play(Formula(best, READOUTS, Size.TEXT, LEFT).reveal())

    def start_elsewhere(self) -> None:
        runs, guesses, figures = self.facts.others, [], []
        for run, colour in zip(runs, _OTHER_COLOURS, strict=True):
            guesses.append(guess := Guess(run[0]))
            guess.start(run)
            figures += [self.land.marble(guess, colour), self.curve_of(guess, colour)]
        with self.beat(
            say(
                "point",
                "Log loss punishes being sure and wrong, so from any bad start, "
                "there is a clear way downhill.",
            ),
            say(
                "point_shown",
                "Two more marbles roll down from other bad starts, to join the first.",
            ),
        ) as seconds:
            self.play(
                appear(*figures, run_time=0.15 * seconds),
                vanish(self.gaps, self.counter),
            )
            rolls = zip(guesses, runs, strict=True)
            self.play(*(self.roll(guess, run, 0, 0.85 * seconds) for guess, run in rolls))
            self.play(vanish(*figures[1::2]))

    def curve_of(self, guess: Guess, colour: str) -> Figure:
        return self.plot.curve(lambda: guess.line, colour, width=3)
