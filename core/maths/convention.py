"""The two choices on which courses differ: what divides the squares, and the error's sign."""

from dataclasses import dataclass
from typing import Literal

CostKind = Literal["half-mse", "mse", "sse"]
ErrorSign = Literal["predicted-observed", "observed-predicted"]


@dataclass(frozen=True)
class Convention:
    cost: CostKind = "half-mse"
    error: ErrorSign = "predicted-observed"

    @property
    def sign(self) -> int:
        """The error of a prediction that is too high by 1."""
        return 1 if self.error == "predicted-observed" else -1

    def divisor(self, count: int) -> int:
        """J is the sum of the squared errors over this."""
        return {"half-mse": 2 * count, "mse": count, "sse": 1}[self.cost]
