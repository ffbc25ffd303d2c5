"""Animated explainers of linear regression, made from your own two columns of data.

    lesson = costbowl.Lesson(table, x="Hours", y="Mark")
    lesson.fit().w
    lesson.clip("BowlDescent", quality="l")

Every part of costbowl is imported through this file, so it loads a name only when that is used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from costbowl.core.errors import (
        CostbowlError,
        DataWarning,
        ImpossibleClip,
        InputError,
        OutputError,
    )
    from costbowl.lesson import Lesson

__all__ = ["CostbowlError", "DataWarning", "ImpossibleClip", "InputError", "Lesson", "OutputError"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "costbowl.lesson" if name == "Lesson" else "costbowl.core.errors"
    return getattr(import_module(home), name)


def __dir__() -> list[str]:
    return __all__
