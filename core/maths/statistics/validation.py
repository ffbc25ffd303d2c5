"""Ridge lines fitted to small sets of rows, and how well they predict the other rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.descriptive import Statistics

_TRIES_A_SET = 20


@dataclass(frozen=True)
class TrainingSet:
    """A few rows to fit a line to, and the statistics of all the rows."""

    dots: tuple[Point, ...]
    whole: Statistics

    @cached_property
    def cost(self) -> QuadraticCost:
        """The cost of these few rows alone."""
        return QuadraticCost(Dataset.of(self.dots).stats)

    def line(self, penalty: Fraction = Fraction(0)) -> Line:
        """The ridge line of these rows. With no penalty it is their least-squares line."""
        return self.cost.penalised(penalty).bottom

    def test_error(self, penalty: Fraction) -> Fraction:
        """The mean squared error of that line on all the other rows."""
        line = self.line(penalty)
        unseen = QuadraticCost(self.whole).sum_of_squares(line) - self.cost.sum_of_squares(line)
        return unseen / (self.whole.count - len(self.dots))


def training_sets(
    dots: Sequence[Point], whole: Statistics, size: int, most: int
) -> list[TrainingSet]:
    """Up to `most` different seeded choices of `size` dots, each with more than one x."""
    # random() is the one method whose sequence Python keeps across versions.
    chance, found = Random(0), dict[tuple[int, ...], TrainingSet]()
    for _ in range(_TRIES_A_SET * most):
        rows = tuple(sorted({int(chance.random() * len(dots)) for _ in range(size)}))
        if len(found) < most and len(rows) == size and len({dots[row].x for row in rows}) > 1:
            found[rows] = TrainingSet(tuple(dots[row] for row in rows), whole)
    return list(found.values())


def mean_test_error(sets: Sequence[TrainingSet], penalty: Fraction) -> Fraction:
    """The mean of the sets' test errors at this penalty."""
    return sum((each.test_error(penalty) for each in sets), Fraction(0)) / len(sets)
