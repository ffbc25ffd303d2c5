"""The facts of Overfitting: curves of rising degree, tested on rows that they have not seen."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from costbowl.core.framing.examples import pinned_rows
from costbowl.core.framing.judging import padded_view
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.view import DataView
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.lesson import Lesson
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.polynomial import Polynomial, PowerSums
from costbowl.core.maths.rounding import magnitude, power, round_about, round_to, square_root
from costbowl.core.maths.statistics.cross_validation import (
    Split,
    leaving_out_each,
    shuffled,
    spread_out_rows,
)
from costbowl.core.maths.statistics.inference import Inference
from costbowl.core.maths.statistics.simulation import normal_noise
from costbowl.core.text.messages import messages

say = messages("Overfitting")

_FEWEST_XS, _MOST_TRAINING_ROWS, _FEWEST_TEST_ROWS = 5, 10, 5
# A test error within this ratio of the least is as good as tied with it.
_CLOSE = Fraction(5, 4)
# The plot makes room for a curve's swings up to this share of the ys' range.
_SWING = Fraction(3, 10)
# A miss of this share of the plot's height is plain to see.
_PLAIN_MISS = Fraction(1, 7)
# Misses that would still not be plain at this many times their size are magnified.
_LEAST_MAGNIFIED = 3
_MOST_MORE_ROWS, _ROWS_WITH_MADE_UP, _STAGES, _SAMPLES = 100, 70, 4, 60


@dataclass(frozen=True)
class Validation:
    """The curves of some training rows, and the splits on which each degree is tested."""

    fit: Split
    # `fit` itself, or else one split for each row that is left out.
    tests: tuple[Split, ...]

    @property
    def leaves_one_out(self) -> bool:
        """Whether every row is fitted, and each is left out in turn for the test."""
        return len(self.tests) > 1

    @property
    def top_degree(self) -> int:
        """The degree at which the curve passes through the training rows' mean y at each x."""
        return len({dot.x for dot in self.fit.training}) - 1

    @property
    def top_tested(self) -> int:
        """The highest degree that every split determines."""
        return self.top_degree - self.leaves_one_out

    @cached_property
    def training_errors(self) -> dict[int, Fraction]:
        """Each degree's mean squared error on the training rows."""
        return {each: self.fit.training_error(each) for each in range(1, self.top_degree + 1)}

    @cached_property
    def test_errors(self) -> dict[int, Fraction]:
        """Each degree's mean squared error on rows that it was not fitted to."""
        return {
            degree: sum(each.test_error(degree) for each in self.tests) / Fraction(len(self.tests))
            for degree in range(1, self.top_tested + 1)
        }

    def split_without(self, row: int) -> Split:
        """The split that tests on this dot."""
        return self.tests[row] if self.leaves_one_out else self.fit

    @property
    def best_degree(self) -> int:
        """The degree of least test error."""
        return min(self.test_errors, key=self.test_errors.__getitem__)

    @property
    def simplest_good_degree(self) -> int:
        """The lowest degree whose test error is close to the least."""
        least = self.test_errors[self.best_degree]
        return next(each for each, error in self.test_errors.items() if error <= _CLOSE * least)

    @property
    def overfits(self) -> bool:
        """Whether the highest degree predicts worse than a lower one."""
        return self.best_degree < self.top_tested


@dataclass(frozen=True)
class MoreRows:
    """Rows that join the training rows in stages, and the split after each stage."""

    arrivals: tuple[Point, ...]
    stages: tuple[Split, ...]
    # Made-up rows prove nothing about this data, so no error is given for them.
    are_made_up: bool


