"""GradientSlice: where the partial derivatives come from, and the arrow that they make."""

from math import cos, sin, tau

from manim import Animation

from costbowl.core.facts.gradient_slice import GradientSliceFacts
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages
from costbowl.scenes.base.stage import NOTE_ROW, RIGHT_PANEL, ROW, STAGE, Size
from costbowl.scenes.drawings.gradient_slice import (
    ErrorBars,
    GrowingSquare,
    cost_per_nudge,
    derivative,
    either_derivative,
    error_formula,
    rise_over_run,
    struck_out,
    uncancelled,
)
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import mix
from costbowl.scenes.parts.charts.lever_arms import lever_arms, prediction_marks, prediction_shifts
from costbowl.scenes.parts.charts.slice_chart import TangentChart
from costbowl.scenes.parts.charts.vector_map import VectorMap
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.sequences.rescaling import explain_any_rescaling, u_ruler
from costbowl.scenes.parts.sequences.slice_clip import SliceClip
from costbowl.scenes.parts.text.equations import aligned_equations
from costbowl.scenes.parts.text.formula import Formula, footnote
from costbowl.scenes.parts.text.legend import MODEL, cost_key, legend
from costbowl.scenes.parts.text.paragraph import Paragraph

say = messages("GradientSlice", error="the formula of an error, such as e = ŷ − y")

_PANEL = RIGHT_PANEL._replace(top=STAGE.top)
_BARS, _BY_W, _BY_B, _SUM_KEY = _PANEL.split_bottom(1.75 * ROW, 1.75 * ROW, NOTE_ROW)
_MAP, _FORMULAS = _PANEL.split_bottom(1.6 * ROW)


