"""What a term in x² does to the best line: the fit at each weight of it, and what it gains."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from costbowl.core.maths.least_squares import LeastSquares
from costbowl.core.maths.polynomial import Polynomial, PowerSums


@dataclass(frozen=True)
class Bending:
    """The parabolas that fit best for each bend, which is the weight of x². It needs three x.

    Adding a multiple of `shape` to every y changes the best bend, but not the best line, nor the
    best curve's residuals. A method's `best` is the best bend of rows that were moved like that.
    """

    sums: PowerSums

    @cached_property
    def line(self) -> Polynomial:
        """The least-squares line."""
        return self.sums.fit(1)

    @cached_property
    def curve(self) -> Polynomial:
        """The least-squares parabola."""
        return self.sums.fit(2)

    @property
    def best(self) -> Fraction:
        """The bend of the least-squares parabola."""
        return self.curve.coefficients[2]

    @cached_property
    def _square_on_x(self) -> LeastSquares:
        """The problem of predicting x² from x."""
        return LeastSquares(self.sums.least_squares(1).xtx, self.sums.x[2:4], self.sums.x[4])

    @cached_property
    def shape(self) -> Polynomial:
        """x² less its own best line: what one unit of bend adds to the fit."""
        b, w = self._square_on_x.solution
        return Polynomial((-b, -w, Fraction(1)))

    @cached_property
    def shape_squares(self) -> Fraction:
        """The sum over the rows of the square of `shape`."""
        return self._square_on_x.sum_of_squares(self._square_on_x.solution)

    @cached_property
    def least_squares(self) -> Fraction:
        """Σ residual² of the least-squares parabola."""
        return self.sums.sum_of_squares(self.curve)

    @cached_property
    def _explained_by_line(self) -> Fraction:
        return self.sums.sum_of_squares(self.sums.fit(0)) - self.sums.sum_of_squares(self.line)

    def with_bend(self, bend: Fraction) -> Polynomial:
        """The best parabola that has this bend."""
        terms = zip((*self.line.coefficients, Fraction(0)), self.shape.coefficients, strict=True)
        return Polynomial(tuple(straight + bend * bent for straight, bent in terms))

    def squares(self, bend: Fraction, best: Fraction) -> Fraction:
        """Σ error² of that parabola."""
        return self.least_squares + self.shape_squares * (bend - best) ** 2

    def r_squared(self, bend: Fraction, best: Fraction) -> Fraction:
        """R² of that parabola. The ys must differ."""
        total = self._explained_by_line + self.squares(Fraction(0), best)
        return 1 - self.squares(bend, best) / total

    @property
    def gain(self) -> Fraction:
        """The share of the line's squared residuals that the best parabola removes."""
        before = self.squares(Fraction(0), self.best)
        return 1 - self.least_squares / before if before else Fraction(0)