@dataclass(frozen=True)
class OverfittingFacts:
    """The validation of each degree, and what more rows do to the highest."""

    view: DataView
    validation: Validation
    # None if there is no overfitting to tame, or if more rows did not tame it.
    more: MoreRows | None
    # The lesson's own dots, if they cannot be used and `view` has made-up ones.
    own_view: DataView | None = None

    def miss(self, row: int, degree: int) -> Fraction:
        """The error at one dot of the curve of this degree that is tested on it."""
        x, y = self.view.points[row]
        return self.validation.split_without(row).curve(degree)(x) - y

    def leaves_the_plot(self, row: int) -> bool:
        """Whether the highest degree's prediction for this dot is outside the axes."""
        predicted = self.view.points[row].y + self.miss(row, self.validation.top_tested)
        return not self.view.y_scale.low < predicted < self.view.y_scale.high

    @property
    def worst_missed(self) -> int:
        """The dot that the highest degree misses by most."""
        top = self.validation.top_tested
        return max(range(len(self.view.points)), key=lambda row: abs(self.miss(row, top)))

    @property
    def first_left_out(self) -> int:
        """The dot whose miss is plainest: a large one in the plot, or else one that leaves it.

        As on the whole, the best degree misses it by less than the highest does.
        """
        best, top = self.validation.best_degree, self.validation.top_tested

        def merit(row: int) -> tuple[bool, bool, bool, Fraction]:
            miss, leaves = abs(self.miss(row, top)), self.leaves_the_plot(row)
            lead = miss - abs(self.miss(row, best))
            is_large = not leaves and lead > _PLAIN_MISS * self.view.y_scale.span / 2
            return lead > 0, is_large, leaves, -miss if leaves else lead

        return max(range(len(self.view.points)), key=merit)

    @property
    def shown_split(self) -> Split:
        """The split on which the highest degree and the best are shown side by side."""
        validation = self.validation
        return validation.tests[self.first_left_out if validation.leaves_one_out else 0]

    @property
    def magnification(self) -> int:
        """How many times larger the gaps from the best curve must be drawn to be seen, or 1."""
        split, dots = self.shown_split, self.view.points
        closest = _along(split.curve(self.validation.top_tested), dots, _SAMPLES)
        best = split.curve(self.validation.best_degree)
        widest = max(abs(y - best(x)) for x, y in (*dots, *closest))
        times = _PLAIN_MISS * self.view.y_scale.span / widest if widest else Fraction(1)
        return round(round_about(times)) if times >= _LEAST_MAGNIFIED else 1

    @property
    def error_scale(self) -> Scale:
        """An axis from 0 on which the least test error stands out. Far larger ones are off it."""
        training, tests = self.validation.training_errors, self.validation.test_errors
        best = self.validation.best_degree
        rise = max(error for degree, error in tests.items() if degree >= best)
        limit = 4 * max(tests[best], min(training[1], 2 * rise))
        held = (error for error in (*training.values(), *tests.values()) if error <= limit)
        return Scale.between(Fraction(0), max(*held, 2 * tests[best]) * Fraction(9, 8), 4)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """For the manifest: the degree of least test error, unless the dots are made up."""
        return {} if self.own_view else {"best_degree": self.validation.best_degree}


def _validation(lesson: Lesson, dots: tuple[Point, ...]) -> Validation | None:
    """Fits to some of the drawn dots, and tests on every other row. None if that shows nothing."""
    data, different = lesson.data, len({dot.x for dot in dots})
    if different < _FEWEST_XS or not Inference(data.stats).has_scatter:
        return None
    if len(data) <= _MOST_TRAINING_ROWS:
        whole = PowerSums.of(data, different - 1)
        found = Validation(Split(dots, whole), leaving_out_each(dots, whole))
    else:
        count = min(_MOST_TRAINING_ROWS, different, len(data) - _FEWEST_TEST_ROWS)
        chosen = [dots[row] for row in spread_out_rows(dots, count)]
        training = pinned_rows(lesson, "Overfitting.dot", chosen)
        split = Split(training, PowerSums.of(data, count - 1))
        found = Validation(split, (split,))
    # If a lower degree hits every dot, there is no noise for a higher one to follow.
    has_noise = found.training_errors[found.top_degree - 2] and all(found.test_errors.values())
    return found if has_noise else None


def _along(curve: Polynomial, dots: tuple[Point, ...], count: int) -> list[Point]:
    """Points of a curve at even steps across the dots."""
    low, high = dots[0].x, dots[-1].x
    xs = (low + (high - low) * Fraction(2 * step + 1, 2 * count) for step in range(count))
    return [Point(x, curve(x)) for x in xs]


