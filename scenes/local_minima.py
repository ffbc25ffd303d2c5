"""LocalMinima: on a cost that is not convex, descent can stop in a dip that is not the lowest."""

from collections.abc import Sequence

from manim import Animation, Succession

from costbowl.core.facts.local_minima import LocalMinimaFacts
from costbowl.core.maths.descending.run import Run
from costbowl.core.text.messages import messages
from costbowl.core.text.punctuation import labelled
from costbowl.scenes.base.stage import LEFT_PLOT, NOTE_ROW, RIGHT_PANEL
from costbowl.scenes.drawings.local_minima import (
    COLOURS,
    CapChart,
    band,
    cost_readouts,
    halos,
    lit_dot,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.parts.charts.cut_chart import BEYOND, CutChart
from costbowl.scenes.parts.charts.loss_chart import LOSS_PANEL
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.landscape.landscape import Landscape
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.text.legend import cost_key, floor_names, legend

say = messages("LocalMinima", picked="how many of the rows are used")

LOCAL_MINIMUM = say("local_minimum", "local minimum")
CAPPED_KEY = labelled(say("cost", "cost @J"), say("capped_key", "the mean capped error"))


class LocalMinima(PlotClip[LocalMinimaFacts]):
    """Capping each dot's cost turns the bowl into a landscape, in which marbles get stuck."""

    def construct(self) -> None:
        self.set_the_scene()
        self.pose_the_puzzle()
        self.roll_on_the_bowl()
        self.cap_the_cost()
        self.dig_two_grooves()
        self.dig_the_rest()
        apart = say("apart", "In different places")
        self.ask(
            say("ask_where", "From the same starts, where will the marbles stop now?"),
            [say("together", "All at the best line"), apart],
            apart,
        )
        self.roll_into_the_dips()
        self.push_a_marble()
        self.lift_the_cap()
        self.make_the_point()

    def set_the_scene(self) -> None:
        facts = self.facts
        self.guesses = [Guess(run[0]) for run in facts.on_bowl]
        # Under the plot of all the rows, a note may say that only a sample of them is drawn.
        self.set_stage(
            facts.view, self.guesses[0], LEFT_PLOT.inset(bottom=NOTE_ROW * facts.whole.is_sample)
        )
        held = [*facts.on_capped, *facts.pushes]
        self.land = land = Landscape(
            facts.bowl,
            facts.bowl_window,
            # A long axis name slides to the panel's foot, where it would crowd the caption.
            RIGHT_PANEL.inset(bottom=NOTE_ROW / 2),
            holding=facts.on_bowl,
            later=[(facts.capped, facts.window, held)],
            names=floor_names(facts.window),
        )
        coloured = list(zip(self.guesses, COLOURS, strict=False))
        self.lines = [self.plot.line(*each) for each in coloured]
        self.marbles = [land.marble(*each) for each in coloured]
        (self.bowl_key,), (self.capped_key,) = legend(cost_key(facts.view)), legend(CAPPED_KEY)
        self.costs = cost_readouts(self.plot, facts.capped, self.guesses)
        self.halos = halos(self.plot, facts.capped, self.guesses)

    def rolling(self, runs: Sequence[Run], run_time: float) -> list[Animation]:
        """Puts each marble at the start of its run, and gives their descents."""
        for guess, run in zip(self.guesses, runs, strict=True):
            guess.start(run)
        return [
            guess.roll_along(self.land.pace(run, 0), run_time)
            for guess, run in zip(self.guesses, runs, strict=True)
        ]

    def returning(self, run_time: float) -> list[Animation]:
        """Carries the marbles back to their starts."""
        starts = zip(self.guesses, self.facts.on_capped, strict=True)
        return [guess.move_to(run[0], run_time) for guess, run in starts]

    def pose_the_puzzle(self) -> None:
        land, names, whole = self.land, self.view.names, self.facts.whole
        is_picked = self.view.stats.count < whole.stats.count
        first = DataPlot(whole, LEFT_PLOT) if is_picked else self.plot
        self.add(first, first.dots, land.surface, land.floor)
        with self.beat(
            say(
                "puzzle",
                "Does rolling downhill always find the best line to predict {y_name}?",
                y_name=names.y.name,
            ),
            say("puzzle_shown", "Lines cross the dots, and a marble for each lands on a bowl."),
        ) as seconds:
            each = 0.85 * seconds / len(self.lines)
            for line, marble in zip(self.lines, self.marbles, strict=True):
                self.play(line.reveal(each), marble.appear(each))
        if is_picked:
            with self.beat(
                say(
                    "few",
                    "To keep it simple, we use {picked} of the {count} rows.",
                    picked=self.view.stats.count,
                    count=whole.stats.count,
                ),
                say("few_shown", "A few dots stay, and the others fade away."),
            ) as seconds:
                self.play(self.plot.dots.reveal(0.3 * seconds))
                self.play(first.dots.vanish(0.55 * seconds))
                self.remove(first).add(self.plot)

    def roll_on_the_bowl(self) -> None:
        land = self.land
        with self.beat(
            say(
                "bowl",
                "Each marble is a line, and its height is its cost. "
                "On this bowl, all roll to the best line.",
            ),
            say("bowl_shown", "The marbles meet at the bottom, and their lines become one."),
        ) as seconds:
            self.play(appear(self.bowl_key, land.post, land.star, run_time=0.15 * seconds))
            self.play(*self.rolling(self.facts.on_bowl, 0.75 * seconds))

    def cap_the_cost(self) -> None:
        facts, land, guess, cost = self.facts, self.land, self.guess, self.facts.capped
        chart, gaps = CapChart(LOSS_PANEL, cost, facts.bowl.bottom, facts.slid), self.opening.gaps
        riders = chart.riders(self.view, guess)
        self.band = band(self.plot, guess, cost.cap)
        with self.beat(
            say(
                "cap",
                "But squaring makes a far dot very costly. "
                "So let's cap what one dot can cost, and count that cap as 1.",
            ),
            say("cap_shown", "The parabola of a dot's cost bends, and levels off at 1."),
            teaches="capped error",
        ) as seconds:
            self.play(vanish(*land.parts, land.star, *self.marbles, *self.lines[1:]))
            growing = (each.reveal(0.3 * seconds) for each in (chart.curve, gaps, riders))
            self.play(chart.appear(), *growing)
            self.play(chart.ceiling.reveal(0.1 * seconds), self.bowl_key.vanish())
            self.play(chart.bend(0.5 * seconds), self.capped_key.appear())
        with self.beat(
            say("band", "Outside this band, a dot costs nearly 1, however far off it is."),
            say("band_shown", "The line slides. Dots that leave its band stop costing more."),
        ) as seconds:
            self.play(self.band.reveal(0.2 * seconds), chart.band.reveal(0.2 * seconds))
            self.play(guess.move_to(facts.slid, 0.7 * seconds))
        self.chart = [chart, chart.curve, chart.ceiling, chart.band, riders, gaps]

    def dig_two_grooves(self) -> None:
        facts, land, guess = self.facts, self.land, self.guess
        left, right = facts.pivots
        self.lit = [lit_dot(self.plot, dot) for dot in facts.capped.points]
        with self.beat(
            say(
                "groove",
                "Take one dot. Lines far from it pay the cap: a flat plain. "
                "Lines through it pay nothing: a groove.",
            ),
            say("groove_shown", "The marble drops off the plain, and runs along a groove."),
        ) as seconds:
            self.add(self.lit[0])
            self.play(
                vanish(*self.chart),
                self.plot.dots.dim_to(0.2),
                guess.move_to(facts.astray, 0.8),
            )
            land.show(facts.dug_by(0), facts.window)
            land.shot.value = land.cornerwise(20)
            self.play(appear(land.surface, land.floor, self.marbles[0]))
            self.play(land.morph_to(facts.dug_by(1), facts.window, 0.25 * seconds))
            self.play(guess.move_to(mix(left, right, 0.12), 0.25 * seconds))
            self.play(guess.move_to(mix(left, right, 0.88), 0.35 * seconds))
        with self.beat(
            say(
                "cross",
                "A second dot digs another. Where they cross, the line hits both dots, in a dip.",
            ),
            say("cross_shown", "The marble slides to where two grooves cross."),
        ) as seconds:
            second = land.morph_to(facts.dug_by(2), facts.window, 0.35 * seconds)
            self.play(second, self.lit[1].reveal())
            self.play(guess.move_to(facts.crossing, 0.5 * seconds))

    def dig_the_rest(self) -> None:
        facts, land, count = self.facts, self.land, len(self.lit)
        with self.beat(
            say(
                "landscape",
                "Together, the {count} dots dig a landscape. "
                "Its lowest point, the @star, is the best line for this new cost.",
                count=count,
            ),
            say("landscape_shown", "Each dot adds its groove, and the plain turns into hills."),
        ) as seconds:
            costs = [*map(facts.dug_by, range(3, count)), facts.capped]
            dots = (dot.reveal(0.7 * seconds / len(costs)) for dot in self.lit[2:])
            self.play(
                land.morph_through(costs, facts.window, 0.7 * seconds),
                land.move_to(land.home, 0.7 * seconds),
                Succession(*dots),
                vanish(self.band, self.lines[0], self.marbles[0]),
            )
            self.plot.dots.visibility.value = 1
            self.remove(*self.lit)
            for guess, run in zip(self.guesses, facts.on_capped, strict=True):
                guess.place(run[0])
            self.play(land.star.reveal(), appear(*self.lines, *self.marbles))

    def roll_into_the_dips(self) -> None:
        with self.beat(
            say(
                "stop_apart",
                "They stop in different dips, and each line fits different dots.",
            ),
            say("stop_apart_shown", "Each marble rolls into its own dip, at its own cost."),
            answers=True,
        ) as seconds:
            self.play(appear(*self.costs))
            self.play(*self.rolling(self.facts.on_capped, max(3.5, 0.7 * seconds)))
            self.play(self.halos.reveal(0.12 * seconds))

    def push_a_marble(self) -> None:
        facts, land, guess = self.facts, self.land, self.guesses[1]
        lowest, stuck = (run.goal for run in facts.on_capped[:2])
        others = [*self.lines[2:], *self.costs[2:], *self.marbles[2:]]
        path = land.curve([stuck, lowest], "text", 5)
        chart = CutChart(LOSS_PANEL, facts.capped, stuck, lowest)
        name_tag = chart.name_tag(LOCAL_MINIMUM, COLOURS[1])
        marks = chart.marble(guess, COLOURS[1]), chart.star()
        surface = [land.surface, land.floor, land.star, *self.marbles[:2]]
        with self.beat(
            say(
                "cut", "Why did this marble stop short? Let's cut the ground from it to the @star."
            ),
            say("cut_shown", "A path joins the two. From the side, a hill lies between them."),
        ) as seconds:
            self.play(vanish(self.halos, *others))
            self.play(path.reveal(0.45 * seconds))
            self.play(vanish(*surface, path))
            guess.place(stuck)
            self.play(appear(chart, *marks), chart.curve.reveal(0.35 * seconds))
        with self.beat(
            say(
                "stuck",
                "The @star is lower, but a hill is in the way. Pushed, the marble rolls back: "
                "it is stuck in a local minimum.",
            ),
            say("stuck_shown", "Pushed one way or the other, it climbs, and then returns."),
            teaches="local minimum",
        ) as seconds:
            self.play(name_tag.appear())
            for share in (0.75 * chart.hilltop, -min(0.5 * chart.hilltop, 0.8 * BEYOND)):
                self.play(guess.move_to(mix(stuck, lowest, share), 0.22 * seconds))
                self.play(guess.move_to(stuck, 0.18 * seconds))
        self.play(vanish(chart, chart.curve, name_tag, *marks))
        self.play(appear(*surface, *others))

    def lift_the_cap(self) -> None:
        facts, land = self.facts, self.land
        with self.beat(
            say(
                "convex",
                "Without the cap we get the bowl back, and no marble can get stuck. "
                "That shape is called convex.",
            ),
            say("convex_shown", "The hills melt into a bowl, and the marbles roll to its bottom."),
            teaches="convex",
        ) as seconds:
            for guess in self.guesses:
                guess.place(guess.line)
            self.play(
                land.morph_to(facts.bowl, facts.bowl_window, 0.4 * seconds),
                Succession(vanish(self.capped_key, *self.costs), self.bowl_key.appear()),
            )
            self.play(*self.rolling(facts.freed, 0.45 * seconds))

    def make_the_point(self) -> None:
        facts, land = self.facts, self.land
        with self.beat(
            say(
                "point",
                "If a cost is not convex, a marble that has stopped "
                "may not have found the best line.",
            ),
            say("point_shown", "The hills return, and the marbles stop apart again."),
        ) as seconds:
            self.play(
                land.morph_to(facts.capped, facts.window, 0.3 * seconds),
                *self.returning(0.3 * seconds),
                Succession(self.bowl_key.vanish(), appear(self.capped_key, *self.costs)),
            )
            self.play(*self.rolling(facts.on_capped, 0.5 * seconds))
            self.play(land.callout(LOCAL_MINIMUM, facts.on_capped[1].goal, COLOURS[1]).appear())
