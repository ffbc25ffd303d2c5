"""The record of one beat: when it played, and what it said."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cue:
    """One beat as it was played, in plain text.

    `frame` is its first, a keyframe, and `hold` the last before what leads to the next beat.
    """

    start: float
    end: float
    caption: str
    shows: str
    teaches: tuple[str, ...] = ()
    recalls: tuple[str, ...] = ()
    frame: int = 0
    hold: int = 0
