"""Records what a render uses: its messages, and an own clip's files and libraries."""

import os
import secrets
import sys
import sysconfig
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from traceback import walk_stack
from typing import Any

from platformdirs import user_cache_path

from costbowl.core.files import real_path
from costbowl.publish.build.hashing import PACKAGE_FOLDERS, file_state, input_hash
from costbowl.publish.build.libraries import further_distributions
from costbowl.publish.build.plan import Job
from costbowl.publish.manifest import Dependencies
from costbowl.scenes.engine.audio.voice import Voice

_WRITING = os.O_WRONLY | os.O_TRUNC | os.O_EXCL
_EVENTS = ("open", "os.listdir", "os.scandir", "import")
_IMPORTERS = ("importlib", "_frozen_importlib")


class Recorder:
    """Records one job's dependencies from the moment that it is made.

    An audit hook cannot be removed, so only a worker makes one. `outputs` are folders whose files
    are never inputs.
    """

    def __init__(self, job: Job, *outputs: Path) -> None:
        self._job = job
        # The state of each file when it was first opened, and the hash of each folder listed.
        self._opened: dict[Path, tuple[int, ...] | None] = {}
        self._listed: dict[Path, str | None] = {}
        self._written: set[Path] = set()
        self._result: Dependencies | None = None
        self._not_its_modules = set(sys.modules)
        job.style.phrasebook.used.clear()
        self._is_listening = False
        if script := job.entry.file:
            # The style has the hashes of these already.
            assets = [each.path for each in (job.style.font, job.style.logo) if each and each.path]
            never = *_system_folders(), *assets, *outputs
            folders = {Path(each).absolute() for each in never}
            folders |= set(map(real_path, folders))
            self._ignored = [each for each in folders if not script.is_relative_to(each)]
            self._is_listening = True
            sys.addaudithook(self._on_event)

    def dependencies(self) -> Dependencies:
        """Stops recording, and gives what was used."""
        self._is_listening = False
        self._result = self._result or self._collected()
        return self._result

    def _collected(self) -> Dependencies:
        """The messages used, the hash of each file or folder read, and any libraries."""
        hashes = dict(self._listed)
        for path, state in self._opened.items():
            if path not in self._written and not os.path.isdir(path):  # noqa: PTH112
                hashes[path] = input_hash(path)
                if hashes[path] and file_state(path) != state:
                    # Nobody knows which version the clip read, so no hash may match.
                    hashes[path] = f"changed during the render {secrets.token_hex(8)}"
        files = {self._job.relative(path): value for path, value in hashes.items()}
        return Dependencies(
            messages=sorted(self._job.style.phrasebook.used),
            files=dict(sorted(files.items())),
            libraries=self._libraries() if self._job.entry.file else [],
        )

    def _libraries(self) -> list[str]:
        """The distributions that the own clip has imported, beyond those of every clip."""
        installed = set()
        for name in sys.modules.keys() - self._not_its_modules:
            file = "." not in name and getattr(sys.modules[name], "__file__", None)
            if file and self._is_ignored(Path(file)):
                installed.add(name)
        return further_distributions(installed)

    def _on_event(self, event: str, args: tuple[Any, ...]) -> None:
        """The audit hook: notes each file that the clip opens and each folder that it lists."""
        if event not in _EVENTS or not self._is_listening:
            return
        # What the voice loads depends on which sentences it has in its cache.
        is_voice = any(
            frame.f_globals.get("__name__") == Voice.__module__
            for frame, _ in walk_stack(sys._getframe())
        )
        if event == "import" and is_voice:
            self._not_its_modules.add(args[0].partition(".")[0])
        if event == "import" or is_voice:
            return
        name = "." if args[0] is None else args[0]
        # A mistake in the clip's call is for that call to report.
        with suppress(TypeError, ValueError, OSError):
            path = Path(os.fsdecode(name)).absolute()
            if ".." in path.parts:
                path = real_path(path)
            if self._is_ignored(path):
                return
            if event == "open":
                self._on_open(path, flags=args[2])
            # To find a module or a library, Python lists the script's whole folder.
            elif not sys._getframe(1).f_globals.get("__name__", "").startswith(_IMPORTERS):
                self._on_listing(path)

    def _on_open(self, path: Path, flags: int) -> None:
        if flags & _WRITING:
            self._written.add(path)
            return
        if path.parent.name == "__pycache__":
            path = Path(source_from_cache(str(path)))
        self._opened.setdefault(path, file_state(path))

    def _on_listing(self, folder: Path) -> None:
        if folder not in self._listed:
            # Entered first, since taking the hash lists the folder again.
            self._listed[folder] = None
            self._listed[folder] = input_hash(folder)

    def _is_ignored(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self._ignored))


def _system_folders() -> list[str | Path]:
    """The folders of Python, libraries, costbowl, caches and the system, which hold no inputs."""
    python = [sysconfig.get_path(key) for key in ("stdlib", "platstdlib")]
    libraries = [entry for entry in sys.path if any(Path(entry).glob("*.dist-info"))]
    ours: list[str | Path] = [*PACKAGE_FOLDERS, *sys.modules["costbowl"].__path__]
    archives = [entry for entry in sys.path if entry.endswith(".zip")]
    system = ["/dev", "/etc", "/proc", "/sys"]
    return [*python, *archives, *libraries, *ours, *system, user_cache_path()]
