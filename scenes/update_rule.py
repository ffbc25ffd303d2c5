"""UpdateRule: why each parameter subtracts its derivative, and why both change together."""

from fractions import Fraction

from manim import Animation

from costbowl.core.facts.update_rule import SlopeStep, UpdateRuleFacts
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import GUTTER, NOTE_ROW, RIGHT_PANEL, ROW, Size
from costbowl.scenes.drawings.update_rule import mistaken_route, rule_with, step_arrow, worked
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.engine.knob import linear, mix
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
        keys = legend(MODEL, cost_key(facts.view))
        self.opening.show(self.opening.line, self.opening.gaps, *self.readouts_for(lines), *keys)
        self.add(self.chart, self.chart.ball)
        self.shown: list[Figure] = []
        self.trace_the_parabola()
        self.size_the_step()
        self.add_then_subtract()
        self.repeat_to_the_bottom()
        self.read_the_map()
        self.step_on_the_map()
        self.change_the_intercept_first()
        self.descend()

    def trace_the_parabola(self) -> None:
        chart, left = self.chart, self.facts.added.old
        with self.beat(
            say(
                "puzzle",
                "As the slope @w changes, the cost @J of predicting {y_name} follows a parabola. "
                "What rule finds its bottom?",
                y_name=self.view.names.y.name,
            ),
            say("puzzle_shown", "As the line tilts, a marble moves along a parabola of its cost."),
        ) as seconds:
            self.play(
                chart.curve.appear(2), self.guess.move_to(self.facts.added.new, 0.6 * seconds)
            )
            self.visit(left, run_time=0.3 * seconds)
        explain_any_rescaling(self, self.plot)
        with self.beat(
            say(
                "tilt",
                "Suppose we only know the tilt under the marble: the derivative ∂@J/∂@w. "
                "Here it is negative.",
            ),
            say("tilt_shown", "The parabola fades, and leaves a tangent that falls to the right."),
        ) as seconds:
            self.play(chart.curve.dim_to(0.25, 0.4 * seconds), chart.tangent.reveal(0.6 * seconds))
            self.play(chart.readout.appear(1))

    def size_the_step(self) -> None:
        facts, rate = self.facts, self.facts.slice_run.rate
        self.rule = Formula(rule_with('"?"'), self.rule_slot)
        keys = say("becomes", "Read := as “becomes”"), _rate_key(rate)
        rows = self.key_slot.inset(top=ROW / 3, bottom=ROW / 3).rows(2)
        self.becomes, self.key = map(footnote, keys, rows)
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
            tilt = self.chart.readout.box.middle
            self.play(self.rule.grow_from(partial=tilt, run_time=0.3 * seconds))
            arrows = (arrow.reveal(0.5 * seconds) for arrow in (self.wrong, self.right))
            self.play(appear(self.becomes, self.key), *arrows)

    def add_then_subtract(self) -> None:
        facts, chart = self.facts, self.chart
        add, subtract = say("add_it", "Add it to @w"), say("subtract_it", "Subtract it from @w")
        question = say("which_sign", "To go downhill, what should we do with that amount?")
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
                vanish(self.right, self.key),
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
            self.play(self.change_the_rule(update("w")), *back)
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
            chart.held = None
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
            chart.held, self.shown = None, [arrow]
            self.remove(working)
            for old, new in steps:
                self.shown.append(arrow := step_arrow(chart, old, new))
                self.play(arrow.reveal(0.15 * seconds), self.guess.move_to(new, 0.15 * seconds))
            self.visit(facts.at_rest.old, run_time=0.15 * seconds)
            self.shown.append(working := self.working_of(facts.at_rest))
            self.play(working.reveal(0.2 * seconds))

    def read_the_map(self) -> None:
        facts = self.facts
        self.whole = whole = RingMap(self.view.cost, facts.window, self.below)
        self.wide: list[Figure] = [whole, whole.rings, whole.marble(self.guess)]
        with self.beat(
            say(
                "rings",
                "Now let the intercept @b change too. "
                "On this map, @J is the same all along each ring.",
            ),
            say("rings_shown", "The marble slides along a contour, and the cost does not change."),
        ) as seconds:
            self.play(vanish(*self.chart.figures, *self.shown), self.guess.move_to(facts.run[0], 1))
            self.play(appear(*self.wide))
            for start, end in ((0, 1), (1, -1), (-1, 0)):
                self.slide_on_the_ring(start, end, 0.18 * seconds * abs(end - start))

    def step_on_the_map(self) -> None:
        facts, run = self.facts, self.facts.run
        above = self.above = VectorMap(
            self.view.cost, facts.close_up, self.whole.panel, run[0], run[1]
        )
        self.close: list[Figure] = [above, above.rings, above.marble(self.guess)]
        box = self.top.inset(GUTTER, _MARGIN, GUTTER, _MARGIN)
        slots = self.view.digits.in_order(*box.grown(-_MARGIN).columns(2))
        by_w, by_b = (Formula(update(knob), slot) for knob, slot in zip("wb", slots, strict=True))
        key = footnote(
            _rate_key(run.rate), above.panel.columns((1, 3, 1))[1].split_top(NOTE_ROW)[0]
        )
        self.parts = above.components("−@alpha ∂@J/∂@w", "−@alpha ∂@J/∂@b")
        self.vector = above.vector("−@alpha@gradJ", "line")
        caption = say(
            "both_rules",
            "We give @b the same rule. The two changes make one step, against the gradient @gradJ.",
        )
        if run.rate != facts.slice_run.rate:
            caption += " " + say("new_rate", "Now @alpha {rate}.", rate=f"= {written(run.rate)}")
        with self.beat(
            caption,
            say(
                "both_rules_shown",
                "A box holds both rules. Two arrows add up to the marble's step.",
            ),
            id="both_rules",
            teaches="update",
        ) as seconds:
            rules = by_w.take_over_from(self.rule), by_b.grow_from(self.rule)
            keys = self.becomes.vanish(), key.appear(1.2)
            self.remove(*self.wide)
            zoom = self.whole.zoom_to(above, self.guess)
            self.play(*rules, *keys, card(box, "rate").appear(1.2), zoom.reveal(1.6))
            self.remove(zoom).add(*self.close)
            self.play(self.parts.reveal(0.4 * seconds))
            self.guess.start(run)
            self.play(self.vector.reveal(0.3 * seconds), self.guess.hop(0.3 * seconds))

    def change_the_intercept_first(self) -> None:
        self.route = mistaken_route(self.above, self.facts.mistaken)
        cause = say(
            "b_too_soon", "If we changed @b first, we would measure ∂@J/∂@w at the wrong place."
        )
        if self.facts.mistake_shows:
            effect = say("misses", "The step would miss the arrow's tip.")
        else:
            effect = say("harmless", "Here that happens to do little harm.")
        with self.beat(
            f"{cause} {effect}",
            say("mistake_shown", "A dashed route changes the intercept, then the slope."),
        ) as seconds:
            self.play(self.parts.vanish())
            self.play(self.route.reveal(0.78 * seconds, linear))

    def descend(self) -> None:
        run, whole = self.facts.run, self.whole
        whole.star_radius = LARGE_STAR
        caption = say(
            "descent",
            "So we find both derivatives, change both together, and repeat. "
            "That is gradient descent.",
        )
        if not self.facts.converges:
            caption += " " + say("unsettled", "At this @alpha it never settles.")
        with self.beat(
            caption,
            say("descent_shown", "On the wider map the marble steps on, and the line follows it."),
            id="descent",
        ) as seconds:
            self.play(vanish(self.vector, self.route))
            self.remove(*self.close)
            self.play((zoom := self.above.zoom_to(whole, self.guess)).reveal(1.4))
            self.remove(zoom).add(*self.wide, whole.star)
            for _ in range(min(_MARKED_HOPS, run.steps - 1)):
                self.play(self.guess.hop(0.14 * seconds))
            if self.guess.step < run.steps:
                self.play(self.guess.roll_to(run.steps, 0.55 * seconds))
            self.wait(0.6)

    def slide_on_the_ring(self, start: float, end: float, seconds: float) -> None:
        on_the_ring = self.facts.on_the_ring
        self.play(self.guess.along(lambda share: on_the_ring(mix(start, end, share)), seconds))

    def take(self, step: SlopeStep, seconds: float, sign: str = "−") -> None:
        """Fills in the rule, and takes the step. The tangent stays where the step began."""
        working, self.chart.held = self.working_of(step, sign), step.old
        arrow = step_arrow(self.chart, step.old, step.new, "warning" if sign == "+" else "rate")
        self.play(working.reveal(0.4 * seconds))
        self.play(arrow.reveal(0.6 * seconds), self.guess.move_to(step.new, 0.6 * seconds))
        self.shown = [working, arrow]

    def working_of(self, step: SlopeStep, sign: str = "−") -> Formula:
        return Formula(worked(step, self.facts.slice_run.rate, sign), self.sum_slot, Size.HEADING)

    def change_the_rule(self, markup: str) -> Animation:
        old, self.rule = self.rule, Formula(markup, self.rule_slot)
        return self.rule.take_over_from(old, run_time=0.9)
