"""NormalEquation: two equations lead straight to the best line."""

from dataclasses import astuple, dataclass
from fractions import Fraction

from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, high_start, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Line
from costbowl.core.maths.normal import Equation, System, normal_equations
from costbowl.core.text.numbers import Format, exact_format, extra_digits

_FEWEST_DIGITS, _EXTRA_DIGITS = 7, 9


@dataclass(frozen=True)
class NormalEquationFacts:
    view: DataView
    window: Window
    start: Line
    goal: Line
    system: System
    # Enough significant digits that the system, as written, has the solution that is shown.
    most_digits: int
    # For each equation, two of its solutions, beyond the window on either side. None for 0 = 0.
    level_lines: tuple[tuple[Line, Line] | None, ...]

    def write(self, value: Fraction) -> Format:
        return exact_format(value, most=self.most_digits)

    @property
    def spread_format(self) -> Format:
        return Format.significant(self.view.cost.spread)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {"determinant": self.system.determinant, "w": self.goal.w, "b": self.goal.b}


def facts(lesson: Lesson) -> NormalEquationFacts:
    view = view_of(lesson)
    window, system = window_of(view.cost), normal_equations(view.cost)
    start = high_start(view.cost, window)
    goal = view.cost.bottom
    extra = extra_digits(
        lambda extra: _redoable(system, _FEWEST_DIGITS + extra, view), _EXTRA_DIGITS, _EXTRA_DIGITS
    )
    return NormalEquationFacts(
        view.framing([start, goal]),
        window,
        start,
        goal,
        system,
        most_digits=_FEWEST_DIGITS + extra,
        level_lines=tuple(_across(each, goal, window) for each in (system.first, system.second)),
    )


def _redoable(system: System, most: int, view: DataView) -> bool:
    def rounded(equation: Equation) -> Equation:
        return Equation(*(exact_format(each, most=most).round(each) for each in astuple(equation)))

    if not (best := system.solution):
        return True
    redone = System(rounded(system.first), rounded(system.second)).solution
    return (
        redone is not None
        and abs(redone.w - best.w) <= view.digits.w.step(best.w) / 2
        and abs(redone.b - best.b) <= view.digits.b.step(best.b) / 2
    )


def _across(equation: Equation, solution: Line, window: Window) -> tuple[Line, Line] | None:
    across, up = window.coordinates(Line(equation.of_b, -equation.of_w))
    pace = max(abs(across) / window.w.span, abs(up) / window.b.span)
    if not pace:
        return None
    w, b = equation.of_b / pace, -equation.of_w / pace
    return Line(solution.w - w, solution.b - b), Line(solution.w + w, solution.b + b)


CLIP = Entry(
    "NormalEquation",
    title="Straight to the bottom",
    question="Can we reach the best line without taking any steps?",
    teaches="Setting both gradients to 0 gives two equations, whose solution is the best line.",
    facts=facts,
)
