"""The normal equations, from the gradients down to their solution, and their lines on the map."""

from dataclasses import astuple
from fractions import Fraction
from math import dist

import numpy as np

from costbowl.core.facts.normal_equation import NormalEquationFacts
from costbowl.core.maths.cost import Line
from costbowl.core.maths.normal import Equation, System
from costbowl.core.text.numbers import MINUS
from costbowl.scenes.base.stage import GUTTER, Layer, Size
from costbowl.scenes.engine.figure import Figure, Sketch
from costbowl.scenes.engine.geometry import Box, between, clip_segment
from costbowl.scenes.engine.pen import LEFT, Pen
from costbowl.scenes.parts.guess import Guess
from costbowl.scenes.parts.surface.bowl import Bowl
from costbowl.scenes.parts.surface.contour_map import ContourMap
from costbowl.scenes.parts.surface.terrain import CORNERS
from costbowl.scenes.parts.text.equations import lined_up
from costbowl.scenes.parts.text.formula import OVERHANG, Formula

# The slope's equation comes first everywhere. Its line is solid and the intercept's is dashed.
_STROKES = (("slope", ()), ("intercept", (16.0, 11.0)))
_GRADIENTS = (
    "(∂ @J)/(∂ @w) [[is|=]] {} sum ([[of_w|@w @x]] + [[of_b|@b]] − [[total|@y]]) thin @x = 0",
    "(∂ @J)/(∂ @b) [[is|=]] {} sum ([[of_w|@w @x]] + [[of_b|@b]] − [[total|@y]]) = 0",
)
_SUMS = (
    "[[of_w|(Σ @x^2) thin @w]] + [[of_b|(Σ @x) thin @b]] [[is|=]] [[total|Σ @x @y]]",
    "[[of_w|(Σ @x) thin @w]] + [[of_b|@m thin @b]] [[is|=]] [[total|Σ @y]]",
)
_MULTIPLIER_ROOM = 220


class Elimination:
    """Three pages of algebra for one panel. A list holds the two equations at one stage."""

    def __init__(self, facts: NormalEquationFacts, panel: Box) -> None:
        self._facts, self._panel = facts, panel
        sums, system = [f"${markup}$" for markup in _SUMS], facts.system
        self.gradients = self._rows(
            [f"${each.format(facts.view.wording.gradient_factor)}$" for each in _GRADIENTS],
            (0.11, 0.29),
            Size.HEADING,
        )
        formulas = self._rows([*sums, *self._pair(system)], (0.52, 0.62, 0.81, 0.91), Size.FORMULA)
        self.sums, self.numbers = formulas[:2], formulas[2:]
        self._eliminate(system)
        self._explain_the_determinant()
        self.solution = self._solution((0.79, 0.93)) if system.solution else [self._no_solution()]
        self.answer = self._solution((0.065, 0.21)) if system.solution else [self._tied_lines()]

    @property
    def working(self) -> list[Figure]:
        """All of the second page but its solution."""
        equations = [*self.given, *self.matched, self.difference]
        return [*equations, *self.multipliers, self.subtraction, *self.determinant]

    def _rows(
        self, markups: list[str], downs: tuple[float, ...], size: float, right: float = 0
    ) -> list[Formula]:
        return lined_up(
            markups, [self._panel.inset(right=right).band(down) for down in downs], size
        )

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
        markups = [*self._pair(system), *self._pair(system.matched), last]
        formulas = self._rows(
            markups, (0.04, 0.12, 0.25, 0.33, 0.44), Size.HEADING, _MULTIPLIER_ROOM
        )
        self.given, self.matched, self.difference = formulas[:2], formulas[2:4], formulas[4]
        block = Box.joining([formula.box for formula in formulas])
        left = block.right + GUTTER
        margin = self._panel._replace(left=left)
        factors = (system.second.of_b, system.first.of_b)
        self.multipliers = [
            Formula(
                f"× {self._facts.write(by).factor(by)}", margin.band(down), Size.TEXT, LEFT, "muted"
            )
            for by, down in zip(factors, (0.04, 0.12), strict=True)
        ]
        is_rounded = any("≈" in markup for markup in markups)
        rule, lower = self._panel.at(0, 0.385)[1], self._panel.at(0, 0.33)[1]

        def draw(pen: Pen, drawn: float) -> None:
            pen.line([(block.left, rule), (block.left + block.width * drawn, rule)], "axis", 2)
            with pen.faded(drawn):
                pen.text("subtract", (left, lower), Size.DETAIL, "muted", LEFT)
                if is_rounded:
                    note = "Figures are rounded; the working uses unrounded values."
                    pen.text(note, self._panel.at(0.5, 0.496), Size.NOTE, "muted")

        self.subtraction = Sketch(self._panel.grown(OVERHANG), draw)

    def _explain_the_determinant(self) -> None:
        cost, determinant = self._facts.view.cost, self._facts.system.determinant
        spread = self._facts.spread_format
        self.determinant = self._rows(
            [
                f"determinant [[is|=]] @m × spread {self._relation(determinant)} "
                f"[[of_w|{self._number(determinant)}]]",
                f"spread [[is|=]] $Σ (@x − @xbar)^2$ {spread.eq(cost.spread)}",
            ],
            (0.56, 0.64),
            Size.TEXT,
        )

    def _solution(self, downs: tuple[float, float]) -> list[Formula]:
        goal, digits = self._facts.goal, self._facts.view.digits
        last, second = self._facts.system.difference, self._facts.system.second
        fractions = (
            (last.total, last.of_w),
            astuple(second),
        )
        for_w, for_b = (self._relation(*values) for values in fractions)
        w = digits.w.relation(goal.w) if for_w == "=" else for_w
        b = digits.b.relation(goal.b) if for_b == "=" else for_b
        return self._rows(
            [
                f"$@w [[is|{for_w}]] ([[total|{self._number(last.total)}]])"
                f"/([[of_w|{self._number(last.of_w)}]]) {w} [[slope|{digits.w(goal.w)}]]$",
                f"$@b [[is|{for_b}]] ([[total|{self._number(second.total)}]] "
                f"[[of_w|{self._term(-second.of_w)} @w]])/([[of_b|{self._number(second.of_b)}]]) "
                f"{b} [[intercept|{digits.b(goal.b)}]]$",
            ],
            downs,
            Size.HEADING,
        )

    def _no_solution(self) -> Formula:
        return Formula("any @w will do", self._panel.band(0.84), Size.LARGE)

    def _tied_lines(self) -> Formula:
        markup = f"tied: every line with {self._equation(self._facts.system.second)}"
        return Formula(markup, self._panel.band(0.13), Size.HEADING)


