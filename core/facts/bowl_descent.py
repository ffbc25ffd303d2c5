"""The facts of BowlDescent: one descent to the best line, and the surface that it runs on."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product

from costbowl.core.framing.starts import first_descent
from costbowl.core.framing.view import DataView, descent_view
from costbowl.core.framing.window import Window, line_on_wall
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.descending.modes import goal_from
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.descending.verdicts import Assessment, Verdict, assess
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import square_root
from costbowl.core.text.messages import messages

say = messages("BowlDescent")

_MARKED_HOPS = 6
# Along the valley and up its wall: low in the surface, and well away from the start.
_FIRST_IN_A_BOWL, _FIRST_IN_A_TROUGH = (0.25, 0.45), (0.5, -0.4)


@dataclass(frozen=True)
class BowlDescentFacts:
    """The descent, the lines tried before it, and what may be said of it."""

    view: DataView
    window: Window
    # Lines to try before the descent: one low in the surface, and then the start.
    tries: tuple[Line, Line]
    run: Run
    # How many of the first steps are taken one at a time.
    hops: int
    assessment: Assessment
    # Whether the read-outs end as those of the exact fit.
    rests: bool

    @cached_property
    def lattice(self) -> list[Line]:
        """Lines all over the floor, up to the rim."""
        window, shares = self.window, [Fraction(index, 24) for index in range(1, 24)]
        lines = (window.line_at(window.w.at(p), window.b.at(q)) for p, q in product(shares, shares))
        inside = [line for line in lines if self.view.cost(line) <= window.rim]
        return inside[:: 1 + len(inside) // 200]

    @cached_property
    def steepnesses(self) -> list[Fraction]:
        """The length of the gradient at the start of each hop, and after the last."""
        gradients = (self.view.cost.gradient(self.run[step]) for step in range(self.hops + 1))
        return [square_root(by_w**2 + by_b**2, 12) for by_w, by_b in gradients]

    @cached_property
    def step_lengths(self) -> list[float]:
        """The lengths of the hops and of the step after them, as shares of the longest."""
        return [float(each / (max(self.steepnesses) or 1)) for each in self.steepnesses]

    @property
    def halfway(self) -> Line:
        """A line between the two tries, to show that a line's point moves with it."""
        first, start = self.tries
        return Line((first.w + start.w) / 2, (first.b + start.b) / 2)

    def share_done(self, line: Line) -> Fraction:
        """How much of the way down from the start's J to the least J a line is."""
        cost = self.view.cost
        drop = cost(self.run[0]) - cost.least
        return max(Fraction(0), 1 - (cost(line) - cost.least) / drop) if drop else Fraction(1)

    @property
    def step_trend(self) -> int:
        """Whether in the long run the steps grow (1), stay the same (0) or shrink (−1)."""
        trends = {Verdict.DIVERGES: 1, Verdict.ENDLESS: 0, Verdict.STILL: 0}
        return trends.get(self.assessment.verdict, -1)

    @property
    def figures(self) -> dict[str, Fraction | float]:
        """For the manifest: where the run ends, and its step counts."""
        # A run rests once it reads as its goal, and the manifest must not depend on `digits`.
        end = self.run.goal if self.rests else self.run[-1]
        values = {**self.view.line_figures(end), "cost": self.view.cost(end)}
        figures = {name: self.run.float_unless_exact(-1, value) for name, value in values.items()}
        converged = {} if (steps := self.assessment.steps) is None else {"converged_at": steps}
        return {**figures, "steps": self.run.steps, **converged}


def _with_digits_for(view: DataView, start: Line) -> DataView:
    """The view, with the lesson's count of digits in the read-outs of a descent from here."""
    digits, goal = view.digits, goal_from(view.cost, start)
    w = digits.w.resolving(max(abs(start.w), abs(goal.w)), digits.significant)
    b = digits.b.resolving(max(abs(start.b), abs(goal.b)), digits.significant)
    cost = digits.cost.resolving(view.cost(start), digits.significant)
    if view.units.changed:
        return replace(view, digits=replace(digits, w=w, b=b, cost=cost))
    return view.with_digits(w=w, b=b, cost=cost)


def facts(lesson: Lesson) -> BowlDescentFacts:
    """Runs the lesson's first descent."""
    view = descent_view(lesson)
    cost = view.cost
    window, start, rate = first_descent(
        lesson, view, lesson.start(view.units), lesson.settings.rate
    )
    view = _with_digits_for(view, start)
    run = view.descent(start, rate)
    first = line_on_wall(
        cost, window, *(_FIRST_IN_A_BOWL if cost.stats.sxx else _FIRST_IN_A_TROUGH)
    )
    assessment = assess(cost, run, window.rim)
    return BowlDescentFacts(
        view.framing([first, start]),
        window,
        (first, start),
        run,
        hops=min(_MARKED_HOPS, run.steps, assessment.steps or run.steps),
        assessment=assessment,
        rests=view.reads_as(run[-1], run.goal),
    )


CLIP = Entry(
    "BowlDescent",
    title=say("title", "Rolling to the bottom"),
    question=say("question", "How can a computer find the best line?"),
    teaches=say(
        "teaches", "The costs of all lines form a convex bowl, and gradient descent rolls down it."
    ),
    facts=facts,
)
