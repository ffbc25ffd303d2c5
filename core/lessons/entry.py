"""What the catalogue knows about a clip."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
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
    """A clip's place in the lesson, and the function from a lesson to its facts."""

    name: str
    number: int
    part: int
    title: str
    question: str
    teaches: str
    facts: Callable[[Lesson], Facts]

    @property
    def module(self) -> str:
        """The name of its file in `scenes/`."""
        return module_name(self.name)


def module_name(clip: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", clip).lower()
