"""A review question, and the way to those of a clip."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from inspect import getmembers, isfunction
from pkgutil import iter_modules
from typing import NamedTuple

from costbowl.core import questions
from costbowl.core.lessons.lesson import Lesson


class Question(NamedTuple):
    """In markup, with the symbols of the file's own units."""

    asks: str
    answer: str


Asker = Callable[[Lesson], Iterable[Question]]


def questions_for(lesson: Lesson, clips: Iterable[str]) -> list[Question]:
    """Those of these clips, in their order. The clips must be possible on the lesson's data."""
    askers = _askers()
    return [question for clip in clips if clip in askers for question in askers[clip](lesson)]


@cache
def _askers() -> dict[str, Asker]:
    """Each public function of the other modules here is named for a clip, as `best_line` is."""
    names = (f"{questions.__name__}.{each.name}" for each in iter_modules(questions.__path__))
    return {
        name.title().replace("_", ""): asker
        for module in set(names) - {__name__}
        for name, asker in getmembers(import_module(module), isfunction)
        if asker.__module__ == module and not name.startswith("_")
    }
