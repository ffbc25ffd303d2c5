"""Caches on disk, of results that are kept only to save time."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path
from pydantic import BaseModel

from costbowl.core.errors import OutputError
from costbowl.core.files import write_atomically

Model = TypeVar("Model", bound=BaseModel)

_BLOCK = 4096
_ANY_KEY = "[0-9a-f]" * 64


class Cache:
    """Models as JSON files, one for each SHA-256 key. The least recently used make room."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder, self._most_bytes = folder, most_bytes

    def get(self, key: str, model: type[Model]) -> Model | None:
        """The value stored under the key, or None if it is missing or damaged."""
        path = self._path(key)
        with suppress(OSError):
            os.utime(path)
        try:
            return model.model_validate_json(path.read_bytes())
        except (OSError, ValueError):
            return None

    def put(self, key: str, value: BaseModel) -> None:
        """Stores the value if it can. It deletes no file but its own."""
        # With no room here, or another process clearing it too, the next run is just slower.
        with suppress(OutputError, OSError, ValueError):
            newest = self._path(key)
            write_atomically(newest, value.model_dump_json().encode())
            states = {path: path.stat() for path in self._folder.glob(f"{_ANY_KEY}.json")}
            room = self._most_bytes
            for path in sorted(states, key=lambda path: states[path].st_mtime_ns, reverse=True):
                room -= max(states[path].st_size, _BLOCK)
                if room < 0 and path != newest:
                    path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"


def receipts() -> Cache:
    """The user's cache of build receipts, which hold hashes and counts but no text of the data."""
    folder = user_cache_path("costbowl")
    # The second version kept headers and cells there.
    shutil.rmtree(folder / "builds", ignore_errors=True)
    return Cache(folder / "receipts", 4_000_000)
