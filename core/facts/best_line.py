"""BestLine: of all lines one costs least, and every nudge makes it worse."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, line_on_wall, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_near
from costbowl.core.text.messages import messages
from costbowl.core.text.sizes import typical_y

say = messages("BestLine")

_TRIES = ((-0.25, -0.45), (-0.45, 0.5), (0.35, 0.17))


@dataclass(frozen=True)
class BestLineFacts:
    view: DataView
    window: Window
    tries: tuple[Line, ...]
    # The best line pivoted a little each way about the window's anchor, and slid each way.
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
    lift = round_near(typical_y(cost.stats) * 2 / 3)
    by_w = round_near(lift / (window.over_floor(cost).stats.rms_x or 1))
    height = best(window.anchor)
    slopes = window.line_at(best.w - by_w, height), window.line_at(best.w + by_w, height)
    intercepts = Line(best.w, best.b - lift), Line(best.w, best.b + lift)
    tied = [] if cost.best_line else [line_on_wall(cost, window, way, 0).w for way in (-0.6, 0.6)]
    ties = tuple(map(cost.through_mean, tied))
    framed = view.framing([*tries, *slopes, *intercepts])
    return BestLineFacts(framed, window, tries, slopes, intercepts, ties)


CLIP = Entry(
    "BestLine",
    title=say("title", "Looking for the best line"),
    question=say("question", "With all the dots in play, how low can the cost go?"),
    teaches=say(
        "teaches", "The least-squares line has the lowest cost. No nudge can make it better."
    ),
    facts=facts,
)