def legend(panel: Box) -> tuple[list[Formula], Figure]:
    """The two equations, and beside each a sample of its line on the map."""
    rows = panel.inset(left=130).rows(2)
    heights = [row.middle[1] for row in rows]
    formulas = lined_up([f"${markup}$" for markup in _SUMS], rows, Size.HEADING)
    right = min(formula.box.left for formula in formulas) - 30

    def draw(pen: Pen, drawn: float) -> None:
        for (colour, dash), y in zip(_STROKES, heights, strict=True):
            pen.line([(right - 97, y), (right, y)], colour, 5, dash)

    return formulas, Sketch(panel, draw)


def level_lines(chart: ContourMap, facts: NormalEquationFacts) -> list[Figure]:
    """For each equation, the line of the map along which it holds."""

    def level_line(ends: tuple[Line, Line], colour: str, dash: tuple[float, ...]) -> Figure:
        inside = clip_segment(chart.point_of(ends[0]), chart.point_of(ends[1]), chart.area)
        assert inside, "It passes through the goal, which is on the map"
        start, end = inside
        return Sketch(
            chart.panel,
            lambda pen, drawn: pen.line(
                [start, between(start, end, drawn)], colour, 4, dash, "level"
            ),
            z_index=Layer.GUIDES,
        )

    pairs = zip(facts.level_lines, _STROKES, strict=True)
    return [level_line(ends, *stroke) for ends, stroke in pairs if ends]


def jump_arrow(chart: ContourMap, start: Line, guess: Guess) -> Figure:
    """From where the marble stood to just short of where it is."""
    origin = chart.point_of(start)

    def draw(pen: Pen, drawn: float) -> None:
        here = chart.point_of(guess.line)
        pen.disc(origin, 6, "line")
        if (length := dist(origin, here)) > 26:
            pen.arrow(origin, between(origin, here, 1 - 24 / length), "line", 5)

    return Sketch(chart.panel, draw, z_index=Layer.LINES)


def level_cross(bowl: Bowl) -> Figure:
    """A level plate under the surface, and on it a tangent along each knob."""

    def draw(pen: Pen, drawn: float) -> None:
        view = bowl.view
        plate = view.raised(view.terrain.centre + CORNERS * 0.3 * drawn, view.terrain.lowest)
        pen.polygon(plate, "text", "text", 1.5, fill_opacity=0.16)
        for (colour, dash), reach in zip(_STROKES, np.eye(2) * 0.3 * drawn, strict=True):
            ends = view.terrain.centre + np.array([-reach, reach])
            pen.line(view.raised(ends, view.terrain.lowest), colour, 5, dash)

    return Sketch(bowl.panel, draw, z_index=Layer.LINES)
