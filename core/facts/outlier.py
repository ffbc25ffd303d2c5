"""Outlier: how far one row can move the best line, and how far one does."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf

from costbowl.core.framing.judging import padded_view, require_inference, with_slope_digits
from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window, window_over
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_near
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.maths.statistics.influence import (
    Influence,
    cooks_distance,
    influence_of,
    with_dot_moved,
    without_dot,
)
from costbowl.core.maths.statistics.patterns import ResidualPattern, diagnose
from costbowl.core.text.messages import messages

say = messages("Outlier")

# Below this leverage, the line follows a dot by a few pixels.
_VISIBLE_LEVERAGE = Fraction(1, 20)


@dataclass(frozen=True)
class Drag:
    """A dot, and the places to which it is dragged: above and below, where y can go both ways."""

    dot: Point
    stops: tuple[Point, ...]
    leverage: Fraction

    @staticmethod
    def of(dot: Point, leverage: Fraction, lift: Fraction, low: float, high: float) -> "Drag":
        ys = dot.y + lift, dot.y - lift
        return Drag(dot, tuple(Point(dot.x, y) for y in ys if low < y < high), leverage)

    @property
    def is_followed(self) -> bool:
        """Whether the line is seen to move with the dot."""
        return self.leverage >= _VISIBLE_LEVERAGE

    def costs(self, cost: QuadraticCost) -> list[QuadraticCost]:
        return [with_dot_moved(cost, self.dot, stop) for stop in self.stops]


@dataclass(frozen=True)
class OutlierFacts:
    view: DataView
    window: Window
    near: Drag
    far: Drag
    # The row of greatest Cook's distance, and the cost of the others.
    suspect: Point
    rest: QuadraticCost
    influence: Influence
    # Each drawn dot's x and Cook's distance. There are none if the suspect's has no meaning.
    distances: tuple[Point, ...]
    is_curved: bool

    @property
    def swing_ratio(self) -> Fraction | None:
        """The far dot's effect on the slope over the near one's; None if that has none."""
        near, far = (abs(drag.dot.x - self.view.stats.mean_x) for drag in (self.near, self.far))
        return far / near if near else None

    @property
    def distance(self) -> Fraction | None:
        return cooks_distance(Inference(self.view.stats), self.suspect) if self.distances else None

    @property
    def ties(self) -> list[Line]:
        """Some of the lines that fit the rest equally well, if those have no best line."""
        diagonal = self.view.y_scale.span / self.view.x_scale.span
        slopes = (self.view.cost.bottom.w - diagonal * share / 2 for share in (-1, 1, 2))
        return [] if self.rest.stats.sxx else list(map(self.rest.through_mean, slopes))

    @property
    def figures(self) -> dict[str, Fraction]:
        without, distance = self.rest.best_line, self.distance
        return {
            "w": self.view.cost.bottom.w,
            "leverage": self.far.leverage,
            **({"w_without": without.w} if without else {}),
            **({"cooks_distance": distance} if distance else {}),
        }


def _possible_ys(lesson: Lesson) -> tuple[float, float]:
    """The nearest of the usual limits that no row passes: those of a size, a share or a mark."""
    ys = [lesson.data.y[row] for row in lesson.data.y.extreme_rows]
    low, ceilings = (0, (1, 100, inf)) if min(ys) >= 0 else (-inf, (0, inf))
    return low, next(ceiling for ceiling in ceilings if max(ys) <= ceiling)


def facts(lesson: Lesson) -> OutlierFacts:
    # Listing the clips must not wait for numpy.
    from costbowl.core.maths.statistics.screening import screening_of

    fit, data = require_inference(lesson, CLIP.name), lesson.data
    cost, screening = lesson.cost, screening_of(data)
    edge = data[screening.greatest_leverage_row]
    suspect = data[screening.most_influential_row] if fit.has_scatter else edge
    plain = padded_view(lesson)
    middle = min(plain.points, key=lambda dot: abs(dot.x - cost.stats.mean_x))
    low, high = _possible_ys(lesson)
    lift = round_near(plain.y_scale.span * Fraction(3, 10))
    # Under half the room, so that every dot can go at least one way.
    while 2 * lift >= high - low:
        lift /= 2
    near, far = (Drag.of(dot, fit.leverage(dot.x), lift, low, high) for dot in (middle, edge))
    dragged = [*near.costs(cost), *far.costs(cost)]
    view = padded_view(lesson, *near.stops, *far.stops).including(edge, suspect)
    rest, influence = without_dot(cost, suspect), influence_of(fit, suspect)
    changes = [dragged[-1].bottom.w - cost.bottom.w]
    if not fit.has_scatter and rest.stats.sxx:
        influence = Influence.NO_PULL
    elif rest.stats.sxx and rest.bottom.w != cost.bottom.w:
        changes.append(rest.bottom.w - cost.bottom.w)
    measured = () if influence in (Influence.NO_PULL, Influence.DECIDES_SLOPE) else view.points
    return OutlierFacts(
        with_slope_digits(view, min(map(abs, changes)), 1),
        window_over([cost, *dragged]),
        near,
        far,
        suspect,
        rest,
        influence,
        distances=tuple(Point(dot.x, cooks_distance(fit, dot) or Fraction(0)) for dot in measured),
        is_curved=diagnose(data).pattern is ResidualPattern.CURVE,
    )


CLIP = Entry(
    "Outlier",
    title=say("title", "The pull of one dot"),
    question=say("question", "How much can a single dot move the best line?"),
    teaches=say(
        "teaches", "A dot far out to the side has leverage. Leave it out to see its influence."
    ),
    facts=facts,
)
