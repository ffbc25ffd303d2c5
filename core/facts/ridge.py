"""Ridge: a penalty on the slope steadies the lines that are fitted to a few noisy rows."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from statistics import median_low

from costbowl.core.framing.judging import padded_view
from costbowl.core.framing.view import DataView, view_of
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import power, round_near, square_root
from costbowl.core.maths.statistics.simulation import normal_noise
from costbowl.core.maths.statistics.validation import TrainingSet, mean_test_error, training_sets
from costbowl.core.text.messages import messages

say = messages("Ridge")

SET_SIZE = 3
# Of the made-up dots, which must show the trade.
_SEED = 3
_MOST_SETS = 35
_FEWEST_ROWS = 2 * SET_SIZE
# Of a set's typical spread. Under such a penalty, its line is nearly flat.
_FLATTENING = 10
_MOST_STOPS = 6
_WILD_SETS = 5
# The best penalty's squared error must be under these shares of no penalty's and the largest's.
_OF_NONE, _OF_MOST = Fraction(4, 5), Fraction(17, 20)
# The set that is worked through keeps at least this share of its slope.
_LEAST_KEPT = Fraction(1, 6)


@dataclass(frozen=True)
class Trial:
    """Lines fitted to many small sets of a view's dots, under a range of penalties."""

    view: DataView
    sets: tuple[TrainingSet, ...]
    # 0, and then round penalties that each are ten times the last. The third is the best.
    stops: tuple[Fraction, ...]

    BEST_STOP = 2

    @property
    def best_penalty(self) -> Fraction:
        """The round penalty of least test error."""
        return self.stops[self.BEST_STOP]

    def penalty_at(self, position: float) -> Fraction:
        """The penalty so many stops along: smoothly from 0 to the first, and then by ratios."""
        stop, beyond = divmod(position, 1)
        if not stop:
            return self.stops[1] * Fraction(round(1009 * (10**beyond - 1) / 9), 1009)
        return self.stops[int(stop)] * Fraction(round(1009 * 10**beyond), 1009)

    def typical_miss(self, penalty: Fraction) -> Fraction:
        """The root of the sets' mean squared error on the rows that they did not see."""
        return square_root(mean_test_error(self.sets, penalty), 8)

    def slope_range(self, penalty: Fraction) -> tuple[Fraction, Fraction]:
        """The least and the greatest of the sets' slopes."""
        slopes = [rows.line(penalty).w for rows in self.sets]
        return min(slopes), max(slopes)

    @property
    def digits_of_a_miss(self) -> int:
        """Enough significant digits to tell the best penalty's miss from that with none."""
        return (
            2
            if self.typical_miss(self.best_penalty) * 6 < self.typical_miss(Fraction(0)) * 5
            else 3
        )

    @cached_property
    def steep_set(self) -> TrainingSet:
        """The set that the best penalty helps most, of those that it leaves with a fair line."""
        penalty = self.best_penalty
        usual = mean_test_error(self.sets, penalty)

        def merit(rows: TrainingSet) -> tuple[bool, bool, Fraction]:
            error, gain = rows.test_error(penalty), self._gain(rows)
            keeps_a_slope = abs(rows.line(penalty).w) >= _LEAST_KEPT * abs(rows.line().w)
            return gain > error / 2, keeps_a_slope and error <= usual, gain

        return max(self.sets, key=merit)

    @cached_property
    def wild_sets(self) -> list[TrainingSet]:
        """The steep set, and the few others whose lines the best penalty improves most."""
        ranked = sorted(self.sets, key=lambda rows: (rows == self.steep_set, self._gain(rows)))
        return ranked[-_WILD_SETS:]

    def _gain(self, rows: TrainingSet) -> Fraction:
        return rows.test_error(Fraction(0)) - rows.test_error(self.best_penalty)

    @property
    def contrasting_sets(self) -> tuple[TrainingSet, ...]:
        """The sets of the median slope, of the least and of the greatest."""
        ranked = sorted(self.sets, key=lambda rows: rows.line().w)
        return ranked[len(ranked) // 2], ranked[0], ranked[-1]

    @property
    def shows_the_trade(self) -> bool:
        """Whether some penalty clearly helps, and too much of it clearly harms."""
        none, best, most = (
            mean_test_error(self.sets, self.stops[stop]) for stop in (0, self.BEST_STOP, -1)
        )
        is_clear = best < min(_OF_NONE * none, _OF_MOST * most)
        return is_clear and len(self.stops) <= _MOST_STOPS


@dataclass(frozen=True)
class RidgeFacts:
    """A trial on small sets of rows, and then ridge on all of the lesson's rows."""

    view: DataView
    trial: Trial
    # Whether the trial is on made-up dots, as the lesson's own would not show the trade.
    is_made_up: bool
    # A gentle penalty for all the rows, and one that about halves their slope.
    penalties: tuple[Fraction, Fraction]

    def line(self, penalty: Fraction) -> Line:
        """The ridge line of all the rows."""
        return self.view.cost.penalised(penalty).bottom

    @property
    def ties(self) -> list[Line]:
        """Two lines that fit equally well, if every x is the same."""
        diagonal = self.view.y_scale.span / self.view.x_scale.span
        return [self.view.cost.through_mean(diagonal * side / 2) for side in (1, -1)]

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """The key figures, for the manifest."""
        figures: dict[str, Fraction | int] = {}
        for index, penalty in enumerate(self.penalties if self.view.stats.sxx else (), 1):
            line = self.line(penalty)
            figures |= {f"penalty_{index}": penalty, f"w_{index}": line.w, f"b_{index}": line.b}
        return figures


def _trial(view: DataView) -> Trial | None:
    """The trial on a view's dots, or None if they would not show what ridge trades."""
    if view.stats.count < _FEWEST_ROWS:
        return None
    if not (sets := training_sets(sorted(view.points), view.stats, SET_SIZE, _MOST_SETS)):
        return None
    spread = median_low(each.cost.stats.sxx for each in sets)
    tried = {round_near(spread * Fraction(3, 2) ** step) for step in range(-14, 4)}
    best = min(sorted(tried), key=lambda penalty: mean_test_error(sets, penalty))
    stops = [Fraction(0), *(best * power(exponent) for exponent in (-1, 0, 1))]
    while stops[-1] < _FLATTENING * spread:
        stops.append(10 * stops[-1])
    trial = Trial(view, tuple(sets), tuple(stops))
    return trial if trial.shows_the_trade else None


def _made_up_view(lesson: Lesson) -> DataView:
    """A dozen noisy dots with a rising trend, on axes without the lesson's names."""
    ys = (4 + 0.5 * x + 1.8 * noise for x, noise in enumerate(normal_noise(12, _SEED)))
    dots = (Point(Fraction(x), Fraction(round(10 * y), 10)) for x, y in enumerate(ys, 1))
    return replace(view_of(lesson, Dataset.of(dots)), x_name="", y_name="")


def facts(lesson: Lesson) -> RidgeFacts:
    """The clip's facts."""
    view = padded_view(lesson).framing([lesson.cost.bottom])
    own = _trial(view)
    trial = own or _trial(_made_up_view(lesson))
    assert trial, "The made-up dots show the trade"
    firm = round_near(lesson.stats.sxx or Fraction(1))
    return RidgeFacts(view, trial, own is None, (round_near(firm / 5), firm))


CLIP = Entry(
    "Ridge",
    title=say("title", "Ridge regression"),
    question=say("question", "What if a steep line had to pay extra?"),
    teaches=say("teaches", "A penalty on the slope gives up a little fit, to get a steadier line."),
    facts=facts,
)
