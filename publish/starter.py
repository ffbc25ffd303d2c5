"""`costbowl init`."""

import os
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.core.files import writing_to
from costbowl.core.lessons.lesson import BUILTIN


def write_starter(folder: Path) -> list[Path]:
    """A data.csv that is there already stays, and becomes the lesson's data."""
    lesson, data = folder / "lesson.toml", folder / "data.csv"
    if os.path.lexists(lesson):
        raise InputError(
            f"{lesson} exists already, and is unchanged. Edit it, or name a new folder."
        )
    missing = [path for path in (lesson, data) if not os.path.lexists(path)]
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for path in missing:
            with path.open("xb") as file:
                file.write((BUILTIN / path.name).read_bytes())
    return missing
