"""How many digits each quantity needs on a given dataset."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude, power
from costbowl.core.text.marks import COMMA
from costbowl.core.text.numbers import DIGITS, Format, bracketed, equals_sign
from costbowl.core.text.sizes import typical_cost, typical_y

T = TypeVar("T")
# How many places a small slope or intercept may add, and how far below its usual size a least cost
# is only a file's rounding noise, which reads as 0.
_MOST_EXTRA, _NOISE = 4, 8


@dataclass(frozen=True)
class Digits:
    """The number formats of x, y, slope, intercept and cost on one dataset.

    They are fine enough that a prediction can be redone from the figures shown.
    """

    x: Format
    y: Format
    w: Format
    b: Format
    cost: Format
    # As in ŷ = β₀ + β₁x.
    intercept_first: bool = False
    # The lesson's `digits`.
    significant: int = DIGITS

    @staticmethod
    def of(cost: QuadraticCost, widest_x: Fraction, significant: int = DIGITS) -> "Digits":
        """Chooses the formats from the sizes of the data and of its best line.

        widest_x is the largest size of x, by which an error in the slope is multiplied.
        """
        y_size, bottom = typical_y(cost.stats), cost.bottom
        x_size = cost.stats.std_x or abs(cost.stats.mean_x) or Fraction(1)
        after_first, cost_size = significant - 1, typical_cost(cost)
        last_y = magnitude(y_size) - after_first
        last_cost, noise = magnitude(cost_size) - after_first, magnitude(cost_size) - _NOISE
        if cost.least >= power(noise):
            last_cost = max(noise, min(last_cost, magnitude(cost.least) - after_first))
        y = Format.rounding_to(last_y, max(abs(cost.stats.mean_y), y_size))
        w = Format.rounding_to(last_y - magnitude(widest_x), max(abs(bottom.w), y_size / x_size))
        w = w.until(lambda w: abs(w.round(bottom.w) - bottom.w) * widest_x <= power(y.last), most=1)
        b = Format.rounding_to(last_y, max(abs(bottom.b), y_size))

        def for_best(write: Format, value: Fraction) -> Format:
            write = write.showing_digits(value, most=_MOST_EXTRA, digits=significant)
            return _avoiding_a_tie(write, value)

        return Digits(
            x=Format.down_to(magnitude(x_size * 3) - after_first, widest_x or x_size),
            y=y,
            w=for_best(w, bottom.w),
            b=for_best(b, bottom.b),
            cost=_avoiding_a_tie(Format.rounding_to(last_cost, cost_size), cost.least),
            significant=significant,
        )

    def of_size(self, size: Fraction) -> Format:
        """The format with the lesson's significant digits, for any other quantity of this size."""
        return Format.rounding_to(magnitude(size) - self.significant + 1, size)

    def eq(self, value: Fraction) -> str:
        """Writes a lone value, such as R², in the lesson's digits after its sign: '≈ 0.492'."""
        return self.of_size(value).eq(value)

    def in_order(self, slope: T, intercept: T) -> tuple[T, T]:
        """The two in the order in which the notation writes them."""
        return (intercept, slope) if self.intercept_first else (slope, intercept)

    def equation(
        self, line: Line, raw: bool = False, fixed: bool = False, fitted: bool = False
    ) -> str:
        """Markup such as 'ŷ ≈ 1.14x + 1.05'; if raw, in the symbols of the file's own x.

        If fixed, it keeps every place unless the line is exact, as a read-out must. If fitted, the
        model comes first, in the symbols of fitted values: 'ŷ = β̂₀ + β̂₁x ≈ 1.05 + 1.14x'.
        """
        yhat, x = ("@rawyhat", "@rawx") if raw else ("@yhat", "@x")
        if fitted:
            yhat += " = @rawmodelfit" if raw else " = @modelfit"
        is_exact = self.rounded(line) == line
        fixed = fixed and not is_exact
        write_w, write_b = (self.w.fixed, self.b.fixed) if fixed else (self.w, self.b)
        if self.intercept_first:
            sign, size = self.w.term(line.w, fixed).split(" ", 1)
            terms = f"[[intercept|{write_b(line.b)}]] [[slope|{sign} {bracketed(size)}]]{x}"
        else:
            intercept = self.b.term(line.b, fixed)
            terms = f"[[slope|{bracketed(write_w(line.w))}]]{x} [[intercept|{intercept}]]"
        return f"{yhat} {equals_sign(is_exact)} {terms}"

    def rounded(self, line: Line) -> Line:
        """The line with its slope and intercept rounded as they are shown."""
        return Line(self.w.round(line.w), self.b.round(line.b))

    def parameters(self, line: Line, fitted: bool = False) -> str:
        """Markup such as 'w ≈ 1.14, b ≈ 1.05'; if fitted, in the symbols of fitted values."""
        fit = "fit" * fitted
        w, b = f"@w{fit} {self.w.eq(line.w)}", f"@b{fit} {self.b.eq(line.b)}"
        return f"{COMMA} ".join(self.in_order(w, b))


def _avoiding_a_tie(write: Format, value: Fraction) -> Format:
    """One digit more for an exact half, which a descent from the other side never rounds to."""
    return write.finer() if abs(write.round(value) - value) * 2 == write.step(value) else write
