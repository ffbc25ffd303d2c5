"""NormalEquation: two equations lead straight to the best line."""

from dataclasses import astuple, dataclass
from fractions import Fraction
from math import atan2, radians, sin

from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, high_start, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.line import Line
from costbowl.core.maths.normal import Equation, System, normal_equations
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, exact_format

say = messages("NormalEquation")

_DIGITS, _DIGITS_OF_LONG_SUMS = range(7, 17), 5
_SPARE_DIGITS = 3
_VISIBLE_ANGLE = radians(3)


@dataclass(frozen=True)
class NormalEquationFacts:
    view: DataView
    window: Window
    start: Line
    goal: Line
    system: System
    # Enough significant digits that the system, as written, has the solution that is shown.
    # Sums that would need more than fit on a row get only a few.
    most_digits: int
    # For each equation, two of its solutions, beyond the window on either side. None for 0 = 0.
    level_lines: tuple[tuple[Line, Line] | None, ...]

    def write(self, value: Fraction) -> Format:
        return exact_format(value, most=self.most_digits)

    @property
    def paths_look_alike(self) -> bool:
        """Whether the two level lines are too near parallel for a map to tell apart."""
        window = self.window
        steps = (
            window.coordinates(Line(b.w - a.w, b.b - a.b))
            for a, b in filter(None, self.level_lines)
        )
        angles = [atan2(up / window.b.span, across / window.w.span) for across, up in steps]
        return abs(sin(angles[0] - angles[-1])) < _VISIBLE_ANGLE

    @property
    def write_w(self) -> Format:
        """With digits enough to get b from the second equation."""
        digits, second = self.view.digits, self.system.second

        def gives_b(write: Format) -> bool:
            b = second.b_given(write.round(self.goal.w))
            return digits.b.round(b) == digits.b.round(self.goal.b)

        return digits.w.until(gives_b, _SPARE_DIGITS)

    @property
    def spread_format(self) -> Format:
        return Format.significant(self.view.stats.sxx)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        return {"determinant": self.system.determinant, "w": self.goal.w, "b": self.goal.b}


def facts(lesson: Lesson) -> NormalEquationFacts:
    view = view_of(lesson)
    window, system = window_of(view.cost), normal_equations(view.cost)
    start = high_start(view.cost, window)
    goal = view.cost.bottom
    enough = (most for most in _DIGITS if _redoable(system, most, view))
    return NormalEquationFacts(
        view.framing([start, goal]),
        window,
        start,
        goal,
        system,
        most_digits=next(enough, _DIGITS_OF_LONG_SUMS),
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
    title=say("title", "Straight to the bottom"),
    question=say("question", "Can we reach the best line without taking any steps?"),
    teaches=say(
        "teaches",
        "Setting the gradient to 0 gives the normal equations, which the best line solves.",
    ),
    facts=facts,
)
