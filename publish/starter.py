"""`costbowl init`: the files that a teacher starts from."""

import os
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.files import write_atomically
from costbowl.core.lessons.lesson import BUILTIN


def write_starter(folder: Path, course: str | None = None) -> list[Path]:
    """Writes lesson.toml and, unless there is one, data.csv. It gives the paths written.

    The lesson file is that of a ready-made `course`, or else the one that shows every key.
    """
    template = BUILTIN / (f"courses/{course}.toml" if course else "lesson.toml")
    lesson, data = folder / "lesson.toml", folder / "data.csv"
    if os.path.lexists(lesson):
        raise InputError(
            f"{lesson} exists already, and is unchanged. Edit it, or name a new folder."
        )
    missing = [path for path in (lesson, data) if not os.path.lexists(path)]
    # The lesson file comes last, so that a failed run can be repeated.
    for path in reversed(missing):
        write_atomically(path, starter_data() if path == data else template.read_bytes())
    return missing


def starter_data() -> bytes:
    """The built-in x and y alone, so that the lesson need name no column, and suits any two."""
    rows = (BUILTIN / "data.csv").read_bytes().splitlines()
    return b"".join(b",".join(row.split(b",")[:2]) + b"\n" for row in rows)
