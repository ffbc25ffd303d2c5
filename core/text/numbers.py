"""Writes exact values as text: rounding, signs of equality and powers of ten."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from costbowl.core.maths.rounding import magnitude, power, round_to
from costbowl.core.text.marks import COMMA

T = TypeVar("T")
# Significant digits on screen, unless the lesson sets `digits`.
DIGITS = 3
MINUS = "−"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_RAISE = str.maketrans("0123456789-", SUPERSCRIPTS)


def times_ten(exponent: int) -> str:
    """Text such as '× 10⁻⁵'."""
    return f"× 10{str(exponent).translate(_RAISE)}"


def bracketed(number: str) -> str:
    """The number, in brackets if it has a power of ten, so that it can stand beside a factor."""
    return f"({number})" if "×" in number else number


def _decimal(value: Fraction, places: int, trim: bool) -> str:
    whole, part = divmod(int(abs(value) * 10**places), 10**places)
    # Four digits stay ungrouped, as a year must.
    text = f"{whole:,}" if whole >= 10_000 else str(whole)
    decimals = f"{part:0{places}d}" if places else ""
    decimals = decimals.rstrip("0") if trim else decimals
    return MINUS * (value < 0) + text + (f".{decimals}" if decimals else "")


def equals_sign(exact: bool) -> str:
    """'=' for an exact value, else '≈'."""
    return "=" if exact else "≈"


@dataclass(frozen=True)
class Format:
    """How one kind of quantity is written: down to the digit worth 10**last."""

    last: int
    digits: int = 5
    scientific: bool = False

    @staticmethod
    def down_to(last: int, size: Fraction) -> "Format":
        """The format whose last digit is worth 10**last, for values of about this size."""
        lead = max(magnitude(size), last)
        scientific = lead < -3 or (lead >= 7 and last >= 3)
        return Format(last if scientific else min(last, 0), lead - last + 1, scientific)

    @staticmethod
    def significant(size: Fraction, digits: int = 5) -> "Format":
        """The format that shows so many significant digits of a value of this size."""
        return Format.down_to(magnitude(size) - digits + 1, size)

    @staticmethod
    def rounding_to(last: int, size: Fraction) -> "Format":
        """As `down_to`, but from 10,000 up it rounds whole numbers too: 265,000 for 265,432."""
        write = Format.down_to(last, size)
        return replace(write, last=last) if magnitude(size) >= 4 else write

    @staticmethod
    def without_exponent(last: int) -> "Format":
        """The format that writes every digit down to 10**last, with no power of ten."""
        # A value gets a power of ten only once it outgrows `digits`.
        return Format(last, digits=99)

    def finer(self, digits: int = 1) -> "Format":
        """The same format with so many more digits."""
        return Format(self.last - digits, self.digits + digits, self.scientific)

    def until(self, suffices: Callable[["Format"], bool], most: int) -> "Format":
        """The coarsest format, up to `most` digits finer, that suffices; else this one."""
        return fewest_digits(self.finer, suffices, most)

    def showing_digits(self, *values: Fraction, most: int, digits: int = DIGITS) -> "Format":
        """A format that shows so many significant digits of each value that it rounds.

        If `most` more digits do not give them, it is this format.
        """
        least = 10 ** (digits - 1)
        return self.until(
            lambda write: all(write.is_exact(v) or abs(v) >= least * write.step(v) for v in values),
            most,
        )

    def resolving(self, difference: Fraction, digits: int) -> "Format":
        """A format fine enough to show so many digits of a difference between its values."""
        lacking = self.last - magnitude(difference) + digits - 1
        return self.finer(max(0, lacking)) if difference else self

    def _needs_exponent(self, value: Fraction) -> bool:
        if self.scientific:
            return True
        # A diverging run outgrows any format chosen for its data.
        return abs(value) >= power(max(9, self.last + self.digits + 3))

    def step(self, value: Fraction) -> Fraction:
        """What the last digit shown of this value is worth."""
        if value and self._needs_exponent(value):
            return power(max(self.last, magnitude(value) - max(self.digits, 4) + 1))
        return power(self.last)

    def round(self, value: Fraction) -> Fraction:
        """The value as it is shown: rounded half away from zero."""
        return round_to(value, self.step(value))

    def is_exact(self, value: Fraction) -> bool:
        """Whether the value is shown with no rounding."""
        return self.round(value) == value

    def fixed(self, value: Fraction, trim: bool = False) -> str:
        """Writes the value with every place, for a column: 1.2000."""
        rounded = self.round(value)
        if not self._needs_exponent(value):
            return _decimal(rounded, max(0, -self.last), trim)
        if not rounded:
            return "0"
        lead = magnitude(rounded)
        places = lead - magnitude(self.step(value))
        return f"{_decimal(rounded / power(lead), places, trim)} {times_ten(lead)}"

    def __call__(self, value: Fraction) -> str:
        """Writes the value, with no trailing zeros if it is exact: 1.2, but 1.0530."""
        return self.fixed(value, trim=self.is_exact(value))

    def relation(self, *values: Fraction) -> str:
        """'=' if all these values are shown exactly, else '≈'."""
        return equals_sign(all(map(self.is_exact, values)))

    def eq(self, value: Fraction, tag: str = "") -> str:
        """Writes the value after its sign of equality: '= 1.2' or '≈ 1.1429'.

        With a tag it is markup, in which the number is that part.
        """
        return f"{self.relation(value)} {f'[[{tag}|{self(value)}]]' if tag else self(value)}"

    def about(self, value: Fraction) -> str:
        """Writes the value to stand alone: '1.2' or '≈ 1.1429'."""
        return self.eq(value).removeprefix("= ")

    def term(self, value: Fraction, fixed: bool = False) -> str:
        """Writes the value to follow another term: '+ 1.05' or '− 1.55'."""
        size = self.fixed(abs(value)) if fixed else self(abs(value))
        return f"{MINUS if self.round(value) < 0 else '+'} {size}"

    def factor(self, value: Fraction) -> str:
        """Writes the value to follow an operator or take a power, in brackets if need be."""
        text = self(value)
        return f"({text})" if text.startswith(MINUS) else bracketed(text)


def exact_format(*values: Fraction, most: int = 12) -> Format:
    """The fewest places that show these values exactly, up to `most` significant digits.

    It goes past `most` only as far as it must to keep distinct values apart.
    """
    size = max(map(abs, values)) or Fraction(1)
    last = magnitude(size)
    while last > magnitude(size) - most + 1 and any(value % power(last) for value in values):
        last -= 1
    write = Format.down_to(last, size)
    while len(set(map(write.round, values))) < len(set(values)):
        write = write.finer()
    return write


def fewest_digits(
    finer: Callable[[int], T], suffices: Callable[[T], bool], most: int, otherwise: int = 0
) -> T:
    """The first of `finer(0)` to `finer(most)` that suffices, or else `finer(otherwise)`."""
    return next(filter(suffices, map(finer, range(most + 1))), finer(otherwise))


def eq_to(value: Fraction, digits: int = 5) -> str:
    """Writes a lone value to so many significant digits, after its '=' or '≈'."""
    return Format.significant(value or Fraction(1), digits).eq(value)


def about(value: Fraction, digits: int = 5) -> str:
    """Writes a lone value to so many significant digits, after '≈' if that rounds it."""
    return eq_to(value, digits).removeprefix("= ")


def written(value: Fraction | int) -> str:
    """Writes a count, a rate or another round value in full.

    It is a fraction if its decimals never end.
    """
    if pow(10, value.denominator.bit_length(), value.denominator):
        return str(value).replace("-", MINUS)
    return exact_format(Fraction(value), most=45)(Fraction(value))


def paired(first: str, second: str) -> str:
    """Markup of '(2, 2.45)', but '(1600; 509,794)', which a comma would make three numbers."""
    return f"({first}{';' if ',' in first + second else COMMA} {second})"
