from costbowl.core.facts.update_rule import UpdateRuleFacts
from costbowl.core.maths.descending.verdicts import Verdict
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import written
from costbowl.scenes.base.stage import GUTTER, LEFT_SIDE, RIGHT_PANEL, STAGE, Size
from costbowl.scenes.drawings.update_rule import HopMap, landings, step_arrow, worked
from costbowl.scenes.engine.figure import Figure, appear, vanish
from costbowl.scenes.parts.charts.slice_chart import TangentChart
from costbowl.scenes.parts.sequences.slice_clip import SliceClip
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.rule import BoxedRule, update
from costbowl.scenes.parts.text.units_legend import below_units_legend

say = messages("UpdateRule")

_WORKING, _CHART = STAGE.columns((6, 5), GUTTER)
_, _FIRST_ROW, _SUM, _ = _WORKING.rows((1, 2, 1.5, 1.5))
_RULE, _TABLE = LEFT_SIDE.rows((7, 5))
_CASES = (
    say("positive", "A positive derivative is subtracted, so @w steps to the left."),
    say("negative", "Subtracting a negative derivative moves @w to the right."),
    say("zero", "At the bottom the derivative is 0, so @w stays put."),
)


def _verdict(facts: UpdateRuleFacts) -> str:
    assessment, view = facts.assessment, facts.view
    cost = view.digits.cost.eq(view.cost(facts.hop[1]))
    if assessment.verdict is Verdict.STILL:
        return say("still", "Here both derivatives are 0, so the marble stays put.")
    if assessment.downhill:
        step = say("lowers", "This step lowers @J.")
    elif assessment.leaves:
        step = say("leaves", "The marble flies over the rim, to @J {cost}.", cost=cost)
    else:
        step = say("does_not_lower", "This step does not lower @J.")
    repeated = {
        Verdict.DIVERGES: say("diverges", "Our @alpha is too large, and repeated steps diverge."),
        Verdict.ENDLESS: say("endless", "Our @alpha is too large, and the steps never converge."),
    }.get(assessment.verdict, say("converges", "Repeated steps converge to the bottom."))
    return f"{step} {repeated}"


class UpdateRule(SliceClip[UpdateRuleFacts]):
    """Each parameter steps against its partial derivative, and both step from their old values."""

    def construct(self) -> None:
        facts = self.facts
        self.rule = BoxedRule(_RULE, facts.view.digits, Size.LARGE)
        self.table = landings(facts, _TABLE)
        self.open_on_the_cut(facts.view, facts.window, facts.slice_view.cut)
        self.assemble_the_rule()
        self.try_three_partials()
        self.hop_on_the_surface()
        self.compare_the_two_orders()

    def assemble_the_rule(self) -> None:
        self.chart = chart = TangentChart(self.facts.slice_view, _CHART, self.guess)
        bare, self.scaled = (
            Formula(update("w", by), _FIRST_ROW, Size.HUGE) for by in (False, True)
        )
        with self.beat(
            say("partial", "The partial derivative ∂@J/∂@w is how fast @J rises with @w."),
            say("partial_shown", "The parabola leaves the surface. A tangent touches it."),
            recalls="gradient",
        ):
            self.play(vanish(*self.bowl_side), chart.lift_from(self.bowl))
            self.play(chart.show_tangent())
        with self.beat(
            say("subtract", "We want @J to fall, so we subtract ∂@J/∂@w. Read := as “becomes”."),
            say("subtract_shown", "The derivative flies from the tangent into a formula."),
        ):
            self.play(vanish(*self.data_side))
            knob, marble = chart.area.at(0.5, 1.1), chart.point_of(self.guess.line)
            self.play(bare.grow_from(new=knob, old=knob, partial=marble, run_time=1.6))
        rate = f"= {written(self.facts.hop.rate)}"
        with self.beat(
            say("rate", "A learning rate sets the size of the step. Here @alpha {rate}.", rate=rate)
        ):
            self.play(self.scaled.take_over_from(bare))

    def try_three_partials(self) -> None:
        shown: list[Figure] = []
        for case, caption in zip(self.facts.cases, _CASES, strict=True):
            sum_ = Formula(worked(self.facts, case), _SUM)
            arrow = step_arrow(self.chart, case.old, case.new)
            too_far = say("too_far", "It lands too far, and higher up.")
            with self.beat(
                f"{caption} {too_far}" if case.lands_higher else caption,
                say("case_shown", "The rule is filled in, and the marble takes that step."),
            ):
                self.chart.held = None
                self.play(self.guess.move_to(case.old, 0.9), *(each.vanish() for each in shown))
                self.play(sum_.grow_from(self.scaled, run_time=1))
                self.wait(0.6)
                self.chart.held = case.old
                self.play(arrow.reveal(), self.guess.move_to(case.new, 1))
                self.wait(0.4)
            shown = [sum_, arrow]
        self.play(vanish(*shown), vanish(*self.chart.figures, run_time=0.3))

    def hop_on_the_surface(self) -> None:
        facts, rows, bowl = self.facts, self.rule.rows, self.bowl
        hop, leaves = facts.hop, facts.assessment.leaves
        self.guess.start(hop)
        bowl.shot.value = bowl.head_on(hop) if leaves else bowl.close(hop)
        self.reading = self.height_label()
        with self.beat(
            say("both", "The intercept follows the same rule, with its own partial derivative."),
            say("both_shown", "A second row joins the first, and a box closes round both."),
            teaches="update",
        ):
            self.play(rows["w"].take_over_from(self.scaled, run_time=0.7))
            self.play(rows["b"].grow_from(rows["w"]), appear(*self.surface, self.reading))
            self.play(self.rule.frame.reveal(0.7), self.table.open(), self.table.add_row(0))
        with self.beat(
            _verdict(facts),
            say("hop_shown", "The marble takes one step on the surface."),
        ):
            self.play(self.guess.hop(1.8))
            self.play(self.table.add_row(1))

    def compare_the_two_orders(self) -> None:
        facts, hop = self.facts, self.facts.hop
        panel = below_units_legend(RIGHT_PANEL, facts.view)
        above = HopMap(facts.view.cost, facts.close_up, panel, hop[0], hop[1], facts.mistaken)
        with self.beat(
            say("arrow", "From above, the two changes make one step, against the gradient @gradJ."),
            say("arrow_shown", "A map of the step, with an arrow for each change and for both."),
        ):
            self.play(vanish(*self.surface, self.reading))
            self.guess.start(hop)
            rings = [above.rings.appear()] if facts.assessment.downhill else []
            self.play(above.appear(), above.marble(self.guess).appear(), *rings)
            self.play(above.parts.reveal(1.8))
            self.play(above.whole.reveal(1.2), self.guess.hop(1.2))
        mistake = say("mistake", "A common mistake is to change @b first, and then find ∂@J/∂@w.")
        lands = (
            say("same_place", "Here it happens to do no harm.")
            if facts.mistaken == hop[1]
            else say("elsewhere", "That gives a different @w.")
        )
        with self.beat(
            f"{mistake} {lands}",
            say("mistake_shown", "A dashed route changes the intercept, then the slope."),
        ):
            self.play(above.mistake.reveal(3))
            self.play(self.table.add_row(2))
        with self.beat(
            say(
                "descent",
                "Find both derivatives, change both together, and repeat: gradient descent.",
            )
        ):
            self.play(self.rule.frame.reveal(0.7))
