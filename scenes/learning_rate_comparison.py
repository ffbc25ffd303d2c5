from costbowl.core.facts.learning_rate_comparison import LearningRateComparisonFacts, Trial
from costbowl.core.maths.verdicts import Verdict
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import BESIDE_TITLE, GUTTER, ROW, STAGE, Size
from costbowl.scenes.drawings.learning_rate_comparison import verdict_words as words
from costbowl.scenes.drawings.learning_rate_comparison.rate_chart import RateChart
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import RateLane, limit_bars
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import RIGHT
from costbowl.scenes.parts.charts.slice_chart import SliceChart
from costbowl.scenes.parts.sequences.slice_opening import SliceOpening
from costbowl.scenes.parts.text.formula import Formula

_SLICES, _RULE = STAGE.split_bottom(ROW)
_BOWLS, _BELOW = STAGE.rows((17, 8))
_CHART, _LIMITS = _BELOW.columns((9, 4), GUTTER)
_SLOW_STEPS = 4


class LearningRateComparison(Clip[LearningRateComparisonFacts]):
    """From one start, a small rate crawls, a good one arrives and a large one diverges."""

    def construct(self) -> None:
        facts = self.facts
        self.opening = SliceOpening(self, facts.view, facts.window, facts.slice_view.cut)
        self.opening.play_to_the_cut()
        self.lay_out_three_slices()
        self.race_on_the_slices()
        self.free_both_knobs()
        self.race_on_the_bowls()
        self.draw_the_limits()

    def lanes_for(self, trials: tuple[Trial, ...], stage: Box) -> list[RateLane]:
        # Green and red would pass a verdict of their own on other rates.
        verdicts = [trial.assessment.verdict for trial in self.facts.on_bowl]
        usual = verdicts == [Verdict.SLOW, Verdict.GOOD, Verdict.DIVERGES]
        colours = ("slow", "positive", "negative") if usual else ("slow", "line", "intercept")
        lanes = zip(trials, stage.columns(3, GUTTER), colours, strict=True)
        return [RateLane(trial, self.facts.view, column, colour) for trial, column, colour in lanes]

    def lay_out_three_slices(self) -> None:
        view, self.lanes = self.facts.slice_view, self.lanes_for(self.facts.on_slice, _SLICES)
        charts = [SliceChart(view, lane.chart_slot, "muted") for lane in self.lanes]
        marbles = [
            chart.hops(lane.guess, lane.run, lane.colour, lane.trial.assessment.leaves)
            for chart, lane in zip(charts, self.lanes, strict=True)
        ]
        tangents = [chart.tangent(lambda: self.facts.start) for chart in charts]
        knob = f"@{view.cut.free}"
        rule = Formula(f"new {knob} = old {knob} − @alpha × [[tilt|tilt]]", _RULE, Size.HEADING)
        with self.beat(
            "Each step goes against the tilt, scaled by a learning rate, @alpha. Try three rates.",
            shows="Three copies of the parabola stand side by side, with a marble at one start.",
        ):
            self.play(self.opening.clear(), *(c.lift_from(self.opening.bowl) for c in charts))
            self.play(
                appear(*marbles, *(lane.readout for lane in self.lanes)),
                *(t.reveal() for t in tangents),
            )
            self.play(rule.grow_from(tilt=charts[1].point_of(self.facts.start)))
            self.play(*(lane.head.grow_from(rule) for lane in self.lanes))
        self.play(vanish(*tangents))
        self.on_show: list[Figure] = [*charts, *(chart.curve for chart in charts), *marbles]
        self.on_show += [rule]

    def race_on_the_slices(self) -> None:
        for lane in self.lanes:
            steps = lane.run.steps
            with self.beat(words.slice_caption(lane.trial), shows="The marble leaves a trail."):
                for step in range(steps):
                    self.play(lane.guess.hop(0.6 if step < 3 else min(0.6, 1.8 / (steps - 3))))
                self.play(lane.judge())

    def free_both_knobs(self) -> None:
        facts, before = self.facts, self.lanes
        self.lanes = lanes = self.lanes_for(facts.on_bowl, _BOWLS)
        bowls = [lane.bowl(facts.window) for lane in lanes]
        self.chart = RateChart(lanes, facts.view.cost, facts.window.height, facts.steps, _CHART)
        with self.beat(
            f"Now turn both knobs, on the whole {self.opening.shape}. "
            "The chart follows @J, with the later steps squeezed together.",
            shows="Three copies of the surface replace the parabolas, above one chart of cost.",
        ):
            self.play(
                vanish(*self.on_show, *(lane.readout for lane in before)),
                *(
                    new.head.take_over_from(old.verdict)
                    for new, old in zip(lanes, before, strict=True)
                ),
            )
            self.play(
                *(appear(bowl.floor, bowl.post, bowl.rings) for bowl in bowls),
                *(bowl.surface.reveal() for bowl in bowls),
            )
            self.play(
                *(bowl.star.reveal(0.6) for bowl in bowls),
                *(
                    appear(lane.marble_on(bowl), lane.readout)
                    for lane, bowl in zip(lanes, bowls, strict=True)
                ),
                appear(self.chart, self.chart.lowest, self.chart.curves),
            )
            if best := facts.view.cost.best_line:
                which = "in the original units" if facts.view.units.changed else "the best line"
                line = f"@star {which}: {facts.view.original_equation(best)}"
                self.play(Formula(line, BESIDE_TITLE, Size.TEXT, RIGHT).reveal())

    def race_on_the_bowls(self) -> None:
        trials, lanes, steps = self.facts.on_bowl, self.lanes, self.facts.steps
        with self.beat(
            words.first_steps_caption(trials, _SLOW_STEPS),
            shows="The three marbles step together, and each draws its cost on the chart.",
        ):
            for _ in range(_SLOW_STEPS):
                self.play(*(lane.guess.hop(1.0) for lane in lanes))
                self.wait(0.25)
        if trials[0].assessment.verdict is Verdict.STILL:
            self.play(*(lane.judge() for lane in lanes))
            return
        with self.beat(words.long_run_caption(trials), shows="The steps come faster and faster."):
            if running := [lane for lane in lanes if lane.run.steps > _SLOW_STEPS]:
                self.play(*(lane.guess.roll_to(steps, 5.5) for lane in running))
            self.play(*(lane.judge() for lane in lanes))

    def draw_the_limits(self) -> None:
        facts, shape = self.facts, self.opening.shape
        on_slice, on_bowl = facts.slice_view.cut.stable_limit, facts.limit
        past = "Past" if on_bowl == facts.view.cost.stable_limit else "From this start, past"
        compared = f"The {shape} has a lower limit than its slice." if on_bowl < on_slice else ""
        with self.beat(
            f"{past} a limit on @alpha, the overshoots grow. {compared}".strip(),
            shows="Two bars show the rates that settle, with the three rates marked on each.",
        ):
            bars = limit_bars({"slice": on_slice, shape: on_bowl}, self.lanes, _LIMITS)
            self.play(bars.reveal(1.8))
        with self.beat(words.closing_caption(facts.on_bowl, facts.good_rate)):
            pass
