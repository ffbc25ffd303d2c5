"""The record of a beat, from which subtitles, transcripts and the manifest are made."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from costbowl.scenes.engine.figure import FigureLayer
from costbowl.scenes.engine.marks import Discs, Words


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
    # The ids of its caption's messages, and a hash of what it ends on.
    says: tuple[str, ...] = ()
    picture: str = ""
    ask: Ask | None = None


def picture_hash(layers: Iterable[FigureLayer]) -> str:
    """A short hash of the words and shapes on the stage, which leaves out title and captions."""
    digest = hashlib.sha256()
    for mark in (mark for layer in layers for mark in layer.marks):
        if not mark.kind.startswith(("title", "caption", "logo")):
            text = mark.layout.text if isinstance(mark, Words) else ""
            digest.update(f"{text}{[round(edge, 1) for edge in mark.bounds]}".encode())
            digest.update(mark.centres if isinstance(mark, Discs) else b"")
    return digest.hexdigest()[:12]
