"""A file that a lesson uses, known by its content."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from costbowl.core.errors import reading_from


@dataclass(frozen=True)
class Asset:
    """A font, voice, logo or recording. Where it lies is no part of its `repr`."""

    name: str
    digest: str
    path: Path | None = field(default=None, repr=False)

    @classmethod
    def from_file(cls, name: str, path: Path) -> Self:
        """Reads and hashes the file."""
        with reading_from(path), path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        return cls(name, digest, path.absolute())
