"""The script of LearningRateComparison."""

from fractions import Fraction

from costbowl.core.facts.learning_rate_comparison import LearningRateComparisonFacts, Trial
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.descending.rates import diverging_rate
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import BESIDE_TITLE, GUTTER, READOUTS, RIGHT_PANEL, STAGE, Size
from costbowl.scenes.drawings.learning_rate_comparison import verdict_words as words
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import (
    CARD_HEIGHT,
    CostChart,
    RateLane,
    valley_route,
)
from costbowl.scenes.drawings.learning_rate_comparison.rate_slider import (
    MOST_RATE,
    STEPS,
    RateSlider,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.engine.pen import LEFT, RIGHT
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.race import target_line
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import cost_key, legend

say = messages("LearningRateComparison", limit="the largest safe rate, after its = or ≈")

_ABOVE, _CARDS = RIGHT_PANEL.inset(bottom=GUTTER / 3).split_bottom(CARD_HEIGHT)
# Green and red would give the answer away.
_COLOURS = "slow", "line", "intercept"
_HOPS, _ZOOM = 3, 1.8
# Of the limit: a rate that still overshoots, but plainly sinks.
_SAFE_SHARE = Fraction(9, 10)


class LearningRateComparison(BowlClip[LearningRateComparisonFacts]):
    """From one start, a large rate diverges, a small one crawls and one between converges."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.start)
        self.set_bowl(facts.window, _ABOVE, start=facts.start)
        slots = _CARDS.inset(left=GUTTER).columns(3, GUTTER / 2)
        self.lanes = [RateLane(*each) for each in zip(facts.trials, slots, _COLOURS, strict=True)]
        self.pose_the_puzzle()
        self.cut_the_bowl()
        self.show_the_first_steps()
        self.ask_which_rate_wins()
        small, middle, large = self.lanes
        limit = facts.section.limit
        is_tried = limit < large.run.rate <= limit * MOST_RATE
        self.watch_it_diverge(large.run.rate if is_tried else diverging_rate(limit))
        self.find_the_limit()
        turns = {"middle": middle, "smallest": small} | ({} if is_tried else {"largest": large})
        self.return_to_the_bowl(list(turns.values()))
        before = None
        for name, lane in turns.items():
            self.take_a_turn(lane, name, before)
            before = lane.trial
        self.plot_the_costs()

    def pose_the_puzzle(self) -> None:
        """Shows the line, and its marble on the bowl."""
        facts, opening, bowl = self.facts, self.opening, self.bowl
        self.target, key = target_line(self.plot, facts.section.bottom)
        self.keys = legend(cost_key(self.view), key)
        self.add(self.plot, self.plot.dots, opening.line, *self.keys)
        # One shot for the whole clip: along the valley, so that the cut across it faces us.
        bowl.shot.value = bowl.head_on(*(lane.run for lane in self.lanes))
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
            say("height", "The marble is our line. Its height is the cost: how badly it misses."),
            say("height_shown", "As the line nears the dots, the marble sinks. Both go back."),
        ) as seconds:
            self.play(self.guess.move_to(facts.section.bottom, 0.5 * seconds))
            self.play(self.guess.move_to(facts.start, 0.4 * seconds))

    def cut_the_bowl(self) -> None:
        """Puts the marble on the steepest slice, and lifts that out of the bowl."""
        section, opening = self.facts.section, self.opening
        panel = self.bowl.panel._replace(bottom=_CARDS.bottom).inset(left=GUTTER)
        self.slider = slider = RateSlider(section, self.lanes, self.bowl, panel)
        self.lines = slider.lines_on(self.plot)
        with self.beat(
            say(
                "cutting",
                "To see its steps clearly, we put the marble on a cut across the bowl.",
            ),
            say("cutting_shown", "A parabola is drawn across the bowl, and lifted out of it."),
        ) as seconds:
            self.play(slider.parabola.reveal(0.35 * seconds))
            self.play(self.guess.move_to(section.line_at(Fraction(1)), 0.3 * seconds))
            self.play(
                vanish(*self.surface, opening.line, opening.gaps), appear(slider.hops, self.lines)
            )
            self.play(slider.lifted.to(1, 0.25 * seconds))

    def show_the_first_steps(self) -> None:
        """Shows the steepness under the marble, and the step that each rate makes of it."""
        slider, view = self.slider, self.view
        self.rule = Formula(
            say("step_rule", "step size = @alpha × steepness"), READOUTS, Size.HEADING, LEFT
        )
        if view.units.changed:
            note = say("rescaled", "the steps use {x} in place of @rawx", x=view.rescaled_x)
            self.keys += legend(note, slot=BESIDE_TITLE, align=RIGHT)
        with self.beat(
            say(
                "rate",
                "Each step downhill is the steepness times a number we choose: the learning rate "
                "@alpha.",
            ),
            say("rate_shown", "From one tilt, three rates make a tiny, a short and a long step."),
        ) as seconds:
            self.play(self.rule.reveal(0.3 * seconds), slider.tangents.reveal(0.3 * seconds))
            self.play(slider.first_steps.reveal(0.7 * seconds, linear), appear(*self.keys))

    def ask_which_rate_wins(self) -> None:
        """Offers the three rates, and a fourth choice if none of them wins."""
        winner = self.facts.winner
        right = words.rate_label(winner) if winner else say("no_winner", "No clear winner")
        choices = list(dict.fromkeys([*map(words.rate_label, self.facts.trials), right]))
        self.ask(say("which", "Which rate will reach the bottom first?"), choices, right)

    def watch_it_diverge(self, rate: Fraction) -> None:
        """Tries a rate past the limit on the slice: one jump, and then the rest."""
        slider = self.slider
        with self.beat(
            say(
                "tempting",
                "Big steps sound fastest, so we try @alpha {rate}. But the marble jumps right over "
                "the bottom.",
                rate=words.rate_is(rate),
            ),
            say("tempting_shown", "The marble leaps to the far side, and the line past the dots."),
        ) as seconds:
            slider.rate.value = rate
            self.play(slider.first_steps.vanish(0.2 * seconds), slider.slider.appear())
            self.play(slider.step.to(1, 0.65 * seconds))
        with self.beat(
            say(
                "wider",
                "It lands further up, where the side is steeper, so each jump is wider. The "
                "descent diverges.",
            ),
            say("wider_shown", "The marble leaps from side to side, ever higher."),
            teaches="diverging",
        ) as seconds:
            self.wait(0.15 * seconds)
            for step in range(2, _HOPS + 1):
                self.play(slider.step.to(step, 0.8 * seconds / (_HOPS - 1)))

    def find_the_limit(self) -> None:
        """Turns the rate down to the limit, and then below it."""
        slider, limit = self.slider, self.facts.section.limit
        with self.beat(
            say(
                "down_to_the_limit",
                "So we turn the rate down. At @alpha {limit}, each step lands just as high as it "
                "began.",
                limit=slider.write.eq(limit),
            ),
            say("level_shown", "The marble hops to and fro between two points at one height."),
            id="at_the_limit",
        ) as seconds:
            self.play(
                slider.tangents.vanish(),
                slider.level.reveal(),
                slider.rate.to(limit, 0.4 * seconds),
            )
            self.play(slider.zoom.to(_ZOOM, 0.25 * seconds), slider.step.to(STEPS, 0.25 * seconds))
            slider.step.value = 2.0
            self.play(slider.step.to(STEPS, 0.3 * seconds, linear))
        with self.beat(
            say(
                "below_the_limit",
                "That is the limit for these dots. Below it, each step lands lower than the last.",
            ),
            say("zigzag_shown", "The hops cross the bottom, and land a little lower each time."),
            teaches="limit",
        ) as seconds:
            self.play(slider.limit.appear())
            self.play(slider.rate.to(limit * _SAFE_SHARE, 0.75 * seconds))

    def return_to_the_bowl(self, racing: list[RateLane]) -> None:
        """Puts the slice back, and the marble at its start."""
        facts, slider, opening = self.facts, self.slider, self.opening
        has_valley = self.lanes[1].trial.assessment.long_valley
        self.runner: list[Figure] = [self.marble, opening.line, opening.gaps, slider.parabola]
        self.left_behind: list[Figure] = []
        with self.beat(
            say(
                "far_behind",
                "Back in the whole bowl, our marble starts far behind that cut, so it has a long "
                "way to go.",
            )
            if has_valley
            else say("whole_bowl", "Now we go back to the whole bowl, and to our first line."),
            say("whole_bowl_shown", "The parabola goes back into the bowl. Cards list the rates."),
            id="whole_bowl",
        ) as seconds:
            on_the_slice = slider.hops, slider.level, slider.slider, slider.limit
            self.play(vanish(*on_the_slice, self.lines, self.rule))
            self.play(slider.lifted.to(0, 0.15 * seconds), slider.zoom.to(1, 0.15 * seconds))
            self.play(appear(*self.surface, opening.line, opening.gaps))
            cards = [each for lane in self.lanes for each in (lane.card, lane.rate)]
            cards += [lane.counter if lane in racing else lane.verdict for lane in self.lanes]
            self.play(
                self.guess.move_to(facts.start, 0.25 * seconds),
                appear(*cards),
            )
            if has_valley:
                route = valley_route(
                    self.bowl, facts.start, facts.valley_foot, facts.section.bottom
                )
                self.play(route.reveal(0.3 * seconds))
                self.runner.append(route)

    def bring_on(self, lane: RateLane) -> None:
        """Puts the lane's marble at the start. One that has rolled stays, if this one rolls too."""
        guess, leaving = lane.guess, self.runner
        if self.left_behind and lane.overshoots:
            leaving, self.left_behind = [*leaving, *self.left_behind], []
        pair = [lane.marble_on(self.bowl), self.plot.line(guess, lane.colour)]
        self.runner = [self.plot.gaps(guess)]
        (self.runner if lane.overshoots else self.left_behind).extend(pair)
        self.play(vanish(*leaving), appear(*pair, self.runner[0], run_time=0.4))

    def take_a_turn(self, lane: RateLane, name: str, before: Trial | None) -> None:
        """Runs one rate from the start, and gives the verdict."""
        with self.beat(
            words.turn_caption(lane.trial, before),
            say("turn_shown", "One marble sets off from the start, and the line moves with it."),
            id=name,
            answers=lane.trial is (self.facts.winner or self.lanes[0].trial),
        ) as seconds:
            self.bring_on(lane)
            self.run_on(lane, 0.75 * seconds)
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
            shown = [*self.surface, *self.runner, *self.left_behind, *self.keys]
            for lane in self.lanes:
                shown += [lane.card, lane.rate, lane.counter, lane.verdict]
            self.play(vanish(*shown, self.plot, self.plot.dots, self.target))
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
