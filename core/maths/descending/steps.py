"""The loop of gradient descent, and its step rules: plain, momentum and Adam."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any, Protocol, TypeVar

Number = TypeVar("Number", Fraction, float)
Gradient = Callable[[Number, Number], tuple[Number, Number]]
# From one parameter's partial derivative and the rate, to its change. In fractions or in floats.
Stepper = Callable[[Any, Any], Any]


class StepRule(Protocol):
    """How a descent turns each gradient into a step."""

    def stepper(self) -> Stepper:
        """A new function that gives one parameter's steps in turn, and may remember them."""
        ...


@dataclass(frozen=True)
class Plain:
    """The rule that steps against the gradient, by the rate times its size."""

    def stepper(self) -> Stepper:
        """A function that gives −rate × partial."""
        return lambda partial, rate: -rate * partial


@dataclass(frozen=True)
class Momentum:
    """The rule that adds the share `beta` of the last step to the plain one."""

    beta: Fraction = Fraction(9, 10)

    def stepper(self) -> Stepper:
        """A function that remembers its last step."""
        velocity = 0

        def step(partial: Any, rate: Any) -> Any:
            nonlocal velocity
            velocity = self.beta * velocity - rate * partial
            return velocity

        return step


@dataclass(frozen=True)
class Adam:
    """The rule that steps by the gradient's running mean over its running root mean square."""

    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    def stepper(self) -> Stepper:
        """A function that keeps both means, and corrects their bias toward 0. It gives floats."""
        mean, square, count = 0.0, 0.0, 0

        def step(partial: float, rate: float) -> float:
            nonlocal mean, square, count
            mean = self.beta1 * mean + (1 - self.beta1) * partial
            square = self.beta2 * square + (1 - self.beta2) * partial * partial
            count += 1
            size = sqrt(square / (1 - self.beta2**count)) + self.epsilon
            return -rate * mean / (1 - self.beta1**count) / size

        return step


PLAIN = Plain()


def descend(
    start: tuple[Number, Number],
    gradient: Gradient[Number],
    rates: Iterable[Number],
    rule: StepRule = PLAIN,
) -> Iterator[tuple[Number, Number]]:
    """Yields the start, and then the (w, b) that each step reaches: one step for each rate.

    Falling rates give a schedule, and a gradient that reads a few rows at a time mini-batches.
    """
    w, b = start
    step_w, step_b = rule.stepper(), rule.stepper()
    yield w, b
    for rate in rates:
        by_w, by_b = gradient(w, b)
        w, b = w + step_w(by_w, rate), b + step_b(by_b, rate)
        yield w, b