class GradientSlice(SliceClip[GradientSliceFacts]):
    """Each partial derivative weights the errors by their lever arms, and the two point uphill."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.start)
        self.ruler = u_ruler(self.plot)
        self.set_bowl(facts.window)
        readouts = self.readouts_for([facts.slice_view.cut.lowest, *facts.slice_view.either_side])
        model, cost = legend(MODEL, cost_key(facts.view))
        # These name w and b, so they wait until any u has been defined.
        self.named = model, *readouts[:2], self.bowl.floor, self.bowl.post
        self.opening.show(self.opening.line, readouts[2], cost)
        self.add(*(part for part in self.bowl.parts if part not in self.named), self.marble)
        if not facts.view.units.changed:
            self.add(*self.named)
        self.ask_the_way_down()
        self.cut_a_slice()
        self.read_the_tangent()
        self.find_the_lever_arms()
        self.grow_one_square()
        self.weight_the_errors()
        self.raise_the_intercept()
        self.draw_the_gradient()

    def ask_the_way_down(self) -> None:
        start, tilted, lifted = self.facts.start, self.facts.tilted, self.facts.lifted

        def circling(share: float) -> Line:
            reach = 0.6 * sin(tau * share / 2)
            w = mix(start.w, tilted.w, reach * cos(1.5 * tau * share))
            b = mix(start.b, lifted.b, reach * sin(1.5 * tau * share))
            return Line(w, b) if share < 1 else start

        with self.beat(
            say(
                "puzzle",
                "This line's errors in {y_name} give it a cost @J, the marble's height. "
                "Which way is down?",
                y_name=self.view.names.y.name,
            ),
            say("puzzle_shown", "A line wobbles over the dots, as a marble circles on the cost."),
        ) as seconds:
            self.play(self.opening.gaps.reveal(1.5), self.guess.along(circling, 0.92 * seconds))
        explain_any_rescaling(self, self.plot)
        self.add(*self.ruler)
        self.add(*self.named)

    def cut_a_slice(self) -> None:
        self.set_slice(self.facts.slice_view, _PANEL)
        positive, negative = self.facts.slice_view.either_side
        with self.beat(
            say(
                "slice",
                "Each floor point is a line. Change only its slope @w, and @J follows a parabola.",
            ),
            say("slice_shown", "An upright sheet cuts the surface. The marble swings along it."),
            teaches="slice",
        ) as seconds:
            self.play(self.cut_the_bowl())
            self.visit(negative, positive, run_time=0.36 * seconds)

    def read_the_tangent(self) -> None:
        chart, view = self.chart, self.facts.slice_view
        high = view.either_side[0]
        low = mix(high, view.cut.lowest, 0.5)
        nudged = Guess(low)
        triangle = rise_over_run(chart, nudged, high)
        ratio = cost_per_nudge(chart, nudged, high, self.view.digits.significant)
        with self.beat(
            say(
                "partial",
                "Nudge @w. The extra cost per tiny nudge is the curve's tilt: "
                "the partial derivative, ∂@J/∂@w.",
            ),
            say(
                "partial_shown",
                "A nudge brings a rise in cost. As it shrinks, their ratio settles.",
            ),
        ):
            self.play(self.lift_the_slice(), self.guess.move_to(low), run_time=1.2)
            self.play(chart.ball.reveal(0.3), triangle.reveal(1.6), self.guess.move_to(high, 1.6))
            self.play(ratio.appear(0.6))
            self.play(nudged.move_to(Line(high.w + (low.w - high.w) / 10**6, high.b), 2.4))
            self.play(vanish(triangle, ratio, run_time=0.3))
            self.play(chart.tangent.reveal(0.6), chart.readout.appear(0.6))

    def find_the_lever_arms(self) -> None:
        facts, plot = self.facts, self.plot
        self.marks = prediction_marks(plot, self.guess)
        self.play(self.guess.move_to(facts.start, 0.7), self.dim_the_gaps(), self.marks.reveal(0.7))
        alike, ends = say("alike", "All move alike"), say("ends", "Those at both ends")
        left, right = say("leftmost", "The leftmost"), say("rightmost", "The rightmost")
        caption = say(
            "lever_arm",
            "The line pivots at @x = 0, so the farthest prediction moves most. "
            "A dot's @x is its lever arm.",
        )
        choices, answer = [alike, left, right], right if facts.moves_most[1] else left
        if len({abs(x) for x, _ in self.view.points}) == 1:
            answer = alike
            caption = say(
                "equal_arms",
                "A dot's @x is its lever arm. Here the arms are equally long, so all move alike.",
            )
        elif all(facts.moves_most):
            choices, answer = [alike, ends], ends
        question = say(
            "which_moves",
            "Let's get that tilt from the dots. Raise @w: which prediction moves most?",
        )
        self.ask(question, choices, answer)
        self.shifts = prediction_shifts(plot, facts.start, self.guess, "slope")
        self.arms = lever_arms(plot, facts.start)
        tangent = self.chart.tangent, self.chart.readout
        with self.beat(
            caption,
            say("lever_arm_shown", "The line swings. Arrows show how far each prediction moves."),
            id="lever_arm",
            answers=True,
        ) as seconds:
            self.arms.drawn.value = 0
            swing = self.guess.move_to(facts.tilted, 0.48 * seconds)
            self.play(appear(self.shifts, self.arms, run_time=0.3), swing, vanish(*tangent))
            self.play(self.arms.reveal(0.3 * seconds))

    def grow_one_square(self) -> None:
        facts = self.facts
        self.square = square = GrowingSquare(facts, self.plot, self.guess, _PANEL)
        with self.beat(
            say(
                "one_square",
                "Take one dot. Its error, {error}, puts this square into the cost.",
                error=error_formula(facts),
            ),
            say("square_shown", "One error leaves the plot, enlarged, and sweeps out a square."),
        ) as seconds:
            leaving = vanish(*self.chart.figures, self.shifts, self.arms, self.marks)
            self.arms = lever_arms(self.plot, facts.start, [facts.example])
            self.play(leaving, self.guess.move_to(facts.start, 0.7), self.arms.appear())
            self.play(square.square.reveal(0.35 * seconds))
            self.play(square.names.appear())
        with self.beat(
            say(
                "strips",
                "Nudge @w, and the error grows by @x times the nudge. The square gains two strips.",
            ),
            say("strips_shown", "As the line tilts, the square gains two strips and a corner."),
        ) as seconds:
            self.play(square.strips.appear(1.5), self.guess.move_to(facts.nudged, 0.9 * seconds))
        with self.beat(
            say(
                "tiny_nudge",
                "For a tiny nudge, the corner hardly counts. Only the strips do.",
            ),
            say("tiny_nudge_shown", "The nudge shrinks, and the corner all but vanishes."),
        ) as seconds:
            shrink = self.guess.move_to(mix(facts.start, facts.nudged, 0.12), 0.8 * seconds)
            self.play(shrink, square.growth.reveal(0.35 * seconds))
        with self.beat(
            say(
                "per_nudge", "Divide by the nudge. That leaves twice the error times its lever arm."
            ),
            say("per_nudge_shown", "Both sides are divided by the nudge, which cancels."),
        ):
            strokes = struck_out(square.divided, "times", "over")
            self.play(square.divided.take_over_from(square.growth, run_time=1))
            self.play(strokes.reveal(2))
            self.play(strokes.vanish(0.3), square.rate.take_over_from(square.divided, run_time=1))

    def weight_the_errors(self) -> None:
        facts, growth = self.facts, self.square.rate
        convention = self.view.cost.convention
        self.bars = bars = ErrorBars(facts, self.plot, _BARS)
        with self.beat(
            say("weighted", "So we take every dot's error, and multiply it by its lever arm."),
            say("weighted_shown", "The errors line up as bars, and each is stretched by its @x."),
        ) as seconds:
            back = self.guess.move_to(facts.start, 0.4), self.opening.gaps.dim_to(1, 0.4)
            self.play(vanish(*self.square.figures, self.arms), *back)
            self.play(bars.bars.reveal(0.4 * seconds))
            self.play(bars.names.appear(0.9), bars.weighted.to(1, 0.45 * seconds))
        both_knobs = [derivative(facts, knob) for knob in "wb"]
        self.by_w, self.by_b = aligned_equations(both_knobs, [_BY_W, _BY_B], Size.HEADING)
        self.key = footnote(say("sum_key", "Σ: the sum over all @m dots"), _SUM_KEY)
        if halved := convention.cost == "half-mse":
            caption = say(
                "averaged",
                "Average them, as @J does. The half in @J cancels our 2.",
            )
        else:
            caption = say("summed", "Their sum gives ∂@J/∂@w, with a 2 for the two strips.")
        with self.beat(
            caption,
            say("summed_shown", "The bars even out at their mean, over the derivative's formula."),
            id="summed",
        ) as seconds:
            level = bars.levelled.to(1, 1.5), bars.mean.reveal(1.5), self.key.appear()
            if halved:
                both = Formula(uncancelled(facts), _BY_W, Size.HEADING)
                strokes = struck_out(both, "half", "two")
                self.play(*level, both.take_over_from(growth, run_time=1))
                self.play(strokes.reveal(0.4 * seconds))
                self.play(strokes.vanish(0.3), self.by_w.take_over_from(both, run_time=0.8))
            else:
                self.play(*level, self.by_w.take_over_from(growth, run_time=1.5))
            self.wait(1)
        if convention.sign < 0:
            caption = say("minus", "Raising a prediction lowers its error, hence the minus.")
            with self.beat(caption) as seconds:
                self.visit(facts.lifted, facts.start, run_time=0.45 * seconds)
        else:
            self.check_against_the_tangent()

    def check_against_the_tangent(self) -> None:
        chart = TangentChart(self.facts.slice_view, _BARS, self.guess, self.view.digits.significant)
        bars = self.bars.figures
        with self.beat(
            say("same_tilt", "That is our curve's tilt again, found from the dots alone."),
            say("same_tilt_shown", "The parabola returns, and its tangent has the same value."),
        ) as seconds:
            self.play(vanish(*bars))
            self.play(appear(chart, chart.curve, chart.ball))
            self.play(chart.tangent.reveal(0.45 * seconds), chart.readout.appear())
        self.play(vanish(*chart.figures, self.key, run_time=0.3))
        self.play(appear(*bars, run_time=0.3))

    def raise_the_intercept(self) -> None:
        facts, bars = self.facts, self.bars
        # The bars are the start's errors, so the line goes back and leaves its arrows.
        raised = Guess(facts.start)
        shifts = prediction_shifts(self.plot, facts.start, raised, "intercept")
        self.ghost = self.plot.ghost(facts.lifted)
        with self.beat(
            say(
                "intercept",
                "Raising @b lifts all predictions alike. Each lever arm is 1, "
                "so the plain errors give ∂@J/∂@b.",
            ),
            say("intercept_shown", "The line lifts by equal arrows. The bars are errors again."),
            teaches="lever arm",
        ) as seconds:
            lift = (each.move_to(facts.lifted, 0.35 * seconds) for each in (self.guess, raised))
            self.play(
                shifts.appear(0.3),
                self.dim_the_gaps(),
                *lift,
                bars.levelled.to(0),
                bars.weighted.to(0, 0.35 * seconds),
            )
            self.add(self.ghost)
            back = self.guess.move_to(facts.start, 0.3 * seconds), self.opening.gaps.dim_to(1)
            self.play(*back, self.by_b.grow_from(self.by_w))
        self.shifts = shifts

    def draw_the_gradient(self) -> None:
        facts, digits = self.facts, self.view.digits
        slot = _MAP if self.style.notation == "theta" else _PANEL
        above = VectorMap(
            self.view.cost, facts.close_up, slot, facts.start, facts.uphill, facts.downhill
        )
        by_w, by_b = map(digits.eq, facts.gradient)
        parts = above.components(f"∂@J/∂@w {by_w}", f"∂@J/∂@b {by_b}")
        gradient = above.vector("@gradJ", "text")
        way = above.turned_round("−@gradJ", "line")
        heights = above.heights(above.labels)
        with self.beat(
            say(
                "gradient",
                "Seen from above, each tilt is an arrow along its axis. "
                "Together they make the gradient, @gradJ.",
            ),
            say("gradient_shown", "On a contour map, an arrow along each axis, and their sum."),
            teaches="gradient",
        ) as seconds:
            leaving = vanish(*self.bars.figures, self.shifts, self.ghost, self.key)
            self.play(leaving, *self.gather_the_formulas())
            self.play(appear(above, above.rings, heights, above.marble(self.guess)))
            self.play(parts.reveal(0.3 * seconds))
            self.play(gradient.reveal(0.26 * seconds))
        with self.beat(
            say(
                "downhill",
                "The gradient points uphill. So we step the opposite way, and look again.",
            ),
            say("downhill_shown", "The marble moves against the arrow, and the cost falls."),
        ) as seconds:
            uphill = self.guess.move_to(mix(facts.start, facts.uphill, 0.5), 0.3 * seconds)
            self.play(parts.vanish(), uphill)
            self.play(way.reveal(0.3 * seconds), self.guess.move_to(facts.start, 0.3 * seconds))
            self.visit(facts.downhill, run_time=0.35 * seconds)

    def dim_the_gaps(self) -> Animation:
        return self.opening.gaps.dim_to(0.2)

    def gather_the_formulas(self) -> list[Animation]:
        """Clears the two derivatives. In θ notation they merge into one, under the map."""
        old, slots = (self.by_w, self.by_b), _FORMULAS.columns(2)
        if self.style.notation == "theta":
            either = Formula(either_derivative(self.facts), slots[0], Size.HEADING)
            words = say("arm_key", "@xij: the lever arm of dot @i for @thetaj")
            key: Figure = Paragraph(words, slots[1], Size.NOTE, colour="muted")
            return [either.take_over_from(*old, run_time=0.7), key.appear()]
        return [vanish(*old)]
