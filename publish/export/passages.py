"""Which of a clip's captions the handout prints, and what a worker reports of its pictures."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from costbowl.core.text.markup import Dialect, literal
from costbowl.core.text.messages import ids_in
from costbowl.scenes.base.cue import Cue

# Markup holds a message's English, so this finds such a caption in every language.
_NEEDS_MOTION = re.compile(r"\bwatch(ing)?\b", re.IGNORECASE)


class Passage(NamedTuple):
    """One beat on paper: its caption as markup, and any picture's file, description and width.

    The width is a share of the frame's.
    """

    caption: str
    picture: str = ""
    shows: str = ""
    width: float = 0


class KeyPictures(NamedTuple):
    """A clip's passages in order, and the dialect of their captions."""

    passages: list[Passage]
    dialect: Dialect


def is_teachers(caption: str, dialect: Dialect) -> bool:
    """Whether the teacher wrote or reworded this caption."""
    ids = ids_in(caption)
    return not ids or any(each in dialect.phrasebook.own for each in ids)


def is_question(cue: Cue) -> bool:
    """Whether the beat's caption ends by asking something."""
    return cue.caption.endswith(("?", "？"))


def printed_caption(caption: str, cue: Cue, dialect: Dialect) -> str:
    """A caption with any choices that it offers. One of ours that needs motion gives nothing."""
    if _NEEDS_MOTION.search(caption) and not is_teachers(caption, dialect):
        return ""
    choices = zip(ascii_uppercase, cue.ask.choices if cue.ask else (), strict=False)
    return " ".join([caption, *(f"({letter}) {literal(choice)}" for letter, choice in choices)])
