"""The files of ours that a module stands on, found by reading it and never by running it."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from costbowl import core, publish, scenes

FOLDERS = {part.__name__: Path(part.__path__[0]) for part in (core, scenes, publish)}
# Parsing every file would take longer than the rest of a build with nothing to do.
_IMPORT = re.compile(r"\n *(?:from ([\w.]+) )?import (\([^)]*\)|.*)")
_OWN_PLACE = re.compile(r"__file__(?:\S*\.parents\[(\d)\](?: / \"(\w+)\")?)?")


@dataclass(frozen=True)
class _Module:
    files: tuple[Path, ...]
    digest: str
    imports: frozenset[str]


def digest(*parts: bytes | str) -> str:
    hashes = (hashlib.sha256(part.encode() if isinstance(part, str) else part) for part in parts)
    return hashlib.sha256(b"".join(each.digest() for each in hashes)).hexdigest()


def source_files(*modules: str) -> set[Path]:
    """The modules' files, those of all that they import in turn, and their data."""
    return {file for module in _reached(modules).values() for file in module.files}


def source_digest(*modules: str) -> str:
    """A hash of `source_files`, whatever folder they are installed in."""
    reached = _reached(modules)
    return digest(" ".join(name + reached[name].digest for name in sorted(reached)))


def _reached(names: Iterable[str]) -> dict[str, _Module]:
    waiting, seen, found = set(names), {""}, {}
    while waiting:
        seen.add(name := waiting.pop())
        waiting |= {name.rpartition(".")[0]} - seen
        if module := _read(name):
            found[name] = module
            waiting |= module.imports - seen
    return found


# Read once, as a process imports once: code edited under --watch is not claimed for old clips.
@cache
def _read(name: str) -> _Module | None:
    if not (path := _path_of(name)):
        return None
    text = path.read_text("utf-8")
    package = name if path.stem == "__init__" else name.rpartition(".")[0]
    imports = (each for each in _imports(text, package) if each.partition(".")[0] == "costbowl")
    data = sorted(set(_data(text, path)))
    content = digest(text, *(part for file in data for part in (file.name, file.read_bytes())))
    return _Module((path, *data), content, frozenset(imports))


def _path_of(name: str) -> Path | None:
    """None for a name within a module, such as a class, and for the Python interface.

    Importing `costbowl` itself loads nothing, so no clip stands on what it names.
    """
    parts = name.split(".")
    if not (folder := FOLDERS.get(".".join(parts[:2]))):
        return None
    stem = folder.joinpath(*parts[2:])
    paths = stem / "__init__.py", Path(f"{stem}.py")
    # Where the file system ignores case, the class `Clip` would be taken for clip.py.
    return next(filter(Path.is_file, paths), None) if name.islower() else None


def _imports(text: str, package: str) -> Iterator[str]:
    """Those within functions too."""
    for origin, names in _IMPORT.findall("\n" + text):
        prefix = f"{resolve_name(origin, package)}." if origin else ""
        for name in re.findall(r"[\w.]+", re.sub(r"#.*| as \w+", "", names)):
            yield prefix + name


def _data(text: str, path: Path) -> Iterator[Path]:
    """A module that asks where it lies may read any data in that folder, or in `parents[n]`.

    With `parents[n] / "name"`, it reads only in the folder of that name.
    """
    for levels, name in _OWN_PLACE.findall(text):
        folder = path.parents[int(levels or 0)] / name
        for file in folder.rglob("*"):
            hidden = any(part.startswith((".", "__")) for part in file.relative_to(folder).parts)
            if not hidden and file.suffix != ".py" and file.is_file():
                yield file
