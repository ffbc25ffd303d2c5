"""How far honest rounding can move an answer, and the key that allows just that much."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from costbowl.core.maths.rounding import magnitude, power
from costbowl.core.questions.question import Number, WrongNumber

# The fewest significant digits that a student is ever told to keep.
KEPT_DIGITS = 3
# The most that rounding to those digits can change a number, as a share of it.
ONE_ROUNDING = Fraction(1, 200)


class Degenerate(Exception):
    """These numbers would make a poor question, as when a mistake gives the right answer."""


@dataclass(frozen=True)
class Rounded:
    """An exact value, and a bound on the error of a student who rounds after each operation."""

    value: Fraction
    error: Fraction = Fraction(0)

    @staticmethod
    def result(
        value: Fraction, error: Fraction = Fraction(0), digits: int = KEPT_DIGITS
    ) -> "Rounded":
        """A result that already has this error, once it is rounded to `digits` or more."""
        unit = power(magnitude(abs(value) + error) - digits + 1)
        return Rounded(value, error + unit / 2 if error or value % unit else error)

    @staticmethod
    def total(terms: Iterable["Rounded"]) -> "Rounded":
        """The sum of the terms."""
        values, errors = zip(*((term.value, term.error) for term in terms), strict=True)
        return Rounded.result(sum(values, Fraction(0)), sum(errors, Fraction(0)))

    def times(self, factor: Fraction, digits: int = KEPT_DIGITS) -> "Rounded":
        """The product with an exact factor."""
        return Rounded.result(self.value * factor, self.error * abs(factor), digits)

    def over(self, divisor: "Rounded") -> "Rounded":
        """The quotient."""
        value = self.value / divisor.value
        error = (self.error + abs(value) * divisor.error) / (abs(divisor.value) - divisor.error)
        return Rounded.result(value, error)

    def taken_from(self, exact: Fraction, digits: int = KEPT_DIGITS) -> "Rounded":
        """An exact number minus this one."""
        return Rounded.result(exact - self.value, self.error, digits)

    @property
    def tolerance(self) -> Fraction:
        """The error, or that of one rounding if it is more."""
        return max(self.error, abs(self.value) * ONE_ROUNDING)


def number_key(
    value: Fraction, tolerance: Fraction, *mistakes: WrongNumber, digits: int = KEPT_DIGITS
) -> Number:
    """The key, with its tolerance rounded up to two digits.

    Raises Degenerate if the answer is lost in its tolerance, or a mistake comes near it.
    """
    unit = power(magnitude(tolerance) - 1)
    tolerance = ceil(tolerance / unit) * unit
    if abs(value) <= 10 * tolerance or any(
        abs(mistake.value - value) <= 2 * tolerance for mistake in mistakes
    ):
        raise Degenerate
    return Number.of(value, tolerance, mistakes, digits)
