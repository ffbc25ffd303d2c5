"""The descent that BowlDescent films, and that the page's bowl opens with."""

from fractions import Fraction

from costbowl.core.framing.starts import usual_start
from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window, window_of
from costbowl.core.maths.cost import Line
from costbowl.core.maths.descending.rates import good_rate
from costbowl.core.maths.descending.verdicts import assess


def first_descent(
    view: DataView, chosen: Line | None, rate: Fraction | None
) -> tuple[Window, Line, Fraction]:
    """A window, the start and the rate. The lesson file may have chosen either of the last two."""
    cost = view.cost
    start = chosen or usual_start(cost)
    window = window_of(cost, holding=[start])
    if not rate:
        rate = good_rate(cost.stable_limit)
        if not assess(cost, view.descent(start, rate), window.rim).long_valley:
            # With no valley to follow, the wall is the whole journey, so take it in shorter steps.
            rate = good_rate(cost.stable_limit / 3)
    return window, start, rate
