from costbowl.core.facts.momentum import MomentumFacts
from costbowl.core.text.marks import COMMA
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.core.text.wording import step_count
from costbowl.scenes.drawings.momentum import DropChart, HopDiagram, footprints
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.sequences.race import (
    CONVERGING,
    LANES,
    SIDE,
    MapLane,
    RaceClip,
    progress,
    rate_is,
)

say = messages(
    "Momentum",
    share="the share of the last step that is kept, with its sign of equality",
    plain="how many steps plain descent takes",
)


class Momentum(RaceClip[MomentumFacts]):
    """A marble that keeps part of its last step gathers speed along a gentle valley."""

    def construct(self) -> None:
        facts, cost = self.facts, self.facts.view.cost
        plain, heavy = say("plain", "Plain descent"), say("heavy", "With momentum")
        self.plain = MapLane(cost, facts.window, LANES[0], facts.plain, "line", plain)
        self.heavy = MapLane(cost, facts.window, LANES[1], facts.heavy, "rate", heavy)
        self.prints = footprints(self.plain), footprints(self.heavy)
        self.open_on_the_maps(facts.view, self.plain, self.heavy)
        self.watch_plain_descent()
        self.build_one_step()
        self.race()
        self.state_the_result()

    def watch_plain_descent(self) -> None:
        facts, plain = self.facts, self.plain
        self.add(*self.prints)
        with self.beat(
            say(
                "plain_step",
                "Gradient descent steps downhill, by the learning rate @alpha times the steepness.",
            )
        ):
            self.play(appear(*plain.words()))
            self.play(plain.guess.hop(1.2))
            self.play(plain.guess.hop(1.2))
        if facts.plain_assessment.long_valley:
            pace = say("creeps", "The long valley falls only gently, so there the steps are tiny.")
        elif facts.view.cost.best_line:
            pace = say("short_way", "From this start, there is little valley to creep along.")
        else:
            pace = say("stops", "The marble stops as soon as it reaches the level valley.")
        shows = say("rolls_shown", "The first marble rolls on, and the line moves with it.")
        with self.beat(pace, shows):
            self.play(plain.guess.roll_to(facts.heavy.steps, 4, quicken=False))
        self.play(vanish(*self.opening.drawn))

    def build_one_step(self) -> None:
        heavy, share, hop = self.heavy, f"= {written(self.facts.beta)}", self.facts.hop
        diagram = HopDiagram(hop, SIDE)
        self.opening.units_legend.line = lambda: heavy.guess.reported
        with self.beat(
            say(
                "keeps",
                "Now give a marble momentum: it keeps a share, @beta {share}, of its last step.",
                share=share,
            ),
            say("keeps_shown", "Close up, the arrow of the last step shrinks to that share."),
        ):
            self.play(appear(heavy.heading, heavy.status(progress), diagram.frame))
            self.play(heavy.guess.roll_to(hop.step - 1, 1.4, quicken=False))
            self.play(diagram.last.reveal())
            self.play(
                diagram.carry(),
                heavy.detail(f"{rate_is(heavy.run)}{COMMA}  @beta {share}").appear(),
            )
        with self.beat(
            say("adds", "Then it adds a plain step downhill. Together they make the new step."),
            say("adds_shown", "A second arrow joins the first, and a third spans them both."),
        ):
            self.play(diagram.push())
            self.play(diagram.add_up(), heavy.guess.hop(1.1))
            self.wait(1)
        self.play(vanish(*diagram.figures, *self.prints, self.plain.marble, heavy.marble))

    def race(self) -> None:
        facts, lanes = self.facts, (self.plain, self.heavy)
        sooner, later = sorted(lane.run.steps for lane in lanes)
        chart = DropChart(SIDE, later)
        for lane in lanes:
            lane.guess.start(lane.run)
        with self.beat(
            f"{say('race', 'Let them race.')} {CONVERGING}",
            say("race_shown", "Both marbles start again. A dashed rule on a chart is the finish."),
        ):
            self.play(appear(chart, *self.prints, *(lane.marble for lane in lanes)))
            self.play(chart.finish.reveal())
        self.add(
            chart.drop(facts.plain_left, self.plain, 3), chart.drop(facts.heavy_left, self.heavy, 6)
        )
        with self.beat(
            say("adds_up", "Pushes from wall to wall cancel out. Pushes along the valley add up.")
            if facts.plain_assessment.long_valley
            else say("swings", "Here momentum mostly swings the marble across the valley."),
            say("swings_shown", "Both marbles step in time. The one with momentum swings about."),
        ):
            self.play(*(lane.guess.roll_to(sooner, 6.5, quicken=False) for lane in lanes))
        if sooner == later:
            return
        with self.beat(
            say("heavy_first", "Momentum converges first. Plain descent needs longer.")
            if facts.helps
            else say("plain_first", "Plain descent converges first. Momentum needs longer.")
        ):
            self.play(*(lane.guess.roll_to(later, 4) for lane in lanes))

    def state_the_result(self) -> None:
        facts = self.facts
        counts = say(
            "counts",
            "It takes {count} step, against {plain} without it.",
            "It takes {count} steps, against {plain} without it.",
            count=step_count(facts.heavy.steps),
            plain=step_count(facts.plain.steps),
        )
        verdict = (
            say("helps", "Momentum gathers speed along a valley.")
            if facts.helps
            else say("no_help", "From this start, momentum does not help.")
        )
        shows = say("rest_shown", "Both marbles rest at the bottom, under their counts of steps.")
        with self.beat(f"{verdict} {counts}", shows):
            self.opening.units_legend.line = lambda: facts.heavy.goal
