"""A function of two parameters to minimise: what descent and contour maps work on."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, TypeAlias

from costbowl.core.maths.line import Line

# Listing the clips must not wait for numpy.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Floats: TypeAlias = "float | NDArray[np.float64]"

# About the cube root of a float's precision, where a central difference is most accurate.
_DIFFERENCE_STEP = 6e-6


class Objective(ABC):
    """A function J(w, b) to minimise: its value, its gradient, and its minima if they are known.

    A subclass needs only `values`. Make it a frozen dataclass if facts are to hold it, as the
    build hashes their `repr`.
    """

    @abstractmethod
    def values(self, w: Floats, b: Floats) -> Floats:
        """J in floats, at one point or at each point of two arrays of the same shape."""

    def partials(self, w: float, b: float) -> tuple[float, float]:
        """∂J/∂w and ∂J/∂b in floats, by central differences.

        These suit parameters of about size 1 or more. Override them where there is a formula.
        """
        dw, db = (_DIFFERENCE_STEP * max(1.0, abs(value)) for value in (w, b))
        return (
            float(self.values(w + dw, b) - self.values(w - dw, b)) / (2 * dw),
            float(self.values(w, b + db) - self.values(w, b - db)) / (2 * db),
        )

    @property
    def minima(self) -> tuple[Line, ...]:
        """The isolated minima that are known, the lowest first. There may be none."""
        return ()

    def __call__(self, line: Line) -> Fraction:
        """J at this line, as a fraction for a read-out. It is exact only if a subclass says so."""
        return Fraction(float(self.values(float(line.w), float(line.b))))

    def gradient(self, line: Line) -> tuple[Fraction, Fraction]:
        """∂J/∂w and ∂J/∂b at this line, as fractions."""
        by_w, by_b = self.partials(float(line.w), float(line.b))
        return Fraction(by_w), Fraction(by_b)


@dataclass(frozen=True)
class FunctionObjective(Objective):
    """An objective made from any function of two numpy arrays, w and b."""

    function: Callable[[Floats, Floats], Floats]
    known_minima: tuple[Line, ...] = ()

    def values(self, w: Floats, b: Floats) -> Floats:
        """The function's values. Where it overflows or is undefined, they are inf or nan."""
        import numpy as np

        w, b = np.broadcast_arrays(np.asarray(w, float), np.asarray(b, float))
        with np.errstate(all="ignore"):
            return np.broadcast_to(np.asarray(self.function(w, b), float), w.shape)

    @property
    def minima(self) -> tuple[Line, ...]:
        """The minima that it was given."""
        return self.known_minima
