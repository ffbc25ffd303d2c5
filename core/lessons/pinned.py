"""Automatic choices, such as a learning rate: how they are recorded, written and pinned."""

from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass, field, fields, is_dataclass
from fractions import Fraction
from typing import Any, TypeVar

from costbowl.core.errors import InputError
from costbowl.core.lessons.settings import Pin
from costbowl.core.maths.rounding import magnitude

T = TypeVar("T")


@dataclass(frozen=True)
class Choices:
    """The values that a lesson has pinned, and every choice that has been `made` so far."""

    pinned: Mapping[str, Pin] = field(default_factory=dict)
    made: dict[str, Pin] = field(default_factory=dict)
    # What was chosen in place of each pinned value that the data has outgrown.
    unsuited: dict[str, Pin] = field(default_factory=dict)

    def choose(self, key: str, automatic: T, suits: Callable[[T], object] = lambda _: True) -> T:
        """The value pinned under this key, or else the automatic one. Either is recorded.

        A value is a number, or a tuple or dataclass of them. A pinned one must have the automatic
        one's shape. Unless it `suits` the data, the clip would be untrue, so it is passed over.
        """
        value = automatic
        if key in self.pinned:
            try:
                value = _shaped_like(automatic, self.pinned[key])
            except ValueError:
                example = f"pinned.{key} = {as_toml(_numbers(automatic))}"
                raise InputError(f"`pinned.{key}` has the wrong form. Write: {example}") from None
            if value != automatic and not suits(value):
                value, self.unsuited[key] = automatic, _numbers(automatic)
        self.made[key] = _numbers(value)
        return value

    def notices(self) -> list[str]:
        """A sentence on each pinned value that was passed over."""
        return [
            f"`pinned.{key}` no longer suits the data, so {as_toml(value)} is used in its place."
            for key, value in self.unsuited.items()
        ]


def as_toml(value: Pin) -> str:
    """A number, or a list of them, exactly. One with no finite decimal is a quoted fraction."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    if value.denominator == 1 and abs(value) < 10**15:
        return str(value)
    places = next((n for n in range(400) if (value * 10**n).denominator == 1), None)
    if places is None:
        return f'"{value}"'
    digits = str(abs(value) * 10**places)
    if not -6 <= (exponent := magnitude(value)) < 15:
        text = f"{digits[0]}.{digits[1:].rstrip('0') or 0}e{exponent}"
    else:
        digits = digits.zfill(places + 1)
        text = f"{digits[:-places]}.{digits[-places:]}"
    return "-" * (value < 0) + text


def _numbers(value: Any) -> Pin:
    if is_dataclass(value) and not isinstance(value, type):
        value = astuple(value)
    return tuple(map(_numbers, value)) if isinstance(value, tuple) else Fraction(value)


def _shaped_like(model: Any, pin: Pin) -> Any:
    """The pinned numbers, in the model's types. Raises ValueError if they have another shape."""
    if is_dataclass(model) and not isinstance(model, type):
        parts = tuple(getattr(model, each.name) for each in fields(model))
        return type(model)(*_shaped_like(parts, pin))
    if isinstance(model, tuple) != isinstance(pin, tuple):
        raise ValueError
    if isinstance(pin, tuple):
        made = [_shaped_like(*pair) for pair in zip(model, pin, strict=True)]
        return type(model)(*made) if hasattr(model, "_fields") else tuple(made)
    if isinstance(model, int) and pin.denominator != 1:
        raise ValueError
    return type(model)(pin)
