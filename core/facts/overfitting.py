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
from costbowl.core.maths.rounding import round_about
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
# Dots within this share of the xs' range look like one column.
_BUNCHED = Fraction(1, 100)
# A test error within this ratio of the least is as good as tied with it.
_CLOSE = Fraction(5, 4)
# The plot makes room for a curve's swings up to this share of the ys' range.
_SWING = Fraction(3, 10)
# A miss of this share of the plot's height is plain to see.
_PLAIN_MISS = Fraction(1, 7)
# Misses that would still not be plain at this many times their size are magnified.
_LEAST_MAGNIFIED = 3
_MOST_MORE_ROWS, _STAGES, _SAMPLES = 100, 4, 60
# In heights of the plot: the most that a dot is nudged, and a swing that is wide enough.
_MOST_NUDGE, _WIDE_SWING = Fraction(1, 5), Fraction(1, 3)
# In heights of the plot: the largest miss that it zooms out to.
_FARTHEST_ZOOM = 500


@dataclass(frozen=True)
class Validation:
    """The curves of some training rows, and the splits on which each degree is tested."""

    fit: Split
    # `fit` alone, or else one split for each row that is left out, of which `fit` is one.
    tests: tuple[Split, ...]

    @property
    def leaves_one_out(self) -> bool:
        """Whether each row is left out in turn for the test."""
        return len(self.tests) > 1

    @property
    def top_degree(self) -> int:
        """The highest degree that every split determines."""
        return min(len({dot.x for dot in each.training}) for each in self.tests) - 1

    @cached_property
    def training_errors(self) -> dict[int, Fraction]:
        """Each degree's mean squared error on the training rows."""
        return {each: self.fit.training_error(each) for each in range(1, self.top_degree + 1)}

    @cached_property
    def test_errors(self) -> dict[int, Fraction]:
        """Each degree's mean squared error on rows that it was not fitted to."""
        return {
            degree: sum(each.test_error(degree) for each in self.tests) / Fraction(len(self.tests))
            for degree in range(1, self.top_degree + 1)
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
        return self.best_degree < self.top_degree


@dataclass(frozen=True)
class MoreRows:
    """Rows that join the training rows in stages, and the split after each stage."""

    arrivals: tuple[Point, ...]
    stages: tuple[Split, ...]


@dataclass(frozen=True)
class OverfittingFacts:
    """The validation of each degree, and what more rows do to the highest."""

    view: DataView
    validation: Validation
    # None if there is no overfitting to tame, or if the rows that can be spared do not tame it.
    more: MoreRows | None
    # The lesson's own dots, if they cannot be used and `view` has made-up ones.
    own_view: DataView | None = None

    @property
    def hidden_row(self) -> int:
        """The dot that the first fits leave out, if they leave out just one."""
        return self.validation.tests.index(self.validation.fit)

    def miss(self, row: int, degree: int) -> Fraction:
        """The error at one dot of the curve of this degree that is tested on it."""
        x, y = self.view.points[row]
        return self.validation.split_without(row).curve(degree)(x) - y

    @cached_property
    def worst_missed(self) -> int:
        """The dot that the highest degree misses by most."""
        top = self.validation.top_degree
        return max(range(len(self.view.points)), key=lambda row: abs(self.miss(row, top)))

    @property
    def misses_off_the_plot(self) -> bool:
        """Whether the highest degree's prediction for that dot is outside the axes."""
        row, scale = self.worst_missed, self.view.y_scale
        predicted = self.view.points[row].y + self.miss(row, self.validation.top_degree)
        return not scale.low < predicted < scale.high

    @property
    def zoomed_out(self) -> Scale | None:
        """A y axis that holds the misses at the left-out dots, if one is needed and can."""
        scale, top = self.view.y_scale, self.validation.top_degree
        if not (self.validation.leaves_one_out and self.misses_off_the_plot):
            return None
        ends = [dot.y + self.miss(row, top) for row, dot in enumerate(self.view.points)]
        low, high = min(scale.low, *ends), max(scale.high, *ends)
        wide = Scale.between(low - (high - low) / 12, high + (high - low) / 12)
        fits = wide.span < _FARTHEST_ZOOM * scale.span and wide.exponent == scale.exponent
        return wide if fits else None

    def response(self, nudged: Point, by: Fraction, degree: int) -> Polynomial:
        """What it adds to the curve of this degree to move a training dot up by so much."""
        fit = self.validation.fit
        moved = fit.training.index(nudged)
        moves = (Point(x, by * (row == moved)) for row, (x, _) in enumerate(fit.training))
        return Split(tuple(moves), fit.whole).curve(degree)

    @cached_property
    def nudge(self) -> tuple[Point, Fraction]:
        """A training dot, and a move of it that swings the highest degree more than the best."""
        validation, scale = self.validation, self.view.y_scale
        training, degrees = validation.fit.training, (validation.top_degree, validation.best_degree)

        def trial(dot: Point) -> tuple[Fraction, Point, Fraction]:
            curves = (self.response(dot, Fraction(1), degree) for degree in degrees)
            paths = (_along(curve, training, _SAMPLES // 3) for curve in curves)
            top, best = (max(abs(y) for _, y in path) for path in paths)
            room = min(_MOST_NUDGE * scale.span, dot.y - scale.low, scale.high - dot.y)
            by = min(room, _WIDE_SWING * scale.span / max(top, Fraction(1)))
            # Of two swings that are wide enough, the larger move is the easier to see.
            return by * (min(top, Fraction(4)) - best), dot, by

        _, dot, by = max(map(trial, training[1:-1]))
        return dot, by / self.magnification

    @cached_property
    def magnification(self) -> int:
        """How many times larger the gaps from the best curve must be drawn to be seen, or 1."""
        split, dots = self.validation.fit, self.view.points
        closest = _along(split.curve(self.validation.top_degree), dots, _SAMPLES)
        best = split.curve(self.validation.best_degree)
        widest = max(abs(y - best(x)) for x, y in (*dots, *closest))
        times = _PLAIN_MISS * self.view.y_scale.span / widest if widest else Fraction(1)
        return round(round_about(times)) if times >= _LEAST_MAGNIFIED else 1

    @property
    def error_scale(self) -> Scale:
        """An axis from 0 on which the least test error stands out. Far larger ones are off it."""
        training, tests = self.validation.training_errors, self.validation.test_errors
        if self.validation.leaves_one_out:
            # Their test errors go in a table.
            return Scale.between(Fraction(0), training[1] * Fraction(9, 8), 4)
        best = self.validation.best_degree
        rise = max(error for degree, error in tests.items() if degree >= best)
        limit = 4 * max(tests[best], min(training[1], 2 * rise))
        held = (error for error in (*training.values(), *tests.values()) if error <= limit)
        return Scale.between(Fraction(0), max(*held, 2 * tests[best]) * Fraction(9, 8), 4)

    @property
    def figures(self) -> dict[str, Fraction | int]:
        """For the manifest: the degree of least test error, unless the dots are made up."""
        return {} if self.own_view else {"best_degree": self.validation.best_degree}


def _plainest_miss(validation: Validation, dots: tuple[Point, ...]) -> int:
    """The dot to leave out first: one with a large miss in the plot, or else one that leaves it.

    As on the whole, the best degree misses it by less than the highest does.
    """
    low, high = _reach(dots)

    def merit(row: int) -> tuple[bool, bool, bool, Fraction]:
        (x, y), split = dots[row], validation.tests[row]
        predicted = split.curve(validation.top_degree)(x)
        miss, leaves = abs(predicted - y), not low < predicted < high
        lead = miss - abs(split.curve(validation.best_degree)(x) - y)
        is_large = not leaves and lead > _PLAIN_MISS * (high - low) / 2
        return lead > 0, is_large, leaves, -miss if leaves else lead

    return max(range(len(dots)), key=merit)


def _validation(lesson: Lesson, dots: tuple[Point, ...]) -> Validation | None:
    """Fits to some of the drawn dots, and tests on every other row. None if that shows nothing."""
    data, different = lesson.data, len({dot.x for dot in dots})
    if different < _FEWEST_XS or not Inference(data.stats).has_scatter or _are_bunched(dots):
        return None
    if len(data) <= _MOST_TRAINING_ROWS:
        tests = leaving_out_each(dots, PowerSums.of(data, different - 1))
        found = Validation(tests[_plainest_miss(Validation(tests[0], tests), dots)], tests)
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


def _more_rows(validation: Validation, dots: tuple[Point, ...]) -> MoreRows | None:
    """The test rows that tame the top degree, if enough can be spared."""
    training, whole = validation.fit.training, validation.fit.whole
    taken = {dots.index(dot) for dot in training if dot in dots}
    spare = [dot for row, dot in enumerate(dots) if row not in taken]
    count = min(_MOST_MORE_ROWS, 2 * len(dots) // 3) - len(training)
    if count < 2 * len(training):
        return None
    arrivals = tuple(spare[row] for row in shuffled(range(len(spare)))[:count])
    ends = (count * stage**2 // _STAGES**2 for stage in range(1, _STAGES + 1))
    stages = tuple(Split((*training, *arrivals[:end]), whole) for end in ends)
    top = validation.top_degree
    if _CLOSE * stages[-1].test_error(top) > validation.test_errors[top]:
        return None
    return MoreRows(arrivals, stages)


def _are_bunched(dots: tuple[Point, ...]) -> bool:
    """Whether all the dots stand at the two ends of the plot, so that no bend could be seen."""
    left, right = min(dot.x for dot in dots), max(dot.x for dot in dots)
    return all(min(dot.x - left, right - dot.x) < (right - left) * _BUNCHED for dot in dots)


def _facts_of(lesson: Lesson) -> OverfittingFacts | None:
    """The facts of a lesson's own dots, if they can be used."""
    dots = padded_view(lesson).points
    if not (validation := _validation(lesson, dots)):
        return None
    more, (low, high) = _more_rows(validation, dots) if validation.overfits else None, _reach(dots)
    swings = _along(validation.fit.curve(validation.top_degree), dots, _SAMPLES)
    held = (Point(x, min(high, max(low, y))) for x, y in swings)
    view = padded_view(lesson, *held)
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
