"""The normal equations: what is left when both gradients of J are set to zero."""

from dataclasses import astuple, dataclass
from fractions import Fraction

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line


@dataclass(frozen=True)
class Equation:
    """A linear equation in w and b: of_w × w + of_b × b = total."""

    of_w: Fraction
    of_b: Fraction
    total: Fraction

    def times(self, factor: Fraction) -> "Equation":
        """The equation with both sides multiplied by the factor."""
        return Equation(self.of_w * factor, self.of_b * factor, self.total * factor)

    def b_given(self, w: Fraction) -> Fraction:
        """The b that satisfies the equation with this w."""
        return (self.total - self.of_w * w) / self.of_b

    def __sub__(self, other: "Equation") -> "Equation":
        return Equation(*(a - b for a, b in zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True)
class System:
    """Two equations in w and b, solved as by hand: match the b terms, then subtract."""

    first: Equation
    second: Equation

    @property
    def matched(self) -> "System":
        """The two equations, each multiplied so that their b terms are equal."""
        return System(self.first.times(self.second.of_b), self.second.times(self.first.of_b))

    @property
    def difference(self) -> Equation:
        """The first matched equation minus the second, which has no b term."""
        return self.matched.first - self.matched.second

    @property
    def determinant(self) -> Fraction:
        """The determinant of the coefficients: 0 if there is no single solution."""
        return self.difference.of_w

    @property
    def solution(self) -> Line | None:
        """The line that satisfies both equations, or None if there is no single one."""
        if not self.determinant:
            return None
        w = self.difference.total / self.determinant
        return Line(w, self.second.b_given(w))


def normal_equations(cost: QuadraticCost) -> System:
    """The equations ∂J/∂w = 0 and ∂J/∂b = 0, written with the data's sums."""
    problem = cost.least_squares
    ((bb, wb), (_, ww)), (for_b, for_w) = problem.normal_matrix, problem.xty
    return System(Equation(ww, wb, for_w), Equation(wb, bb, for_b))
