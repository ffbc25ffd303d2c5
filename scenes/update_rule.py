"""UpdateRule: why each parameter subtracts its derivative, and why both change together."""

from fractions import Fraction
from itertools import pairwise

from manim import Animation

from costbowl.core.facts.update_rule import SlopeStep, UpdateRuleFacts
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, RIGHT_PANEL, ROW, Size
from costbowl.scenes.drawings.update_rule import amount, rule_with, step_arrow, worked
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.slice_chart import TangentChart
from costbowl.scenes.parts.charts.vector_map import RingMap, VectorMap
from costbowl.scenes.parts.sequences.plot_clip import PlotClip
from costbowl.scenes.parts.sequences.rescaling import explain_any_rescaling
from costbowl.scenes.parts.shapes import card
from costbowl.scenes.parts.surface.contour_map import LARGE_STAR
from costbowl.scenes.parts.text.formula import Formula, footnote
from costbowl.scenes.parts.text.legend import MODEL, cost_key, legend
from costbowl.scenes.parts.text.rule import update
from costbowl.scenes.parts.text.units_legend import below_units_legend

say = messages("UpdateRule")

_MARKED_HOPS = 3
_MARGIN = GUTTER / 4


def _rate_key(rate: Fraction) -> str:
    return say("rate_key", "learning rate @alpha {rate}", rate=f"= {written(rate)}")


