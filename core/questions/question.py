"""A review question, and the way to those of a clip."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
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
    """Each module of this folder offers `QUESTIONS`, a function for each of some clips."""
    modules = (f"{questions.__name__}.{each.name}" for each in iter_modules(questions.__path__))
    offers = (import_module(module).QUESTIONS for module in modules if module != __name__)
    return {clip: asker for offer in offers for clip, asker in offer.items()}
