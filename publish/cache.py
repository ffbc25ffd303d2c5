"""Results that are kept only to save time."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path
from pydantic import BaseModel, ValidationError

from costbowl.core.errors import OutputError
from costbowl.core.files import write_atomically

Model = TypeVar("Model", bound=BaseModel)

_BLOCK = 4096


class Cache:
    """A file for each SHA-256 key. The longest unused make room, and no other file is touched."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder, self._most_bytes = folder, most_bytes

    def get(self, key: str, model: type[Model]) -> Model | None:
        path = self._folder / f"{key}.json"
        with suppress(OSError):
            os.utime(path)
        try:
            return model.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            return None

    def put(self, key: str, value: BaseModel) -> None:
        # With no room here, or another process clearing it too, the next run is just slower.
        with suppress(OutputError, OSError):
            write_atomically(self._folder / f"{key}.json", value.model_dump_json().encode())
            states = {path: path.stat() for path in self._folder.glob("[0-9a-f]" * 64 + ".json")}
            room = self._most_bytes
            for path in sorted(states, key=lambda path: states[path].st_mtime_ns, reverse=True):
                room -= max(states[path].st_size, _BLOCK)
                if room < 0 and path.stem != key:
                    path.unlink()


def receipts() -> Cache:
    """Not in the output folder, which is published, and the same however the data was saved."""
    return Cache(user_cache_path("costbowl") / "builds", 4_000_000)
