"""Ridge: a penalty on the slope breaks a tie, and flattens the line."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.framing.examples import stacked_column
from costbowl.core.framing.few_dots import anchor_beside, view_of_dots, with_digits_for
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.framing.window import Window, window_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import round_about, round_near
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format, fewest_digits
from costbowl.core.text.sizes import typical_cost

say = messages("Ridge")


@dataclass(frozen=True)
class Penalised:
    """Some dots, the values that λ takes on them, and one window for all their surfaces."""

    view: DataView
    window: Window
    penalties: tuple[Fraction, ...]

    def cost(self, penalty: Fraction) -> QuadraticCost:
        return self.view.cost.penalised(penalty)


@dataclass(frozen=True)
class RidgeFacts:
    column: Penalised
    # Lines through the column's mean, which tie until there is a penalty.
    ties: tuple[Line, ...]
    # The lesson's own dots. If they are a column too, there is no more to show.
    data: Penalised | None

    @property
    def figures(self) -> dict[str, Fraction | int]:
        figures: dict[str, Fraction | int] = {"column_penalty": self.column.penalties[0]}
        if data := self.data:
            for index, penalty in enumerate(data.penalties, 1):
                line = data.cost(penalty).bottom
                figures |= {f"penalty_{index}": penalty, f"w_{index}": line.w, f"b_{index}": line.b}
        return figures


@dataclass(frozen=True)
class SlopeWorking:
    """The ridge slope worked out, w = Sxy / (Sxx + λ), with a format for each of the two sums."""

    sxy: Fraction
    sxx: Fraction
    penalty: Fraction
    w: Fraction
    write_sxy: Format
    write_sxx: Format

    @property
    def is_exact(self) -> bool:
        """Whether both sums are shown in full."""
        return self.write_sxy.is_exact(self.sxy) and self.write_sxx.is_exact(self.sxx)


def slope_working(data: Penalised) -> SlopeWorking:
    """The working for the last penalty, with digits enough that its slope can be redone."""
    stats, penalty, write = data.view.stats, data.penalties[-1], data.view.digits.w
    w = data.cost(penalty).bottom.w

    def finer(extra: int) -> tuple[Format, Format]:
        return Format.significant(stats.sxy, 5 + extra), Format.significant(stats.sxx, 5 + extra)

    def suffice(sums: tuple[Format, Format]) -> bool:
        above, below = sums
        redone = above.round(stats.sxy) / (below.round(stats.sxx) + penalty)
        return write.round(redone) == write.round(w)

    return SlopeWorking(stats.sxy, stats.sxx, penalty, w, *fewest_digits(finer, suffice, most=8))


def facts(lesson: Lesson) -> RidgeFacts:
    dots = low, mean, _ = stacked_column(lesson)
    gap, anchor = mean.y - low.y, anchor_beside(lesson, mean.x)
    reach = abs(mean.x - anchor) or Fraction(1)
    ties = [Line.through(mean, round_about(gap / reach * share)) for share in (-2, 2)]
    view = view_of_dots(lesson, dots, anchor, ties)
    penalty = round_near(reach**2 / 2)
    window = window_of(view.cost.penalised(penalty), ties, view.cost.least, anchor=anchor)
    column = Penalised(with_digits_for(view, gap), window, (penalty,))
    return RidgeFacts(column, tuple(ties), _own_dots(lesson) if lesson.stats.sxx else None)


def _own_dots(lesson: Lesson) -> Penalised:
    cost = lesson.cost
    # A low rim, so that the way from the best line to the flat one is long on the floor.
    to_flat = cost(cost.flat_line) - cost.least
    window = window_of(cost, rise=max(2 * to_flat, typical_cost(cost) / 3))
    firm = round_near(cost.stats.sxx)
    penalties = round_near(firm / 5), firm
    return Penalised(view_of(lesson).framing([cost.bottom]), window, penalties)


CLIP = Entry(
    "Ridge",
    title=say("title", "Ridge regression"),
    question=say("question", "What if a steep line had to pay extra?"),
    teaches=say("teaches", "A penalty on the slope breaks a tie, and pulls the slope toward 0."),
    facts=facts,
)
