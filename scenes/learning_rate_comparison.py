from manim import Animation, AnimationGroup

from costbowl.core.facts.learning_rate_comparison import LearningRateComparisonFacts, Trial
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import (
    ABOVE_GAUGES,
    GUTTER,
    LEFT_PLOT,
    LEFT_SIDE,
    READOUTS,
    ROW,
    STAGE,
    Size,
)
from costbowl.scenes.drawings.learning_rate_comparison import verdict_words as words
from costbowl.scenes.drawings.learning_rate_comparison.rate_chart import RateChart
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import RateLane, limit_bars
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.parts.charts.slice_chart import SliceChart
from costbowl.scenes.parts.sequences.race import FINISH
from costbowl.scenes.parts.sequences.slice_clip import SliceClip
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.readout import line_readouts, step_counter
from costbowl.scenes.parts.text.units_legend import below_units_legend

say = messages("LearningRateComparison")

_SLICES, _RULE = STAGE.split_bottom(ROW)
_BOWLS, _CHART = STAGE.rows((8, 7))
_HOPS = 3


class LearningRateComparison(SliceClip[LearningRateComparisonFacts]):
    """From one start, a small rate crawls, a good one converges and a large one diverges."""

    def construct(self) -> None:
        facts = self.facts
        self.open_on_the_cut(facts.view, facts.window, facts.slice_view.cut)
        self.try_them_on_a_slice()
        lanes = self.lanes_for(facts.on_bowl, [LEFT_SIDE] * 3)
        self.free_both_parameters(lanes)
        if facts.on_bowl[0].assessment.verdict is not Verdict.STILL:
            for lane in lanes:
                self.take_a_turn(lane)
        self.draw_the_limits(lanes)
        self.compare()

    def lanes_for(self, trials: tuple[Trial, ...], columns: list[Box]) -> list[RateLane]:
        # Green and red would pass a verdict of their own on other rates.
        verdicts = [trial.assessment.verdict for trial in self.facts.on_bowl]
        usual = verdicts == [Verdict.SLOW, Verdict.GOOD, Verdict.DIVERGES]
        colours = ("slow", "positive", "negative") if usual else ("slow", "line", "intercept")
        lanes = zip(trials, columns, colours, strict=True)
        return [RateLane(trial, self.view, column, colour) for trial, column, colour in lanes]

    def watch(self, lane: RateLane) -> None:
        self.opening.units_legend.line = lambda: lane.guess.reported

    def try_them_on_a_slice(self) -> None:
        view = self.facts.slice_view
        lanes = self.lanes_for(self.facts.on_slice, _SLICES.columns(3, GUTTER))
        charts = [SliceChart(view, lane.chart_slot, "muted") for lane in lanes]
        marbles = [
            chart.hops(lane.guess, lane.run, lane.colour, lane.trial.assessment.leaves)
            for chart, lane in zip(charts, lanes, strict=True)
        ]
        readouts, free = [lane.readout for lane in lanes], f"@{view.cut.free}"
        partial = f"∂@J/∂{free}"
        rule = Formula(f"{free} := {free} − @alpha × {partial}", _RULE, Size.HEADING)
        with self.beat(
            say(
                "rule",
                "Each step is the learning rate @alpha times the steepness, {formula}.",
                formula=partial,
            ),
            say("slices_shown", "Three copies of the parabola each have a marble at one start."),
        ):
            leaving = vanish(*self.data_side, *self.bowl_side, run_time=0.6)
            self.play(leaving, *(chart.lift_from(self.bowl) for chart in charts))
            self.play(appear(*marbles, *readouts), rule.reveal())
            self.play(*(lane.head.grow_from(rule) for lane in lanes))
        with self.beat(
            say(
                "landing",
                "Try three rates. Do the steps land short of the bottom, or beyond it?",
            ),
            say("landing_shown", "The marbles step in turn, and each leaves a trail."),
        ):
            for lane in lanes:
                self.watch(lane)
                self.play(lane.guess.roll_to(lane.run.steps, 2.2))
                self.play(lane.judge())
            self.wait(0.6)
        self.on_show: list[Figure] = [*charts, *(chart.curve for chart in charts), *marbles, rule]
        self.on_show += [*readouts, *(lane.verdict for lane in lanes)]

    def free_both_parameters(self, lanes: list[RateLane]) -> None:
        facts, first = self.facts, lanes[0].trial.assessment
        panel = below_units_legend(ABOVE_GAUGES, facts.view)
        self.bowl = bowl = Bowl(facts.view.cost, facts.open_window, panel, start=facts.start)
        bowl.shot.value = lanes[0].shot_of(bowl)
        if first.verdict is Verdict.STILL:
            caption = say("still", "This start is already at the bottom, so no rate can move it.")
        else:
            caption = say(
                "both",
                "Now @w and @b both move. To converge is to get {share} of the way down.",
                share=FINISH,
            )
        with self.beat(caption, say("both_shown", "The dots return, beside the cut-open surface.")):
            self.play(vanish(*self.on_show))
            self.watch(lanes[0])
            self.play(appear(self.plot, self.plot.dots, *bowl.parts, bowl.star))
            self.on_show = []
            self.play(self.bring_on(lanes[0]))
        if not (first.starts_clear or first.verdict is Verdict.STILL):
            self.tell(say("near", "From so near the bottom, small steps cannot be seen."))

    def bring_on(self, lane: RateLane) -> Animation:
        """The lane's marble, line and read-outs take the place of those on show."""
        view, guess, leaving = self.view, lane.guess, self.on_show
        lines = [*lane.run.exact, lane.run[-1]]
        self.marble = lane.marble_on(self.bowl)
        self.on_show = [
            *line_readouts(guess, view.cost, view.digits, READOUTS, lines),
            self.plot.line(guess, lane.colour),
            self.plot.gaps(guess),
            step_counter(guess),
            self.marble,
            lane.head,
        ]
        self.watch(lane)
        arriving = appear(*self.on_show, run_time=0.4)
        return (
            AnimationGroup(vanish(*leaving, run_time=0.3), arriving, lag_ratio=1)
            if leaving
            else arriving
        )

    def take_a_turn(self, lane: RateLane) -> None:
        guess, run, bowl, assessment = lane.guess, lane.run, self.bowl, lane.trial.assessment
        with self.beat(
            words.turn_caption(lane.trial),
            say("turn_shown", "One marble sets off from the start, and the line moves with it."),
        ):
            if lane.head not in self.on_show:
                self.play(self.bring_on(lane))
            if (shot := lane.shot_of(bowl)) != bowl.shot.value:
                self.play(bowl.move_to(shot, 1.4))
            if assessment.leaves:
                # Only its last hops are large enough to be worth the time.
                unseen = max(0, run.steps - _HOPS - 1)
                if unseen:
                    self.play(guess.roll_to(unseen, 1))
                for _ in range(unseen, run.steps):
                    self.play(guess.hop(1.3 if not unseen else 0.8))
            else:
                last = min(run.steps, assessment.steps or run.steps)
                for _ in range(min(_HOPS, last)):
                    self.play(guess.hop(0.7))
                if last > _HOPS:
                    self.play(guess.roll_along(bowl.pace(run.up_to(last), _HOPS), 3.2))
            self.play(lane.judge())
            self.wait(0.4)
        self.on_show.append(lane.verdict)

    def draw_the_limits(self, lanes: list[RateLane]) -> None:
        facts = self.facts
        limits = {
            say("slice_limit", "the limit on the slice"): facts.slice_view.cut.stable_limit,
            say("surface_limit", "the limit on the whole surface"): facts.limit,
        }
        if facts.limit == facts.view.cost.stable_limit:
            caption = say("limit", "Descent converges only while @alpha is below a limit.")
        else:
            caption = say(
                "limit_here", "From this start, descent converges only below a limit on @alpha."
            )
        bars = limit_bars(limits, lanes, LEFT_PLOT.inset(bottom=ROW))
        with self.beat(
            caption,
            say("limit_shown", "Two bars show the rates that converge, with our three marked."),
        ):
            left = (each for each in self.on_show if each is not self.marble)
            self.play(vanish(self.plot, self.plot.dots, *left))
            self.play(bars.reveal(1.5))
            self.wait(2.4)
        self.on_show = [bars, *self.surface]

    def compare(self) -> None:
        facts = self.facts
        lanes = self.lanes_for(facts.on_bowl, _BOWLS.columns(3, GUTTER))
        chart = RateChart(lanes, facts.view.cost, facts.window.height, facts.steps, _CHART)
        arriving = [chart, chart.lowest, chart.curves]
        for lane in lanes:
            # The chart gives the heights, so these small surfaces need no scales.
            bowl = lane.bowl(facts.open_window)
            arriving += [bowl.surface, bowl.star, lane.marble_on(bowl), lane.verdict]
        with self.beat(
            say(
                "chart",
                "To tell them apart, plot @J at each step. Later steps are squeezed together.",
            ),
            say("chart_shown", "Three marbles step side by side, above one chart of their costs."),
        ):
            self.play(vanish(*self.on_show, self.opening.units_legend))
            self.play(appear(*arriving))
            self.play(*(lane.guess.roll_to(facts.steps, 5.5) for lane in lanes))
        self.tell(words.closing_caption(facts.on_bowl, facts.good_rate))
