"""A finish line for descents, and how many steps it takes to cross it.

A run has finished once all but `TOLERANCE` of the drop from its first J to the least J is behind
it for good. J is the same in any units of x, so runs in different units can be compared.
"""

from dataclasses import replace
from fractions import Fraction

from costbowl.core.maths.cost import Cost, Line
from costbowl.core.maths.descent import Outcome, Run, excess_cost, run_descent
from costbowl.core.maths.modes import bowl_modes, steps_down

TOLERANCE = Fraction(1, 10_000)
# Long enough for the swings of a heavy marble to die away.
_SHORTEST_WATCH = 300


def steps_to_converge(cost: Cost, start: Line, rate: Fraction) -> int:
    return steps_down(bowl_modes(cost, start), rate, TOLERANCE)


def run_to_convergence(
    cost: Cost, start: Line, rate: Fraction, momentum: Fraction = Fraction(0)
) -> Run:
    """A real run up to its finish, which is not a crossing that the marble swings back out of."""
    watched = max(_SHORTEST_WATCH, 2 * steps_to_converge(cost, start, rate))
    run = run_descent(cost, start, rate, steps=watched, momentum=momentum)
    short = [step for step, left in enumerate(excess_shares(cost, run)) if left > float(TOLERANCE)]
    kept = short[-1] + 2
    outcome = Outcome.ARRIVED if kept <= len(run.offsets) else run.outcome
    return replace(run, exact=run.exact[:kept], offsets=run.offsets[:kept], outcome=outcome)


def excess_shares(cost: Cost, run: Run) -> tuple[float, ...]:
    """At each step, the share of the drop in J still to go. The run starts above the bottom."""
    rises = list(map(excess_cost(cost), run.offsets))
    return tuple(rise / rises[0] for rise in rises)
