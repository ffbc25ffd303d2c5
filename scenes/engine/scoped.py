"""Values that belong to the clip being played, such as its palette and its typesetter."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Generic, TypeVar

from costbowl.core.errors import InputError

T = TypeVar("T")


class Scoped(Generic[T]):
    """A value that is set only within a `with` block, and only for the current thread.

    Figures are made without naming their clip, as Manim's mobjects are, and find it this way.
    """

    def __init__(self, name: str) -> None:
        self._variable: ContextVar[T] = ContextVar(name)

    def get(self) -> T:
        """The value of the innermost `using` block. Outside any, raises `InputError`."""
        try:
            return self._variable.get()
        except LookupError:
            raise InputError(
                f"A figure needs its clip's {self._variable.name}, and no clip is playing. Make "
                "and measure figures in `setup` or `construct`, or within `with clip.active():`."
            ) from None

    def get_or(self, default: T) -> T:
        """The value of the innermost `using` block, or else the default."""
        return self._variable.get(default)

    @contextmanager
    def using(self, value: T) -> Iterator[None]:
        """Sets the value for this block, and restores the one before."""
        token = self._variable.set(value)
        try:
            yield
        finally:
            self._variable.reset(token)
