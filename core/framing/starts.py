"""Where a descent starts, unless the lesson file says."""

from fractions import Fraction

from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import (
    Window,
    gradient_window,
    window_of,
)
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.descending.rates import diverging_rate, good_rate
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_about, square_root
from costbowl.core.text.sizes import typical_cost

# For a marble that diverges, the rim is this many times as high as usual.
ROOM_TO_CLIMB = 3
# In typical costs: a start that is higher was chosen for quite other data.
_HIGHEST = 1000


def usual_start(cost: QuadraticCost) -> Line:
    """The default starting line of the clips that count steps, so that their counts agree.

    It is a round line, from which a diverging rate takes two upward steps inside the window.
    """
    window = gradient_window(cost, rise=typical_cost(cost) * ROOM_TO_CLIMB)
    diverging = diverging_rate(cost.stable_limit)
    (gentle, steep), bottom = cost.curvatures, cost.bottom
    residual = cost.intercept_shift(window.rim - cost.least)
    # Each such step multiplies the wall's part of the height by one, and the valley's by the other.
    growth, decay = (1 - diverging * steep) ** 2, (1 - diverging * gentle) ** 2
    up = max(Fraction(1, 4), min(Fraction(9, 20), Fraction(4, 5) / growth))
    along = Fraction(11, 20)
    if decay < 1:
        along = min(along, up * square_root((growth - 1) / (1 - decay) / 2))
    up *= residual / square_root(steep / cost.weight)
    along *= residual / square_root(gentle / cost.weight) if gentle else 0
    wall_w, wall_b = _up_the_wall(cost)
    along *= -1 if wall_w < 0 else 1
    w, b = bottom.w + up * wall_w - along * wall_b, bottom.b + up * wall_b + along * wall_w
    slack_w, slack_b = residual / square_root(steep / cost.weight) / 8, residual / 50
    round_w = round_about(w, slack_w)
    # Rounding slides the start along the valley, which leaves its height on the wall alone.
    b -= (round_w - w) * cost.stats.mean_x
    return Line(round_w, round_about(b, slack_b))


def _up_the_wall(cost: QuadraticCost) -> tuple[Fraction, Fraction]:
    """The unit vector of the sharpest curvature, toward greater b."""
    steep, (ww, wb, bb) = cost.curvatures[1], cost.hessian
    w, b = (steep - bb, wb) if ww > bb else (wb, steep - ww)
    length = square_root(w**2 + b**2) * (-1 if b < 0 else 1)
    return (w / length, b / length) if length else (Fraction(1), Fraction(0))


def first_descent(
    lesson: Lesson, view: DataView, chosen: Line | None, rate: Fraction | None
) -> tuple[Window, Line, Fraction]:
    """The window, start and rate of the lesson's first descent. The lesson may choose two.

    BowlDescent and the page's bowl run it. By default it is LearningRateComparison's good run.
    """
    start = chosen or pinned_start(lesson, "start", view, usual_start(view.cost))
    return window_of(view.cost, holding=[start]), start, rate or lesson_rate(lesson, view.cost)


def lesson_rate(lesson: Lesson, cost: QuadraticCost) -> Fraction:
    """The good rate that the lesson's descents share, on the cost in its u."""
    return pinned_rate(lesson, "rate", good_rate(cost.stable_limit), cost.stable_limit)


def pinned_rate(lesson: Lesson, key: str, automatic: Fraction, limit: Fraction) -> Fraction:
    """The automatic rate, or the one pinned under this key, which must be below the limit."""
    return lesson.choices.choose(key, automatic, lambda rate: 0 < rate < limit)


def pinned_start(lesson: Lesson, key: str, view: DataView, automatic: Line) -> Line:
    """The automatic start, or the one pinned under this key, which is in the file's units."""

    def suits(line: Line) -> bool:
        return (
            0 < view.cost(units.line(line)) - view.cost.least < _HIGHEST * typical_cost(view.cost)
        )

    units = view.units
    return units.line(lesson.choices.choose(key, units.original_line(automatic), suits))


def steep_start(cost: QuadraticCost, rise: Fraction) -> Line:
    """A start about `rise` above the bottom, straight up the steep side that flattens the line."""
    (wall_w, wall_b), bottom = _up_the_wall(cost), cost.bottom
    distance = square_root(2 * rise / cost.curvatures[1])
    up, slack = -distance if bottom.w * wall_w >= 0 else distance, distance / 100
    w = round_about(bottom.w + up * wall_w, slack)
    return Line(w, round_about(bottom.b + up * wall_b, slack))


def above_the_bottom(cost: QuadraticCost, chosen: Line | None) -> Line | None:
    """The chosen start, unless it is at the bottom and so has nowhere to descend."""
    return chosen if chosen and cost(chosen) > cost.least else None
