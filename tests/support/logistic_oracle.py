"""Logistic regression by SciPy, with none of the product's code."""

import numpy as np
from scipy.optimize import linprog, minimize
from scipy.special import expit, log_expit

# Awkward outcomes, as the text of their files.
OUTCOMES = {
    "words": "Hours,Result\n1,fail\n2,fail\n3,pass\n4,fail\n5,pass\n6,fail\n7,pass\n8,pass\n",
    "touching": "x,y\n1,0\n2,0\n3,0\n3,1\n3,1\n5,1\n",
    "level": "x,y\n1,0\n2,1\n3,1\n4,0\n",
    "rare": "x,y\n" + "".join(f"{x},{int(x in (9, 31))}\n" for x in range(36)),
    "two_x": "x,y\n0,0\n0,0\n0,1\n1,0\n1,1\n1,1\n1,1\n",
    "far_x": "x,y\n1,0\n2,1\n3,0\n4,1\n5,1\n9000,1\n",
}


def labelled(rows, threshold):
    """The xs as floats, and whether each y is above the threshold."""
    return np.array([float(x) for x, _ in rows]), np.array([y > threshold for _, y in rows])


def mean_log_loss(xs, yes, w, b):
    return -np.mean(log_expit(np.where(yes, 1, -1) * (w * xs + b)))


def overlaps(xs, yes):
    """Whether no score but 0 has every yes at or above 0 and every no at or below it."""
    signed = np.where(yes, 1, -1)[:, None] * np.column_stack([(xs - xs.mean()) / xs.std(), xs**0])
    found = linprog(-signed.sum(axis=0), -signed, np.zeros(len(xs)), bounds=(-1, 1))
    return -found.fun < 1e-7


def best_fit(xs, yes):
    """w, b and the least mean log loss."""
    mean, std = xs.mean(), xs.std()
    design = np.column_stack([(xs - mean) / std, np.ones(len(xs))])

    def hessian(point):
        chances = expit(design @ point)
        return design.T * (chances * (1 - chances)) @ design / len(xs)

    found = minimize(
        lambda point: mean_log_loss(design[:, 0], yes, *point),
        [0, 0],
        jac=lambda point: design.T @ (expit(design @ point) - yes) / len(xs),
        hess=hessian,
        method="trust-exact",
        options={"gtol": 1e-12, "max_trust_radius": 1e6},
    )
    w = found.x[0] / std
    return w, found.x[1] - w * mean, found.fun
