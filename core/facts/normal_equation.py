"""NormalEquation: two equations lead straight to the best line."""

from dataclasses import astuple, dataclass, replace
from fractions import Fraction
from functools import cached_property

from costbowl.core.framing.sample import evenly_ranked
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, line_on_wall, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.normal import Equation, System, normal_equations
from costbowl.core.maths.rounding import square_root
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, exact_format
from costbowl.core.text.sizes import typical_cost

say = messages("NormalEquation")

_DIGITS, _DIGITS_OF_LONG_SUMS = range(5, 13), 3
_SPARE_DIGITS = 3
# As shares of the way to the window's rim.
_PATH_LENGTH, _OVERSHOOT = Fraction(4, 5), Fraction(7, 20)
_VISIBLE_GAP = 0.012
_LISTED_DOTS = 3

Path = tuple[Line, Line]


@dataclass(frozen=True)
class NormalEquationFacts:
    """The cost's map, a start on it, and the equations of its lowest point."""

    view: DataView
    window: Window
    start: Line
    # Two other poor lines, for the opening.
    tries: tuple[Line, Line]
    system: System

    @property
    def goal(self) -> Line:
        """A solution of the equations: the best line, or in a tie the flat one."""
        return self.view.cost.bottom

    @property
    def listed(self) -> list[Point]:
        """The dots whose errors are written out: a few, and never all but one."""
        dots = sorted(self.view.points)
        return evenly_ranked(dots, _LISTED_DOTS + (len(dots) == _LISTED_DOTS + 1))

    @cached_property
    def reaches(self) -> tuple[Fraction, Fraction]:
        """How far w alone, and b alone, must move for J to rise from its least to the rim.

        That of w is 0 if every x is 0, when it has no effect.
        """
        cost = self.view.cost
        (ww, _, bb), rise = cost.hessian, self.window.rim - cost.least
        return square_root(2 * rise / ww, 9) if ww else Fraction(0), square_root(2 * rise / bb, 9)

    def with_best_w(self, line: Line) -> Line:
        """The line of least cost that has this line's b."""
        first = self.system.first
        return Line(first.w_given(line.b), line.b) if first.of_w else line

    def with_best_b(self, line: Line) -> Line:
        """The line of least cost that has this line's w."""
        return self.view.cost.through_mean(line.w)

    def offsets(self, line: Line) -> tuple[float, float]:
        """How far w, and b, is from its best value given the other, as a share of its reach."""
        by_w, by_b = line.w - self.with_best_w(line).w, line.b - self.with_best_b(line).b
        return float(by_w / (self.reaches[0] or 1)), float(by_b / self.reaches[1])

    @property
    def tuning_b(self) -> Path:
        """From the start: a line whose b has gone too far, and the one with the best b."""
        best = self.with_best_b(self.start)
        return Line(best.w, best.b + _OVERSHOOT * self.reaches[1]), best

    @property
    def tuning_w(self) -> Path:
        """From there: a line whose w has gone too far, and the one with the best w."""
        before = self.tuning_b[1]
        best = self.with_best_w(before)
        onward = -1 if best.w < before.w else 1
        return Line(best.w + onward * _OVERSHOOT * self.reaches[0], best.b), best

    @property
    def tilted(self) -> Line:
        """The line with the best b, after a change of w that is large enough to see."""
        before, far = self.tuning_b[1], max((dot.x for dot in self.view.points), key=abs)
        scale = self.view.y_scale
        room = max(scale.high - before(far), scale.low - before(far), key=abs)
        return Line(before.w + room * Fraction(3, 5) / (far or 1), before.b)

    @property
    def b_stays_best(self) -> bool:
        """Whether b is still at its best once w has been tuned."""
        return not self.view.cost.gradient(self.tuning_w[1])[1]

    @property
    def b_path(self) -> Path:
        """The ends of the path along which ∂J/∂b = 0. The first is on the start's side."""
        cost, slopes = self.view.cost, self.window.w
        half = cost.slope_shift(self.window.rim - cost.least) if cost.best_line else slopes.span / 3
        middle = self.goal.w if cost.best_line else slopes.at(Fraction(1, 2))
        half *= _PATH_LENGTH * (-1 if self.start.w < middle else 1)
        return cost.through_mean(middle + half), cost.through_mean(middle - half)

    @property
    def w_path(self) -> Path:
        """The ends of the path along which ∂J/∂w = 0. The first is where `b_path` ends."""
        first, last = self.b_path
        if not self.view.cost.best_line:
            return last, first
        stats, goal = self.view.stats, self.goal
        half = abs(last.w - goal.w) * stats.rms_x * (-1 if last.b < goal.b else 1)
        near, far = (self.with_best_w(Line(goal.w, goal.b + sign * half)) for sign in (1, -1))
        return near, far

    @property
    def paths_look_alike(self) -> bool:
        """Whether the two paths are too close together for the map to tell apart."""
        window, end = self.window, self.w_path[0]
        beside = self.with_best_b(end)
        return abs(end(window.anchor) - beside(window.anchor)) < _VISIBLE_GAP * window.b.span

    @cached_property
    def _most_digits(self) -> int:
        """Digits enough that the equations, as written, have the solution that is shown.

        Sums that would need more than fit on a row get only a few.
        """
        enough = (most for most in _DIGITS if _redoable(self.system, most, self.view))
        return next(enough, _DIGITS_OF_LONG_SUMS)

    @property
    def is_redoable(self) -> bool:
        """Whether the equations, as written, have the solution that is shown."""
        return _redoable(self.system, self._most_digits, self.view)

    def write(self, value: Fraction) -> Format:
        """The format of one of the sums."""
        return exact_format(value, most=self._most_digits)

    @property
    def write_w(self) -> Format:
        """The format of the slope, with digits enough to get b from the second equation."""
        digits, second = self.view.digits, self.system.second

        def gives_b(write: Format) -> bool:
            b = second.b_given(write.round(self.goal.w))
            return digits.b.round(b) == digits.b.round(self.goal.b)

        return digits.w.until(gives_b, _SPARE_DIGITS)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The figures for the manifest."""
        return {"determinant": self.system.determinant, "w": self.goal.w, "b": self.goal.b}


def facts(lesson: Lesson) -> NormalEquationFacts:
    """Starts far along the valley, with too small a b, on the side where b is nearer the dots."""
    view = view_of(lesson)
    # Against b itself, the two paths would be only a few degrees apart.
    rise, middle = typical_cost(view.cost) * Fraction(7, 10), view.stats.mean_x
    window = window_of(view.cost, rise=rise, anchor=middle)
    side = 1 if view.cost.bottom.w * middle < 0 else -1
    start = line_on_wall(view.cost, window, along=0.75 * side, up=-0.5)
    tries = (
        line_on_wall(view.cost, window, 0, 0.4),
        line_on_wall(view.cost, window, -0.45 * side, 0),
    )
    made = NormalEquationFacts(view, window, start, tries, normal_equations(view.cost))
    return replace(made, view=view.framing([start, *tries, *made.b_path]))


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
