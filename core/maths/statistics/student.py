"""Student's t distribution. SciPy has it too, but is too slow to import for `fit`."""

from fractions import Fraction
from itertools import count
from math import exp, lgamma, log, log1p, pi, sqrt

_TOLERANCE = 1e-15
# From here on, two values of `lgamma` are so large that their difference would lose digits.
_LARGE = 500


def p_value(t: Fraction, degrees_of_freedom: int) -> float:
    """The chance of a t at least this far from 0, in both tails together."""
    return _tails(float(t), degrees_of_freedom)


def critical_t(degrees_of_freedom: int, alpha: Fraction) -> Fraction:
    """The critical value: the size exceeded with chance alpha, in both tails together."""
    low, high = 0.0, 1.0
    while _tails(high, degrees_of_freedom) > alpha:
        low, high = high, 2 * high
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if _tails(middle, degrees_of_freedom) > alpha else (low, middle)
    # The last digits differ between machines.
    return Fraction(f"{high:.9e}")


def _tails(t: float, freedom: int) -> float:
    """The regularised incomplete beta function I_x(a, ½), at x = 1 / (1 + t² / freedom)."""
    a, ratio = freedom / 2, t * t / freedom
    if not ratio:
        return 1.0
    if not (x := 1 / (1 + ratio)):
        return 0.0
    front = exp(_log_gamma_step(a) - a * log1p(ratio)) * sqrt(ratio * x / pi)
    # Each side's continued fraction converges quickly on its own side of the mean.
    if x < (a + 1) / (a + 2.5):
        return front * _continued_fraction(a, 0.5, x) / a
    return 1 - 2 * front * _continued_fraction(0.5, a, ratio * x)


def _log_gamma_step(a: float) -> float:
    """log Γ(a + ½) − log Γ(a)."""
    if a < _LARGE:
        return lgamma(a + 0.5) - lgamma(a)
    return log(a) / 2 - 1 / (8 * a) + 1 / (192 * a**3)


def _continued_fraction(a: float, b: float, x: float) -> float:
    """The incomplete beta function's continued fraction, by Lentz's method."""
    above, below = 1.0, 1 / (1 - (a + b) * x / (a + 1))
    value = below
    for m in count(1):
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        for term in (even, odd):
            above, below = 1 + term / above, 1 / (1 + term * below)
            value *= above * below
        if abs(above * below - 1) < _TOLERANCE:
            break
    return value
