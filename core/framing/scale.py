"""The range and the ticks of an axis."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor

from costbowl.core.maths.rounding import magnitude, power, round_near
from costbowl.core.text.numbers import Format, times_ten


@dataclass(frozen=True)
class Scale:
    """An axis from low to high, with a tick at every multiple of step."""

    low: Fraction
    high: Fraction
    step: Fraction

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Every frame looks up its ticks by their scale, and to hash a fraction is slow."""
        return hash((self.low, self.high, self.step))

    @staticmethod
    def between(low: Fraction, high: Fraction, ticks: int = 5) -> "Scale":
        """The axis from low to high, with about so many round ticks."""
        return Scale(low, high, round_near((high - low) / ticks))

    @staticmethod
    def about(middle: Fraction, half: Fraction, ticks: int = 5) -> "Scale":
        """The axis that reaches `half` to either side of the middle."""
        return Scale.between(middle - half, middle + half, ticks)

    @staticmethod
    def around(values: Iterable[Fraction], zero_within: int = 1) -> "Scale":
        """An axis that holds the values with room to spare, and 0 if within so many spans."""
        values = list(values)
        low, high = min(values), max(values)
        span = high - low or abs(high) or Fraction(1)
        if 0 < low <= span * zero_within:
            low = Fraction(0)
        if -span * zero_within <= high < 0:
            high = Fraction(0)
        room = span / 2 if min(values) == max(values) else (high - low) / 12
        low -= 0 if low == 0 < min(values) else room
        high += 0 if high == 0 > max(values) else room
        return Scale.between(low, high)

    @cached_property
    def span(self) -> Fraction:
        """The length of the axis, high − low."""
        return self.high - self.low

    def share(self, value: Fraction | float) -> float:
        """How far along the axis a value is: 0 at the low end, and 1 at the high end."""
        # Subtracting first keeps 1000.01 apart from 1000.02.
        if isinstance(value, float):
            return (value - float(self.low)) / float(self.span)
        # In whole numbers, as fractions would be reduced at each step, for every dot of a frame.
        (top, under), (low, low_under) = value.as_integer_ratio(), self.low.as_integer_ratio()
        span, span_under = self.span.as_integer_ratio()
        return (top * low_under - low * under) * span_under / (under * low_under * span)

    def at(self, share: Fraction | float) -> Fraction:
        """The value that is this share of the way along the axis."""
        return self.low + self.span * Fraction(share)

    @cached_property
    def ticks(self) -> list[Fraction]:
        """The values that have a tick."""
        first, last = ceil(self.low / self.step), floor(self.high / self.step)
        return [self.step * index for index in range(first, last + 1)]

    @cached_property
    def exponent(self) -> int:
        """The power of ten that the labels leave to the axis's name."""
        lead = magnitude(max(abs(self.low), abs(self.high)))
        return lead if lead < -3 or (lead >= 6 and self.step >= 10_000) else 0

    @property
    def factor(self) -> str:
        """The power of ten to write after the axis's name, or nothing if labels are in full."""
        return f"({times_ten(self.exponent)})" if self.exponent else ""

    @cached_property
    def labels(self) -> list[str]:
        """The text of each tick."""
        unit = power(self.exponent)
        write = Format.without_exponent(min(0, magnitude(self.step / unit)))
        return [write.fixed(tick / unit) if tick else "0" for tick in self.ticks]
