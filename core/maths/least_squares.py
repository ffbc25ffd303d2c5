"""Exact least squares for any number of inputs, with an optional ridge penalty."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from costbowl.core.maths.column import Column

Vector = tuple[Fraction, ...]
Matrix = tuple[Vector, ...]


@dataclass(frozen=True)
class LeastSquares:
    """The problem of minimising Σ error² + penalty × Σ slope², held as XᵀX, Xᵀy and yᵀy.

    X's first column is all ones. So coefficients are the intercept, which the penalty spares,
    and then one slope for each input.
    """

    xtx: Matrix
    xty: Vector
    yty: Fraction
    penalty: Fraction = Fraction(0)

    def __post_init__(self) -> None:
        if self.penalty < 0:
            raise ValueError("a ridge penalty cannot be negative")

    @staticmethod
    def of(inputs: Sequence[Column], y: Column, penalty: Fraction = Fraction(0)) -> "LeastSquares":
        """The problem of predicting y from these columns and an intercept."""
        if any(len(column) != len(y) for column in inputs):
            raise ValueError("every input needs one value for each y")
        columns = Column((1,) * len(y), 1), *inputs
        xtx = tuple(tuple(left.dot(right) for right in columns) for left in columns)
        return LeastSquares(xtx, tuple(column.dot(y) for column in columns), y.dot(y), penalty)

    @cached_property
    def normal_matrix(self) -> Matrix:
        """XᵀX with the penalty added to each slope's place on the diagonal."""
        rows = [list(row) for row in self.xtx]
        # Row 0 is the intercept's.
        for i in range(1, len(rows)):
            rows[i][i] += self.penalty
        return tuple(map(tuple, rows))

    def sum_of_squares(self, coefficients: Vector) -> Fraction:
        """Σ error² with these coefficients, without the penalty."""
        return self._quadratic_form(self.xtx, coefficients)

    def loss(self, coefficients: Vector) -> Fraction:
        """Σ error² with these coefficients, plus the penalty on their slopes."""
        return self._quadratic_form(self.normal_matrix, coefficients)

    def gradient(self, coefficients: Vector) -> Vector:
        """The partial derivatives of `loss`, one for each coefficient."""
        rows = zip(self.normal_matrix, self.xty, strict=True)
        return tuple(2 * (_dot(row, coefficients) - right_side) for row, right_side in rows)

    @cached_property
    def solution(self) -> Vector:
        """The coefficients of least loss.

        Where many tie, an input that the ones before it determine gets a slope of 0.
        """
        return tuple(row[-1] for row in self._reduced_rows)

    @property
    def rank(self) -> int:
        """How many of the coefficients the data and the penalty determine."""
        return sum(bool(row[i]) for i, row in enumerate(self._reduced_rows))

    @property
    def is_singular(self) -> bool:
        """Whether many sets of coefficients tie for the least loss."""
        return self.rank < len(self.xty)

    @cached_property
    def _reduced_rows(self) -> list[list[Fraction]]:
        """The normal equations after Gauss-Jordan elimination, each with its right side last."""
        equations = zip(self.normal_matrix, self.xty, strict=True)
        rows = [[*row, right_side] for row, right_side in equations]
        for i in range(len(rows)):
            # The matrix is positive semidefinite, so a pivot of 0 has a whole row of zeros.
            if pivot := rows[i][i]:
                rows[i] = pivot_row = [entry / pivot for entry in rows[i]]
                for j, row in enumerate(rows):
                    if j != i:
                        rows[j] = [a - row[i] * b for a, b in zip(row, pivot_row, strict=True)]
        return rows

    def _quadratic_form(self, matrix: Matrix, coefficients: Vector) -> Fraction:
        """Σ error² if the matrix M is XᵀX, or the loss if it is penalised: cᵀMc − 2cᵀXᵀy + yᵀy."""
        rows = zip(matrix, self.xty, strict=True)
        factors = [_dot(row, coefficients) - 2 * right_side for row, right_side in rows]
        return _dot(coefficients, factors) + self.yty


def _dot(left: Sequence[Fraction], right: Sequence[Fraction]) -> Fraction:
    first, *others = (a * b for a, b in zip(left, right, strict=True))
    return sum(others, first)
