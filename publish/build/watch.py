"""`costbowl build --watch`."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from costbowl.core.errors import CostbowlError, InputError
from costbowl.core.lessons.lesson import find_source, locate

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
    with suppress(InputError):
        paths.append(locate(source)[1])
    states = {}
    for path in paths:
        with suppress(OSError):
            state = path.stat()
            states[path] = state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns
    return dict(states)
