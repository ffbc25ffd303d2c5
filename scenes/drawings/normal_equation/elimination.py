"""The normal equations, from the partial derivatives down to their solution."""

from collections.abc import Sequence
from dataclasses import astuple
from fractions import Fraction

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.core.maths.normal import Equation, System
from costbowl.core.text.digits import Digits
from costbowl.core.text.marks import COMMA
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, equals_sign
from costbowl.scenes.base.stage import ROW, Size
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.text.equations import aligned_equations
from costbowl.scenes.parts.text.formula import OVERHANG, Formula
from costbowl.scenes.parts.text.rule import partial

say = messages("NormalEquation", factor="the number by which an equation is multiplied")


def sums(digits: Digits) -> list[str]:
    """The normal equations. They and their terms are in the order of the notation."""

    def equation(of_w: str, of_b: str, total: str) -> str:
        terms = digits.in_order(f"[[of_w|{of_w} thin @w]]", f"[[of_b|{of_b} thin @b]]")
        return f"${' + '.join(terms)} [[is|=]] [[total|{total}]]$"

    by_w, by_b = equation("(Σ @x^2)", "(Σ @x)", "Σ @x @y"), equation("(Σ @x)", "@m", "Σ @y")
    return list(digits.in_order(by_w, by_b))


class Elimination:
    """Pages of algebra for one panel. A list holds the two equations at one stage."""

    def __init__(self, facts: NormalEquationFacts, panel: Box) -> None:
        self._facts, self._panel, wording = facts, panel, facts.view.wording
        self._digits = digits = facts.view.digits
        terms = digits.in_order("[[of_w|@w @x]]", "[[of_b|@b]]")
        model = " + ".join(terms) if wording.convention.sign > 0 else " − ".join(terms)
        total = f"{wording.signed_gradient_factor} sum ({wording.error(model, '[[total|@y]]')})"
        partials = [
            f"${partial(name)} [[is|=]] {total} {by} = 0$"
            for name, by in digits.in_order(("w", "thin @x"), ("b", ""))
        ]
        self.partials = self._rows(partials, (0.13, 0.37))
        self.sums = self._rows(sums(digits), (0.68, 0.83), Size.LARGE)
        self._eliminate(facts.system)
        self._explain_the_determinant()
        self._solve(facts.system)

    def _rows(
        self, markups: Sequence[str], downs: Sequence[float], size: float = Size.FORMULA
    ) -> list[Formula]:
        return aligned_equations(markups, [self._panel.band(down) for down in downs], size)

    def _number(self, value: Fraction) -> str:
        return self._facts.write(value)(value)

    def _relation(self, *values: Fraction) -> str:
        return equals_sign(all(self._facts.write(each).is_exact(each) for each in values))

    def _coefficient(self, value: Fraction) -> str:
        text = self._number(value)
        return f"({text})" if "×" in text else text

    def _term(self, value: Fraction) -> str:
        return f"{MINUS if value < 0 else '+'} {self._coefficient(abs(value))}"

    def _equation(self, equation: Equation, with_b: bool = True) -> str:
        terms = ("w", equation.of_w), ("b", equation.of_b)
        (name, first), *rest = self._digits.in_order(*terms) if with_b else terms[:1]
        middle = "".join(f" [[of_{knob}|{self._term(value)}@{knob}]]" for knob, value in rest)
        return (
            f"[[of_{name}|{self._coefficient(first)}@{name}]]{middle} "
            f"[[is|{self._relation(*astuple(equation))}]] [[total|{self._number(equation.total)}]]"
        )

    def _pair(self, system: System) -> list[str]:
        return list(map(self._equation, self._digits.in_order(system.first, system.second)))

    def _eliminate(self, system: System) -> None:
        last = self._equation(system.difference, with_b=False)
        # The slope's equation goes on top, so that the difference has the determinant's sign.
        matched = system.matched
        markups = [self._equation(matched.first), self._equation(matched.second), last]
        self.given = self._rows(self._pair(system), (0.07, 0.3))
        self.matched = self._rows(self._pair(matched), (0.65, 0.78))
        *stacked, self.difference = self._rows(markups, (0.28, 0.4, 0.58))
        self.stacked = list(self._digits.in_order(*stacked))
        self.minuend = stacked[0]
        factors = self._digits.in_order(system.second.of_b, system.first.of_b)
        self.multipliers = [
            Formula(
                say("times", "multiply by {factor}", factor=self._number(by)),
                self._panel.band(down),
                Size.TEXT,
                colour="muted",
            )
            for by, down in zip(factors, (0.15, 0.38), strict=True)
        ]
        block, rule = Box.joining([each.box for each in self.stacked]), self._panel.at(0, 0.49)[1]
        is_rounded = any("≈" in markup for markup in markups)
        note = (
            say("alike", "They differ in digits that are not shown.")
            if markups[0] == markups[1] and system.solution
            else say("rounded", "The working uses unrounded values.")
        )

        def draw(pen: Pen, drawn: float) -> None:
            pen.line([(block.left, rule), (block.left + block.width * drawn, rule)], "axis", 2)
            if is_rounded:
                with pen.faded(drawn):
                    pen.text(note, self._panel.at(0.5, 0.75), Size.NOTE, "muted")

        self.subtraction = Sketch(self._panel.grown(OVERHANG), draw)
        self.reduced = Formula(last, self._panel.band(0.07))

    def _explain_the_determinant(self) -> None:
        cost, determinant = self._facts.view.cost, self._facts.system.determinant
        name, spread = say("determinant_label", "determinant"), say("spread", "spread")
        markups = (
            f"{name} [[is|=]] @m × {spread} {self._relation(determinant)} "
            f"[[of_w|{self._number(determinant)}]]",
            f"{spread} [[is|=]] $Σ (@x − @xbar)^2$ {self._facts.spread_format.eq(cost.stats.sxx)}",
            f"@xbar [[is|=]] {say('mean', 'the mean of @x')}",
        )
        self.determinant = self._rows(markups, (0.35, 0.5, 0.65), Size.HEADING)

    def _solve(self, system: System) -> None:
        goal, view = self._facts.goal, self._facts.view
        digits, last, second = view.digits, system.difference, system.second
        w, b = f"[[w:slope|{digits.w(goal.w)}]]", f"[[b:intercept|{digits.b(goal.b)}]]"
        is_w, is_b = digits.w.relation(goal.w), digits.b.relation(goal.b)
        for_w, for_b = self._relation(last.total, last.of_w), self._relation(*astuple(second))
        divided = (
            f"{for_w} ([[total|{self._number(last.total)}]])/([[of_w|{self._number(last.of_w)}]])"
        )
        write = self._facts.write_w
        found = f"{write.relation(goal.w) if for_w == '=' else for_w} [[w:slope|{write(goal.w)}]]"
        self.w = Formula(
            f"$@w {divided if system.solution else ''} {found}$", self._panel.band(0.27)
        )
        self.second = Formula(self._equation(second), self._panel.band(0.58))
        self.b = Formula(
            f"$@b {for_b} ([[total|{self._number(second.total)}]] "
            f"[[of_w|{self._term(-second.of_w)} @w]])/([[of_b|{self._number(second.of_b)}]]) "
            f"{is_b if for_b == '=' else for_b} {b}$",
            self._panel.band(0.78),
        )
        knobs = digits.in_order(f"@w {is_w} {w}", f"@b {is_b} {b}")
        markups = f"{COMMA}  ".join(knobs), f"@J {digits.cost.eq(view.cost.least)}"
        self.answer = list(map(Formula, markups, self._panel.split_top(ROW, ROW)[:2]))
