from fractions import Fraction

from costbowl.core.facts.update_rule import Case, UpdateRuleFacts
from costbowl.core.maths.cost import Line
from costbowl.core.text.numbers import Format, written
from costbowl.scenes.base.clip import Clip
from costbowl.scenes.base.stage import GUTTER, LEFT_SIDE, Size, sides
from costbowl.scenes.drawings.update_rule import HopMap, floor_arrow, step_arrow
from costbowl.scenes.engine.figure import Figure, vanish
from costbowl.scenes.engine.pen import LEFT
from costbowl.scenes.parts.charts.slice_chart import TangentChart
from costbowl.scenes.parts.sequences.slice_opening import SliceOpening
from costbowl.scenes.parts.text.formula import Formula
from costbowl.scenes.parts.text.rule import BoxedRule, update
from costbowl.scenes.parts.text.table import Table

_FIRST_ROW, _SUM, _SLICE = LEFT_SIDE.rows((5, 3, 16))
_LEFT, _MAP = sides(0.445, 2 * GUTTER)
_RULE, _ORIGINAL, _TABLE = _LEFT.rows((6, 1.4, 5.2))
_CASES = (
    "A positive tilt is subtracted, so @w falls: a step to the left.",
    "Subtracting a negative tilt raises @w: a step to the right.",
    "At the bottom the tilt is zero, and @w stays where it is.",
)


