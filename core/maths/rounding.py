"""Sizes, roots and round numbers, in exact fractions."""

from fractions import Fraction
from functools import lru_cache
from itertools import count
from math import ceil, floor, isqrt, log10

_ROUND_DIGITS = (1, 2, 5, 10)


@lru_cache(maxsize=64)
def power(exponent: int) -> Fraction:
    """Ten to this power, exactly."""
    return Fraction(10**exponent) if exponent >= 0 else Fraction(1, 10**-exponent)


def magnitude(value: Fraction) -> int:
    """The exponent of the leading digit; 0 for 0."""
    if not value:
        return 0
    size = abs(value)
    guess = floor(log10(size.numerator) - log10(size.denominator))
    return guess + (size >= power(guess + 1)) - (size < power(guess))


def square_root(value: Fraction, digits: int = 40) -> Fraction:
    """The square root: exact for a perfect square, or else right to so many digits."""
    guard = 10**digits
    return Fraction(
        isqrt(value.numerator * value.denominator * guard**2), value.denominator * guard
    )


def round_to(value: Fraction, step: Fraction) -> Fraction:
    """The nearest multiple of step, halves going away from zero."""
    # In integers, since a read-out is rounded on every frame.
    numerator, denominator = value.as_integer_ratio()
    above, below = abs(numerator) * step.denominator, denominator * step.numerator
    steps = (2 * above + below) // (2 * below)
    return step * (steps if numerator >= 0 else -steps)


def round_below(value: Fraction) -> Fraction:
    """The greatest of 1, 2, 5, 10, 20… or 0.5, 0.2… that is at most this positive value."""
    unit = power(magnitude(value))
    return max(digit * unit for digit in _ROUND_DIGITS if digit * unit <= value)


def round_above(value: Fraction) -> Fraction:
    """The least of 1, 2, 5, 10, 20… or 0.5, 0.2… that is at least this positive value."""
    unit = power(magnitude(value))
    return min(digit * unit for digit in _ROUND_DIGITS if digit * unit >= value)


def round_near(value: Fraction) -> Fraction:
    """Whichever of `round_below` and `round_above` is nearer to the value by ratio."""
    below, above = round_below(value), round_above(value)
    return below if value * value < below * above else above


def roundest_between(low: Fraction, high: Fraction) -> Fraction:
    """The number with the fewest digits in this range; of several, the most central."""
    if low <= 0 <= high:
        return Fraction(0)
    if low == high:
        return low
    coarsest, top = round_above((high - low) * 10), magnitude(high - low) + 2
    steps = (digit * power(exponent) for exponent in count(top, -1) for digit in (5, 2, 1))
    step = next(step for step in steps if step <= coarsest and ceil(low / step) * step <= high)
    return round_to((low + high) / 2, step)


def round_about(value: Fraction, slack: Fraction | None = None) -> Fraction:
    """The roundest number within `slack` of the value, or else within an eighth of it."""
    slack = abs(value) / 8 if slack is None else slack
    return roundest_between(value - slack, value + slack)
