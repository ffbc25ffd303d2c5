"""How many digits each quantity needs on a given dataset."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import magnitude, power
from costbowl.core.text.marks import COMMA
from costbowl.core.text.numbers import Format, bracketed, equals_sign
from costbowl.core.text.sizes import typical_cost, typical_y

T = TypeVar("T")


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

    @staticmethod
    def of(cost: QuadraticCost, widest_x: Fraction) -> "Digits":
        """Chooses the formats from the sizes of the data and of its best line.

        widest_x is the largest size of x, by which an error in the slope is multiplied.
        """
        y_size, bottom = typical_y(cost.stats), cost.bottom
        x_size = cost.stats.std_x or abs(cost.stats.mean_x) or Fraction(1)
        last_y = magnitude(y_size) - 4
        last_cost = magnitude(typical_cost(cost)) - 4
        # A least cost too small for any of these places is a file's rounding noise: it reads as 0.
        if cost.least >= power(last_cost - 4):
            last_cost = max(last_cost - 4, min(last_cost, magnitude(cost.least) - 3))
        w = Format.down_to(last_y - magnitude(widest_x), max(abs(bottom.w), y_size / x_size))
        b = Format.down_to(last_y, max(abs(bottom.b), y_size))
        return Digits(
            x=Format.down_to(magnitude(x_size * 3) - 4, widest_x or x_size),
            y=Format.down_to(last_y, max(abs(cost.stats.mean_y), y_size)),
            w=_avoiding_a_tie(w.showing_three_digits(bottom.w, most=2), bottom.w),
            b=_avoiding_a_tie(b.showing_three_digits(bottom.b, most=2), bottom.b),
            cost=_avoiding_a_tie(Format.down_to(last_cost, typical_cost(cost)), cost.least),
        )

    def in_order(self, slope: T, intercept: T) -> tuple[T, T]:
        """The two in the order in which the notation writes them."""
        return (intercept, slope) if self.intercept_first else (slope, intercept)

    def equation(self, line: Line, raw: bool = False, fixed: bool = False) -> str:
        """Markup such as 'ŷ ≈ 1.1429x + 1.0530'; if raw, in the symbols of the file's own x.

        If fixed, it keeps every place, as a read-out must.
        """
        yhat, x = ("@rawyhat", "@rawx") if raw else ("@yhat", "@x")
        relation = equals_sign(self.w.is_exact(line.w) and self.b.is_exact(line.b))
        write_w, write_b = (self.w.fixed, self.b.fixed) if fixed else (self.w, self.b)
        if self.intercept_first:
            sign, size = self.w.term(line.w, fixed).split(" ", 1)
            terms = f"[[intercept|{write_b(line.b)}]] [[slope|{sign} {bracketed(size)}]]{x}"
        else:
            intercept = self.b.term(line.b, fixed)
            terms = f"[[slope|{bracketed(write_w(line.w))}]]{x} [[intercept|{intercept}]]"
        return f"{yhat} {relation} {terms}"

    def rounded(self, line: Line) -> Line:
        """The line with its slope and intercept rounded as they are shown."""
        return Line(self.w.round(line.w), self.b.round(line.b))

    def parameters(self, line: Line) -> str:
        """Markup such as 'w ≈ 1.1429, b ≈ 1.0530'."""
        return f"{COMMA} ".join(self.in_order(f"@w {self.w.eq(line.w)}", f"@b {self.b.eq(line.b)}"))


def _avoiding_a_tie(write: Format, value: Fraction) -> Format:
    """One digit more for an exact half, which a descent from the other side never rounds to."""
    return write.finer() if abs(write.round(value) - value) * 2 == write.step(value) else write
