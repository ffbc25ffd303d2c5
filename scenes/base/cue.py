"""The record of a beat, from which subtitles, transcripts and the manifest are made."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from costbowl.core.text.messages import ids_in

_WORDS_IN_AN_ID = 4


@dataclass(frozen=True)
class Ask:
    """The choices that a beat offers, and the right one's number, counted from 1."""

    choices: tuple[str, ...]
    answer: int


@dataclass(frozen=True)
class Cue:
    """One beat as it was played, in plain text.

    `frame` is its first, a keyframe, and `hold` the last before what leads to the next beat.
    """

    id: str
    start: float
    end: float
    caption: str
    shows: str = ""
    teaches: tuple[str, ...] = ()
    recalls: tuple[str, ...] = ()
    frame: int = 0
    hold: int = 0
    ask: Ask | None = None


def beat_name(markup: str, plain: str) -> str:
    """The name of a caption's first message, or else its first words, without their figures."""
    if ids := ids_in(markup):
        return ids[0].partition(".")[2]
    return "_".join(re.findall(r"[^\W\d_]+", plain.lower())[:_WORDS_IN_AN_ID]) or "beat"


def unique_id(wanted: str, taken: Collection[str]) -> str:
    """The id itself, or with _2, _3 and so on if earlier beats have it."""
    numbered = (f"{wanted}_{number}" if number > 1 else wanted for number in count(1))
    return next(each for each in numbered if each not in taken)
