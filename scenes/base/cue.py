"""The record of a beat, from which subtitles, transcripts and the manifest are made."""

from dataclasses import dataclass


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
