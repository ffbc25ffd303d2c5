"""The two choices on which courses differ: what divides the squares, and the error's sign."""

from dataclasses import dataclass
from typing import Literal

CostKind = Literal["half-mse", "mse", "sse"]
ErrorSign = Literal["predicted-observed", "observed-predicted"]


@dataclass(frozen=True)
class Convention:
    """A course's definition of the cost's divisor and of an error's sign."""

    cost: CostKind = "half-mse"
    error: ErrorSign = "predicted-observed"

    @property
    def sign(self) -> int:
        """1 if an error is predicted − observed, and −1 if it is the reverse."""
        return 1 if self.error == "predicted-observed" else -1

    def divisor(self, count: int) -> int:
        """What the sum of the squared errors is divided by, to give J for so many rows."""
        return {"half-mse": 2 * count, "mse": count, "sse": 1}[self.cost]
