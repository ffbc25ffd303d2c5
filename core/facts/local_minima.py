"""The facts of LocalMinima: a capped error with several dips, and marbles that stop in them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.dips import Dips, clear_dips, pushes_from, roll, starts_into
from costbowl.core.framing.judging import padded_view, require_inference
from costbowl.core.framing.objective_window import floor_around, lines_through, objective_window
from costbowl.core.framing.view import DataView
from costbowl.core.framing.window import Window
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.capped_error import CappedError
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.descending.run import Run
from costbowl.core.maths.line import Line
from costbowl.core.text.messages import messages

say = messages("LocalMinima")


@dataclass(frozen=True)
class LocalMinimaFacts:
    """Two costs of the same few rows over one floor, and descents on each from the same starts."""

    # Of the rows that are used, and of all the rows, on the same axes.
    view: DataView
    whole: DataView
    bowl: QuadraticCost
    bowl_window: Window
    # Its points are in the order in which they dig their grooves.
    capped: CappedError
    window: Window
    on_bowl: tuple[Run, ...]
    # The first ends in the lowest dip, and the others in higher ones.
    on_capped: tuple[Run, ...]
    # From those dips, once the cap is gone.
    freed: tuple[Run, ...]
    # How the second marble rolls back after each push.
    pushes: tuple[Run, ...]
    # Lines through the first dot: at the ends of its groove, and through the second dot too.
    pivots: tuple[Line, ...]
    crossing: Line
    # The start that misses the first dot by most.
    astray: Line
    # The least-squares line, slid away from its farthest dot.
    slid: Line

    def dug_by(self, count: int) -> CappedError:
        """The capped error if only so many of the dots can be hit, and the others cost 1."""
        points = self.capped.points
        return replace(self.capped, points=points[:count], missed=len(points) - count)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """For the manifest: how many local minima the capped error has, its cap and its rows."""
        capped = self.capped
        return {"minima": len(capped.minima), "cap": capped.cap, "rows": len(capped.points)}


def _digging_order(dips: Dips) -> tuple[Point, ...]:
    """The points, led by two whose grooves cross squarely near the lowest dip."""
    points, standard, lowest = dips.cost.points, dips.cost.standardised.points, dips.lines[0]

    def awkwardness(pair: tuple[int, ...]) -> Fraction:
        one, other = (standard[row] for row in pair)
        misses = abs(lowest.height_above(one)) + abs(lowest.height_above(other))
        return misses + 1 / abs(one.x - other.x) + abs(one.x) / 10

    pairs = permutations(range(len(points)), 2)
    first = min(
        (pair for pair in pairs if len({points[row].x for row in pair}) > 1), key=awkwardness
    )
    return tuple(points[row] for row in dict.fromkeys([*first, *range(len(points))]))


def facts(lesson: Lesson) -> LocalMinimaFacts:
    """Chooses the rows, the cap and the starts. Dots that give no second dip are refused."""
    if not require_inference(lesson, CLIP.name).has_scatter:
        raise ImpossibleClip(
            "LocalMinima needs dots that scatter. These all lie on one line, so the cost has no "
            "second dip. Use measured data, or leave the clip out."
        )
    view = padded_view(lesson)
    if not (dips := clear_dips(view.points)):
        raise ImpossibleClip(
            "LocalMinima needs a dip that is clearly higher than the lowest, and on these dots the "
            "dips tie, merge or lie too far apart to draw. Add rows, or leave the clip out."
        )
    capped, units = replace(dips.cost, points=_digging_order(dips)), dips.cost.standard_units
    bowl = Dataset.of(capped.points).cost.under(lesson.convention)
    (centre, half), anchor = dips.square, units.units.origin
    corners = (units.original_line(Line(centre.w + by, centre.b + by)) for by in (-half, half))
    floor = floor_around(corners, anchor, margin=Fraction(1, 100))
    window = objective_window(capped, *floor, anchor, logarithmic=False)
    standard, starts = dips.cost.standardised, starts_into(dips)
    standard_bowl = Dataset.of(standard.points).cost
    (first, second), best = capped.points[:2], bowl.bottom
    on_capped = tuple(units.original_run(roll(standard, start)) for start in starts)
    slide = capped.cap if max(map(best.height_above, capped.points), key=abs) > 0 else -capped.cap
    return LocalMinimaFacts(
        replace(view, points=dips.cost.points, cost=bowl),
        view,
        bowl,
        objective_window(bowl, *floor, anchor, logarithmic=False),
        capped,
        window,
        on_bowl=tuple(units.original_run(roll(standard_bowl, start)) for start in starts),
        on_capped=on_capped,
        freed=tuple(units.original_run(roll(standard_bowl, dip)) for dip in dips.lines),
        pushes=tuple(map(units.original_run, pushes_from(dips, dips.lines[1]))),
        pivots=lines_through(first, window),
        crossing=Line.through(first, (second.y - first.y) / (second.x - first.x)),
        astray=max((run[0] for run in on_capped), key=lambda line: abs(line.height_above(first))),
        slid=Line(best.w, best.b + slide * Fraction(3, 2)),
    )


CLIP = Entry(
    "LocalMinima",
    title=say("title", "Beyond the bowl"),
    question=say("question", "Does rolling downhill always find the best line?"),
    teaches=say(
        "teaches",
        "If a cost is not convex, descent can stop in a local minimum that is not the lowest.",
    ),
    facts=facts,
)
