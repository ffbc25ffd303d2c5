"""What the catalogue knows about a clip."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

from costbowl.core.lessons.lesson import Lesson


class Facts(Protocol):
    """A frozen dataclass of all that one clip may show. Its `repr` is what the build hashes."""

    @property
    def figures(self) -> Mapping[str, Fraction | float]:
        """The clip's key figures, for the manifest. One that is not exact is a float."""
        ...


@dataclass(frozen=True)
class Entry:
    """A clip's words, as markup, and the function from a lesson to its facts.

    The catalogue gives it its `number` and `part`. A teacher's own clip has a `file`.
    """

    name: str
    title: str
    question: str
    teaches: str
    facts: Callable[[Lesson], Facts]
    number: int = 0
    part: int = 0
    file: Path | None = None

    @property
    def module(self) -> str:
        """The name of its module in `scenes/`."""
        return module_name(self.name)


def module_name(clip: str) -> str:
    """'BowlDescent' as 'bowl_descent'."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", clip).lower()


def title_from(clip: str) -> str:
    """'BowlDescent' as 'Bowl descent'."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", clip).capitalize()


def entry_of(name: str) -> Entry | None:
    """The entry of our clip with this name, or None. It imports no other clip's facts."""
    module = f"costbowl.core.facts.{module_name(name)}"
    entry: Entry | None = import_module(module).CLIP if find_spec(module) else None
    return entry if entry and entry.name == name else None
