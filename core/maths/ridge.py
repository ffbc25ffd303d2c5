"""The cost with a penalty on the slope."""

from dataclasses import replace
from fractions import Fraction

from costbowl.core.maths.cost import Cost


def ridge_cost(cost: Cost, penalty: Fraction) -> Cost:
    """(Σ error² + λw²) over the convention's divisor, with w in the units of `cost`.

    Σx² is the coefficient of w², so λ joins it: the result's `spread` is the data's plus λ.
    """
    if penalty < 0:
        raise ValueError("a ridge penalty cannot be negative")
    return replace(cost, sum_xx=cost.sum_xx + penalty)
