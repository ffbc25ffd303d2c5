"""A lesson as it was at one moment. Its data is parsed only if that is needed."""

from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from costbowl.core.errors import InputError
from costbowl.core.lessons.catalogue import clip_names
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
from costbowl.publish.build.hashing import digest, hash_of, installation_digest
from costbowl.publish.cache import receipts

# A file of fewer bytes is parsed in a moment, so what the reader says of it is always repeated.
_LARGE = 100_000


class _ReaderReport(BaseModel):
    """Records that a large file was read without error, and with how many remarks."""

    remarks: int


class Snapshot:
    """A lesson's settings, style and data as they were when it was made.

    It holds a file's bytes, so the ones that it hashes are the ones that it parses.
    """

    def __init__(self, settings: Settings, style: Style, data: Path | DataTable) -> None:
        check_language(settings, style)
        style.edits.check_clips(clip_names(settings))
        self.settings, self.style, self._data = settings, style, data
        self.data_file = data if isinstance(data, Path) else None
        self.is_builtin = self.data_file == BUILTIN / "data.csv"
        self._content = content_of(self.data_file) if self.data_file else None

    @cached_property
    def table(self) -> DataTable:
        """The data's two columns, parsed on first use."""
        if isinstance(self._data, DataTable):
            return self._data
        return table_of(LessonInputs(self.settings, self.style, self._data), self._content)

    @cached_property
    def lesson(self) -> Lesson:
        """The lesson, made on first use."""
        return lesson_of(self.table, self.settings, self.style, self.data_file)

    def lesson_to_draw(self) -> Lesson:
        """The lesson, after checking that its logo and its font file have not changed since."""
        for asset in filter(None, (self.style.logo, self.style.font)):
            if asset.path and hash_of(asset.path) != asset.digest:
                raise InputError(f"{asset.path} has changed since it was read. Start again.")
        if self.style.logo:
            # Rasterised here, once for all the clips, and refused before anything is written.
            _ = self.style.logo.pixels
        return self.lesson

    def remarks(self) -> list[str]:
        """Sentences on what the reader left out or assumed. Bad data raises here.

        A large file that has been read before is not parsed, and its remarks are only counted.
        """
        key = self.key() if self._is_large else None
        if key and not self.is_parsed and (cached := receipts().get(key, _ReaderReport)):
            again = (
                f"Notices on this data: {cached.remarks}, as before. `costbowl fit` prints them."
            )
            return [again] if cached.remarks else []
        remarks = self.lesson.remarks()
        # Which value counts as 1 is said at every build.
        if key and self.lesson.positive is None:
            receipts().put(key, _ReaderReport(remarks=len(remarks)))
        return remarks

    @property
    def headers(self) -> dict[str, str]:
        """The header of the column used as x, as y and as any x2. It is empty if there is none."""
        x2 = {"x2": second.name} if (second := self.table.second) else {}
        return {"x": self.table.x_name, "y": self.table.y_name, **x2}

    @property
    def is_parsed(self) -> bool:
        """Whether the data has been parsed yet."""
        return "table" in vars(self)

    @property
    def _is_large(self) -> bool:
        return len(self._content or b"") > _LARGE

    def key(self) -> str:
        """A hash of the data, the settings, the style and the installation."""
        settings = self.settings.model_copy(update={"data": None})
        given = self._data_hash, self.is_builtin, settings, self.style
        return digest(ascii(given), installation_digest())

    @cached_property
    def _data_hash(self) -> str:
        return digest(ascii(self._data) if self._content is None else self._content)
