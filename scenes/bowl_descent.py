from manim import Animation, AnimationGroup, LaggedStart

from costbowl.core.facts.bowl_descent import BowlDescentFacts
from costbowl.core.maths.verdicts import Verdict
from costbowl.core.text.numbers import counted, written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import ABOVE_GAUGES, LEFT_PLOT, READOUTS
from costbowl.scenes.engine.figure import appear
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening, above_readouts, answer
from costbowl.scenes.parts.sequences.race import FINISH
from costbowl.scenes.parts.sequences.recall import MODEL
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.camera import CameraShot
from costbowl.scenes.parts.text.readout import line_readouts, rate_gauge, step_counter
from costbowl.scenes.parts.text.real_line import below_real_line

# Seconds for each marked step, and for the rest. With no long valley, the first steps are the show.
_WITH_A_VALLEY, _WITHOUT = (1.6, 24.0), (3.0, 17.0)


class BowlDescent(Clip[BowlDescentFacts]):
    """The costs of all lines form a bowl, and a marble rolls down it to the best one."""

    def construct(self) -> None:
        facts = self.facts
        self.guess = Guess(facts.first)
        self.plot = DataPlot(facts.view, LEFT_PLOT)
        panel = below_real_line(ABOVE_GAUGES, facts.view)
        self.bowl = Bowl(facts.view.cost, facts.window, panel, start=facts.run[0])
        self.marble = self.bowl.marble(self.guess)
        self.hop_time, self.roll_time = _WITH_A_VALLEY if facts.assessment.long_valley else _WITHOUT
        self.price_a_line()
        self.raise_the_bowl()
        self.take_the_first_steps()
        self.roll_on()
        self.state_the_result()

    def price_a_line(self) -> None:
        facts, view = self.facts, self.facts.view
        self.opening = opening = Opening(self, self.plot, self.guess)
        lines = [facts.first, *facts.run.exact, facts.run[-1]]
        readouts = line_readouts(self.guess, view.cost, view.digits, READOUTS, lines)
        start = f"With {view.unit_definition}," if view.units.changed else "A line's"
        with self.beat(
            f"{start} cost @J is half the mean squared [[gap|gap]].",
            shows="A line crosses a plot of the dots, and an upright gap joins each dot to it.",
        ):
            self.play(appear(self.plot, opening.real_line), self.plot.dots.reveal(0.6))
            line = opening.line.reveal(), opening.recall.show_line(), appear(*readouts[:2])
            cost = opening.gaps.reveal(), opening.recall.show_cost(), readouts[2].appear()
            self.play(LaggedStart(AnimationGroup(*line), AnimationGroup(*cost), lag_ratio=0.4))
            self.wait(1.3)

    def raise_the_bowl(self) -> None:
        facts, bowl, guess = self.facts, self.bowl, self.guess
        self.model, field = above_readouts(MODEL), bowl.pins(lambda: facts.lattice)
        with self.beat(
            "Each line is a point, its cost a height.",
            shows="Beside the plot lies a floor of slopes and intercepts. A marble rises from it.",
        ):
            self.play(self.opening.recall.clear(into=self.model))
            self.play(bowl.floor.appear(0.5), bowl.shadow(guess).reveal(0.5))
            self.play(bowl.post.appear(), self.marble.reveal(0.9))
            height = bowl.height_label(guess, facts.view.digits.cost)
            self.play(height.appear(0.3), guess.move_to(facts.run[0], 1.2))
        with self.beat(
            "Together they form a bowl, lowest at @star."
            if facts.view.cost.best_line
            else "Together they form a trough: many lines tie.",
            shows="Pins rise all over the floor, and their heads merge into one surface.",
        ):
            self.play(field.reveal(1.1))
            self.play(bowl.surface.reveal(1.4), bowl.rings.reveal(1.4))
            self.play(field.vanish(0.5), bowl.star.reveal(0.5))

    def take_the_first_steps(self) -> None:
        run, bowl = self.facts.run, self.bowl
        self.guess.start(run)
        rate, counter = rate_gauge(run.rate), step_counter(self.guess)
        if not run.steps:
            caption = "This start is already at the bottom, so the marble has nowhere to roll."
        elif self.facts.assessment.downhill:
            caption = "Cut it open, and let go. Each step is a rate @alpha times the steepness."
        else:
            caption = "Each step is a rate @alpha times the steepness. This @alpha overshoots."
        with self.beat(
            caption,
            shows="The near wall is cut away and the view moves in. The marble rolls down the "
            "far wall, and the line and its gaps move with it.",
        ):
            shot = bowl.close(run) if self.facts.assessment.downhill else bowl.head_on(run)
            gauges = appear(counter, rate) if run.steps else counter.appear()
            self.play(bowl.move_to(shot, 2.4), gauges)
            for _ in range(self.facts.hops):
                self.play(self.guess.hop(self.hop_time))
                self.wait(0.3)

    def roll_on(self) -> None:
        run, assessment, bowl = self.facts.run, self.facts.assessment, self.bowl
        if run.steps == self.facts.hops:
            self.play(bowl.move_to(self.parting_shot(), 3))
            return
        pace = bowl.pace(run, self.facts.hops)

        def roll(start: float, end: float) -> Animation:
            return self.guess.roll_along(
                lambda share: pace(mix(start, end, share)), (end - start) * self.roll_time
            )

        if assessment.steps is None:
            caption = "This rate is too large: the steps overshoot, and the marble never settles."
            with self.beat(caption, shows="The marble goes from wall to wall."):
                self.play(self.guess.roll_to(run.steps, 6))
            return
        if assessment.verdict in (Verdict.ZIGZAG, Verdict.SLOW_ZIGZAG):
            caption = "The steps overshoot, but by less each time, and @J keeps falling."
        elif assessment.long_valley:
            caption = "The steep wall takes a few steps. The gentle valley takes many more."
        else:
            caption = "The steps shrink as the ground levels out, and @J keeps falling."
        with self.beat(caption, shows="The steps come faster, and the view follows the marble."):
            self.play(roll(0, 0.12))
            moving_in = bowl.following(run, pace(0.25)).orbited(-4)
            self.play(roll(0.12, 0.34), bowl.move_to(moving_in, 0.22 * self.roll_time))
            self.play(roll(0.34, 0.45))
        with self.beat(
            "The squared gaps all curve upward, so there is no second dip to get stuck in."
        ):
            self.play(roll(0.45, 0.8))
            self.play(roll(0.8, 1), bowl.move_to(self.parting_shot(), 0.2 * self.roll_time))

    def parting_shot(self) -> CameraShot:
        """Far enough back to show the whole path."""
        return self.bowl.close(self.facts.run).orbited(3, 3)

    def state_the_result(self) -> None:
        view, run = self.facts.view, self.facts.run
        end, steps = run[-1], counted(run.steps, "step")
        figures = f"{view.digits.knobs(end)}, @J {view.digits.cost.eq(view.cost(end))}"
        verdict, converged = self.facts.assessment.verdict, self.facts.assessment.steps
        if converged is None or not self.facts.rests:
            state = "diverged" if verdict is Verdict.DIVERGES else "not arrived"
            cure = "larger" if verdict is Verdict.SLOW else "smaller"
            with self.beat(f"After {steps} it has {state}: {figures}. Try a {cure} @alpha."):
                return
        best = view.cost.best_line
        found = "on the @star, the best line" if best else "on one of the tied lines"
        # The read-outs agree with the goal in every digit, but only the goal can be exact.
        goal = f"{view.digits.knobs(run.goal)}, @J {view.digits.cost.eq(view.cost.least)}"
        found += ". For @x" if view.units.changed else ""
        caption = f"It rolled on, and rests {found}: {goal}."
        if converged == run.steps:
            caption = f"After {steps} it rests {found}: {goal}."
        else:
            passed = f"By step {written(converged)} it had converged: {FINISH} of the way down."
            with self.beat(passed):
                pass
        if view.units.changed:
            original = view.original_equation(run.goal)
            with self.beat(f"In the original units, the line it has found is {original}."):
                self.play(self.model.vanish())
                self.play(answer(view, run.goal).reveal())
        with self.beat(
            caption, shows="The marble rests at the bottom, and the line fits the dots."
        ):
            pass
