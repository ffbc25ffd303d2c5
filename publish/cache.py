"""Caches on disk, of results that are kept only to save time."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path
from pydantic import BaseModel

from costbowl.core.errors import OutputError
from costbowl.core.files import write_atomically

Model = TypeVar("Model", bound=BaseModel)

_BLOCK = 4096
_NONCE = 16
_ANY_KEY = "[0-9a-f]" * 64


class Cache:
    """Models as JSON files, one for each SHA-256 key. The least recently used make room."""

    suffix = ".json"

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder, self._most_bytes = folder, most_bytes

    def get(self, key: str, model: type[Model]) -> Model | None:
        """The value stored under the key, or None if it is missing or damaged."""
        path = self._path(key)
        with suppress(OSError):
            os.utime(path)
        try:
            return model.model_validate_json(self._decode(key, path.read_bytes()))
        except (OSError, ValueError):
            return None

    def put(self, key: str, value: BaseModel) -> None:
        """Stores the value if it can. It deletes no file but its own."""
        # With no room here, or another process clearing it too, the next run is just slower.
        with suppress(OutputError, OSError, ValueError):
            newest = self._path(key)
            write_atomically(newest, self._encode(key, value.model_dump_json().encode()))
            states = {path: path.stat() for path in self._folder.glob(_ANY_KEY + self.suffix)}
            room = self._most_bytes
            for path in sorted(states, key=lambda path: states[path].st_mtime_ns, reverse=True):
                room -= max(states[path].st_size, _BLOCK)
                if room < 0 and path != newest:
                    path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / (key + self.suffix)

    def _encode(self, key: str, content: bytes) -> bytes:
        return content

    def _decode(self, key: str, stored: bytes) -> bytes:
        return stored


class EncryptedCache(Cache):
    """A cache whose values only someone who knows their keys can read.

    A key is stored nowhere: a file is named after its hash.
    """

    suffix = ".bin"

    def put(self, key: str, value: BaseModel) -> None:
        """Stores the value, and deletes any entry of the folder that is not encrypted."""
        super().put(key, value)
        with suppress(OSError):
            for plain in self._folder.glob(_ANY_KEY + Cache.suffix):
                plain.unlink()

    def _path(self, key: str) -> Path:
        return super()._path(hashlib.sha256(key.encode()).hexdigest())

    def _encode(self, key: str, content: bytes) -> bytes:
        nonce = secrets.token_bytes(_NONCE)
        return nonce + _xor_with_keystream(key.encode() + nonce, content)

    def _decode(self, key: str, stored: bytes) -> bytes:
        return _xor_with_keystream(key.encode() + stored[:_NONCE], stored[_NONCE:])


def _xor_with_keystream(seed: bytes, content: bytes) -> bytes:
    stream = hashlib.shake_256(seed).digest(len(content))
    return bytes(a ^ b for a, b in zip(content, stream, strict=True))


def receipts() -> Cache:
    """The user's cache of build receipts.

    Every key comes from a hash of the data, so without the data itself nobody can read a header or
    a cell that a receipt's messages quote.
    """
    return EncryptedCache(user_cache_path("costbowl") / "builds", 4_000_000)
