"""The descriptive statistics of two columns: count, sums, means and sums of squares."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from costbowl.core.maths.rounding import square_root


@dataclass(frozen=True)
class Statistics:
    """The count and five sums of the rows, and the means and variances that follow from them."""

    count: int
    sum_x: Fraction
    sum_y: Fraction
    sum_xx: Fraction
    sum_xy: Fraction
    sum_yy: Fraction

    @cached_property
    def mean_x(self) -> Fraction:
        """The mean of x, x̄."""
        return self.sum_x / self.count

    @cached_property
    def mean_y(self) -> Fraction:
        """The mean of y, ȳ."""
        return self.sum_y / self.count

    @cached_property
    def sxx(self) -> Fraction:
        """Σ(x − x̄)², which captions call the spread. It is 0 when all x are equal."""
        return self.sum_xx - self.sum_x * self.mean_x

    @cached_property
    def sxy(self) -> Fraction:
        """Σ(x − x̄)(y − ȳ)."""
        return self.sum_xy - self.sum_x * self.mean_y

    @cached_property
    def syy(self) -> Fraction:
        """Σ(y − ȳ)²."""
        return self.sum_yy - self.sum_y * self.mean_y

    @cached_property
    def rms_x(self) -> Fraction:
        """The root of the mean of x²."""
        return square_root(self.sum_xx / self.count)

    @cached_property
    def std_x(self) -> Fraction:
        """The standard deviation of x, dividing by the count."""
        return square_root(self.sxx / self.count)

    @cached_property
    def std_y(self) -> Fraction:
        """The standard deviation of y, dividing by the count."""
        return square_root(self.syy / self.count)

    def with_row(self, row: tuple[Fraction, Fraction], times: int = 1) -> "Statistics":
        """The statistics once this row is added so many times. −1 takes it out."""
        x, y = row
        return Statistics(
            self.count + times,
            self.sum_x + times * x,
            self.sum_y + times * y,
            self.sum_xx + times * x * x,
            self.sum_xy + times * x * y,
            self.sum_yy + times * y * y,
        )
