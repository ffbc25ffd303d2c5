from manim import Animation, AnimationGroup

from costbowl.core.facts.gradient_slice import GradientSliceFacts, Perturbation
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import STAGE, sides
from costbowl.scenes.drawings.gradient_slice import Derivation, downhill, lifts, struck_out
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.geometry import XY
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.parts.charts.residual import PickedResidual
from costbowl.scenes.parts.charts.slice_chart import KNOB_COLOURS, TangentChart
from costbowl.scenes.parts.sequences.recall import note_on
from costbowl.scenes.parts.sequences.slice_clip import SliceClip

say = messages("GradientSlice", by="how much the slope or the intercept is raised")

_PANEL = sides(0.43)[1]._replace(top=STAGE.top)
_SLICES, _FORMULAS, _GRADIENT = _PANEL.rows((4, 1.3, 1.6))


class GradientSlice(SliceClip[GradientSliceFacts]):
    """A slice's derivative says which way is down, and it comes from the weighted errors."""

    def construct(self) -> None:
        facts = self.facts
        self.working = Derivation(facts, _PANEL)
        self.open_on_the_cut(facts.view, facts.window, facts.slope.slice_view.cut)
        self.read_the_partial()
        self.apply_the_chain_rule()
        self.find_the_leverages()
        self.name_the_gradient()

    def read_the_partial(self) -> None:
        view = self.facts.slope.slice_view
        self.chart = chart = TangentChart(view, _PANEL, self.guess)
        positive, negative = view.either_side
        with self.beat(
            say(
                "partial",
                "The tangent shows how fast @J changes with @w: the partial derivative ∂@J/∂@w.",
            ),
            say("partial_shown", "The parabola leaves the surface. A tangent touches it."),
        ):
            self.play(chart.lift_from(self.bowl), vanish(*self.bowl_side))
            self.play(chart.show_tangent())
        arrow = downhill(chart, self.guess)
        with self.beat(say("positive", "Where it is positive, downhill is to the left: lower @w.")):
            self.play(self.guess.move_to(positive, 0.8), arrow.reveal())
            self.play(self.guess.move_to(mix(positive, view.cut.lowest, 0.5), 2))
        with self.beat(
            say("negative", "Where it is negative, downhill is to the right: raise @w.")
        ):
            self.play(self.guess.move_to(negative, 2.2))
        self.play(self.guess.move_to(self.facts.start, 0.8), arrow.vanish())

    def apply_the_chain_rule(self) -> None:
        working, convention = self.working, self.view.cost.convention
        error = PickedResidual(self.plot, self.facts.start, self.facts.example)
        label = error.placer().place("@ei", error.middle)
        with self.beat(
            say("errors", "To work it out, write @J with the error @ei of each dot."),
            say("errors_shown", "One error is marked, and its symbol flies into the cost."),
        ):
            picked = self.opening.gaps.dim_to(), error.segment.reveal(0.6), label.appear()
            self.play(vanish(*self.chart.figures, run_time=0.3), *picked)
            self.play(working.error.grow_from(error=label.box.middle, run_time=1))
            self.play(working.cost.grow_from(working.error, run_time=1))
        with self.beat(say("chain", "By the chain rule, @ei² changes 2@ei times as fast as @ei.")):
            self.play(working.chain_rule.grow_from(working.cost, run_time=1.8))
        if convention.cost == "half-mse":
            with self.beat(say("cancels", "That 2 cancels the half.")):
                strokes = struck_out(working.chain_rule, "half", "two")
                self.play(strokes.reveal(0.9))
                self.play(strokes.vanish(0.3), working.tidied.take_over_from(working.chain_rule))
        else:
            with self.beat(say("to_front", "That 2 moves to the front.")):
                self.play(working.tidied.take_over_from(working.chain_rule))
        with self.beat(
            say("with_prediction", "An error rises just as fast as its prediction.")
            if convention.sign > 0
            else say("against_prediction", "An error falls as its prediction rises: a minus sign.")
        ):
            self.play(working.cost.vanish())
            self.play(working.by_prediction.take_over_from(working.tidied))
        self.note = note_on(working.by_prediction, "lever", say("leverage", "leverage"), "slope")
        with self.beat(say("lever", "How fast @w moves a prediction is called its leverage.")):
            self.play(self.note.appear(), vanish(error.segment, label, working.error))

    def find_the_leverages(self) -> None:
        working, slope, intercept = self.working, self.facts.slope, self.facts.intercept
        with self.beat(
            say(
                "raise_slope",
                "Raise @w by {by}, and a prediction moves @xi times as far: the leverage is @xi.",
                by=slope.by,
            ),
            say("raise_slope_shown", "The line swings. Arrows show how far each prediction moves."),
        ):
            arrow = self.wiggle(slope)
            found = working.by_w.grow_from(working.by_prediction, keep=False, lever=arrow)
            self.play(found, self.note.vanish())
        self.play(self.put_back())
        with self.beat(
            say(
                "raise_intercept",
                "Raise @b by {by}, and every prediction moves just as far: the leverage is 1.",
                by=intercept.by,
            ),
            say("raise_intercept_shown", "The line lifts, and all the arrows are equal."),
        ):
            self.play(working.by_b.grow_from(working.by_w, lever=self.wiggle(intercept)))
        weights = say("weights", "Leverage weights each error.")
        with self.beat(f"{weights} {self.view.wording.gradient_sentence}"):
            self.play(self.put_back(), self.opening.gaps.dim_to(1))

    def name_the_gradient(self) -> None:
        working, wiggles = self.working, (self.facts.slope, self.facts.intercept)
        panels = working.two_columns(_SLICES)
        charts = [
            TangentChart(wiggle.slice_view, panel, self.guess)
            for wiggle, panel in zip(wiggles, panels, strict=True)
        ]
        by_w, by_b = working.side_by_side(_FORMULAS)
        gather = [by_w.take_over_from(working.by_w), by_b.take_over_from(working.by_b)]
        if self.style.notation == "theta":
            either = working.either_parameter(_SLICES)
            with self.beat(
                say("either", "With @xij as the leverage of @thetaj, one formula serves both.")
            ):
                self.play(*gather)
                self.play(either.grow_from(by_w, by_b))
            gather = [either.vanish()]
        with self.beat(
            say("gradient", "Together, the two partial derivatives are the gradient, @gradJ."),
            say("gradient_shown", "Both slices with their tangents, over the gradient's numbers."),
            teaches="gradient",
        ):
            self.play(*gather)
            axes = (appear(chart, chart.curve) for chart in charts)
            self.play(*axes, *(chart.show_tangent(read=False) for chart in charts))
            places = {"by_w": by_w.part("left").middle, "by_b": by_b.part("left").middle}
            self.play(working.gradient(_GRADIENT).grow_from(run_time=1.5, keep=True, **places))

    def wiggle(self, wiggle: Perturbation) -> XY:
        """Returns the place of the last arrow."""
        start, xs = self.facts.start, self.facts.inputs
        colour = KNOB_COLOURS[wiggle.slice_view.cut.free]
        self.arrows = lifts(self.plot, start, self.guess, xs, colour)
        self.play(self.arrows.appear(0.3), self.guess.move_to(wiggle.line, 1))
        self.visit(mix(start, wiggle.line, 0.3), wiggle.line, run_time=0.6)
        return self.plot.at(xs[-1], wiggle.line(xs[-1]))

    def put_back(self) -> Animation:
        return AnimationGroup(self.guess.move_to(self.facts.start, 0.6), self.arrows.vanish(0.6))
