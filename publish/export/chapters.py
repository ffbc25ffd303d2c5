"""A film's chapters, and their list in the form that YouTube reads from a description."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from costbowl.publish.subtitles import minutes

# YouTube ignores a list with a shorter chapter, and refuses a description with angle brackets.
_SHORTEST = 10
_ALLOWED = str.maketrans("<>", "＜＞")


class Chapter(NamedTuple):
    """One clip's title and span in the film, in seconds."""

    title: str
    start: Fraction
    end: Fraction


def chapter_list(chapters: list[Chapter]) -> str:
    """The chapters as text for YouTube: a start time and a title on each line.

    A chapter that is too short shares a line with the next, or at the end with the last.
    """
    lines: list[tuple[int, list[str]]] = []
    for title, start, _ in chapters:
        second = ceil(start)
        if not lines or lines[-1][0] + _SHORTEST <= second <= chapters[-1].end - _SHORTEST:
            lines.append((second, []))
        lines[-1][1].append(title.translate(_ALLOWED))
    return "".join(f"{minutes(second)} {' · '.join(titles)}\n" for second, titles in lines)
