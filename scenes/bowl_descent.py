"""BowlDescent: gradient descent, as a marble that feels its way down the cost surface."""

from manim import Animation, AnimationGroup, LaggedStart, Succession

from costbowl.core.facts.bowl_descent import BowlDescentFacts
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.text.messages import messages
from costbowl.core.text.wording import step_count
from costbowl.scenes.base.stage import ABOVE_GAUGES, GAUGES, NOTE_ROW
from costbowl.scenes.drawings.bowl_descent import (
    Bump,
    PathProfile,
    ground_patch,
    progress_bar,
    step_arrows,
    tilt_arrow,
)
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.knob import linear, mix
from costbowl.scenes.parts.sequences.bowl_clip import BowlClip
from costbowl.scenes.parts.sequences.plot_clip import above_readouts
from costbowl.scenes.parts.sequences.race import FINISH
from costbowl.scenes.parts.sequences.rescaling import explain_any_rescaling
from costbowl.scenes.parts.text.legend import MODEL, cost_key, legend
from costbowl.scenes.parts.text.readout import rate_gauge, step_counter
from costbowl.scenes.parts.text.terms import NAMED_B, NAMED_W

say = messages("BowlDescent")

STEP_ROW = GAUGES._replace(top=GAUGES.top - NOTE_ROW, bottom=GAUGES.top)
SURFACE = ABOVE_GAUGES._replace(bottom=STEP_ROW.top)
_DARK, _GHOSTS = 0.16, 6
_ROLL_SECONDS = 8
_RATE_RULE = say("rate", "A step is the steepness times a fixed learning rate, @alpha.")


