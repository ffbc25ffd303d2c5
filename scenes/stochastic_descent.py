from fractions import Fraction
from math import ceil

from costbowl.core.facts.stochastic_descent import StochasticDescentFacts
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.descent import Run
from costbowl.core.text.numbers import counted, written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER
from costbowl.scenes.drawings.stochastic_descent import comet, lit_dot
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.charts.step_chart import StepChart
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.sequences.race import (
    LANES,
    SIDE,
    TRACK,
    MapLane,
    map_caption,
    original_line,
    side_rows,
)

_SLOW_HOPS = 4


class StochasticDescent(Clip[StochasticDescentFacts]):
    """Steps from one random dot are cheap and noisy, and a shrinking rate calms them."""

    def construct(self) -> None:
        facts = self.facts
        self.rate = f"@alpha = {written(facts.batch.rate)}"
        self.constant = self.lane(0, facts.constant.run, "warning", "Stochastic: one dot")
        self.batch = self.lane(1, facts.batch, "line", "Batch: every dot")
        self.shrinking = self.lane(1, facts.shrinking.run, "rate", "One dot, shrinking rate")
        for lane in (self.constant, self.shrinking):
            lane.marble = comet(lane)
        self.step_both_ways()
        self.shrink_the_rate()
        self.state_the_result()

    def lane(self, place: int, run: Run, colour: str, heading: str) -> MapLane:
        return MapLane(self.facts.view.cost, self.facts.window, LANES[place], run, colour, heading)

    def step_both_ways(self) -> None:
        facts, one, batch = self.facts, self.constant, self.batch
        cost, plot = facts.view.cost, DataPlot(facts.view, SIDE)
        opening = Opening(self, plot, batch.guess, TRACK)
        opening.play()
        self.play(opening.recall.clear())
        with self.beat(map_caption(cost), shows="Two maps of the cost, each with a marble."):
            self.play(one.open(), batch.open())
        self.tally, batch_tally = dots_read(one, 1), dots_read(batch, cost.count)
        self.batch_rate = batch.detail(self.rate)
        with self.beat("A batch step reads every gap, then goes downhill at a rate @alpha."):
            self.play(appear(batch.heading, self.batch_rate, batch_tally))
            self.play(batch.guess.roll_to(_SLOW_HOPS, 2.8, quicken=False))
        line = plot.line(one.guess, one.colour)
        lit = lit_dot(
            plot, one.guess, lambda: facts.picked[facts.rows[max(0, ceil(one.guess.position) - 1)]]
        )
        with self.beat(
            "A stochastic step reads one dot, picked at random, and moves the line toward it.",
            shows="One dot at a time lights up, and the line moves toward it.",
        ):
            self.play(vanish(opening.line, opening.gaps))
            self.play(appear(line, lit, one.heading, one.detail(self.rate), self.tally))
            for _ in range(_SLOW_HOPS):
                self.play(one.guess.hop(1.1))
        with self.beat(
            "Each dot pulls its own way, but on average they pull downhill."
            if cost.count > 1
            else "With only one dot to pick, the two kinds of step are the same.",
            shows="Both marbles roll down in time.",
        ):
            self.play(*(lane.guess.roll_to(facts.tail, 4.5) for lane in (one, batch)))
        with self.beat(self.verdict()):
            self.play(*(lane.guess.roll_to(batch.run.steps, 4.5) for lane in (one, batch)))
        gone = one.heading, batch.heading, batch.marble, batch_tally
        self.play(vanish(plot, plot.dots, line, lit, one.marble, *gone))

    def verdict(self) -> str:
        if self.facts.jitters:
            return "Batch comes to rest. But the dots disagree, so the other keeps jittering."
        if self.facts.view.cost.least:
            return "At this rate the way is long, and both marbles are still rolling."
        return "Here one line hits every dot, so the pulls die away and nothing jitters."

    def shrink_the_rate(self) -> None:
        facts, lanes = self.facts, (self.constant, self.shrinking)
        rate, steps, halved = facts.batch.rate, facts.batch.steps, written(facts.halved_at)
        top, bottom = side_rows(2, facts.view.units.changed, gap=0)
        rates = StepChart(top, steps, Scale.between(Fraction(0), rate * 9 / 8, 2), "rate @alpha")
        costs = StepChart(bottom, steps, facts.cost_scale, "cost @J  [[muted|(dashed: the least)]]")
        self.constant.guess.start(self.constant.run)
        self.late_tally = dots_read(self.shrinking, 1)
        rule = self.shrinking.detail(f"{self.rate} / (1 + steps done / {halved})")
        with self.beat(
            f"Now replay the same picks with a shrinking rate, halved by step {halved}.",
            shows="Charts of the rate and of the cost replace the dots.",
        ):
            renamed = self.constant.headed("One dot, constant rate")
            self.play(
                rule.take_over_from(self.batch_rate),
                self.shrinking.heading.appear(),
                appear(renamed, rates, costs),
            )
            self.play(appear(self.late_tally, *(lane.marble for lane in lanes)))
            self.play(costs.level(facts.view.cost.least).reveal())
        for lane, walk, width in zip(lanes, (facts.constant, facts.shrinking), (2, 5), strict=True):
            self.add(rates.curve(walk.rates, lane.guess, lane.colour, width, facts.stride))
            self.add(costs.curve(walk.costs, lane.guess, lane.colour, width, facts.stride))
        with self.beat(
            "Long early steps cover the ground. Short late ones barely shake the marble.",
            shows="One rate stays level while the other curves down toward zero.",
        ):
            key = rates.key(("constant", "warning", 2), ("shrinking", "rate", 5), lower=GUTTER)
            self.play(key.appear(), *(lane.guess.roll_to(facts.halved_at, 2.5) for lane in lanes))
            self.play(*(lane.guess.roll_to(steps, 6, quicken=False) for lane in lanes))

    def state_the_result(self) -> None:
        facts, view = self.facts, self.facts.view
        late = f"last {counted(facts.tail, 'step')}: mean @J ≈"
        means = [
            lane.note(f"{late} {facts.write_cost.fixed(walk.late_cost)}")
            for lane, walk in ((self.constant, facts.constant), (self.shrinking, facts.shrinking))
        ]
        answer = [original_line(view, facts.batch.goal)] * view.units.changed
        if facts.settles:
            point = "One-dot steps are cheap but jitter. A shrinking rate settles them."
        elif facts.jitters:
            point = "A constant rate keeps jittering. A shrinking one would need longer to settle."
        elif view.cost.least:
            point = "Neither has reached the bottom yet."
        else:
            point = "With no jitter to calm, the rate need not shrink."
        with self.beat(f"{point} The least possible is @J {facts.write_cost.eq(view.cost.least)}."):
            self.play(vanish(self.tally, self.late_tally))
            self.play(appear(*means, *answer))


def dots_read(lane: MapLane, each_step: int) -> Figure:
    def words(guess: Guess) -> str:
        return f"step {written(guess.step)}:  {counted(guess.step * each_step, 'dot')} read"

    return lane.status(words)