def _reach(dots: tuple[Point, ...]) -> tuple[Fraction, Fraction]:
    """The least and the greatest y that the plot makes room for."""
    low, high = min(dot.y for dot in dots), max(dot.y for dot in dots)
    return low - _SWING * (high - low), high + _SWING * (high - low)


def _made_up_rows(validation: Validation, dots: tuple[Point, ...]) -> list[Point]:
    """Many more dots, which scatter about a simple trend as the training rows do."""
    count, (low, high) = _ROWS_WITH_MADE_UP - len(validation.fit.training), _reach(dots)
    degree = validation.simplest_good_degree
    trend = _along(validation.fit.curve(degree), dots, count)
    if not all(low <= y <= high for _, y in trend):
        degree, trend = 1, _along(validation.fit.curve(1), dots, count)
    size = square_root(validation.training_errors[degree] * 5 / 2, 8)
    step = power(magnitude(size) - 2)
    noise = (size * Fraction(2 * rank + 1 - count, count) for rank in shuffled(range(count)))
    return [Point(x, round_to(y + each, step)) for (x, y), each in zip(trend, noise, strict=True)]


def _more_rows(validation: Validation, dots: tuple[Point, ...]) -> MoreRows | None:
    """The rows that tame the top degree: test rows if enough can be spared, or made-up ones."""
    training, whole = validation.fit.training, validation.fit.whole
    taken = {dots.index(dot) for dot in training if dot in dots}
    spare = [dot for row, dot in enumerate(dots) if row not in taken]
    count = min(_MOST_MORE_ROWS, 2 * len(dots) // 3) - len(training)
    if are_made_up := validation.leaves_one_out or count < 2 * len(training):
        spare = _made_up_rows(validation, dots)
        count = len(spare)
    arrivals = tuple(spare[row] for row in shuffled(range(len(spare)))[:count])
    ends = (count * stage**2 // _STAGES**2 for stage in range(1, _STAGES + 1))
    stages = tuple(Split((*training, *arrivals[:end]), whole) for end in ends)
    top = validation.top_tested
    if not are_made_up and _CLOSE * stages[-1].test_error(top) > validation.test_errors[top]:
        return None
    return MoreRows(arrivals, stages, are_made_up)


def _facts_of(lesson: Lesson) -> OverfittingFacts | None:
    """The facts of a lesson's own dots, if they can be used."""
    dots = padded_view(lesson).points
    if not (validation := _validation(lesson, dots)):
        return None
    more, (low, high) = _more_rows(validation, dots) if validation.overfits else None, _reach(dots)
    swings = _along(validation.fit.curve(validation.top_degree), dots, _SAMPLES)
    held = (Point(x, min(high, max(low, y))) for x, y in swings)
    view = padded_view(lesson, *held, *(more.arrivals if more else ()))
    return OverfittingFacts(view.including(*validation.fit.training), validation, more)


def _made_up_lesson(lesson: Lesson) -> Lesson:
    """A lesson with noisy dots along a gentle curve, on axes without names."""
    ys = (3 + 0.5 * x - x * x / 130 + noise for x, noise in enumerate(normal_noise(48, 0), 1))
    dots = (Point(Fraction(x), Fraction(round(10 * y), 10)) for x, y in enumerate(ys, 1))
    return Lesson(Dataset.of(dots), lesson.settings, lesson.style)


def facts(lesson: Lesson) -> OverfittingFacts:
    """Validates each degree on the lesson's rows, or on made-up ones if they cannot be used."""
    if own := _facts_of(lesson):
        return own
    made_up = _facts_of(_made_up_lesson(lesson))
    assert made_up, "The made-up dots are many, and noisy"
    return replace(made_up, own_view=padded_view(lesson))


CLIP = Entry(
    "Overfitting",
    title=say("title", "How closely to fit"),
    question=say("question", "Is the curve that hits every dot the best one?"),
    teaches=say(
        "teaches",
        "A curve that follows the noise is overfitting. Judge a model by its error on rows that "
        "it has not seen.",
    ),
    facts=facts,
)
