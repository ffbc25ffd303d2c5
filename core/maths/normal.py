"""The normal equations: what is left when both gradients of J are set to zero."""

from dataclasses import astuple, dataclass
from fractions import Fraction

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line


@dataclass(frozen=True)
class Equation:
    """of_w × w + of_b × b = total."""

    of_w: Fraction
    of_b: Fraction
    total: Fraction

    def times(self, factor: Fraction) -> "Equation":
        return Equation(self.of_w * factor, self.of_b * factor, self.total * factor)

    def b_given(self, w: Fraction) -> Fraction:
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
        return System(self.first.times(self.second.of_b), self.second.times(self.first.of_b))

    @property
    def difference(self) -> Equation:
        """It has no b, and w's coefficient is the determinant."""
        return self.matched.first - self.matched.second

    @property
    def determinant(self) -> Fraction:
        return self.difference.of_w

    @property
    def solution(self) -> Line | None:
        if not self.determinant:
            return None
        w = self.difference.total / self.determinant
        return Line(w, self.second.b_given(w))


def normal_equations(cost: QuadraticCost) -> System:
    """∂J/∂w = 0 and ∂J/∂b = 0, each times the count."""
    problem = cost.least_squares
    ((bb, wb), (_, ww)), (for_b, for_w) = problem.normal_matrix, problem.xty
    return System(Equation(ww, wb, for_w), Equation(wb, bb, for_b))
