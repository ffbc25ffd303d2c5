from costbowl.core.facts.bowl_descent import BowlDescentFacts
from costbowl.core.maths.cost import Line
from costbowl.core.maths.verdicts import Verdict
from costbowl.core.text.numbers import counted, written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import LEFT_PLOT, READOUTS, RIGHT_PANEL
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.parts.charts.plot import DataPlot
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.opening import Opening, above_readouts, answer
from costbowl.scenes.parts.sequences.race import FINISH
from costbowl.scenes.parts.sequences.recall import MODEL
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.text.readout import line_readouts, rate_gauge, step_counter


class BowlDescent(Clip[BowlDescentFacts]):
    """The costs of all lines form a bowl, and a marble rolls down it to the best one."""

    def construct(self) -> None:
        view = self.facts.view
        self.guess = Guess(self.facts.tries[0])
        self.plot = DataPlot(view, LEFT_PLOT)
        self.bowl = Bowl(view.cost, self.facts.window, RIGHT_PANEL)
        self.marble = self.bowl.marble(self.guess)
        self.price_a_line()
        self.raise_the_bowl()
        self.take_the_first_steps()
        self.roll_on()
        self.state_the_result()

    def price_a_line(self) -> None:
        facts, opening = self.facts, Opening(self, self.plot, self.guess).name_the_columns()
        lines = [*facts.tries, *facts.run.exact, facts.run[-1]]
        opening.play(line_readouts(self.guess, facts.view.cost, facts.view.digits, READOUTS, lines))
        self.model = above_readouts(MODEL)
        self.play(opening.recall.clear(into=self.model))

    def raise_the_bowl(self) -> None:
        bowl, tried = self.bowl, list[Line]()
        pins, field = bowl.pins(lambda: tried), bowl.pins(lambda: self.facts.lattice)
        with self.beat(
            "Each line is one point, @pair, on this floor. Over it, a marble marks its cost.",
            shows="Beside the plot lies a floor of slopes and intercepts. A marble rises from it.",
        ):
            self.play(bowl.floor.appear(), bowl.shadow(self.guess).reveal())
            self.wait(0.8)
            self.play(bowl.post.appear(), self.marble.reveal(1.6))
        with self.beat("Another line has another cost, and so another height."):
            self.add(pins)
            for line in self.facts.tries[1:]:
                tried.append(self.guess.line)
                self.play(self.guess.move_to(line, 1.5))
                self.wait(0.3)
        shape, contour = (
            ("bowl", "ring") if self.facts.view.cost.best_line else ("trough", "stripe")
        )
        with self.beat(
            f"Do that for every line, and the heights form a {shape}. "
            f"Each {contour} on the floor joins lines of equal cost.",
            shows=f"Pins rise all over the floor, and their heads merge into a {shape}.",
        ):
            self.play(field.reveal(1.6))
            self.play(bowl.surface.reveal(2), bowl.rings.reveal(2))
            self.play(vanish(pins, field, run_time=0.6))
        with self.beat(
            "Every squared gap curves upward, so their sum has no second dip to get stuck in. "
            "This bowl has one lowest point, @star."
            if shape == "bowl"
            else "With just one value of @x, the floor of the trough is level: many lines tie."
        ):
            self.play(bowl.star.reveal(), bowl.turn_to(0.15, 2))
            self.play(self.guess.move_to(self.facts.run[0], 2.5), bowl.turn_to(0.3, 2.5))

    def take_the_first_steps(self) -> None:
        run = self.facts.run
        self.guess.start(run)
        rate, counter = rate_gauge(run.rate), step_counter(self.guess)
        if not run.steps:
            caption = "This start is already at the bottom, so the marble has nowhere to roll."
        elif self.facts.assessment.downhill:
            caption = (
                "Now it rolls. Each step heads downhill, by a rate @alpha times the steepness."
            )
        else:
            caption = "Each step is a rate @alpha times the steepness. This @alpha overshoots."
        with self.beat(
            caption,
            shows="The marble hops along the surface, and the line and its gaps move with it.",
        ):
            self.play(appear(counter, rate) if run.steps else counter.appear())
            for hop in range(self.facts.hops):
                self.play(self.guess.hop(1.0), self.bowl.turn_to(0.37 + 0.07 * hop, 1.0))
                self.wait(0.35)

    def roll_on(self) -> None:
        run, assessment = self.facts.run, self.facts.assessment
        if run.steps == self.facts.hops:
            return
        if assessment.steps is None:
            caption = "This rate is too large: the steps overshoot, and the marble never settles."
        elif assessment.verdict in (Verdict.ZIGZAG, Verdict.SLOW_ZIGZAG):
            caption = "The steps overshoot, but by less each time, and @J keeps falling."
        elif assessment.long_valley:
            caption = "The steep wall takes a few steps. The gentle valley takes many more."
        else:
            caption = "The steps shrink as the ground levels out, and @J keeps falling."
        with self.beat(caption, shows="The steps come faster while the view turns."):
            self.play(self.guess.roll_to(run.steps, 8), self.bowl.turn_to(1, 8))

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
