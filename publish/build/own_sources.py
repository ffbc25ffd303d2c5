"""The files that a teacher's own clip stands on, found by reading it and never by running it."""

import ast
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from costbowl.core.errors import InputError
from costbowl.publish.build.sources import digest


@dataclass
class OwnSources:
    """`files` are the script, what it imports from its folder, and files that those name."""

    files: dict[Path, bytes] = field(default_factory=dict)
    modules: set[str] = field(default_factory=set)

    @property
    def digest(self) -> str:
        """The same wherever the folder lies."""
        return digest(*(part for path, text in self.files.items() for part in (path.name, text)))

    def read(self, script: Path, folder: Path | None = None) -> "OwnSources":
        """What it has found stays if it raises, so that a watch sees the mistake mended."""
        folder = folder or script.parent
        if script in self.files:
            return self
        self._take(script)
        try:
            tree = ast.parse(self.files[script], script)
        except (SyntaxError, ValueError) as error:
            raise InputError(f"{script} is not valid Python: {error}. Correct it.") from None
        for node in ast.walk(tree):
            for root, module in _imported(node, script, folder):
                if module.startswith("costbowl."):
                    self.modules.add(module)
                for file in _files_of(module, root):
                    self.read(file, folder)
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                file = folder / node.value
                # Unlike Path.is_file, this takes a caption that is too long for a name.
                if os.path.isfile(file) and file.suffix != ".py":  # noqa: PTH113
                    self._take(file)
        return self

    def _take(self, file: Path) -> None:
        self.files[file] = b""
        try:
            self.files[file] = file.read_bytes()
        except OSError as error:
            raise InputError(f"Cannot read {file}: {error.strerror}. Check `clips`.") from None


def _imported(node: ast.AST, script: Path, folder: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(node, ast.Import):
        yield from ((folder, alias.name) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        root = script.parent.joinpath(*[".."] * (node.level - 1)) if node.level else folder
        for alias in node.names:
            yield Path(os.path.normpath(root)), f"{node.module or ''}.{alias.name}".strip(".*")


def _files_of(module: str, root: Path) -> Iterator[Path]:
    """Those of the packages on the way to it, too."""
    for part in filter(None, module.split(".")):
        root /= part
        yield from filter(Path.is_file, (root / "__init__.py", root.with_suffix(".py")))
