"""Columns and results of a sum done by hand, with the digits that redoing it takes."""

from dataclasses import dataclass, replace
from fractions import Fraction

from costbowl.core.text.numbers import DIGITS, Format, exact_format

_EXTRA_DIGITS = 7


@dataclass(frozen=True)
class SummedColumn:
    """A column of a worked sum: its cells, their total, and the format of both."""

    cells: tuple[Fraction, ...]
    total: Fraction
    write: Format

    @staticmethod
    def of(cells: list[Fraction], digits: int = DIGITS) -> "SummedColumn":
        """The column of these cells: exact if they are short, else rounded to so many digits."""
        values = [*cells, total := sum(cells, Fraction(0))]
        write = exact_format(*values, most=digits + 1)
        if not all(map(write.is_exact, values)):
            write = Format.significant(max(map(abs, values)), digits)
            write = write.showing_digits(*cells, most=2, digits=digits)
        return SummedColumn(tuple(cells), total, write)

    @property
    def is_exact(self) -> bool:
        """Whether every cell is shown with no rounding."""
        return all(map(self.write.is_exact, self.cells))

    def leading_to(self, result: "Result") -> "SummedColumn":
        """The column with digits enough that its total, scaled, gives the result."""
        scale = result.value / (self.total or 1)

        def follows(write: Format) -> bool:
            redone = write.round(self.total) * scale
            return abs(redone - result.value) <= result.write.step(result.value) / 2

        return replace(self, write=self.write.until(follows, _EXTRA_DIGITS))


@dataclass(frozen=True)
class Result:
    """A value worked out from the columns."""

    value: Fraction
    write: Format

    @staticmethod
    def of(value: Fraction, digits: int) -> "Result":
        """The value in full if it is short, or else to so many digits."""
        short = exact_format(value, most=digits + 1)
        return Result(value, short if short.is_exact(value) else Format.significant(value, digits))

    @property
    def is_exact(self) -> bool:
        """Whether the value is shown with no rounding."""
        return self.shown == self.value

    @property
    def shown(self) -> Fraction:
        """What a student carries into the next sum."""
        return self.write.round(self.value)

    def finer(self, digits: int) -> "Result":
        """The same result with so many more digits."""
        return replace(self, write=self.write.finer(digits))
