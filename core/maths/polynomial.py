"""Exact polynomials in x, and their least-squares fits from sums of powers."""

from dataclasses import dataclass
from fractions import Fraction
from operator import mul, sub

from costbowl.core.maths.column import Column
from costbowl.core.maths.dataset import Dataset
from costbowl.core.maths.least_squares import LeastSquares, Vector

# The powers of so many rows stay in the processor's cache.
_ROWS_A_BATCH = 2000


@dataclass(frozen=True)
class Polynomial:
    """A polynomial in x, by its coefficients from the constant up."""

    coefficients: Vector

    @property
    def degree(self) -> int:
        """The highest power that it has a coefficient for, even if that is 0."""
        return len(self.coefficients) - 1

    def __call__(self, x: Fraction) -> Fraction:
        """The value at x."""
        return self.at_each(Column.of([x]))[0]

    def at_each(self, xs: Column) -> Column:
        """The value at each x, by Horner's rule in integers."""
        coefficients, values = Column.of(self.coefficients), [0] * len(xs)
        for step, numerator in enumerate(reversed(coefficients.numerators)):
            term = numerator * xs.denominator**step
            values = [value * x + term for value, x in zip(values, xs.numerators, strict=True)]
        return Column(tuple(values), coefficients.denominator * xs.denominator**self.degree)


@dataclass(frozen=True)
class PowerSums:
    """Σxᵏ, Σxᵏy and Σy² of some rows: all that it takes to fit a polynomial, or to score one."""

    x: Vector
    xy: Vector
    yy: Fraction

    @staticmethod
    def of(data: Dataset, degree: int) -> "PowerSums":
        """The rows' sums, for polynomials up to this degree."""
        of_x, of_xy = [len(data), *[0] * (2 * degree)], [0] * (degree + 1)
        for start in range(0, len(data), _ROWS_A_BATCH):
            xs, ys = (each.numerators[start : start + _ROWS_A_BATCH] for each in (data.x, data.y))
            of_xy[0] += sum(ys)
            powers = list(xs)
            for k in range(1, 2 * degree + 1):
                powers = list(map(mul, powers, xs)) if k > 1 else powers
                of_x[k] += sum(powers)
                if k <= degree:
                    of_xy[k] += sum(map(mul, powers, ys))
        x_unit, y_unit = data.x.denominator, data.y.denominator
        return PowerSums(
            tuple(Fraction(total, x_unit**k) for k, total in enumerate(of_x)),
            tuple(Fraction(total, x_unit**k * y_unit) for k, total in enumerate(of_xy)),
            data.stats.sum_yy,
        )

    @property
    def count(self) -> int:
        """How many rows there are."""
        return int(self.x[0])

    def __sub__(self, other: "PowerSums") -> "PowerSums":
        """The sums that are left when the other's rows are taken out."""
        x, xy = tuple(map(sub, self.x, other.x)), tuple(map(sub, self.xy, other.xy))
        return PowerSums(x, xy, self.yy - other.yy)

    def least_squares(self, degree: int) -> LeastSquares:
        """The problem of predicting y from x, x² and so on, up to this power."""
        size = degree + 1
        xtx = tuple(self.x[row : row + size] for row in range(size))
        return LeastSquares(xtx, self.xy[:size], self.yy)

    def fit(self, degree: int) -> Polynomial:
        """The least-squares polynomial of this degree."""
        return Polynomial(self.least_squares(degree).solution)

    def sum_of_squares(self, curve: Polynomial) -> Fraction:
        """Σ error² of any polynomial on these rows."""
        return self.least_squares(curve.degree).sum_of_squares(curve.coefficients)

    def mean_squared_error(self, curve: Polynomial) -> Fraction:
        """The mean of error² of any polynomial on these rows."""
        return self.sum_of_squares(curve) / self.count
