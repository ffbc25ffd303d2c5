"""A teacher's own cost and starts, checked, with what happens to each marble."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isfinite
from numbers import Real
from typing import Any

import numpy as np

from costbowl.core.errors import InputError, did_you_mean
from costbowl.core.framing.objective_window import objective_window
from costbowl.core.framing.scale import Scale
from costbowl.core.framing.window import Window
from costbowl.core.maths.descending.descent import SIMULATED_STEPS, run_descent
from costbowl.core.maths.descending.outcomes import Ending, ending_of, lowest_of
from costbowl.core.maths.descending.steps import PLAIN, Adam, Momentum, StepRule
from costbowl.core.maths.line import Line
from costbowl.core.maths.minima import Region, local_minima
from costbowl.core.maths.objective import Floats, FunctionObjective, Objective

MOST_MARBLES = 3
_RULES: dict[str, StepRule] = {"plain": PLAIN, "momentum": Momentum(), "adam": Adam()}


@dataclass(frozen=True)
class Start:
    """Where a marble starts, its learning rate, and its rule: "plain", "momentum" or "adam"."""

    w: float
    b: float
    rate: float = 0.01
    rule: str = "plain"


@dataclass(frozen=True)
class SurfaceFacts:
    """A surface, and each start with its ending. `lowest` are the dips that tie for the least J."""

    objective: Objective
    window: Window
    starts: tuple[Start, ...]
    endings: tuple[Ending, ...]
    lowest: tuple[Line, ...]
    digits: int

    @property
    def figures(self) -> dict[str, float]:
        """Where each marble ends, and J there: w_1, b_1, cost_1 and so on."""
        ends = enumerate((ending.run[-1] for ending in self.endings), 1)
        return {
            f"{name}_{number}": float(value)
            for number, end in ends
            for name, value in (("w", end.w), ("b", end.b), ("cost", self.objective(end)))
        }


def surface_facts(
    clip: str,
    cost: Callable[[Any, Any], Any],
    ranges: tuple[object, object],
    starts: object,
    digits: int,
) -> SurfaceFacts:
    """Runs each start on the cost. Anything wrong with them is an `InputError` about the clip."""
    try:
        w, b = (_scale(name, ends) for name, ends in zip("wb", ranges, strict=True))
        region = Region((float(w.low), float(b.low)), (float(w.span), float(b.span)))
        checked = _checked_starts(starts, w, b)
        objective = FunctionObjective(_guarded(cost, region))
        region.values(objective, region.grid())
        runs = [
            run_descent(objective, _line(each), _exact(each.rate), rule=_RULES[each.rule])
            for each in checked
        ]
        minima = local_minima(objective, region, (run[-1] for run in runs))
        objective = replace(objective, known_minima=tuple(minima))
        endings = tuple(ending_of(objective, region, run, SIMULATED_STEPS) for run in runs)
        lowest = tuple(lowest_of(objective, region, minima))
        window = objective_window(objective, w, b)
    except InputError as error:
        raise InputError(f"{clip}: {error}") from None
    return SurfaceFacts(objective, window, checked, endings, lowest, digits)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and isfinite(value)


def _exact(value: float) -> Fraction:
    """The number as it was typed: 0.1 is a tenth."""
    return Fraction(str(value))


def _line(start: Start) -> Line:
    return Line(_exact(start.w), _exact(start.b))


def _scale(name: str, ends: Any) -> Scale:
    match ends:
        case (low, high) if _is_number(low) and _is_number(high) and low < high:
            return Scale.between(_exact(low), _exact(high))
    raise InputError(f"set `{name}_range` to two numbers, the lower first, such as (-2, 2).")


def _checked_starts(starts: object, w: Scale, b: Scale) -> tuple[Start, ...]:
    """The teacher's starts, or `InputError` unless each is valid and inside the axes."""
    given: list[Any] = [*starts] if isinstance(starts, Sequence) else [starts]
    if not (0 < len(given) <= MOST_MARBLES and all(isinstance(each, Start) for each in given)):
        raise InputError("set `starts` to a list of one to three, such as [Start(1, 2, rate=0.1)].")
    for number, start in enumerate(given, 1):
        if start.rule not in _RULES:
            hint = did_you_mean(str(start.rule), _RULES)
            raise InputError(f'start {number} has the unknown rule "{start.rule}". {hint}')
        if not (_is_number(start.rate) and start.rate > 0):
            raise InputError(f"start {number} needs a `rate` above 0.")
        places = (start.w, w), (start.b, b)
        if not all(_is_number(at) and axis.low <= _exact(at) <= axis.high for at, axis in places):
            raise InputError(f"start {number} is outside `w_range` and `b_range`. Move it inside.")
    return tuple(given)


def _guarded(cost: Callable[[Any, Any], Any], region: Region) -> Callable[[Floats, Floats], Floats]:
    """The cost, raising `InputError` if it fails, or is not finite somewhere in the region."""

    def guarded(w: Floats, b: Floats) -> Floats:
        try:
            values = np.asarray(cost(w, b))
        except Exception as error:
            raise InputError(
                f"`cost` raised {type(error).__name__}: {error}. It is given numpy arrays, so use "
                "numpy's functions, such as np.exp and np.where."
            ) from None
        if values.shape != np.shape(w) or values.dtype.kind not in "fiu":
            raise InputError(
                f"`cost` gave {values.dtype} of shape {values.shape}, for w and b of shape "
                f"{np.shape(w)}. It must return one real number for each pair of w and b."
            )
        if not np.isfinite(values).all():
            points = np.stack([w, b], axis=-1)[~np.isfinite(values)]
            positions = region.to_unit_square(points)
            if len(inside := points[(np.abs(positions - 0.5) <= 0.5).all(axis=1)]):
                raise InputError(
                    f"`cost` gave NaN or infinity at w = {inside[0, 0]:g}, b = {inside[0, 1]:g}. "
                    "Correct it, or choose ranges in which it is defined."
                )
        return values

    return guarded
