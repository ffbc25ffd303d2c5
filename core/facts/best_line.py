"""The facts of BestLine: some tries, the line of least cost, and nudges that make it worse."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import cos, sin, tau

from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, line_on_wall, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_near
from costbowl.core.text.messages import messages
from costbowl.core.text.sizes import typical_cost, typical_y

say = messages("BestLine")

# Along the valley and up its wall. Both are higher than the line that joins two dots.
_TRIES_IN_A_BOWL, _TRIES_IN_A_TROUGH = ((0.62, 0.55), (-0.7, 0.15)), ((0.3, 0.85), (-0.35, -0.7))
_RIM_OVER_JOINED = 3
# Dots to join are taken from so many at each end.
_END_DOTS = 3
# The lines that fill the bowl, as places in it: so many on each of these rings.
_RINGS = ((0.3, 6), (0.53, 12), (0.75, 18), (0.96, 26))
_CLEARLY_WORSE = Fraction(6, 5)


@dataclass(frozen=True)
class BestLineFacts:
    """The lines that the clip tries, and the window of the surface that holds them."""

    view: DataView
    window: Window
    tries: tuple[Line, ...]
    # The tempting answer: a line through two dots, or through one if all have the same x.
    hit: tuple[Point, ...]
    joined: Line
    # The best line pivoted a little each way about the window's anchor, and slid each way.
    slope_nudges: tuple[Line, Line]
    intercept_nudges: tuple[Line, Line]
    # Other lines of least cost, if there is no single best one.
    ties: tuple[Line, ...]
    # Lines from all over the bowl, the lowest first.
    others: tuple[Line, ...]

    @property
    def can_beat_joined(self) -> bool:
        """Whether some line costs less than the one through the `hit` dots."""
        return self.view.cost(self.joined) > self.view.cost.least

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """For the manifest: the best line, if there is just one, and its cost."""
        best, least = self.view.cost.best_line, self.view.cost.least
        return {"w": best.w, "b": best.b, "cost": least} if best else {"cost": least}


def _tempting_line(view: DataView) -> tuple[tuple[Point, ...], Line]:
    """Dots at the two ends and the line that joins them, if possible one that is clearly beaten."""
    cost, dots = view.cost, sorted(view.points)
    pairs = product(dots[:_END_DOTS], dots[: -_END_DOTS - 1 : -1])
    joins = [((a, b), Line.through(a, (b.y - a.y) / (b.x - a.x))) for a, b in pairs if a.x < b.x]
    if not joins:
        return (dots[-1],), Line.through(dots[-1], cost.bottom.w)

    def is_clearly_beaten(hit: tuple[Point, ...], line: Line) -> bool:
        return cost(line) > cost.least * _CLEARLY_WORSE and all(map(cost.bottom.height_above, hit))

    return next((join for join in joins if is_clearly_beaten(*join)), joins[0])


def _clear_of(scale: Scale, value: Fraction) -> Scale:
    """The scale, lengthened if a ring round this value would reach the other axis's ticks."""
    return replace(scale, low=min(scale.low, value - scale.span / 30))


def _trimmed(view: DataView, lines: list[Line]) -> Scale:
    """The y axis that holds these lines' errors, with no more of it below 0 than they need."""
    xs, ys = zip(*view.points, strict=True)
    scale = view.framing(lines).y_scale
    lowest = min(*ys, *(line(x) for line in lines for x in (min(xs), max(xs))))
    return replace(scale, low=max(scale.low, min(Fraction(0), lowest - scale.span / 40)))


def _filling(cost: QuadraticCost, window: Window) -> tuple[Line, ...]:
    """Lines in rings about the bottom, out to the rim."""
    rise = window.rim - cost.least
    reach = cost.slope_shift(rise) if cost.best_line else window.w.span / 3
    middle = cost.bottom.w if cost.best_line else window.w.at(Fraction(1, 2))

    def line(radius: float, angle: float) -> Line:
        along, up = (Fraction(round(100 * radius * f(angle)), 100) for f in (cos, sin))
        valley = cost.through_mean(middle + reach * along)
        return replace(valley, b=valley.b + cost.intercept_shift(rise) * up)

    return tuple(line(r, tau * (k + 0.25) / count) for r, count in _RINGS for k in range(count))


def facts(lesson: Lesson) -> BestLineFacts:
    """Chooses the tries and the nudges for the lesson's data."""
    view = view_of(lesson)
    cost, (hit, joined) = view.cost, _tempting_line(view)
    rise = max(typical_cost(cost) / 2, (cost(joined) - cost.least) * _RIM_OVER_JOINED)
    window, best = window_of(cost, rise=rise), cost.bottom
    places = _TRIES_IN_A_BOWL if cost.best_line else _TRIES_IN_A_TROUGH
    tries = tuple(line_on_wall(cost, window, along, up) for along, up in places)
    # About as long as a typical error, so that the nudged lines stay near the dots.
    third = typical_y(cost.stats) / 3
    lift = round_near(min(2 * third, max(third, cost.intercept_shift(cost.least))))
    by_w = round_near(lift / (window.over_floor(cost).stats.rms_x or 1))
    height = best(window.anchor)
    slopes = window.line_at(best.w - by_w, height), window.line_at(best.w + by_w, height)
    intercepts = Line(best.w, best.b - lift), Line(best.w, best.b + lift)
    tied = [] if cost.best_line else [line_on_wall(cost, window, way, 0).w for way in (-0.6, 0.6)]
    ties = tuple(map(cost.through_mean, tied))
    xs, ys = zip(*hit, strict=True)
    framed = replace(
        view,
        x_scale=_clear_of(view.x_scale, min(xs)),
        y_scale=_clear_of(_trimmed(view, [*tries, joined, *slopes, *intercepts]), min(ys)),
    )
    others = _filling(cost, window)
    return BestLineFacts(framed, window, tries, hit, joined, slopes, intercepts, ties, others)


CLIP = Entry(
    "BestLine",
    title=say("title", "Looking for the best line"),
    question=say("question", "With all the dots in play, how low can the cost go?"),
    teaches=say(
        "teaches", "The least-squares line has the lowest cost. No nudge can make it better."
    ),
    facts=facts,
)
