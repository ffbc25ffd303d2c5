from contextlib import ExitStack

from manim import Animation, AnimationGroup

from costbowl.core.facts.bowl_descent import BowlDescentFacts
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import step_count
from costbowl.scenes.base.stage import ABOVE_GAUGES
from costbowl.scenes.engine.figure import appear
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.race import FINISH
from costbowl.scenes.parts.text.readout import rate_gauge, step_counter

say = messages("BowlDescent")

_HOP, _LATER_HOP = 1.7, 1.3
# Seconds from the last marked step to convergence.
_WITH_A_VALLEY, _WITHOUT = 20.0, 16.0


class BowlDescent(BowlClip[BowlDescentFacts]):
    """The costs of all lines form a bowl, and a marble rolls down it to the best one."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.tries[0])
        self.set_bowl(facts.window, ABOVE_GAUGES, start=facts.run[0])
        self.price_a_line()
        self.raise_the_bowl()
        self.take_the_first_steps()
        if facts.assessment.steps is None:
            self.overshoot()
        else:
            self.roll_on(min(facts.assessment.steps, facts.run.steps))
            self.come_to_rest(facts.assessment.steps)

    def price_a_line(self) -> None:
        facts, view, opening = self.facts, self.view, self.opening
        w, b, cost = self.readouts_for([*facts.tries, *facts.run.exact, facts.run[-1]])
        first = opening.show_dots()
        with self.beat(
            f"{say('any_line', 'Take any line.')} {view.wording.cost_sentence}",
            say("line_shown", "A line crosses the dots, and an upright error joins each to it."),
            recalls=("line", "cost"),
        ):
            self.play(*first, opening.line.reveal(), opening.recall.show_line(), appear(w, b))
            self.play(opening.gaps.reveal(), opening.recall.show_cost(), cost.appear())

    def raise_the_bowl(self) -> None:
        facts, bowl, guess = self.facts, self.bowl, self.guess
        pins, height = bowl.pins(lambda: facts.lattice), self.height_label()
        # Saying what u is has used up a beat, and the roll must not be kept waiting.
        hurried = facts.view.units.changed
        second = 0.65 if hurried else 1.0
        floor = say("floor", "Each floor point is a line, and its cost is a height.")
        shown = say("floor_shown", "A marble rises from a floor of slopes and intercepts.")
        merged = say("surface_shown", "Pins rise all over the floor, and merge into one surface.")
        with ExitStack() as beat:
            beat.enter_context(self.beat(floor, f"{shown} {merged}" if hurried else shown))
            self.play(self.keep_the_model(), run_time=0.8 * second)
            self.play(bowl.floor.appear(0.4 * second), self.shadow.reveal(0.4 * second))
            self.play(bowl.post.appear(0.5), self.marble.reveal(second))
            self.play(height.appear(0.3), guess.move_to(facts.run[0], 1.5 * second))
            if not hurried:
                beat.close()
                shape = say("bowl", "The costs of all the lines form a bowl.")
                level = say("trough", "The costs of all the lines form a trough.")
                beat.enter_context(self.beat(shape if facts.view.cost.best_line else level, merged))
            self.play(pins.reveal(second))
            self.play(bowl.surface.reveal(1.4 * second), bowl.rings.reveal(1.4 * second))
            self.play(pins.vanish(0.4 * second), bowl.star.reveal(0.4 * second))

    def take_the_first_steps(self) -> None:
        run, bowl, guess, hops = self.facts.run, self.bowl, self.guess, self.facts.hops
        guess.start(run)
        if not hops:
            caption = say("still", "This start is at the bottom, so gradient descent stays put.")
        elif self.facts.assessment.downhill:
            caption = say(
                "descent",
                "Let the marble step downhill, again and again. This is gradient descent.",
            )
        else:
            caption = say(
                "aiming", "Gradient descent aims each step downhill, but it can overshoot."
            )
        with self.beat(
            caption,
            say(
                "descent_shown",
                "The near wall is cut away and the view moves in. The line moves with the marble.",
            ),
        ):
            shot = bowl.following(run, 0) if self.facts.assessment.downhill else bowl.head_on(run)
            moving_in = AnimationGroup(bowl.move_to(shot, 2.4), step_counter(guess).appear())
            self.play(AnimationGroup(moving_in, guess.hop(_HOP), lag_ratio=0.5))
            if hops > 1:
                self.play(guess.hop(_HOP))
        with self.beat(
            say("rate", "Each step is the steepness of the ground times the learning rate, @alpha.")
        ):
            self.play(rate_gauge(run.rate).appear())
            for _ in range(2, hops):
                self.play(guess.hop(_LATER_HOP))

    def overshoot(self) -> None:
        if self.facts.assessment.verdict is Verdict.DIVERGES:
            caption = say("diverges", "This rate is too large. The overshoots grow: it diverges.")
        else:
            caption = say("endless", "This rate is too large. The marble bounces for ever.")
        cure = say("try_smaller", "Try a smaller learning rate.")
        with self.beat(
            f"{caption} {cure}", say("overshoot_shown", "Each step crosses the valley.")
        ):
            self.play(self.guess.roll_to(self.facts.run.steps, 5))

    def roll_on(self, last: int) -> None:
        run, assessment, bowl = self.facts.run, self.facts.assessment, self.bowl
        rolls = last > self.facts.hops
        pace = bowl.pace(run.up_to(last), min(last, self.facts.hops))
        seconds = _WITH_A_VALLEY if assessment.long_valley else _WITHOUT

        def roll(start: float, end: float) -> Animation:
            return self.guess.roll_along(
                lambda share: pace(mix(start, end, share)), (end - start) * seconds
            )

        def follow(start: float, end: float, azimuth: float) -> None:
            shot = bowl.following(run, pace((start + end) / 2)).swung(azimuth)
            self.play(roll(start, end), bowl.move_to(shot, (end - start) * seconds))

        if assessment.long_valley:
            caption = say(
                "valley", "The steep wall is quick. The gentle valley takes many more steps."
            )
        elif assessment.verdict in (Verdict.ZIGZAG, Verdict.SLOW_ZIGZAG):
            caption = say("zigzag", "The steps overshoot, but by less each time, so @J falls.")
        else:
            caption = say("levelling", "As the ground levels out, the steps shrink by themselves.")
        if rolls:
            with self.beat(
                caption, say("follow_shown", "The view circles and follows the marble.")
            ):
                follow(0, 0.22, 20)
                self.play(roll(0.22, 0.46))
        with self.beat(
            say(
                "convex",
                "The surface is convex: it has no second dip for the marble to get stuck in.",
            )
        ):
            if rolls:
                follow(0.46, 0.64, 0)
                self.play(roll(0.64, 1))
            else:
                self.play(bowl.move_to(bowl.shot.value.swung(20), 4))

    def come_to_rest(self, converged: int) -> None:
        view, run, bowl = self.view, self.facts.run, self.bowl
        drawing_back = bowl.move_to(bowl.following(run, 0), 2.6)
        if converged > run.steps or not self.facts.rests:
            with self.beat(
                say(
                    "try_larger",
                    "At step {step} it has still not arrived. Try another learning rate.",
                    step=run.steps,
                )
            ):
                self.play(self.guess.roll_to(run.steps, 3.2), drawing_back)
            return
        if converged:
            with self.beat(
                say(
                    "converged",
                    "After {count} step it has converged: it is at least {share} of the way down.",
                    "After {count} steps it has converged: it is at least {share} of the way down.",
                    count=step_count(converged),
                    share=FINISH,
                ),
                say("settling_shown", "The view draws back, to show the whole path."),
            ):
                self.wait(1)
                self.play(drawing_back)
        equation = view.original_equation(run.goal)
        if view.cost.best_line:
            caption = say(
                "best",
                "It comes to rest on the @star, the best line: {equation}.",
                equation=equation,
            )
        else:
            caption = say(
                "tied", "It comes to rest on one of many tied lines: {equation}.", equation=equation
            )
        with self.beat(caption, say("rest_shown", "The marble is at the bottom of the surface.")):
            if converged < run.steps:
                self.play(self.guess.roll_to(run.steps, 2))
            if not view.units.changed:
                self.play(self.write_the_answer(view, run.goal))
