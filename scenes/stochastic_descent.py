"""StochasticDescent: steps that read one random dot are cheap, and rough."""

from functools import partial
from math import ceil, log

import numpy as np
from manim import Animation

from costbowl.core.facts.stochastic_descent import StochasticDescentFacts
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.stochastic import rate_at
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import (
    GUTTER,
    LEFT_SIDE,
    LEGEND,
    RIGHT_PANEL,
    TITLE_ROW,
    Size,
    row_height,
)
from costbowl.scenes.drawings.stochastic_descent import (
    ZoomMap,
    errors_read,
    lit_dot,
    offsets_of,
    rate_row,
    tally,
    tally_heads,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import Knob, linear
from costbowl.scenes.parts.charts.labels import LabelPlacer
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.sequences.race import rate_is
from costbowl.scenes.parts.text.legend import cost_key, legend

say = messages(
    "StochasticDescent",
    factor='the learning rate and what multiplies it, such as "−α × 7"',
    formula="the first learning rate, after its symbol",
)

PLOT = LEFT_SIDE._replace(top=LEGEND.bottom + GUTTER / 3)
BESIDE_PLOT = RIGHT_PANEL._replace(top=TITLE_ROW.bottom)
_ROW = row_height(Size.TICK)
_ONE_DOT, _SHRINKING = "slow", "spread"

# The last descent keeps the trail of so many steps.
_FIRST_STEPS = 15
_LEAST_ZOOM = log(4 / 3)


class StochasticDescent(PlotClip[StochasticDescentFacts]):
    """Far from the bottom the dots agree, so one will do. Near it they disagree, so it jitters."""

    def construct(self) -> None:
        facts = self.facts
        self.start = facts.full[0]
        self.set_stage(facts.view, self.start, PLOT)
        *self.rows, panel = BESIDE_PLOT.split_top(_ROW, _ROW, _ROW)
        self.pulls = [facts.pulled(self.start, dot) for dot in facts.pulling]
        pulled = offsets_of(self.pulls, facts.full.goal)
        # Some ground beyond the bottom shows that it is one.
        visited = np.vstack([pulled, -0.3 * pulled])
        raced = facts.constant.recorded[: len(facts.raced) + 1]
        self.map = ZoomMap(self.view.cost, facts.full.goal, panel, np.vstack([visited, raced]))
        self.pose_the_puzzle()
        self.show_the_pulls()
        self.follow_one_pull()
        self.race()
        if not facts.jitters:
            self.keep_going()
            return
        self.jitter()
        self.average_a_batch()
        self.calm_the_jitter()
        self.state_the_result()

    def pose_the_puzzle(self) -> None:
        view, count = self.view, self.view.stats.count
        # How many full steps have been taken, and the share of the dots read for the next.
        self.steps, self.read = steps, read = Knob(0), Knob(0.0)

        def progress() -> tuple[int, int, Line]:
            return int((steps.value + read.value) * count), steps.value, self.guess.line

        name = say("full", "full steps")
        self.table = [tally_heads(self.rows[0]), tally(self.rows[1], name, "line", view, progress)]
        self.keys = legend(cost_key(view))
        self.errors = errors_read(self.plot, self.guess, lambda: read.value or min(1, steps.value))
        self.opening.show(self.opening.line, self.errors, *self.table, *self.keys)
        with self.beat(
            say(
                "puzzle",
                "To fit a line to {y_name}, gradient descent reads {count} dot before every step.",
                "To fit {y_name}, gradient descent reads all {count} dots for each step. "
                "What if we had a million?",
                y_name=view.names.y.name,
                count=count,
            ),
            say("puzzle_shown", "The errors light up one by one. Only then does the line move."),
        ) as seconds:
            for _ in range(2):
                self.play(read.to(1.0, 0.33 * seconds, linear))
                self.take_a_full_step(0.13 * seconds)

    def take_a_full_step(self, run_time: float) -> None:
        self.play(self.guess.move_to(self.facts.full[self.steps.value + 1], run_time))
        self.steps.value, self.read.value = self.steps.value + 1, 0.0

    def show_the_pulls(self) -> None:
        facts, guess, start, chart = self.facts, self.guess, self.start, self.map
        self.marble = chart.marble(guess, "line")
        caption = (
            say(
                "map",
                "Rewind. On this map of the cost, our line is a marble, and the @star is best.",
            )
            if self.view.cost.best_line
            else say("map_tied", "Rewind. On this map of the cost, our line is a marble.")
        )
        if self.view.units.changed:
            caption += " " + say(
                "map_units",
                "Its slopes are for {definition}.",
                definition=self.view.unit_definition,
            )
        with self.beat(
            caption,
            say("map_shown", "A marble, which stands for our line, goes back uphill on a map."),
            id="map",
        ) as seconds:
            self.play(appear(chart, self.marble, chart.star, run_time=0.25 * seconds))
            self.steps.value = 0
            self.play(guess.move_to(start, 0.55 * seconds))
        examples: list[Figure] = []
        with self.beat(
            say("pull", "Each dot pulls the line toward itself. On the map, its pull is an arrow."),
            say("pull_shown", "A dot lights up. The line moves toward it, and the marble with it."),
        ) as seconds:
            for index, dot in enumerate(facts.examples):
                lit = lit_dot(self.plot, guess, lambda dot=dot: dot, "gap")  # type: ignore[misc]
                pulled = facts.pulled(start, dot)
                examples.append(chart.arrows(start, [pulled], "gap", 4))
                self.play(lit.appear(0.4), guess.move_to(start, 0.4 + 0.4 * index))
                self.play(guess.move_to(pulled, 0.3 * seconds), examples[-1].reveal(0.3 * seconds))
                if index + 1 < len(facts.examples):
                    self.play(lit.vanish(0.3))
        self.fan = chart.arrows(start, self.pulls, "gap", 3)
        self.mean = chart.arrows(start, [facts.full[1]], "line", 8)
        with self.beat(
            say("average", "A full step reads every dot, and follows the average of their pulls."),
            say("average_shown", "Each dot adds an arrow. The marble follows their average."),
        ) as seconds:
            self.play(guess.move_to(start, 0.6), vanish(lit, *examples))
            reading = 0.45 * seconds
            self.play(self.fan.reveal(reading, linear), self.read.to(1.0, reading, linear))
            self.play(self.mean.reveal(0.7), self.fan.dim_to(0.45))
            self.take_a_full_step(0.9)

    def follow_one_pull(self) -> None:
        facts = self.facts
        self.single = one = self.follower(facts.constant)
        self.ball, self.line = (
            self.map.marble(one, _ONE_DOT, len(facts.raced)),
            self.plot.line(one, _ONE_DOT),
        )
        self.lit = lit_dot(
            self.plot, one, lambda: facts.raced[max(0, ceil(one.position) - 1)], _ONE_DOT
        )
        name = say("one_dot_steps", "one-dot steps")
        row = tally(
            self.rows[2], name, _ONE_DOT, self.view, lambda: (one.step, one.step, one.reported)
        )
        self.table.append(row)
        with self.beat(
            say(
                "agree",
                "But most pulls point much the same way. "
                "So let a second marble follow just one, picked at random.",
            )
            if facts.pulls_agree
            else say(
                "on_average_right",
                "So a random pull is right on average. Let a second marble follow just one.",
            ),
            say("single_shown", "One dot lights up, and a second line moves toward it."),
            id="one_pull",
        ) as seconds:
            self.play(self.mean.dim_to(0.3), self.errors.vanish(), self.fan.reveal(0.3 * seconds))
            self.play(appear(self.ball, self.line, row, run_time=0.15 * seconds))
            self.play(self.lit.appear(0.1 * seconds), self.fan.dim_to(0.8))
            self.play(one.hop(0.3 * seconds))

    def follower(self, run: Run) -> Guess:
        """A guess at the start of this run, whose line the legend of units follows."""
        guess = Guess(run[0])
        guess.start(run)
        self.opening.units_legend.line = lambda: guess.reported
        return guess

    def race(self) -> None:
        lead, count = self.facts.lead, len(self.facts.raced)
        full, single = say("pick_full", "The full step"), say("pick_single", "The one-dot steps")
        tie = say("pick_tie", "They tie")
        self.ask(
            say(
                "ask_lower",
                "Which lowers the cost more: one full step, or {count} one-dot step?",
                "Which lowers the cost more: one full step, or {count} one-dot steps?",
                count=count,
            ),
            [full, single, tie],
            single if lead > 0 else full if lead else tie,
        )
        with self.beat(
            say(
                "wins",
                "The one-dot steps win, with no extra reading. "
                "This is stochastic gradient descent: stochastic means random.",
            )
            if lead > 0
            else say(
                "no_win",
                "This time the one-dot steps do no better. "
                "They are called stochastic gradient descent.",
            ),
            say("race_shown", "One dot after another lights up, and the second marble hops on."),
            id="race",
            answers=True,
            teaches="stochastic descent",
        ) as seconds:
            self.play(self.fan.vanish(), self.mean.dim_to(1))
            self.play(self.single.roll_to(count, 0.75 * seconds, quicken=count > 20))

    def leave_the_race(self) -> Animation:
        return vanish(self.lit, self.marble, self.mean, self.opening.line, *self.keys)

    def roll_on(self, guess: Guess, run_time: float) -> Animation:
        """The rest of its run: slowly at first, so that single steps are seen."""
        assert guess.run
        first, left = guess.step, guess.run.steps - guess.step
        return guess.roll_along(lambda share: first + left * share**4, run_time)

    def keep_going(self) -> None:
        with self.beat(
            say(
                "no_jitter",
                "Here a line runs through all the dots, so their pulls die away "
                "and nothing jitters.",
            )
            if self.facts.is_exact
            else say("long_way", "The way is long from here, and the marble is still rolling."),
            id="no_jitter",
        ) as seconds:
            self.play(self.leave_the_race(), self.table[1].vanish())
            self.play(self.roll_on(self.single, 0.8 * seconds))

    def jitter(self) -> None:
        facts, chart, one, best = self.facts, self.map, self.single, self.facts.full.goal
        late = np.array(facts.constant.recorded[facts.constant.steps // 2 :])
        close = chart.framing(np.vstack([late, -late]))
        self.close = close._replace(zoom=max(close.zoom, chart.wide.zoom + _LEAST_ZOOM))
        self.cloud = chart.specks(facts.constant, lambda: one.position, _ONE_DOT, one.step)
        name = say("one_dot_row", "one dot a step")
        self.names = [rate_row(self.rows[0], name, _ONE_DOT)]
        self.add(self.cloud)
        with self.beat(
            say(
                "never_settles",
                "Zoom in and keep going, leaving a speck at each stop. "
                "The marble never settles: it jitters.",
            ),
            say(
                "jitter_rule",
                "The marble leaves a cloud of specks. "
                "Each step is {factor} × one dot's gradient, with {formula}.",
                factor=self.pull_factor(),
                formula=rate_is(facts.full),
            ),
        ) as seconds:
            raced, self.ball = self.ball, chart.marble(one, _ONE_DOT)
            self.add(self.ball)
            self.play(self.leave_the_race(), vanish(raced, *self.table))
            self.play(chart.camera.to(self.close, 0.25 * seconds), appear(*self.names))
            self.play(self.roll_on(one, 0.75 * seconds))
        ends = [facts.pulled(best, dot) for dot in facts.pulling]
        self.tug = chart.arrows(best, ends, "gap", 4)
        read, reach = Knob(0.0), offsets_of(ends, best)
        self.errors = errors_read(self.plot, one, lambda: read.value)
        self.add(self.errors)
        with self.beat(
            say(
                "disagree",
                "Why? Even the best line misses dots, so they still pull, "
                "now in opposite directions.",
            ),
            say(
                "disagree_shown",
                "Dots above the line pull one way, and those below the other.",
            ),
            teaches="jitter",
        ) as seconds:
            reading = 0.55 * seconds
            closer = chart.camera.to(chart.framing(np.vstack([reach, -reach])), 0.3 * seconds)
            self.play(one.move_to(best, 0.3 * seconds), self.cloud.vanish(), closer)
            self.play(self.tug.reveal(reading, linear), read.to(1.0, reading, linear))

    def pull_factor(self) -> str:
        """What multiplies a dot's gradient. If J is a sum, one dot stands in for them all."""
        is_sum, count = self.view.cost.convention.cost == "sse", self.view.stats.count
        return f"−@alpha × {written(count)}" if is_sum else "−@alpha"

    def average_a_batch(self) -> None:
        """One mini-batch at the bottom, slowly: its dots, their pulls and the average."""
        facts, chart, best = self.facts, self.map, self.facts.full.goal
        rings = [
            lit_dot(self.plot, self.single, partial(Point, *dot), "gap") for dot in facts.batch
        ]
        pulls = chart.arrows(best, [facts.pulled(best, dot) for dot in facts.batch], "gap", 5)
        mean = chart.arrows(best, [facts.batch_step], "warning", 9)
        strokes = [
            (chart.point_of(best), chart.point_of(facts.pulled(best, dot))) for dot in facts.batch
        ]
        name = LabelPlacer(chart.area, strokes).place(
            say("average_label", "average"), chart.point_of(facts.batch_step), colour="warning"
        )
        with self.beat(
            say(
                "one_batch",
                "One cure is to average {count} dots' pulls, a [[warning|mini-batch]]. "
                "They partly cancel.",
                count=facts.batch_size,
            ),
            say("one_batch_shown", "A few dots light up. The average of their arrows is short."),
        ) as seconds:
            self.play(vanish(self.tug, self.errors, self.ball, chart.star), appear(*rings))
            self.play(pulls.reveal(0.4 * seconds, linear))
            self.play(mean.reveal(0.3 * seconds), pulls.dim_to(0.6), name.appear())
        self.batch = [*rings, pulls, mean, name]

    def calm_the_jitter(self) -> None:
        facts, chart = self.facts, self.map
        whole = chart.specks(facts.constant, lambda: facts.constant.steps, _ONE_DOT, 0)
        self.clouds = [whole]
        with self.beat(
            say(
                "batch_run",
                "Start again with a random mini-batch at each step, and the marble jitters less.",
            ),
            say("mini_batch_shown", "A new descent leaves a smaller cloud inside the first."),
            id="mini_batch",
        ) as seconds:
            back = chart.camera.to(self.close, 0.8)
            self.play(vanish(*self.batch), chart.star.appear(), whole.appear(opacity=0.6), back)
            name = say("batch_row", "mini-batch: {count} dots a step", count=facts.batch_size)
            guess = self.restart(facts.mini_batch, "warning", 0)
            self.names.append(rate_row(self.rows[1], name, "warning"))
            self.play(appear(self.ball, self.line, self.names[-1]))
            self.play(self.roll_on(guess, 0.75 * seconds))
        with self.beat(
            say(
                "shrink",
                "Or start again with one dot a step, and keep shrinking the steps. "
                "The marble settles.",
            )
            if facts.settles
            else say(
                "shrink_slowly", "Or start again with one dot a step, and keep shrinking the steps."
            ),
            say(
                "shrink_rule",
                "A bar for the step size shrinks, as {formula} / (1 + step / {step}).",
                formula=rate_is(facts.full),
                step=facts.halved_at,
            ),
            id="shrink",
        ) as seconds:
            self.play(*(cloud.dim_to(0.25, 0.3) for cloud in self.clouds))
            self.slowing = slowing = self.restart(
                facts.shrinking, _SHRINKING, facts.shrinking.steps * 19 // 20
            )
            name = say("shrinking_steps", "one dot, shrinking steps")
            row = rate_row(
                self.rows[2], name, _SHRINKING, lambda: rate_at(1.0, facts.halved_at, slowing.step)
            )
            self.play(appear(self.ball, self.line, row))
            self.play(self.roll_on(slowing, 0.8 * seconds))

    def restart(self, run: Run, colour: str, first_speck: int) -> Guess:
        """Swaps the marble and its line for hidden ones at the start of another run."""
        self.play(vanish(self.ball, self.line))
        guess = self.follower(run)
        self.ball, self.line = self.map.marble(guess, colour), self.plot.line(guess, colour)
        self.clouds.append(self.map.specks(run, lambda: guess.position, colour, first_speck))
        self.add(self.clouds[-1])
        return guess

    def state_the_result(self) -> None:
        chart, guess = self.map, self.slowing
        with self.beat(
            say(
                "result",
                "Far from the bottom, one dot a step is enough. "
                "Near it, use more dots or smaller steps.",
            ),
            say("result_shown", "The pulls at the start and at the bottom, and a descent between."),
        ) as seconds:
            self.play(
                chart.camera.to(chart.wide, 0.2 * seconds),
                vanish(*self.clouds, self.ball, self.line),
            )
            guess.start(self.facts.shrinking)
            self.ball = chart.marble(guess, _SHRINKING, _FIRST_STEPS)
            self.play(self.fan.reveal(0.15 * seconds), appear(self.ball, self.line))
            self.play(self.roll_on(guess, 0.5 * seconds), self.tug.reveal(0.5 * seconds))
