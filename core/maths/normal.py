"""The normal equations: what is left when both gradients of J are set to zero."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line


@dataclass(frozen=True)
class Equation:
    """A linear equation in w and b: of_w × w + of_b × b = total."""

    of_w: Fraction
    of_b: Fraction
    total: Fraction

    def w_given(self, b: Fraction) -> Fraction:
        """The w that satisfies the equation with this b."""
        return (self.total - self.of_b * b) / self.of_w

    def b_given(self, w: Fraction) -> Fraction:
        """The b that satisfies the equation with this w."""
        return (self.total - self.of_w * w) / self.of_b


@dataclass(frozen=True)
class System:
    """Two equations in w and b."""

    first: Equation
    second: Equation

    @property
    def determinant(self) -> Fraction:
        """The determinant of the coefficients: 0 if there is no single solution."""
        return self.first.of_w * self.second.of_b - self.first.of_b * self.second.of_w

    @property
    def solution(self) -> Line | None:
        """The line that satisfies both equations, or None if there is no single one."""
        if not self.determinant:
            return None
        first, second = self.first, self.second
        w = (first.total * second.of_b - first.of_b * second.total) / self.determinant
        return Line(w, second.b_given(w))


def normal_equations(cost: QuadraticCost) -> System:
    """The equations ∂J/∂w = 0 and ∂J/∂b = 0, written with the data's sums."""
    problem = cost.least_squares
    ((bb, wb), (_, ww)), (for_b, for_w) = problem.normal_matrix, problem.xty
    return System(Equation(ww, wb, for_w), Equation(wb, bb, for_b))
