"""The script of LearningRateComparison."""

from fractions import Fraction

from manim import Animation

from costbowl.core.facts.learning_rate_comparison import LearningRateComparisonFacts
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import BESIDE_TITLE, GUTTER, READOUTS, RIGHT_PANEL, STAGE, Size
from costbowl.scenes.drawings.learning_rate_comparison import verdict_words as words
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import (
    CARD_HEIGHT,
    CostChart,
    RateLane,
)
from costbowl.scenes.drawings.learning_rate_comparison.rate_slider import STEPS, RateSlider
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.engine.pen import LEFT, RIGHT
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.race import target_line
from costbowl.scenes.parts.sequences.rescaling import explain_any_rescaling
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import cost_key, legend

say = messages("LearningRateComparison", limit="the largest safe rate, after its = or ≈")

_ABOVE, _CARDS = RIGHT_PANEL.inset(bottom=GUTTER / 3).split_bottom(CARD_HEIGHT)
# Green and red would give the answer away.
_COLOURS = "slow", "line", "intercept"
_HOPS = 3


class LearningRateComparison(BowlClip[LearningRateComparisonFacts]):
    """From one start, a large rate diverges, a small one crawls and one between converges."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.start)
        self.set_bowl(facts.window, _ABOVE, start=facts.start)
        slots = _CARDS.inset(left=GUTTER).columns(3, GUTTER / 2)
        self.lanes = [RateLane(*each) for each in zip(facts.trials, slots, _COLOURS, strict=True)]
        self.pose_the_puzzle()
        self.ask_which_rate_wins()
        small, middle, large = self.lanes
        if large.trial.assessment.verdict is Verdict.DIVERGES and large.run.steps > 1:
            self.watch_it_diverge(large)
        else:
            self.take_a_turn(large, "largest")
        self.runner.append(self.rule)
        self.take_a_turn(small, "smallest")
        self.take_a_turn(middle, "middle", answers=True)
        self.find_the_limit()
        self.plot_the_costs()

    def pose_the_puzzle(self) -> None:
        """Shows the line, its marble on the bowl, and the three rates."""
        facts, opening, bowl = self.facts, self.opening, self.bowl
        self.target, key = target_line(self.plot, facts.section.bottom)
        self.keys = legend(cost_key(self.view), key)
        self.add(self.plot, self.plot.dots, opening.line, *self.keys)
        bowl.names.value = say("slope_axis", "slope @w"), facts.window.names[1]
        bowl.shot.value = bowl.close(facts.start)
        with self.beat(
            say(
                "puzzle",
                "How quickly can gradient descent fit this line, so that it predicts {y_name}?",
                y_name=self.view.names.y.name,
            ),
            say("puzzle_shown", "A line misses the dots. Beside it, a marble sits high in a bowl."),
        ) as seconds:
            self.play(opening.gaps.reveal(1), self.target.reveal(1))
            self.raise_the_surface(seconds - 2.6)
        with self.beat(
            say(
                "height",
                "The marble is our line. Its height is the cost: how badly it misses.",
            ),
            say("height_shown", "As the line nears the dots, the marble sinks. Both go back."),
        ) as seconds:
            self.play(self.guess.move_to(facts.section.bottom, 0.5 * seconds))
            self.play(self.guess.move_to(facts.start, 0.4 * seconds))
        looking_along = bowl.head_on(self.lanes[-1].run)
        self.add(opening.units_legend)
        explain_any_rescaling(self, self.plot)
        self.rule = Formula(
            say("step_rule", "step size = @alpha × steepness"), READOUTS, Size.HEADING, LEFT
        )
        with self.beat(
            say(
                "rate",
                "Each step downhill is the steepness times a number we choose: the learning rate "
                "@alpha.",
            ),
            say("rate_shown", "We look along the bowl's valley. Three cards offer three rates."),
        ) as seconds:
            self.play(bowl.move_to(looking_along, 0.5 * seconds))
            self.play(self.rule.reveal(0.2 * seconds))
            self.play(
                appear(*(each for lane in self.lanes for each in (lane.card, lane.counter))),
                *(lane.rate.grow_from(self.rule, run_time=0.2 * seconds) for lane in self.lanes),
            )
        self.runner: list[Figure] = [self.marble, opening.line, opening.gaps]
        self.left_behind: list[Figure] = []

    def ask_which_rate_wins(self) -> None:
        """Offers the three rates, and a fourth choice if none of them wins."""
        winner = self.facts.winner
        right = words.rate_label(winner) if winner else say("no_winner", "No clear winner")
        choices = list(dict.fromkeys([*map(words.rate_label, self.facts.trials), right]))
        self.ask(say("which", "Which rate will reach the bottom first?"), choices, right)

    def bring_on(self, lane: RateLane) -> None:
        """Puts the lane's marble at the start. One that has rolled stays, if this one rolls too."""
        bowl, guess, leaving = self.bowl, lane.guess, self.runner
        if self.left_behind and lane.overshoots:
            leaving, self.left_behind = [*leaving, *self.left_behind], []
        self.opening.units_legend.line = lambda: guess.reported
        pair = [lane.marble_on(bowl), self.plot.line(guess, lane.colour)]
        self.runner = [self.plot.gaps(guess)]
        (self.runner if lane.overshoots else self.left_behind).extend(pair)
        arriving = appear(*pair, self.runner[0], run_time=0.4)
        if (shot := lane.shot_of(bowl)) == bowl.shot.value:
            self.play(vanish(*leaving), arriving)
        else:
            self.play(vanish(*leaving), bowl.move_to(shot, 1.1))
            self.play(arriving)

    def watch_it_diverge(self, lane: RateLane) -> None:
        """Tries the tempting rate: one jump, and then the rest."""
        with self.beat(
            say(
                "tempting",
                "Big steps sound fastest, so we try @alpha {rate}. But the marble jumps right over "
                "the valley.",
                rate=words.rate_is(lane.trial),
            ),
            say("tempting_shown", "The marble leaps to the far side, and the line past the dots."),
        ) as seconds:
            self.bring_on(lane)
            self.wait(0.2 * seconds)
            self.play(lane.guess.hop(0.55 * seconds))
        with self.beat(
            say(
                "wider",
                "It lands further up, where the side is steeper, so each jump is wider. The "
                "descent diverges.",
            ),
            say("wider_shown", "The marble leaps from side to side, ever higher."),
            teaches="diverging",
        ) as seconds:
            self.run_on(lane, 0.75 * seconds)
            self.play(lane.verdict.reveal(0.6))

    def take_a_turn(self, lane: RateLane, name: str, answers: bool = False) -> None:
        """Runs one rate from the start, and gives the verdict."""
        with self.beat(
            words.turn_caption(lane.trial),
            say("turn_shown", "One marble sets off from the start, and the line moves with it."),
            id=name,
            answers=answers,
        ) as seconds:
            self.bring_on(lane)
            self.run_on(lane, 0.7 * seconds)
            self.play(lane.verdict.reveal(0.6))

    def run_on(self, lane: RateLane, run_time: float) -> None:
        """Plays the rest of the lane's run, with its largest steps slow enough to count."""
        guess, run = lane.guess, lane.run
        left = run.steps - guess.step
        if left <= _HOPS + 1:
            for _ in range(left):
                self.play(guess.hop(run_time / left))
        elif lane.trial.assessment.leaves:
            self.play(guess.roll_to(run.steps - _HOPS, run_time / (_HOPS + 1)))
            self.run_on(lane, run_time * _HOPS / (_HOPS + 1))
        else:
            self.play(guess.roll_along(self.bowl.pace(run, guess.step), run_time))

    def find_the_limit(self) -> None:
        """Turns the rate up on a slice, from tiny steps to past the limit."""
        section, panel = self.facts.section, self.bowl.panel.inset(left=GUTTER)
        self.slider = slider = RateSlider(section, self.lanes, panel)
        cost, target = self.keys
        lines, limit = slider.lines_on(self.plot), section.limit

        def turn_to(share_of_limit: float, run_time: float) -> Animation:
            return slider.rate.to(limit * Fraction(share_of_limit), run_time)

        with self.beat(
            say(
                "sweep",
                "How large can @alpha be? The steep slice across the valley decides, so we start "
                "anew there.",
            ),
            say("sweep_shown", "On a parabola, four short hops lengthen as a slider moves."),
        ) as seconds:
            counters = (lane.counter for lane in self.lanes)
            keys = cost, target, self.opening.units_legend
            self.play(vanish(*self.surface, *self.runner, *self.left_behind, *counters, *keys))
            self.play(slider.parabola.reveal(1), appear(slider.slider, slider.hops, lines))
            self.play(slider.step.to(STEPS, 0.2 * seconds, linear))
            self.play(turn_to(0.3, 0.5 * seconds))
        with self.beat(
            say(
                "zigzag_down",
                "A larger rate can be faster, but soon the steps overshoot, and zigzag.",
            ),
            say("zigzag_shown", "The hops cross the bottom, and land a little lower each time."),
        ) as seconds:
            self.play(turn_to(0.9, 0.9 * seconds))
        with self.beat(
            say(
                "at_the_limit",
                "At @alpha {limit}, each step lands just as high as it began, so we get nowhere.",
                limit=slider.write.eq(limit),
            ),
            say("level_shown", "The marble hops to and fro between two points at one height."),
        ) as seconds:
            self.play(turn_to(1, 1), slider.level.reveal(1))
            slider.step.value = 0.0
            self.play(slider.step.to(STEPS, 0.7 * seconds, linear))
        with self.beat(
            say(
                "past_the_limit",
                "That is the limit for these dots. Any larger rate climbs out of the bowl.",
            ),
            say("climbs_shown", "The slider passes a mark, and each hop lands above the last."),
            teaches="limit",
        ) as seconds:
            self.play(slider.limit.appear(), turn_to(1.08, 0.8 * seconds))
        shown = [slider.parabola, slider.level, slider.hops, slider.slider, slider.limit, lines]
        for lane in self.lanes:
            shown += [lane.card, lane.rate, lane.verdict]
        self.shown = [*shown, self.plot, self.plot.dots, self.target]

    def plot_the_costs(self) -> None:
        """Shows how each rate looks on a chart of the cost, and what to do about it."""
        facts, cost = self.facts, self.view.cost
        height = Scale.between(Fraction(0), min(facts.window.rim, 2 * cost(facts.start)))
        slots = STAGE.inset(top=GUTTER / 2).columns(3, 2 * GUTTER)
        charts = [
            CostChart(lane, cost, height, slot)
            for lane, slot in zip(self.lanes, slots, strict=True)
        ]
        with self.beat(
            say(
                "chart",
                "In practice you rarely see the bowl, but you can always plot the cost after "
                "each step.",
            ),
            say("chart_shown", "Each rate draws its cost against the step, on a chart of its own."),
        ) as seconds:
            self.play(vanish(*self.shown))
            frames = (each for chart in charts for each in (chart, chart.lowest, *chart.words))
            key = legend(
                say("least_key", "dashed: the least possible cost"), slot=BESIDE_TITLE, align=RIGHT
            )
            self.play(appear(*frames, *key))
            self.play(*(chart.costs.reveal(0.8 * seconds, linear) for chart in charts))
        with self.beat(
            say(
                "advice",
                "If the cost only creeps down, raise the rate. If it climbs, lower the rate.",
            ),
            say("advice_shown", "Under each chart stands what to do about its rate."),
        ) as seconds:
            small, middle, large = charts
            for chart in (small, large):
                self.play(chart.costs.reveal(0.35 * seconds, linear), chart.advice.reveal(1))
            self.play(middle.advice.reveal(0.6))
