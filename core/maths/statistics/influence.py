"""What one row does to the best line."""

from fractions import Fraction

from costbowl.core.maths.dataset import Point
from costbowl.core.maths.statistics.inference import Inference


def without_dot(fit: Inference, dot: Point) -> Inference:
    """The fit of the other rows, once this one is left out."""
    return Inference(fit.stats.with_row(dot, -1))


def with_dot_raised(fit: Inference, dot: Point, lift: Fraction) -> Inference:
    """The fit once this row's y is raised by so much."""
    return Inference(fit.stats.with_row(dot, -1).with_row(Point(dot.x, dot.y + lift)))


def cooks_distance(fit: Inference, dot: Point) -> Fraction | None:
    """Cook's distance of one row: how far the predictions move when it is left out.

    It is None with no best line, no scatter about it, or a leverage of 1.
    """
    leverage = fit.leverage(dot.x)
    if not fit.stats.sxx or not fit.residual_variance or leverage == 1:
        return None
    return fit.residual(dot) ** 2 * leverage / (2 * fit.residual_variance * (1 - leverage) ** 2)
