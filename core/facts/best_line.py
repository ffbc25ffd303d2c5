"""BestLine: of all lines one costs least, and every nudge makes it worse."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, line_on_wall, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import Line
from costbowl.core.maths.rounding import round_near

_TRIES = ((-0.25, -0.45), (-0.45, 0.5), (0.35, 0.17))


@dataclass(frozen=True)
class BestLineFacts:
    view: DataView
    window: Window
    tries: tuple[Line, ...]
    # The best line with one number a little lower, and a little higher.
    slope_nudges: tuple[Line, Line]
    intercept_nudges: tuple[Line, Line]
    # Other lines of least cost, if there is no single best one.
    ties: tuple[Line, ...]

    @property
    def figures(self) -> dict[str, Fraction | int]:
        best, least = self.view.cost.best_line, self.view.cost.least
        return {"w": best.w, "b": best.b, "cost": least} if best else {"cost": least}


def facts(lesson: Lesson) -> BestLineFacts:
    view = view_of(lesson)
    cost = view.cost
    window, best = window_of(cost), cost.bottom
    tries = tuple(line_on_wall(cost, window, along, up) for along, up in _TRIES)
    lift = round_near(cost.y_size * 2 / 3)
    by_w = round_near(lift / (cost.rms_x or 1))
    slopes = Line(best.w - by_w, best.b), Line(best.w + by_w, best.b)
    intercepts = Line(best.w, best.b - lift), Line(best.w, best.b + lift)
    tied = [] if cost.best_line else [line_on_wall(cost, window, way, 0).w for way in (-0.6, 0.6)]
    ties = tuple(Line.through((cost.mean_x, cost.mean_y), w) for w in tied)
    framed = view.framing([*tries, *slopes, *intercepts])
    return BestLineFacts(framed, window, tries, slopes, intercepts, ties)


CLIP = Entry(
    "BestLine",
    title="Looking for the best line",
    question="With all the dots in play, how low can the cost go?",
    teaches="The best line has the least cost. Nudge it any way you like, and the cost rises.",
    facts=facts,
)
