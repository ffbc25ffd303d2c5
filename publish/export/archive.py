"""Writes reproducible zip files, whose bytes depend on their contents alone."""

from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_UNIX, _READABLE_FILE = 3, 0o100644 << 16


def write_zip(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Writes a zip of these names and contents, with fixed dates and modes."""
    with ZipFile(path, "w") as archive:
        for name, content in files:
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _READABLE_FILE
            # A JPEG of a mostly flat picture repeats itself, and shrinks by a third.
            method = ZIP_STORED if name.endswith(".mp4") else ZIP_DEFLATED
            archive.writestr(entry, content, method)
