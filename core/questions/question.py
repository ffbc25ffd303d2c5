"""A review question with its answer."""

from typing import NamedTuple


class Question(NamedTuple):
    """A question and its answer, in markup, with the symbols of the file's own units."""

    asks: str
    answer: str
