"""How good the best line is and how sure its slope is, from the sums alone."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property

from costbowl.core.maths.cost import QuadraticCost
from costbowl.core.maths.line import Line
from costbowl.core.maths.rounding import square_root
from costbowl.core.maths.statistics.descriptive import Statistics
from costbowl.core.maths.statistics.student import critical_t, p_value

CONFIDENCE_PERCENT = 95
CONFIDENCE = Fraction(CONFIDENCE_PERCENT, 100)
# 1 − R² of a straight line that was saved as floats.
_ROUNDING_SHARE = Fraction(1, 10**24)


class SlopeSign(Enum):
    """What the interval says of the slope's sign."""

    NO_LINE = auto()
    TOO_FEW_ROWS = auto()
    # Every dot is on the line, so the interval has no width.
    NO_SCATTER = auto()
    HOLDS_ZERO = auto()
    POSITIVE = auto()
    NEGATIVE = auto()


@dataclass(frozen=True)
class SlopeInterval:
    """A confidence interval for the slope: centre ± margin, which is t standard errors."""

    centre: Fraction
    t: Fraction
    margin: Fraction

    @property
    def low(self) -> Fraction:
        """The interval's lower end."""
        return self.centre - self.margin

    @property
    def high(self) -> Fraction:
        """The interval's upper end."""
        return self.centre + self.margin


@dataclass(frozen=True)
class Inference:
    """The least-squares line's fit and uncertainty: R², standard errors and an interval.

    They are the same under every convention. A value that is undefined is None.
    """

    stats: Statistics

    @cached_property
    def line(self) -> Line:
        """The least-squares line, or the flat one if all slopes tie."""
        return QuadraticCost(self.stats).bottom

    @cached_property
    def residual_squares(self) -> Fraction:
        """The sum of the squared residuals."""
        return self.stats.syy - self.line.w * self.stats.sxy

    @property
    def has_scatter(self) -> bool:
        """Whether the dots miss the line by more than a file's rounding."""
        return self.residual_squares > _ROUNDING_SHARE * self.stats.syy

    @property
    def r_squared(self) -> Fraction | None:
        """R²: the share of y's sum of squares that the line explains."""
        total = self.stats.syy
        return 1 - self.residual_squares / total if total else None

    @property
    def correlation(self) -> Fraction | None:
        """Pearson's r between x and y."""
        if self.r_squared is None or not self.stats.sxx:
            return None
        return square_root(self.r_squared) * (-1 if self.stats.sxy < 0 else 1)

    @property
    def degrees_of_freedom(self) -> int:
        """The rows less the parameters fitted: two, or one if all x are equal."""
        return self.stats.count - (2 if self.stats.sxx else 1)

    @cached_property
    def residual_variance(self) -> Fraction | None:
        """s²: the sum of the squared residuals over the degrees of freedom."""
        freedom = self.degrees_of_freedom
        return self.residual_squares / freedom if freedom else None

    @property
    def residual_sd(self) -> Fraction | None:
        """s: the residual standard deviation."""
        return None if self.residual_variance is None else square_root(self.residual_variance)

    def residual(self, dot: tuple[Fraction, Fraction]) -> Fraction:
        """A dot's observed y minus its predicted y, whatever the convention for an error."""
        return -self.line.height_above(dot)

    def leverage(self, x: Fraction) -> Fraction:
        """The leverage of a dot at this x: how far the line follows when its y moves by 1."""
        stats = self.stats
        by_slope = (x - stats.mean_x) ** 2 / stats.sxx if stats.sxx else 0
        return Fraction(1, stats.count) + by_slope

    @property
    def se_w(self) -> Fraction | None:
        """The standard error of the slope."""
        if self.residual_variance is None or not self.stats.sxx:
            return None
        return square_root(self.residual_variance / self.stats.sxx)

    @property
    def se_b(self) -> Fraction | None:
        """The standard error of the intercept."""
        if self.residual_variance is None or not self.stats.sxx:
            return None
        return square_root(self.residual_variance * self.leverage(Fraction(0)))

    @property
    def t_w(self) -> Fraction | None:
        """The slope over its standard error. It needs scatter, or that error would be 0."""
        return self.line.w / error if (error := self.se_w) else None

    @property
    def p_w(self) -> float | None:
        """The two-sided p-value of `t_w`: the chance of one so large if the true slope were 0."""
        return None if (t := self.t_w) is None else p_value(t, self.degrees_of_freedom)

    @cached_property
    def interval(self) -> SlopeInterval | None:
        """The slope's 95% confidence interval."""
        if (error := self.se_w) is None:
            return None
        t = critical_t(self.degrees_of_freedom, 1 - CONFIDENCE)
        return SlopeInterval(self.line.w, t, t * error)

    @property
    def slope_sign(self) -> SlopeSign:
        """What the interval says of the slope's sign, or why it says nothing."""
        if (interval := self.interval) is None:
            return SlopeSign.TOO_FEW_ROWS if self.stats.sxx else SlopeSign.NO_LINE
        if not interval.margin:
            return SlopeSign.NO_SCATTER
        if interval.low <= 0 <= interval.high:
            return SlopeSign.HOLDS_ZERO
        return SlopeSign.POSITIVE if interval.centre > 0 else SlopeSign.NEGATIVE