class BowlDescent(BowlClip[BowlDescentFacts]):
    """The costs of all lines form a bowl, and a marble steps down it to the best one."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.tries[0])
        self.set_bowl(facts.window, SURFACE, start=facts.run[0])
        self.bowl.shot.value = self.bowl.wide().orbited(elevation=-4)
        if not facts.window.anchor:
            self.bowl.names.value = NAMED_W, NAMED_B
        self.pose_the_puzzle()
        self.place_lines_on_the_floor()
        self.raise_the_bowl()
        self.take_a_step_in_the_dark()
        self.ask_about_the_steps()
        if (converged := facts.assessment.steps) is None:
            self.overshoot()
            return
        self.last = min(converged, facts.run.steps)
        self.position_at = self.bowl.pace(facts.run.up_to(self.last), facts.hops)
        self.progress = progress_bar(self.guess, facts.share_done, STEP_ROW)
        if facts.hops:
            self.take_shrinking_steps()
        else:
            with self.beat(_RATE_RULE, id="rate", answers=True, teaches="descent"):
                self.play(self.light_the_surface(), vanish(*self.arrows, self.steps))
        self.roll_on()
        self.come_to_rest(converged)

    def pose_the_puzzle(self) -> None:
        facts, view, opening, guess = self.facts, self.view, self.opening, self.guess
        lines = [*facts.tries, *facts.run.exact, facts.run[-1]]
        w, b, self.cost_readout = self.readouts_for(lines)
        self.keys = legend(MODEL, cost_key(view))
        self.symbols = [w, b]
        self.add(self.plot, self.plot.dots, opening.line)
        x, y = view.names.x.name, view.names.y.name
        with self.beat(
            say(
                "puzzle",
                "How can a computer find the line that best predicts {y_name} from {x_name}?",
                x_name=x,
                y_name=y,
            ),
            say("puzzle_shown", "A line swings over the dots. An upright error joins each to it."),
        ) as seconds:
            self.play(opening.gaps.reveal(0.2 * seconds))
            self.play(guess.move_to(facts.tries[1], 0.35 * seconds))
            self.play(guess.move_to(facts.tries[0], 0.35 * seconds))
        rescaling = say(
            "handier_scale",
            "First, a handier scale for @rawx: {definition}.",
            definition=view.unit_definition,
        )
        explain_any_rescaling(self, self.plot, rescaling)
        self.add(opening.units_legend)

    def place_lines_on_the_floor(self) -> None:
        bowl, guess, (first, start) = self.bowl, self.guess, self.facts.tries
        with self.beat(
            say(
                "points",
                "A line is just two numbers, [[slope|slope]] @w and [[intercept|intercept]] @b, "
                "so it is a point on this floor.",
            ),
            say("points_shown", "The line tilts and slides, and its point crosses a floor."),
        ) as seconds:
            self.play(appear(bowl.floor, self.keys[0], *self.symbols), self.shadow.reveal(0.6))
            self.play(guess.move_to(self.facts.halfway, 0.4 * seconds))
            self.play(guess.move_to(first, 0.35 * seconds))
        self.reading = self.height_label()
        with self.beat(
            say(
                "cost_is_height",
                "The bigger a line's [[gap|errors]], the higher its cost @J. "
                "We show that cost as a marble's height.",
            ),
            say("marble_shown", "A marble rises from the floor as the errors grow."),
        ) as seconds:
            self.play(
                appear(bowl.post, self.keys[1], self.cost_readout, self.reading),
                self.marble.reveal(0.25 * seconds),
            )
            self.play(guess.move_to(start, 0.6 * seconds))

    def raise_the_bowl(self) -> None:
        facts, bowl = self.facts, self.bowl
        pins = bowl.pins(lambda: facts.lattice)
        with self.beat(
            say("bowl", "The costs of all the lines form a bowl, with the best line at the @star.")
            if facts.view.cost.best_line
            else say("trough", "The costs of all the lines form a trough."),
            say("surface_shown", "Pins rise all over the floor, and merge into one surface."),
            id="bowl",
            teaches="bowl",
        ) as seconds:
            self.play(pins.reveal(0.3 * seconds))
            self.play(bowl.surface.reveal(0.35 * seconds), bowl.rings.reveal(0.35 * seconds))
            self.play(pins.vanish(0.15 * seconds), bowl.star.reveal(0.15 * seconds))

    def take_a_step_in_the_dark(self) -> None:
        facts, bowl, guess, run = self.facts, self.bowl, self.guess, self.facts.run
        guess.start(run)
        self.arrows = [tilt_arrow(bowl, guess, facts, up) for up in (True, False)]
        gradient, downhill = self.arrows
        self.counter, self.rate = step_counter(guess), rate_gauge(run.rate)
        self.patch = ground_patch(bowl, guess)
        self.steps = step_arrows(guess, facts.step_lengths[: facts.hops], STEP_ROW)
        with self.beat(
            say(
                "feels_uphill",
                "But the computer cannot see this shape. "
                "It only feels the tilt: the gradient, which points uphill.",
            ),
            say("uphill_shown", "The surface goes dark, but for a patch with an arrow uphill."),
            id="blind",
        ) as seconds:
            # Steps that overshoot are best seen along the valley, going from wall to wall.
            shot = bowl.head_on(run) if facts.assessment.steps is None else bowl.close(run)
            self.play(bowl.move_to(shot, 0.3 * seconds), self.reading.vanish())
            fading = (each.dim_to(_DARK, 0.25 * seconds) for each in (bowl.surface, bowl.star))
            self.play(*fading, bowl.post.vanish(), self.patch.appear(0.25 * seconds))
            self.play(gradient.reveal(0.25 * seconds))
        with self.beat(
            say("step_against", "So it steps the opposite way, downhill, and feels the tilt again.")
            if facts.hops
            else say("still", "This start is at the bottom, so gradient descent stays put."),
            say("step_shown", "The line moves with the marble."),
            id="descent",
        ) as seconds:
            self.play(appear(self.counter, self.steps), downhill.reveal(1.2))
            self.play(guess.hop(0.6 * seconds))

    def ask_about_the_steps(self) -> None:
        choices = {
            1: say("grow", "They grow"),
            0: say("same", "They stay the same"),
            -1: say("shrink", "They shrink"),
        }
        question = say("ask_steps", "As the marble goes on, what happens to its steps?")
        self.ask(question, list(choices.values()), choices[self.facts.step_trend])

    def light_the_surface(self) -> Animation:
        bowl, rate = self.bowl, self.rate
        brightening = (each.dim_to(1, 0.8) for each in (bowl.surface, bowl.star))
        return AnimationGroup(*brightening, appear(bowl.post, rate), self.patch.vanish(0.8))

    def take_shrinking_steps(self) -> None:
        bowl, hops = self.bowl, self.facts.hops
        profile = PathProfile(bowl, self.guess, self.facts, STEP_ROW)
        with self.beat(
            say(
                "first_steps",
                "Look at its first steps from the side. As the ground flattens, they shrink.",
            ),
            say("flattening_shown", "The tilt under the marble eases, and each step is shorter."),
            id="flattening",
            answers=True,
        ) as seconds:
            self.play(
                vanish(*self.surface, self.shadow, self.patch, *self.arrows, run_time=0.6),
                profile.ground.reveal(1.5),
            )
            self.add(profile.costs)
            for _ in range(1, hops):
                self.play(self.guess.hop(min(2.5, 0.75 * seconds / (hops - 1))))
        with self.beat(
            _RATE_RULE,
            say("rate_shown", "A table works out the first steps from the tilt where each began."),
            id="rate",
            teaches="descent",
        ) as seconds:
            self.play(profile.table.reveal(seconds, linear), vanish(self.counter, profile.costs))
        self.play(vanish(profile.table, self.steps))
        self.play(profile.ground.drawn.to(0, 1), appear(*bowl.parts, bowl.star, run_time=1))
        self.play(profile.ground.vanish(0.3), appear(self.marble, self.shadow, run_time=0.3))
        self.play(appear(self.counter, self.rate, run_time=0.3))

    def overshoot(self) -> None:
        if self.facts.assessment.verdict is Verdict.DIVERGES:
            caption = say(
                "growing",
                "They grow: each step overshoots, as the learning rate @alpha is too large.",
            )
        else:
            caption = say(
                "bouncing", "The marble bounces for ever, as the learning rate @alpha is too large."
            )
        with self.beat(
            f"{caption} {say('try_smaller', 'Try a smaller learning rate.')}",
            say("overshoot_shown", "Each step crosses the valley."),
            id="overshoot",
            answers=True,
            teaches="descent",
        ):
            self.play(self.light_the_surface(), vanish(*self.arrows))
            self.play(self.guess.roll_to(self.facts.run.steps, 6))

    def roll(self, start: float, end: float, seconds: float) -> Animation:
        """Rolls between two shares of the way from the last marked step to convergence."""
        return self.guess.roll_along(
            lambda share: self.position_at(mix(start, end, share)), seconds
        )

    def imagine_a_bump(self) -> None:
        bowl = self.bowl
        bump = Bump(bowl, bowl.terrain.steps(self.facts.run)[0])
        with self.beat(
            say(
                "bump_after",
                "Could it have got stuck? A bump like this would trap it.",
            ),
            say("bump_shown", "A made-up bump stops a grey marble short of the bottom."),
            id="bump",
        ) as seconds:
            self.play(bump.appear(), bump.height_share.to(1, 0.3 * seconds))
            self.play(bump.rolled.to(1, 0.5 * seconds))
        with self.beat(
            say(
                "convex", "But our bowl is convex: it has no bumps, so downhill leads to the @star."
            ),
            say("convex_shown", "The bump melts away, and the grey marble rolls to the bottom."),
        ) as seconds:
            self.play(bump.height_share.to(0, 0.4 * seconds))
            self.play(bump.rolled.to(2, 0.45 * seconds))
        self.play(bump.vanish())

    def roll_on(self) -> None:
        run, bowl, assessment = self.facts.run, self.bowl, self.facts.assessment
        if self.last <= self.facts.hops:
            self.tell(say("named", "Stepping downhill like this is gradient descent."))
            return
        middle, seconds = 0.4, _ROLL_SECONDS / (1 if assessment.long_valley else 1.5)
        with self.beat(
            say(
                "repeating_against",
                "We keep stepping against the gradient, until the line fits. "
                "This is gradient descent.",
            ),
            say("follow_shown", "The view follows the marble down."),
            id="settling",
        ):
            self.add(self.progress).play(self.arrows[0].appear(0.3))
            near = (
                bowl.following(run, self.position_at(0)),
                bowl.following(run, self.position_at(middle)),
            )
            self.play(self.roll(0, middle, 0.4 * seconds), bowl.move_to(near[0], 0.4 * seconds))
            rest = 0.6 * seconds
            fading = self.arrows[0].vanish(rest)
            self.play(self.roll(middle, 1, rest), bowl.move_to(near[1], rest), fading)

    def come_to_rest(self, converged: int) -> None:
        run, bowl = self.facts.run, self.bowl
        if converged > run.steps or not self.facts.rests:
            with self.beat(
                say(
                    "try_larger",
                    "At step {step} it has still not arrived. Try another learning rate.",
                    step=run.steps,
                )
            ):
                self.play(self.guess.roll_to(run.steps, 3), bowl.move_to(bowl.close(run), 3))
            return
        caption = (
            say(
                "converged",
                "After {count} step it is {share} of the way down. We say it has converged.",
                "After {count} steps it is {share} of the way down. We say it has converged.",
                count=step_count(converged),
                share=FINISH,
            )
            if converged
            else say("no_steps", "With no way down, it has already converged.")
        )
        if goes_on := converged < run.steps:
            caption = f"{caption} {say('barely_moves', 'More steps barely move it.')}"
        with self.beat(
            caption,
            say("settling_shown", "The view draws back, to show the whole path."),
            id="converged",
        ) as seconds:
            self.play(bowl.move_to(bowl.close(run), 0.6 * seconds))
            self.play(vanish(self.counter, self.progress, self.rate))
            if goes_on:
                self.play(self.guess.roll_to(run.steps, 0.25 * seconds))
        if self.view.cost.best_line:
            self.imagine_a_bump()
        self.state_the_result()

    def state_the_result(self) -> None:
        view, run = self.view, self.facts.run
        equation = view.original_equation(run.goal)
        caption = say("tied", "It rests on one of many tied lines: {equation}.", equation=equation)
        if view.cost.best_line:
            caption = say(
                "best",
                "Just by going downhill, we found the best line: {equation}.",
                equation=equation,
            )
        steps = {0, *(int(self.position_at(index / _GHOSTS)) for index in range(_GHOSTS))}
        ghosts = [self.plot.ghost(run[step]) for step in sorted(steps)]
        with self.beat(
            caption,
            say(
                "rest_shown", "The marble is at the bottom. Faint lines show the way that it came."
            ),
            id="best",
        ) as seconds:
            fan = [ghost.appear() for ghost in ghosts]
            self.play(LaggedStart(*fan, lag_ratio=0.5, run_time=0.55 * seconds))
            if not view.units.changed:
                self.play(Succession(vanish(*self.keys), above_readouts(equation).reveal()))
