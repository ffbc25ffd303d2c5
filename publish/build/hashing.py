"""Hashes of values, of files, and of the installed code."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

from costbowl import core, publish, scenes

PACKAGE_FOLDERS = [Path(part.__path__[0]) for part in (core, scenes, publish)]


def digest(*parts: bytes | str) -> str:
    """One SHA-256 of several values, in hex."""
    hashes = (hashlib.sha256(part.encode() if isinstance(part, str) else part) for part in parts)
    return hashlib.sha256(b"".join(each.digest() for each in hashes)).hexdigest()


def hash_of(path: Path) -> str | None:
    """The file's SHA-256, or None if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def input_hash(path: Path) -> str | None:
    """A hash of a file's bytes or of the visible names in a folder. None if there is neither."""
    try:
        if path.is_dir():
            names = (each.name for each in path.iterdir())
            return digest(ascii(sorted(name for name in names if _is_visible(name))))
        # Reading a pipe or a device may never end.
        return hash_of(path) if path.is_file() else None
    except OSError:
        return None


def file_state(path: Path) -> tuple[int, ...] | None:
    """A file's identity, size and times, which notice even an edit that was undone."""
    try:
        state = path.stat()
    except OSError:
        return None
    return state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns


@cache
def package_digest() -> str:
    """A hash of costbowl's code and data, the same wherever it is installed.

    It is taken once, as a process imports once.
    """
    hashes = {}
    for top in PACKAGE_FOLDERS:
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = filter(_is_visible, subfolders)
            prefix = Path(folder).relative_to(top.parent).as_posix()
            for name in filter(_is_visible, names):
                hashes[f"{prefix}/{name}"] = hash_of(Path(folder, name))
    return digest(ascii(sorted(hashes.items())))


@cache
def installation_digest() -> str:
    """A hash of costbowl, of Python's version, and of every installed library's."""
    libraries = [record.name for folder in sys.path for record in Path(folder).glob("*.dist-info")]
    return digest(package_digest(), sys.version, ascii(sorted(libraries)))


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__"
