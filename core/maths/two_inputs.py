"""The least-squares fit on two inputs, x and x2, from the sums alone."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from costbowl.core.maths.column import Column
from costbowl.core.maths.dataset import sorted_columns
from costbowl.core.maths.least_squares import LeastSquares
from costbowl.core.maths.line import Line
from costbowl.core.maths.statistics.descriptive import Statistics
from costbowl.core.maths.statistics.inference import Inference


class Plane(NamedTuple):
    """The model ŷ = w·x + w2·x2 + b."""

    w: Fraction
    w2: Fraction
    b: Fraction

    def __call__(self, x: Fraction, x2: Fraction) -> Fraction:
        """Its prediction for these inputs."""
        return self.w * x + self.w2 * x2 + self.b


class _Combination(NamedTuple):
    """A column that is a weighted sum of the data's, and of a column of ones."""

    one: Fraction = Fraction(0)
    x: Fraction = Fraction(0)
    x2: Fraction = Fraction(0)
    y: Fraction = Fraction(0)


_ONE, _X, _X2, _Y = (_Combination(**{name: Fraction(1)}) for name in _Combination._fields)


@dataclass(frozen=True)
class TwoInputFit:
    """The best plane, and how the inputs and y go together. The order of the sums is 1, x, x2."""

    least_squares: LeastSquares

    @cached_property
    def alone(self) -> Inference:
        """The fit of y on x alone."""
        return Inference(self._stats(_X, _Y))

    @cached_property
    def inputs(self) -> Inference:
        """The fit of x2 on x, which says how alike they are."""
        return Inference(self._stats(_X, _X2))

    @cached_property
    def is_unique(self) -> bool:
        """Whether one plane is best: x varies, and x2 is neither constant nor a line in x."""
        return bool(self.inputs.stats.sxx) and self.inputs.has_scatter

    @cached_property
    def plane(self) -> Plane:
        """The best plane. In a tie, x2 gets a slope only if x is constant."""
        if self.alone.stats.sxx and not self.is_unique:
            return self.through_mean(self.alone.line.w, Fraction(0))
        b, w, w2 = self.least_squares.solution
        return Plane(w, w2, b)

    def through_mean(self, w: Fraction, w2: Fraction) -> Plane:
        """The plane through the means, which fits best of all those with these slopes."""
        stats = self.alone.stats
        return Plane(w, w2, stats.mean_y - w * stats.mean_x - w2 * self.inputs.stats.mean_y)

    def r_squared(self, plane: Plane) -> Fraction | None:
        """The share of y's sum of squares that this plane explains, or None if y is constant."""
        total = self.alone.stats.syy
        left = self.least_squares.sum_of_squares((plane.b, plane.w, plane.w2))
        return 1 - left / total if total else None

    def for_x(self, w2: Fraction) -> Statistics:
        """The statistics of x, and of what is left of y once x2 has this slope."""
        return self._stats(_X, _Y._replace(x2=-w2))

    def for_x2(self, w: Fraction) -> Statistics:
        """The statistics of x2, and of what is left of y once x has this slope."""
        return self._stats(_X2, _Y._replace(x=-w))

    def drawn_toward(self, line: Line, share: Fraction) -> "TwoInputFit":
        """The fit once each row's x2 has moved this share of the way to `line` of its x."""
        x2 = _Combination(share * line.b, share * line.w, 1 - share)
        inputs = _ONE, _X, x2
        xtx = tuple(tuple(self._dot(left, right) for right in inputs) for left in inputs)
        xty = tuple(self._dot(each, _Y) for each in inputs)
        return TwoInputFit(LeastSquares(xtx, xty, self._dot(_Y, _Y)))

    def _stats(self, x: _Combination, y: _Combination) -> Statistics:
        pairs = (_ONE, x), (_ONE, y), (x, x), (x, y), (y, y)
        return Statistics(int(self._dot(_ONE, _ONE)), *(self._dot(*pair) for pair in pairs))

    def _dot(self, left: _Combination, right: _Combination) -> Fraction:
        """The sum of the products of two such columns, row by row."""
        sums = self.least_squares
        rows = [(*row, total) for row, total in zip(sums.xtx, sums.xty, strict=True)]
        rows.append((*sums.xty, sums.yty))
        terms = (
            a * b * rows[i][j] for i, a in enumerate(left) if a for j, b in enumerate(right) if b
        )
        return sum(terms, Fraction(0))


@dataclass(frozen=True)
class TwoInputData:
    """Rows of x, y and x2. A lesson's are `sorted`."""

    x: Column
    y: Column
    x2: Column

    def __len__(self) -> int:
        return len(self.x)

    def sorted(self) -> "TwoInputData":
        """The same rows in order of x, then of y, then of x2."""
        return TwoInputData(*sorted_columns(self.x, self.y, self.x2))

    @cached_property
    def fit(self) -> TwoInputFit:
        """The fit of y on both inputs."""
        return TwoInputFit(LeastSquares.of([self.x, self.x2], self.y))
