from costbowl.core.facts.momentum import MomentumFacts
from costbowl.core.text.numbers import counted, written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.drawings.momentum import DropChart, HopDiagram, footprints
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.sequences.opening import Opening
from costbowl.scenes.parts.sequences.race import (
    FINISH,
    LANES,
    SIDE,
    TRACK,
    MapLane,
    map_caption,
    original_line,
    progress,
    side_rows,
)


class Momentum(Clip[MomentumFacts]):
    """A marble that keeps part of its last hop gathers speed along the canyon."""

    def construct(self) -> None:
        facts, cost = self.facts, self.facts.view.cost
        self.plain = MapLane(cost, facts.window, LANES[0], facts.plain, "line", "Plain descent")
        self.heavy = MapLane(cost, facts.window, LANES[1], facts.heavy, "rate", "With momentum")
        self.rate = f"@alpha = {written(facts.plain.rate)}"
        self.prints = footprints(self.plain), footprints(self.heavy)
        self.watch_plain_descent()
        self.build_one_hop()
        self.race()
        self.state_the_result()

    def watch_plain_descent(self) -> None:
        view, plain = self.facts.view, self.plain
        opening = Opening(self, DataPlot(view, SIDE), plain.guess, TRACK)
        opening.play()
        self.play(opening.recall.clear())
        with self.beat(map_caption(view.cost), shows="Two maps of the cost, each with a marble."):
            self.play(plain.open(), self.heavy.open())
            self.add(*self.prints)
        with self.beat("A plain step goes downhill, by a rate @alpha times the steepness."):
            self.play(appear(plain.heading, plain.detail(self.rate), plain.status(progress)))
            self.play(plain.guess.hop())
            self.play(plain.guess.hop())
        with self.beat(
            "The floor of the canyon is nearly level, so there the steps are tiny."
            if self.facts.plain_assessment.long_valley
            else "This start is nearly straight uphill from the @star, so the way is short."
            if view.cost.best_line
            else "The floor of this trough is level, so the marble stops when it gets there.",
            shows="The first marble rolls on, and the line on the dots moves with it.",
        ):
            self.play(plain.guess.roll_to(self.facts.heavy.steps, 4, quicken=False))
        self.play(vanish(opening.plot, *opening.drawn))

    def build_one_hop(self) -> None:
        heavy, beta, hop = self.heavy, written(self.facts.beta), self.facts.hop
        diagram = HopDiagram(hop, SIDE)
        with self.beat(
            f"Now give a marble momentum: it keeps a share, @beta = {beta}, of its last hop.",
            shows="Close up, the arrow of the last hop shrinks to that share.",
        ):
            self.play(appear(heavy.heading, heavy.status(progress), diagram.frame))
            self.play(heavy.guess.roll_to(hop.step - 1, 1.4, quicken=False))
            self.play(diagram.last.reveal())
            self.play(diagram.carry(), heavy.detail(f"{self.rate},  @beta = {beta}").appear())
        with self.beat(
            "Then it adds a plain step, at the same rate. Together they make the new hop.",
            shows="A second arrow joins the first, tip to tail, and a third spans them both.",
        ):
            self.play(diagram.push())
            self.play(diagram.add_up(), heavy.guess.hop(1.1))
            self.wait(1)
        self.play(vanish(*diagram.figures, *self.prints, self.plain.marble, heavy.marble))

    def race(self) -> None:
        facts, lanes = self.facts, (self.plain, self.heavy)
        sooner, later = sorted(lane.run.steps for lane in lanes)
        chart = DropChart(side_rows(1, facts.view.units.changed)[0], later)
        for lane in lanes:
            lane.guess.start(lane.run)
        with self.beat(
            f"Race! A marble has arrived once it stays {FINISH} of the way down.",
            shows="Both marbles return to the start, beside a chart of the drop still to go.",
        ):
            self.play(appear(chart, *self.prints, *(lane.marble for lane in lanes)))
            self.play(
                chart.finish.reveal(),
                chart.key(("plain", "line", 3), ("momentum", "rate", 6)).appear(),
            )
        self.add(
            chart.drop(facts.plain_left, self.plain.guess, "line", 3),
            chart.drop(facts.heavy_left, self.heavy.guess, "rate", 6),
        )
        with self.beat(
            "Pushes from wall to wall cancel out. Pushes along the canyon add up."
            if facts.view.cost.best_line
            else "Here the floor is level, and momentum only swings across it.",
            shows="Both marbles step in time. The one with momentum swings from wall to wall.",
        ):
            self.play(*(lane.guess.roll_to(sooner, 6.5, quicken=False) for lane in lanes))
        if sooner < later:
            first = "with" if facts.heavy.steps == sooner else "without"
            with self.beat(f"The marble {first} momentum is there first. The other rolls on."):
                self.play(*(lane.guess.roll_to(later, 3.5) for lane in lanes))

    def state_the_result(self) -> None:
        view, plain, heavy = self.facts.view, self.facts.plain, self.facts.heavy
        if view.units.changed:
            self.play(original_line(view, heavy.goal).appear())
        counts = f"{counted(heavy.steps, 'step')} with it, {written(plain.steps)} without"
        with self.beat(
            f"Momentum gathers speed along a canyon: {counts}."
            if heavy.steps < plain.steps
            else f"From this start, momentum does not help: {counts}.",
            shows="Both marbles rest at the bottom, under their counts of steps.",
        ):
            pass
