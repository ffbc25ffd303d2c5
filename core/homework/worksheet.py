"""One variant's rows with all that its questions share, and the writing of their arithmetic."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from costbowl.core.homework.grid import Grid
from costbowl.core.homework.rows import Draw
from costbowl.core.homework.tolerance import KEPT_DIGITS
from costbowl.core.maths.convention import Convention
from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.line import Line
from costbowl.core.text.column_names import ColumnNames
from costbowl.core.text.messages import messages
from costbowl.core.text.numbers import MINUS, bracketed, written

say = messages("homework")

# The same few round numbers come up in every variant.
exactly = lru_cache(maxsize=8192)(written)


def as_factor(value: Fraction) -> str:
    """Writes an exact value to follow an operator or take a power."""
    return f"({exactly(value)})" if value < 0 else bracketed(exactly(value))


def term(value: Fraction) -> str:
    """Writes an exact value to follow another term: '+ 1.5' or '− 2'."""
    return f"{MINUS if value < 0 else '+'} {exactly(abs(value))}"


def listed(values: Iterable[Fraction]) -> str:
    """Writes exact values with semicolons between, as a comma may be part of a number."""
    return "; ".join(map(exactly, values))


def added(values: list[Fraction]) -> str:
    """Writes a sum and its total: '1 − 2 + 4 = 3'."""
    terms = " ".join([exactly(values[0]), *map(term, values[1:])])
    return f"{terms} = {exactly(sum(values))}"


def working(*steps: str) -> str:
    """Joins the steps of a calculation, one to a line."""
    return "\n".join(f"{step}." for step in steps)


def check(formula: str) -> str:
    """The reply to a number that comes of a wrong formula."""
    return say("check", "Check the formula: {formula}.", formula=formula)


@dataclass(frozen=True)
class Worksheet:
    """A draw of rows on its grids, with the lesson's convention and names."""

    draw: Draw
    x: Grid
    y: Grid
    convention: Convention
    names: ColumnNames
    intercept_first: bool

    @cached_property
    def rows(self) -> list[Point]:
        """The rows in the teacher's units."""
        pairs = zip(self.draw.xs, self.draw.ys, strict=True)
        return [Point(x * self.x.step, y * self.y.step) for x, y in pairs]

    @cached_property
    def cost(self) -> QuadraticCost:
        """The rows' cost under the lesson's convention."""
        return QuadraticCost(Dataset.of(self.rows).stats, self.convention)

    @cached_property
    def best(self) -> Line:
        """The least-squares line."""
        return self.line(self.draw.slope, self.draw.intercept)

    @cached_property
    def digits(self) -> int:
        """The significant digits to keep: over three if, as with years, most of them cancel."""
        xs, ys, slope, _ = self.draw
        largest = max(*map(abs, ys), round(abs(slope) + 1) * max(map(abs, xs)))
        return max(KEPT_DIGITS, len(str(largest)) + 1)

    def line(self, slope: Fraction | int, intercept: Fraction | int) -> Line:
        """The line whose slope and intercept are counted in steps of the grids."""
        return Line(slope * self.y.step / self.x.step, intercept * self.y.step)

    def equation(self, line: Line, x: str = "@x") -> str:
        """Markup of 'ŷ = 2x + 1', in the notation's order. `x` may be a product's '× 3'."""
        if self.intercept_first:
            sign = MINUS if line.w < 0 else "+"
            return f"@yhat = {exactly(line.b)} {sign} {bracketed(exactly(abs(line.w)))}{x}"
        return f"@yhat = {bracketed(exactly(line.w))}{x} {term(line.b)}"

    @property
    def error_formula(self) -> str:
        """Markup of the convention's error."""
        return "@e = @yhat − @y" if self.convention.sign > 0 else "@e = @y − @yhat"

    @property
    def cost_formula(self) -> str:
        """Markup of the convention's cost."""
        return (
            "@J = Σ@e²" + {"half-mse": " / (2@m)", "mse": " / @m", "sse": ""}[self.convention.cost]
        )