class UpdateRule(PlotClip[UpdateRuleFacts]):
    """Each parameter steps against its partial derivative, and both step from their old values."""

    def construct(self) -> None:
        facts = self.facts
        self.set_stage(facts.view, facts.from_the_right.old)
        self.top, self.below = below_units_legend(RIGHT_PANEL, self.view).split_top(2 * ROW)
        self.rule_slot, self.key_slot = self.top.columns((6, 5))
        self.sum_slot, chart = self.below.split_top(1.2 * ROW)
        self.chart = TangentChart(facts.slice_view, chart, self.guess, self.view.digits.significant)
        lines = facts.added.new, facts.slice_view.cut.lowest, *facts.run.exact, facts.run[-1]
        model, cost = legend(MODEL, cost_key(facts.view))
        *knobs, height = self.readouts_for([*lines, *facts.tour])
        self.opening.show(self.opening.line, height, cost, self.chart.ball)
        # These name w and b, so they wait until any u has been defined.
        self.named = model, *knobs, self.chart
        if not facts.view.units.changed:
            self.add(*self.named)
        self.shown: list[Figure] = []
        self.trace_the_parabola()
        self.size_the_step()
        self.add_then_subtract()
        self.repeat_to_the_bottom()
        self.read_the_map()
        self.step_on_the_map()
        self.descend()

    def trace_the_parabola(self) -> None:
        chart, left = self.chart, self.facts.added.old
        with self.beat(
            say(
                "puzzle",
                "This line's errors in {y_name} give it a cost @J, which changes with its slope. "
                "What rule finds the bottom?",
                y_name=self.view.names.y.name,
            ),
            say("puzzle_shown", "As the line tilts, a marble moves along a parabola of its cost."),
        ) as seconds:
            self.play(
                self.opening.gaps.reveal(1.5),
                chart.curve.appear(2),
                self.guess.move_to(self.facts.added.new, 0.6 * seconds),
            )
            self.visit(left, run_time=0.3 * seconds)
        explain_any_rescaling(self, self.plot)
        self.add(*self.named)
        with self.beat(
            say(
                "tilt",
                "Suppose we only know the tilt under the marble: the derivative ∂@J/∂@w. "
                "It is negative: @J falls to the right.",
            ),
            say("tilt_shown", "The parabola fades, and leaves a tangent that falls to the right."),
        ) as seconds:
            self.play(
                chart.curve.dim_to(0.25, 0.4 * seconds),
                chart.tangent.reveal(0.7 * seconds),
                chart.readout.appear(2),
            )

    def size_the_step(self) -> None:
        facts, rate = self.facts, self.facts.slice_run.rate
        self.rule = Formula(rule_with('"?"'), self.rule_slot)
        self.becomes = footnote(say("becomes", "Read := as “becomes”"), self.key_slot)
        self.amount = Formula(amount(facts.added, rate), self.sum_slot, Size.HEADING)
        self.wrong, self.right = (
            step_arrow(self.chart, step.old, step.new) for step in (facts.added, facts.subtracted)
        )
        with self.beat(
            say(
                "rate",
                "Each step of @w will be this tilt times a number @alpha, the learning rate. "
                "Say @alpha {rate}.",
                rate=f"= {written(rate)}",
            ),
            say(
                "rate_shown", "A rule with its sign missing, and an arrow each way from the marble."
            ),
        ) as seconds:
            self.play(self.amount.reveal(0.3 * seconds))
            arrows = (arrow.reveal(0.5 * seconds) for arrow in (self.wrong, self.right))
            self.play(appear(self.rule, self.becomes), *arrows)

    def add_then_subtract(self) -> None:
        facts, chart = self.facts, self.chart
        add, subtract = say("add_it", "Add it to @w"), say("subtract_it", "Subtract it from @w")
        question = say("which_sign", "To go downhill, what should we do with this negative amount?")
        self.ask(question, [add, subtract], subtract)
        with self.beat(
            say(
                "adding",
                "Try adding it. Adding a negative number lowers @w, and the marble climbs.",
            ),
            say("adding_shown", "The marble steps left and up, and the line leaves the dots."),
        ) as seconds:
            self.play(
                self.change_the_rule(rule_with("+")),
                vanish(self.right, self.amount),
                chart.curve.dim_to(1),
            )
            self.take(facts.added, 0.7 * seconds, "+")
        with self.beat(
            say(
                "subtracting",
                "So we go back and subtract it. That raises @w, and the marble goes down.",
            ),
            say(
                "subtracting_shown", "The marble steps right and down, and the line nears the dots."
            ),
            answers=True,
        ) as seconds:
            back = self.guess.move_to(facts.subtracted.old, 1), vanish(self.wrong, *self.shown)
            self.play(self.change_the_rule(update("w")), *back, vanish(self.becomes))
            self.take(facts.subtracted, 0.6 * seconds)
        with self.beat(
            say(
                "other_side",
                "On the other side the derivative is positive, so the same rule lowers @w: "
                "downhill again.",
            ),
            say(
                "other_side_shown", "From the right of the bottom, the marble steps left and down."
            ),
        ) as seconds:
            # A cut, so that the negative side is never seen under this caption.
            self.remove(*self.shown)
            chart.held.value = None
            self.guess.place(facts.from_the_right.old)
            self.play(chart.ball.reveal(1.2), chart.tangent.reveal(1.2))
            self.take(facts.from_the_right, 0.68 * seconds)

    def repeat_to_the_bottom(self) -> None:
        facts, chart = self.facts, self.chart
        working, arrow = self.shown
        steps = zip(facts.slice_run.exact[1:], facts.slice_run.exact[2:], strict=False)
        with self.beat(
            say(
                "repeat",
                "Repeat, and the steps shrink with the tilt. "
                "At the bottom the derivative is 0, so @w stops.",
            ),
            say(
                "repeat_shown", "Ever shorter steps lead to the bottom, where the tangent is level."
            ),
        ) as seconds:
            chart.held.value, self.shown = None, [arrow]
            self.remove(working)
            for old, new in steps:
                self.shown.append(arrow := step_arrow(chart, old, new))
                self.play(arrow.reveal(0.15 * seconds), self.guess.move_to(new, 0.15 * seconds))
            self.visit(facts.at_rest.old, run_time=0.15 * seconds)
            self.shown.append(working := self.working_of(facts.at_rest))
            self.play(working.reveal(0.2 * seconds))

    def read_the_map(self) -> None:
        facts, run = self.facts, self.facts.run
        self.whole = whole = RingMap(self.view.cost, facts.window, self.below)
        whole.star_radius = LARGE_STAR
        # The marble's tour and its descent each get labels that are out of its way.
        descent = facts.trail
        trail = list(pairwise(map(whole.point_of, descent)))
        toured = whole.heights(whole.placer(facts.tour))
        self.heights = whole.heights(whole.placer(descent, trail))
        self.wide: list[Figure] = [whole, whole.rings, whole.marble(self.guess)]
        with self.beat(
            say(
                "rings",
                "Now let the intercept @b change too. Each point of this map is a line, "
                "and each ring joins lines of equal cost.",
            ),
            say("rings_shown", "The marble slides along a contour, and the cost does not change."),
        ) as seconds:
            leaving = vanish(*self.chart.figures, *self.shown)
            self.play(leaving, self.guess.move_to(run[0], 0.7))
            self.play(appear(*self.wide, toured))
            self.play(self.guess.along(facts.on_the_ring, 0.8 * seconds))
        self.remove(toured)

    def step_on_the_map(self) -> None:
        facts, run = self.facts, self.facts.run
        above = self.above = VectorMap(
            self.view.cost, facts.close_up, self.whole.panel, run[0], facts.uphill, run[1]
        )
        box = self.top.inset(GUTTER, _MARGIN, GUTTER, _MARGIN)
        slots = self.view.digits.in_order(*box.grown(-_MARGIN).columns(2))
        by_w, by_b = (Formula(update(knob), slot) for knob, slot in zip("wb", slots, strict=True))
        key = footnote(_rate_key(run.rate), above.panel.columns((2, 3))[1].split_top(NOTE_ROW)[0])
        parts = above.components("@alpha ∂@J/∂@w", "@alpha ∂@J/∂@b")
        vector, step = (
            above.vector("@alpha@gradJ", "text"),
            above.turned_round("−@alpha@gradJ", "line"),
        )
        self.close: list[Figure] = [above, above.rings, above.marble(self.guess)]
        self.arrows = vector, step, above.heights(above.labels)
        caption = say(
            "uphill",
            "Look closer. The two derivatives make one arrow, the gradient @gradJ, "
            "which points uphill. We scale it by @alpha.",
        )
        if run.rate != facts.slice_run.rate:
            caption += " " + say("new_rate", "Now @alpha {rate}.", rate=f"= {written(run.rate)}")
        shows = say("uphill_shown", "Close to the marble, two arrows add up to one, uphill.")
        with self.beat(caption, shows, id="uphill") as seconds:
            self.remove(*self.wide)
            zoom = self.whole.zoom_to(above, self.guess)
            self.play(key.appear(1.2), zoom.reveal(1.4))
            self.remove(zoom).add(*self.close, self.arrows[-1])
            self.play(parts.reveal(0.25 * seconds))
            self.play(vector.reveal(0.25 * seconds))
        with self.beat(
            say(
                "both_rules",
                "We subtract for both @w and @b. That turns the arrow round, into a step downhill.",
            ),
            say(
                "both_rules_shown", "A box holds both rules. The arrow turns, and the marble steps."
            ),
            teaches="update",
        ) as seconds:
            self.remove(self.rule)
            rules = by_w.appear(1.2), by_b.reveal(1.2)
            self.play(*rules, card(box, "rate").appear(1.2), parts.vanish())
            self.play(step.reveal(0.35 * seconds))
            self.guess.start(run)
            self.play(self.guess.hop(0.3 * seconds))

    def descend(self) -> None:
        run, whole = self.facts.run, self.whole
        caption = say(
            "descent",
            "Each derivative depends on both @w and @b, so we change them together. "
            "Repeat, and that is gradient descent.",
        )
        if not self.facts.converges:
            caption += " " + say("unsettled", "At this @alpha it never settles.")
        with self.beat(
            caption,
            say("descent_shown", "On the wider map the marble steps on, and the line follows it."),
            id="descent",
        ) as seconds:
            self.remove(*self.close, *self.arrows)
            self.play((zoom := self.above.zoom_to(whole, self.guess)).reveal(1.4))
            self.remove(zoom).add(*self.wide, self.heights)
            for _ in range(min(_MARKED_HOPS, run.steps - 1)):
                self.play(self.guess.hop(0.12 * seconds))
            if self.guess.step < run.steps:
                self.play(self.guess.roll_to(run.steps, 0.5 * seconds))
            self.wait(0.6)

    def take(self, step: SlopeStep, seconds: float, sign: str = "−") -> None:
        """Fills in the rule, and takes the step. The tangent stays where the step began."""
        working, self.chart.held.value = self.working_of(step, sign), step.old
        arrow = step_arrow(self.chart, step.old, step.new, "warning" if sign == "+" else "rate")
        self.play(working.reveal(0.25 * seconds))
        self.play(arrow.reveal(0.6 * seconds), self.guess.move_to(step.new, 0.6 * seconds))
        self.shown = [working, arrow]

    def working_of(self, step: SlopeStep, sign: str = "−") -> Formula:
        return Formula(worked(step, self.facts.slice_run.rate, sign), self.sum_slot, Size.HEADING)

    def change_the_rule(self, markup: str) -> Animation:
        old, self.rule = self.rule, Formula(markup, self.rule_slot)
        return self.rule.take_over_from(old, run_time=0.9)
