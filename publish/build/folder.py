"""The output folder, which may hold other people's files too."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from costbowl.core.errors import InputError
from costbowl.core.files import clear_leftovers, replace_file, write_atomically, writing_to
from costbowl.core.lessons.own_clips import CLIP_NAME
from costbowl.publish.manifest import MANIFEST, file_names, read_manifest
from costbowl.publish.page.names import PAGE, page_files

FILE_LIST = ".costbowl-files"
_LOCK = ".costbowl-lock"
# The text chunk of a storyboard's PNG that says what it was made from.
STORYBOARD_KEY = "costbowl"


def site_files(clips: Collection[str]) -> set[str]:
    """The names of all the files that a build of these clips may write."""
    return {MANIFEST, *page_files(clips), *(name for clip in clips for name in file_names(clip))}


def storyboard_name(clip: str) -> str:
    """The file name of a clip's storyboard."""
    return f"{clip}.storyboard.png"


class Folder:
    """An output folder, in which only the files that costbowl wrote are replaced or deleted.

    `owned` has their names, which are kept in a file list. A name enters it just before its file
    appears, so a build that is killed at any moment has listed all that it wrote, and next to
    nothing else.
    """

    def __init__(self, path: Path) -> None:
        if os.path.lexists(path) and not path.is_dir():
            raise InputError(f"{path} is not a folder. Choose another --out.")
        self.path = path
        self.owned = self._read_file_list()

    def _read_file_list(self) -> set[str]:
        """The names of our files, from the file list or, if that is lost, from the manifest.

        Neither can claim a name that we never use.
        """
        names = set()
        if (self.path / FILE_LIST).is_file():
            with writing_to(self.path):
                names |= set((self.path / FILE_LIST).read_text("utf-8", "replace").splitlines())
        elif manifest := read_manifest(self.path):
            names |= {MANIFEST, PAGE, *manifest.pages}
            names |= {name for clip in manifest.records for name in clip.files}
        clips = list(filter(CLIP_NAME.fullmatch, {name.partition(".")[0] for name in names}))
        names &= {*site_files(clips), *map(storyboard_name, clips)}
        return {name for name in names if (self.path / name).is_file()}

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Locks the folder for one build. A second waits for the first."""
        lock = FileLock(self.path / _LOCK)
        with writing_to(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(timeout=0)
            except Timeout:
                print("Waiting for another build in this folder to finish.", file=sys.stderr)
                lock.acquire()
        try:
            clear_leftovers(self.path)
            self.owned = self._read_file_list()
            if self.owned and not (self.path / FILE_LIST).exists():
                self._write_file_list()
            yield
        finally:
            lock.release()

    def refuse_collisions(self, names: Iterable[str]) -> None:
        """Raises InputError if someone else's file has one of these names."""
        taken = [
            name for name in names if name not in self.owned and os.path.lexists(self.path / name)
        ]
        if taken:
            raise InputError(
                f"{self.path} already holds {', '.join(taken)}, which costbowl did not write and "
                "will not replace. Move what is in the way, or choose another --out."
            )

    def has_content(self, name: str, content: bytes) -> bool:
        """Whether the file is ours and has exactly these bytes."""
        return name in self.owned and (self.path / name).read_bytes() == content

    def move_in(self, finished: list[Path]) -> None:
        """Moves finished files into the folder, under their own names."""
        self._claim([path.name for path in finished])
        for path in finished:
            replace_file(path, self.path / path.name)

    def write(self, name: str, content: bytes) -> None:
        """Writes one file atomically, unless it has these bytes already."""
        if not self.has_content(name, content):
            self._claim([name])
            write_atomically(self.path / name, content)

    def remove(self, names: Iterable[str]) -> None:
        """Deletes those of the named files that are ours."""
        if ours := self.owned.intersection(names):
            with writing_to(self.path):
                for name in ours:
                    (self.path / name).unlink(missing_ok=True)
            self.owned -= ours
            self._write_file_list()

    def _claim(self, names: list[str]) -> None:
        """Adds the names to the file list."""
        self.refuse_collisions(names)
        self.owned.update(names)
        self._write_file_list()

    def _write_file_list(self) -> None:
        write_atomically(
            self.path / FILE_LIST, "".join(f"{name}\n" for name in sorted(self.owned)).encode()
        )
