"""What the residuals show, by three tests that each raise a false alarm on 1% of clean datasets."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from costbowl.core.maths.column import Column
from costbowl.core.maths.dataset import Dataset, Point
from costbowl.core.maths.statistics.student import critical_t

if TYPE_CHECKING:
    from costbowl.core.maths.statistics.screening import Screening

ALPHA = Fraction(1, 100)
FEWEST_ROWS_TO_TEST = 6
# With fewer, tests that find nothing say nothing.
FEWEST_ROWS_TO_CLEAR = 10
LONE_LEVERAGE = Fraction(9, 10)
# Many rows make significant what no eye could see, so a shape must also explain this share.
VISIBLE_SHARE = 0.03
# A row that misses the others' line by so many times their worst miss is no end of their shape.
_GLARING = 5


class ResidualPattern(Enum):
    """What a residual plot shows, or why it cannot be read."""

    NO_LINE = auto()
    TOO_FEW_ROWS = auto()
    PERFECT_FIT = auto()
    ROUNDING_ONLY = auto()
    LONE_X = auto()
    # y has only two values, so the residuals lie on two slanting lines.
    YES_OR_NO = auto()
    CURVE = auto()
    FUNNEL = auto()
    OUTLIER = auto()
    OUTLIERS = auto()
    # None of the above, which does not rule out other shapes, such as a wave.
    NONE_FOUND = auto()


@dataclass(frozen=True)
class Diagnosis:
    """The pattern found in the residuals, with its row or its direction if it has one."""

    pattern: ResidualPattern
    # The lone row, or the one that strays most.
    row: int | None = None
    # 1 for a curve like ∪ or a funnel that widens with x, −1 for the reverse.
    direction: int = 0

    @property
    def casts_doubt(self) -> bool:
        """Whether the residuals speak against what an interval assumes."""
        is_shape = self.direction != 0 or self.pattern is ResidualPattern.YES_OR_NO
        return self.row is not None or is_shape


@lru_cache(maxsize=1)
def diagnose(data: Dataset) -> Diagnosis:
    """Tests the best line's residuals for a curve, a funnel and outliers."""
    # Listing the clips must not wait for numpy.
    from costbowl.core.maths.statistics.screening import Screening, screening_of

    screening = screening_of(data)
    if plain := _diagnosis_without_tests(screening):
        return plain
    outlier = _outlier(screening)
    if outlier is None:
        enough = len(data) >= FEWEST_ROWS_TO_CLEAR
        nothing = ResidualPattern.NONE_FOUND if enough else ResidualPattern.TOO_FEW_ROWS
        return _shape(screening) or Diagnosis(nothing)
    # One stray row can pass for a shape, and the end of a shape for a stray: the rest decide.
    rest = Screening(Dataset(_without(data.x, outlier), _without(data.y, outlier)))
    if rest.fit.has_scatter:
        if (shape := _shape(rest)) and not _is_glaring(data[outlier], rest):
            return shape
        if _outlier(rest) is not None:
            return Diagnosis(ResidualPattern.OUTLIERS, outlier)
    return Diagnosis(ResidualPattern.OUTLIER, outlier)


def is_yes_or_no(y: Column) -> bool:
    """Whether y has just two values: 0 and 1, or any two that both repeat."""
    values = set(y.numerators)
    if len(values) != 2:
        return False
    return values == {0, y.denominator} or all(y.numerators.count(each) > 1 for each in values)


def is_clear_gain(share: Fraction | float, count: int) -> bool:
    """Whether a term that removes this share of a line's squares is significant, and visible."""
    return share > max(VISIBLE_SHARE, float(_share_needed(count, ALPHA)))


def _is_glaring(dot: Point, rest: "Screening") -> bool:
    """Whether a dot misses the line of the other rows by far more than any of them does."""
    worst = rest.fit.residual(rest.data[int(abs(rest.residuals).argmax())])
    return abs(rest.fit.residual(dot)) > _GLARING * abs(worst)


def _without(column: Column, row: int) -> Column:
    return Column(column.numerators[:row] + column.numerators[row + 1 :], column.denominator)


def _diagnosis_without_tests(screening: "Screening") -> Diagnosis | None:
    """The diagnosis of data that the three tests do not suit, or None if they can be run."""
    data, fit, edge = screening.data, screening.fit, screening.greatest_leverage_row
    if not data.stats.sxx:
        return Diagnosis(ResidualPattern.NO_LINE)
    if not fit.degrees_of_freedom:
        return Diagnosis(ResidualPattern.TOO_FEW_ROWS)
    if not fit.residual_squares:
        return Diagnosis(ResidualPattern.PERFECT_FIT)
    leverage, testable = fit.leverage(data.x[edge]), len(data) >= FEWEST_ROWS_TO_TEST
    if leverage == 1 or (testable and leverage > LONE_LEVERAGE):
        return Diagnosis(ResidualPattern.LONE_X, edge)
    if not fit.has_scatter:
        return Diagnosis(ResidualPattern.ROUNDING_ONLY)
    if is_yes_or_no(data.y):
        return Diagnosis(ResidualPattern.YES_OR_NO)
    return None if testable else Diagnosis(ResidualPattern.TOO_FEW_ROWS)


def _share_needed(count: int, alpha: Fraction) -> Fraction:
    """The share of the squares that one more term must explain for its t to be significant."""
    freedom = count - 3
    t = critical_t(freedom, alpha)
    return t**2 / (t**2 + freedom)


def _outlier(screening: "Screening") -> int | None:
    """The row whose studentised residual is significant after Bonferroni's correction, if any."""
    row, count = screening.most_outlying_row, len(screening.data)
    share = screening.squares_saved_without(row) / screening.fit.residual_squares
    return row if share > _share_needed(count, ALPHA / count) else None


def _shape(screening: "Screening") -> Diagnosis | None:
    """A curve or a funnel, whichever is stronger, if it is significant and large enough to see."""
    found = {
        ResidualPattern.CURVE: screening.curve_correlation,
        ResidualPattern.FUNNEL: screening.funnel_correlation,
    }
    pattern = max(found, key=lambda shape: abs(found[shape]))
    if not is_clear_gain(found[pattern] ** 2, len(screening.data)):
        return None
    return Diagnosis(pattern, direction=1 if found[pattern] > 0 else -1)
