"""How many digits a plane's slopes and intercept need, and its equation."""

from dataclasses import dataclass
from fractions import Fraction

from costbowl.core.maths.column import Column
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.statistics.descriptive import Statistics
from costbowl.core.maths.two_inputs import Plane, TwoInputData
from costbowl.core.text.digits import Digits
from costbowl.core.text.numbers import MINUS, Format, bracketed, equals_sign
from costbowl.core.text.symbols import Notation


@dataclass(frozen=True)
class PlaneDigits:
    """The number formats of w, w2 and b, fine enough that a prediction can be redone."""

    w: Format
    w2: Format
    b: Format
    intercept_first: bool

    @staticmethod
    def of(data: TwoInputData, significant: int, notation: Notation) -> "PlaneDigits":
        """Gives each slope the digits that it would have as a line's, with the other one fixed."""
        fit = data.fit

        def of_line(stats: Statistics, column: Column) -> Digits:
            widest = max(abs(column[row]) for row in column.extreme_rows)
            return Digits.of(QuadraticCost(stats), widest, significant)

        first = of_line(fit.for_x(fit.plane.w2), data.x)
        second = of_line(fit.for_x2(fit.plane.w), data.x2)
        w, w2, b = map(_whole_if_short, (first.w, second.w, first.b), fit.plane)
        return PlaneDigits(w, w2, b, notation != "wb")

    def equation(self, plane: Plane) -> str:
        """Markup such as 'ŷ ≈ 0.395x + 0.559x₂ − 0.374'."""
        terms = [(self.w, plane.w, "slope", "@rawx"), (self.w2, plane.w2, "second", "@xtwo")]
        terms.insert(0 if self.intercept_first else len(terms), (self.b, plane.b, "intercept", ""))
        is_exact = all(write.is_exact(value) for write, value, *_ in terms)
        parts: list[str] = []
        for write, value, role, symbol in terms:
            sign, size = write.term(value).split(" ", 1)
            sign = f"{sign} " if parts else sign * (sign == MINUS)
            parts.append(f"[[{role}|{sign}{bracketed(size) if symbol else size}]]{symbol}")
        return " ".join(["@rawyhat", equals_sign(is_exact), *parts])


def _whole_if_short(write: Format, value: Fraction) -> Format:
    """Under 10,000, a zero that only holds a place would be taken for a digit."""
    is_short = abs(value) < 10_000 and not write.scientific
    return write.finer(max(0, write.last)) if is_short else write
