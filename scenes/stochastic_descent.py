from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from costbowl.core.facts.stochastic_descent import StochasticDescentFacts
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.descending.run import Run
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import Layer
from costbowl.scenes.drawings.stochastic_descent import (
    SMALL_STAR,
    comet,
    dots_read,
    late_steps,
    lit_dot,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.step_chart import StepChart
from costbowl.scenes.parts.sequences.race import LANES, SIDE, MapLane, RaceClip, rate_is

say = messages("StochasticDescent", least="the least cost, with its sign of equality")

_SLOW_HOPS = 4
# Of the constant rate's curves, and the shrinking one's.
_WIDTHS = 3, 6


class StochasticDescent(RaceClip[StochasticDescentFacts]):
    """Steps from one random dot are cheap and noisy, and a shrinking rate calms them."""

    def construct(self) -> None:
        facts, noisy = self.facts, self.facts.constant.run
        self.batch = self.lane(0, facts.batch, "line", say("batch", "Batch: every dot"))
        self.single = self.lane(1, noisy, "warning", say("single", "Stochastic: one dot"))
        self.lanes = (
            self.lane(0, noisy, "warning", say("constant", "Constant rate")),
            self.lane(1, facts.shrinking.run, "rate", say("shrinking", "Shrinking rate")),
        )
        for lane in (self.single, *self.lanes):
            lane.marble = comet(lane)
        self.open_on_the_maps(facts.view, self.batch, self.single)
        self.step_both_ways()
        self.shrink_the_rate()
        self.compare_the_costs()

    def lane(self, place: int, run: Run, colour: str, heading: str) -> MapLane:
        lane = MapLane(self.facts.view.cost, self.facts.window, LANES[place], run, colour, heading)
        lane.map.star_radius = SMALL_STAR
        return lane

    def curves(self, chart: StepChart, series: Sequence[Sequence[float]]) -> list[Figure]:
        stride = self.facts.stride
        return [
            chart.curve(
                range(0, len(values) * stride, stride), values, lane.guess, lane.colour, width
            )
            for lane, values, width in zip(self.lanes, series, _WIDTHS, strict=True)
        ]

    def step_both_ways(self) -> None:
        facts, one, batch, plot = self.facts, self.single, self.batch, self.plot
        cost, rate = facts.view.cost, rate_is(facts.batch)
        over_batch = batch.heading, batch.detail(rate), dots_read(batch, cost.stats.count)
        over_one = one.heading, one.detail(rate), dots_read(one, 1)
        with self.beat(
            say(
                "batch_step",
                "Batch gradient descent reads every dot, then steps downhill at a rate @alpha.",
            )
        ):
            self.play(appear(*over_batch))
            self.play(batch.guess.roll_to(_SLOW_HOPS, 3.6, quicken=False))
        line = plot.line(one.guess, one.colour)
        lit = lit_dot(
            plot, one.guess, lambda: facts.picked[facts.rows[max(0, ceil(one.guess.position) - 1)]]
        )
        self.opening.units_legend.line = lambda: one.guess.reported
        with self.beat(
            say(
                "single_step",
                "Stochastic gradient descent lets one random dot stand in for them all.",
            ),
            say("single_shown", "One dot at a time lights up, and the line moves toward it."),
        ):
            self.play(vanish(self.opening.line, self.opening.gaps))
            self.play(appear(line, lit, *over_one))
            for _ in range(_SLOW_HOPS):
                self.play(one.guess.hop(1.2))
        with self.beat(
            say("on_average", "Each dot pulls its own way, but on average they pull downhill.")
            if cost.stats.count > 1
            else say("one_dot", "With only one dot to pick, the two kinds of step are the same."),
            say("both_shown", "Both marbles roll down in time."),
        ):
            self.play(*(lane.guess.roll_to(facts.tail, 4.5) for lane in (one, batch)))
        if facts.jitters:
            verdict = say(
                "jitters",
                "Batch comes to rest. But the dots disagree, so the other keeps jittering.",
            )
        elif facts.is_exact:
            verdict = say("exact", "Here a line runs through all the dots, so nothing jitters.")
        else:
            verdict = say("long_way", "At this rate the way is long, and both are still rolling.")
        with self.beat(verdict):
            self.play(*(lane.guess.roll_to(batch.run.steps, 4.5) for lane in (one, batch)))
        marbles = one.marble, batch.marble
        self.play(vanish(plot, plot.dots, line, lit, *marbles, *over_batch, *over_one))

    def shrink_the_rate(self) -> None:
        facts, lanes = self.facts, self.lanes
        steps, rate, halved_at = facts.batch.steps, rate_is(facts.batch), facts.halved_at
        scale = Scale.between(Fraction(0), facts.batch.rate * 9 / 8)
        chart = StepChart(SIDE, steps, scale, say("rate_axis", "learning rate @alpha"))
        curves = self.curves(chart, [walk.rates for walk in facts.walks])
        schedule = say("schedule", "{formula} / (1 + step / {step})", formula=rate, step=halved_at)
        tallies = [dots_read(lane, 1) for lane in lanes]
        self.opening.units_legend.line = lambda: lanes[1].guess.reported
        with self.beat(
            say(
                "replay",
                "Replay the same picks with a learning rate that shrinks, to half by step {step}.",
                step=halved_at,
            ),
            say("replay_shown", "A chart of the learning rate replaces the dots."),
        ):
            self.play(
                appear(chart, *(each for lane in lanes for each in (lane.heading, lane.marble)))
            )
            self.play(appear(lanes[0].detail(rate), lanes[1].detail(schedule), *tallies))
        self.add(*curves)
        with self.beat(
            say("calms", "Early steps are long. Late ones are short, and barely shake the marble."),
            say("calms_shown", "One rate stays level while the other curves down toward zero."),
        ):
            self.play(*(lane.guess.roll_to(halved_at, 2.5) for lane in lanes))
            self.play(*(lane.guess.roll_to(steps, 5.5, quicken=False) for lane in lanes))
        self.play(vanish(chart, *curves, *tallies))

    def compare_the_costs(self) -> None:
        facts, least = self.facts, self.view.cost.least
        chart = StepChart(SIDE, facts.batch.steps, facts.cost_scale, say("cost_axis", "cost @J"))
        curves = self.curves(chart, [walk.costs for walk in facts.walks])
        with self.beat(
            say(
                "costs",
                "Here are their costs, step by step. The dashes mark the least: @J {least}.",
                least=facts.write_cost.eq(least),
            ),
            say("costs_shown", "A chart has a curve of the cost for each marble."),
        ):
            self.play(appear(chart, *curves))
            self.play(chart.rule(least).set_z_index(Layer.LINES).reveal())
        if facts.is_exact:
            self.tell(say("no_need", "With no jitter to calm, the rate need not shrink here."))
            return
        means = [
            lane.note(
                say("mean", "mean @J {cost}", cost=f"≈ {facts.write_cost.fixed(walk.late_cost)}")
            )
            for lane, walk in zip(self.lanes, facts.walks, strict=True)
        ]
        late = say("late", "Look closely at the last quarter of the steps.")
        if facts.settles:
            point = say("settles", "A shrinking rate settles the jitter.")
        elif facts.jitters:
            point = say("needs_longer", "The shrinking rate would need longer to settle.")
        else:
            point = say("unfinished", "Neither marble has reached the bottom yet.")
        with self.beat(f"{late} {point}"):
            if facts.jitters:
                self.move_in()
            self.play(appear(*means))

    def move_in(self) -> None:
        facts, maps = self.facts, (self.batch.map, self.single.map)
        wide = [figure for each in maps for figure in (each, each.rings, each.star)]
        self.play(vanish(*wide, *(lane.marble for lane in self.lanes)))
        close = [
            figure
            for lane, walk in zip(self.lanes, facts.walks, strict=True)
            for figure in late_steps(lane, facts.late_window, walk.late)
        ]
        self.play(appear(*close))
