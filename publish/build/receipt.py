"""What a build leaves in the cache, so that the same request need not even parse the data."""

import os
from pathlib import Path

from pydantic import BaseModel

from costbowl.publish.build.folder import Folder
from costbowl.publish.build.hashing import hash_of, input_hash


class Receipt(BaseModel):
    """The outcome of a build: the clips on the page, and why the data cannot have the others.

    An own clip's reason may quote the data, so it is left empty here: the manifest has it.
    `files` has the hash of each of the site's files, or is None if a clip is out of date.
    `inputs` has the hash of each file that an own clip read, by its path from the lesson's folder.
    """

    clips: list[str]
    impossible: dict[str, str]
    files: dict[str, str | None] | None = None
    inputs: list[tuple[str, str | None]] = []

    def input_files(self, lesson_folder: Path) -> list[tuple[Path, str | None]]:
        """`inputs`, with absolute paths."""
        return [(Path(os.path.normpath(lesson_folder / name)), then) for name, then in self.inputs]

    def is_current(self, site: Folder, lesson_folder: Path) -> bool:
        """Whether the site's files and the own clips' files are as the build left them."""
        if any(input_hash(path) != then for path, then in self.input_files(lesson_folder)):
            return False
        return self.files == {name: hash_of(site.path / name) for name in site.owned}
