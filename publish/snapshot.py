"""A lesson as it was at one moment. Its data is parsed only if that is needed."""

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from costbowl.core.errors import InputError
from costbowl.core.lessons.lesson import (
    BUILTIN,
    Lesson,
    LessonInputs,
    check_language,
    lesson_of,
    table_of,
)
from costbowl.core.lessons.settings import Settings
from costbowl.core.lessons.style import Style
from costbowl.core.reading.table import DataTable, content_of
from costbowl.publish.build.sources import FOLDERS, digest
from costbowl.publish.cache import receipts
from costbowl.publish.manifest import hash_of

_STARTED = time.time_ns()


class _Reading(BaseModel):
    """The receipt for data that was read without error."""

    remarks: list[str]


class Snapshot:
    """It holds a file's bytes, so the ones that it hashes are the ones that it parses."""

    def __init__(self, settings: Settings, style: Style, data: Path | DataTable) -> None:
        check_language(settings, style)
        self.settings, self.style, self._data = settings, style, data
        self.data_file = data if isinstance(data, Path) else None
        self.is_builtin = self.data_file == BUILTIN / "data.csv"
        self._content = content_of(self.data_file) if self.data_file else None

    @cached_property
    def table(self) -> DataTable:
        if isinstance(self._data, DataTable):
            return self._data
        return table_of(LessonInputs(self.settings, self.style, self._data), self._content)

    @cached_property
    def lesson(self) -> Lesson:
        return lesson_of(self.table, self.settings, self.style, self.data_file)

    def lesson_to_draw(self) -> Lesson:
        """A logo and a font are opened when they are drawn, so they must still be the same."""
        for asset in filter(None, (self.style.logo, self.style.font)):
            if asset.path and hash_of(asset.path) != asset.digest:
                raise InputError(f"{asset.path} has changed since it was read. Start again.")
        if self.style.logo:
            # Rasterised here, once for all the clips, and refused before anything is written.
            _ = self.style.logo.pixels
        return self.lesson

    def remarks(self) -> list[str]:
        """What the reader left out or assumed. Bad data raises here, as it never has a receipt."""
        if self._content is None:
            return self.lesson.remarks()
        key = self.key()
        if not (reading := receipts().get(key, _Reading)):
            receipts().put(key, reading := _Reading(remarks=self.lesson.remarks()))
        return reading.remarks

    def key(self, more: Iterable[Path] = ()) -> str:
        """A hash of all that the lesson comes from, and of these files as they now stand."""
        settings = self.settings.model_copy(update={"data": None})
        given = self._data_hash, self.is_builtin, settings, self.style
        return digest(ascii((given, sys.version, _states([*_installation(), *more]))))

    @cached_property
    def _data_hash(self) -> str:
        return digest(ascii(self._data) if self._content is None else self._content)


def _installation() -> list[Path]:
    """Every file of ours, and the record of every installed library."""
    paths = [record for folder in sys.path for record in Path(folder).glob("*.dist-info")]
    for top in FOLDERS.values():
        for folder, _, names in os.walk(top):
            if not folder.endswith("__pycache__"):
                paths += (Path(folder, name) for name in names)
    return paths


def _states(paths: Iterable[Path]) -> object:
    """Times betray even a change that was undone, and take no reading."""
    states = {}
    for path in paths:
        with suppress(OSError):
            state = path.stat()
            changed = max(state.st_mtime_ns, state.st_ctime_ns)
            # This process may still run the code from before, so then it speaks only for itself.
            states[str(path.absolute())] = state.st_size, changed, changed > _STARTED and _STARTED
    return sorted(states.items())
