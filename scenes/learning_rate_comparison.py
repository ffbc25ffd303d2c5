"""The script of LearningRateComparison."""

from dataclasses import replace
from fractions import Fraction

from costbowl.core.facts.learning_rate_comparison import LearningRateComparisonFacts
from costbowl.core.framing.scale import Scale
from costbowl.core.maths.descending.rates import diverging_rate
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import step_count, step_label
from costbowl.scenes.base.stage import (
    BESIDE_TITLE,
    GUTTER,
    LEGEND,
    READOUTS,
    RIGHT_PANEL,
    STAGE,
    Size,
)
from costbowl.scenes.drawings.learning_rate_comparison import verdict_words as words
from costbowl.scenes.drawings.learning_rate_comparison.rate_lanes import (
    CostChart,
    RateLane,
)
from costbowl.scenes.drawings.learning_rate_comparison.rate_slider import (
    MOST_RATE,
    RateSlider,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import linear
from costbowl.scenes.engine.pen import LEFT, RIGHT
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.race import TARGET_KEY, target_line
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.legend import BEST_KEY, cost_key, legend
from costbowl.scenes.parts.text.readout import live_text

say = messages(
    "LearningRateComparison",
    limit="the largest safe rate, after its = or ≈",
    formula='the rescaled input, such as "x / 100"',
)

# Green and red would give the answer away.
_COLOURS = "slow", "line", "intercept"
_GOAL_ROW, _NOTE_ROW = LEGEND.rows(2, 0)
_HOPS, _LEVEL_HOPS = 3, 6
# A run on the slice that needs more than the most steps is shown for only the first few.
_MOST_STEPS, _FIRST_STEPS = 20, 10
# Of the limit: a rate that still overshoots, but plainly sinks.
_SAFE_SHARE = Fraction(7, 8)


class LearningRateComparison(BowlClip[LearningRateComparisonFacts]):
    """From one start, a large rate diverges, a small one crawls and one between converges."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.start)
        self.set_bowl(facts.window, start=facts.start)
        self.lanes = [RateLane(*each) for each in zip(facts.trials, _COLOURS, strict=True)]
        self.pose_the_puzzle()
        self.cut_the_bowl()
        self.show_the_first_steps()
        self.ask_which_rate_wins()
        small, middle, large = self.lanes
        limit = facts.section.limit
        is_tried = limit < large.run.rate <= limit * MOST_RATE
        self.watch_it_diverge(large.run.rate if is_tried else diverging_rate(limit))
        self.slider.tried.value = (large,) if is_tried else ()
        turns = {"smallest": small, "middle": middle} | ({} if is_tried else {"largest": large})
        for name, lane in turns.items():
            self.take_a_turn(lane, name)
        self.find_the_limit()
        if good := [lane for lane in self.lanes if lane.trial.assessment.is_good]:
            self.return_to_the_bowl(good[0])
        self.plot_the_costs()

    def pose_the_puzzle(self) -> None:
        """Shows the line, and its marble on the bowl."""
        facts, opening, bowl = self.facts, self.opening, self.bowl
        self.target = target_line(self.plot, facts.section.bottom)
        key = BEST_KEY if self.view.cost.best_line else TARGET_KEY
        self.keys = [*legend(key, slot=_GOAL_ROW), *legend(cost_key(self.view), slot=_NOTE_ROW)]
        self.add(self.plot, self.plot.dots, opening.line, *self.keys)
        # From one side, so that the valley is seen to run on behind the cut.
        ends = (facts.section.line_at(Fraction(end)) for end in (-2, 2))
        close, wide = bowl.close(facts.start, *ends), bowl.wide()
        bowl.shot.value = replace(close, stretch=wide.stretch, shear=wide.shear)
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
        panel = RIGHT_PANEL.inset(left=GUTTER)
        self.slider = slider = RateSlider(section, self.lanes, self.bowl, panel)
        self.lines = slider.lines_on(self.plot)
        with self.beat(
            say(
                "slicing",
                "To see the steps clearly, we cut across the bowl, and start from a line on "
                "that cut.",
            ),
            say("cutting_shown", "A parabola is drawn across the bowl, and lifted out of it."),
            id="cutting",
        ) as seconds:
            self.play(slider.parabola.reveal(0.35 * seconds))
            self.play(self.guess.move_to(section.line_at(Fraction(1)), 0.3 * seconds))
            self.play(
                vanish(*self.surface, opening.line, opening.gaps, self.keys[1]),
                appear(slider.hops, self.lines),
            )
            self.play(slider.lifted.to(1, 0.25 * seconds))

    def show_the_first_steps(self) -> None:
        """Shows the steepness under the marble, and the step that each rate makes of it."""
        slider, view = self.slider, self.view
        self.rule = Formula(
            say("step_rule", "step size = @alpha × steepness"), READOUTS, Size.HEADING, LEFT
        )
        self.notes = []
        if view.units.changed:
            note = say("input_is", "the steps use {formula} as input", formula=view.rescaled_x)
            self.notes = legend(note, slot=_NOTE_ROW)
        with self.beat(
            say(
                "rate",
                "Each step downhill is the steepness times a number we choose: the learning rate "
                "@alpha.",
            ),
            say("rate_shown", "From one tilt, three rates make a tiny, a short and a long step."),
        ) as seconds:
            self.play(self.rule.reveal(0.3 * seconds), slider.tangents.reveal(0.3 * seconds))
            self.play(slider.first_steps.reveal(0.7 * seconds, linear), *map(appear, self.notes))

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

    def take_a_turn(self, lane: RateLane, name: str) -> None:
        """Runs one rate on the slice, and writes the result on its arrow."""
        facts, slider, rate = self.facts, self.slider, lane.run.rate
        steps = facts.section.steps_at(rate)
        shown = _HOPS if steps is None else steps if steps <= _MOST_STEPS else _FIRST_STEPS
        with self.beat(
            words.turn_caption(facts.section, rate, shown),
            say("turn_shown", "One marble sets off from the start, and the line moves with it."),
            id=name,
            answers=lane.trial is (facts.winner or self.lanes[0].trial),
        ) as seconds:
            # Leaps would cross the arrows' labels.
            if 2 * rate < facts.section.limit:
                self.restart(rate, slider.tangents)
                self.play(appear(slider.counter, slider.first_steps, run_time=0.3))
            else:
                self.restart(rate, slider.tangents, slider.first_steps)
            self.play(slider.step.to(shown, 0.6 * seconds, linear))
            slider.tried.value += (lane,)
            if lane.trial is facts.winner:
                slider.winner.value = lane

    def restart(self, rate: Fraction, *leaving: Figure) -> None:
        """Puts the marble back at its start on the slice, and turns the slider to this rate."""
        slider = self.slider
        self.play(vanish(slider.hops, slider.counter, self.lines, *leaving, run_time=0.3))
        slider.step.value = 0.0
        self.play(slider.rate.to(rate, 0.9), appear(slider.hops, self.lines, run_time=0.3))

    def find_the_limit(self) -> None:
        """Turns the rate up until it overshoots, and then to the limit."""
        slider, limit = self.slider, self.facts.section.limit
        with self.beat(
            say(
                "how_high",
                "How high can the rate go? Here the marble overshoots, but each step still lands "
                "lower.",
            ),
            say("zigzag_shown", "The hops cross the bottom, and land a little lower each time."),
            id="below_the_limit",
        ) as seconds:
            self.restart(limit * _SAFE_SHARE, slider.first_steps)
            self.play(slider.level.reveal(0.5))
            self.play(slider.step.to(_HOPS, 0.6 * seconds, linear))
        with self.beat(
            say(
                "up_to_the_limit",
                "At @alpha {limit}, each step lands just as high as it began. That is the limit "
                "for these dots.",
                limit=slider.write.eq(limit),
            ),
            say("level_shown", "The marble hops to and fro between two points at one height."),
            id="at_the_limit",
            teaches="limit",
        ) as seconds:
            self.play(slider.rate.to(limit, 0.35 * seconds))
            self.play(slider.step.to(_LEVEL_HOPS, 0.45 * seconds, linear), slider.limit.appear())

    def return_to_the_bowl(self, lane: RateLane) -> None:
        """Puts the slice back, and runs a good rate from the clip's first line."""
        slider, opening, guess, run = self.slider, self.opening, self.guess, lane.run
        rate, count = words.rate_is(run.rate), step_count(run.steps)
        caption = say(
            "from_first_line",
            "Back in the whole bowl, from our first line, @alpha {rate} needs {count} step.",
            "Back in the whole bowl, from our first line, @alpha {rate} needs {count} steps.",
            rate=rate,
            count=count,
        )
        if lane.trial.assessment.long_valley:
            caption = say(
                "along_the_valley",
                "Our first line starts far from the cut, and this way down is gentler. So "
                "@alpha {rate} needs {count} steps.",
                rate=rate,
                count=count,
            )
        counter = live_text(lambda: step_label(guess.step), READOUTS, Size.HEADING)
        with self.beat(
            caption,
            say("valley_shown", "The parabola goes back into the bowl, and the marble rolls down."),
            id="whole_bowl",
        ) as seconds:
            self.play(vanish(*self.on_the_slice, run_time=0.3))
            self.play(slider.lifted.to(0, 0.8))
            guess.start(run)
            back = *self.surface, opening.line, opening.gaps, counter
            self.play(appear(*back))
            self.play(guess.roll_along(self.bowl.pace(run, 0), 0.7 * seconds))
        self.play(vanish(*back, run_time=0.3))

    @property
    def on_the_slice(self) -> list[Figure]:
        """What goes with the parabola while it is out of the bowl."""
        slider = self.slider
        return [slider.hops, slider.level, slider.slider, slider.limit, self.lines, self.rule]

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
            shown = [*self.on_the_slice, self.slider.parabola, *self.keys, *self.notes]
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
