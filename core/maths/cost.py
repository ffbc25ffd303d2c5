"""The squared-error cost J of a line, with its gradient, curvature and minimum in closed form."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from costbowl.core.maths.convention import Convention
from costbowl.core.maths.least_squares import LeastSquares
from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Floats, Objective
from costbowl.core.maths.rounding import magnitude, square_root
from costbowl.core.maths.statistics.descriptive import Statistics


@dataclass(frozen=True)
class QuadraticCost(Objective):
    """J(w, b) = (Σ error² + penalty × w²) over the convention's divisor, in exact fractions."""

    stats: Statistics
    convention: Convention = field(default_factory=Convention)
    penalty: Fraction = Fraction(0)

    def under(self, convention: Convention) -> "QuadraticCost":
        """The cost of the same rows under another convention."""
        return replace(self, convention=convention)

    def penalised(self, penalty: Fraction) -> "QuadraticCost":
        """The cost of the same rows with ridge's λ set to this."""
        return replace(self, penalty=penalty)

    @cached_property
    def least_squares(self) -> LeastSquares:
        """The least-squares problem whose loss is J times the divisor. Its order is (b, w)."""
        stats = self.stats
        xtx = (Fraction(stats.count), stats.sum_x), (stats.sum_x, stats.sum_xx)
        return LeastSquares(xtx, (stats.sum_y, stats.sum_xy), stats.sum_yy, self.penalty)

    def __call__(self, line: Line) -> Fraction:
        """J at this line, exactly."""
        return self.least_squares.loss((line.b, line.w)) / self.divisor

    def gradient(self, line: Line) -> tuple[Fraction, Fraction]:
        """∂J/∂w and ∂J/∂b at this line, exactly."""
        by_b, by_w = self.least_squares.gradient((line.b, line.w))
        return by_w / self.divisor, by_b / self.divisor

    def values(self, w: Floats, b: Floats) -> Floats:
        """J in floats. It is worked out from the bottom, so that large sums do not cancel."""
        dw, db = w - float(self.bottom.w), b - float(self.bottom.b)
        at_mean = dw * float(self.stats.mean_x) + db
        rise = float(self.valley_curvature) * dw * dw + float(self.weight) * at_mean * at_mean
        return float(self.least) + rise / 2

    def partials(self, w: float, b: float) -> tuple[float, float]:
        """The exact gradient, rounded to floats."""
        by_w, by_b = self.gradient(Line(Fraction(w), Fraction(b)))
        return float(by_w), float(by_b)

    @property
    def minima(self) -> tuple[Line, ...]:
        """The best line, or none if many tie."""
        return (self.best_line,) if self.best_line else ()

    def error(self, line: Line, point: tuple[Fraction, Fraction]) -> Fraction:
        """The line's error at one point, with the convention's sign."""
        return self.convention.sign * line.height_above(point)

    def sum_of_squares(self, line: Line) -> Fraction:
        """Σ error² for this line, without the penalty or the divisor."""
        return self.least_squares.sum_of_squares((line.b, line.w))

    @property
    def divisor(self) -> int:
        """What the convention divides the sum of squares by."""
        return self.convention.divisor(self.stats.count)

    @cached_property
    def weight(self) -> Fraction:
        """J over half the mean squared error. Heights grow by this, and rates shrink by it."""
        return Fraction(2 * self.stats.count, self.divisor)

    @property
    def mean_y(self) -> Fraction:
        """The mean of y, as in `stats`. The manual shows it here."""
        return self.stats.mean_y

    def through_mean(self, w: Fraction) -> Line:
        """The line through (x̄, ȳ), which costs least of all those with this slope."""
        return Line.through((self.stats.mean_x, self.stats.mean_y), w)

    @property
    def flat_line(self) -> Line:
        """The line that predicts ȳ everywhere."""
        return Line(Fraction(0), self.stats.mean_y)

    @cached_property
    def bottom(self) -> Line:
        """A line of least cost: the best one, or in a tie the flat one."""
        b, w = self.least_squares.solution
        return Line(w, b)

    @cached_property
    def best_line(self) -> Line | None:
        """The one line of least cost, or None if all slopes tie: equal x, and no penalty."""
        return None if self.least_squares.is_singular else self.bottom

    @cached_property
    def least(self) -> Fraction:
        """The least value of J."""
        return self(self.bottom)

    def intercept_shift(self, excess: Fraction) -> Fraction:
        """How far a best line must slide up or down for J to rise by this much."""
        return square_root(excess * self.divisor / self.stats.count)

    def slope_shift(self, excess: Fraction) -> Fraction:
        """How far the best line's slope must turn about (x̄, ȳ) for J to rise by this much."""
        return self.intercept_shift(excess) / square_root(self.valley_curvature / self.weight)

    @cached_property
    def valley_curvature(self) -> Fraction:
        """d²J/dw² among the lines through (x̄, ȳ). It is 0 when all slopes tie."""
        return 2 * (self.stats.sxx + self.penalty) / self.divisor

    @cached_property
    def hessian(self) -> tuple[Fraction, Fraction, Fraction]:
        """The second derivatives ∂²J/∂w², ∂²J/∂w∂b and ∂²J/∂b²."""
        (bb, wb), (_, ww) = self.least_squares.normal_matrix
        return 2 * ww / self.divisor, 2 * wb / self.divisor, 2 * bb / self.divisor

    @cached_property
    def curvatures(self) -> tuple[Fraction, Fraction]:
        """The Hessian's eigenvalues: the smaller, along the valley, and the larger, across it."""
        (ww, wb, bb), product = self.hessian, self.weight * self.valley_curvature
        # The narrower the valley, the more steps there are to count, and each digit needs one here.
        digits = 40 - 2 * magnitude(product / (ww + bb) ** 2)
        steep = (ww + bb) / 2 + square_root(((ww - bb) / 2) ** 2 + wb**2, digits)
        return product / steep, steep

    @property
    def condition(self) -> Fraction | None:
        """The Hessian's condition number: its larger eigenvalue over the smaller. None in a tie."""
        gentle, steep = self.curvatures
        return steep / gentle if gentle else None

    @cached_property
    def stable_limit(self) -> Fraction:
        """The learning rate below which plain descent converges."""
        return 2 / self.curvatures[1]

    def float_unless_exact(self, value: Fraction) -> Fraction | float:
        """A value worked out from `curvatures`, as a float unless their square root is exact."""
        (ww, wb, bb), steep = self.hessian, self.curvatures[1]
        return value if (ww - steep) * (bb - steep) == wb**2 else float(value)
