"""Logistic regression: the sigmoid, its two costs, and the best fit.

A `Line` gives the score wx + b, which the sigmoid turns into the chance of yes.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import TYPE_CHECKING, Any, TypeAlias

from costbowl.core.maths.line import Line
from costbowl.core.maths.objective import Floats, Objective
from costbowl.core.maths.units import Units

# Listing the clips must not wait for numpy.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vector: TypeAlias = "NDArray[np.float64]"

_MOST_NEWTON_STEPS = 200
# Below this predicted gain, a float cannot tell whether a step has lowered the loss.
_NEGLIGIBLE_GAIN = 1e-14


def softplus(score: Any) -> Any:
    """log(1 + exp(score)), of a float or an array, without overflow."""
    import numpy as np

    return np.maximum(score, 0) + np.log1p(np.exp(-np.abs(score)))


def sigmoid(score: Any) -> Any:
    """1 / (1 + exp(−score)), of a float or an array, without overflow."""
    import numpy as np

    return np.exp(-softplus(-score))


def logit(chance: float) -> float:
    """The score that the sigmoid turns into this chance."""
    return log(chance / (1 - chance))


def squared_error(margin: Any) -> Any:
    """One row's squared error. Its margin is its score if it is a yes, and else minus that."""
    return sigmoid(-margin) ** 2


def log_loss(margin: Any) -> Any:
    """One row's log loss: −log of the chance given to what happened."""
    return softplus(-margin)


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Rows of a standardised x, a sign (1 for yes, −1 for no), and weights that add to 1."""

    x: Vector
    sign: Vector
    weight: Vector

    def mean_log_loss(self, w: float, b: float) -> float:
        """The mean log loss of the curve with this slope and intercept."""
        return float((self.weight * log_loss(self.sign * (w * self.x + b))).sum())

    def best_fit(self) -> tuple[float, float]:
        """The w and b of least log loss, by Newton's method. The two groups must overlap."""
        w, b = 0.0, logit(float(self.weight[self.sign > 0].sum()))
        loss = self.mean_log_loss(w, b)
        for _ in range(_MOST_NEWTON_STEPS):
            step_w, step_b, gain = self._newton_step(w, b)
            while gain > _NEGLIGIBLE_GAIN and (
                (lower := self.mean_log_loss(w + step_w, b + step_b)) >= loss
            ):
                step_w, step_b, gain = step_w / 2, step_b / 2, gain / 2
            w, b = w + step_w, b + step_b
            if gain <= _NEGLIGIBLE_GAIN:
                break
            loss = lower
        return w, b

    def _newton_step(self, w: float, b: float) -> tuple[float, float, float]:
        """The step in w and in b, and the fall in loss that the gradient predicts of it."""
        miss = sigmoid(-self.sign * (w * self.x + b))
        pull, curvature = self.weight * self.sign * miss, self.weight * miss * (1 - miss)
        # About the curvature's own centre the Hessian is diagonal, however steep the curve is.
        centre = (curvature * self.x).sum() / curvature.sum()
        offset = self.x - centre
        by_w, by_height = (pull * offset).sum(), pull.sum()
        step_w, rise = by_w / (curvature * offset**2).sum(), by_height / curvature.sum()
        return float(step_w), float(rise - step_w * centre), float(by_w * step_w + by_height * rise)

    def binned(self, bins: int) -> "Bins":
        """The rows of each sign, merged at their mean x in at most twice so many bins.

        Up to that many different values of x are kept as they are. The rows must be in order of x.
        """
        import numpy as np

        merged: list[tuple[float, float, float]] = []
        for sign in (-1.0, 1.0):
            x, weight = self.x[self.sign == sign], self.weight[self.sign == sign]
            if len(edges := np.unique(x)) > 2 * bins:
                # Bins of equal count follow a crowd, and bins of equal width a long tail.
                by_count = x[np.arange(bins) * len(x) // bins]
                edges = np.union1d(by_count, np.linspace(x[0], x[-1], bins, endpoint=False))
            starts = np.unique(np.searchsorted(x, edges))
            totals = np.add.reduceat(weight, starts)
            means = np.add.reduceat(weight * x, starts) / totals
            merged += zip(means.tolist(), [sign] * len(starts), totals.tolist(), strict=True)
        return tuple(merged)


# Each bin's x, sign and weight.
Bins = tuple[tuple[float, float, float], ...]


@dataclass(frozen=True)
class SigmoidCost(Objective):
    """A cost of the S-curve: `factor` times the mean log loss, or the mean squared error.

    It takes w and b in the file's units, while the bins' x is in `units`.
    """

    bins: Bins
    units: Units
    is_log_loss: bool
    factor: float = 1.0
    best: Line | None = None

    @cached_property
    def _columns(self) -> Vector:
        import numpy as np

        return np.array(self.bins).T

    def _rescaled(self, w: Any, b: Any) -> tuple[Any, Any]:
        return w * float(self.units.unit), b + w * float(self.units.origin)

    def values(self, w: Floats, b: Floats) -> Floats:
        """The cost at one point, or at each point of two arrays."""
        loss, (slope, height) = (
            log_loss if self.is_log_loss else squared_error,
            self._rescaled(w, b),
        )
        if isinstance(slope, float):
            xs, signs, weights = self._columns
            return self.factor * float((weights * loss(signs * (slope * xs + height))).sum())
        total: Floats = sum(
            share * loss(sign * (slope * x + height)) for x, sign, share in self.bins
        )
        return self.factor * total

    def partials(self, w: float, b: float) -> tuple[float, float]:
        """∂J/∂w and ∂J/∂b, by their formulas."""
        (xs, signs, weights), (slope, height) = self._columns, self._rescaled(w, b)
        miss = sigmoid(-signs * (slope * xs + height))
        by_margin = miss if self.is_log_loss else 2 * miss**2 * (1 - miss)
        by_score = -self.factor * weights * signs * by_margin
        originals = float(self.units.origin) + float(self.units.unit) * xs
        return float((by_score * originals).sum()), float(by_score.sum())

    @property
    def minima(self) -> tuple[Line, ...]:
        """The best fit, if it was given one."""
        return (self.best,) if self.best else ()

    def standardised(self) -> "SigmoidCost":
        """The same cost as a function of w and b in `units`, in which descent is quick."""
        return replace(self, units=Units(), best=self.best and self.units.line(self.best))
