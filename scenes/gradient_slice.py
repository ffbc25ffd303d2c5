from manim import Animation, AnimationGroup

from costbowl.core.facts.gradient_slice import GradientSliceFacts, Wiggle
from costbowl.core.text.numbers import written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, ROW, Size, sides
from costbowl.scenes.drawings import gradient_slice as leverage
from costbowl.scenes.engine.figure import appear, vanish
from costbowl.scenes.engine.geometry import XY, Box
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.parts.charts.residual import PickedResidual
from costbowl.scenes.parts.charts.slice_chart import KNOB_COLOURS, TangentChart
from costbowl.scenes.parts.sequences.opening import answer
from costbowl.scenes.parts.sequences.recall import note_on
from costbowl.scenes.parts.sequences.slice_opening import SliceOpening
from costbowl.scenes.parts.text.formula import Formula

_, _WHOLE = sides(0.43)
_TOP, _UPPER, _LOWER = _WHOLE.rows((4, 1.3, 1.8))
_LEFT, _RIGHT = _TOP.columns(2, GUTTER)
_UNDER_LEFT, _UNDER_RIGHT = _UPPER.columns(2, GUTTER)
_DERIVATION, _ = _LOWER.split_bottom(ROW)


class GradientSlice(Clip[GradientSliceFacts]):
    """A slice's tilt says which way is down, and it is a weighted mean of the errors."""

    def construct(self) -> None:
        facts = self.facts
        self.opening = SliceOpening(self, facts.view, facts.window, facts.slope.slice_view.cut)
        self.guess, self.plot = self.opening.guess, self.opening.plot
        self.opening.play_to_the_cut()
        self.read_the_partial()
        self.apply_the_chain_rule()
        self.wiggle_the_slope()
        self.wiggle_the_intercept()
        self.name_the_gradient()

    def read_the_partial(self) -> None:
        view = self.facts.slope.slice_view
        self.slope = slope = TangentChart(view, _WHOLE, self.guess)
        positive, negative = view.either_side
        with self.beat(
            "Its tilt, ∂@J/∂@w, is how fast @J rises with @w: a partial derivative.",
            shows="The parabola leaves the surface and lies flat. A tangent touches it.",
        ):
            self.play(slope.lift_from(self.opening.bowl), vanish(*self.opening.bowl_side))
            self.play(slope.touch())
        arrow = leverage.downhill(slope, self.guess)
        with self.beat("A positive tilt means downhill is to the left: lower @w."):
            self.play(self.guess.move_to(positive, 0.8), arrow.reveal())
            self.play(self.guess.move_to(mix(positive, view.cut.lowest, 0.5), 2))
        with self.beat("A negative tilt means downhill is to the right: raise @w."):
            self.play(self.guess.move_to(negative, 2.2))
        self.play(self.guess.move_to(self.facts.start, 1), arrow.vanish())

    def apply_the_chain_rule(self) -> None:
        wording = self.facts.view.wording
        self.formulas, error_is = (
            leverage.Derivation(wording),
            wording.error("prediction", "observation", "minus"),
        )
        error = PickedResidual(self.plot, self.facts.start, self.facts.example)
        label = error.placer().place("@ei", error.middle)
        meaning = Formula(self.formulas.error, _UNDER_LEFT)
        cost = Formula(self.formulas.cost, _UNDER_RIGHT)
        self.chain = Formula(self.formulas.chain_rule, _DERIVATION)
        with self.beat(
            f"To find it, write @J with the @m errors: {error_is}.",
            shows="One gap is marked as an error, and its symbol flies into the formula for cost.",
        ):
            self.move_the_slope_chart(
                _TOP, self.opening.gaps.dim_to(), error.segment.reveal(), label.appear()
            )
            self.play(meaning.grow_from(error=label.box.middle, run_time=1))
            self.play(cost.grow_from(meaning, run_time=1))
        with self.beat("By the chain rule, @e² changes 2@e times as fast as @e does."):
            self.play(self.chain.grow_from(cost, run_time=1.8))
        cancels = wording.convention.cost == "half-mse"
        with self.beat("That 2 cancels the half." if cancels else "That 2 moves to the front."):
            strokes = leverage.struck_out(self.chain, *["half"] * cancels, "two")
            self.play(strokes.reveal(0.7))
            self.wait(0.4)
            tidy = Formula(self.formulas.tidied, _DERIVATION)
            self.play(strokes.vanish(0.3), tidy.take_over_from(self.chain))
        lever = "leverage" if wording.convention.sign > 0 else "minus the leverage"
        self.chain, self.note = tidy, note_on(tidy, "lever", lever, "slope")
        with self.beat(f"The last factor is {lever}: how fast a knob moves that error."):
            self.play(self.note.appear(), vanish(error.segment, label))
        self.working = meaning, cost

    def wiggle_the_slope(self) -> None:
        wiggle = self.facts.slope
        self.by_w = Formula(self.formulas.by_slope, _DERIVATION)
        with self.beat(
            f"Raise @w by {written(wiggle.by)}: each error moves by that times @xi. "
            "The leverage is @xi.",
            shows="The line tips. An arrow at each input shows how far its prediction moves.",
        ):
            arrow = self.wiggle(wiggle)
            self.play(self.by_w.grow_from(self.chain, keep=False, lever=arrow), self.note.vanish())
        found, self.by_w = self.by_w, Formula(self.formulas.by_slope, _UNDER_LEFT, Size.HEADING)
        moves = self.by_w.take_over_from(found), vanish(*self.working)
        self.move_the_slope_chart(_LEFT, self.put_back(), *moves)

    def wiggle_the_intercept(self) -> None:
        wiggle = self.facts.intercept
        intercept = TangentChart(wiggle.slice_view, _RIGHT, self.guess)
        self.by_b = Formula(self.formulas.by_intercept, _UNDER_RIGHT, Size.HEADING)
        with self.beat(
            f"Raise @b by {written(wiggle.by)}: every error moves by just that. Its leverage is 1.",
            shows="The intercept gets its own slice. The line lifts, and all arrows are equal.",
        ):
            self.play(
                appear(intercept, intercept.curve), intercept.touch(), self.slope.dim_all_to(0.3)
            )
            self.play(self.by_b.grow_from(self.by_w, lever=self.wiggle(wiggle)))
        self.play(self.put_back(), self.slope.dim_all_to(1), self.opening.gaps.dim_to(1))

    def name_the_gradient(self) -> None:
        partials = [
            (each.slice_view.partial_format, each.partial)
            for each in (self.facts.slope, self.facts.intercept)
        ]
        theta = self.style.notation == "theta"
        gradient = Formula(leverage.gradient(partials, theta), _LOWER)
        if theta:
            either = Formula(self.formulas.either_knob, _LOWER)
            with self.beat("With @xij for the leverage of @thetaj, one formula serves both."):
                self.play(either.grow_from(self.by_w, self.by_b))
            self.play(either.vanish())
        with self.beat(
            f"The two tilts are the gradient, @gradJ: "
            f"{self.facts.view.wording.gradient_is} of the errors, "
            "each weighted by its leverage.",
            shows="Both slices with their tangents, both formulas, and the gradient's two numbers.",
        ):
            places = {"by_w": self.by_w.part("left").middle, "by_b": self.by_b.part("left").middle}
            self.play(gradient.grow_from(run_time=1.5, keep=True, **places))
            if self.facts.view.units.changed:
                self.play(self.opening.model.vanish())
                self.play(answer(self.facts.view, self.guess.line).reveal())

    def wiggle(self, wiggle: Wiggle) -> XY:
        """Returns the place of the last arrow."""
        start, xs = self.facts.start, self.facts.inputs
        colour = KNOB_COLOURS[wiggle.slice_view.cut.free]
        self.arrows = leverage.lifts(self.plot, start, self.guess, xs, colour)
        self.play(self.arrows.appear(0.3), self.guess.move_to(wiggle.line, 1))
        self.play(self.guess.move_to(mix(start, wiggle.line, 0.3), 0.6))
        self.play(self.guess.move_to(wiggle.line, 0.6))
        return self.plot.at(xs[-1], wiggle.line(xs[-1]))

    def put_back(self) -> Animation:
        return AnimationGroup(self.guess.move_to(self.facts.start, 0.6), self.arrows.vanish(0.6))

    def move_the_slope_chart(self, panel: Box, *others: Animation) -> None:
        old, self.slope = self.slope, TangentChart(self.slope.view, panel, self.guess)
        self.play(old.dim_all_to(0), self.slope.lift_from(old, 1.2), *others)
        self.play(self.slope.touch(0.4))
