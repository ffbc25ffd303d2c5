"""The textbook formulas, row by row, sharing no code with `core`."""

from fractions import Fraction
from math import exp

import numpy as np


def mean(values):
    values = list(values)
    return sum(values, Fraction(0)) / len(values)


def divisor(rows, kind):
    return {"half-mse": 2 * len(rows), "mse": len(rows), "sse": 1}[kind]


def cost(rows, w, b, kind="half-mse"):
    return sum(((w * x + b - y) ** 2 for x, y in rows), Fraction(0)) / divisor(rows, kind)


def gradient(rows, w, b, kind="half-mse"):
    """By the slope, and by the intercept."""
    by_w, by_b = (sum(2 * (w * x + b - y) * x**power for x, y in rows) for power in (1, 0))
    return by_w / Fraction(divisor(rows, kind)), by_b / Fraction(divisor(rows, kind))


def spread(rows):
    middle = mean(x for x, _ in rows)
    return sum((x - middle) ** 2 for x, _ in rows)


def fit(rows):
    """Slope and intercept, or None for a tie."""
    if not spread(rows):
        return None
    mean_x, mean_y = mean(x for x, _ in rows), mean(y for _, y in rows)
    w = sum((x - mean_x) * (y - mean_y) for x, y in rows) / spread(rows)
    return w, mean_y - w * mean_x


def least_cost(rows, kind="half-mse"):
    return cost(rows, *(fit(rows) or (0, mean(y for _, y in rows))), kind)


def steepest(rows, kind="half-mse"):
    """The greater eigenvalue of the cost's Hessian."""
    inputs = np.array([(x, 1) for x, _ in rows], dtype=float)
    return np.linalg.eigvalsh(2 * inputs.T @ inputs / divisor(rows, kind))[-1]


def descend(rows, w, b, rate, steps, momentum=0.0, kind="half-mse"):
    """Every (w, b) of a descent, in floats."""
    xs, ys = np.array(rows, dtype=float).T
    w, b, rate, hop = float(w), float(b), float(rate), np.zeros(2)
    path = [(w, b)]
    for _ in range(steps):
        errors = w * xs + b - ys
        slopes = 2 * np.array([errors @ xs, errors.sum()]) / divisor(rows, kind)
        hop = float(momentum) * hop - rate * slopes
        w, b = w + hop[0], b + hop[1]
        path.append((w, b))
    return path


def residuals(rows):
    w, b = fit(rows)
    return [y - w * x - b for x, y in rows]


def residual_variance(rows):
    return sum(each**2 for each in residuals(rows)) / (len(rows) - 2)


def steps_to_converge(rows, w, b, rate, most, momentum=0.0, kind="half-mse"):
    """The step from which J stays 99.99% of the way down, or None if that is after `most`."""
    xs, ys = np.array(rows, dtype=float).T
    best_w, best_b = map(float, fit(rows) or (0, ys.mean()))
    offsets = np.array(descend(rows, w, b, rate, most, momentum, kind)) - (best_w, best_b)
    inputs = np.column_stack([xs, np.ones(len(xs))])
    excess = ((offsets @ (inputs.T @ inputs)) * offsets).sum(axis=1)
    last_above = int(np.flatnonzero(excess > excess[0] / 10_000)[-1])
    return last_above + 1 if last_above < most else None


def capped_cost(rows, w, b, cap):
    return mean(1 - exp(-(float((w * x + b - y) / cap) ** 2)) for x, y in rows)


def absolute_cost(rows, w, b):
    return mean(abs(w * x + b - y) for x, y in rows)


def least_absolute_cost(rows):
    """By the dual linear programme: the most of Σdy, where Σd = Σdx = 0 and each |d| ≤ 1."""
    from scipy.optimize import linprog

    x, y = np.array([(x - rows[0][0], y - rows[0][1]) for x, y in rows], float).T
    size, sums = np.ptp(y) or 1, np.array([np.ones(len(x)), x / np.ptp(x)])
    return -linprog(-y / size, A_eq=sums, b_eq=[0, 0], bounds=(-1, 1)).fun * size / len(rows)


def plane(rows):
    """w, w2, b and R² of rows (x, y, x2), by numpy."""
    means = [mean(column) for column in zip(*rows, strict=True)]
    x, y, x2 = (np.array(rows, object) - means).astype(float).T
    sizes = np.array([x.std(), x2.std()])
    w, w2 = np.linalg.lstsq(np.column_stack([x, x2]) / sizes, y)[0] / sizes
    r2 = 1 - np.var(y - w * x - w2 * x2) / np.var(y) if y.any() else None
    return w, w2, means[1] - w * means[0] - w2 * means[2], r2