class UpdateRule(Clip[UpdateRuleFacts]):
    """Each knob steps against its own tilt, and both step from their old values."""

    def construct(self) -> None:
        facts = self.facts
        self.opening = SliceOpening(self, facts.view, facts.window, facts.slice_view.cut)
        self.guess, self.rule = self.opening.guess, BoxedRule(_RULE, Size.LARGE)
        self.opening.play_to_the_cut()
        self.assemble_the_rule()
        self.try_three_partials()
        self.hop_on_the_surface()
        self.compare_the_two_orders()

    def assemble_the_rule(self) -> None:
        self.chart = chart = TangentChart(self.facts.slice_view, _SLICE, self.guess)
        slot = _FIRST_ROW._replace(left=self.rule.rows["w"].box.left)
        bare, self.scaled = (
            Formula(update("w", each), slot, Size.LARGE, LEFT) for each in (False, True)
        )
        with self.beat(
            "Its tilt is ∂@J/∂@w. Downhill is against the tilt, so we subtract. "
            "Read := as “becomes”.",
            shows="The parabola lies flat beside the surface. Its tilt flies into a formula.",
        ):
            self.play(vanish(*self.opening.data_side), chart.lift_from(self.opening.bowl))
            self.play(chart.touch())
            knob, marble = chart.area.at(0.5, 1.2), chart.point_of(self.guess.line)
            self.play(bare.grow_from(new=knob, old=knob, tilt=marble, run_time=1.6))
        with self.beat(
            f"A whole tilt can overshoot, so scale it by a learning rate: @alpha = {self.rate}."
        ):
            self.play(self.scaled.take_over_from(bare))

    @property
    def rate(self) -> str:
        return written(self.facts.hop.rate)

    def try_three_partials(self) -> None:
        shown: list[Figure] = []
        for case, caption in zip(self.facts.cases, _CASES, strict=True):
            sum_ = Formula(self.worked(case), _SUM, Size.HEADING)
            arrow = step_arrow(self.chart, case.old, case.new)
            with self.beat(caption, shows="The rule is filled in, and the marble takes that step."):
                self.chart.held = None
                self.play(self.guess.move_to(case.old, 0.9), *(each.vanish() for each in shown))
                self.play(sum_.grow_from(self.scaled, run_time=1))
                self.wait(0.6)
                self.chart.held = case.old
                self.play(arrow.reveal(), self.guess.move_to(case.new, 1))
                self.wait(0.4)
            shown = [sum_, arrow]
        self.play(vanish(*shown), self.chart.dim_all_to(0), self.opening.sheet.vanish())

    def worked(self, case: Case) -> str:
        write, old, new = self.facts.view.digits.w, case.old.w, case.new.w
        exact = (
            write.is_exact(old)
            and write.is_exact(new)
            and case.write_partial.is_exact(case.partial)
        )
        return (
            f"[[new|@w]] [[becomes|:=]] [[old:slope|{write(old)}]] "
            f"[[minus|−]] [[alpha:rate|{self.rate}]] × "
            f"[[tilt|{case.write_partial.factor(case.partial)}]] {'=' if exact else '≈'} "
            f"[[result:slope|{write(new)}]]"
        )

    def hop_on_the_surface(self) -> None:
        hop, rows, bowl = self.facts.hop, self.rule.rows, self.opening.bowl
        self.table = Table(
            (f"@alpha = {self.rate}", "@w", "@b"), self.landings(), _TABLE, Size.HEADING
        )
        with self.beat(
            "The intercept follows the same rule, with a tilt of its own.",
            shows="A second row joins the first, and a box closes round both.",
        ):
            self.play(
                rows["w"].take_over_from(self.scaled, run_time=0.5), self.guess.move_to(hop[0])
            )
            self.play(rows["b"].grow_from(rows["w"]))
            self.play(self.rule.frame.reveal(0.7), self.table.open(), self.table.add_row(0))
        self.arrow = floor_arrow(bowl, hop[0], hop[1])
        if hop[1] == hop[0]:
            effect = "Here it is zero, so the marble stays put."
        elif self.facts.assessment.downhill:
            effect = "The marble hops against it, by −@alpha@gradJ."
        else:
            effect = "The hop is −@alpha@gradJ, but this @alpha is too large to lower @J."
        with self.beat(f"The two tilts make the gradient, @gradJ. {effect}", shows="One hop."):
            self.guess.start(hop)
            self.play(self.arrow.reveal())
            self.play(self.guess.hop(1.4))
            self.play(self.table.add_row(1))

    def landings(self) -> list[tuple[str, str, str]]:
        def cell(write: Format, value: Fraction) -> str:
            return write(value) if write.is_exact(value) else write.eq(value)

        def row(name: str, line: Line) -> tuple[str, str, str]:
            return name, cell(self.facts.write_w, line.w), cell(self.facts.view.digits.b, line.b)

        hop, mistaken = self.facts.hop, row("[[warning|one after the other]]", self.facts.mistaken)
        return [row("before", hop[0]), row("[[line|both together]]", hop[1]), mistaken]

    def compare_the_two_orders(self) -> None:
        facts, hop = self.facts, self.facts.hop
        above = HopMap(facts.view.cost, facts.close_up, _MAP, hop[0], hop[1], facts.mistaken)
        with self.beat(
            "Seen from above: both tilts are measured at the old point, before either knob moves.",
            shows="A close-up map of the hop, as an arrow for each knob and an arrow for both.",
        ):
            self.play(vanish(*self.opening.bowl_side, self.arrow))
            self.guess.start(hop)
            rings = [above.rings.appear()] if facts.assessment.downhill else []
            self.play(above.appear(), above.marble(self.guess).appear(), *rings)
            self.play(above.parts.reveal(1.8))
            self.play(above.whole.reveal(1.2), self.guess.hop(1.2))
        lands = (
            "Here it happens to land in the same place."
            if facts.mistaken == hop[1]
            else "That lands somewhere else."
        )
        with self.beat(
            f"A common mistake is to move @b first, and only then measure the tilt for @w. {lands}",
            shows="A dashed route changes the intercept, then the slope, and ends at a cross.",
        ):
            self.play(above.mistake.reveal(3))
            self.play(self.table.add_row(2))
        with self.beat("Work out both tilts first. Then step both knobs against them, together."):
            if facts.view.units.changed:
                original = f"new line: {facts.view.original_equation(hop[1])}"
                self.play(Formula(original, _ORIGINAL, Size.TEXT).reveal())
