"""The normal equations, from the partial derivatives down to their solution."""

from collections.abc import Sequence
from dataclasses import astuple
from fractions import Fraction

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.core.maths.normal import Equation, System
from costbowl.core.text.marks import COMMA
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS
from costbowl.scenes.base.stage import ROW, Size
from costbowl.scenes.engine.figure import Sketch
from costbowl.scenes.engine.geometry import Box
from costbowl.scenes.engine.pen import Pen
from costbowl.scenes.parts.text.equations import lined_up
from costbowl.scenes.parts.text.formula import OVERHANG, Formula
from costbowl.scenes.parts.text.rule import partial

say = messages("NormalEquation", factor="the number by which an equation is multiplied")

# The slope's equation comes first everywhere.
SUMS = (
    "$[[of_w|(Σ @x^2) thin @w]] + [[of_b|(Σ @x) thin @b]] [[is|=]] [[total|Σ @x @y]]$",
    "$[[of_w|(Σ @x) thin @w]] + [[of_b|@m thin @b]] [[is|=]] [[total|Σ @y]]$",
)


class Elimination:
    """Pages of algebra for one panel. A list holds the two equations at one stage."""

    def __init__(self, facts: NormalEquationFacts, panel: Box, intercept_first: bool) -> None:
        self._facts, self._panel, wording = facts, panel, facts.view.wording
        terms = ("[[of_w|@w @x]]", "[[of_b|@b]]")[:: -1 if intercept_first else 1]
        model = " + ".join(terms) if wording.convention.sign > 0 else " − ".join(terms)
        total = f"{wording.signed_gradient_factor} sum ({wording.error(model, '[[total|@y]]')})"
        partials = [
            f"${partial(name)} [[is|=]] {total} {by} = 0$"
            for name, by in (("w", "thin @x"), ("b", ""))
        ]
        self.partials = self._rows(partials, (0.13, 0.37))
        self.sums = self._rows(SUMS, (0.68, 0.83), Size.LARGE)
        self._eliminate(facts.system)
        self._explain_the_determinant()
        self._solve(facts.system)

    def _rows(
        self, markups: Sequence[str], downs: Sequence[float], size: float = Size.FORMULA
    ) -> list[Formula]:
        return lined_up(markups, [self._panel.band(down) for down in downs], size)

    def _number(self, value: Fraction) -> str:
        return self._facts.write(value)(value)

    def _relation(self, *values: Fraction) -> str:
        return "=" if all(self._facts.write(each).is_exact(each) for each in values) else "≈"

    def _coefficient(self, value: Fraction) -> str:
        text = self._number(value)
        return f"({text})" if "×" in text else text

    def _term(self, value: Fraction) -> str:
        return f"{MINUS if value < 0 else '+'} {self._coefficient(abs(value))}"

    def _equation(self, equation: Equation, with_b: bool = True) -> str:
        middle = f" [[of_b|{self._term(equation.of_b)}@b]]" if with_b else ""
        return (
            f"[[of_w|{self._coefficient(equation.of_w)}@w]]{middle} "
            f"[[is|{self._relation(*astuple(equation))}]] [[total|{self._number(equation.total)}]]"
        )

    def _pair(self, system: System) -> list[str]:
        return [self._equation(system.first), self._equation(system.second)]

    def _eliminate(self, system: System) -> None:
        last = self._equation(system.difference, with_b=False)
        markups = [*self._pair(system.matched), last]
        self.given = self._rows(self._pair(system), (0.07, 0.3))
        self.matched = self._rows(markups[:2], (0.65, 0.78))
        *self.stacked, self.difference = self._rows(markups, (0.28, 0.4, 0.58))
        factors = system.second.of_b, system.first.of_b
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
            f"{spread} [[is|=]] $Σ (@x − @xbar)^2$ {self._facts.spread_format.eq(cost.spread)}",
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
        markups = f"@w {is_w} {w}{COMMA}  @b {is_b} {b}", f"@J {digits.cost.eq(view.cost.least)}"
        self.answer = list(map(Formula, markups, self._panel.split_top(ROW, ROW)[:2]))
