"""A finish line for descents, and how many steps it takes to cross it.

A run has finished once all but `DROP_LEFT` of the drop from its first J to the least J is behind
it for good. J is the same in any units of x, so runs in different units can be compared.
"""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window, high_start, line_on_wall, window_of
from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.descent import Outcome, Run, rise_above_goal, run_descent
from costbowl.core.maths.modes import bowl_modes, steps_down
from costbowl.core.maths.rounding import roundest_between

DROP_LEFT = Fraction(1, 10_000)
# Long enough for the swings of a heavy marble to die away.
_SHORTEST_WATCH = 300


def steps_to_finish(cost: Cost, start: Line, rate: Fraction) -> int:
    return steps_down(bowl_modes(cost, start), rate, DROP_LEFT)


def run_to_finish(cost: Cost, start: Line, rate: Fraction, momentum: Fraction = Fraction(0)) -> Run:
    """A real run up to its finish, which is not a crossing that the marble swings back out of."""
    watched = max(_SHORTEST_WATCH, 2 * steps_to_finish(cost, start, rate))
    run = run_descent(cost, start, rate, steps=watched, momentum=momentum)
    short = [step for step, left in enumerate(drops_left(cost, run)) if left > float(DROP_LEFT)]
    kept = short[-1] + 2
    outcome = Outcome.ARRIVED if kept <= len(run.offsets) else run.outcome
    return replace(run, exact=run.exact[:kept], offsets=run.offsets[:kept], outcome=outcome)


def drops_left(cost: Cost, run: Run) -> tuple[float, ...]:
    """At each step, the share of the drop in J still to go. The run starts above the bottom."""
    rises = list(map(rise_above_goal(cost), run.offsets))
    return tuple(rise / rises[0] for rise in rises)


def starting_block(
    cost: Cost, chosen: Line | None, rise: Fraction | None = None, square: bool = False
) -> tuple[Line, Window]:
    """Where a race starts, and a window that holds it.

    That is the chosen line, unless it is at the bottom already and leaves nothing to race for.
    """
    if chosen and cost(chosen) > cost.least:
        return chosen, window_of(cost, [chosen], rise, square)
    window = window_of(cost, rise=rise, square=square)
    if not cost.spread:
        return high_start(cost, window), window
    return line_on_wall(cost, window, along=-0.5, up=0.76), window


def close_up(window: Window, runs: Iterable[Run]) -> Window:
    """The part of the window that these runs to one goal cover, with both axes zoomed alike."""
    first, *others = runs
    ws, bs = zip(
        (0.0, 0.0), *first.offsets, *(at for run in others for at in run.offsets), strict=True
    )
    axes = [
        (scale, goal + Fraction(min(offsets)), goal + Fraction(max(offsets)))
        for scale, goal, offsets in ((window.w, first.goal.w, ws), (window.b, first.goal.b, bs))
    ]
    covered = max((high - low) / scale.span for scale, low, high in axes)
    zoom = roundest_between(covered * Fraction(13, 10), covered * Fraction(14, 10))

    def zoomed(scale: Scale, low: Fraction, high: Fraction) -> Scale:
        half = scale.span * zoom / 2
        middle = roundest_between((low + high) / 2 - half / 50, (low + high) / 2 + half / 50)
        return Scale.between(middle - half, middle + half)

    return replace(window, w=zoomed(*axes[0]), b=zoomed(*axes[1]))
