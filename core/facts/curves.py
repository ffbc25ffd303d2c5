"""The facts of Curves: the line with a term in x², and what that term buys on this data."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property

from costbowl.core.errors import ImpossibleClip
from costbowl.core.framing.examples import pinned_row
from costbowl.core.framing.judging import padded_view
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.column import Column
from costbowl.core.maths.dataset import Point
from costbowl.core.maths.polynomial import Polynomial, PowerSums
from costbowl.core.maths.rounding import magnitude, power, round_about, square_root
from costbowl.core.maths.statistics import patterns
from costbowl.core.maths.statistics.bending import Bending
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import Format

say = messages("Curves")

# A bend is plain to see once it moves a dot by this share of the ys' range, and its squares are so
# many times the scatter's.
_PLAIN_SHARE, _OVER_SCATTER = Fraction(1, 3), 3
# With w and b held, the curve's end moves each way by at most this share of the plot's height. The
# plot leaves it room for the second share of the ys' range.
_HELD_SHARE, _HELD_ROOM = Fraction(2, 5), Fraction(1, 4)
# A bend that is so many times its own change would need ticks of too many digits.
_FINEST_CHANGE = 100


class Verdict(Enum):
    """What the term in x² buys."""

    NOTHING = auto()
    NEXT_TO_NOTHING = auto()
    MAYBE_LUCK = auto()
    # Much, but a row stands out, and may be what the curve is bending to.
    MAYBE_ONE_DOT = auto()
    YES_OR_NO = auto()
    WORTH_HAVING = auto()


@dataclass(frozen=True)
class Held:
    """The parabolas that share one's w and b, so that an error's slope in the bend is ±x²."""

    view: DataView
    bending: Bending
    dot: Point
    # The bend whose best w and b are held.
    middle: Fraction

    def curve(self, bend: Fraction) -> Polynomial:
        """The parabola that has this bend."""
        return Polynomial((*self.bending.with_bend(self.middle).coefficients[:2], bend))

    def error(self, dot: Point, bend: Fraction) -> Fraction:
        """Its error at a dot."""
        return self.view.cost.convention.sign * (self.curve(bend)(dot.x) - dot.y)

    def mean_square(self, bend: Fraction) -> Fraction:
        """Its mean squared error."""
        return self.bending.sums.mean_squared_error(self.curve(bend))

    @cached_property
    def reach(self) -> Fraction:
        """How far the bend goes each way: enough to see, and to take the dot's error past 0."""
        widest, plot = max((dot.x for dot in self.view.points), key=abs), self.view.y_scale
        end = self.bending.curve(widest)
        move = min(_HELD_SHARE * plot.span, min(plot.high - end, end - plot.low) * 9 / 10)
        past_zero = abs(self.error(self.dot, self.middle)) * 3 / 2 / self.dot.x**2
        return max(move / widest**2, past_zero)

    @property
    def origin(self) -> Fraction:
        """The bend from which the chart counts: 0, unless the change is tiny, as with years."""
        return self.middle if abs(self.middle) > _FINEST_CHANGE * self.reach else Fraction(0)

    @property
    def bends(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest bend."""
        return self.middle - self.reach, self.middle + self.reach

    @property
    def scales(self) -> tuple[Scale, Scale, Scale]:
        """The axes for the bend, for the dot's error, and for its square."""
        most, room = max(abs(self.error(self.dot, bend)) for bend in self.bends), Fraction(11, 10)
        top = max(most**2, *map(self.mean_square, self.bends))
        return (
            Scale.about(self.middle - self.origin, self.reach * room),
            Scale.about(Fraction(0), most * room, 4),
            Scale.between(Fraction(0), top * room, 3),
        )


@dataclass(frozen=True)
class CurvesFacts:
    """The parabolas that the clip tries, and its verdict on the best of them."""

    view: DataView
    bending: Bending
    verdict: Verdict
    # The dot whose error is followed as the curve bends.
    dot: Point
    plain_bend: Fraction
    # The best bend once the dots are moved to have a plain one. Dots with a clear one stay.
    supposed_best: Fraction

    @property
    def has_one_bottom(self) -> bool:
        """Whether just one parabola has the least cost."""
        return not self.bending.sums.least_squares(2).is_singular

    @property
    def tried_bends(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest bend on the chart of the cost."""
        best = self.bending.best
        half = max(abs(best), abs(self.supposed_best - best)) * Fraction(13, 10)
        return best - half, best + half

    @property
    def first_bend(self) -> Fraction:
        """The size of the bend that the clip first shows, each way."""
        return round_about(max(abs(self.plain_bend) * 2 / 3, abs(self.bending.best)))

    @property
    def held(self) -> Held:
        """The parabolas with the best curve's w and b."""
        return Held(self.view, self.bending, self.dot, self.bending.best)

    @property
    def held_at_the_end(self) -> Held:
        """The same, or if the best bend is too slight to see, those round a plainer one."""
        best = self.bending.best
        more = (self.tried_bends[1] - best) * Fraction(3 if best > 0 else -3, 10)
        return replace(self.held, middle=best + more * (self.supposed_best != best))

    def cost(self, bend: Fraction, best: Fraction) -> Fraction:
        """J at this bend, for dots whose best bend is `best`."""
        return self.bending.squares(bend, best) / self.view.cost.divisor

    @property
    def cost_scales(self) -> tuple[Scale, Scale]:
        """The axes of the chart of J against the bend."""
        (low, high), best = self.tried_bends, self.bending.best
        top = self.cost(high, best) * Fraction(11, 10)
        bottom = self.cost(best, best) - (top - self.cost(best, best)) / 8
        floor = Fraction(0) if 0 < bottom < top / 2 else bottom
        return Scale.about(best, (high - low) * Fraction(11, 20)), Scale.between(floor, top, 3)

    @property
    def r_squared(self) -> tuple[Fraction, Fraction]:
        """R² of the best line and of the best curve."""
        best = self.bending.best
        return self.bending.r_squared(Fraction(0), best), self.bending.r_squared(best, best)

    @property
    def r_squared_format(self) -> Format:
        """A format that tells the two values of R² apart, and from 1, if a few digits can."""
        values, digits = {*self.r_squared, Fraction(1)}, self.view.digits.significant
        write = Format(-digits, digits).showing_digits(*values, most=3, digits=digits)
        return write.until(lambda finer: len({*map(finer.round, values)}) == len(values), most=3)

    @property
    def weight_formats(self) -> list[Format]:
        """Formats of the weights from the constant up, with which a prediction can be redone."""
        digits, weights = self.view.digits, self.bending.curve.coefficients
        all_xs = [dot.x for dot in self.view.points]
        xs = min(all_xs), self.view.stats.mean_x, max(all_xs)
        widest, sizes = max(map(abs, xs)), self.bending.with_bend(self.plain_bend).coefficients
        formats = [
            Format.down_to(
                digits.y.last - magnitude(widest**k), max(abs(weight), abs(size))
            ).showing_digits(weight, most=3, digits=digits.significant)
            for k, (weight, size) in enumerate(zip(weights, sizes, strict=True))
        ]

        def slips(x: Fraction) -> list[Fraction]:
            return [(formats[k].round(each) - each) * x**k for k, each in enumerate(weights)]

        while any(abs(sum(slips(x), Fraction(0))) > power(digits.y.last) for x in xs):
            worst = max(range(len(weights)), key=lambda k: abs(slips(widest)[k]))
            formats[worst] = formats[worst].finer()
        return formats

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """For the manifest: R² of the best line and of the best curve."""
        return dict(zip(("r2_line", "r2_curve"), self.r_squared, strict=True))


def _verdict(lesson: Lesson, gain: Fraction) -> Verdict:
    """Judges the share of the line's squares that x² removes, by ResidualPlot's test."""
    if not (gain and Inference(lesson.stats).has_scatter):
        return Verdict.NOTHING
    if patterns.is_yes_or_no(lesson.data.y):
        return Verdict.YES_OR_NO
    if gain <= patterns.VISIBLE_SHARE:
        return Verdict.NEXT_TO_NOTHING
    count = lesson.stats.count
    if count < patterns.FEWEST_ROWS_TO_TEST or not patterns.is_clear_gain(gain, count):
        return Verdict.MAYBE_LUCK
    stands_out = patterns.diagnose(lesson.data).row is not None
    return Verdict.MAYBE_ONE_DOT if stands_out else Verdict.WORTH_HAVING


def _moved(dots: tuple[Point, ...], bending: Bending, by: Fraction) -> list[Point]:
    """The dots with so much more bend."""
    shape = bending.shape.at_each(Column.of(dot.x for dot in dots))
    return [Point(x, y + by * shape[row]) for row, (x, y) in enumerate(dots)]


def _plain_bend(dots: tuple[Point, ...], bending: Bending) -> Fraction:
    """A round bend that is plain to see, with the sign that keeps the dots nearer their range."""
    ys = [dot.y for dot in dots]
    shape = bending.shape.at_each(Column.of(dot.x for dot in dots))
    reach = max(abs(shape[row]) for row in shape.extreme_rows)
    size = max(
        _PLAIN_SHARE * (max(ys) - min(ys)) / reach,
        square_root(_OVER_SCATTER * bending.least_squares / bending.shape_squares, 8),
    )

    def overshoot(bend: Fraction) -> tuple[bool, Fraction]:
        moved = [dot.y for dot in _moved(dots, bending, bend - bending.best)]
        return min(moved) < 0 <= min(ys), max(*moved, *ys) - min(*moved, *ys)

    return min(round_about(size), -round_about(size), key=overshoot)


def facts(lesson: Lesson) -> CurvesFacts:
    """Fits the parabola, and chooses the bends that the clip shows."""
    sums = PowerSums.of(lesson.data, 2)
    if sums.least_squares(2).is_singular or not lesson.stats.syy:
        raise ImpossibleClip(
            "Curves needs three different values of x and two of y, or there is no bend to fit. "
            "Add such rows, or leave the clip out."
        )
    bending, dots = Bending(sums), padded_view(lesson).points
    verdict, plain = _verdict(lesson, bending.gain), _plain_bend(dots, bending)
    is_bent = verdict in (Verdict.WORTH_HAVING, Verdict.MAYBE_ONE_DOT) or bending.gain > 1 / 2
    supposed = bending.best if is_bent and verdict is not Verdict.NOTHING else plain
    fits = bending.line, bending.curve, bending.with_bend(supposed)
    fitted = [Point(x, fit(x)) for fit in fits for x, _ in dots]
    most_moved, ys = max(dots, key=lambda dot: abs(dot.x)), [dot.y for dot in dots]
    end, room = bending.curve(most_moved.x), _HELD_ROOM * (max(ys) - min(ys))
    fitted += [Point(most_moved.x, end + way * room) for way in (-1, 1)]
    view = padded_view(lesson, *fitted, *_moved(dots, bending, supposed - bending.best))
    pinned = pinned_row(lesson, "Curves.dot", most_moved)
    # A dot whose prediction no bend moves would have no bowl.
    dot = pinned if pinned.x else most_moved
    return CurvesFacts(view.including(dot), bending, verdict, dot, plain, supposed)


CLIP = Entry(
    "Curves",
    title=say("title", "Fitting a curve"),
    question=say("question", "What if the dots do not follow a straight line?"),
    teaches=say(
        "teaches",
        "A term in @x² bends the line, and it is still linear regression. "
        "It never fits worse, but helps only if the dots curve.",
    ),
    facts=facts,
)
