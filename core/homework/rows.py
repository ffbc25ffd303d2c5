"""Draws a variant's rows at random, and keeps their best lines apart."""

from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import NamedTuple

from costbowl.core.homework.grid import Grid

# With five rows every mean, and every cost, is a decimal that ends.
ROWS = 5
# Below this range the trend is in doubt. Above it, R² is too near r to tell the two apart.
_LEAST_R2, _MOST_R2 = 0.6, 0.92
# Two best lines are alike if slope and intercept both agree to this share.
_ALIKE = 0.02


class Draw(NamedTuple):
    """Rows and their best line, all counted in steps of the grids."""

    xs: list[int]
    ys: list[int]
    slope: Fraction
    intercept: Fraction


def draw_rows(dice: Random, x: Grid, y: Grid, rising: bool, round_mean: bool) -> Draw | None:
    """Rows scattered about a line, or None if this draw has no clear trend or leaves the grid.

    ȳ is on the grid, and with `round_mean` so is x̄, which keeps the deviations short.
    """
    while True:
        xs = sorted(dice.sample(range(x.first, x.last + 1), ROWS))
        if not (round_mean and sum(xs) % ROWS):
            break
    rise = dice.uniform(0.3, 0.9) * y.span
    foot = dice.uniform(0, y.span - rise)
    shares = [(each - xs[0]) / (xs[-1] - xs[0]) for each in xs]
    trend = [foot + rise * (share if rising else 1 - share) for share in shares]
    ys = [y.first + round(each + dice.uniform(-0.3, 0.3) * rise) for each in trend]
    ys[dice.randrange(ROWS)] -= (sum(ys) + ROWS // 2) % ROWS - ROWS // 2
    if min(ys) < y.first or max(ys) > y.last:
        return None
    # Most draws are thrown away, so they are judged in integers.
    sxx, sxy, syy = (_co_spread(*pair) for pair in ((xs, xs), (xs, ys), (ys, ys)))
    if (sxy > 0) != rising or not _LEAST_R2 * sxx * syy < sxy**2 < _MOST_R2 * sxx * syy:
        return None
    return Draw(xs, ys, Fraction(sxy, sxx), Fraction(sum(ys) * sxx - sum(xs) * sxy, ROWS * sxx))


def _co_spread(first: list[int], second: list[int]) -> int:
    """Σ(a − ā)(b − b̄), times the number of rows."""
    return ROWS * sum(a * b for a, b in zip(first, second, strict=True)) - sum(first) * sum(second)


@dataclass
class Taken:
    """The best lines of the variants so far, on these grids."""

    x: Grid
    y: Grid
    slopes: set[Fraction] = field(default_factory=set)
    intercepts: set[Fraction] = field(default_factory=set)
    written: set[str] = field(default_factory=set)
    lines: list[tuple[float, float]] = field(default_factory=list)

    def add(self, draw: Draw) -> None:
        """Records the draw's line."""
        self.slopes.add(draw.slope)
        self.intercepts.add(draw.intercept)
        self.written.add(self._written(draw))
        self.lines.append((float(draw.slope), float(draw.intercept)))

    def has_same(self, draw: Draw) -> bool:
        """Whether an earlier variant has the draw's slope, or its intercept."""
        return draw.slope in self.slopes or draw.intercept in self.intercepts

    def has_same_digits(self, draw: Draw) -> bool:
        """Whether an earlier variant has the draw's slope and intercept, to three digits."""
        return self._written(draw) in self.written

    def _written(self, draw: Draw) -> str:
        w, b = draw.slope * self.y.step / self.x.step, draw.intercept * self.y.step
        return f"{float(w):.2e} {float(b):.2e}"

    def has_alike(self, draw: Draw) -> bool:
        """Whether an earlier variant's slope and intercept might both pass for the draw's."""
        w, b = float(draw.slope), float(draw.intercept)
        w_gap = _ALIKE * abs(w)
        b_gap = w_gap * abs(sum(draw.xs)) / ROWS
        return any(abs(w - w0) < w_gap and abs(b - b0) < b_gap for w0, b0 in self.lines)
