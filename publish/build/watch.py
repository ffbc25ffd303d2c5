"""`costbowl build --watch`: builds again whenever a file of the lesson is saved."""

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from costbowl.core.errors import CostbowlError, InputError
from costbowl.core.lessons.catalogue import entries_of
from costbowl.core.lessons.lesson import find_source, settings_and_data_file
from costbowl.publish.build.hashing import file_state, input_hash
from costbowl.publish.build.summary import Summary

_SECONDS_BETWEEN_POLLS = 0.2


def on_every_save(named: Path | None, build: Callable[[Summary], object]) -> NoReturn:
    """Builds now and after each save. A mistake is reported, and the watch goes on.

    It polls the paths, since the system's notices would follow a folder that is moved away.
    """
    own_files: set[Path] = set()
    built, last = None, _states(named, own_files)
    while True:
        # A save is over when two polls agree. One during a build differs from `built` afterwards.
        before, last = last, _states(named, own_files)
        if last == before != built:
            built = dict(last)
            try:
                build(summary := Summary())
            except CostbowlError as error:
                error.report()
            for path, as_read in summary.input_files.items():
                own_files.add(path)
                state = _state(path)
                if path not in built and input_hash(path) == as_read:
                    built[path] = state
            print("Watching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)
        time.sleep(_SECONDS_BETWEEN_POLLS)


def _states(named: Path | None, own_files: Iterable[Path] = ()) -> dict[Path, object]:
    """The state of each file that the lesson names, and of those that its own clips have read."""
    source = find_source(named)
    paths = [source] if source else []
    with suppress(InputError):
        settings, data = settings_and_data_file(source)
        folder = source.parent if source else Path()
        named_files = filter(None, (settings.words, settings.logo, settings.font))
        paths += [data, *(folder / Path(name).expanduser() for name in named_files)]
        if settings.recordings:
            paths += (folder / Path(settings.recordings).expanduser()).glob("*")
        paths += filter(None, (entry.file for entry in entries_of(settings).values()))
    return {path: _state(path) for path in (*paths, *own_files)}


def _state(path: Path) -> object:
    # A folder's times change with every temporary file, the build's own too.
    return input_hash(path) if path.is_dir() else file_state(path)
