"""The cost J of a line, its gradient and curvature, and the line that makes it least."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from costbowl.core.maths.convention import Convention
from costbowl.core.maths.rounding import magnitude, square_root


@dataclass(frozen=True)
class Line:
    """A slope and an intercept: one point of parameter space."""

    w: Fraction
    b: Fraction

    @staticmethod
    def through(point: tuple[Fraction, Fraction], w: Fraction) -> "Line":
        x, y = point
        return Line(w, y - w * x)

    def __call__(self, x: Fraction) -> Fraction:
        return self.w * x + self.b

    def height_above(self, point: tuple[Fraction, Fraction]) -> Fraction:
        x, y = point
        return self(x) - y


@dataclass(frozen=True)
class Cost:
    """J(w, b) under a convention. Five sums fix it, however many rows there are."""

    count: int
    sum_x: Fraction
    sum_y: Fraction
    sum_xx: Fraction
    sum_xy: Fraction
    sum_yy: Fraction
    convention: Convention = field(default_factory=Convention)

    def under(self, convention: Convention) -> "Cost":
        return replace(self, convention=convention)

    def penalised(self, penalty: Fraction) -> "Cost":
        """Ridge's (Σ error² + λw²) over the divisor. λ joins Σx², the coefficient of w²."""
        if penalty < 0:
            raise ValueError("a ridge penalty cannot be negative")
        return replace(self, sum_xx=self.sum_xx + penalty)

    def __call__(self, line: Line) -> Fraction:
        return self.sum_of_squares(line) / self.divisor

    def error(self, line: Line, point: tuple[Fraction, Fraction]) -> Fraction:
        return self.convention.sign * line.height_above(point)

    def sum_of_squares(self, line: Line) -> Fraction:
        w, b = line.w, line.b
        return (
            w * (w * self.sum_xx + 2 * (b * self.sum_x - self.sum_xy))
            + b * (b * self.count - 2 * self.sum_y)
            + self.sum_yy
        )

    @property
    def divisor(self) -> int:
        return self.convention.divisor(self.count)

    @cached_property
    def weight(self) -> Fraction:
        """J over half the mean squared error. Heights grow by this, and rates shrink by it."""
        return Fraction(2 * self.count, self.divisor)

    def shift_for(self, excess: Fraction) -> Fraction:
        """How far a best line must slide up or down for J to rise by this much."""
        return square_root(excess * self.divisor / self.count)

    def gradient(self, line: Line) -> tuple[Fraction, Fraction]:
        """∂J/∂w and ∂J/∂b: the errors, weighted by x and by 1."""
        by_w = (line.w * self.sum_xx + line.b * self.sum_x - self.sum_xy) / self.count
        return self.weight * by_w, self.weight * (line(self.mean_x) - self.mean_y)

    @cached_property
    def mean_x(self) -> Fraction:
        return self.sum_x / self.count

    @cached_property
    def mean_y(self) -> Fraction:
        return self.sum_y / self.count

    @cached_property
    def spread(self) -> Fraction:
        """Σ(x − x̄)²."""
        return self.sum_xx - self.sum_x * self.mean_x

    @cached_property
    def rms_x(self) -> Fraction:
        return square_root(self.sum_xx / self.count)

    @cached_property
    def std_x(self) -> Fraction:
        return square_root(self.spread / self.count)

    @cached_property
    def co_spread(self) -> Fraction:
        """Σ(x − x̄)(y − ȳ)."""
        return self.sum_xy - self.sum_x * self.mean_y

    @cached_property
    def spread_y(self) -> Fraction:
        return self.sum_yy - self.sum_y * self.mean_y

    def through_mean(self, w: Fraction) -> Line:
        """The line through (x̄, ȳ), which costs least of all those with this slope."""
        return Line.through((self.mean_x, self.mean_y), w)

    @property
    def flat_line(self) -> Line:
        return Line(Fraction(0), self.mean_y)

    @cached_property
    def best_line(self) -> Line | None:
        """The least-squares line, or None when the inputs have no spread and all slopes tie."""
        return self.through_mean(self.co_spread / self.spread) if self.spread else None

    @cached_property
    def bottom(self) -> Line:
        """A line of least cost: the best one, or in a tie the flat one."""
        return self.best_line or self.flat_line

    @cached_property
    def least(self) -> Fraction:
        return self(self.bottom)

    @cached_property
    def hessian(self) -> tuple[Fraction, Fraction, Fraction]:
        """∂²J/∂w², ∂²J/∂w∂b and ∂²J/∂b²."""
        return self.weight * self.sum_xx / self.count, self.weight * self.mean_x, self.weight

    @cached_property
    def curvatures(self) -> tuple[Fraction, Fraction]:
        """The Hessian's eigenvalues, along the valley and up the wall."""
        (ww, wb, bb), product = self.hessian, self.weight**2 * self.spread / self.count
        # The narrower the valley, the more steps there are to count, and each digit needs one here.
        digits = 40 - 2 * magnitude(product / (ww + bb) ** 2)
        steep = (ww + bb) / 2 + square_root(((ww - bb) / 2) ** 2 + wb**2, digits)
        return product / steep, steep

    @property
    def condition(self) -> Fraction | None:
        """How many times more sharply the wall curves than the valley; None for a trough."""
        gentle, steep = self.curvatures
        return steep / gentle if gentle else None

    @cached_property
    def stable_limit(self) -> Fraction:
        """Descent settles for every rate below this one."""
        return 2 / self.curvatures[1]

    def figure(self, value: Fraction) -> Fraction | float:
        """A value worked out from the curvatures: a float, unless their square root is exact."""
        (ww, wb, bb), steep = self.hessian, self.curvatures[1]
        return value if (ww - steep) * (bb - steep) == wb**2 else float(value)

    @cached_property
    def y_size(self) -> Fraction:
        """The std of y; failing that, its own size. Never 0."""
        return square_root(self.spread_y / self.count) or abs(self.mean_y) / 2 or Fraction(1)

    @property
    def size(self) -> Fraction:
        """A typical height of J: twice the flat line's. Never 0."""
        return self.weight * self.y_size**2
