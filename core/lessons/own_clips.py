"""A teacher's own clip, named as "mine.py:MyClip". Nothing here runs that file."""

import hashlib
import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.lessons.entry import Entry, title_from
from costbowl.core.lessons.lesson import Lesson

# It names files too.
CLIP_NAME = re.compile(r"[A-Z][A-Za-z0-9_]{0,63}")
# Keys that reach a clip only through the data, the names, the style or what is taught, if at all.
_NOT_FACTS = {
    *("data", "x", "y", "sheet", "decimal", "encoding", "where", "title", "clips", "words"),
    *("skip", "ask", "recordings", "missing", "lines"),
    *("theme", "colours", "captions", "font", "logo", "pace", "narration", "voice", "story"),
}


@dataclass(frozen=True, repr=False)
class WholeLesson:
    """The facts of a teacher's own clip, for hashing: all that the clip could read."""

    lesson: Lesson

    def __repr__(self) -> str:
        lesson = self.lesson
        rows = hashlib.sha256(repr(lesson.data).encode()).hexdigest()
        keys = [(key, value) for key, value in lesson.settings if key not in _NOT_FACTS]
        # A recap rests on which of our clips are taught, though not on their order.
        taught = sorted(clip for clip in lesson.settings.clips or () if ":" not in clip)
        names = lesson.x_name, lesson.y_name, lesson.x_unit, lesson.y_unit
        return repr((rows, keys, taught, names))

    @property
    def figures(self) -> dict[str, Fraction]:
        """None, as only the teacher's file could work them out."""
        return {}


def own_entry(reference: str) -> Entry:
    """The catalogue entry for "mine.py:MyClip". Raises InputError for a bad name."""
    file, _, name = reference.rpartition(":")
    if not file.endswith(".py") or not CLIP_NAME.fullmatch(name) or name.casefold() == "index":
        raise InputError(
            f'`clips` cannot have "{Path(reference).name}". Name a clip of your own like this: '
            '"mine.py:MyClip". Its class starts with a capital letter, and is not Index.'
        )
    return Entry(name, title_from(name), "", "", WholeLesson, file=Path(file))
