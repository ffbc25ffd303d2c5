"""`costbowl build --watch`."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from costbowl.core.errors import CostbowlError, InputError
from costbowl.core.lessons.catalogue import entries_of
from costbowl.core.lessons.lesson import find_source, settings_and_data_file
from costbowl.publish.build.own_sources import OwnSources

_SECONDS_BETWEEN_LOOKS = 0.2


def on_every_save(named: Path | None, build: Callable[[], object]) -> NoReturn:
    """A mistake in a saved file is reported, and the watch goes on.

    It looks at the paths, where the system's notices would follow a folder that is moved away.
    """
    built = None
    last = _look(named)
    while True:
        # A save is over when two looks agree. One during a build differs from `built` afterwards.
        before, last = last, _look(named)
        if last == before != built:
            built = last
            try:
                build()
            except CostbowlError as error:
                error.report()
            print("Watching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _look(named: Path | None) -> dict[Path, tuple[int, ...]]:
    source = find_source(named)
    paths = [source] if source else []
    own = OwnSources()
    with suppress(InputError):
        settings, data = settings_and_data_file(source)
        folder = source.parent if source else Path()
        named_files = filter(None, (settings.words, settings.logo, settings.font))
        paths += [data, *(folder / Path(name).expanduser() for name in named_files)]
        for file in filter(None, (entry.file for entry in entries_of(settings).values())):
            own.read(file)
    states = {}
    for path in (*paths, *own.files):
        with suppress(OSError):
            state = path.stat()
            states[path] = state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns
    return dict(states)
